# OpenClaw: a curated MEMORY.md at the workspace root, and dated notes in memory/.
- {file: SOUL.md, beside: MEMORY.md}
- {file: MEMORY.md, beside: memory/*$day*.md}
- {file: SOUL.md, beside: memory/*$day*.md, without: memory/MEMORY.md}
---
title: OpenClaw
default_root: ""
parts:
  core: {files: MEMORY.md, role: core}
  dreams: {files: DREAMS.md, role: audit}
  scaffolding: {files: memory/$scaffolding, role: scaffold}
  archives: {files: [memory/$archives, memory/topics/*-history.md], role: archive}
  topics: {files: memory/topics/**, role: note}
  logs: {files: memory/**$day*, role: log}
  notes: {files: memory/**, role: note}
always_loaded: MEMORY.md
# OpenClaw's default for `bootstrapMaxChars`. A workspace can raise it, so it only warns.
budget: {characters: 20000}
daily_log: memory/{date}.md
audit_log: memory/{date}.md
audit_starter: "# {date}\n"
# OpenClaw follows no wikilinks, so they mostly name pages of its owner's vault.
links_ahead: true
note: memory/topics/{slug}.md
archive: memory/archive
watched: [MEMORY.md, DREAMS.md, memory]
starter: {MEMORY.md: "# Long-term Memory\n"}
