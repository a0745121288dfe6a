"""`memgit restore`."""

from __future__ import annotations

import click

from memgit.api.options import PassOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session


@click.command("restore")
@click.argument("paths", nargs=-1)
@click.option("--print", "print_", is_flag=True, help="Write the exact bytes to stdout instead.")
@click.option("--removed-by", metavar="REV", help="Bring back what this commit or A..B removed.")
@click.option("--removed-after", metavar="REV", help="The same, for the change that followed REV.")
@as_pass
def command(
    session: Session,
    how: PassOptions,
    paths: tuple[str, ...],
    print_: bool,
    removed_by: str | None,
    removed_after: str | None,
) -> int:
    """Bring back what was archived, or what a commit removed.

    A path names an original, a folder of them, or an archive. Without one, lists what there is.
    A line of that list, or its PATH:LINE, names one entry. What a writer reworded takes the new
    wording's place. The archive keeps its copy, and a file that has any other text now is never
    overwritten.

    What a commit removed goes back into today's files, beside later work. Paths limit it.

    A commit has no id while its hook runs, so the hook names the one before it. --removed-after
    takes the first of the next 20 commits that removed memory, or else your uncommitted change.

    \b
    Example:
      memgit restore --removed-by HEAD
      memgit restore
      memgit restore sessions/2026-03-02-standup.md
      memgit restore archive/sessions-2026-03-20.archive.md
    """
    from memgit.report.originals import as_json, as_text

    if sum(map(bool, (print_, removed_by, removed_after))) > 1:
        raise click.UsageError("Give only one of --print, --removed-by and --removed-after.")
    if removed_by or removed_after or (paths and not print_):
        restore = session.memory.restore
        return session.show(
            restore(*paths, removed_by=removed_by, removed_after=removed_after, **how)
        )
    found = session.memory.originals(*paths)
    if not print_:
        session.echo(found, as_text, as_json)
    elif found.are_of_one_file:
        click.echo(found.read(), nl=False)
    else:
        raise click.UsageError("--print takes the path of one original.")
    return 0
