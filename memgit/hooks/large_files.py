"""Files so large that a commit should not wait for all that memgit could do with them."""

from collections.abc import Collection, Iterable

from memgit.errors import RefusedError
from memgit.store.layout import Role
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.store import Store

# Screening a megabyte takes about a second, and weighing its entries ten times that.
_LARGE_BYTES = 500_000


def large_among(store: Store, paths: Iterable[str]) -> list[str]:
    present = sorted(path for path in paths if store.snapshot.ids.get(path) and store.part_of(path))
    store.snapshot.prefetch(present)
    return [path for path in present if len(store.snapshot[path]) > _LARGE_BYTES]


def over_size(path: str) -> str:
    return f"{path} is over {_LARGE_BYTES // 1000} KB"


def too_large_for(step: str, store: Store, changed: Collection[str]) -> list[str]:
    """The large files whose entries a flush or a decay of this commit would weigh."""
    core = [path for path in [store.always_loaded] if path and store.role(path) is Role.CORE]
    if step != "flush":
        return large_among(store, core)
    logs = [path for path in changed if store.role(path) is Role.LOG]
    return large_among(store, [*core, *logs]) if logs else []


def require_screenable(stores: Iterable[Store], edited: Collection[str]) -> None:
    """Refuse more in large files than one file may hold. A rule tells of one past that alone."""
    sizes = {
        path: size
        for store in stores
        for path in large_among(store, edited)
        if (size := len(store.snapshot[path])) <= MAX_FILE_BYTES
    }
    if (total := sum(sizes.values())) > MAX_FILE_BYTES:
        raise RefusedError(
            f"{max(sizes, key=sizes.__getitem__)} and other large memory files make "
            f"{total / 2**20:.1f} MB in this commit, and the hook screens 10 MB of them at a time. "
            "Nothing was changed. Commit them one by one, or list them under `ignore`."
        )
