"""The labelled sets. Each is one file in `data/`."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"


def categories(name):
    """A set of summaries: each category's `notes` by file name, and its `key`."""
    return json.loads((DATA / f"summaries-{name}.json").read_bytes())["categories"]
