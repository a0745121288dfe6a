"""The two lines that open a generated summary. A refresh writes them and a merge adds them up."""

PATTERN = (
    r"> (\d{1,9}) files?, summarized on ([\d-]{10})\n"
    r"> Compression: ~(\d{1,12}) → ~\d+ tokens \(\d+%\)\n"
)
"""Its groups are the files, the day and the sources' tokens."""


def spell_figures(files: int, day: str, tokens: int, size: int) -> str:
    return (
        f"> {files} file{'' if files == 1 else 's'}, summarized on {day}\n"
        f"> Compression: ~{tokens} → ~{size} tokens ({round(100 * size / max(1, tokens))}%)\n"
    )
