"""Git hooks and a CLI that keep an AI agent's markdown memory valid, small and reviewable."""

TYPE_CHECKING = False  # importing `typing` would be felt after each of an agent's tool calls
if TYPE_CHECKING:
    from memgit.api import Memory

__all__ = ["Memory"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """`Memory` is loaded when it is first named, so that importing any other part costs nothing."""
    if name != "Memory":
        raise AttributeError(f"module 'memgit' has no attribute {name!r}")
    from memgit.api import Memory

    return Memory
