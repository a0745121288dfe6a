"""`memgit restore`."""

from __future__ import annotations

import click

from memgit.api.options import PassOptions
from memgit.cli.passes import as_pass
from memgit.cli.session import Session


@click.command("restore")
@click.argument("paths", nargs=-1)
@click.option("--print", "print_", is_flag=True, help="Write the exact bytes to stdout instead.")
@as_pass
def command(session: Session, how: PassOptions, paths: tuple[str, ...], print_: bool) -> int:
    """Bring back what refresh archived, byte for byte.

    A path names an original, a folder of them, or an archive. Without one, lists what there is.
    The archive keeps its copy, and a file that has other text now is never overwritten.

    \b
    Example:
      memgit restore
      memgit restore sessions/2026-03-02-standup.md
      memgit restore archive/sessions-2026-03-20.archive.md
    """
    from memgit.report.originals import as_json, as_text

    if paths and not print_:
        return session.show(session.memory.restore(*paths, **how))
    found = session.memory.originals(*paths)
    if not print_:
        session.echo(found, as_text, as_json)
    elif found.are_of_one_file:
        click.echo(found.read(), nl=False)
    else:
        raise click.UsageError("--print takes the path of one original.")
    return 0
