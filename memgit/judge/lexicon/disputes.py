"""The wording in which two statements on one topic disagree."""

import re

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

# Choices that shut each other out. A slash joins two words for one choice.
RIVALS = """tabs spaces | npm pnpm yarn bun | pip poetry uv conda | postgres mysql sqlite mongodb
    | squash rebase | utc local | monday tuesday wednesday thursday friday saturday sunday
    | morning afternoon evening/night | hourly daily/nightly weekly monthly quarterly yearly
    | short/brief/concise/terse long/detailed/verbose | small large/big | dark light
    | formal casual/informal | enable disable | allow forbid | public private | manual automatic
    | mandatory/required optional | ascending descending | include exclude | ios android
    | english thai spanish german french chinese japanese | main/master develop"""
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
