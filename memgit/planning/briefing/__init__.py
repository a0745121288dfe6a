"""What every brief shares. Each task has its own in its pass's `brief.py`."""
