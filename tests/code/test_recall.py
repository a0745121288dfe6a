import pytest

from tests.code.citing import NOTE, memory, move
from tests.stores import CLAUDE, claude_note, claude_store


def texts(repo, *arguments):
    return [result["text"] for result in repo.json("recall", *arguments)["results"]]


def test_a_path_gives_what_cites_the_file_and_then_its_folders(repo):
    cites = [
        "Sockets close in `src/net/pool.py:40`.",
        "Keep pool.py small.",
        "Nothing in `src/net` may block.",
        "All of src/ is typed.",
    ]
    others = ["See `lib/pool.py`, `src/net/pool.pyi` and `src/net/dns.py`.", "The src is old."]
    body = "\n".join(f"- {text}" for text in [*others, *reversed(cites)])
    repo.commit({**memory(body), "src/net/pool.py": "pass\n"})
    assert texts(repo, "--path", "src/net/pool.py") == cites
    [line] = repo.memgit(
        "-C", "src", "recall", "--path", "net/pool.py", "sockets"
    ).stdout.splitlines()
    assert line.endswith(cites[0])
    assert others[0] in texts(repo, "--path", "src/net/")
    assert texts(repo, "--path", "README.md") == []
    assert "is not inside" in repo.memgit("recall", "--path", "../x.py", code=2).output


def marks(repo, *arguments):
    return [(r["text"], r["mark"]) for r in repo.json("recall", *arguments)["results"]]


def test_a_stale_entry_is_marked_and_ranks_below_a_sound_one(repo):
    old, sound = (
        "Drain the pool with `tools/drain.sh`.",
        "To drain it, stop the pool service first.",
    )
    repo.commit({**memory(f"- {old}\n- {sound}"), "tools/drain.sh": "true\n"})
    assert marks(repo, "drain the pool") == [(old, None), (sound, None)]
    repo.commit({"tools/drain.sh": None})
    assert marks(repo, "drain the pool") == [(sound, None), (old, "stale")]
    assert "[stale: tools/drain.sh was deleted in" in repo.memgit("recall", "drain").stdout


@pytest.mark.parametrize("order", ["{0}\n{1}", "{1}\n{0}"])
def test_the_older_of_two_values_is_marked_and_check_says_which_is_newer(repo, order):
    old, new = "Staging DB uses port 5432", "Staging DB uses port 6543"
    repo.commit(memory(f"- {old}"), "Old", "--date=2026-01-05T12:00Z")
    repo.commit(memory(order.format(f"- {old}", f"- {new}")), "New", "--date=2026-03-01T12:00Z")
    assert marks(repo, "staging port 5432") == [(new, None), (old, "contradicted")]
    [finding] = repo.json("check")["findings"]
    which = "This one" if order.startswith("{0}") else "The other"
    assert f"{which} is newer (2026-03-01, against 2026-01-05)" in finding["message"]


def test_of_two_values_written_together_neither_is_marked(repo):
    repo.commit(memory("- Staging DB uses port 5432\n- Staging DB uses port 6543"))
    assert [mark for _, mark in marks(repo, "staging port")] == [None, None]
    assert "Neither is newer" in repo.memgit("check").stdout


def test_two_values_from_one_day_give_that_day_once(repo):
    old, new = "- Staging DB uses port 5432", "- Staging DB uses port 6543"
    repo.commit(memory(old), "Old", "--date=2026-03-01T09:00Z")
    repo.commit(memory(f"{old}\n{new}"), "New", "--date=2026-03-01T12:00Z")
    assert "This one is newer, though both are from 2026-03-01." in repo.memgit("check").stdout


OLDER, NEWER = "- Staging DB uses port 5432", "- Staging DB uses port 6543"


def rivals(repo):
    repo.commit(memory(OLDER), "Old", "--date=2026-01-05T12:00Z")
    repo.commit(
        {f"{CLAUDE}/ports.md": claude_note("ports", body=NEWER)}, "New", "--date=2026-03-01T12:00Z"
    )


def outdated(repo):
    return [text[-5:].strip(" .*") for text, mark in marks(repo, "staging port") if mark]


@pytest.mark.parametrize(
    "restyled",
    [
        "* Staging DB uses port 5432",
        "1. **Staging DB** uses port 5432.",
        "- Staging DB uses\n  port 5432",
    ],
)
def test_restyling_an_entry_does_not_make_it_newer(repo, restyled):
    rivals(repo)
    repo.write(memory(restyled))
    assert outdated(repo) == ["5432"]
    repo.commit(memory(restyled))
    repo.commit(memory(OLDER.replace("-", "+")))
    move(repo, NOTE, f"{CLAUDE}/staging.md")
    repo.commit({f"{CLAUDE}/MEMORY.md": claude_store("staging", "ports")[f"{CLAUDE}/MEMORY.md"]})
    assert outdated(repo) == ["5432"]
    assert "(2026-03-01, against 2026-01-05)" in repo.memgit("check").stdout
    assert "(2026-03-01, against 2026-01-05)" in repo.memgit("brief", "mend").stdout


@pytest.mark.parametrize(
    "edited", ["* Staging DB uses port 5433", f"{OLDER}\n- Tides turn.\n* {OLDER[2:]}"]
)
def test_a_new_value_or_one_that_is_said_again_is_newer(repo, edited):
    rivals(repo)
    repo.commit(memory(edited))
    assert "6543" in outdated(repo)
