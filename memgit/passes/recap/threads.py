"""Which commits belong together, which one leads, and what a merge says that it merged."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from memgit.passes.recap.paragraphs import length
from memgit.passes.recap.work import Work, is_test
from memgit.text.ids import tickets
from memgit.text.patterns import vocabulary
from memgit.text.words import STOPWORDS, stem, tokens

_COMMON = STOPWORDS | vocabulary(
    """out over after before all more only new now add adds added fix fixes fixed update updates
    updated use make remove removed change support handle improve move keep let set get test tests
    doc docs document cover refactor implement allow revert wip feat feature chore bug src lib app
    main index init utils readme"""
)
_TYPE_RANK = {"feat": 4, "feature": 4, "fix": 2, "perf": 2, "": 2, "refactor": 1}
_PULL_REQUEST = re.compile(r"Merge pull request (#\d+) from [^/:\s]+[/:](\S+)")
_BITBUCKET = re.compile(r"Merged in (\S+) \(pull request (#\d+)\)")
_AZURE = re.compile(r"Merged PR (\d+): (.+)")
_BRANCH = re.compile(r"Merge (remote-tracking )?branch '([^']+)'( of \S+)?(?: into '?([^'\s]+))?")
_MERGE_REQUEST = re.compile(r"^See merge request \S*(!\d+)$", re.M)
_TRUNKS = ("main", "master", "trunk", "develop")
_BRANCH_NOISE = re.compile(
    r"^(?:.*/)?(?:(?:feat|feature|fix|bugfix|hotfix|chore)[-_](?=\w+[-_]))?(?:(?:[A-Z]+-)?\d+[-_])?"
)


@dataclass(frozen=True)
class Merge:
    """`catches_up` marks a merge that only brings a branch level with its trunk or remote."""

    branch: str = ""
    pull_request: str = ""
    account: str = ""
    catches_up: bool = False


def read_merge(message: str) -> Merge:
    """Read the messages of git, GitHub, GitLab, Bitbucket and Azure, or the author's own."""
    subject, _, body = message.strip().partition("\n")
    body = re.sub(r"^(?:#|Conflicts:|\t).*\n?", "", body, flags=re.M).strip()
    if found := _PULL_REQUEST.match(subject):
        return Merge(found[2], found[1], body)
    if found := _BITBUCKET.match(subject):
        return Merge(found[1], found[2], body)
    if found := _BRANCH.match(subject):
        branch = found[2].partition("/")[2] if found[1] else found[2]
        if request := _MERGE_REQUEST.search(body):
            return Merge(branch, request[1], _MERGE_REQUEST.sub("", body).strip())
        return Merge(branch, "", body, is_trunk(branch) or branch == found[4])
    if found := _AZURE.match(subject):
        return Merge("", f"!{found[1]}", f"{found[2]}\n\n{body}")
    if found := re.match(r"(?i)merged?\b(?: '?([\w./-]+)'?(?: into \S+)?$)?", subject):
        return Merge(found[1] or "", account=body, catches_up=is_trunk(found[1] or ""))
    return Merge(pull_request=Work("", subject).pull_request, account=f"{subject}\n\n{body}")


def is_trunk(branch: str) -> bool:
    return branch.rpartition("/")[2] in _TRUNKS


def branch_words(branch: str) -> str:
    """`feature/PAY-12-retry-webhooks` says "retry webhooks"; `main` and `patch-1` say nothing."""
    words = re.sub(r"[-_]+", " ", _BRANCH_NOISE.sub("", branch)).strip()
    empty = re.fullmatch(r"(?:patch|dev|feature|topic|branch|work|side|head)? ?\d*", words, re.I)
    return "" if empty or is_trunk(branch) or Work("", words, ("",)).kind == "wordless" else words


def keywords(text: str) -> dict[str, str]:
    """The telling words of `text`, by stem."""
    words = [word for word in tokens(text) if word not in _COMMON and not word[0].isdigit()]
    return {stem(word): word for word in words if len(word.encode()) > 2}


