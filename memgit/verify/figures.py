"""The figures of a text, and when two of them are one figure in two spellings."""

import re
from decimal import Decimal
from typing import NamedTuple

from memgit.text.patterns import vocabulary
from memgit.verify.days import blanked, days_in, possible_days_in

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELT = (
    {word: number for number, word in enumerate(_ONES.split())}
    | {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
    | {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
    | {"no": 0, "none": 0, "once": 1, "single": 1, "twice": 2, "both": 2, "dozen": 12}
)
# These can vouch for a numeral, but are too often plain words to need a source themselves.
_ALSO_WORDS = vocabulary("zero one first second third no none once single both")

_MAGNITUDES = {"k": 3, "thousand": 3, "万": 4, "m": 6, "million": 6, "亿": 8}
_MAGNITUDES |= {"b": 9, "bn": 9, "billion": 9, "t": 12, "trillion": 12}
_UNITS = {
    word: (kind, Decimal(size))
    for kind, size, words in (
        ("percent", "1", "% percent pct"),
        ("time", "0.001", "ms millisecond milliseconds"),
        ("time", "1", "s sec secs second seconds 秒"),
        ("time", "60", "min mins minute minutes 分钟"),
        ("time", "3600", "h hr hrs hour hours 小时"),
        ("time", "86400", "d day days 天"),
        ("time", "604800", "w wk week weeks"),
        ("size", "1", "byte bytes"),
        ("size", "1e3", "kb kib"),
        ("size", "1e6", "mb mib"),
        ("size", "1e9", "gb gib"),
        ("size", "1e12", "tb tib"),
    )
    for word in words.split()
}
_SUFFIXES = "|".join(sorted({*_UNITS, *_MAGNITUDES}, key=len, reverse=True))
_FIGURE = re.compile(
    r"(?P<rough>[~≈] ?|\b(?:about|roughly|around|nearly) )?"
    r"(?P<sign>(?<![\w%)])[-+−])?(?P<money>[$€£¥])?"
    r"(?:(?<![a-z\d_])(?<!\d[.:])(?<![a-z][.@])"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,40})(?:\.\d{1,40})?(?:e-\d\d?)?)(?![.:]?\d)"
    rf"|\b(?P<tens>(?:{'|'.join(_TENS.split())})-)?(?P<word>{'|'.join(_SPELT)})\b)"
    rf"(?:[ -]?(?P<suffix>{_SUFFIXES})|st|nd|rd|th|x|×)?(?![a-z\d_])",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"(?<![\d:.])(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::\d\d)?(?:\.\d+)?|(?= ?[ap]m\b))"
    r"(?: ?(?P<half>[ap])m\b|Z|\b)",
    re.IGNORECASE,
)
_GLUED_LETTERS = re.compile(r"(?<=\d)[A-Za-z]{1,3}\b|\bx(?=\d)")
_DECIMAL_COMMA = re.compile(
    r"[$€£]?(?<![\d.,])(?:\d+,\d\d?|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d\d?)?)(?![.,]?\d)%?"
)
MOMENTS = frozenset({"clock", "day"})
_PADDED_DAY = re.compile(r"0\d-\d\d")
_NUMBERED_RUN = re.compile(r"#(\d{1,9})[-–]#?(\d{1,9})\b")
_LONGEST_RUN = 10
_URL = re.compile(r"://\S+")
_RANGE_END = re.compile(rf"[-–][$€£¥]?[\d.,]+ ?(?P<suffix>{_SUFFIXES})(?![a-z\d_])", re.IGNORECASE)
# `$2K` may stand for $1,983, but not for $2,400.
_MOST_LOST_BY_ONE_DIGIT = Decimal("0.1")


class Figure(NamedTuple):
    text: str
    start: int
    end: int
    number: Decimal
    """As written, before its magnitude or unit."""
    amounts: tuple[tuple[str, Decimal], ...]
    """Each kind that it may be of, with the size of its unit: `5m` is millions or minutes."""
    step: Decimal
    """The place of its last digit, if it may have been rounded there. Otherwise 0."""
    is_coarse: bool
    """Whether it has one digit, and does not say that it is rough."""
    sign: str
    is_plain_word: bool

    @property
    def kind(self) -> str:
        return self.amounts[0][0]

    def is_spelling_of(self, source: "Figure") -> bool:
        if {self.sign, source.sign} == {"+", "-"}:
            return False
        if self.kind == "money" and len(set(self.text + source.text).intersection("$€£¥")) > 1:
            return False
        for kind, unit in self.amounts:
            for source_kind, source_unit in source.amounts:
                if kind == source_kind or {kind, source_kind} == {"", "money"}:
                    short_by = source.number * source_unit / unit - self.number
                elif not MOMENTS.isdisjoint((kind, source_kind)):
                    continue
                elif "" in (kind, source_kind) and (source_unit if kind else unit) == 1:
                    short_by = source.number - self.number
                else:
                    continue
                if self._may_be_short_by(short_by):
                    return True
        if self._is_whole_part_of(source):
            return True
        if self._is_ratio and source.kind == "percent":
            return self._may_be_short_by(source.number / 100 - self.number)
        is_share = self.kind == "percent" and source._is_ratio
        return is_share and self._may_be_short_by(100 * source.number - self.number)

    @property
    def _is_ratio(self) -> bool:
        return not self.kind and "." in self.text and self.number <= 1

    def _is_whole_part_of(self, source: "Figure") -> bool:
        """A reading of 21.4 may be told as 21."""
        is_reading = not (self.kind or source.kind) and source.text[-1].isdigit()
        is_told = self.text.isdigit() and self.number >= 10 and "." in source.text
        return is_reading and is_told and self.number in (round(source.number), int(source.number))

    def _may_be_short_by(self, amount: Decimal) -> bool:
        """Rounded or cut off, but only from a source of more digits."""
        if self.is_coarse and abs(amount) > _MOST_LOST_BY_ONE_DIGIT * self.number:
            return False
        return not amount or -self.step / 2 <= amount < self.step


