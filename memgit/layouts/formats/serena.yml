# Serena: one file a memory, read by name when the agent wants it.
- {file: .serena/memories/**.md, store: .serena/memories}
---
title: Serena
default_root: .serena/memories
needs_pin: true
parts:
  # Serena's own guide links to memories that are only examples.
  scaffolding: {files: [$scaffolding, memory_maintenance.md], role: scaffold}
  archives: {files: $archives, role: archive}
  notes: {files: "**", role: note}
named_links: {prefix: "mem:", elsewhere: global/}
link_habit: markdown
links_ahead: true
note: "{slug}.md"
audit_log: _archive/memgit-{date:%Y-%m}.md
archive: _archive
starter: {}
restates: true
