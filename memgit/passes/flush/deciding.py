"""What becomes of each candidate: skipped, added, put in place of an older fact, or asked about.

Of two log lines the later wins, and none replaces a fact stamped with a later day. If someone
edited the fact after the line was logged, it is a question. Dated rows and sections are records,
and are never updated.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from memgit.judge import purpose, relate
from memgit.passes.flush import revision
from memgit.passes.flush.candidates import Candidate
from memgit.passes.flush.comparing import Match, best_match
from memgit.passes.flush.facts import corrects_assumption, is_generic_key
from memgit.passes.flush.line_history import LineHistory
from memgit.passes.flush.recorded import Recorded, Slot
from memgit.passes.flush.removed_entries import Departed, logged_at
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer, Question
from memgit.rules.rule import Finding
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets
from memgit.store.store import Store
from memgit.text.labels import split_label
from memgit.text.sentences import sentences

_NOUNS = {"articles": "article", "digests": "digest", "built": "piece of work"}


class Decisions:
    """Takes candidates oldest first, so each meets memory as the earlier ones left it."""

    def __init__(
        self,
        plan: Plan,
        recorded: Recorded,
        past: LineHistory,
        departed: Departed,
        head: Store | None,
    ) -> None:
        """On commit, `head` is the store without that commit."""
        self._plan, self._recorded, self._past = plan, recorded, past
        self._departed, self._head = departed, head
        self.withdrawn: Sequence[str] = ()
        self.added: list[Slot] = []
        self.updated: dict[Slot, None] = {}
        self.rejected: list[Candidate] = []
        self.skipped: Counter[str] = Counter()

    def witness(self, candidates: Sequence[Candidate], settled: Collection[str]) -> None:
        """Find the log lines that recorded facts come from, which puts those facts in order."""
        for candidate in candidates:
            for slot in self._recorded.like(candidate.text, 2):
                kind, sure, _ = relate(slot.text, candidate.text)
                # What a flush wrote may have been shortened or reworded.
                if kind == "same" and (sure or candidate.key in settled):
                    slot.witnesses.append(candidate)

    def decide(self, candidate: Candidate) -> None:
        is_noise = candidate.kind == "noise"
        slots = self._recorded.like(candidate.text, 4 if is_noise else 6)
        match = best_match(
            candidate, [s for s in slots if not is_noise or self._tracks(candidate, s)]
        )
        if match and not match.sure and not self._deserves_question(candidate, match):
            match = None
        if candidate.labelled and not (match and match.sure):
            match = self._corrected(candidate, slots) or match
        if match and match.kind == "update":
            self._update(candidate, match)
        elif is_noise:
            return
        elif match and (match.sure or not candidate.labelled):
            self.skipped["already recorded"] += 1
        else:
            self.offer(candidate, match)

    def _corrected(self, candidate: Candidate, slots: Sequence[Slot]) -> Match | None:
        """The entry that came from a log line before its author rewrote that line."""
        for slot in slots:
            old, why = slot.text, "the line that it came from was changed"
            is_withdrawn = any(text.startswith(f"{old} <!--") for text in self.withdrawn)
            if is_withdrawn and revision.is_rewording(old, candidate.text):
                if candidate.nested or not slot.open:
                    return Match("same", slot, False, why)
                text = revision.in_place_of(old, candidate.text, None)
                return Match("update", slot, False, why, text, old, safe=False)
        return None

    def reconsider(self, slot: Slot, fault: str) -> None:
        """Ask about an entry that would add an error, so that the others land without it."""
        source = slot.sources[-1]
        text = f"As it stands, this would add an error ({fault}). Reword it or skip it?"
        options = ("replace" if slot.entry else "add", "skip")
        answer = self._ask(replace(source, key=f"{source.key} fault"), text, options, None)
        if answer and answer.option != "skip":
            if wording := _wording(answer):
                slot.text, slot.worded = wording, True
            return
        self.rejected += slot.sources if answer else ()
        self.updated.pop(slot, None)
        self.added = [other for other in self.added if other is not slot]

    def _deserves_question(self, candidate: Candidate, match: Match) -> bool:
        """A faint likeness holds no labelled lesson back, and makes no routine line a question."""
        old, new = match.outdated or match.slot.text, candidate.text
        if candidate.kind == "noise":
            is_loaded = not match.slot.entry or match.slot.path == self._plan.store.always_loaded
            # A run's status has the subject of every lesson about that job.
            is_lesson = "lessons" in map(purpose, match.slot.headings)
            is_close = not is_lesson or revision.fills_one_slot(old, new)
            return is_loaded and is_close and revision.share_subject(old, new)
        if not candidate.labelled:
            return True
        if match.kind == "same":
            return revision.says_little_more(old, new)
        return revision.is_rewording(old, new) or revision.is_rewording(match.slot.text, new)

    def _tracks(self, routine: Candidate, slot: Slot) -> bool:
        """A routine line keeps the always-loaded file current, and elsewhere only its own key."""
        if slot.entry is None or slot.path == self._plan.store.always_loaded:
            return slot.open
        key = split_label(routine.text)[0]
        is_named = key != "" and key == split_label(slot.text)[0] and not is_generic_key(key)
        return slot.open and is_named and revision.is_one_fact(slot.text)

    def offer(self, candidate: Candidate, like: Match | None = None) -> None:
        """Add a candidate that memory does not hold, or may not."""
        if self._departed.holds(candidate, is_new_entry=True):
            self.skipped["taken out before"] += 1
            return
        if self._is_unsafe(candidate):
            return
        answer: Answer | None = Answer("add")
        if like:
            text = "Does this lesson add to what is recorded?"
            answer = self._ask(candidate, text, ("add", "skip"), None, like)
        elif not candidate.sure:
            text = f"Remember this {_NOUNS.get(candidate.kind, candidate.kind)} ({candidate.why})?"
            is_likely = candidate.report and candidate.report.likely
            advice = "add" if is_likely and not self._departed.ever_held(candidate) else None
            answer = self._ask(candidate, text, ("add", "skip"), advice)
        elif self._departed.ever_held(candidate):
            text = "This was taken out of memory before. Put it back?"
            answer = self._ask(candidate, text, ("add", "skip"), None)
        self._carry_out(candidate, answer)

    def _update(self, candidate: Candidate, match: Match) -> None:
        if self._is_older(candidate, match) or self._departed.holds(candidate, is_new_entry=False):
            self.skipped["older than what is recorded"] += candidate.kind != "noise"
            return
        if self._is_unsafe(candidate, match.slot):
            return
        doubt = self._doubt_about_order(candidate, match)
        answer: Answer | None = Answer("replace")
        if doubt or not match.sure:
            is_noise = candidate.kind == "noise"
            options = ("replace", "skip") if is_noise else ("replace", "add", "skip")
            fits = match.safe and revision.fills_one_slot(match.outdated, candidate.text)
            advice = "replace" if fits and candidate.labelled and not doubt else None
            text = f"Does the log replace the recorded fact ({doubt or match.why})?"
            answer = self._ask(candidate, text, options, advice, match)
        if answer and answer.option == "replace":
            slot = match.slot
            slot.text, slot.worded = _wording(answer) or match.text, bool(_wording(answer))
            slot.sources.append(candidate)
            self._recorded.put(slot)
            if slot.entry:
                self.updated[slot] = None
            if corrects_assumption(candidate.text) and candidate.text.rstrip(".") not in slot.text:
                # The new value has its own entry, so the lesson is only what was wrong.
                wrong = " ".join(filter(corrects_assumption, sentences(candidate.text)))
                self._carry_out(candidate, Answer("add", wrong))
        else:
            self._carry_out(candidate, answer)

    def _carry_out(self, candidate: Candidate, answer: Answer | None) -> None:
        if answer and answer.option == "skip":
            self.rejected.append(candidate)
        elif answer:
            text = _wording(answer)
            slot = Slot(text or candidate.text, sources=[candidate], worded=bool(text))
            slot.open = not slot.nested
            self.added.append(slot)
            if not candidate.report:
                self._recorded.put(slot)

    def _is_older(self, candidate: Candidate, match: Match) -> bool:
        slot = match.slot
        if self._stamp(match) > str(candidate.day):
            return True
        later = (witness for witness in slot.witnesses if witness.order > candidate.order)
        if candidate.kind == "noise" and not match.sure:
            return any(later)
        return any(relate(match.outdated, witness.text).kind == "same" for witness in later)

    def _stamp(self, match: Match) -> str:
        text = match.slot.text
        closing = revision.split_trailer(text)[0][-20:]
        only_closing = text.lower().count("as of") == 1 and not match.slot.sources
        return revision.as_of(match.outdated) or (revision.as_of(closing) if only_closing else "")

    def _doubt_about_order(self, candidate: Candidate, match: Match) -> str:
        """Why the recorded fact may be the newer one, where no log line accounts for it."""
        slot = match.slot
        if slot.sources or not slot.entry:
            return ""
        if self._head and slot.raw.encode() not in (self._head.snapshot.get(slot.path) or b""):
            return "this commit writes the entry too"
        if slot.witnesses:
            return ""
        logged = logged_at(self._plan, self._past, candidate)
        lines = filter(str.strip, slot.entry.raw.split("\n"))
        moments = (self._past.when(slot.path, line) for line in lines)
        written = max(moments, key=lambda moment: moment.order)
        dated_later = written.day and candidate.day < written.day <= self._plan.today
        if written.order > logged.order or dated_later:
            return "the entry was edited after the log line"
        is_tie = self._stamp(match) == str(candidate.day) and written.order == logged.order
        return "both are of one day" if is_tie and self._past.written else ""

    def _is_unsafe(self, candidate: Candidate, slot: Slot | None = None) -> bool:
        logged = f"{candidate.heading}\n{candidate.opening}{candidate.nested}"
        places = [(candidate.path, candidate.line, logged)]
        if slot and slot.entry:
            places.append((slot.path, slot.entry.line, slot.entry.raw))
        for path, line, text in places:
            if find_secrets(text):
                message = "Flush left this entry alone: it holds a secret. Remove and revoke it."
                finding = Finding(path, line, message, severity="warning", rule="secret")
                self._plan.findings.append(finding)
                return True
        if is_planted := bool(find_injection(f"{candidate.opening}{candidate.nested}")):
            self._plan.notes.append(
                f"{candidate.source} holds a planted instruction, and was not flushed."
            )
        return is_planted

    def _ask(
        self,
        candidate: Candidate,
        text: str,
        options: tuple[str, ...],
        recommended: str | None,
        match: Match | None = None,
    ) -> Answer | None:
        sides = [(candidate.source, candidate.text)]
        if match:
            slot = match.slot
            place = f"{slot.path}:{slot.entry.line}" if slot.entry else slot.sources[-1].source
            sides.insert(0, (place, slot.text))
            if match.outdated not in ("", slot.text):
                sides.append(("if replaced", match.text))
        kind = "update" if "replace" in options else "promote"
        return self._plan.ask(
            Question(kind, candidate.key, text, options, recommended, tuple(sides), options[:-1])
        )


def _wording(answer: Answer) -> str:
    return " ".join((answer.text or "").split()).removeprefix("- ")
