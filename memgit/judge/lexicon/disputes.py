"""The wording in which two statements on one topic disagree."""

import re

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

NEGATOR = (
    r"\b(?:not|never|no longer|no|avoid|stop|cannot|instead of|rather than)\b|n['’]t\b"
    r"|\b(?:nunca|jamais|nicht|nie|não|не|никогда)\b|不要|禁止|不能|ห้าม|อย่า"
)
DENIAL = lazy(
    rf"(?:{NEGATOR})((?:(?!\s[—–-]\s|\.\s| because | since | so )[^,;:(，。]){{0,200}})", re.I
)
# "Never merge without review" asks for review: the second negative undoes the first.
UNDOES = cue(
    "without unless until fewer less more_than before skip forget sin sans ohne sem", r"\b(?:без)\b"
)
DIRECTIVE = cue("""always must should prefers? from_now_on (?:is|are)_(?:fine|ok|allowed)
    ^(?:we_|i_)?(?:use|run|keep|put|deploy|store|write|send|add|commit|squash|merge)""")
CHOICE = lazy(r"\b(?:uses?|prefers?|defaults? to|switch(?:ed)? to|chose)\s+\W?(\w+)", re.I)
PLACE = lazy(
    r"\b(?:(?:is|are|lives?|go(?:es)?|belongs?)(?: (?:kept|stored|set))?(?: (?:in|at|under|to))?)"
    r" (`[^`]{1,200}`|[~./]\S{1,200}\w)"
)
SEQUENCE = lazy(r"\b(before|after)\b", re.I)
ONE = cue("(?:a_single|single|one)(?!_(?:of|by|at)\\b)")
ANOTHER_CASE = lazy(r"\b(?:for|in|on|when|if|during)\s+(?:(?:the|an?|all)\s+)?\W?(\w+)", re.I)
