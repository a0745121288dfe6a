import pytest

from tests.refresh.helpers import text_of
from tests.refresh.stores import PLAIN, REASONS, SHAPES
from tests.stores import findings_in, fixed

PADDED, DATED = SHAPES["padded"], SHAPES["dated"]
LOG = "decisions/_log.md"


def repaired(files):
    return files | {path: text.encode() for path, text in fixed(files).items()}


def edited(shape, name, old, new, files=None):
    files = dict(files or shape.files())
    path = f"{shape.root}/{name}"
    assert shape.encoded(old) in files[path]
    files[path] = files[path].replace(shape.encoded(old), shape.encoded(new))
    return files


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_lived_in_store_is_clean(shape):
    assert findings_in(shape.files(8)) == []


@pytest.mark.parametrize(
    ("shape", "name", "right", "wrong"),
    [
        (PLAIN, "index.md", "`decisions/` | 4 |", "`decisions/` | 2 |"),
        (PLAIN, "index.md", "`patterns/` | 1 |", "`patterns/` | 30 |"),
        (PADDED, "index.md", "5 (log + 4 ADRs)", "4 (log + 3 ADRs)"),
        (PADDED, "index.md", "5 (log + 4 ADRs)", "5 (log + 2 ADRs)"),
        (PLAIN, LOG, "Next available ID: 5", "Next available ID: 3"),
        (PADDED, LOG, "next_available_id: DEC-005", "next_available_id: DEC-004"),
        (DATED, "index.md", "Next ID: DEC-2026-02-03-05", "Next ID: DEC-2026-02-03-02"),
    ],
)
def test_a_wrong_counter_is_an_error_and_the_fix_changes_only_digits(shape, name, right, wrong):
    files = edited(shape, name, right, wrong)
    assert [(f.rule, f.severity) for f in findings_in(files)] == [("index-counter", "error")]
    assert repaired(files) == shape.files()


@pytest.mark.parametrize("line", ["## Next available ID: {}", "**Next ID:** `DEC-{}`"])
def test_the_next_id_is_found_however_it_is_dressed(line):
    files = edited(PLAIN, LOG, "Next available ID: 5", line.format(2))
    assert line.format(5) in text_of(repaired(files), LOG)


def test_a_next_id_that_runs_ahead_is_never_lowered():
    [finding] = findings_in(edited(PLAIN, LOG, "ID: 5", "ID: 9"))
    assert (finding.rule, finding.severity, finding.fix) == ("index-counter", "warning", None)


def test_a_bare_count_may_include_the_log():
    assert findings_in(edited(PLAIN, "index.md", "`decisions/` | 4 |", "`decisions/` | 5 |")) == []


@pytest.mark.parametrize(
    ("row", "rules"),
    [("| ops | `ops/` | 2 |", ["index-dead-link"]), ("| ops | `ops/` | 0 |", [])],
)
def test_a_category_without_a_folder_is_an_error_unless_it_is_said_to_be_empty(row, rules):
    found = findings_in(edited(PLAIN, "index.md", "| sessions |", f"{row}\n| sessions |"))
    assert [finding.rule for finding in found] == rules
    assert all("ops/" in finding.message for finding in found)


def test_artefacts_and_sub_indexes_are_no_fault():
    extra = {
        "domains/print/index.md": "| File | Topic |\n|---|---|\n| `paper.md` | Paper |\n",
        "domains/print/paper.md": "# Paper\n\nRolls are 58 mm wide.\n",
    }
    rows = (
        "| `domains/print/index.md` | domains | — | — |\n| `artefacts/epics/E01.md` | — | — | — |"
    )
    first = "| `project/context.md`"
    files = edited(PLAIN, "index.md", first, f"{rows}\n{first}", PLAIN.files(extra=extra))
    assert findings_in(files) == []


def test_a_one_sided_supersession_in_the_log_is_completed():
    new = {4: DATED.record(4, supersedes=DATED.id(2))}
    files = DATED.files(records=new)
    marked = {2: DATED.record(2, f"> SUPERSEDED by {DATED.id(4)}")}
    assert [finding.rule for finding in findings_in(files)] == ["supersession"]
    assert repaired(files) == DATED.files(records=new | marked)


@pytest.mark.parametrize(
    ("records", "words"),
    [
        ({4: DATED.record(4, supersedes=DATED.id(7))}, "does not exist"),
        ({4: DATED.record(4, f"> SUPERSEDED by {DATED.id(7)}")}, "does not exist"),
        ({n: DATED.record(n, f"> SUPERSEDED by {DATED.id(7 - n)}") for n in (3, 4)}, "loop"),
    ],
)
def test_a_broken_chain_in_the_log_is_an_error(records, words):
    [finding] = findings_in(DATED.files(records=records), "supersession")
    assert words in finding.message


def test_a_decision_that_is_only_a_row_can_be_superseded():
    files = PLAIN.files(records={4: PLAIN.record(4, supersedes="DEC-001")})
    del files[f"{PLAIN.root}/decisions/DEC-1.md"]
    assert findings_in(files, "supersession") == []


def test_two_log_entries_with_one_id():
    files = edited(DATED, LOG, f"### {DATED.id(4)}", f"### {DATED.id(3)}")
    [finding] = findings_in(files, "duplicate")
    assert DATED.id(3) in finding.message


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_commit_that_adds_a_decision_gets_its_counters(repo, shape):
    repo.adopt(shape.files(4))
    wanted = shape.files(5)
    name = LOG if shape is DATED else f"decisions/{shape.id(5)}.md"

    repo.commit({f"{shape.root}/{name}": wanted[f"{shape.root}/{name}"]})

    text = "".join(repo.committed(f"{shape.root}/{name}") for name in ("index.md", LOG))
    assert shape.count.format(records=5, files=6) in text
    assert ("ID: 6" if shape is PLAIN else f": {shape.id(6)}") in text
    assert repo.status() == [] and repo.json("check")["findings"] == []


def test_a_count_that_included_the_log_goes_on_including_it(repo):
    repo.adopt(edited(PLAIN, "index.md", "`decisions/` | 4 |", "`decisions/` | 5 |"))
    repo.commit({f"{PLAIN.root}/decisions/DEC-5.md": PLAIN.record(5)})
    assert "`decisions/` | 6 |" in repo.committed(f"{PLAIN.root}/index.md")


def test_a_live_decision_may_be_archived_with_a_warning_but_not_deleted(repo):
    repo.adopt(PLAIN.files())
    old, new = f"{PLAIN.root}/decisions/DEC-1.md", f"{PLAIN.root}/archive/DEC-1.md"

    refused = repo.commit({old: None}, code=1)

    assert "durable-removed" in refused.output and REASONS[0] in refused.output
    repo.stage({new: PLAIN.record(1)})
    assert "warning durable-removed" in repo.memgit("check", "--staged", code=None).output
    marked = repo.commit({new: PLAIN.record(1, "> OBSOLETE — the kiosks are always online")})
    assert "durable-removed" not in marked.output
