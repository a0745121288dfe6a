"""A project whose memory cites its code."""

from tests.stores import CLAUDE, claude_note, claude_store

NOTE = f"{CLAUDE}/tides.md"


def source(seed):
    return "".join(f"{seed}_{n} = {n}\n" for n in range(20))


def memory(body):
    return {**claude_store("tides"), NOTE: claude_note("tides", body=body)}


def move(repo, old, new, *flags, **options):
    """Commit a rename. Gives what the hook said."""
    (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
    repo.git("mv", old, new)
    return repo.commit(None, "Move", *flags, **options).output


def body(repo):
    return repo.read(NOTE).split("---")[2].strip()


def stale(repo, *flags):
    findings = repo.json("check", *flags)["findings"]
    return [finding["message"] for finding in findings if finding["rule"] == "stale-reference"]


def last_commit(repo):
    return repo.git("rev-parse", "--short=7", "HEAD").strip()
