"""Choose the sentences of a recap from commits, notes and a transcript. Nothing is reworded."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from memgit.passes.recap import draft, threads
from memgit.passes.recap.branch_notes import BranchNote, told
from memgit.passes.recap.draft import Draft
from memgit.passes.recap.inert_text import (
    capitalised,
    clean,
    code,
    harmless,
    inline,
    one_line,
    slug,
)
from memgit.passes.recap.paragraphs import blocks, length
from memgit.passes.recap.remarks import Kind, Remark, remarks, step_status
from memgit.passes.recap.story import SHORT_SHA, Story
from memgit.passes.recap.transcript import Session
from memgit.passes.recap.work import Work, is_substantial, unsquash, untested_code
from memgit.phrasing import cut_at_word
from memgit.text.sentences import sentences

_MOST_CORRECTIONS = 5
_MOST_UNLABELLED = 30
_LINE_LIMIT = 600
_TITLE_LIMIT = 80
_REFERENCE = re.compile(r"https?://[^\s<>()\[\]`\"']*[\w/]|(?<![\w&/.-])(?:[\w.-]+/[\w.-]+)?#\d+\b")
_TOOL_LINK = re.compile(r"claude\.(?:ai|com)/(?:claude-)?code|redacted", re.I)


@dataclass(frozen=True)
class Sources:
    """`account` is a merge's own message, as a pull request's title and description."""

    works: list[Work] = field(default_factory=list)
    notes: str = ""
    session: Session = field(default_factory=Session)
    title: str = ""
    branch: str = ""
    pull_request: str = ""
    account: str = ""
    merged: bool = False
    written: list[BranchNote] = field(default_factory=list)


def compose(sources: Sources) -> Draft | None:
    """None when there is nothing substantial to say."""
    cleaned = (replace(work, message=harmless(work.message)) for work in sources.works)
    works = [part for work in cleaned for part in unsquash(work)]
    if not is_substantial(works):
        works = []
    notes, session = clean(sources.notes), sources.session
    noted = remarks(_without_frontmatter(notes))
    has_notes = any(said.kind != "plain" or length(said.text) >= 3 for said in noted)
    has_session = session.edited or session.remarks or session.corrections or len(session.read) > 2
    if not (works or has_notes or has_session):
        return None

    story = Story.of(works)
    merge = Work("", harmless(sources.account), ("",))
    squashes = [work for work in story.kept if work.pull_request and work.kind == "work"]
    headline = merge if merge.kind == "work" and length(merge.summary) >= 3 else None
    headline = headline or (squashes[0] if len(squashes) == 1 else None)
    lead = headline or threads.lead(story.kept, sources.branch)
    branch = one_line(sources.branch or session.branch)
    files = list(dict.fromkeys([*story.files, *session.edited]))
    said = [*noted, *session.remarks, *merge.remarks, *story.remarks()]

    request = _request(noted, session, lead)
    title = _title(sources, notes, lead, branch, request, story)
    done = [text for text in _pick(noted, "plain") if text not in request][:_MOST_UNLABELLED]
    learned = _pick(said, "lesson")
    corrections = [cut_at_word(text, _LINE_LIMIT) for text in dict.fromkeys(session.corrections)]
    steps = [step for step in _pick(said, "next") if not _since_done(step, story)]
    sections = {
        draft.REQUEST: [inline(request or title)]
        if request or lead or threads.branch_words(branch)
        else [],
        draft.INVESTIGATED: [
            *map(inline, _pick(said, "investigated")),
            *_listing("Read", [path for path in session.read if path not in files]),
        ],
        draft.REALITY_CHECK: [
            *story.reversals(),
            *map(inline, _pick(said, "abandoned") + _pick(said, "doubt")),
            *_listing(draft.FAILING_TESTS, [cut_at_word(one_line(session.failing_tests), 120)]),
            *_listing(draft.UNTESTED_CODE, untested_code(files)),
        ],
        draft.LEARNED: [
            *map(inline, learned),
            *(draft.CORRECTION + inline(text) for text in corrections[-_MOST_CORRECTIONS:]),
        ],
        draft.COMPLETED: [
            *story.completed(),
            *(f"Breaking: {inline(text)}" for text in _pick(said, "breaking")),
            *map(inline, _pick(said, "done") + done),
            *told(sources.written),
            *_listing("Files:", files),
        ],
        draft.NEXT_STEPS: [_step(step) for step in steps],
        draft.REFERENCES: _references(sources, works, [notes, merge.message]),
    }
    beyond = [
        text for text in (*sentences(request), *learned) if not threads.same_goal(title, text)
    ]
    description = one_line(". ".join([title, *map(capitalised, beyond[:1])]))
    return Draft(
        title=title,
        description=description if len(description) <= 200 else title,
        sections={name: lines for name, lines in sections.items() if lines},
        themes=[slug(theme) for theme in threads.themes(title, branch, story.kept)],
        branch=branch,
        source=span(sources.works) if works else "notes" if has_notes else "transcript",
        shipped=any(work.kind in ("work", "wordless") for work in story.kept)
        and (sources.merged or any(work.type != "wip" for work in story.kept[-1:])),
    )


def span(works: list[Work]) -> str:
    """The first and last commit. A later recap knows from this what is already recorded."""
    first, last = works[0].sha[:SHORT_SHA], works[-1].sha[:SHORT_SHA]
    return last if first == last else f"{first} to {last}"


def _without_frontmatter(notes: str) -> str:
    return re.sub(r"\A---\n(?:[\w -]+:.*\n|[ -] .*\n)+---\n", "", notes)


def _request(noted: list[Remark], session: Session, lead: Work | None) -> str:
    """What was asked: as the notes label it, else as the session, notes or lead commit open."""
    said = lead.remarks if lead else []
    motive = _pick(said, "request")[:2] or [remark.text for remark in said[:1] if _opens(remark)]
    candidates = [
        _pick(noted, "request")[:2],
        [block.text for block in blocks(session.request)][:3],
        _pick(noted[:1], "plain"),
        [f"{capitalised(lead.summary)}.", *map(capitalised, motive)] if lead and motive else [],
    ]
    chosen = ""
    for sentence in sentences(" ".join(next(filter(None, candidates), []))):
        if chosen and len(chosen) + len(sentence) > _LINE_LIMIT:
            break
        chosen = f"{chosen} {sentence}".strip()
    return one_line(cut_at_word(chosen, _LINE_LIMIT))


def _opens(remark: Remark) -> bool:
    return remark.kind == "plain" and length(remark.text) >= 4


def _title(
    sources: Sources, notes: str, lead: Work | None, branch: str, request: str, story: Story
) -> str:
    heading = re.search(r"^# +(.+)", notes, re.M)
    named = threads.branch_words(branch)
    subject = lead.summary if lead else ""
    candidates = (
        heading[1] if heading and threads.keywords(heading[1]).keys() - {"note", "recap"} else "",
        sources.session.title,
        subject if length(subject) >= 3 or length(subject) >= length(named) else "",
        named,
        *sentences(request)[:1],
        *(f"Reverted: {revert.undoes}" for _, revert in story.undone if revert.undoes),
        *(f"Changes to {PurePosixPath(path).name}" for path in story.files[:1]),
        "Session notes",
    )
    inferred = capitalised(next(filter(None, candidates)).rstrip(".:"))
    return cut_at_word(one_line(sources.title) or one_line(inferred), _TITLE_LIMIT)


def _pick(said: list[Remark], kind: Kind) -> list[str]:
    """The remarks of one kind, once each and in order."""
    unique: dict[str, str] = {}
    for remark in said:
        if remark.kind == kind:
            unique.setdefault(re.sub(r"\W+", "", remark.text.casefold()), remark.text)
    return list(unique.values())


def _since_done(step: str, story: Story) -> bool:
    """A to-do of one commit that a later commit on the branch carried out."""
    raised = False
    for work in story.kept:
        if raised and threads.carries_out(work, step):
            return True
        raised = raised or any(said.text.casefold() == step.casefold() for said in work.remarks)
    return False


def _step(step: str) -> str:
    status, text = step_status(step)
    return f"[{inline(status)}] {inline(text)}"


def _listing(label: str, names: Iterable[str], shown: int = 6) -> list[str]:
    unique = list(dict.fromkeys(filter(None, names)))
    more = " and others" if len(unique) > shown else ""
    return [f"{label} {', '.join(map(code, unique[:shown]))}{more}"] if unique else []


def _references(sources: Sources, works: list[Work], texts: list[str]) -> list[str]:
    requests = [sources.pull_request, *(work.pull_request for work in works)]
    messages = [work.message for work in works if work.kind != "bump"]
    text = "\n".join([*texts, *messages, *map(clean, sources.session.fetched)])
    found = [ref for ref in dict.fromkeys(_REFERENCE.findall(text)) if not _TOOL_LINK.search(ref)]
    issues = [ref for ref in found if "://" not in ref and ref not in requests][:10]
    requests = list(dict.fromkeys(filter(None, requests)))[:10]
    return [
        *([f"Pull request {', '.join(requests)}"] if requests else []),
        *([f"See {inline(', '.join(issues))}"] if issues else []),
        *[inline(ref) for ref in found if "://" in ref][:5],
        *([f"Commits: {span(sources.works)}"] if works else []),
    ]
