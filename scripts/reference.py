"""Write the reference pages under docs/ from the declarations in the code."""

import inspect
from pathlib import Path
from typing import get_type_hints

import click

from memgit.cli.main import cli
from memgit.rules.check import all_rules
from memgit.store.config import Config
from memgit.store.frontmatter import spell

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = "<!-- Written by `make docs` from the code. Edit the declarations, not this page. -->"

RULES_INTRO = """\
`memgit check` runs every rule, and `memgit rule NAME` prints one of the sections below. An error
makes `check` exit with 1. In the [commit hook](hooks.md) only errors that the commit introduces,
and that no safe fix mends, block it. Templates, examples, READMEs, archives and fenced code are
not memory.

The [config](config.md) switches a rule off or changes its level. A comment silences it in place:

| `<!-- memgit-ignore: NAME, … -->` | silences |
|---|---|
| inside an entry | that entry |
| on a line of its own | the next entry |
| first in the body, before a blank line | the whole file |
| anywhere | findings about the frontmatter, or about the file as such |
"""
CONFIG_INTRO = """\
`.memgit.yml` stands in the repository's root, and is optional. A wrong key or value is an error
that names the nearest right one. The commit hook reads the staged file; `review` and
`check --since` read the base's, so that a branch cannot excuse itself.

```yaml
version: 1
stores:
  - path: memory
    layout: aeon
ignore: [examples]
rules:
  index-orphan: off
overrides:
  - paths: ["memory/issues/*"]
    rules: {frontmatter-cut: warning}
on_commit: [repair, flush]
block_on: [secret, memory-loss]
decay:
  after_days: 30
```
"""
CONFIG_OUTRO = """
Paths are relative to the repository's root, and none may leave it.

## Environment and git config

| name | meaning |
|---|---|
| `MEMGIT_SKIP=1` | Turns the hooks off. |
| `MEMGIT_ALLOW=rule,…` | Lets one commit pass those rules. |
| `MEMGIT_TODAY=YYYY-MM-DD` | Sets the date. |
| `NO_COLOR=1` | Plain output on a terminal too. |
| `git config memgit.store PATH` | A store outside the repository; the default for `--store`. |
| `git config memgit.prefer ours` | Or `theirs`: who wins a [conflict in memory](teams.md). |
| `git config memgit.program PATH` | Where the shims find memgit. Set by `init`. |
| `git config memgit.watch PATH` | The paths whose change starts memgit. Kept by the hooks. |
"""
CLI_INTRO = """\
Exit codes: 0 means done, or only warnings; 1, errors found or a change refused; 2, wrong usage,
config or environment. [programs.md](programs.md#json) describes `--format json`.

For shell completion, add one of these lines to your shell's start-up file:

```text
eval "$(_MEMGIT_COMPLETE=bash_source memgit)"
eval "$(_MEMGIT_COMPLETE=zsh_source memgit)"
_MEMGIT_COMPLETE=fish_source memgit | source
```
"""


def rules_page():
    rules = all_rules().values()
    yield f"# Rules\n\n{RULES_INTRO}\n| rule | level | safe fix |\n|---|---|---|"
    for rule in rules:
        yield f"| [{rule.name}](#{rule.name}) | {rule.severity} | {'yes' if rule.fix else ''} |"
    for rule in rules:
        yield f"\n## {rule.name}\n\n{rule.finds} {rule.why}\n\n```text\n{rule.example}\n```"
        if rule.details:
            yield "".join(f"\n- {detail}" for detail in rule.details)
        if rule.fix:
            yield f"\nSafe fix: {rule.fix}"


def config_page():
    yield f"# Config\n\n{CONFIG_INTRO}\n| key | default | meaning |\n|---|---|---|"
    for name, hint in get_type_hints(Config, include_extras=True).items():
        value = getattr(Config(), name)
        default = f"`{spell(value)}`" if value else ""
        yield f"| `{name.replace('__', '.')}` | {default} | {hint.__metadata__[0]} |"
    yield CONFIG_OUTRO.rstrip()


def commands(group=cli, parent=None):
    """Each command with its context, subcommands included."""
    context = click.Context(group, parent, group.name if parent else "memgit")
    yield context, group
    for name in group.list_commands(context) if isinstance(group, click.Group) else ():
        yield from commands(group.get_command(context, name), context)


def option_rows(context, command):
    records = (p.get_help_record(context) for p in command.params if isinstance(p, click.Option))
    cells = ([text.replace("|", "\\|") for text in record] for record in records if record)
    return [f"| `{flag}` | {meaning} |" for flag, meaning in cells]


def cli_page():
    yield f"# Commands\n\n{CLI_INTRO}".rstrip()
    for context, command in commands():
        about, _, example = inspect.cleandoc(command.help).partition("\b\n")
        arguments = [
            piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]"
        ]
        yield f"\n## {' '.join([context.command_path, *arguments])}\n\n{about.strip()}"
        yield f"\n```text\n{example.replace(chr(8), '')}\n```"
        if rows := option_rows(context, command):
            yield "\n".join(["\n| option | meaning |", "|---|---|", *rows])


def pages():
    writers = {"rules.md": rules_page, "config.md": config_page, "cli.md": cli_page}
    return {DOCS / name: "\n".join([GENERATED, *write(), ""]) for name, write in writers.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
