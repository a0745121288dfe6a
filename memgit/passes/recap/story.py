"""Sort a run of commits into what stayed and what was taken back."""

from collections import Counter
from dataclasses import dataclass, field

from memgit.passes.recap.inert_text import capitalised, code, inline
from memgit.passes.recap.remarks import Remark
from memgit.passes.recap.work import Work
from memgit.phrasing import cut_at_word

SHORT_SHA = 7
_SUMMARY_LIMIT = 160
_SHOWN = 8
_VERBS = {"fix": "Fixed", "bugfix": "Fixed", "hotfix": "Fixed", "perf": "Faster"}
_SUPPORTING = {"test": "tests", "tests": "tests", "doc": "docs", "docs": "docs", "ci": "CI"}


@dataclass
class Story:
    kept: list[Work] = field(default_factory=list)
    undone: list[tuple[Work | None, Work]] = field(default_factory=list)

    @classmethod
    def of(cls, works: list[Work]) -> "Story":
        story = cls()
        for work in works:
            if again := [pair for pair in story.undone if pair[0] and work.reverts(pair[1])]:
                story.undone = [pair for pair in story.undone if pair not in again]
                story.kept += (target for target, _ in again if target)
            elif work.kind != "revert":
                story.kept.append(work)
            else:
                targets = list(filter(work.names_as_reverted, story.kept))
                targets = targets or list(filter(work.reverts, story.kept))[-1:]
                story.kept = [kept for kept in story.kept if kept not in targets]
                story.undone += [(target, work) for target in targets] or [(None, work)]
        return story

    @property
    def files(self) -> list[str]:
        """The most often changed first."""
        touched = Counter(path for work in self.kept if work.kind != "bump" for path in work.files)
        return [path for path, _ in touched.most_common()]

    def remarks(self) -> list[Remark]:
        """What the authors labelled. What a reverted commit claimed fell with it."""
        works = [*self.kept, *dict.fromkeys(revert for _, revert in self.undone)]
        return [
            said
            for work in works
            for said in work.remarks
            if said.kind != "plain" and not (said.kind == "done" and work.kind == "work")
        ]

    def reversals(self) -> list[str]:
        lines = []
        for target, revert in self.undone:
            what = _summary(target.summary if target else revert.undoes or revert.summary)
            why = "".join(f" {inline(said.text)}" for said in _reasons(revert))
            verb = "Tried and reverted" if target else "Reverted"
            lines.append(f"{verb}: {what} {_cite([target, revert] if target else [revert])}.{why}")
            claims = [said for said in target.remarks if said.kind == "lesson"] if target else []
            lines += (f"The reverted commit had said: {inline(said.text)}" for said in claims)
        return lines

    def completed(self) -> list[str]:
        """One line for each thing done. Fix-ups, tests and docs join the work that they serve."""
        lines: list[tuple[Work, list[Work]]] = []
        slight = []
        for work in self.kept:
            same = next((line for line in lines if line[0].summary == work.summary), None)
            if same:
                same[1].append(work)
            elif work.kind == "work" and work.type not in _SUPPORTING:
                lines.append((work, [work]))
            elif work.kind != "bump" and work.files:
                slight.append(work)
        if not lines:
            lines = [(work, [work]) for work in slight if work.kind == "work"]
            slight = [work for work in slight if work.kind != "work"]
        if not lines:
            return [f"Committed {_cite(slight)}"] if slight else []
        for work in slight:
            served = [line for line in lines if set(work.files) & set(line[0].files)]
            served = served or [line for line in lines if line[0].scope == work.scope]
            (served or lines)[0][1].append(work)
        ranked = sorted(lines, key=lambda line: -len(line[1]) - len(line[0].remarks))
        shown: dict[str, list[str]] = {}
        for line in lines:
            if line in ranked[:_SHOWN]:
                shown.setdefault(_cite(line[1]), []).append(_line(*line))
        if rest := [line[0] for line in ranked[_SHOWN:]]:
            shown.setdefault(_cite(rest), []).append("Other changes")
        # The parts of a squash share one commit, which is cited once.
        return [t for cite, (first, *more) in shown.items() for t in (f"{first} {cite}", *more)]


def _line(work: Work, members: list[Work]) -> str:
    verb = "Breaking" if work.breaking else _VERBS.get(work.type, "")
    label = f"{verb} in {work.scope}" if verb and work.scope else verb or capitalised(work.scope)
    extras = dict.fromkeys(_SUPPORTING[m.type] for m in members[1:] if m.type in _SUPPORTING)
    text = _summary(f"{label}: {work.summary}" if label else work.summary)
    return f"{text}{', with ' + ' and '.join(extras) if extras else ''}"


def _summary(text: str) -> str:
    return inline(cut_at_word(text, _SUMMARY_LIMIT))


def _cite(works: list[Work]) -> str:
    shas = list(dict.fromkeys(code(work.sha[:SHORT_SHA]) for work in works))
    return f"({', '.join(shas if len(shas) <= 4 else [*shas[:3], '…', shas[-1]])})"


def _reasons(revert: Work) -> list[Remark]:
    return [said for said in revert.remarks if said.kind == "plain"][:2]
