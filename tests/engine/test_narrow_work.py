"""A commit does less work than a full check, and comes to the same result."""

import random
from collections import Counter

import pytest

from memgit.engine.cache import DiskMemo
from memgit.passes.decay.due import may_shed_rows
from memgit.passes.decay.weighed_rows import WeighedRows
from memgit.rules.background import Background
from memgit.rules.check import all_rules, check, introduced
from memgit.rules.rule import Context
from memgit.store import abridged, rows
from memgit.store.pieces import pieces_of
from memgit.store.snapshot import Snapshot, content_id
from memgit.store.store import Store
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    DAY,
    VAULT_INDEX,
    claude_note,
    claude_row,
    claude_store,
    store_of,
    vault_note,
    vault_row,
    vault_store,
)

NAMES = [f"n{number}" for number in range(50)]
NEW_NAMES = ["a", "zz", "n25x", "drafts/one", "drafts/two", "drafts/three", "drafts/four"]
FIELDS = ["", "id: X-1\n", "supersedes: n3\n", "superseded_by: n4\n", "expires: 2020-01-01\n"]
STATUSES = ["active", "Active", "needs-review", "deprecated"]
# These look only at what the change can have affected, and did so before any of this.
FOCUSED = ("duplicate", "contradiction", "link-dead")


def some_note(chance, name, is_vault):
    extra = chance.choice(FIELDS)
    if is_vault:
        day = chance.choice([str(DAY), "2020-01-01"])
        return vault_note(name, chance.choice(STATUSES), day, extra)
    text = claude_note(name, kind=chance.choice(["project", "projet", "diary"]))
    return chance.choice([text.replace("type:", f"{extra}type:"), "No frontmatter.\n"])


def some_change(chance, store, is_vault):
    """The files that a commit writes or deletes, and its renames."""
    folder, index, row = (
        ("05-agent/memory", VAULT_INDEX, vault_row)
        if is_vault
        else (CLAUDE, CLAUDE_INDEX, claude_row)
    )
    files, renames, text = {}, {}, store.snapshot[index].decode()
    for _ in range(chance.randint(1, 4)):
        name, other = chance.choice([*NAMES[:12], *NEW_NAMES]), chance.choice(NEW_NAMES)
        path, moved = f"{folder}/{name}.md", f"{folder}/{other}.md"
        step = chance.choice(["write", "write", "delete", "rename", "list", "unlist", "cell"])
        if step == "write":
            files[path] = some_note(chance, name, is_vault).encode()
        elif step == "delete":
            files[path] = None
        elif step == "rename" and path in store.snapshot and moved not in store.snapshot:
            files[path], files[moved], renames[path] = None, store.snapshot[path], moved
        elif step == "list":
            text += row(name)
        elif step == "unlist":
            text = text.replace(row(name), "")
        elif step == "cell":
            odd = chance.choice(["| context |", "| dev | extra |", "|"])
            text = text.replace(row(name), row(name).replace("| dev |", odd))
    return files | {index: text.encode()}, renames


def afresh(store):
    """It shares nothing with the store that it was made from."""
    return Store(store.layout, store.root, Snapshot.of(dict(store.snapshot)))


def told(findings):
    return Counter((f.rule, f.severity, f.path, f.line, f.message, bool(f.fix)) for f in findings)


def the_full_way(store, before, renames, rules):
    """Check both stores whole. A finding is old if the earlier one has its like."""
    store, before = afresh(store), afresh(before)
    had = Counter(
        (f.rule, f.severity, renames.get(f.path, f.path), renames.get(f.subject, f.subject))
        for f in check(Context(before, DAY), rules)
    )
    new, old = [], []
    for f in check(Context(store, DAY, before=before, history=Background(renames)), rules):
        had[key := (f.rule, f.severity, f.path, f.subject)] -= 1
        (old if had[key] >= 0 else new).append(f)
    return told(new), told(old)


