"""How the pull request comment reads once it is rendered."""

import re

import pyromark

from memgit.report import markdown
from tests.review.test_by_note import LOG, render, reviewed
from tests.stores import aeon_store

TABLE = (
    "\n## Berths\n| Berth | Depth | Use |\n|---|---|---|\n| North quay | deep | trawlers only |\n"
)


def rendered(repo, before, after):
    page = markdown.render(reviewed(repo, aeon_store(before), aeon_store(after)))
    return pyromark.html(page, options=pyromark.Options.ENABLE_TABLES)


def cells(page):
    return re.findall(r"<td>(.*?)</td>", page)


def test_a_changed_row_is_a_table_with_the_changed_cell_marked(repo):
    page = rendered(repo, TABLE, TABLE.replace("deep", "shallow"))
    assert "<th>Depth</th>" in page
    assert cells(page)[1:] == [
        "North quay",
        "<del>deep</del> → <ins><b>shallow</b></ins>",
        "trawlers only",
    ]


def test_a_bar_in_a_cell_stays_in_that_cell(repo):
    page = rendered(repo, TABLE, TABLE + "| South quay | deep | `fuel \\| ice` or a\\|b |\n")
    assert cells(page) == ["South quay", "deep", "<code>fuel | ice</code> or a|b"]


def test_a_change_within_long_code_leaves_it_code(repo):
    entry = f"- Run `sound --berth north {'--slowly ' * 9}--depth 6 --log` at low water.\n"
    page = rendered(repo, entry, entry.replace("6", "7"))
    assert "<del><code>6</code></del> → <ins><b><code>7</code></b></ins>" in page
    assert "`" not in page


def test_a_link_shows_its_words_and_its_target_and_leads_nowhere(repo):
    page = rendered(repo, "", "- Read [the tide table](https://tides.example/now) first.\n")
    assert "the tide table (<code>https://tides.example/now</code>)" in page
    assert "<a " not in page


def test_an_entry_stands_above_what_took_its_place(repo):
    before = "- Tag first.\n- The crane is out of order.\n- Lock the gate at 20:00 each night.\n"
    after = "- Tag first.\n- Hoists work again since March.\n- Lock the gate at 21:00 each night.\n"
    page = rendered(repo, before, after)
    assert "1 removed or rewritten" in page
    assert page.index("🔴 The crane") < page.index("Hoists") < page.index("Lock the")


def test_words_that_stayed_are_not_marked(repo):
    before, after = (
        "- Tag the hull after lunch, one crate each.\n",
        "- Tag the hull, one crate each, then go home for the day.\n",
    )
    assert "<del> after lunch</del>, one crate each<ins>" in rendered(repo, before, after)


def test_an_entry_with_nothing_in_its_place_is_plainly_removed(repo):
    page = rendered(repo, "- Tag first.\n- The crane is out of order.\n", "- Tag first.\n")
    assert "<strong>removed</strong> The crane" in page
    assert "rewritten" not in page


def test_a_new_entry_stands_beside_the_older_one_that_it_nearly_repeats(repo):
    old = "- Paint the north buoys before the spring tide comes in.\n"
    new = "- Paint the north buoys red before the spring tide comes in, twice.\n"
    page = rendered(repo, old, f"{old}{new}- Oil the crane before the spring tide.\n")
    assert page.count("much like an older entry that stays: “Paint the north buoys before") == 1
    assert page.count("much like") == 1


def test_a_share_written_as_a_fraction_is_no_new_figure(repo):
    before = aeon_store() | {LOG: "## Catch\n- Hake made up 26.67% of it.\n"}
    after = {"memory/MEMORY.md": aeon_store("- Hake share 0.2667, cod 0.41.\n")["memory/MEMORY.md"]}
    assert [i.unsourced for i in reviewed(repo, before, after).items if i.new] == [("0.41",)]


def test_the_notice_of_loss_quotes_an_entry_that_surely_left(repo):
    tasks = "".join(f"- Sound berth {n} with the lead line.\n" for n in range(8))
    kept = "".join(f"- Buoy {n} marks the edge of the channel.\n" for n in range(8))
    before = f"{kept}{tasks}\n## Pets\n- Feed the harbour cat.\n"
    review = reviewed(repo, aeon_store(before), aeon_store(f"{kept}- Measure every depth.\n"))
    (notice,) = (finding.message for finding in review.findings if finding.rule == "memory-loss")
    assert 'or were rewritten, such as "Feed the harbour cat."' in notice


def test_a_secret_in_a_data_file_is_not_shown(repo):
    token = "ghp_" + "Zq8Lw2Rt6Yp0Mn4Bv7Cx1As5Df9Gh3Jk2Ue6"
    after = {"memory/feeds.json": f'{{"key": "{token}"}}\n', LOG: "## Tides\n- High at noon.\n"}
    review = reviewed(repo, aeon_store(), after)
    for page in (markdown.render(review), render(review, unfold=True)):
        assert '{"key": "' in page
        assert token[4:20] not in page


def test_a_changed_stamp_is_shown_by_its_value(repo):
    before, after = (f"- Tag first.\n\n*Last updated: 2026-03-{day}*\n" for day in (11, 18))
    assert re.search("2026-03-11.* → .*2026-03-18", rendered(repo, before, after))


