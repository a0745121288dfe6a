"""`memgit recap`: choose the commits, ask which thread is meant, and propose."""

from collections.abc import Sequence
from dataclasses import replace

from memgit.engine.landing import as_diff
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import Asker, outcome_of
from memgit.engine.proposals.editing import preview
from memgit.engine.proposals.model import digest
from memgit.engine.workspace import Workspace
from memgit.git.history import History
from memgit.git.log import since
from memgit.git.repo import Repo
from memgit.passes.recap import lasting, threads
from memgit.passes.recap.compose import Sources, compose
from memgit.passes.recap.inert_text import one_line, slug
from memgit.passes.recap.job.arrivals import COMMIT_LIMIT, Arrival, work_between
from memgit.passes.recap.job.coverage import fingerprint
from memgit.passes.recap.job.drafting import Drafter
from memgit.passes.recap.work import Work, is_substantial
from memgit.planning.questions import Answers, Question

_MOST_THREADS = 5


def draft_recap(
    workspace: Workspace,
    given: Sources,
    revisions: str | None,
    answers: Answers,
    ask: Asker | None,
    *,
    under_wrap: bool = False,
    dry_run: bool = False,
) -> Outcome:
    drafter = Drafter(workspace)
    outcome = Outcome(drafter.view.stores, is_about_proposals=True)
    arrival = chosen_work(drafter, revisions)
    sources = replace(
        given,
        works=drafter.works(arrival.commits),
        branch=arrival.branch,
        pull_request=arrival.pull_request,
        account=arrival.account,
    )
    groups, question = _threads(sources, answers, ask)
    outcome.questions += filter(None, [question])
    answers = answers._replace(
        given={k: v for k, v in answers.given.items() if not k.startswith("threads-")}
    )
    for number, works in enumerate(groups):
        # The notes, the transcript and the title describe the primary thread.
        part = (
            replace(sources, works=works) if not number else Sources(works, branch=sources.branch)
        )
        shas = {work.sha for work in works}
        own = [commit for commit in arrival.commits if commit.sha in shas]
        if (draft := compose(replace(part, written=drafter.written(own)))) is None:
            continue
        job, planned = drafter.plan(draft, works, answers, _before_accepting(ask))
        if dry_run:
            shown = replace(outcome_of(planned.plans), diff=as_diff(planned.plans))
        else:
            covers = [fingerprint(commit) for commit in own]
            covers = covers if is_substantial(works) else [digest(draft.to_json())]
            shown = preview(drafter.keep(job, planned, covers, under_wrap=under_wrap), planned)
        outcome.changes += shown.changes
        outcome.questions += shown.questions
        outcome.notes += shown.notes
        outcome.diff += shown.diff
        outcome.proposals += shown.proposals
    if not outcome.changes:
        outcome.notes.append("Nothing substantial to recap. Give --range, --notes or --transcript.")
    elif len(arrival.commits) == COMMIT_LIMIT:
        outcome.notes.append(f"Only the newest {COMMIT_LIMIT} commits were read.")
    return outcome


def _before_accepting(ask: Asker | None) -> Asker | None:
    if ask is None:
        return None
    return lambda questions: ask([q for q in questions if q.kind != lasting.KIND])


def chosen_work(drafter: Drafter, revisions: str | None) -> Arrival:
    project = drafter.shelf.project
    repo = project.require_repo("--range") if revisions else project.repo
    if repo and revisions:
        return _in_range(repo, revisions)
    if not repo or not repo.resolve("HEAD"):
        return Arrival([])
    branch = repo.branch() or ""
    trunk = drafter.view.config.default_branch or repo.default_branch()
    tips = [f"refs/heads/{trunk}", f"refs/remotes/origin/{trunk}"] if branch != trunk else []
    bases = [f"^{tip}" for tip in tips if repo.resolve(tip)]
    if bases:
        found = work_between(repo, "HEAD", *bases)
    else:
        only = ("--no-merges", since(project.today))
        found = History(repo).commits("HEAD", limit=COMMIT_LIMIT, only=only)
    new = drafter.unrecorded(found, is_branch=bool(bases))
    return Arrival(new if is_substantial(drafter.works(new)) else found, branch)


def _in_range(repo: Repo, revisions: str) -> Arrival:
    """`A..B`, or `A` for `A..HEAD`. A range that is one merge alone is that merge's branch."""
    start, _, end = revisions.replace("...", "..").partition("..")
    span = (repo.commit_id(end or "HEAD"), f"^{repo.commit_id(start or 'HEAD')}")
    found = work_between(repo, *span)
    own = History(repo).commits(*span, limit=2, only=("--first-parent", "--no-diff-merges"))
    merge = own[0] if len(own) == 1 and len(own[0].parents) > 1 else None
    if merge and not (told := threads.read_merge(merge.message)).catches_up:
        return Arrival(found, told.branch, told.pull_request, told.account, merge=merge)
    if end in ("", "HEAD"):
        return Arrival(found, repo.branch() or "", merge=merge)
    return Arrival(found, end if repo.resolve(f"refs/heads/{end}") else "", merge=merge)


def _threads(
    sources: Sources, answers: Answers, ask: Asker | None
) -> tuple[Sequence[list[Work]], Question | None]:
    """The commits of each recap to draft. While the question is open, one recap holds them all."""
    is_named = bool(sources.title or threads.branch_words(sources.branch))
    groups = threads.threads(sources.works, at_least=2 if is_named else 1)
    if len(groups) < 2:
        return [sources.works], None
    named: dict[str, tuple[str, list[Work]]] = {}
    for number, group in enumerate(groups[:_MOST_THREADS], 1):
        subject = one_line((threads.lead(group) or group[0]).summary)
        named[f"{number}-{slug(subject, 3)}"] = (subject, group)
    question = Question(
        "threads",
        " ".join(named),
        "These commits are about unrelated things. Which is primary, or one recap each?",
        (*named, "each", "together"),
        None,
        tuple((name, subject) for name, (subject, _) in named.items()),
    )
    answer = answers.to(question) or (ask([question]).get(question.id) if ask else None)
    if answer is None or answer.option == "together":
        return [sources.works], None if answer else question
    return groups if answer.option == "each" else [named[answer.option][1]], None
