"""`check --fix --redact` lets a run land without its secret."""

import pytest

from memgit import Memory
from memgit.errors import MemgitError
from memgit.store.archive import Original, packed, records
from tests.apply.answers import HARBOUR, LOG, MEMORY

TOKEN = "ghp_" + "u8Jk2Lq9Zx4Vb7Nm1Tr5Yw3Ea6Sd0Fg8Hc2P"
PASSWORD = "q7Lm" + "2xV9-tR4wZ8k"


@pytest.fixture
def harbour(repo):
    repo.adopt(HARBOUR)
    return repo


def test_the_command_that_a_block_names_lets_the_commit_land(harbour):
    harbour.stage({LOG: f"{HARBOUR[LOG]}- Pushed with {TOKEN} today.\n"})
    assert "`memgit check --fix --redact`" in harbour.commit(code=1).output
    assert "--redact" in harbour.memgit("rule", "secret").stdout
    harbour.memgit("check", "--fix", code=1)
    assert TOKEN in harbour.read(LOG)
    said = harbour.memgit("check", "--fix", "--redact").output
    assert "redacted a secret (GitHub Token)" in said and TOKEN[4:] not in said
    harbour.commit(None, "Log", "--all")
    assert harbour.committed(LOG).startswith(f"{HARBOUR[LOG]}- Pushed with [redacted] today.\n")


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_sure_secrets_and_their_copies_change(harbour, start, newline):
    dashes = "-" * 5
    key = [f"{dashes}BEGIN RSA PRIVATE KEY{dashes}", "MIIEow" + TOKEN[4:] * 2]
    key.append(key[0].replace("BEGIN", "END"))

    def log(token, password, key):
        lines = [
            f"- 潮 café {token} and {token}.",
            f"- The staging password: {password}",
            f"- Tried {password} twice.",
            "- Guest password: swordfish",
            f"- A sample, {TOKEN[:-2]}9x <!-- memgit-ignore: secret -->",
            "- The key:",
            *(f"  {line}" for line in key),
        ]
        return start + (HARBOUR[LOG] + "\n".join(lines) + "\n").replace("\n", newline)

    harbour.write({LOG: log(TOKEN, PASSWORD, key)})
    said = str(harbour.json("check", "--fix", "--redact", code=0))
    assert harbour.read(LOG) == log("[redacted]", "[redacted]", ["[redacted]"] * 3)
    assert PASSWORD not in said and TOKEN[4:] not in said
    assert not Memory(harbour.root).check(fix=True, redact=True).changes


def test_it_keeps_to_the_paths_given_and_needs_fix(harbour):
    harbour.write({path: f"{HARBOUR[path]}- Used {TOKEN}\n" for path in (LOG, MEMORY)})
    assert "--fix" in harbour.memgit("check", "--redact", code=2).stderr
    with pytest.raises(MemgitError, match="fix"):
        Memory(harbour.root).check(redact=True)
    harbour.memgit("check", "--fix", "--redact", LOG)
    assert [TOKEN in harbour.read(path) for path in (LOG, MEMORY)] == [False, True]


def test_an_archived_original_can_still_be_restored(harbour):
    path, text = "memory/archive/edits-2026-03-01.archive.md", "# Feeds\n\n- Used {}\n"
    harbour.write({path: packed(Original("topics/feeds.md", text.format(TOKEN).encode()))})
    Memory(harbour.root).check(fix=True, redact=True)
    (record,) = records(harbour.read(path).encode())
    assert (record.fault, record.original.data.decode()) == ("", text.format("[redacted]"))
