"""Landing a plan that was made from the work tree: as a diff, staged, or as a commit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from memgit.engine.journal import Write, writing
from memgit.engine.local_files import not_to_stage, unstaged_note, with_local_edits
from memgit.engine.outcome import Outcome
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.errors import RefusedError
from memgit.git import objects, work_tree
from memgit.git.objects import REGULAR, Blob
from memgit.git.refs import move_head
from memgit.git.repo import Repo
from memgit.phrasing import counted
from memgit.planning.plan import Plan
from memgit.screen.hidden import visible
from memgit.screen.secrets import redact
from memgit.store.frontmatter import newline_of
from memgit.store.marks import trailer

_MOST_LISTED = 50


def writes_of(plans: Sequence[Plan]) -> list[Write]:
    return [
        Write(path, plan.base.snapshot.get(path), data)
        for plan in plans
        for path, data in plan.files.items()
    ]


def as_diff(plans: Sequence[Plan]) -> str:
    return diff_of(writes_of(plans))


def diff_of(writes: Sequence[Write]) -> str:
    """A unified diff. Each side is redacted whole, since a hunk may show half a key."""
    from difflib import unified_diff

    lines: list[str] = []
    for path, before, after in writes:
        old, new = (_lines(redact((d or b"").decode(errors="replace"))) for d in (before, after))
        names = [
            "/dev/null" if d is None else f"{s}/{path}" for s, d in (("a", before), ("b", after))
        ]
        for line in unified_diff(old, new, names[0], names[1]):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def _lines(text: str) -> list[str]:
    *ended, last = text.split("\n")
    return [f"{line}\n" for line in ended] + ([last] if last else [])


def write_only(workspace: Workspace, plans: Sequence[Plan]) -> None:
    if writes_of(plans):
        with writing(workspace, _on_disk(workspace.repo, plans)):
            pass


def _on_disk(repo: Repo | None, plans: Sequence[Plan]) -> list[Write]:
    """The writes as the work tree needs them, where a file holds text that git is not to see."""
    writes = writes_of(plans)
    if repo is None:
        return writes
    unread = {path for plan in plans for path in plan.base.ignored}
    marks, found = objects.local_marks(repo), []
    for path, before, after in writes:
        local = read_file(repo.root / path) if path in marks or path in unread else None
        if path in unread and local is not None and after:
            found.append(Write(path, local, _with_note(local, after)))
        elif before is None or local is None or local == before:
            found.append(Write(path, before, after))
        else:
            found.append(Write(path, local, with_local_edits(path, before, after, local)))
    return found


def _with_note(log: bytes, note: bytes) -> bytes:
    gap = b"" if not log else b"\n" if log.endswith(b"\n") else b"\n\n"
    return log + (gap + note).replace(b"\r\n", b"\n").replace(b"\n", newline_of(log))


def stage(workspace: Workspace, plans: Sequence[Plan], outcome: Outcome) -> None:
    """Write the changed files and stage them whole, and say so in the outcome."""
    repo, writes = workspace.repo, writes_of(plans)
    if not writes:
        return
    if repo is None or (workspace.only and work_tree.is_kept_from_git(repo, workspace.only)):
        write_only(workspace, plans)
        outcome.notes.append(
            f"Wrote {counted(len(writes), 'file')}; git does not track this store."
        )
        return
    index = objects.list_index(repo)
    ignored = not_to_stage(repo, (write.path for write in writes), index)
    shared = [write for write in writes if write.path not in ignored]
    read = _ids(repo, {write.path: write.before for write in shared})
    yours = [path for path, blob_id in read.items() if blob_id != _id_of(index.get(path))]
    with writing(workspace, _on_disk(repo, plans)) as journal:
        written = _ids(repo, {write.path: write.after for write in shared})
        journal.stage(index, {path: _blob(index.get(path), i) for path, i in written.items()})
    outcome.note_staged([write.path for write in shared])
    outcome.notes += map(unstaged_note, ignored)
    outcome.notes += (f"{path} held edits of yours, which are now staged too." for path in yours)


def require_committable(workspace: Workspace) -> None:
    """What would stop any commit, whatever it holds."""
    repo = workspace.require_repo("--commit")
    if repo.operation:
        raise RefusedError(f"a {repo.operation} is under way. Finish it, or leave out --commit.")
    objects.require_committer(repo)


def commit(workspace: Workspace, plans: Sequence[Plan], name: str) -> list[str]:
    """Commit the change alone. Edits of the user's, staged or not, stay as they were."""
    repo, writes = workspace.require_repo("--commit"), writes_of(plans)
    if not writes:
        return []
    require_committable(workspace)
    head, index = repo.resolve("HEAD"), objects.list_index(repo)
    committed = objects.list_tree(repo, head) if head else {}
    ignored = not_to_stage(repo, (write.path for write in writes), index)
    shared = [write for write in writes if write.path not in ignored]
    if not shared:
        raise RefusedError(
            f"git ignores {ignored[0]}, so it cannot be committed. Leave out --commit."
        )
    read = _ids(repo, {write.path: write.before for write in shared})
    with writing(workspace, _on_disk(repo, plans)) as journal:
        written = _ids(repo, {write.path: write.after for write in shared})

        def onto(blobs: Mapping[str, Blob]) -> dict[str, Blob | None]:
            return {p: _carried(repo, p, read[p], written[p], blobs.get(p)) for p in written}

        tree = objects.write_tree(repo, head, onto(committed))
        tag = f"Memgit-Id: {tree[:12]}"  # a rebase keeps the message
        new = objects.write_commit(repo, tree, head, f"{commit_message(name, plans)}{tag}\n")
        journal.stage(index, onto(index))
        move_head(repo, head, new, f"memgit {name}")
    return [
        f"Committed {counted(len(shared), 'file')} as {new[:7]}. `git revert {new[:7]}` undoes it, "
        f"or after a rebase `git revert 'HEAD^{{/{tag}}}'`.",
        *map(unstaged_note, ignored),
    ]


