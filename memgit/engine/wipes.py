"""Wipes that have landed: what the hook's own test finds in a past commit, until it is answered."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.git.log import Touch
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo
from memgit.git.work_tree import ignored
from memgit.instructions.files import Instructions
from memgit.rules.accidents import is_back, lines_of, wiped_lines
from memgit.rules.background import ACCEPTED, Wipe
from memgit.store.config import ConfigError
from memgit.store.layout import LIVE, Role
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.store import Store


def unanswered_wipes(
    workspace: Workspace, repo: Repo, store: Store, head: str, limit: int
) -> Iterator[Wipe]:
    """Among the last `limit` commits. The answer is to bring memory back, or to accept the loss."""
    if isinstance(store, Instructions):
        return
    # A wipe that the hook would have stopped was let through as meant, unless nothing is left.
    loaded = store.always_loaded
    is_bare = not (store.snapshot[loaded].strip() if loaded else store.parts)
    if not (is_bare or _lets_wipes_land(workspace, store)) or workspace.why_blobs_mislead([store]):
        return
    history = History(repo)
    touches = history.touches_under(history.recent(head, limit), store.watched)
    touches = [touch for touch in touches if store.role(touch.path) not in (None, Role.LOG)]
    for commit in _suspects(repo, store, touches):
        after = store.at(workspace.snapshots.commit(commit))
        if not (is_bare or _lets_wipes_land(workspace, after)):
            continue
        later = history.descendants(commit, head)
        named = re.findall(rf"{ACCEPTED} ([0-9a-f]{{7,}})", "\n".join(later.values()))
        if any(map(commit.startswith, named)):
            continue
        before = store.at(workspace.snapshots.commit(f"{commit}^"))
        moved = {touch.old_path for touch in history.renames([commit])}
        private = ignored(repo, [touch.path for touch in touches if touch.commit == commit])
        if not (lost := wiped_lines(before, after, spared=moved | private)):
            continue
        # What came back once is answered for, whatever became of it since.
        ids = [touch.new_id for touch in touches if touch.commit in later and touch.status != "D"]
        store.prefetch(paths := store.paths(*LIVE))
        texts = [*_texts(repo, ids).values(), *(store.snapshot[path] for path in paths)]
        if not is_back(lost, {line for text in texts for line in lines_of(text)}):
            path = before.always_loaded if before.always_loaded in lost else next(iter(lost))
            yield Wipe(commit, str(path), sum(map(len, lost.values())), len(lost))


def _lets_wipes_land(workspace: Workspace, store: Store) -> bool:
    try:
        return not workspace.config_in(store.snapshot).may_block("memory-loss")
    except ConfigError:
        return True  # No hook checks a commit under a config that it cannot read.


def _suspects(repo: Repo, store: Store, touches: Sequence[Touch]) -> Iterator[str]:
    """The commits that halved the always-loaded file or most files. The rest need no parse."""
    cuts = [touch for touch in touches if touch.status != "A" and store.role(touch.path) in LIVE]
    texts = _texts(repo, [blob for touch in cuts for blob in (touch.old_id, touch.new_id)])
    halved: dict[str, set[str]] = {}
    for touch in cuts:
        if 2 * len(texts.get(touch.new_id, b"")) < len(texts.get(touch.old_id, b"")):
            halved.setdefault(touch.commit, set()).add(touch.path)
    loaded = store.layout.always_loaded and store.path(store.layout.always_loaded)
    steady = set(store.paths(*LIVE)).difference(t.path for t in touches if t.status == "A")
    for commit, paths in halved.items():
        if loaded in paths or len(paths) >= len(steady - paths):
            yield commit


def _texts(repo: Repo, ids: Sequence[str]) -> dict[str, bytes]:
    ids = sorted(set(ids) - {repo.null_id})
    return dict(zip(ids, read_blobs(repo, ids, MAX_FILE_BYTES), strict=True)) if ids else {}
