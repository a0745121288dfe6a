# Hermes: two small files that are always loaded, whose entries stand between `§` lines.
- {file: "{MEMORY,USER}.md", holds: '\n§\r?\n', without: memory/*$day*.md}
# A file of one entry has no separator.
- {file: memories/MEMORY.md, store: memories, at: "**/.hermes{,/profiles/*}"}
- {file: memories/MEMORY.md, store: memories, beside: memories/MEMORY.md.lock}
- file: memories/MEMORY.md
  store: memories
  beside: "{SOUL.md,memories/USER.md}"
  holds: '(?s)\A(?!.*\.md\))'
---
title: Hermes
default_root: memories
needs_pin: true
parts:
  core: {files: "{MEMORY,USER}.md", role: core}
  archives: {files: "archive/{memgit-*,*.archive.md}", role: archive}
always_loaded: MEMORY.md
separator: §
keeps_entries: true
budget: {characters: 2200, code_points: true, capped: true}
other_budgets:
  USER.md: {characters: 1375, code_points: true, capped: true}
limits:
  file: ../config.yaml
  characters: {MEMORY.md: memory.memory_char_limit, USER.md: memory.user_char_limit}
watched: [MEMORY.md, USER.md, archive]
starter: {MEMORY.md: ""}
