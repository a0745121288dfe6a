"""A run of dated sections in one mould, such as status reports, is a log in the wrong file."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.judge import gives_advice
from memgit.passes.decay.destinations import history_shelf
from memgit.passes.decay.steps import Step
from memgit.passes.decay.survey import Survey
from memgit.planning.questions import Question
from memgit.store.blocks import Section
from memgit.text.dates import dates_in

_SERIES = 3


def episodes(survey: Survey) -> Iterator[Step]:
    """All but the newest of each series, once old. It is always a question."""
    series: dict[tuple[Section, str], list[Section]] = {}
    for section in survey.document.sections:
        if section.parent and dates_in(section.title) and survey.purpose(section) == "unknown":
            mould = re.sub(r"[\d\W_]+", "", section.title).lower()
            series.setdefault((section.parent, mould), []).append(section)
    covered = 0
    for (parent, mould), sections in series.items():
        if len(sections) < _SERIES or sections[0].start < covered:
            continue
        covered = sections[-1].end
        *earlier, newest = sorted(sections, key=lambda section: max(dates_in(section.title)))
        if leaving := [section for section in earlier if _may_leave(survey, section)]:
            shelf = history_shelf(survey.store, survey.document, parent, None)
            question = Question(
                "roll-over",
                f"{survey.document.path} {parent.titles} {mould}",
                f"{len(sections)} dated sections are alike. Move {len(leaving)} old ones to "
                f"{survey.store.name(shelf.path)}, and keep the newest?",
                ("move", "keep"),
                None if any(gives_advice(survey.raw(each)) for each in leaving) else "move",
                (("oldest", leaving[0].title), ("newest", newest.title)),
            )
            for section in leaving:
                day = max(dates_in(section.title))
                reason = "an old section in a dated series"
                yield survey.step("archived", section, reason, day, shelf=shelf, question=question)


def _may_leave(survey: Survey, section: Section) -> bool:
    inside = survey.within(section.start, section.end)
    return (
        not any(entry in survey.claimed or entry in survey.marked for entry in inside)
        and not any(survey.purpose(entry.section) != "unknown" for entry in inside)
        and survey.is_old(survey.raw(section).rstrip("-\r\n "), max(dates_in(section.title)))
        and not survey.priorities.mention("", section.title)
    )
