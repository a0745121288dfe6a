from tests.code.citing import memory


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
