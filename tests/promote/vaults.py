"""Small OneBrain vaults, and promotion on them without git."""

from memgit.engine.guard import guard
from memgit.passes.promote.run import promote
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer, Answers
from memgit.planning.repair import settle
from memgit.store.frontmatter import Frontmatter
from tests.stores import DAY, VAULT_INDEX, store_of

AUDIT = "07-logs/log/2026/03/2026-03-20-recap.md"
SETTINGS = """\
# My vault
folders:
  agent: 05-agent   # renamed once
  logs: 07-logs

stats:
  # last_recap: YYYY-MM-DD

recap:
  min_sessions: 6
  min_frequency: 2
"""
REVIEW = (
    "Never merge with fewer than three rounds of review.",
    "Run three review rounds before merging.",
)
ONE_OFFS = (
    "Ferns dislike direct sun.",
    "The plotter jams on glossy paper.",
    "Oat milk curdles in espresso.",
    "Tide tables are published in knots.",
    "The archive closes on public holidays.",
    "Brass screws strip easily.",
)


def log_path(number):
    return f"07-logs/session/2026/03/2026-03-{number:02}-session-01.md"


def log(*insights, heading="Key Decisions", front="", rest=""):
    bullets = "".join(f"- {insight}\n" for insight in insights)
    return f"---\ntags: [session-log]\n{front}---\n\n# Session\n\n## {heading}\n\n{bullets}{rest}"


def memory_path(name):
    return f"05-agent/memory/{name}.md"


def memory(body, topics, status="active", conf="high", verified="2026-02-01"):
    return (
        f"---\ntags: [agent-memory]\ntype: dev\nstatus: {status}\nconf: {conf}\n"
        f"verified: {verified}\ntopics: [{topics}]\n---\n\n{body}\n"
    )


def fields(text):
    return Frontmatter("", text.encode())


def vault(*logs, **memories):
    """These logs, topped up to six, and these memories. A bare text is a log of one line."""
    texts = [text if text.startswith("---") else log(text) for text in logs]
    texts += map(log, ONE_OFFS[len(texts) :])
    files = {log_path(number): text for number, text in enumerate(texts, 1)}
    rows, statuses = "", []
    for name, text in memories.items():
        files[memory_path(name)], front = text, fields(text)
        statuses.append(front.get("status"))
        if statuses[-1] != "deprecated":
            topics, first = ", ".join(front.get_list("topics")), text.split("\n\n")[1].strip()
            rows += f"| [[memory/{name}]] | {topics} | dev | {statuses[-1]} | {first} |\n"
    index = (
        f"---\ntags: [agent-index]\nupdated: 2026-02-01\ntotal_active: {statuses.count('active')}\n"
        f"total_needs_review: {statuses.count('needs-review')}\n---\n\n"
        f"| File | Topics | Type | Status | Description |\n|---|---|---|---|---|\n{rows}"
    )
    return {"onebrain.yml": SETTINGS, VAULT_INDEX: index, **files}


def run(files, answers=None, **options):
    """The guarded plan, and the files after it. An answer is an option, or one with wording."""
    given = {
        name: Answer(answer) if isinstance(answer, str) else Answer(*answer)
        for name, answer in (answers or {}).items()
    }
    plan = Plan(store_of(files), DAY, answers=Answers(given), clock="09:30")
    promote(plan, **options)
    settle(plan)
    guard(plan)
    return plan, files | {path: data.decode() for path, data in plan.files.items()}


def answered(files, *options):
    """The files after answering one question after another, in one run."""
    answers = {}
    for option in options:
        answers[run(files, answers)[0].questions[0].id] = option
    return run(files, answers)[1]


def new_memories(before, after):
    return {p: text for p, text in after.items() if p not in before and "/memory/" in f"/{p}"}


def unmarked(files):
    return [p for p, text in files.items() if "-session-" in p and "recapped:" not in text]
