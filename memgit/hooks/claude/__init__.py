"""Answering Claude Code's hook events.

Every file that the agent reads is an event, so `event`, `conversation` and `triage` import next to
nothing, not even `pathlib`, and run no git.
"""
