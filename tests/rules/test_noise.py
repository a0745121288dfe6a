"""What is history, a pointer or a form is no finding, and one cause gives one."""

import pytest

from memgit.rules.folding import folded
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    aeon_store,
    claude_note,
    claude_store,
    findings_in,
    vault_store,
)

ADVICE = "Sound the channel before every spring tide."


def bank(**files):
    files = {"activeContext": "# Active Context\n", **files}
    return {f"memory-bank/{name}.md": text for name, text in files.items()}


def topics(**files):
    return {**aeon_store(), **{f"memory/topics/{name}.md": text for name, text in files.items()}}


def rules(files):
    return [f.rule for f in findings_in(files) if f.rule != "index-orphan"]


@pytest.mark.parametrize(
    "text",
    [
        "- [x] Shipped build 4.1 to the pilots\n- [x] Shipped build 4.2 to the pilots",
        "- ✅ Berths mapped: 4\n- ✅ Berths mapped: 9",
        "- [ ] Berths mapped: 4\n- [ ] Berths mapped: 9",
        "- Berths mapped: 4 (2026-03-01 10:00)\n- Berths mapped: 9 (2026-03-01 12:00)",
        "## Visit of 1 March 2026\n### Count\n- Berths mapped: 4\n## Now\n- Berths mapped: 9",
        f"## 2026-03-01\n- {ADVICE}\n## Advice\n- {ADVICE}",
        "## Choice\nA\n## Reason\nB\n## Choice\nC\n## Reason\nD",
        "## 2026-03-01\n## Weather\nA\n## 2026-03-02\n## Weather\nB",
        "- `make tides`: Prints a table.\n- `make buoys`: Prints a chart.",
        "- `charts/north_sheet_2`\n- `charts/north_sheet_3`",
        "- `tides/tables/test_print_tables.py`\n- `tides/tables/print_tables.py`",
        "- The buoy order is 4, 9\n\n## Again\n- The buoy order is 9, 4",
        "## Trial\n- Page load < 3 seconds\n## Launch\n- Page load < 2 seconds",
        "- yarn run lint\n- yarn run serve",
        "- Older rows: [[a]]\n- Older rows: [[b]]",
        "See [[a]] and [[b]].\n\nSee [[a]] and [[c]].",
        "- Safeguard: sound the channel twice daily\n- Safeguard: keep a pilot boat ready",
    ],
)
def test_what_claims_nothing_of_today_is_no_finding(text):
    assert rules(topics(harbour=text, a="", b="", c="")) == []


@pytest.mark.parametrize("title", ["# Harbour, 2026-03-01", "## Rules (revised 2026-03-01)"])
def test_a_revision_date_makes_no_record(title):
    text = f"{title}\n- Pilot limit: 3\n- Pilot limit: 5"
    assert rules(topics(harbour=text)) == ["contradiction"]


@pytest.mark.parametrize(
    "name",
    ["2026-03-01", "survey-2026-03-01", "2026_03_01_survey", "survey20260301", "plan-PORT-12"],
)
def test_a_note_named_for_a_day_or_a_ticket_is_a_record_unless_it_says_otherwise(name):
    text = f"- {ADVICE}\n"
    assert rules(topics(harbour=text, **{name: text})) == []
    live = f"---\nstatus: active\n---\n{text}"
    assert rules(topics(harbour=text, **{name: live})) == ["duplicate"]


def test_a_banks_documents_may_overlap_but_not_disagree():
    assert rules(bank(techContext=ADVICE, systemPatterns=ADVICE)) == []
    assert rules(bank(techContext=f"- {ADVICE}\n- {ADVICE}")) == ["duplicate"]
    limits = "- Pilot limit: 3", "- Pilot limit: 5"
    assert rules(bank(techContext=limits[0], systemPatterns=limits[1])) == ["contradiction"]
    for history in ("progress", "decisionLog", "work-log"):
        assert rules(bank(techContext=limits[0], **{history: limits[1]})) == []
    assert rules(bank(techContext=limits[0], catalog=limits[1])) == ["contradiction"]


