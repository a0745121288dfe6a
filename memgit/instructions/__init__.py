"""Instruction files, such as `CLAUDE.md` and `AGENTS.md`, and what each agent loads of them."""
