"""A project's instruction files as a store, so that rules and queries read them like memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, cached_property

from memgit.instructions import agents
from memgit.instructions.agents import Loaded, Session
from memgit.instructions.tree import Tree, names_instructions
from memgit.store.facts import Memo
from memgit.store.layout import Fields, Layout, Part, Role, join
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

_PART = Part(".*", Role.CORE)
_PROSE = (".md", ".mdc", ".markdown", ".cursorrules")


@cache
def layout_with(fields: Fields) -> Layout:
    return Layout(
        name="instructions",
        title="Instructions",
        default_root="",
        fields=fields,
        parts=(_PART,),
        starter={},
        hand_kept=True,
        links_ahead=True,
        restates=True,
        watched=(),
    )


class Instructions(Store):
    """They are kept by hand, so this is never among the stores that hooks and passes write.

    A file that one of the memory stores `beside` it holds stays that store's. `follow` gives the
    path that a symbolic link leads to.
    """

    is_advisory = True

    def __init__(
        self,
        layout: Layout,
        snapshot: Snapshot,
        beside: Sequence[Store] = (),
        memo: Memo | None = None,
        excluded: Callable[[str], bool] = lambda path: False,
        follow: Callable[[str], str] = str,
    ) -> None:
        super().__init__(layout, "", snapshot, memo, excluded)
        self.beside = beside
        self.tree = Tree(snapshot, follow)
        self._known: frozenset[str] = frozenset()
        """Instruction files at another moment, which count here too so that the two compare."""

    def at(self, snapshot: Snapshot, follow: Callable[[str], str] | None = None) -> Instructions:
        beside = [store.at(snapshot) for store in self.beside]
        other = Instructions(
            self.layout, snapshot, beside, self.memo, self._excluded, follow or self.tree.real
        )
        other._known = self._known.union(self.parts)
        return other

    @cached_property
    def sessions(self) -> list[Session]:
        found = agents.sessions(self.tree)
        return [session for session in found if not self._excluded(session.files[-1].path)]

    @cached_property
    def importing(self) -> list[Loaded]:
        """The files whose `@path` is an import, at the start or later, and what they bring in."""
        named = (
            join(folder, name)
            for folder, name in self.tree.named
            if name.startswith(("CLAUDE", "GEMINI", ".claude/"))
        )
        return agents.with_imports(self.tree, (p for p in named if not self._excluded(p)))

    @cached_property
    def reached(self) -> list[str]:
        """The paths by which agents come to their instructions. Some may be links."""
        paths = {*self._known, *(join(folder, name) for folder, name in self.tree.named)}
        paths.update(file.path for session in self.sessions for file in session.files)
        paths.update(file.path for file in self.importing)
        return [path for path in paths if not self._excluded(path)]

    @cached_property
    def sources(self) -> list[str]:
        """Every file that an agent takes as instructions, whatever its kind and whoever's it is."""
        real = set(map(self.tree.real, self.reached))
        return sorted(p for p in real if self.snapshot.ids.get(p) and not self._excluded(p))

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {
            path: _PART
            for path in self.sources
            if path.lower().endswith(_PROSE) and not any(s.part_of(path) for s in self.beside)
        }

    @cached_property
    def plain_texts(self) -> list[str]:
        """The imported files that are not markdown. They are screened, and have no entries."""
        return [path for path in self.sources if not path.lower().endswith(_PROSE)]

    @property
    def checked(self) -> list[str]:
        return [*self.parts, *self.plain_texts]

    @cached_property
    def for_agents_alone(self) -> list[str]:
        """The parts without those that are only imported, as a README may be."""
        paths = {join(folder, name) for folder, name in self.tree.named}
        paths.update(f.path for session in self.sessions for f in session.files if not f.importer)
        return sorted(self.parts.keys() & set(map(self.tree.real, paths)))

    def part_of(self, path: str) -> Part | None:
        is_gone = path in self._known and not self.snapshot.ids.get(path)
        return _PART if is_gone else self.parts.get(path)

    def is_meant_by(self, glob: str, path: str) -> bool:
        return super().is_meant_by(glob, path) or names_instructions(glob)

    def is_rules_folder(self, path: str) -> bool:
        """Whether a folder at this path would hold rules."""
        rules = (f"{path}/{name}" for name in ("a.instructions.md", "a.mdc", "rules/a.md"))
        return not self._excluded(path) and bool(Tree(Snapshot(dict.fromkeys(rules, ""))).named)

    def is_loaded_at_start(self, path: str) -> bool:
        return any(path in loaded for _, loaded in self._at_start)

    def are_read_together(self, path: str, other: str) -> bool:
        """Two agents' files may be copies, and a folder's rules may overrule the root's."""
        if path not in self.parts:
            path, other = other, path
        if path == other or path not in self.parts:
            return path in self.parts
        home = next((store for store in self.beside if other in store.parts), None)
        return any(
            path in loaded and (self._reads(session, home) if home else other in loaded)
            for session, loaded in self._at_start
        )

    @property
    def readings(self) -> list[tuple[str, str, list[str]]]:
        return [(each.agent, each.folder, sorted(loaded)) for each, loaded in self._at_start]

    @cached_property
    def _at_start(self) -> list[tuple[Session, set[str]]]:
        return [
            (session, {self.tree.real(file.path) for file in session.files})
            for session in self.sessions
            if session.agent == agents.OPENCLAW or not session.folder
        ]

    def _reads(self, session: Session, store: Store) -> bool:
        if agents.OPENCLAW in (session.agent, store.layout.title):
            return session.folder == store.root
        return session.agent == agents.CLAUDE or not store.subagents_folder