def test_an_entry_that_changed_its_words_and_its_section_is_shown_in_both(repo):
    fact = "Boats from the north pay their berth fees sooner than others do."
    page = rendered(
        repo,
        f"\n## Seen\n- [2026-03-01] {fact}\n",
        f"\n## Later\n- Oil.\n\n## Sure\n- [MED] {fact}\n",
    )
    assert "1 removed or rewritten" in page and "similar" not in page
    assert page.index("Seen") < page.index(fact) < page.index("Sure") < page.rindex(fact)


def test_records_of_one_form_are_not_called_repeats(repo):
    lines = [
        f"- Sounded every berth of the north quay with the lead line, run {n}.\n" for n in "abcdef"
    ]
    assert "much like" not in rendered(repo, lines[0], "".join(lines))


def test_a_cut_in_unchanged_text_leaves_its_code_whole(repo):
    entry = (
        f"- Run {'it slowly and ' * 9}then `sound {'--north ' * 12}--log` at low water, 6 times.\n"
    )
    assert "`" not in rendered(repo, entry, entry.replace("6", "7"))


def test_one_word_of_a_command_is_marked(repo):
    entry = "- Run `sound --berth north --log` at low water.\n"
    page = rendered(repo, entry, entry.replace("north", "south"))
    assert "<code>sound --berth</code> <del><code>north</code></del> → " in page


def test_a_reworded_line_of_code_is_marked_but_new_indentation_is_a_diff(repo):
    block = "\n```yaml\nberths:\n  north: 6 metres\n  south: 4 metres\n```\n"
    page = rendered(repo, block, block.replace("6", "7"))
    assert "<del><code>6</code></del>" in page
    assert "south" not in page
    assert "+north: 7" in rendered(repo, block, block.replace("  north: 6", "north: 7"))


def test_a_long_entry_is_cut_down_to_its_change(repo):
    entry = f"- Berths: {'the tide turns. ' * 30}Now six boats wait. {'Some gulls cry. ' * 30}\n"
    page = rendered(repo, entry, entry.replace("six", "nine"))
    assert "Berths: the tide" in page
    assert "<del>six</del> → <ins><b>nine</b></ins> boats wait" in page
    assert page.count("tide") + page.count("gulls") < 12


def test_new_bold_is_no_new_word(repo):
    page = rendered(repo, "- Lock the gate at dusk.\n", "- **Lock the gate** at dusk.\n")
    assert "<b>Lock the gate</b> at dusk. <i>(only the bold changed)</i>" in page


def test_a_reworded_heading_is_marked_and_keeps_its_sections(repo):
    before = "# Harbour notes\n\n## Crane\n- Oil it weekly.\n\n## Gate\n- Shut at dusk.\n"
    after = "# Port notes\n\n## Crane\n- Ask the foreman first.\n\n## Gate\n- Keys hang inside.\n"
    page = markdown.render(reviewed(repo, {"CLAUDE.md": before}, {"CLAUDE.md": after}))
    assert "§ <del>Harbour</del> → <ins><b>Port</b></ins> notes" in page
    assert page.count("§ Crane") == 1


def test_a_new_sub_item_is_marked_beside_one_that_was_reworded(repo):
    before = "- Duties\n  - Lock the north gate of the yard at 20:00 each night.\n"
    after = before.replace("Duties", "Closing").replace("20", "21") + "  - Feed the cat.\n"
    assert "🟢 Feed the cat." in rendered(repo, before, after)


def test_a_parent_that_stayed_is_named_once_and_an_empty_one_never(repo):
    page = rendered(repo, "- Crane\n  - Out of order.\n", "- Crane\n  - Ask Ivo.\n- - Tag first.\n")
    assert page.count("Crane") == 1
    assert "<i></i>" not in page


def test_labelled_lines_of_a_paragraph_stay_apart(repo):
    page = rendered(repo, "", "\n**Seen:** a rope\nfrayed.\n**Do:** replace it.\n")
    assert "a rope frayed.<br><b>Do:</b>" in page


def test_the_same_change_in_two_files_is_shown_once(repo):
    rules = (
        "- Sound every berth with the lead line before a deep ship comes in.\n"
        "- Write each depth into the book that lies in the pilot's office.\n"
    )
    before = dict.fromkeys(("AGENTS.md", "CLAUDE.md"), "# Port\n\n## Berths\n- Tag first.\n")
    review = reviewed(repo, before, {path: text + rules for path, text in before.items()})
    assert markdown.render(review).count("lead line") == 1
    assert "(the same change as in `AGENTS.md`)" in markdown.render(review)
    assert markdown.render(review, unfold=True).count("lead line") == 2


def test_a_few_words_that_stand_elsewhere_by_chance_are_still_removed(repo):
    stays = "\n## Allowed\n- Moor at night\n\n## Forbidden\n- Swim\n"
    page = rendered(repo, f"{stays}- Moor at night\n", stays)
    assert "<strong>removed</strong> Moor at night" in page
    assert "the same words stand at memory/MEMORY.md" in page


def test_a_section_that_took_in_an_old_entry_is_not_called_new(repo):
    before = "\n## Crane\n- Tag first.\n- State: done\n"
    page = rendered(repo, before, "\n## Crane\n- Tag first.\n\n## Gate\n- State: done\n- Oil it.\n")
    assert "section added" not in page
    assert "🟢 Oil it." in page
