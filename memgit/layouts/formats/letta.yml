# Letta Code: system/ is always loaded, and reference/ is read on demand.
- {file: system/persona.md, holds: '(?s)\A\W*---.{0,2000}?\ndescription:'}
- {file: system/persona.md, beside: .letta/config.json}
---
title: Letta
default_root: ""
needs_pin: true
parts:
  notes:
    files: "{system,reference}/**"
    role: note
    schema: {required: [description], allowed: [description, read_only, limit]}
  overview: {files: MEMORY.md, role: note}
  archives: {files: archive/**, role: archive}
# Letta reads frontmatter line by line, not as YAML, and would keep the quotes of a repair.
rules_off: [frontmatter-invalid, frontmatter-cut]
fields: {read_only: read_only}
restates: true
note: reference/{slug}.md
note_fields: {description: "{description}"}
watched: [MEMORY.md, system, reference, archive]
starter:
  system/persona.md: "---\ndescription: Who I am and how I work.\n---\n"
