"""Files that git takes for one another because they look alike."""

import pytest

from tests.code.citing import body, memory, source, stale


@pytest.fixture(params=["in the hook", "afterwards"])
def change(repo, request):
    """Commit a change and mend what follows from it. Gives the warnings that are left."""

    def run(text, before, after):
        (repo.adopt if request.param == "in the hook" else repo.commit)({**memory(text), **before})
        repo.commit({**dict.fromkeys(before), **after})
        return stale(repo, "--fix")

    return run


def test_an_empty_file_is_not_another_of_its_name(repo, change):
    text, kept = "- Leave `tide/__init__.py` empty.", {"tide/a.py": source("a")}
    [warning] = change(text, {**kept, "tide/__init__.py": ""}, {**kept, "moon/__init__.py": ""})
    assert "was deleted" in warning
    assert body(repo) == text


@pytest.mark.parametrize("content", ["", source("same")])
def test_files_that_are_alike_go_where_their_neighbours_go(repo, change, content):
    def package(name, seed):
        return {f"{name}/__init__.py": content, f"{name}/main.py": source(seed)}

    text = "- First `{}/__init__.py`.\n- Then `{}/__init__.py`."
    before, after = (
        package("a", "one") | package("b", "two"),
        package("z", "one") | package("y", "two"),
    )
    assert change(text.format("a", "b"), before, after) == []
    assert body(repo) == text.format("z", "y")


def test_doubles_with_no_neighbours_are_only_warned_of(repo, change):
    text = "- See `a/site.ini`."
    before, after = ({f"{n}/site.ini": source("same") for n in names} for names in ("ab", "yz"))
    assert len(change(text, before, after)) == 1
    assert body(repo) == text


@pytest.mark.parametrize("stock", [["Dockerfile"], ["ops/Dockerfile", "Makefile", "tox.ini"]])
def test_the_boilerplate_of_a_deleted_folder_is_not_followed_to_a_new_one(repo, change, stock):
    def service(name):
        files = {f"apps/{name}/{file}": source(file) for file in stock}
        return {**files, f"apps/{name}/main.py": f"run_{name}()\n"}

    text = f"- Mail is built by `apps/mail/{stock[0]}`.\n- Mail lives in `apps/mail/`."
    warnings = change(text, service("mail"), service("maps"))
    assert "was deleted, or renamed to apps/maps/" in warnings[0]
    assert "Cite the new path" not in "".join(warnings)
    assert body(repo) == text


def test_a_file_is_followed_out_of_a_folder_that_is_only_tidied(repo, change):
    kept = {"old/kept.py": source("k")}
    before = {**kept, "old/a.py": source("a"), "old/b.py": "b()\n", "old/c.py": "c()\n"}
    assert change("- See `old/a.py`.", before, {**kept, "new/a.py": source("a")}) == []
    assert body(repo) == "- See `new/a.py`."


@pytest.mark.parametrize(("dropped", "to"), [("__init__.py", "sea/a.py"), ("index.ts", "bay/a.py")])
def test_a_file_is_followed_out_of_a_folder_that_held_little_else(repo, change, dropped, to):
    before = {"bay/util/a.py": source("a"), f"bay/util/{dropped}": "x()\n"}
    assert change("- See `bay/util/a.py`.", before, {to: source("a")}) == []
    assert body(repo) == f"- See `{to}`."


def test_a_folder_that_holds_only_a_placeholder_may_have_been_renamed(repo, change):
    text = "- Dumps go in `data/raw/`."
    [warning] = change(text, {"data/raw/.gitkeep": ""}, {"data/input/.gitkeep": ""})
    assert "or renamed to data/input" in warning
    assert body(repo) == text


def test_a_file_that_takes_the_place_of_another_is_not_called_deleted(repo):
    text = "- The slow way is `sum/main.py`.\n- The quick way is `sum/next.py`."
    repo.adopt({**memory(text), "sum/main.py": source("a"), "sum/next.py": source("b")})
    repo.git("mv", "sum/main.py", "sum/slow.py")
    repo.git("mv", "sum/next.py", "sum/main.py")
    for said in (repo.commit().output, *stale(repo, "--fix")):
        assert "sum/next.py was renamed to sum/main.py" in said
    assert len(stale(repo)) == 1
    assert body(repo) == text
