"""A pass to run, found by its name: `run(job, plan)` in `memgit/passes/NAME/job`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple

from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.planning.plan import Plan
from memgit.store.store import Store

_FOLDERS = {"summarize": "refresh", "remember": "apply"}


class Job(NamedTuple):
    """A pass to run. Its name, options and answers are all that it takes to plan it again."""

    workspace: Workspace
    name: str
    options: Mapping[str, Any] = {}
    """Values that JSON can hold."""
    trigger: Literal["hand", "commit", "merge"] = "hand"
    """`commit` and `merge` are hooks: no network, and no stamp that claims a full run."""
    dry_run: bool = False
    before: Store | None = None
    """On commit, the store as HEAD has it."""

    @property
    def title(self) -> str:
        return title_of(self.name, self.options)

    @property
    def reads_private_sessions(self) -> bool:
        names = (self.name, self.options.get("task"))
        return any(name in ("refresh", "summarize", "restore") for name in names)

    def fill(self, plan: Plan) -> None:
        module = f"memgit.passes.{_FOLDERS.get(self.name, self.name)}.job"
        try:
            run = getattr(import_module(module), "run", None) if self.name.isidentifier() else None
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
            run = None
        if run is None:
            raise MemgitError(f"this memgit has no pass named {self.name}. Upgrade memgit.")
        run(self, plan)


def title_of(name: str, options: Mapping[str, Any]) -> str:
    """The pass that a commit names. A writer's edits go by the task that they answer."""
    return str(options.get("task") or name)