def same_goal(one: str, other: str) -> bool:
    ours, theirs = keywords(one).keys(), keywords(other).keys()
    return one.casefold() == other.casefold() or len(ours & theirs) > len(ours | theirs) / 2


def lead(works: list[Work], branch: str = "") -> Work | None:
    """The commit that best says what the others are for; the earliest on a tie."""
    named = keywords(branch_words(branch)).keys()
    shared = Counter(root for work in works for root in keywords(work.summary))

    def weight(work: Work) -> float:
        stems = keywords(work.summary).keys()
        supporting = all(is_test(path) or path.endswith(".md") for path in work.files)
        return (
            _TYPE_RANK.get(work.type, 0)
            + 2 * len(stems & named)
            + min(2, sum(shared[root] > 1 for root in stems)) / 2
            + 2 * any(said.kind == "request" for said in work.remarks)
            + (length(work.summary) >= 3)
            + min(len(work.files), 10) / 5
            + 1.5 * (work is works[0])
            - 3 * supporting
        )

    return max((work for work in works if work.kind == "work"), key=weight, default=None)


def themes(title: str, branch: str, works: list[Work]) -> list[str]:
    """Conventional scopes, the folder worked in, then the title's words that recur elsewhere."""
    scopes = Counter(work.scope.lower() for work in works if work.scope and work.kind == "work")
    paths = [PurePosixPath(path) for work in works for path in work.files[:20] if not is_test(path)]
    folders = Counter(path.parent.name for path in paths if keywords(path.parent.name))
    seen = Counter(root for work in works for root in keywords(work.summary))
    seen.update([*keywords(branch_words(branch)), *keywords(" ".join(p.stem for p in paths))] * 2)
    named = keywords(title)
    # On a tie the later word wins, since a subject opens with its verb.
    words = [named[root] for root in sorted(named, key=seen.__getitem__)[::-1]]
    ranked = [name for name, _ in (*scopes.most_common(), *folders.most_common(1))] + words
    by_stem: dict[str, str] = {}
    for theme in ranked:
        by_stem.setdefault(next(iter(keywords(theme)), theme), theme)
    return list(by_stem.values())[:2]


def threads(works: list[Work], at_least: int = 1) -> list[list[Work]]:
    """Groups that share no file, folder, scope, issue or telling word; the largest first.

    Commits too slight to be a thread of their own go with the largest.
    """
    groups: list[tuple[set[str], list[Work]]] = []
    for work in works:
        if work.kind in ("bump", "chore"):
            continue
        marks, members = _marks(work), [work]
        for joined in [group for group in groups if group[0] & marks]:
            groups.remove(joined)
            marks, members = marks | joined[0], members + joined[1]
        groups.append((marks, members))
    strong = [m for _, m in groups if sum(work.kind == "work" for work in m) >= at_least]
    minor = [{work.sha for work in m} for m in sorted(strong, key=len, reverse=True)[1:]]
    elsewhere = set().union(*minor)
    first = [work for work in works if work.sha not in elsewhere]
    return [first, *([work for work in works if work.sha in shas] for shas in minor)]


def _marks(work: Work) -> set[str]:
    paths = [PurePosixPath(path) for path in work.files[:50]]
    names = " ".join(f"{path.parent.name} {path.stem}" for path in paths)
    return {*work.files, *tickets(work.message), *keywords(f"{work.scope} {work.summary} {names}")}


def carries_out(work: Work, step: str) -> bool:
    """Whether a commit does what a to-do asked for."""
    wanted = keywords(step).keys() - keywords("still need todo next").keys()
    return bool(wanted) and len(wanted & keywords(work.summary).keys()) >= 0.7 * len(wanted)


def is_plan_for(file_name: str, goal: str) -> bool:
    """Whether a spec or a plan of this name is about the goal."""
    named = keywords(file_name).keys() - keywords("spec specs plan plans design draft").keys()
    return len(named & keywords(goal).keys()) > len(named) / 2
