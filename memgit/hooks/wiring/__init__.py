"""`init --agent`, and undoing it."""
