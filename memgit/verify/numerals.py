"""Chinese numerals as digits, so that they are held to a source like any other figure."""

import re
import unicodedata
from itertools import groupby

from memgit.text.words import is_unspaced

# Unicode also gives a value to signs that alone are nearly always words, as in 参数 and 什么.
_ALONE = "一二两三四五六七八九十零"
_ORDINAL = re.compile("(?<=第)[二三]$")


def in_digits(text: str, *, surely: bool = False) -> str:
    """With `surely`, 一 and 第三 stay, which like "one" and "third" are often plain words."""
    if not is_unspaced(text):
        return text
    done = ""
    for is_numeral, signs in groupby(text, lambda sign: _value(sign) is not None):
        run = "".join(signs)
        if is_numeral and _is_number(run):
            number = _number([_value(sign) or 0 for sign in run])
            is_plain = len(run) == 1 and (number < 2 or _ORDINAL.search(done[-1:] + run))
            run = run if surely and is_plain else str(number)
        done += run
    return done


def _value(sign: str) -> int | None:
    if sign == "两":  # it has its value only from Unicode 15.1 on
        return 2
    is_han = sign == "〇" or "一" <= sign <= "鿿"
    return int(unicodedata.numeric(sign)) if is_han and sign.isnumeric() else None


def _is_number(run: str) -> bool:
    """The 万 of `3万` is a magnitude, and 千万 and 万一 are words."""
    return run in _ALONE if len(run) == 1 else len(run) < 20 and (_value(run[0]) or 0) <= 10


def _number(values: list[int]) -> int:
    """三万五千 is what stands before its greatest sign times that sign, plus the rest."""
    unit = max(values, default=0)
    if unit < 10:
        return int("".join(map(str, values)) or 0)
    at = values.index(unit)
    rest = values[at + 1 :]
    is_clipped = len(rest) == 1 and rest[0] < 10  # 三万五 is 35,000
    return (_number(values[:at]) or 1) * unit + _number(rest) * (unit // 10 if is_clipped else 1)
