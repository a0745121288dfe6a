"""Python modules that memory cites by their dotted names."""

import pytest

from tests.code.citing import body, memory, move, source, stale

FILE = "quay/settings_test.py"


@pytest.mark.parametrize(
    ("text", "old"),
    [
        ("- Test with `quay.settings_test`.", FILE),
        ("```sh\nSETTINGS=quay.settings_test ./manage test\n```", FILE),
        ("- Subclass `quay.cranes.Hoist`.", "src/quay/cranes.py"),
        ("- Import `quay.cranes`.", "quay/cranes/__init__.py"),
    ],
)
def test_a_renamed_module_is_warned_of_and_never_rewritten(repo, text, old):
    repo.adopt({**memory(text), old: source("a")})
    assert "was renamed to quay/other.py" in move(repo, old, "quay/other.py")
    assert len(stale(repo, "--fix")) == 1
    assert body(repo) == text


def test_a_deleted_module_is_warned_of(repo):
    repo.adopt({**memory("- Run `python -m quay.settings_test`."), FILE: source("a")})
    assert "quay.settings_test was deleted" in repo.commit({FILE: None}).output
    assert len(stale(repo)) == 1


@pytest.mark.parametrize("new", ["src/quay/settings_test.py", "quay/settings_test/__init__.py"])
def test_a_module_that_keeps_its_name_has_not_gone(repo, new):
    repo.adopt({**memory("- Test with `quay.settings_test`."), FILE: source("a")})
    assert "stale-reference" not in move(repo, FILE, new)
    assert stale(repo) == []


def test_only_that_very_module_counts(repo):
    text = "- Use `quay.settings_test`, `port.settings_test` or `port.quay.settings_test()`."
    repo.commit({**memory(text), "port/__init__.py": "", f"port/{FILE}": source("a")})
    repo.commit({f"port/{FILE}": None})
    assert stale(repo) == []