def test_the_core_may_keep_a_notes_value_at_hand():
    note = {"memory/topics/pilots.md": "- Harbour pilot station: north mole, berth 4\n"}
    assert rules({**aeon_store("- **Harbour pilot station:** north mole, berth 4\n"), **note}) == []
    assert rules({**aeon_store(f"- {ADVICE}\n"), "memory/topics/a.md": ADVICE}) == ["duplicate"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_entered_twice_is_still_a_duplicate(newline):
    lines = ["- 2026-03-01: Sounded the north channel", "- 2026-03-02: Moved a buoy"]
    assert rules(topics(harbour=newline.join([*lines, lines[0]]))) == ["duplicate"]


def test_standing_sections_of_the_core_are_no_form():
    files = aeon_store("\n## Next Priorities\n\n## Lessons Learned\n\n## Next Priorities\n")
    assert rules(files) == ["duplicate"] * 2


def test_a_wikilink_may_run_ahead_only_in_claude_code():
    note = claude_note("tides", body="See [[buoys]].")
    assert rules({**claude_store("tides"), f"{CLAUDE}/tides.md": note}) == []
    assert rules(topics(tides="See [[buoys]].")) == ["link-dead"]


def test_aeons_rooted_links_start_from_its_topics():
    files = topics(**{"index": "* [Neap](/tides/neap.md) - Weak.\n", "tides/neap": "# Neap\n"})
    assert findings_in(files) == []


@pytest.mark.parametrize("gap", ["", "\n", "\r\n\r\n"])
def test_a_second_frontmatter_block_is_named(gap):
    note = f"---\nslug: tides\n---\n{gap}{claude_note('tides')}"
    (finding,) = findings_in({**claude_store("tides"), f"{CLAUDE}/tides.md": note})
    assert finding.line == 4 + gap.count("\n")
    assert "second frontmatter block" in finding.message


def test_a_ruled_off_remark_is_no_second_block():
    note = claude_note("tides", body="---\nNote: tides turn.\n---\n")
    assert rules({**claude_store("tides"), f"{CLAUDE}/tides.md": note}) == []


def test_decay_is_not_offered_where_it_marks_nothing():
    note = claude_note("tides").replace("type:", "verified: 2020-01-01\ntype:")
    (finding,) = findings_in({**claude_store("tides"), f"{CLAUDE}/tides.md": note}, "stale")
    assert "decay" not in finding.message


def test_the_command_named_for_a_waiting_session_mends_it(repo):
    text = "---\ndate: 2020-01-04\n---\nLooked around.\n"
    logs = {f"07-logs/session/2020/01/2020-01-04-session-0{n}.md": text for n in range(1, 5)}
    repo.commit({**vault_store(), **logs})
    (finding,) = repo.json("check")["findings"]
    repo.run(*finding["message"].split("`")[1].split())
    assert repo.json("check")["findings"] == []


def test_a_copied_passage_is_one_finding():
    passage = "".join(f"- Sound the channel off berth {n} before every tide.\n" for n in range(6))
    (finding,) = folded(findings_in(topics(a=passage, b=passage), "duplicate"))
    assert finding.message.endswith("The same goes for 5 more, on lines 2, 3, 4, 5, 6.")


def test_check_tells_many_dead_rows_as_one_and_few_apart(repo):
    for count, expected in ((3, 3), (40, 1)):
        repo.write({CLAUDE_INDEX: "".join(f"- [N{n}](n{n}.md) — gone\n" for n in range(count))})
        assert len(repo.json("check", code=1)["findings"]) == expected


def test_a_moved_folder_is_one_finding(repo):
    sheets = {f"charts/sheet{n}.csv": f"depth,{n}\n" for n in range(5)}
    repo.commit({**aeon_store("".join(f"- Read `{path}`.\n" for path in sheets)), **sheets})
    repo.git("mv", "charts", "maps")
    repo.git("commit", "-m", "Move")
    (finding,) = repo.json("check")["findings"]
    assert "renamed to maps/sheet0.csv" in finding["message"]
    assert "4 more" in finding["message"]


def test_renames_are_found_where_an_old_blob_is_missing(repo):
    files = {"src/a.py": "one = 1\n", "big.bin": "x" * 99}
    repo.commit({**aeon_store("- Read `src/a.py`.\n"), **files})
    blob = repo.git("rev-parse", "HEAD:big.bin").strip()
    repo.git("mv", "src/a.py", "src/b.py")
    repo.git("rm", "big.bin")
    repo.commit({"other.bin": "y" * 99})
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    (finding,) = repo.json("check")["findings"]
    assert "renamed to src/b.py" in finding["message"]


def test_only_live_citations_go_stale(repo):
    cited = (
        "- The table is built by `src/tables.py`.\n"
        "- [x] Split `src/tables.py`\n"
        "- On 2026-03-01 a typo in `src/tables.py` stopped the feed.\n"
        "- Buoys are listed in `buoys.csv`.\n"
    )
    repo.commit({**aeon_store(cited), "src/tables.py": "pass\n", "buoys.csv": "a,b\n"})
    repo.write({"data/README": "Data\n"})
    repo.git("rm", "src/tables.py")
    repo.git("mv", "buoys.csv", "data")
    repo.git("commit", "-m", "Tidy")
    assert [(f["rule"], f["line"]) for f in repo.json("check")["findings"]] == [
        ("stale-reference", 8)
    ]


def test_a_link_with_its_gloss_may_stand_in_many_notes():
    row = "- [[tides]] — how to read the tables for spring and neap tides\n"
    assert rules(topics(a=row, b=row, tides="")) == []
    claim = "- [[tides]] must be read before every departure from the inner harbour\n"
    assert rules(topics(a=claim, b=claim, tides="")) == ["duplicate"]


def test_many_pruned_rows_are_one_finding(repo):
    store = claude_store(*(f"note{number}" for number in range(6)))
    repo.commit(store)
    repo.commit({CLAUDE_INDEX: claude_store("note0")[CLAUDE_INDEX]})
    (finding,) = repo.json("check", code=0)["findings"]
    assert "stays out" in finding["message"]
    assert "4 more" in finding["message"]


@pytest.mark.parametrize(
    ("kind", "files", "errors"), [("convention", 3, 0), ("convention", 2, 2), ("projects", 3, 3)]
)
def test_a_type_that_several_memories_share_is_the_stores_own(kind, files, errors):
    notes = {
        f"{CLAUDE}/{name}.md": f"---\nname: {name}\ndescription: On {name}\ntype: {kind}\n---\n"
        for name in "abc"[:files]
    }
    assert rules({CLAUDE_INDEX: "", **notes}) == ["frontmatter-field"] * errors


def test_two_lists_of_a_document_may_share_an_item():
    assert rules(bank(tech=f"In spring:\n- {ADVICE}\n\nIn autumn:\n- {ADVICE}\n")) == []
    assert rules(bank(tech=f"In spring:\n- {ADVICE}\n- {ADVICE}\n")) == ["duplicate"]


def test_two_lists_of_a_document_may_fill_one_form():
    text = "**Fog**\n- Signal: `long blast`\n\n**Grounding**\n- Signal: `three bells`\n"
    assert rules(bank(tech=text)) == []
    assert rules(bank(tech=text.replace("\n**Grounding**\n", ""))) == ["contradiction"]


@pytest.mark.parametrize(
    ("target", "dead"),
    [("../src/a.py:12", 0), ("src/a.py:3-9", 0), (".env:5", 0), ("../src/b.py:1", 1)],
)
def test_a_link_may_name_a_line_or_a_local_settings_file(target, dead):
    assert rules({**bank(tech=f"See [it]({target})."), "src/a.py": ""}) == ["link-dead"] * dead


def test_a_hidden_folder_of_a_store_holds_copies():
    copy = {f"{CLAUDE}/.sync/MEMORY.md": "- [Gone](gone.md)\n", f"{CLAUDE}/.sync/raw.md": ADVICE}
    assert findings_in({**claude_store("a"), **copy}) == []


def test_a_documents_list_may_go_through_cases():
    text = "- Inbound ferries never showed their berth number on the harbour board\n"
    assert rules(bank(tech=text + text.replace("Inbound", "Chartered (hired)"))) == []
    assert rules(bank(tech=text + text.replace("their", "the"))) == ["duplicate"]


def test_lessons_may_link_memories_that_are_kept_elsewhere():
    text = "- Sound first. See [[feedback_soundings]] and [the plan](plan.md).\n"
    assert [f.subject for f in findings_in({"tasks/lessons.md": text})] == ["plan.md"]


def test_two_sections_of_a_letta_file_may_share_an_item():
    front = "---\ndescription: Tides.\n---\n"
    store = {"system/persona.md": front}
    text = f"{front}## Summary\n- {ADVICE}\n## Spring\n- {ADVICE}\n"
    assert rules({**store, "reference/tides.md": text}) == []
    assert rules({**store, "reference/tides.md": f"{text}- {ADVICE}\n"}) == ["duplicate"]


def test_another_tools_frontmatter_is_one_warning():
    handover = {f"{CLAUDE}/a.md": "---\nbranch: main\n---\nStopped at the buoys.\n"}
    (finding,) = findings_in({**claude_store("a"), **handover})
    assert (finding.rule, finding.severity) == ("frontmatter-field", "warning")


def test_a_passage_that_was_pasted_again_with_gaps_is_one_finding():
    lines = [ADVICE, "Keep the wreck buoy to port.", "Call the lock on channel twelve."]
    lines += ["Never anchor over the power cable."]
    first, again = (gap.join(f"- {line}" for line in lines) for gap in ("\n", "\n\n"))
    found = findings_in(topics(pilot=f"## Rules\n{first}\n## Rules again\n{again}\n"))
    assert [f.rule for f in found].count("duplicate") == 4
    assert [f.rule for f in folded(found)].count("duplicate") == 1


def test_a_task_does_not_repeat_the_decision_that_set_it():
    text = f"## Next\n- [ ] {ADVICE}\n## Agreed\n- {ADVICE}\n"
    assert rules(topics(pilot=text)) == []
    assert rules(topics(pilot=text.replace("[ ] ", ""))) == ["duplicate"]


def test_openclaw_may_name_the_pages_of_a_vault():
    text = "- File drafts under [[Harbour Notes]], as [the guide](memory/guide.md) says.\n"
    assert [f.subject for f in findings_in({"SOUL.md": "", "MEMORY.md": text})] == [
        "memory/guide.md"
    ]


def test_a_day_between_two_rules_is_no_frontmatter():
    text = "---\n## 2026-03-01\n- **Tide**: high\n\n---\n## 2026-03-02\n- **Tide**: low\n"
    assert rules({"SOUL.md": "", "MEMORY.md": text}) == []


@pytest.mark.parametrize(("chapters", "repeats"), [(3, 1), (40, 0)])
def test_a_long_text_may_use_a_minor_heading_again(chapters, repeats):
    text = "".join(f"## Berth {number}\n" for number in range(chapters))
    text += "### Parts\nA\n### Crane\nB\n### Parts\nC\n"
    assert rules(bank(tech=text)) == ["duplicate"] * repeats


FILLER = "".join(f"## Berth {number}\n- Free\n" for number in range(60))


def test_two_lists_of_a_short_note_may_fill_one_form():
    text = "Fog:\n- Signal: `long blast`\n\nGrounding:\n- Signal: `three bells`\n"
    assert rules(topics(pilot=text)) == []
    assert rules(topics(pilot=text.replace("Grounding:", "Ask again."))) == ["contradiction"]


def test_a_few_words_of_a_manual_take_their_sense_from_their_heading():
    text = "## Rules\n- No open flames\n## Forbidden\n- Open flames\n"
    assert rules(topics(pilot=text + FILLER)) == []
    assert rules(topics(pilot="- No open flames\n- Open flames\n" + FILLER)) == ["contradiction"]


def test_a_long_text_without_headings_may_fill_one_form_again():
    text = "TUG ONE\n\nCalled by: harbour master\n\nTUG TWO\n\nCalled by: harbour master\n"
    assert rules(topics(pilot=text + FILLER)) == []
    assert rules(topics(pilot=f"{ADVICE}\n\n{ADVICE}\n{FILLER}")) == ["duplicate"]


def test_a_guide_that_is_named_in_capitals_is_no_memory():
    def found(name, text):
        return {f.rule for f in findings_in({**claude_store("a", "b"), f"{CLAUDE}/{name}": text})}

    assert found("HOUSE_STYLE.md", ADVICE) == set()
    assert found("house_style.md", ADVICE) == {"frontmatter-field", "index-orphan"}
    assert found("HOUSE_STYLE.md", claude_note("style")) == {"index-orphan"}


def test_a_bold_line_heads_a_list():
    text = "**Fog**\n- Signal: `long blast`\n\n**Grounding**\n- Signal: `three bells`\n"
    assert rules(topics(pilot=text)) == []


def test_a_documents_item_may_be_the_one_before_and_a_word_more():
    text = "- survey pending: charts/north_harbour.pdf\n"
    text += text.replace("harbour", "harbour_inset")
    assert rules(bank(tech=text)) == []


def test_a_journal_may_open_with_a_ruled_off_record():
    record = (
        "---\nDate: 2026-03-19\n\nLearnt:\n- `tide` rounds: always down\n- **Ask** first\n---\n"
    )
    assert rules(bank(reflection_log=record)) == []
    assert set(rules(bank(patterns=record))) == {"frontmatter-invalid"}
    as_yaml = "---\nDate: 2026-03-{}\n\nLearnt:\n  - Ask first\n---\n\n".format
    assert rules(bank(reflection_log=as_yaml(18) + as_yaml(19))) == []


@pytest.mark.parametrize("target", ["~/plans/quay.md", "$HOME/plans/quay.md"])
def test_a_row_may_lead_into_the_home_folder(target):
    files = claude_store("tides")
    files[CLAUDE_INDEX] += f"- [Quay]({target}) — The plan for the quay\n"
    assert rules(files) == []


def test_a_note_named_after_its_day_may_stand_between_two_rules():
    record = "---\n\nTask: Dredging\n\nLearnt:\n\n- **Ask** first: always\n\n---\n"
    assert rules(bank(**{"logs/2026-03-19-dredging": record})) == []


@pytest.mark.parametrize(
    ("leads", "repeats"),
    [(("Moor before the ebb starts. ", "Never trust an old chart. "), 0), (("", ""), 1)],
)
def test_two_lessons_in_a_table_may_share_their_details(leads, repeats):
    rows = "".join(f"| {lead}[more](tides.md) | {n} |\n" for n, lead in enumerate(leads))
    files = {**claude_store("tides"), CLAUDE_INDEX: f"| Lesson | Seen |\n|---|---|\n{rows}"}
    assert rules(files) == ["index-drift"] * repeats
