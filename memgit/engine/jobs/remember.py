"""Remember: one edit that needs no source."""

from memgit.engine.jobs.apply import run

__all__ = ["run"]
