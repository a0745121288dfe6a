"""Small stores, and running the pure parts on them without git."""

from datetime import date

from memgit.layouts import find_stores
from memgit.planning.plan import Plan
from memgit.planning.repair import repair_all
from memgit.rules.check import check
from memgit.rules.rule import Context
from memgit.store.config import Config
from memgit.store.snapshot import Snapshot
from tests.repos import TODAY

DAY = date.fromisoformat(TODAY)
CLAUDE = ".claude/memory"
CLAUDE_INDEX = f"{CLAUDE}/MEMORY.md"
VAULT_INDEX = "05-agent/MEMORY-INDEX.md"


def store_of(files, config=None):
    data = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    (store,) = find_stores(Snapshot.of(data), config or Config())
    return store


def findings_in(files, rule=None, config=None):
    found = check(Context(store_of(files, config), DAY, config or Config()))
    return [finding for finding in found if rule in (None, finding.rule)]


def fixed(files):
    """The files that the safe fixes change. The fixes must settle."""
    plan = Plan(store_of(files), DAY)
    repair_all(plan, Context(plan.store, DAY), lambda finding: True)
    assert not [finding for finding in check(Context(plan.store, DAY)) if finding.fix]
    return {path: data.decode() for path, data in plan.files.items()}


def claude_note(name, description=None, kind="project", body=None):
    return (
        f"---\nname: {name}\ndescription: {description or f'All about {name}'}\n"
        f"type: {kind}\n---\n\n{body or f'See {name}.'}\n"
    )


def claude_row(name):
    return f"- [{name.capitalize()}]({name}.md) — All about {name}\n"


def claude_store(*names):
    files = {f"{CLAUDE}/{name}.md": claude_note(name) for name in names}
    return {CLAUDE_INDEX: "# Memory\n\n" + "".join(map(claude_row, names)), **files}


def vault_note(name, status="active", verified=TODAY, extra=""):
    return (
        f"---\ntags: [agent-memory]\ntype: dev\nstatus: {status}\nconf: high\n"
        f"verified: {verified}\ntopics: [{name}]\n{extra}---\n\nAbout {name}.\n"
    )


def vault_row(name, status="active"):
    return f"| [[memory/{name}]] | {name} | dev | {status} | About {name}. |\n"


def vault_store(*names):
    index = (
        f"---\ntags: [agent-index]\nupdated: 2026-03-01\ntotal_active: {len(names)}\n"
        "total_needs_review: 0\n---\n\n# Memory Index\n\n"
        "| File | Topics | Type | Status | Description |\n|---|---|---|---|---|\n"
    )
    files = {f"05-agent/memory/{name}.md": vault_note(name) for name in names}
    return {VAULT_INDEX: index + "".join(map(vault_row, names)), **files}


def aeon_store(lessons="- Tag a release before announcing it.\n"):
    return {
        "memory/MEMORY.md": "# Long-term Memory\n*Last consolidated: never*\n\n"
        f"## About This Repo\n- Tide tables for small harbours.\n\n## Lessons Learned\n{lessons}",
        "memory/logs/2026-03-19.md": "# 2026-03-19\n\n## heartbeat\n- HEARTBEAT_OK\n",
    }
