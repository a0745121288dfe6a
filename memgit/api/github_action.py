"""What the GitHub action does, from the event and the environment that the runner gives."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from memgit.briefing.upkept import Upkept
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git.branches import merge_cleanly, switch
from memgit.git.github import GitHub, GitHubError
from memgit.git.remote import fetch_history, push_new_branch, push_over, tip_at_origin
from memgit.git.repo import Repo
from memgit.hooks import driver
from memgit.queries.review.build import review
from memgit.queries.review.model import Review
from memgit.report import github, markdown, sarif
from memgit.report.safe import excerpt
from memgit.report.upkeep import failure_lines, render_upkeep

_MARKER = "<!-- memgit-review -->"
_UPKEEP = "Memory upkeep"
_BOT = {
    "NAME": "github-actions[bot]",
    "EMAIL": "41898282+github-actions[bot]@users.noreply.github.com",
}


def review_pull_request(
    workspace: Workspace, say: Callable[[str], None], comment: bool, sarif_file: Path | None
) -> Review | None:
    pull = _pull_request(_event())
    if not pull:
        say("memgit: no open pull request ends in that commit any more, so none was reviewed.")
        return None
    base, head = pull["base"]["sha"], pull["head"]["sha"]
    fetch_history(workspace.require_repo("a review"), [base, head])
    result = review(workspace, f"{base}...{head}", thorough=True)
    say(github.render(result))
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            print(markdown.render(result, markdown.SUMMARY_BYTES), file=file)
    if sarif_file:
        sarif_file.write_text(sarif.render(result), encoding="utf-8")
    if comment:
        body = markdown.render(result)
        try:
            # A pull request that leaves memory alone gets no comment, but a stale one is put right.
            _api().keep_comment(pull["number"], _MARKER, body, create=not result.is_empty)
        except GitHubError as error:
            say(github.command("warning", _not_commented(error)))
    return result


def _pull_request(event: dict[str, Any]) -> dict[str, Any] | None:
    """After a fork's run only GitHub is asked, since the fork chose whatever that run uploaded."""
    match event:
        case {"pull_request": dict(pull)}:
            return pull
        case {"workflow_run": {"head_repository": {"owner": {"login": owner}}} as run}:
            pulls = _api().pull_requests_from(run["head_branch"], "open", owner)
            return next((pull for pull in pulls if pull["head"]["sha"] == run["head_sha"]), None)
    raise MemgitError("this event has no pull request. Run the review `on: pull_request`.")


def _not_commented(error: GitHubError) -> str:
    hint = " A fork's token can only read; any other needs `pull-requests: write`."
    if error.status not in (403, 404):
        hint = ""
    return f"The review is in the job summary only.{hint} {error}"


def propose_recaps(workspace: Workspace, say: Callable[[str], None]) -> None:
    from memgit.engine.proposals import Shelf
    from memgit.engine.proposals.accepting import accept
    from memgit.hooks.after_merge import after_merge
    from memgit.hooks.after_merge_events import Merged
    from memgit.planning.questions import Answers

    event, repo, api = _event(), workspace.require_repo("a recap"), _api()
    if not {"before", "after", "ref"} <= event.keys():
        raise MemgitError("this event is not a push. Run the recap `on: push`.")
    old, new = event["before"], event["after"]
    proposals = []
    if old.strip("0") and new.strip("0") and not event.get("forced"):  # else nothing was merged
        fetch_history(repo, [old, new])
        _name_the_committer(repo)
        aftermath = after_merge(workspace, repo, Merged(old, new))
        for problem in aftermath.problems:
            say(github.command("warning", problem))
        proposals = [proposal for proposal in aftermath.proposals if proposal.kind == "recap"]
    if not proposals:
        say("memgit: this push brought nothing to recap.")
    for number, proposal in enumerate(proposals, 1):
        # The name is the same when the job runs again, so a closed pull request stays closed.
        branch = f"memgit/recap-{new[:12]}-{number}"
        if address := api.pull_request_from(branch):
            say(f"memgit: already proposed in {excerpt(address, 300)}")
            continue
        shelf = Shelf(workspace)
        if accept(shelf, shelf.find(proposal.id), Answers(), branch=branch).commit:
            push_new_branch(repo, branch)
            body = markdown.render(review(workspace, f"HEAD...{branch}"), unfold=True)
            title = excerpt(f"Recap: {proposal.title}", 200).replace("@", "").replace("#", "")
            base = event["ref"].removeprefix("refs/heads/")
            address = api.open_pull_request(branch, base, title, body)
            say(f"memgit: opened {excerpt(address, 300)}")


def propose_upkeep(
    workspace: Workspace, say: Callable[[str], None], upkeep: Callable[[], Upkept]
) -> Upkept:
    """An open pull request is built on, so a reviewer's edits stay and no log is read twice."""
    repo, api = workspace.require_repo("upkeep"), _api()
    if not (base := repo.branch()):
        raise MemgitError("no branch is checked out. Run upkeep `on: schedule`, or give a `ref`.")
    branch, start = f"memgit/upkeep-{base}", repo.commit_id("HEAD")
    pull = next(iter(api.pull_requests_from(branch, "open")), None)
    tip = tip_at_origin(repo, branch)
    fetch_history(repo, [start, tip] if pull else [start])
    _name_the_committer(repo)
    switch(repo, tip if pull else start, detach=True)
    try:
        if pull and not _merged_in(workspace, repo, start, f"Merge {base} into {branch}"):
            raise RefusedError(f"{pull['html_url']} conflicts with {base}. Resolve or close it.")
        upkept = upkeep()
        end = repo.commit_id("HEAD")
    finally:
        switch(repo, base)
    say(render_upkeep(upkept) or "memgit: nothing was changed.")
    for line in failure_lines(upkept):
        say(github.command("error", line))
    if pull and end == tip:
        say(f"memgit: {excerpt(pull['html_url'], 300)} is up to date.")
    elif pull or end != start:
        push_over(repo, end, branch, tip)
        body = markdown.render(review(workspace, f"{start}...{end}"), unfold=True)
        if pull:
            api.describe_pull_request(pull["number"], body)
        address = pull["html_url"] if pull else api.open_pull_request(branch, base, _UPKEEP, body)
        say(f"memgit: {'updated' if pull else 'opened'} {excerpt(address, 300)}")
    return upkept


def _merged_in(workspace: Workspace, repo: Repo, commit: str, message: str) -> bool:
    """By entry: both sides append to the day's log, which to git alone is a conflict."""
    with tempfile.TemporaryDirectory(prefix="memgit-") as scratch:
        options = driver.for_one_merge(workspace.commit(commit).stores, sys.argv[0], Path(scratch))
        return merge_cleanly(repo, commit, message, options)


def _name_the_committer(repo: Repo) -> None:
    if repo.setting("user.email") is None:
        for field, value in _BOT.items():
            os.environ.setdefault(f"GIT_AUTHOR_{field}", value)
            os.environ.setdefault(f"GIT_COMMITTER_{field}", value)


def _event() -> dict[str, Any]:
    path = _variable("GITHUB_EVENT_PATH")
    try:
        return dict(json.loads(Path(path).read_bytes()))
    except (ValueError, TypeError):
        raise MemgitError(f"{path} is not a GitHub event. Check GITHUB_EVENT_PATH.") from None


def _api() -> GitHub:
    return GitHub(*map(_variable, ("GITHUB_API_URL", "GITHUB_REPOSITORY", "GITHUB_TOKEN")))


def _variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise MemgitError(f"{name} is not set. Outside GitHub Actions, use `memgit review`.")
