"""What opens a bullet: its label, and the shape that it shares with its daily repeats."""

import re

from memgit.text.markers import ITEM_OPENING
from memgit.text.patterns import UNSPACED, lazy

_LESSON_LABEL = lazy(
    ITEM_OPENING + r"(?P<lead>[^\w`\"“\[]{0,8}_{0,2})"
    r"(?:(?:key |new )?lessons?(?: learn(?:ed|t))?|learn(?:ed|t|ings?)|remember"
    r"|经验教训|經驗教訓|教训|教訓|经验|經驗|学到了?|學到了?|记住|記住|牢记|切记|心得|学び)"
    r"(?P<inner>[*_]{0,3})(?: ?\([^()\n]{0,40}\))?(?P<late>[*_]{0,3}) ?(?:[:：]|[—–] )"
    r"(?P<outer>(?:\*{1,3}|_{1,3}(?!\w))?)\s*",
    re.IGNORECASE,
)
# After a status mark, "Learning" names a part of the system that is being reported on.
_STATUS_OF_LEARNING = lazy(r"(?i)[✅✓✔❌🟢🟡🔴].*learning\b")
_LABEL = lazy(ITEM_OPENING + r"[^\w`]{0,8}([^:：`|\n]{1,48}?)[*_]{0,3} ?(?:：|:[*_]{0,3}(?:\s|$))")
_BOLD = lazy(r"\*\*[^*]+\*\*")
_NUMBER = lazy(r"\d+(?:[.,:/-]\d+)*")
_SHAPE_WORD = lazy(f"[{UNSPACED}]{{1,2}}|[^\\s{UNSPACED}]+")
_MARKUP = lazy(r"^" + ITEM_OPENING + r"|[*`]")


def labelled_lesson(text: str) -> str | None:
    """What follows `Lesson:`, `Learned:` or `Remember:`, or None if the text has no such label."""
    label = _LESSON_LABEL().match(text)
    if not label or _STATUS_OF_LEARNING().search(label[0]):
        return None
    rest = text[label.end() :].strip()
    if "**" in label["lead"] and not (label["inner"] or label["late"] or label["outer"]):
        # The bold ran on past the label.
        rest = rest.replace("**", "", 1)
    return rest or None


def split_label(text: str) -> tuple[str, str]:
    """The lower-case `Label:` that opens a bullet, or "", and the rest."""
    label = _LABEL().match(text)
    return (label[1].strip("*_ ").lower(), text[label.end() :]) if label else ("", text)


def is_lead_in(text: str = "") -> bool:
    """Whether a line ends in a colon, and so leaves the rest to what follows."""
    return text.rstrip("*_ ").endswith((":", "："))


def is_label(text: str) -> bool:
    """Whether a line names what follows it: it leads in, or is bold throughout."""
    return is_lead_in(text) or bool(_BOLD().fullmatch(text))


def shape(text: str) -> str:
    """The first four words with numbers masked. Routine bullets repeat their shape daily."""
    opening = _NUMBER().sub("#", _MARKUP().sub("", text[:200]).lower())
    return " ".join(_SHAPE_WORD().findall(opening)[:4])


def is_lessons_label(text: str) -> bool:
    """Whether a heading or a lead-in is just `Learned` or the like, labelling all under it."""
    return labelled_lesson(f"{text.rstrip(':：* ')}: x") == "x"
