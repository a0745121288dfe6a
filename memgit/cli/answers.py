"""Answers to a pass's questions: from flags, from a file, or from someone at a terminal."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import IO, TYPE_CHECKING, Any
from unicodedata import east_asian_width

import click

from memgit.api.options import Answer, Answering
from memgit.errors import MemgitError

if TYPE_CHECKING:
    from memgit.api.types import Question

_LATER = "later"
_REWORD = "reword"


def with_answers(body: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--answer`, `--answers` and `--yes`, whose values `read_answers` takes."""
    for option in (
        click.option("--yes", "-y", is_flag=True, help="Take each recommended option."),
        click.option(
            "--answers",
            type=click.File("rb"),
            metavar="FILE",
            help='JSON: id → option, or id → {"option": …, "text": …} to supply wording.',
        ),
        click.option("--answer", multiple=True, metavar="ID=OPTION", help="Answer one question."),
    ):
        body = option(body)
    return body


def read_answers(pairs: Sequence[str], file: IO[bytes] | None, yes: bool) -> Answering:
    given = dict(_from_file(file)) if file else {}
    for pair in pairs:
        name, _, option = pair.partition("=")
        if not option:
            raise click.UsageError(f"--answer takes ID=OPTION, not {pair!r}.")
        given[name.strip().lower()] = Answer(option.strip())
    return {"answers": given, "yes": yes}


def _from_file(file: IO[bytes]) -> Iterator[tuple[str, Answer]]:
    import json

    from memgit.store.limits import MAX_FILE_BYTES, decode

    shape = 'Write {"ID": "OPTION"} or {"ID": {"option": "OPTION", "text": "wording"}}.'
    try:
        loaded = json.loads(decode(file.name, file.read(MAX_FILE_BYTES + 1)).strip() or "{}")
    except json.JSONDecodeError as error:
        raise MemgitError(f"{file.name}:{error.lineno}: not JSON: {error.msg}. {shape}") from None
    except RecursionError:
        raise MemgitError(f"{file.name} nests too deeply. {shape}") from None
    if not isinstance(loaded, dict):
        raise MemgitError(f"{file.name} is not a JSON object. {shape}")
    for name, value in loaded.items():
        match value:
            case str(option) | {"option": str(option), "text": None}:
                yield name.strip().lower(), Answer(option.strip())
            case {"option": str(option), "text": str(text)} if not _has_surrogate(text):
                yield name.strip().lower(), Answer(option.strip(), text.strip() or None)
            case {"option": str(option), **rest} if not rest:
                yield name.strip().lower(), Answer(option.strip())
            case _:
                raise MemgitError(f"{file.name}: the answer to {name} has the wrong shape. {shape}")


def _has_surrogate(text: str) -> bool:
    return any("\ud800" <= character <= "\udfff" for character in text)


def prompt_for(questions: Sequence[Question]) -> dict[str, Answer]:
    """Put the questions one at a time. One that is put off stays open."""
    from memgit.report.safe import safe

    given = {}
    for number, question in enumerate(questions, 1):
        click.secho(f"\n[{number}/{len(questions)}] {safe(question.text)}", bold=True)
        for line in _side_by_side([(safe(label), safe(text)) for label, text in question.sides]):
            click.echo(line)
        extras = [_REWORD, _LATER] if question.takes_wording else [_LATER]
        options = [*question.options, *extras]
        choice = click.Choice(list(dict.fromkeys(options)), case_sensitive=False)
        option = click.prompt("Answer", type=choice, default=question.recommended or _LATER)
        if option in question.options:
            given[question.id] = Answer(option)
            if option == "skip-all":
                break
        elif option == _REWORD:
            given[question.id] = Answer(question.takes_wording[0], click.prompt("Your wording"))
    return given


def _side_by_side(sides: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Two texts stand in columns; more, or a narrow terminal, stack them."""
    columns = shutil.get_terminal_size().columns
    if len(sides) != 2 or columns < 60:
        for label, text in sides:
            yield click.style(f"  {label}", fg="cyan")
            yield textwrap.indent(text, "    ")
        return
    width = (columns - 7) // 2
    for part in (0, 1):
        left, right = (_wrapped(side[part], width) for side in sides)
        for one, other in zip_longest(left, right, fillvalue=""):
            line = f"  {one}{' ' * (width - _width(one))} │ {other}"
            yield line if part else click.style(line, fg="cyan")


def _wrapped(text: str, width: int) -> list[str]:
    width = width if _width(text) == len(text) else width // 2
    return [piece for line in text.splitlines() for piece in textwrap.wrap(line, width) or [""]]


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)
