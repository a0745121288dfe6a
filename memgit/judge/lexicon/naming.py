"""The words that make a good or a poor name for a note."""

import re

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy, vocabulary

# Where a sentence of an unspaced script can be cut without a dictionary: at its small words.
PARTICLE = lazy(
    "之前|之后|必须|一定|总是|不要|需要|应该|没有|可以|[的了是在和与也都要把会就才但]|[\u3041-\u3096]+"
    "|ต้องการ|ทุกครั้ง|เสมอ|ก่อน|หลัง|ต้อง|ควร|เป็น|ให้|และ|ที่|ไม่|โดย|ของ|ทำ"
    "|(?:에서|으로|한다|하면|[은는이가을를에])$"
)
SETTING = r"\W*(?:before|after|when|whenever|while|if|in|for|during)\b[^,]{1,80},\s"
OPENING_SETTING = cue(
    anywhere=r"""^(?:before|after|when|whenever|while|if|in|for|during)\b[^,]{1,80},\s"""
)
PROHIBITION = lazy(
    rf"(?:{SETTING})?\W*(?:never|no|don['’]t|do not|avoid)\b"
    r"(?![^;—]{0,80}\s(?:with|without|unless|until)\s)((?:(?![.,] )[^;—–:]){1,200})",
    re.IGNORECASE,
)
NO_NAME = vocabulary(
    """before after ahead later first one ones twice back away people time at-least new old
    relevant immediately existing specific given various md pre min"""
)
AFTER_A_VERB = vocabulary("the a an every each all any my our your its their it them us me")
BEFORE_A_VERB = vocabulary("can cannot must should will would always never we i it they don")

LINKS = vocabulary(
    """in on for before after over per of to with without from at by as and via under into
    through instead during against"""
)
UNSAID = vocabulary(
    """the a an every each all any my our your its their is are be get gets must should always
    can will only just also"""
)