def figures_in(text: str) -> list[Figure]:
    """In order. Dates, clock times, versions and digits inside a name or URL are none."""
    spans = [(day.start, day.end) for day in days_in(text)]
    spans += (url.span() for url in _URL.finditer(text))
    return [_figure(match) for match in _FIGURE.finditer(blanked(text, spans))]


def clocks_in(text: str) -> list[Figure]:
    """Each time of day, in minutes since midnight."""
    found, exact = [], Decimal(0)
    for at in _CLOCK.finditer(text):
        hour = int(at["hour"])
        if at["half"]:
            hour = hour % 12 + (12 if at["half"].lower() == "p" else 0)
        minutes, amounts = Decimal(60 * hour + int(at["minute"] or 0)), (("clock", Decimal(1)),)
        found.append(Figure(at[0], *at.span(), minutes, amounts, exact, False, "", False))
    return found


def days_as_figures(text: str) -> list[Figure]:
    """Each day, as a number that leaves out its year."""
    amounts, exact = (("day", Decimal(1)),), Decimal(0)
    days = days_in(text)
    days += (d for d in possible_days_in(text) if _PADDED_DAY.fullmatch(text, d.start, d.end))
    numbered = ((day, Decimal(100 * day.month + (day.day or 0))) for day in days)
    return [
        Figure(text[day.start : day.end], day.start, day.end, n, amounts, exact, False, "", False)
        for day, n in numbered
    ]


def glued_figures(text: str) -> list[Figure]:
    """Those with letters on them that are no known unit: `250px`, `$600C`, `x3`."""
    plain = blanked(text, [(figure.start, figure.end) for figure in figures_in(text)])
    letters = [at.span() for at in _GLUED_LETTERS.finditer(plain)]
    edges = {edge for span in letters for edge in span}
    found = figures_in(blanked(text, letters)) if letters else []
    return [figure for figure in found if not edges.isdisjoint((figure.start, figure.end))]


def figures_with_decimal_commas(text: str) -> list[Figure]:
    """`43,61` and `2.000`, as much of the world reads them."""
    spelt = (at[0].replace(".", "").replace(",", ".") for at in _DECIMAL_COMMA.finditer(text))
    return figures_in("; ".join(spelt))


def figures_within_names(text: str) -> list[Figure]:
    """What a writer may lift out of a URL or a key: the 41 of `…/pull/41`, the 4w of `avg4w`.

    So too the #8 of `#7–#9`.
    """
    steps = [step for url in _URL.findall(text) for step in re.findall(r"/(\d+)(?![\w-])", url)]
    spans = re.findall(r"\b[a-z]{3,}_?(\d+[hdw])\b", text)
    ports = re.findall(r"(?:\d\.\d+|[a-z]):(\d{2,5})\b", text)
    range_ends = [spelt for day in days_in(text) if (spelt := text[day.start : day.end]).isdigit()]
    runs = (range(int(first), int(last)) for first, last in _NUMBERED_RUN.findall(text))
    between = [f"#{number}" for run in runs if len(run) <= _LONGEST_RUN for number in run]
    return figures_in(", ".join([*steps, *spans, *ports, *range_ends, *between]))


def _figure(match: re.Match[str]) -> Figure:
    ending = match if match["suffix"] else _RANGE_END.match(match.string, match.end())
    spelt_suffix = ending["suffix"] if ending else ""
    word, suffix = (match["word"] or "").lower(), spelt_suffix.lower()
    if word:
        number = Decimal(_SPELT[word] + _SPELT.get((match["tens"] or "").lower()[:-1], 0))
    else:
        number = Decimal(match["digits"].replace(",", ""))
    plain = "money" if match["money"] else ""
    amounts = [_UNITS.get(suffix) or (plain, Decimal(10) ** _MAGNITUDES.get(suffix, 0))]
    if spelt_suffix == "m" and not plain:
        amounts.append(_UNITS["min"])
    start = match.start() + len(match["rough"] or "")
    is_round = bool(match["rough"]) or "," in (match["digits"] or "")
    return Figure(
        match.string[start : match.end()],
        start,
        match.end(),
        number,
        tuple(amounts),
        _step(number, is_round, bool(suffix or plain)),
        not match["rough"] and len((number.normalize() if is_round else number).as_tuple()[1]) == 1,
        (match["sign"] or "").replace("−", "-"),
        word in _ALSO_WORDS and not match["tens"],
    )


def _step(number: Decimal, is_round: bool, is_measure: bool) -> Decimal:
    """A port or a count of 3 is exact. `$208.2K`, `~200` and `5,700` are not."""
    place = int((number.normalize() if is_round else number).as_tuple().exponent)
    return Decimal(10) ** place if is_round or is_measure or place < 0 else Decimal(0)
