"""Write memgit/verify/dictionary.txt: the stems of common English words that are not also names.

python scripts/dictionary.py /usr/share/dict/scowl simple-icons/data/simple-icons.json
"""

import json
import sys
from pathlib import Path

from memgit.text.words import stem

TARGET = Path(__file__).resolve().parents[1] / "memgit/verify/dictionary.txt"
# Well known, and missing from both lists of names.
OTHER_NAMES = ("Chrome", "Slack", "Cursor", "Teams", "Outlook", "Excel", "Playwright", "Llama")


def listed(scowl, kinds, largest):
    files = (file for kind in kinds for file in scowl.glob(f"{kind}.*"))
    sized = (file for file in files if int(file.suffix[1:]) <= largest)
    return {word for file in sized for word in file.read_text("utf-8").split()}


def stems(words):
    return {stem(word.lower()) for word in words if word.isascii() and word.isalpha()}


def main(scowl, icons):
    words = listed(scowl, ("english-words", "american-words", "british-words"), 35)
    names = listed(scowl, ("english-upper", "english-proper-names"), 50)
    names |= {*OTHER_NAMES, *(icon["title"] for icon in json.loads(icons.read_bytes()))}
    TARGET.write_text("\n".join(sorted(stems(words) - stems(names))) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
