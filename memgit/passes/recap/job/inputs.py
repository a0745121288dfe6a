"""Reading notes and transcripts from files."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO, NamedTuple

from memgit.errors import MemgitError
from memgit.passes.recap.compose import Sources
from memgit.passes.recap.transcript import Session, quotable, read_transcript
from memgit.store.limits import decode

_NOTES_LIMIT = 200_000
_RECORD_LIMIT = 4_000_000


class Transcript(NamedTuple):
    session: Session
    quotable: list[str]


def sources_from(
    title: str | None, notes: str | IO[bytes] | None, transcript: IO[bytes] | None
) -> Sources:
    if isinstance(notes, str):
        notes = BytesIO(notes.encode(errors="replace"))
    return Sources(
        title=title or "",
        notes=notes_from(notes) if notes else "",
        session=session_from(transcript) if transcript else Session(),
    )


def _name(file: IO[bytes]) -> str:
    return getattr(file, "name", "the text")


def notes_from(file: IO[bytes]) -> str:
    data = file.read(_NOTES_LIMIT + 1)
    if len(data) > _NOTES_LIMIT:
        raise MemgitError(
            f"{_name(file)} is over the limit of 200 KB for notes. Give a part of it."
        )
    return decode(_name(file), data)


def session_from(file: IO[bytes]) -> Session:
    session = read_transcript(_records(file))
    if not session.records and not session.titles and file.seekable() and file.tell():
        raise MemgitError(
            f"{_name(file)}:1: no message of a Claude Code transcript was found. Give a .jsonl "
            "file from ~/.claude/projects/, or use --notes for plain text."
        )
    return session


def transcript_from(file: IO[bytes]) -> Transcript:
    """It is read twice, which a pipe does not allow."""
    file = file if file.seekable() else BytesIO(file.read())
    start, session = file.tell(), session_from(file)
    file.seek(start)
    return Transcript(session, messages_from(file))


def messages_from(file: IO[bytes]) -> list[str]:
    return quotable(_records(file))


def _records(file: IO[bytes]) -> Iterator[bytes]:
    """A longer record is an image or a tool's output. Its pieces are not JSON, and are skipped."""
    return iter(lambda: file.readline(_RECORD_LIMIT), b"")
