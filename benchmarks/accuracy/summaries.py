"""Score summaries against model-labelled notes.

    python -m benchmarks.accuracy.summaries [tuning|unseen] [--misses]

Each category of a set holds its notes and a key of verbatim phrases. A phrase is
kept when the summary holds it, white space and letter case aside. A category whose constraints
do not fit keeps nothing. A draft that memgit would first ask about is scored as it stands.
"""

from collections import Counter
from datetime import date

import click

from benchmarks.accuracy.labelled import categories
from memgit.passes.refresh.digest import digest
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.summary import Header
from memgit.store.document import Document
from memgit.text.words import estimate_tokens

LABELS = {
    "constraints": "constraints kept",
    "decisions": "decisions kept",
    "open_questions": "open questions kept",
    "reversed": "reversed decisions dropped",
}


def flat(text):
    return " ".join(text.split()).casefold()


def summarized(texts):
    notes = [Document(name, text.encode()) for name, text in texts.items()]
    tokens = sum(estimate_tokens(note.text) for note in notes)
    header = Header("sessions", len(notes), tokens, date(2026, 6, 1), "updated_at")
    result = digest(header, (passage for note in notes for passage in passages(note)))
    return result.text if result.fits else "", tokens


def score(name):
    """The right and the total phrases by label, each summary's size, and what went wrong."""
    right, total, sizes, wrong = Counter(), Counter(), [], []
    for title, category in categories(name).items():
        text, tokens = summarized(category["notes"])
        sizes.append(f"{estimate_tokens(text) / tokens:.1%}" if text else "left as it is")
        for label in LABELS:
            for phrase in category["key"][label]:
                total[label] += 1
                if (flat(phrase) in flat(text)) != (label == "reversed"):
                    right[label] += 1
                else:
                    wrong.append(f"{title}: {label}: {phrase}")
    return right, total, sizes, wrong


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(["tuning", "unseen"]), default="tuning")
@click.option("--misses", is_flag=True, help="List the phrases that went wrong.")
def main(name, misses):
    right, total, sizes, wrong = score(name)
    for line in wrong if misses else ():
        click.echo(line)
    for label, meaning in LABELS.items():
        click.echo(f"{meaning}: {right[label]}/{total[label]} ({right[label] / total[label]:.0%})")
    click.echo(f"size by category: {', '.join(sizes)}")


if __name__ == "__main__":
    main()
