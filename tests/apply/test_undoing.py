"""`restore` undoes a writer's edits."""

import pytest

from tests.apply.answers import apply, cite
from tests.stores import CLAUDE, claude_note, claude_store

NOTE = f"{CLAUDE}/buoys.md"
BODY = "- The buoy reports every 30 seconds.\n- Paint the mast in spring.\n- Oil the chain."
SURVEY = "The buoy reports every 45 seconds. Later the buoy reports every 60 seconds.\n"
OLD = claude_note("buoys", "Upkeep of the outer buoy", body=BODY)


def amend(old, new, quote=None):
    quoted = cite(quote or f"reports every {new}", "survey.txt")
    return {"op": "amend", "path": NOTE, "old": old, "new": new, "cite": quoted}


@pytest.fixture
def buoys(repo):
    repo.commit({**claude_store("buoys"), NOTE: OLD, "survey.txt": f"{SURVEY}\nThe inner buoy.\n"})
    return repo


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_earlier_wording_takes_the_place_of_the_later(buoys, ending):
    old = OLD.replace("\n", ending).encode()
    (buoys.root / NOTE).write_bytes(old)
    apply(buoys, amend("30 seconds", "45 seconds"))
    apply(buoys, amend("45 seconds", "60 seconds"))
    buoys.memgit("restore", "buoys.md")
    assert (buoys.root / NOTE).read_bytes() == old
    audit = buoys.read(f"{CLAUDE}/archive/memgit-2026-03.md")
    assert "> - The buoy reports every 60 seconds." in audit
    assert buoys.json("restore", "buoys.md")["changes"] == []


def test_each_listed_line_restores_its_own_wording(buoys):
    apply(buoys, amend("30 seconds", "45 seconds"))
    apply(buoys, amend("45 seconds", "60 seconds"))
    first, second = buoys.memgit("restore").stdout.splitlines()
    for words, figure in ((first.split(), "30"), ([second], "45"), (first.split()[:1], "30")):
        buoys.memgit("restore", *words)
        assert buoys.read(NOTE) == OLD.replace("30", figure)


def test_the_list_gives_the_first_words_of_each_entry_and_nothing_that_a_shell_reads(buoys):
    buoys.write({NOTE: OLD.replace("30 seconds", "30 seconds; `ping --all` wakes it")})
    apply(buoys, amend("30 seconds", "45 seconds"))
    listed = buoys.memgit("restore").stdout
    assert listed.endswith(" — The buoy reports every 30 seconds ping all wakes it.\n")
    assert "; `ping --all` wakes" in buoys.json("restore")["originals"][0]["text"]


def test_a_wording_that_was_edited_since_stays_with_a_warning(buoys):
    apply(buoys, amend("30 seconds", "45 seconds"))
    buoys.write({NOTE: buoys.read(NOTE).replace("45 seconds", "50 seconds")})
    assert "If both stand now" in buoys.memgit("restore", "buoys.md").stdout
    assert "50 seconds" in buoys.read(NOTE) and "30 seconds" in buoys.read(NOTE)


@pytest.mark.parametrize("since", ["inner", "harbour"])
def test_a_description_comes_back_as_the_only_one(buoys, since):
    apply(buoys, amend("outer buoy", "inner buoy", "The inner buoy."))
    buoys.write({NOTE: buoys.read(NOTE).replace("inner", since)})
    buoys.memgit("restore", "buoys.md")
    assert buoys.read(NOTE) == OLD


def test_a_rewritten_note_comes_back_whole(buoys):
    text = "The buoy reports every 45 seconds."
    apply(buoys, {"op": "write", "path": NOTE, "text": text, "cite": cite(text, "survey.txt")})
    buoys.memgit("restore", *buoys.memgit("restore").stdout.split())
    assert buoys.read(NOTE) == OLD


def test_what_a_writer_removed_comes_back_by_its_commit(buoys):
    removal = {"op": "remove", "path": NOTE, "old": "Paint the mast", "reason": "It is done."}
    apply(buoys, amend("30 seconds", "45 seconds"), removal, flags=["--commit"])
    buoys.memgit("restore", "--removed-by", "HEAD")
    assert buoys.read(NOTE) == OLD.replace("30", "45")
    assert "back already" in buoys.memgit("restore", "--removed-by", "HEAD").stdout


@pytest.mark.parametrize("name", [NOTE, "buoys.md"])
@pytest.mark.parametrize("is_committed", [True, False])
def test_a_file_removed_by_hand_gets_the_command_that_works(buoys, name, is_committed):
    buoys.git("rm", "-q", NOTE)
    if is_committed:
        buoys.commit()
        buoys.commit({"survey.txt": "Done.\n"})
    command = buoys.memgit("restore", name, code=2).stderr.split("`")[-2]
    buoys.run(*command.split())
    assert buoys.read(NOTE) == OLD
