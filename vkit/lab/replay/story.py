"""What the replay page shows, step by step, as JSON values."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import PurePath
from typing import Any

from vkit.base.wording import counted
from vkit.core import rulebook
from vkit.core.steps import Place
from vkit.core.verdict import Finding, Verdict
from vkit.lab.replay.film import Appearance, Cut, Film
from vkit.scene import Scene

Frame = dict[str, Any]


class Replay:
    """Gathers the steps of a page. It hides nothing: it must be given only what the reader may see.

    `censor` takes passwords out of the names of pieces and the texts in pictures.
    """

    def __init__(
        self,
        title: str,
        files: Sequence[str],
        censor: Callable[[str], str] = str,
        executor: Executor | None = None,
    ) -> None:
        self.title = title
        self._censor = censor
        self.about: list[str | None] = []
        self.notes: list[str] = []
        self.film = Film(executor)
        self.frames: list[Frame] = []
        self.first_map = 0
        self.canvas = False
        """Whether the pictures are all a `Painter`'s, which the page can draw on a canvas."""
        self._names = _short_names(files)
        self._turns: list[tuple[int, str]] = []
        self._logs: list[tuple[int, str]] = []
        self._charts: dict[str, dict[str, list[tuple[int, float]]]] = {}
        self._findings: list[dict[str, Any]] = []
        self._verdict: Verdict | None = None

    def add(self, place: Place, scenes: Mapping[str, Scene], touched: Container[str] = ()) -> Cut:
        """Begin a step, which the caller goes on to fill in as `frames[-1]`.

        It joins the history of each piece that came, went, moved or was renamed, and of those `touched`.
        """
        cut = self.film.add(scenes)
        changed = [id for id, (old, new) in cut.pieces.items() if id in touched or _differ(old, new)]
        if place.step is not None:
            _note_change(self._logs, len(self.frames), self.name(place.file))
        frame = {
            "place": self._place(place),
            "edits": cut.edits,
            "pieces": [self.film.pieces[id] for id in changed],
            "gone": [self.film.pieces[id] for id, (_, new) in cut.pieces.items() if new is None],
        }
        self.frames.append(frame)
        return cut

    def drop(self) -> None:
        """Forget the latest step, which changed no scene and told nothing."""
        self.frames.pop()
        self.film.step -= 1

    def name(self, file: str) -> str:
        return self._names.get(file) or PurePath(file).name

    def turn(self, name: str) -> None:
        """The turn that the latest step belongs to, if it has one."""
        if name:
            _note_change(self._turns, len(self.frames) - 1, name)

    def chart(self, series: Mapping[str, Mapping[str, float]]) -> None:
        """The figures after the latest step, by chart and then by player."""
        for chart, values in series.items():
            for player, value in values.items():
                points = self._charts.setdefault(chart, {}).setdefault(player, [])
                _note_change(points, len(self.frames) - 1, value)

    def judge(self, verdict: Verdict) -> None:
        """Put a verdict in the heading. Its findings are added one by one, each at its step."""
        self._verdict = verdict
        self.about += (f"{player}: {person}" for player, person in verdict.people.items() if player != person)
        self.about += f"rules: {_rules(verdict)}", verdict.headers.get("date"), _result(verdict)
        self.notes += verdict.notes

    def find(self, finding: Finding, step: int, message: str | None = None) -> None:
        """Show a finding of the verdict at a step, with another message if its own must not be shown."""
        assert self._verdict is not None
        game, rules = self._verdict.game, _rules(self._verdict)
        quote = rulebook.load(game).quote(finding.rule)
        caution = "The rule" if rules == game.rulesets[0] else f"The rule, which {rules} may change"
        self._findings.append(
            {
                "step": step,
                "rule": finding.rule,
                "severity": finding.severity,
                "message": self.without_folders(message or finding.message),
                "place": self._place(finding.place),
                "id": finding.id if message in (None, finding.message) else None,  # it stands for the secret
                "reason": finding.why,
                "quote": f"{caution}: {quote}" if quote else None,
            }
        )

    def to_json(self) -> dict[str, Any]:
        verdict = self._verdict
        if verdict and verdict.finished:
            result = _result(verdict)
            self.frames[-1]["result"] = f"The game is over: {result}."
        return {
            "title": self.title,
            "about": " · ".join(filter(None, self.about)),
            "verdict": verdict and _badge(verdict),
            "turn_name": verdict.game.turn_name if verdict else "turn",
            "notes": [self.without_folders(note) for note in dict.fromkeys(self.notes)],
            "findings": sorted(self._findings, key=lambda finding: finding["step"]),
            "charts": [(chart, list(lines.items())) for chart, lines in self._charts.items()],
            "logs": self._logs,
            "turns": self._turns,
            "first_map": self.first_map,
            "canvas": self.canvas,
            "steps": [{key: value for key, value in frame.items() if value} for frame in self.frames],
            **self.film.to_json(self._censor),
        }

    def _place(self, place: Place) -> str:
        name = self.name(place.file)
        return str(place._replace(file=name)) if place.step is None else f"{name}, step {place.step}"

    def without_folders(self, text: str) -> str:
        """Where files are kept is the business of whoever made the page."""
        if os.sep in text:
            for file in sorted(self._names, key=len, reverse=True):
                text = text.replace(file, self._names[file])
        return text


def _differ(before: Appearance | None, after: Appearance | None) -> bool:
    return not (before and after and before.beside(after) and before.tag.name == after.tag.name)


def _note_change(points: list[tuple[int, Any]], step: int, value: object) -> None:
    if not points or points[-1][1] != value:
        points.append((step, value))


def _short_names(files: Sequence[str]) -> dict[str, str]:
    """Each file's name, with its folder only if another has the same name."""
    paths = {file: PurePath(file) for file in files}
    uses = Counter(path.name for path in paths.values())
    return {file: "/".join(path.parts[-2 if uses[path.name] > 1 else -1 :]) for file, path in paths.items()}


def _rules(verdict: Verdict) -> str:
    return PurePath(verdict.setup.rules.name).name


def _result(verdict: Verdict) -> str:
    if not verdict.finished:
        return "not finished"
    people = {one: verdict.people.get(one, one) for one in verdict.winners}
    winners = [who if who.casefold() == one.casefold() else f"{who} ({one})" for one, who in people.items()]
    return f"won by {' and '.join(winners)}" if winners else "a draw"


def _badge(verdict: Verdict) -> str:
    count = len(verdict.findings)
    findings = f": {counted(count, 'finding')}" if count else ""
    if not verdict.legal:
        return f"Illegal{findings}"
    return ("Unsure" if any(one.severity == "unsure" for one in verdict.findings) else "Legal") + findings
