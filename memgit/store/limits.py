"""The largest input that memgit reads. Each limit is far above any real store."""

from memgit.errors import MemgitError

MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_YAML_DEPTH = 20
MAX_MARKDOWN_DEPTH = 32
# The parser spends about two kilobytes on each item, cell or span.
MAX_LINES = 250_000
MAX_MARKS = 750_000
_MARKS = b"|*`[<"


class UnreadableError(MemgitError):
    """A file that memgit will neither read nor edit."""

    def __init__(self, path: str, line: int, problem: str, legible: bytes = b"") -> None:
        """`legible` is a file that is small enough to search for secrets all the same."""
        super().__init__(f"{path}:{line}: {problem}")
        self.path, self.line, self.problem, self.legible = path, line, problem, legible


def require_parsable(path: str, data: bytes) -> None:
    """Refuse a name that no link could spell, and markdown that would take gigabytes to parse."""
    if not path.isascii() and any("\udc80" <= character <= "\udcff" for character in path):
        raise UnreadableError(path, 1, "its name is not UTF-8. Rename it.")
    if len(data) > MAX_LINES and data.count(b"\n") > MAX_LINES:
        raise UnreadableError(path, 1, f"it is over the limit of {MAX_LINES:,} lines. Split it.")
    if len(data) > MAX_MARKS and _marks_in(data) > MAX_MARKS:
        problem = f"it is over the limit of {MAX_MARKS:,} pipes, brackets and like marks. Split it."
        raise UnreadableError(path, 1, problem)


def _marks_in(data: bytes) -> int:
    return len(data) - len(data.translate(None, _MARKS)) + data.count(b" _")


def decode(path: str, data: bytes) -> str:
    """A file's text, or a refusal that says what is wrong with it."""
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(
            path, 1, "the file is over the limit of 10 MB. Split it, or list it under `ignore`."
        )
    if b"\r" in data and b"\n" not in data:
        raise UnreadableError(path, 1, "its lines end in CR alone. Save it with LF or CRLF.", data)
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise UnreadableError(
            path,
            error.object.count(b"\n", 0, error.start) + 1,
            f"byte 0x{error.object[error.start]:02x} is not UTF-8. Save the file as UTF-8.",
            data,
        ) from None


def loose_text(data: bytes) -> str:
    """Text that keeps each stray byte in its place."""
    return data.decode("utf-8-sig", "surrogateescape")
