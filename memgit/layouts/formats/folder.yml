# Any folder of markdown, with the rules that need no layout.
# A MEMORY.md that no other layout claims is of doubtful layout, and gets no other format's edits.
- {file: MEMORY.md, cased: true, at: $memory_folder}
- {file: .claude/memory/*.md, store: .claude/memory}
- {file: memory-bank/projectbrief.md, store: memory-bank}
---
title: plain
default_root: notes
needs_pin: true
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  core: {files: MEMORY.md, role: core}
  notes: {files: "**", role: note}
keeps_entries: true
link_habit: markdown
note: "{slug}.md"
starter: {}
variants:
  - when: {has: MEMORY.md}
    always_loaded: MEMORY.md
