# Claude Code's auto-memory: an index that is always loaded, and one file a memory.
- {file: MEMORY.md, at: "**.claude/memory"}
- {file: MEMORY.md, cased: true, at: "{,**.claude/$memory_folder}"}
- {file: MEMORY.md, cased: true, holds: '(?m)^[-*+] \[[^\]\n]*\]\((?:\./)?[^/)\n]*\.md\)'}
- {file: MEMORY.md, cased: true, at: $memory_folder, holds: '\]\((?:\./)?[^.:)\n][^:)\n]*\.md\)'}
- {file: MEMORY.md, cased: true, at: $memory_folder, neighbours: '(?s)\A\W*---.{0,2000}?\nname:'}
---
title: Claude Code
default_root: .claude/memory
parts:
  scaffolding: {files: $scaffolding, role: scaffold}
  archives: {files: $archives, role: archive}
  index: {files: MEMORY.md, role: index}
  sessions:
    files: sessions/**
    role: session
    schema: {dates: [date]}
    naming: ['\d{4}-\d\d-\d\d.*', YYYY-MM-DD-slug.md]
  notes:
    files: "**"
    role: note
    schema:
      required: [name, description, type]
      block_optional: true
      choices: {type: [user, feedback, project, reference]}
      extensible: [type]
      stamps: [node_type, originSessionId]
      customary: {kind: [lesson, decision, architectural-rule, preference, warning]}
      dates: [modified, date, created, updated, verified]
always_loaded: MEMORY.md
budget: {lines: 200, characters: 25000, hard: true, body_only: true}
indexes:
  MEMORY.md: {covers: [notes], pointer: markdown, starter: ""}
link_habit: markdown
links_ahead: true
note: "{slug}.md"
note_fields: {name: "{slug}", description: "{description}", type: "{type}"}
session: sessions/{date}-{slug}.md
session_fields:
  name: "{title}"
  description: "{description}"
  type: session-recap
  scope: "{scope}"
  date: "{date}"
  branch: "{branch}"
starter: {MEMORY.md: "# Memory index\n"}
variants:
  # At a repository's root the store shares its folder with the project's own documents.
  - when: {at_root: true}
    parts:
      scaffolding: {files: readme*}
      archives: {files: archive/**}
      notes:
        files: "{feedback,project,decisions,lessons,preferences,architectural-rules}/**"
        pattern: '(?-i:(?![A-Z_-]+\.md))[^/]*'
  # Release 0.1.0 pinned Hermes stores as Claude Code's.
  - when: {has: MEMORY.md, holding: '\n§\r?\n'}
    parts: {index: {role: core}, notes: {schema: null}}
    indexes: null
    budget: null
    separator: §
    keeps_entries: true
  # Replit's notes have no `type`, and a store without notes may turn out to be its.
  - when: {under: .agents/memory}
    parts: {notes: {schema: {required: [name, description]}}}
