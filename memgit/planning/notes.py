"""A new memory file: its name, and its frontmatter in the layout's own fields."""

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import yaml

from memgit.judge import Label, Scale, by_term, kind_of, label, shorten, slug
from memgit.store.frontmatter import Value, spell
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.sentences import sentences
from memgit.text.slugs import numbered

# Where a format has other types than OneBrain's five, these are the nearest.
_NEAREST_TYPE = {"behavioral": "feedback", "dev": "feedback", "context": "project"}
_KINDS = {"behavioral": "preference", "project": "decision"}
_SAMPLED_NOTES = 20
_NEVER_FOLDED = 1_000_000


@dataclass
class Note:
    path: str
    fields: dict[str, Value]
    body: str

    @property
    def text(self) -> str:
        return rendered(self.fields, self.body)


class NoteWriter:
    """Drafts the new memories of one run, so that no two get one name."""

    def __init__(self, store: Store, today: date, scale: Scale | None = None) -> None:
        self._store, self._today, self._scale = store, today, scale or Scale(())
        notes = store.paths(Role.NOTE)
        names = self._names = store.layout.fields
        uses = Counter(t for path in notes for t in store.cards[path].get_list(names.topics))
        self.topics_in_use = by_term([topic for topic, _ in uses.most_common()])
        self._taken = {path.casefold() for path in store.parts}
        fronts = [d.frontmatter.fields for d in store.documents(notes[-_SAMPLED_NOTES:])]
        self._nests_type = 2 * sum("metadata.type" in front for front in fronts) > len(fronts)
        self._uses_relevance = any(names.relevance in store.cards[path].fields for path in notes)

    def label(self, statements: Sequence[str]) -> Label:
        return label(statements, self._scale, self.topics_in_use)

    def draft(self, statements: Sequence[str], scope: Sequence[str] = ()) -> Note:
        """An empty memory named and typed after `statements`, the first of which describes it."""
        return self.named(self.label(statements), kind_of(statements), statements[0], "", scope)

    def draft_successor(self, statements: Sequence[str], old: str, scope: Sequence[str]) -> Note:
        """A memory that retires the one at `old`, and is found by the same type and topics."""
        card, name = self._store.cards[old], self.label(statements)
        topics = tuple(dict.fromkeys([*card.get_list(self._names.topics), *name.topics]))[:4]
        kind = next(iter(card.get_list("type")), None) or kind_of(statements)
        note = self.named(name._replace(topics=topics), kind, statements[0], "", scope)
        note.fields["supersedes"] = posixpath.basename(old)
        return note

    def named(
        self, name: Label, kind: str, description: str, body: str, scope: Sequence[str] = ()
    ) -> Note:
        stem, path = self._free(name.name)
        self._taken.add(path.casefold())
        for key, topic in by_term(name.topics).items():
            self.topics_in_use.setdefault(key, topic)
        part = self._store.part_of(path)
        types = part.schema.choices.get("type", (kind,)) if part else (kind,)
        values: dict[str, Value] = {
            "date": self._today,
            "slug": stem,
            "title": name.name.replace("-", " ").capitalize(),
            "description": summary(description),
            "type": kind if kind in types else _NEAREST_TYPE.get(kind, types[0]),
            "topics": name.topics,
        }
        fields = {k: _filled(form, values) for k, form in self._store.layout.note_fields.items()}
        if self._uses_relevance:
            fields["kind"] = _KINDS.get(kind, "lesson")
            fields["scope"] = tuple(scope) or name.topics[:2]
            fields[self._names.relevance] = f"when-touching-{name.topics[0]}"
        if self._nests_type:
            fields = {"metadata.type" if key == "type" else key: v for key, v in fields.items()}
        return Note(path, fields, body)

    def _free(self, name: str) -> tuple[str, str]:
        """The first of `name`, `name-02`, … that no file has, and its path."""
        store, template = self._store, self._store.layout.note or ""

        def path_for(stem: str) -> str:
            return store.path(template.format(slug=stem, date=self._today))

        if store.role(path_for(name)) is not Role.NOTE:  # such as `readme`
            name = slug(["about", name])
        places = ((stem, path_for(stem)) for stem in numbered(name))
        return next(
            (stem, path)
            for stem, path in places
            if path.casefold() not in self._taken and path not in store.snapshot
        )


def _filled(form: str | tuple[str, ...], values: Mapping[str, Value]) -> Value:
    if isinstance(form, tuple):
        return form
    return values[form[1:-1]] if form[1:-1] in values else form.format(**values)


def summary(statement: str) -> str:
    """One line that describes a memory."""
    first = next(iter(sentences(statement)), statement)
    shorter = shorten(first, 150, advice=True) if len(first) > 150 else None
    return shorter or first


def rendered(fields: Mapping[str, Value], body: str) -> str:
    """A new file. A user's own is never written whole: `Frontmatter` splices its values."""
    if not fields:
        return body
    import frontmatter  # Not for the commit hook, which starts no such file.

    post = frontmatter.Post(body)
    for key, value in fields.items():
        parent, _, name = key.rpartition(".")
        holder: Any = post.metadata.setdefault(parent, {}) if parent else post.metadata
        holder[name] = list(value) if isinstance(value, tuple) else value
    return f"{frontmatter.dumps(post, Dumper=_Dumper, sort_keys=False, width=_NEVER_FOLDED)}\n"


class _Dumper(yaml.SafeDumper):
    """Values as memgit spells them elsewhere: lists on one line, its quotes, and no anchors."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_sequence(self, tag: str, sequence: Any, flow_style: Any = None) -> Any:
        return super().represent_sequence(tag, sequence, flow_style=True)

    def represent_scalar(self, tag: str, value: Any, style: Any = None) -> Any:
        if tag.endswith(":str") and (spelt := spell(value)) != value:
            # Between double quotes, PyYAML would escape an emoji.
            has_emoji = value.isprintable() and max(value, default="") > "\uffff"
            style = "'" if has_emoji else spelt[0]
        return super().represent_scalar(tag, value, style)
