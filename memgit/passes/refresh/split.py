"""An oversized durable file becomes one file for each of its main headings."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.passes.refresh.holds import is_held
from memgit.passes.refresh.summary import slug_of
from memgit.planning.plan import Plan
from memgit.store.blocks import Section
from memgit.store.categories import Category
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.frontmatter import Value, render_frontmatter
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.text.slugs import numbered
from memgit.text.words import estimate_tokens

# A section below this share of the limit is no domain; it moves only if the file is still too big.
_DOMAIN_SHARE = 20
_SMALLEST_TOKENS = 100


def _main_sections(document: Document) -> list[Section]:
    """The outermost headings that have siblings."""
    level = [document.sections[0]]
    while len(level) == 1:
        parent = level[0]
        level = [section for section in document.sections if section.parent is parent]
    return level


def _moving(plan: Plan, document: Document) -> list[Section]:
    limit, left = plan.config.summarize__tokens, estimate_tokens(document.text)
    texts = {s: document.data[s.body : s.end].decode() for s in _main_sections(document)}
    sizes = {section: estimate_tokens(text) for section, text in texts.items()}
    moving = []
    for section in sorted(sizes, key=lambda section: -sizes[section]):
        size = sizes[section]
        wanted = size >= _SMALLEST_TOKENS and (size >= limit // _DOMAIN_SHARE or left > limit)
        if wanted and not is_held(plan, document.path, texts[section]):
            moving.append(section)
            left -= size
    return sorted(moving, key=lambda section: section.start)


def _free_path(document: Document, section: Section, taken: set[str]) -> str:
    stem = f"{document.path[:-3][:180]}-{slug_of(section.title)[:40].strip('-') or 'part'}"
    paths = (f"{name}.md" for name in numbered(stem))
    path = next(one for one in paths if one.lower() not in taken)
    taken.add(path.lower())
    return path


def _frontmatter(plan: Plan, category: Category, document: Document, path: str) -> str:
    front = document.frontmatter
    suffix = stem_of(path).removeprefix(stem_of(document.path))
    fields: dict[str, Value] = {
        "type": "memory",
        "category": front.get("category") or category.name,
        "id": f"{front.get('id') or stem_of(document.path)}{suffix}".upper(),
        "tags": front.get_list("tags"),
        plan.store.layout.fields.created[0]: plan.today,
        plan.store.layout.fields.updated[0]: plan.today,
    }
    return render_frontmatter(fields) + "\n"


def _moves(plan: Plan, category: Category, document: Document, taken: set[str]) -> Iterator[Change]:
    for section in _moving(plan, document):
        path = _free_path(document, section, taken)
        name, opening = plan.store.name(path), _frontmatter(plan, category, document, path)
        text = document.data[section.start : section.end]
        # The heading stays, so that links to it still lead somewhere.
        pointer = f"\nSee `{name}`.\n" + ("\n" if section.end < len(document.data) else "")
        yield Change(
            "moved",
            document.path,
            (
                document.replace(section.body, section.end, pointer),
                Edit.create(path, document.encode(opening) + text),
            ),
            f'split "{section.title}" off into {name}',
            source=f"{document.path}:{section.line}",
            cites=(document.path,),
            stamps=opening + pointer,
        )


def split(plan: Plan, category: Category) -> None:
    """Split until every file is within the limit or has no headings left to split along."""
    limit = plan.config.summarize__tokens
    paths = [path for path in category.files if plan.store.role(path) is Role.NOTE]
    while paths:
        store, changes = plan.store, []
        # No script takes less than two bytes a token.
        large = [path for path in paths if store.cards[path].size > 2 * limit]
        taken = {path.lower() for path in store.parts} if large else set()
        for document in store.documents(large):
            size = estimate_tokens(document.text)
            moves = list(_moves(plan, category, document, taken)) if size > limit else []
            changes += moves
            if size > limit and not moves:
                plan.notes.append(
                    f"{store.name(document.path)} has ~{size} tokens and stays whole: "
                    "give it a heading for each domain to have it split."
                )
        plan.apply(*changes)
        paths = [change.edits[1].path for change in changes]
