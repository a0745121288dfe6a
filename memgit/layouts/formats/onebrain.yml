# OneBrain: an Obsidian vault with one file a memory, a counted index and session logs.
- {file: onebrain.yml}
- {file: "05-agent/{MEMORY-INDEX,INDEX,MEMORY}.md"}
# Ansible uses this name too.
- {file: vault.yml, holds: '(?m)^folders:(?:.*\n){1,20} +agent:'}
---
title: OneBrain
default_root: ""
names: {agent: 05-agent, logs: 07-logs, index: MEMORY-INDEX.md, sessions: session/}
settings:
  files: [onebrain.yml, vault.yml]
  folders: {agent: folders.agent, logs: folders.logs}
parts:
  scaffolding: {files: "{$agent,$logs}/$scaffolding", role: scaffold}
  archives: {files: "{$agent,$logs}/**/archive/**", role: archive}
  core: {files: $agent/MEMORY.md, role: core, schema: {dates: [updated]}}
  index:
    files: $agent/$index
    role: index
    schema: {dates: [updated], counts: [total_active, total_needs_review]}
  dated_notes:
    files: $agent/memory/$day-**
    role: note
    schema: &note
      choices: {status: [active, needs-review, deprecated], conf: [high, medium, low]}
      customary: {type: [behavioral, context, dev, project, reference]}
      dates: [created, updated, verified]
      lists: [topics]
    # A word is small letters, digits, and every other script.
    naming: &naming
      - '(?!\d{4}-\d\d-\d\d)[^\x00-/:-`{-\x7f]+(?:-[^\x00-/:-`{-\x7f]+){0,4}(?:-\d\d)?\.md'
      - kebab-case, five words at most, with no date in front
  notes:
    files: $agent/memory/**
    role: note
    schema: {<<: *note, required: [type, status]}
    naming: *naming
  sessions:
    files: "$logs/{session,[0-9][0-9][0-9][0-9]}/**-session-*"
    role: session
    schema: {dates: [date, recapped]}
    naming: ['\d{4}-\d\d-\d\d-session-\d+\.md', YYYY-MM-DD-session-NN.md]
  audits: {files: $logs/**, role: audit, schema: {dates: [date]}}
always_loaded: $agent/MEMORY.md
hand_kept: true
budget: {lines: 180, sections: {Critical Behaviors: 15}}
indexes:
  $agent/$index:
    covers: [notes, dated_notes]
    pointer: wiki
    columns: [File, Topics, Type, Status, Description]
    counters: {total_active: active, total_needs_review: needs-review}
    stamp: updated
audit_log: $logs/log/{date:%Y/%m}/{date}-{slug}.md
audit_starter: "---\ntags: [audit-log, {slug}]\nskill: /{slug}\ndate: {date}\n---\n"
note: $agent/memory/{slug}.md
note_fields:
  tags: [agent-memory]
  type: "{type}"
  source: /recap
  status: active
  conf: medium
  verified: "{date}"
  updated: "{date}"
  created: "{date}"
  topics: "{topics}"
session: $logs/$sessions{date:%Y/%m}/{date}-session-{number:02}.md
session_fields: {tags: [session-log], date: "{date}", session: "{number}"}
session_title: "Session Summary : {date:%B} {date.day}, {date.year} (Session {number})"
session_headings:
  Request: What We Worked On
  Reality check: What Worked / Didn't Work
  Learned: Insights & Learnings
  Next steps: Action Items
marks_sessions: true
session_pass: promote
archive: $agent/archive
settings_file: onebrain.yml
settings_keys:
  min_sessions: recap.min_sessions
  min_frequency: recap.min_frequency
  stamp: stats.last_recap
watched: [$agent, $logs, onebrain.yml, vault.yml]
starter:
  onebrain.yml: "folders:\n  agent: 05-agent\n  logs: 07-logs\n"
  $agent/$index: |
    ---
    tags: [agent-index]
    updated: {date}
    total_active: 0
    total_needs_review: 0
    ---

    # Memory Index

    | File | Topics | Type | Status | Description |
    |------|--------|------|--------|-------------|
  $agent/MEMORY.md: |
    # Memory

    ## Identity & Personality

    ## Active Projects

    ## Critical Behaviors
variants:
  # Older versions.
  - when: {has: $agent/INDEX.md, lacks: $agent/MEMORY-INDEX.md}
    names: {index: INDEX.md, sessions: ""}
    parts: {dated_notes: {naming: null}}
