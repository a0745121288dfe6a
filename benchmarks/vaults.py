"""Writing a OneBrain vault, and running `memgit promote` on it."""

import json
import os
import subprocess
import sys
from collections import Counter

PROMOTABLE = ("Key Decisions", "Insights & Learnings", "What Worked / Didn't Work")
INDEX = """---
tags: [agent-index]
updated: 2020-01-01
total_active: {total}
total_needs_review: 0
---

| File | Topics | Type | Status | Description |
|---|---|---|---|---|
"""
NOTE = "---\ntype: dev\nstatus: active\nconf: high\ntopics: [{topics}]\n---\n\n{text}\n"


def write_vault(root, logs, memories=()):
    """Commit a vault. Gives each promotable bullet's `path:line` with its topic."""
    rows = (
        f"| [[memory/{n}]] | {topics} | dev | active | {text} |\n" for n, topics, text in memories
    )
    files = {
        "onebrain.yml": "folders:\n  agent: 05-agent\n  logs: 07-logs\n",
        "05-agent/MEMORY-INDEX.md": INDEX.format(total=len(memories)) + "".join(rows),
    }
    for name, topics, text in memories:
        files[f"05-agent/memory/{name}.md"] = NOTE.format(topics=topics, text=text)
    key, numbers = {}, Counter()
    for log in logs:
        day = log["date"]
        numbers[day] += 1
        path = f"07-logs/session/{day[:4]}/{day[5:7]}/{day}-session-{numbers[day]:02}.md"
        lines = ["---", "tags: [session-log]", f"date: {day}", "---", "", "# Session Summary"]
        for heading, bullets in log["sections"].items():
            lines += ["", f"## {heading}", ""]
            for bullet in bullets:
                lines.append(f"- {bullet['text']}")
                if heading in PROMOTABLE:
                    key[path, len(lines)] = bullet["topic"]
        files[path] = "\n".join(lines) + "\n"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    git = ["git", "-C", root, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"]
    for command in (["init", "-q"], ["add", "."], ["-c", "gc.auto=0", "commit", "-qm", "Add"]):
        subprocess.run([*git, *command], check=True)
    return key


def promote(root):
    """Run the command. Gives its report, its CPU seconds and its peak megabytes."""
    command = [sys.executable, "-m", "memgit", "-C", root, "promote", "--format", "json"]
    environment = {**os.environ, "MEMGIT_TODAY": "2030-01-01"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("memgit promote failed")
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return json.loads(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte
