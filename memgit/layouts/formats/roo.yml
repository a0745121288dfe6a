# Roo Code's memory bank: Cline's, with a log of decisions.
- file: memory-bank/activeContext.md
  store: memory-bank
  beside: memory-bank/decisionLog.md
  without: memory-bank/techContext.md
---
extends: cline
title: Roo Code
starter:
  projectbrief.md: null
  techContext.md: null
  decisionLog.md: "# Decision Log\n"
