"""`memgit status`, for people and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from memgit.instructions.agents import OPENCLAW
from memgit.phrasing import counted
from memgit.queries.loading.first_read import AgentLoad
from memgit.queries.loading.wiring import Loading
from memgit.queries.status import Backlog, Due, Loaded, Status, StoreStatus
from memgit.report.json import finding_json, question_json
from memgit.report.lines import tally
from memgit.report.safe import excerpt, safe
from memgit.report.text import paint
from memgit.rules.rule import Finding
from memgit.store.budget import Usage

_BARS = "▁▂▃▄▅▆▇█"
_GAUGE = 20
_NEAR = 0.9
_MOST_RULES = 3


def as_json(status: Status) -> dict[str, Any]:
    stores, setup = status.stores, status.setup
    loading = status.loading or Loading([], {}, None, [])
    findings = [finding for each in stores for finding in each.findings]
    return {
        "stores": [
            _store_json(each) | {"unloaded": loading.unloaded.get(each.store.root)}
            for each in stores
        ],
        "instructions": [{"path": path} for path in status.instructions],
        "agents": list(map(_agent_json, loading.agents)),
        "auto_memory": loading.auto_memory,
        "findings": list(map(finding_json, findings + status.instruction_findings)),
        "questions": [
            question_json(question) | {"pass": due.name}
            for each in stores
            for due in each.due
            for question in due.questions
        ],
        "proposals": [proposal._asdict() for proposal in status.proposals],
        "setup": setup and {"missing_hooks": setup[0], "merge_driver": setup[1]},
        "notes": [
            *(note for each in stores for note in each.notes),
            *loading.notes,
            *status.notes,
            *status.unchecked,
        ],
    }


def _store_json(each: StoreStatus) -> dict[str, Any]:
    store, loaded = each.store, each.loaded
    errors = sum(finding.severity == "error" for finding in each.findings)
    return {
        "layout": store.layout.name,
        "path": store.root or ".",
        "files": len(store.parts),
        "errors": errors,
        "warnings": len(each.findings) - errors,
        "always_loaded": loaded
        and {
            "path": loaded.path,
            "tokens": loaded.tokens,
            "limits": list(map(_limit_json, loaded.limits)),
            "hard": loaded.is_hard,
            "history": [{"date": day, loaded.unit: size} for day, size in loaded.trend],
        },
        "always_on": list(map(_limit_json, each.always_on)),
        "waiting_sessions": each.sessions[0] if each.sessions else 0,
        "waiting_logs": each.backlog.logs if each.backlog else 0,
        "due": [
            {"pass": due.name, "changes": due.changes, "questions": len(due.questions)}
            for due in each.due
        ],
    }


def _agent_json(agent: AgentLoad) -> dict[str, Any]:
    files = [
        {
            "path": file.path,
            "tokens": file.tokens,
            "imported_by": file.imported_by or None,
            "limits": list(map(_limit_json, file.limits)),
        }
        for file in agent.files
    ]
    return {"name": agent.name, "path": agent.folder or ".", "tokens": agent.tokens, "files": files}


def _limit_json(limit: Usage) -> dict[str, Any]:
    return limit._asdict() | {"headroom": limit.limit - limit.used}


def as_text(status: Status) -> str:
    loading = status.loading or Loading([], {}, None, [])
    blocks = [list(_store_lines(each, loading)) for each in status.stores]
    if status.instructions:
        title = paint("Instructions", "bold")
        health = _labelled("health", [_health(status.instruction_findings)])
        blocks.append([f"{title}, {counted(len(status.instructions), 'file')}", *health])
    blocks += (list(_agent_lines(agent)) for agent in loading.agents)
    if loading.notes:
        blocks.append([safe(note) for note in loading.notes])
    blocks.append(list(_clone_lines(status)))
    return "\n\n".join(map("\n".join, blocks))


def _labelled(label: str, texts: Sequence[str]) -> Iterator[str]:
    for position, text in enumerate(texts):
        yield f"  {paint(('' if position else label).ljust(10), 'dim')}{text}"


def _command(text: str) -> str:
    return f"→ {paint(f'memgit {text}', 'cyan')}"


def _store_lines(each: StoreStatus, loading: Loading) -> Iterator[str]:
    store = each.store
    title = paint(store.layout.title, "bold")
    yield f"{title} at {excerpt(store.root or '.', 200)}, {counted(len(store.parts), 'file')}"
    yield from _labelled("health", [_health(each.findings)])
    if remedy := loading.unloaded.get(store.root):
        yield from _labelled("unread", [paint(safe(remedy), "yellow")])
    if loaded := each.loaded:
        name = f"{excerpt(store.name(loaded.path))}, about {counted(loaded.tokens, 'token')}"
        gauges = [_gauge(limit, loaded.is_hard) for limit in loaded.limits]
        yield from _labelled("size" if remedy else "loaded", [name, *gauges])
        yield from _labelled("trend", [_chart(loaded)] if len(loaded.trend) > 1 else [])
    yield from _labelled("always on", [_gauge(limit, False) for limit in each.always_on])
    due = [*map(_due, each.due), *(paint(excerpt(note, 300), "yellow") for note in each.notes)]
    yield from _labelled("due", due or ["nothing"])
    yield from _labelled("logs", [_backlog(each.backlog)] if each.backlog else [])
    if each.sessions and each.sessions[0] < each.sessions[1]:
        yield from _labelled(
            "sessions", ["{} waiting; promote starts at {}".format(*each.sessions)]
        )


def _agent_lines(agent: AgentLoad) -> Iterator[str]:
    place = f" in {excerpt(agent.folder, 200)}" if agent.folder else ""
    total = counted(agent.tokens, "token")
    yield f"{paint(agent.name, 'bold')}{place} loads about {total} at start"
    for file in agent.files:
        importer = f", imported by {excerpt(file.imported_by, 200)}" if file.imported_by else ""
        yield f"  {file.tokens:>8,}  {excerpt(file.path, 200)}{paint(importer, 'dim')}"
        if file.limits:
            nearest = max(file.limits, key=lambda limit: limit.used / max(1, limit.limit))
            # OpenClaw keeps a long file's start and end, so no one line marks its cut.
            shown = nearest._replace(first_line_past=None) if agent.name == OPENCLAW else nearest
            yield from _labelled("", [_gauge(shown, True)])


def _health(findings: Sequence[Finding]) -> str:
    if not findings:
        return paint("no findings", "green") + paint(" (`memgit mend` looks for doubts)", "dim")
    # Errors are named first, however many warnings there are.
    counts = Counter((finding.severity != "error", finding.rule) for finding in findings)
    ranked = sorted(counts, key=lambda key: (key[0], -counts[key]))
    rules = [rule for _, rule in ranked[:_MOST_RULES]]
    if len(ranked) > _MOST_RULES:
        rules.append("…")
    found = paint(tally(findings), "yellow" if ranked[0][0] else "red")
    fix = " --fix" if any(finding.fix for finding in findings) else ""
    return f"{found} ({', '.join(rules)}) {_command(f'check{fix}')}"


def _gauge(limit: Usage, is_hard: bool) -> str:
    share, headroom = limit.used / max(1, limit.limit), limit.limit - limit.used
    filled = min(_GAUGE, max(bool(limit.used), int(share * _GAUGE)))
    colour = "green" if share < _NEAR else "red" if is_hard and share > 1 else "yellow"
    if headroom >= 0:
        verdict = f"{headroom:,} to spare"
    elif is_hard:
        line = limit.first_line_past
        lost = f"never loaded from line {line}" if line else "cut down to fit"
        verdict = paint(f"{-headroom:,} over: {lost}", "red")
    else:
        verdict = f"{-headroom:,} over the aim"
    bar = paint("█" * filled, colour) + paint("░" * (_GAUGE - filled), "dim")
    return f"{bar} {limit.used:,} of {limit.limit:,} {limit.unit}, {verdict}"


def _chart(loaded: Loaded) -> str:
    sizes = [point.size for point in loaded.trend]
    low, high = min(sizes), max(sizes)
    bars = "".join(_BARS[(size - low) * (len(_BARS) - 1) // max(1, high - low)] for size in sizes)
    peak = f", peak {high:,}" if high > max(sizes[0], sizes[-1]) else ""
    span = f"{sizes[0]:,} → {sizes[-1]:,} {loaded.unit} since {loaded.trend[0].day}"
    return f"{paint(bars, 'cyan')} {span}{peak}"


def _due(due: Due) -> str:
    counts = ((due.changes, "change"), (len(due.questions), "question"))
    what = " and ".join(counted(number, noun) for number, noun in counts if number)
    return f"{what} {_command(due.name)}"


def _backlog(backlog: Backlog) -> str:
    logs = f"{counted(backlog.logs, 'log')} {'is' if backlog.logs == 1 else 'are'}"
    reach = f" --days {backlog.days}" if backlog.days else ""
    return f"{logs} newer than `Last consolidated` {_command(f'flush{reach} --with WRITER')}"


def _clone_lines(status: Status) -> Iterator[str]:
    setup = status.setup
    yield paint("This clone" if setup else "This folder", "bold")
    proposals = [
        f"{excerpt(p.kind)}: {excerpt(p.title, 60)} "
        + (f"({counted(p.open_questions, 'question')}) " if p.open_questions else "")
        + _command(f"proposal show {excerpt(p.id)}")
        for p in status.proposals
    ]
    problems = [excerpt(note, 300) for note in status.notes]
    yield from _labelled("proposals", proposals + problems or ["none waiting"])
    yield from _labelled("history", [paint(note, "yellow") for note in status.unchecked])
    if setup is None:
        yield from _labelled("git", ["not a repository, so there are no hooks and no history"])
        return
    is_first = setup.missing_hooks and status.loading and status.loading.auto_memory
    flag = " --agent claude" if is_first else "" if status.stores else " --no-store"
    install = _command(f"init{flag}")
    if setup.missing_hooks:
        hooks = f"{paint('missing: ' + ', '.join(setup.missing_hooks), 'yellow')} {install}"
    elif setup.has_outdated_hooks:
        hooks = f"{paint('installed by another version of memgit', 'yellow')} {install}"
    else:
        hooks = paint("installed", "green")
    yield from _labelled("hooks", [hooks])
    driver = f"{paint('no merge driver, so memory merges line by line', 'yellow')} {install}"
    merges = paint("entry by entry", "green") if setup.has_merge_driver else driver
    if not (status.stores or setup.has_merge_driver):
        merges = "line by line"
    yield from _labelled("merges", [merges])
