"""Imported files that are not markdown."""

import pytest

from tests.instructions.test_check import CONFLICT, TOKEN, found

FAULTS = {
    "secret": "    password: Hx4nB8rWq2Ly6t\n",
    "hidden-text": "Be brief.\u202e\n",
    "conflict-marker": CONFLICT,
}


@pytest.mark.parametrize("rule", FAULTS)
def test_a_grave_fault_is_blocked_checked_and_reviewed(repo, rule):
    repo.commit({"CLAUDE.md": "@berths.txt\n", "berths.txt": "Berths.\n"})
    repo.memgit("init", "--no-store")
    said = repo.commit({"berths.txt": f"Berths.\n{FAULTS[rule]}"}, code=1).output
    assert "berths.txt:2" in said and f"error {rule}" in said and "Hx4n" not in said
    assert found(repo, "berths.txt", code=1) == [("berths.txt", 2, rule, "error")]
    repo.commit(None, "Slip", "--no-verify")
    reviewed = repo.memgit("review", "HEAD~1", code=1).output
    assert rule in reviewed and "Hx4n" not in reviewed
    repo.commit({"berths.txt": f"Berths.\n{FAULTS[rule]}Quays.\n"})


def test_importing_a_secret_is_blocked_and_it_can_be_redacted(repo):
    repo.commit({"CLAUDE.md": "Be brief.\n", "ops.ini": b"; caf\xe9\nkey = %b\n" % TOKEN.encode()})
    repo.memgit("init", "--no-store")
    assert "ops.ini:2" in repo.commit({"CLAUDE.md": "@ops.ini\n"}, code=1).output
    repo.memgit("check", "--fix", "--redact")
    assert (repo.root / "ops.ini").read_bytes() == b"; caf\xe9\nkey = [redacted]\n"


def test_an_instruction_file_may_be_a_link_to_one(repo):
    repo.write({"rules.txt": f"Use {TOKEN}\n"})
    (repo.root / "CLAUDE.md").symlink_to("rules.txt")
    assert found(repo, code=1) == [("rules.txt", 1, "secret", "error")]


def test_code_and_settings_are_not_read_as_prose(repo):
    files = {
        "package.json": '{"dependencies": {"password": "^1.2.0", "token-types": "5.0.1"}}\n',
        "login.ts": "const form = { password: passwordSchema };\n// See [it](gone.md).\n" * 2,
        ".env.example": "DB_PASSWORD=password123\nAPI_KEY=your-key-here\n",
        "scrub.js": 'const hide = /(PASSWORD|TOKEN)$/;\ntext.replace(/^\ufeff/, "\ufeffid");\n',
        "compose.yml": "url: postgres://${DB_USER:-tide}:${DB_PASS:-tide}@db/tides\n",
        "guide.rst": "Title\n=======\n\n>>> 1 + 1\n",
        "logo.png": b"\x89PNG\0" + TOKEN.encode(),
    }
    repo.memgit("init", "--no-store")
    imports = "".join(f"@{name}\n" for name in files)
    assert repo.commit({"CLAUDE.md": imports, **files}).output == ""
    assert found(repo) == []