@pytest.mark.parametrize("is_vault", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_commits_is_judged_as_whole_checks_judge_it(seed, is_vault):
    chance = random.Random(seed)
    rules = [rule for name, rule in all_rules().items() if name not in FOCUSED]
    before, seen = store_of((vault_store if is_vault else claude_store)(*NAMES)), Counter()
    for _ in range(10):
        files, renames = some_change(chance, before, is_vault)
        store = before.with_files(files)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(abridged, "SMALLEST_FILE", 0)
            patch.setattr(rows, "SMALLEST_FILE", 0)
            context = Context(store, DAY, before=before, history=Background(renames))
            new, old = map(told, introduced(context, rules))
        assert (new, old) == the_full_way(store, before, renames, rules)
        assert list(store.cards) == list(afresh(store).parts)
        changed = afresh(store).snapshot.changed_since(afresh(before).snapshot)
        assert store.snapshot.changed_since(before.snapshot) == changed
        seen.update(new=len(new), old=len(old))
        before = store
    assert seen["new"] and seen["old"]


@pytest.mark.parametrize("seed", range(4))
def test_the_census_tells_what_the_cards_do(seed):
    chance = random.Random(seed)
    notes = {f"05-agent/memory/{name}.md": some_note(chance, name, True) for name in NAMES}
    store = store_of(vault_store() | notes)
    census, cards = store.census, store.cards
    assert census.retired == {path for path, card in cards.items() if card.is_retired}
    assert [census.statuses.get(p, "active") for p in cards] == [c.status for c in cards.values()]
    linked = [p for p, card in cards.items() if card.fields.keys() & {"id", "supersedes"}]
    assert list(census.having("supersedes", "id", "absent")) == linked


def test_a_full_index_is_weighed_again_only_when_its_oldest_rows_or_their_notes_change(monkeypatch):
    store = store_of(claude_store(*(f"n{number}" for number in range(1010))))
    index, weighings, movable = store.snapshot[CLAUDE_INDEX], [], WeighedRows.movable

    def counted(self, *, on_commit):
        weighings.append(self)
        return movable(self, on_commit=on_commit)

    def verdict(files):
        weighings.clear()
        return may_shed_rows(store.with_files(files), CLAUDE_INDEX), len(weighings)

    monkeypatch.setattr(WeighedRows, "movable", counted)
    assert verdict({}) == (False, 1)
    added = {f"{CLAUDE}/a.md": claude_note("a").encode()}
    assert verdict(added | {CLAUDE_INDEX: index + claude_row("a").encode()}) == (False, 0)
    assert verdict({CLAUDE_INDEX: index.replace(b"All about n7\n", b"DONE\n")}) == (True, 1)
    finished = claude_note("n7").replace("type:", "status: done\ntype:")
    assert verdict({f"{CLAUDE}/n7.md": finished.encode()}) == (True, 1)


@pytest.mark.parametrize("is_vault", [False, True])
def test_rows_that_are_read_in_pieces_are_those_that_the_parser_finds(is_vault, monkeypatch):
    chance, names = random.Random(1), [f"n{number}" for number in range(400)]
    store = store_of((vault_store if is_vault else claude_store)(*names))
    index = VAULT_INDEX if is_vault else CLAUDE_INDEX
    monkeypatch.setattr(rows, "_BATCH_SIZE", 3000)
    monkeypatch.setattr(rows, "SMALLEST_FILE", 0)
    monkeypatch.setattr(abridged, "SMALLEST_FILE", 0)
    for _ in range(6):
        store = store.with_files(some_change(chance, store, is_vault)[0])
        found = store.derived(rows.index_rows)
        pieces = pieces_of(store.snapshot[index])
        assert len(pieces) > 2 and b"".join(pieces) == store.snapshot[index]
        assert store.outline(index).runs
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(abridged, "SMALLEST_FILE", 10**9)
            assert found == rows.index_rows(afresh(store))


def test_a_cache_that_is_decoded_in_part_gives_and_keeps_every_value(tmp_path):
    chance, known = random.Random(1), {"one": {}, "other": {}}
    for _ in range(40):
        memo = DiskMemo(tmp_path)
        for _ in range(4):
            name, keys = chance.choice(list(known)), [str(chance.randrange(200)) for _ in range(3)]
            assert memo.unknown(known, keys) == {
                key for key in keys if any(key not in table for table in known.values())
            }
            table = memo.table(name, chance.choice([keys, keys, None]))
            assert [table.get(key) for key in keys] == [known[name].get(key) for key in keys]
            table[keys[0]] = known[name][keys[0]] = (name, keys[0])
        memo.save()
    assert {name: DiskMemo(tmp_path).table(name) for name in known} == known


@pytest.mark.parametrize("size", [0, 100, 300_000])
def test_a_blob_of_any_size_has_the_id_that_git_gives_it(repo, size):
    repo.write({"file": "x" * size})
    assert content_id(b"x" * size) == repo.run("git", "hash-object", "file").output.strip()
