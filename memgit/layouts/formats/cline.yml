# Cline's memory bank: a few documents that are all read at the start of a task.
- {file: memory-bank/activeContext.md, store: memory-bank}
---
title: Cline
default_root: memory-bank
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  core: {files: activeContext.md, role: core, schema: &dated {dates: [updated, date]}}
  index: {files: "{,_}index.md", role: index, schema: *dated}
  sessions: {files: sessions/**, role: session, schema: *dated}
  histories:
    files: "**/{progress,changelog,decisionLog,log,*[-_]log}.md"
    pattern: '.*(?-i:Log)\.md'
    role: note
    schema: *dated
    is_history: true
  # Tasks that were done, each with its steps and the files that it changed.
  tasks: {files: tasks.md, role: record, schema: *dated}
  notes: {files: "**", role: note, schema: *dated}
always_loaded: activeContext.md
link_habit: markdown
restates: true
note: "{slug}.md"
session: sessions/{date}-{slug}.md
session_fields: {type: session-recap, date: "{date}", branch: "{branch}"}
starter:
  projectbrief.md: "# Project Brief\n"
  productContext.md: "# Product Context\n"
  activeContext.md: "# Active Context\n"
  systemPatterns.md: "# System Patterns\n"
  techContext.md: "# Tech Context\n"
  progress.md: "# Progress\n"
