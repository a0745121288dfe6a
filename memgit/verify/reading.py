"""Reading each source once, though every edit of an answer may cite the same section."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


def found_in(sources: Iterable[str], *finders: Callable[[str], Iterable[T]]) -> list[T]:
    """All that each finder finds in each source. What it gives is shared, and must not change."""
    return [found for source in sources for find in finders for found in _found(find, source)]


@lru_cache(maxsize=2048)
def _found(find: Callable[[str], Iterable[Any]], source: str) -> tuple[Any, ...]:
    return tuple(find(source))
