"""Sections to which the two sides gave one number.

That is no conflict, since every entry keeps its heading. Nor is one renumbered, as a list's item
is: other files may cite it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from memgit.merge.nodes import Kind, Node

_NUMBER = re.compile(r"#+ +(\d{1,3}(?=[.)] )|\d{1,3}(?:\.\d{1,2})+(?=[.)]? ))")


def shared_numbers(merged: Node, sides: Iterable[Node]) -> list[str]:
    """Those that more sibling sections have than on either side. Sides are read only if need be."""
    repeats = _repeats(merged)
    own = [_repeats(side) for side in sides] if repeats else []
    return [number for number in repeats if all(repeats[number] > side[number] for side in own)]


def _repeats(tree: Node) -> Counter[str]:
    """How often each number repeats among siblings."""
    repeats: Counter[str] = Counter()
    for parent in tree.walk():
        found = (_NUMBER.match(n.head) for n in parent.children if n.kind is Kind.SECTION)
        numbers = [number[1] for number in found if number]
        repeats += Counter(numbers) - Counter(set(numbers))
    return repeats
