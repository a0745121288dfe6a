"""What an entry says of its own standing: done, over, a passing status, or a lasting rule."""

import re

from memgit.judge import doubts, gives_advice, is_single_task, reopens
from memgit.judge.lexicon import progress
from memgit.judge.lexicon.claims import COPULAS
from memgit.text.dates import MONTH
from memgit.text.patterns import lazy
from memgit.text.sentences import sentences
from memgit.text.words import STOPWORDS, letter_words

_UNCHECKED = lazy(r"\[ \]|⏳|🔄|❌")
_STRUCK_OR_QUOTED = lazy(r"~~[^~]*~~|<(s|del)>.*?</\1>|`[^`]*`|[\"“][^\"“”]*[\"”]")
_BREAK = lazy(r"[:;,.!](?:\s|\*|$)|\s[—–→-]+\s|[—()：；，。（）]|~~|\n\s*\n")
_SHARE = lazy(r"(?<![\d/])\d+ ?/ ?\d+(?![\d/])|\d ?%|^\W*\w+\W*[:：]\W*\d+ ")
_MARKS = rf"(?i)\[x\]|\b(?:{progress.STATUS}|{MONTH})\b"
_STATING = COPULAS | {"and", "as", "been"}


def marked_done(text: str) -> bool:
    """Whether an entry says of itself that it is over: ticked, struck out or labelled so."""
    first = text.strip().partition("\n")[0].strip()
    return bool(progress.MARKED().search(first)) and not _UNCHECKED().search(text)


def is_only_done(text: str) -> bool:
    """Whether a marked entry names one task, and adds only that and when it was done."""
    text = re.sub(r"\]\([^()\s]*\)|https?://\S+", " ", text)
    told = progress.DELIVERED().sub("", re.sub(_MARKS, "", text))
    parts = [set(letter_words(part)) - STOPWORDS - progress.FILLER for part in _BREAK().split(told)]
    return sum(map(bool, parts)) <= 1 and not (_SHARE().search(text) or is_in_doubt(text))


def is_in_doubt(text: str) -> bool:
    """Whether something beside a mark of finished work says that it is not."""
    beside = _without_task(text)
    is_open = reopens(text) or not is_single_task(text) or bool(_UNCHECKED().search(text))
    return is_open or gives_advice(beside) or doubts(beside)


def _without_task(text: str) -> str:
    """The words of "Fix the failing test" are neither an order nor a doubt once it is ticked."""
    for clause in _BREAK().split(text.replace("|", "; ")):
        words = re.findall(r"[^\W\d_]+", re.sub(r"\[[xX]\]", "", clause))
        is_verb = bool(words) and words[0].lower() in progress.VERBS
        if is_verb or (words and clause.lower().startswith("[x]")):
            # "Partly …", "… but not …" and "… WIP" still speak of how far it got.
            kept = [word for word in words[1:] if word in STOPWORDS or word.isupper()]
            return text.replace(clause, " ".join(["task", "" if is_verb else words[0], *kept]), 1)
    return text


def marked_over(text: str) -> bool:
    """Like `marked_done`, outside a list of tasks, where a tick only says that something is so."""
    return marked_done(re.sub(r"\[[xX✓]\]|[✅✔☑]", "", text))


def reports_finished(text: str) -> bool:
    """Whether a summary of some work says outright that the work is over."""
    if marked_done(text):
        return True
    text = _STRUCK_OR_QUOTED().sub("…", text)
    return any(
        not (_is_only_named(text[: found.start()], found[0]) or reopens(text[found.end() :]))
        for found in progress.REPORTED().finditer(text)
    )


def _is_only_named(before: str, status: str) -> bool:
    """After "of" or "the", a status is a thing that is spoken of."""
    word = "".join(before.lower().rstrip("*_").split()[-1:])
    return status[0].isalpha() and word in STOPWORDS and word not in _STATING


def is_finished_heading(title: str) -> bool:
    """Such as "Done" or "Finished work", and not "Definition of done"."""
    return bool(re.match(rf"(?i)[\W\d_]*(?:{progress.STATUS})(?<!complete)\b", title))


def still_matters(text: str) -> bool:
    """Whether a text gives advice, sets a condition or names something left to do."""
    return gives_advice(text) or doubts(text) or not is_single_task(text)


def is_one_off(text: str) -> bool:
    """Whether an entry only reports how one run went."""
    return bool(progress.ONE_OFF().search(text)) and len(sentences(text)) == 1
