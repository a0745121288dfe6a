# Replit Agent: an index and notes like Claude Code's, whose frontmatter has no `type`.
- {file: .agents/memory/MEMORY.md, store: .agents/memory, beside: "{.replit,replit.md}"}
- file: .agents/memory/MEMORY.md
  store: .agents/memory
  neighbours: '(?s)\A\W*---(?=.*?\ndescription:)(?!.*?\n *type:)'
---
extends: claude
title: Replit Agent
default_root: .agents/memory
parts:
  notes:
    schema: {required: [name, description], choices: null, extensible: null, customary: null}
budget: null
note_fields: {type: null}
