"""A writer's summary: within its fifth, under memgit's counts, with its sessions archived."""

from __future__ import annotations

from memgit.passes.apply import new_file
from memgit.passes.apply.desk import Desk, change_for
from memgit.passes.apply.refusal import EditError
from memgit.passes.refresh import summary
from memgit.passes.refresh.archiving import Leaving, archived, created
from memgit.passes.refresh.digest import digest
from memgit.passes.refresh.holds import is_held
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.summary import MOST_PERCENT, Header
from memgit.passes.refresh.wording import omissions
from memgit.planning.answer import WriterEdit
from memgit.planning.plan import Plan
from memgit.screen.secrets import redact
from memgit.store.categories import Category, categories
from memgit.store.edits import Edit
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.text.words import estimate_tokens


def check(desk: Desk, edit: WriterEdit) -> None:
    """A summary is measured as it is written, so nothing may be added to it afterwards."""
    written = {each.path for each in desk.edits if each.op == "write"}
    path = edit.to or edit.path
    if edit.op != "write" and path in written and desk.plan.store.role(path) is Role.SUMMARY:
        raise EditError("this answer also writes that summary. Put all of it in the one `write`")


def write(desk: Desk, edit: WriterEdit) -> None:
    plan, store, target = desk.plan, desk.plan.store, edit.path
    category = _category(plan, edit)
    is_ephemeral = all(store.role(path) is Role.SESSION for path in category.files)
    paths = _sources(desk, edit, category, is_ephemeral)
    earlier = [store.document(target)] if target in store.parts else []
    documents = [*earlier, *store.documents(paths)]
    tokens = sum(estimate_tokens(document.text) for document in documents[len(earlier) :])
    header = Header(category.name, len(paths), tokens, plan.today, store.layout.fields.updated[0])
    if earlier and is_ephemeral:
        header = header.continuing(earlier[0])
    body = _under_own_title(new_file.split_text(edit.text, {}, store.layout.fields)[1])
    leaving = documents if is_ephemeral else earlier
    replaced = [f"{document.path}\n{redact(document.text)}" for document in leaving]
    desk.verify(edit, body, replaced, [*summary.HEADINGS.values()])
    text = header.over(f"\n{body}")
    if (size := estimate_tokens(text)) > header.allowance:
        raise EditError(
            f"the summary takes ~{size} tokens with its header, and {MOST_PERCENT}% of its sources "
            f"is ~{header.allowance}. Shorten it, keeping every active constraint"
        )
    if is_ephemeral:
        read = [*(p for each in earlier for p in summary.carried(each))]
        read += (passage for each in documents[len(earlier) :] for passage in passages(each))
        if faults := omissions(plan, digest(header, read), body):
            raise EditError("; and ".join(fault.rstrip(".") for fault in faults))
    data = created(store, target, text).data or b""
    moves = archived(plan, category.name, [Leaving.whole(store, each.path) for each in leaving])
    plan.apply(*moves)
    desk.moved |= {move.path: move.edits[-1].path for move in moves if move.path != target}
    reason = f"summarized {header.files} files, ~{header.tokens} → ~{size} tokens"
    plan.apply(
        change_for(edit, "compressed", reason, Edit.create(target, data), after=body.strip())
    )


def _category(plan: Plan, edit: WriterEdit) -> Category:
    known = [one for one in plan.store.derived(categories).values() if one.files]
    known = [one for one in known if plan.store.role(one.files[0]) in (Role.NOTE, Role.SESSION)]
    stem = stem_of(edit.path).lower().removesuffix(".summary")
    fitting = [one for one in known if f"{stem}-".startswith(f"{summary.slug_of(one.name)}-")]
    if fitting:
        return max(fitting, key=lambda category: len(category.name))
    names = ", ".join(f"{summary.slug_of(category.name)}.summary.md" for category in known)
    raise EditError(f"no category with files has that summary. There are: {names or 'none'}")


def _sources(desk: Desk, edit: WriterEdit, category: Category, is_ephemeral: bool) -> list[str]:
    """The files that the summary stands for. Sessions that the brief did not show stay."""
    plan, named = desk.plan, [path for path in edit.replaces if path != edit.path]
    if named and not (is_ephemeral and set(named) <= set(category.files)):
        raise EditError("a summary replaces only its own sessions. Leave out `replaces`")
    if not is_ephemeral:
        return list(category.files)
    paths = [
        document.path
        for document in plan.store.documents(dict.fromkeys(named or category.files))
        if (not desk.seen or desk.seen.is_whole(document.path))
        and not is_held(plan, document.path, document.text)
    ]
    if not paths:
        raise EditError(f"no file of {category.name} is free to be summarized. Ask for a new brief")
    return paths


def _under_own_title(body: str) -> str:
    """memgit supplies the title and the counts."""
    return body[body.index("\n## ") + 1 :] if body.startswith("# ") and "\n## " in body else body
