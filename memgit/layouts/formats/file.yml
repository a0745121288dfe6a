# A MEMORY.md that holds its facts itself, among a project's or a vault's own documents.
- file: MEMORY.md
  cased: true
  at: ""
  holds: '(?ms)\A(?!.*^[-*+] \[[^\]\n]*\]\([^)\n]*\.md\)).*^[^#\s]'
  neighbours: '(?s)\A(?!\W*---.{0,2000}?\nname:)'
---
title: plain file
default_root: ""
needs_pin: true
parts:
  core: {files: MEMORY.md, role: core}
  archives: {files: memory-archive/**, role: archive}
always_loaded: MEMORY.md
keeps_entries: true
link_habit: markdown
links_ahead: true
audit_log: memory-archive/memgit-{date:%Y-%m}.md
archive: memory-archive
watched: [MEMORY.md, memory-archive]
starter: {MEMORY.md: "# Memory\n"}
