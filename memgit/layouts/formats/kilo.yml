# Kilo Code's memory bank, which lies among its rules and is loaded with them.
- {file: memory-bank/*.md, store: memory-bank, at: "**/.{kilocode,kilo,roo}{,/rules}"}
- {file: memory-bank/context.md, store: memory-bank, beside: memory-bank/brief.md}
---
extends: cline
title: Kilo Code
default_root: .kilocode/rules/memory-bank
needs_pin: true
parts:
  core: {files: context.md}
always_loaded: context.md
# Whatever moved to another file here would still be loaded.
keeps_entries: true
session: null
starter:
  projectbrief.md: null
  productContext.md: null
  activeContext.md: null
  systemPatterns.md: null
  techContext.md: null
  progress.md: null
  brief.md: "# Brief\n"
  product.md: "# Product\n"
  context.md: "# Context\n"
  architecture.md: "# Architecture\n"
  tech.md: "# Tech\n"
