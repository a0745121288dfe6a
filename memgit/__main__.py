"""The entry point. The calls that git and agents make all day skip click, whose import is slow."""

import gc
import os
import sys


def main() -> int:
    code = _run()
    # At exit Python would walk every object in search of cycles, which a large store makes slow.
    gc.freeze()
    return code


def _run() -> int:
    if sys.getfilesystemencoding() != "utf-8":  # links spell file names in UTF-8, in any locale
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # A run is short and builds no cycles worth the collector's passes over its many tuples.
    gc.set_threshold(200_000, 50, 100)
    from memgit.cli.edge import guarded

    if sys.argv[1:] == ["hook", "pre-commit"]:
        from memgit.cli.pre_commit import run

        gc.disable()
        os._exit(guarded(run))  # taking the modules apart costs a fifth of a start-up
    if sys.argv[1:] == ["hook", "claude"]:
        from memgit.cli import claude_hook

        gc.disable()
        os._exit(claude_hook.run())
    if sys.argv[1:3] == ["merge-driver", "--"] and len(sys.argv) == 7:
        from memgit.cli import merge_driver

        return guarded(lambda: merge_driver.run(*sys.argv[3:]))
    if sys.argv[1:] in (["check"], ["status"]) and not (os.isatty(1) or os.isatty(2)):
        from memgit.cli import piped

        os._exit(guarded(piped.check if sys.argv[1] == "check" else piped.status))
    from memgit.cli.main import main as run_command

    return guarded(run_command)


if __name__ == "__main__":
    sys.exit(main())
