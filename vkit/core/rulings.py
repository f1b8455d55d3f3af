"""Rulings: a referee's decisions to let findings stand, kept in a file beside the logs or the record."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from vkit.base import files
from vkit.base.tomlfile import Document
from vkit.core.steps import Place
from vkit.core.verdict import Finding, Verdict
from vkit.core.words import digest

FILE, FORMAT = "rulings.toml", 1
_HEAD = f"# Written by `vkit accept`. To withdraw a ruling, delete its block.\nformat = {FORMAT}\n"
_KEYS = ("id", "why", "file", "step", "line", "findings", "game", "covers")


@frozen
class Ruling:
    id: str
    why: str
    covers: tuple[str, ...]
    """The digests of its findings."""
    file: str
    """The log or record in which they were found, as it was called then."""
    game: str
    """What that game's logs have in common. It is empty for a record."""
    place: Place
    """Where the ruling is written."""

    def matches(self, verdict: Verdict) -> bool:
        return any(finding.digest in self.covers for finding in verdict.findings)

    def unmatched(self) -> Finding:
        message = (
            f"The ruling on {self.id} matches no finding, and excuses nothing: {os.path.basename(self.file)}"
            " is missing, was changed or is of another game. Delete the ruling, or restore the file."
        )
        key = digest(["ruling", *self.covers])
        return Finding("ruling", message, "warning", *self.place, {"ruling": self.id}, digest=key)


def beside(paths: Iterable[str]) -> list[Ruling]:
    """The rulings in the folders of some files."""
    folders = {os.path.dirname(os.path.abspath(path)): os.path.dirname(path) for path in paths}
    found = (os.path.join(folder, FILE) for folder in folders.values())
    return [ruling for path in found if os.path.exists(path) for ruling in _read(path)]


def _read(path: str) -> Iterator[Ruling]:
    document = Document.read(path)
    root = document.root()
    root.only(("format", "ruling"))
    if root.get("format", FORMAT).integer() != FORMAT:
        raise root["format"].error(f"this vkit reads rulings of format {FORMAT}. Upgrade vkit")
    for one in root.get("ruling", []).elements():
        one.only(_KEYS)
        if not one["why"].text().strip():
            raise one["why"].error("a ruling gives its reason")
        yield Ruling(
            one["id"].text(),
            one["why"].text(),
            tuple(covered.text() for covered in one["covers"].elements()),
            os.path.join(os.path.dirname(path), one.get("file", "").text()),
            one.get("game", "").text(),
            Place(path, document.line(one["id"].key)),
        )


def act_of(finding: Finding, verdict: Verdict) -> list[Finding]:
    """The findings of one step or line. Before a log's first step, nothing is known to be one act."""
    if finding.step == 0:
        return [finding]
    return [other for other in verdict.findings if other.place == finding.place and other.why is None]


def write(id: str, findings: Sequence[Finding], why: str, game: str) -> str:
    """Add a ruling on the findings of one act to the file beside them, whose path is returned."""
    import tomli_w

    first = findings[0]
    values = {
        "id": id,
        "why": why,
        "file": os.path.basename(first.file),
        "step": first.step,
        "line": first.line,
        "findings": [f"{finding.rule}: {finding.message}" for finding in findings],
        "game": game or None,
        "covers": [finding.digest for finding in findings],
    }
    block = tomli_w.dumps({key: value for key, value in values.items() if value is not None})
    path = os.path.join(os.path.dirname(first.file), FILE)
    earlier = files.read_text(path).rstrip("\n") + "\n" if os.path.exists(path) else _HEAD
    text = f"{earlier}\n[[ruling]]\n{block}"
    Document(text, path)  # a list of rulings that was rewritten by hand may not allow another block
    files.release(path)
    files.write(path, text)
    return path
