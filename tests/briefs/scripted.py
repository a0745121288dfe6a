"""Writers that say what a test tells them to, and keep the prompts that they got."""

import json
import shlex
import sys

_PROGRAM = """
import json, pathlib, subprocess, sys
folder = pathlib.Path(sys.argv[1])
turn = len(list(folder.glob("prompt*")))
(folder / f"prompt{turn}").write_bytes(sys.stdin.buffer.read())
script = json.loads((folder / "script").read_text())
subprocess.run(script["meanwhile"], shell=True, check=True)
print(script["answers"][turn])
"""


class Scripted:
    """Each answer is a list of edits, or the very text to print."""

    def __init__(self, repo, *answers, meanwhile="true"):
        self._folder = repo.root.parent / f"writer{len(list(repo.root.parent.iterdir()))}"
        self._folder.mkdir()
        texts = [a if isinstance(a, str) else json.dumps({"edits": a}) for a in answers]
        (self._folder / "script").write_text(json.dumps({"answers": texts, "meanwhile": meanwhile}))
        (self._folder / "write.py").write_text(_PROGRAM)
        self.command = shlex.join(
            map(str, [sys.executable, self._folder / "write.py", self._folder])
        )

    @property
    def prompts(self):
        return [path.read_text(encoding="utf-8") for path in sorted(self._folder.glob("prompt*"))]


def prompt(repo, *arguments):
    return repo.json("brief", *arguments, code=0)["prompt"]


def answer(repo, brief, *edits, code=0):
    """Reply as the last line of a brief asks."""
    envelope = json.loads(brief.rstrip().rpartition("\n")[2])
    return repo.json("apply", "-", stdin=json.dumps({**envelope, "edits": edits}), code=code)
