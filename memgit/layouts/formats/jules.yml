# Jules: one journal for each of its agents, with a dated heading for each lesson.
- {file: .jules/*.md, store: .jules}
---
title: Jules
default_root: .jules
needs_pin: true
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  journals: {files: "*", except: AGENTS.md, role: note}
tells_incidents: true
link_habit: markdown
starter: {}
