"""The few calls to GitHub's REST API that the action makes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from memgit.errors import MemgitError

_PAGE = 100  # The most that GitHub returns at once.
_TIMEOUT = 30
_MAY_OPEN = (
    "Give the job `pull-requests: write`, and allow GitHub Actions to create pull requests "
    "in the repository's settings."
)


class GitHubError(MemgitError):
    """GitHub refused a call (`status`), or could not be reached (`status` is None)."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class GitHub:
    """One repository, `owner/name`, as a token may see it."""

    api_url: str
    repository: str
    token: str = field(repr=False)

    def keep_comment(self, pull: int, marker: str, body: str, *, create: bool = True) -> None:
        """Make our one comment that opens with the marker say this, in place if it exists."""
        body = f"{marker}\n{body}"
        issues = f"/repos/{self.repository}/issues"
        for comment in self._pages(f"{issues}/{pull}/comments"):
            if (comment.get("body") or "").startswith(marker) and self._is_ours(comment):
                if comment["body"].strip() != body.strip():
                    self._call("PATCH", f"{issues}/comments/{comment['id']}", {"body": body})
                return
        if create:
            self._call("POST", f"{issues}/{pull}/comments", {"body": body})

    def pull_request_from(self, branch: str) -> str | None:
        """The address of a pull request from this branch, be it open, merged or closed."""
        pulls = self.pull_requests_from(branch, "all")
        return str(pulls[0]["html_url"]) if pulls else None

    def pull_requests_from(self, branch: str, state: str, owner: str = "") -> list[dict[str, Any]]:
        """`owner` is that of the fork which has the branch, if it is not ours."""
        head = f"{owner or self.repository.split('/')[0]}:{branch}"
        query = urlencode({"head": head, "state": state})
        return list(self._call("GET", f"/repos/{self.repository}/pulls?{query}"))

    def describe_pull_request(self, pull: int, body: str) -> None:
        self._call("PATCH", f"/repos/{self.repository}/pulls/{pull}", {"body": body})

    def open_pull_request(self, branch: str, base: str, title: str, body: str) -> str:
        """Open a pull request and return its address."""
        fields = {"head": branch, "base": base, "title": title, "body": body}
        try:
            return str(self._call("POST", f"/repos/{self.repository}/pulls", fields)["html_url"])
        except GitHubError as error:
            if error.status != 403:
                raise
            raise GitHubError(f"{error} {_MAY_OPEN}", error.status) from error

    def _is_ours(self, comment: dict[str, Any]) -> bool:
        # Anyone can type the marker, and would then own the text that reviewers trust.
        author = comment.get("user") or {}
        try:
            return bool(author.get("login") == self._call("GET", "/user")["login"])
        except GitHubError as error:
            if error.status != 403:
                raise
            # A workflow's or an app's token belongs to no user, and comments as a bot.
            return author.get("type") == "Bot"

    def _pages(self, path: str) -> Iterator[dict[str, Any]]:
        for page in count(1):
            items = self._call("GET", f"{path}?per_page={_PAGE}&page={page}")
            yield from items
            if len(items) < _PAGE:
                return

    def _call(self, method: str, path: str, fields: dict[str, str] | None = None) -> Any:
        request = Request(
            self.api_url.rstrip("/") + path,
            data=json.dumps(fields).encode() if fields else None,
            method=method,
            headers={
                "Accept": "application/vnd.github+json",
                "Content-Type": "application/json",
                "User-Agent": "memgit",
                "X-GitHub-Api-Version": "2022-11-28",
            },
        )
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with urlopen(request, timeout=_TIMEOUT) as response:
                return json.load(response)
        except HTTPError as error:
            with error:
                reason = " ".join(error.read(300).decode(errors="replace").split())
            message = f"GitHub answered {method} {path} with {error.code}: {reason}"
            raise GitHubError(message, error.code) from error
        except (OSError, ValueError) as error:
            raise GitHubError(f"No usable answer from {self.api_url}: {error}") from error
