"""Restore: bring back an archived original, or what a commit removed."""
