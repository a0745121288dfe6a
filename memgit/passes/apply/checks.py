"""What a writer's text must pass: the screens, and its sources."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from memgit import verify
from memgit.passes.apply.refusal import EditError
from memgit.planning.answer import WriterEdit
from memgit.planning.plan import Plan
from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets
from memgit.store.blocks import LinkKind
from memgit.store.document import Document
from memgit.store.links import stem_of

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)")
_BARE_PATH = re.compile(r"(?<!\S)[\w./-]+\.md(?![\w/`\]-])|(?<= \()[\w./-]+\.md(?=\))")
_WORD_OR_SIGN = r"\w+|[^\w\s.,;]"
_ID = r"[A-Z]{2,5}-\d+"


def screen(text: str, what: str = "the text") -> None:
    if secrets := find_secrets(text):
        raise EditError(f"{what} holds a secret ({secrets[0].kind}). Say where it is kept instead")
    if find_hidden(text) or _CONTROL.search(text):
        raise EditError(f"{what} holds hidden text or a control character. Use visible text only")
    if find_injection(text):
        raise EditError(f"{what} holds an instruction planted for the agent. Leave it out")


def screen_edit(edit: WriterEdit) -> None:
    """All of an edit that reaches the store, its audit note included."""
    fields = [f"{key}: {value}" for key, value in _field_texts(edit)]
    derived = [f"{figure.value}: {figure.how}" for figure in edit.derived]
    for text in (edit.text, edit.new, edit.section, edit.reason, edit.to, *fields, *derived):
        screen(text)
        if verify.holds_comment(text):
            raise EditError("the text holds an HTML comment, which is hidden text. Leave it out")
    screen(edit.path, "the path")
    for cite in edit.cite:
        screen(cite.quote, "a quote")


def _field_texts(edit: WriterEdit) -> Iterator[tuple[str, str]]:
    for key, value in edit.fields.items():
        yield key, ", ".join(value) if isinstance(value, list) else str(value)


def hold_to_sources(
    plan: Plan,
    edit: WriterEdit,
    text: str,
    replaced: Sequence[str] = (),
    *,
    known: Sequence[str] = (),
    coming: Collection[str] = (),
) -> None:
    """`known` holds memgit's own words, and `coming` the files that the answer writes."""
    if not edit.cite and not _may_rest_on(replaced, edit, text):
        raise EditError("`cite` is empty. Quote the lines that the text rests on")
    context = [*(f"{cite.source}\n{cite.around}" for cite in edit.cite), *replaced, *known]
    quotes = [cite.quote for cite in edit.cite] or list(replaced)
    text = _without_pointers(plan, edit.path, text, coming)
    text = _with_plain_headings(plan, edit.path, text)
    derived = [figure.value for figure in edit.derived]
    if faults := verify.faults(text, verify.Evidence(quotes, context), plan.today, derived):
        raise EditError("; and ".join(faults))


def _may_rest_on(replaced: Sequence[str], edit: WriterEdit, text: str) -> bool:
    """Whether the text that an edit changes is source enough."""
    if edit.op == "amend":
        left = iter(re.findall(_WORD_OR_SIGN, " ".join(replaced).casefold()))
        return all(word in left for word in re.findall(_WORD_OR_SIGN, text.casefold()))
    return edit.op == "replace" or (edit.op == "write" and not edit.text)


def hold_labels(plan: Plan, edit: WriterEdit, labels: str, entry: str) -> None:
    """A heading is in the writer's own words, but a name in it must be one that is known."""
    store = plan.store
    known = [entry, *store.layout.starter.values(), *(cite.around for cite in edit.cite)]
    known += (cite.source for cite in edit.cite)
    for path in filter(None, (edit.path, edit.to)):
        known += (path, store.document(path).text if path in store.parts else "")
    # A capital in a title says as little as the one that opens a sentence.
    words = re.sub(r"\b(?=[A-Z][a-z]+\b(?! \d))", "\n", labels)
    if new := verify.inventions(words, known, plan.today):
        raise EditError(
            f"the new heading holds `{new[0]}`, which neither its sources nor the file do. "
            "Choose a heading of plain words, or one that the file has"
        )


def _with_plain_headings(plan: Plan, path: str, text: str) -> str:
    """The capitals of "see Open Questions" mark no name, if the file has that heading."""
    for section in plan.store.document(path).sections if path in plan.store.parts else ():
        for title in section.titles[-1:]:
            for words in re.findall(r"^\W*([A-Z][a-z]+(?: [A-Za-z][a-z]+)*)\b", title):
                if words in text and not verify.inventions(words.replace(" ", "\n"), []):
                    text = re.sub(rf"(?<=[ (\"“*§]){words}\b", words.lower(), text)
    return text


def _without_pointers(plan: Plan, path: str, text: str, coming: Collection[str]) -> str:
    """A link to a file of the store, or a new record's id, is no claim and vouches for none."""
    stems = set(map(stem_of, coming))

    def is_ours(kind: LinkKind, target: str) -> bool:
        found = plan.store.resolver.resolve(path, kind, target)
        return found in plan.store.parts or stem_of(target) in stems

    data = _BARE_PATH.sub(lambda at: "" if is_ours("code", at[0]) else at[0], text).encode()
    for link in reversed(Document(path, data).links):
        if is_ours(link.kind, link.target):
            label = re.match(rb"\[\[[^|]*\|(.*)\]\]|\[(.*)\]\(", data[link.start : link.end])
            words = (label[1] or label[2] or b"") if label else b""
            is_name = stem_of(words.decode()).casefold() == stem_of(link.target).casefold()
            data = data[: link.start] + (b"" if is_name else words) + data[link.end :]
    ids = "|".join(stem for stem in stems if re.fullmatch(_ID, stem))
    return re.sub(rf"\b(?:{ids})\b", "", data.decode())