def commit_message(name: str, plans: Sequence[Plan]) -> str:
    private = {path for plan in plans if plan.base.private for path in plan.base.private.paths}
    changes = [change for plan in plans for change in plan.changes if change.path not in private]
    listed = [change for change in changes if not change.derived] or changes
    lines = [
        " ".join(f"- {c.action} in {c.path}: {redact(c.after or c.before or c.reason)}".split())[
            :200
        ]
        for c in listed[:_MOST_LISTED]
    ]
    if len(listed) > _MOST_LISTED:
        lines.append(f"- and {len(listed) - _MOST_LISTED} more")
    subject = f"memory: {name} ({counted(len(listed), 'change')})"
    return visible("\n".join([subject, "", *lines, "", trailer(name), ""]))


def transplant(base: bytes, changed: bytes, onto: bytes) -> bytes | None:
    """The step from `base` to `changed`, made on another version of the file, if it fits there."""
    merged, clean = objects.merge_text(base, onto, changed)
    if clean:
        return merged
    if changed.startswith(base) and onto[-1:] in b"\n":  # both append, as to a log
        return onto + changed[len(base) :] if onto else changed[len(base) :].lstrip(b"\r\n")
    return None


def _carried(
    repo: Repo, path: str, read: str | None, written: str | None, onto: Blob | None
) -> Blob | None:
    if read == _id_of(onto) or (written is None and onto is None):
        return _blob(onto, written)
    merged = None
    if written and read:
        base, changed, *other = objects.read_blobs(
            repo, [read, written, *filter(None, [_id_of(onto)])]
        )
        merged = transplant(base, changed, other[0] if other else b"")
    if merged is None:
        raise RefusedError(
            f"{path} holds uncommitted edits where this change falls, so it cannot be committed "
            "alone. Commit them first, or leave out --commit."
        )
    return _blob(onto, objects.write_blob(repo, merged))


def _ids(repo: Repo, files: Mapping[str, bytes | None]) -> dict[str, str | None]:
    """Store these contents as `git add` would, and give their ids."""
    contents = {path: data for path, data in files.items() if data is not None}
    on_disk = [path for path, data in contents.items() if read_file(repo.root / path) == data]
    ids = dict(zip(on_disk, objects.hash_files(repo, on_disk, write=True), strict=True))
    for path in contents.keys() - ids.keys():
        ids[path] = objects.write_blob_as(repo, path, contents[path])
    return {path: ids.get(path) for path in files}


def _id_of(blob: Blob | None) -> str | None:
    return blob.id if blob else None


def _blob(old: Blob | None, blob_id: str | None) -> Blob | None:
    return Blob(old.mode if old else REGULAR, blob_id) if blob_id else None
