# One file of lessons, which the project's instructions tell the agent to read and add to.
- {file: tasks/lessons.md, store: tasks, at: "{,**/.claude}"}
- {file: tasks/lessons.md, store: tasks, beside: "{CLAUDE.md,AGENTS.md,tasks/todo.md}"}
---
title: lessons
default_root: tasks
needs_pin: true
parts:
  core: {files: lessons.md, role: core}
  archives: {files: lessons-archive/**, role: archive}
always_loaded: lessons.md
keeps_entries: true
tells_incidents: true
link_habit: markdown
# One file has no notes to link: its wikilinks name the agent's memories elsewhere.
links_ahead: true
audit_log: lessons-archive/memgit-{date:%Y-%m}.md
archive: lessons-archive
watched: [lessons.md, lessons-archive]
starter: {lessons.md: "# Lessons\n"}
