"""memgit for Python programs. The CLI and the hooks are built on it."""

from memgit.api.memory import Memory

__all__ = ["Memory"]
