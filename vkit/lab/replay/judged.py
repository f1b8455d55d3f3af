"""The story of a judged game, in the game's own art. Nothing secret gets past this file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from vkit.core.entries import Resume
from vkit.core.events import Event
from vkit.core.game import TABLE
from vkit.core.steps import Place, Step
from vkit.core.verdict import Finding, Remark, Verdict
from vkit.core.words import player_named
from vkit.lab.replay.story import Replay

_SECRET = "This move is secret until the game ends."
_SECRET_CLAIM = "This claim is false. The truth is not given here, because it may depend on a secret."


@attrs.define
class _Beat:
    """A step of the page: a move or, with none, the place of something that was said or found."""

    step: Step
    findings: list[Finding] = attrs.Factory(list)
    chat: list[Remark] = attrs.Factory(list)


@attrs.frozen
class Audience:
    """Who the page is for: a player, or with None an onlooker."""

    verdict: Verdict
    player: str | None
    secrets: bool

    def view(self, state: Any) -> Any:
        return state if self.secrets else self.verdict.game.view(state, self.player)

    def misses(self, move: object, state: object) -> bool:
        game = self.verdict.game
        if self.secrets or move is None or game.actor(move) == self.player:
            return False
        return game.secret(move) and not game.status(state).finished

    def line(self, step: Step) -> str:
        outcome = None if self.misses(step.move, step.state) else step.outcome or None
        return self.verdict.game.format(self.verdict.setup, step.move, outcome)

    def turn(self, before: Any, step: Step) -> str:
        """A player's move belongs to the turn that it may end, and the table's roll to the one it begins."""
        game = self.verdict.game
        by_table = step.move is None or game.actor(step.move) == TABLE
        turn = game.status(step.state if by_table else before).turn
        return f"{game.turn_name.capitalize()} {turn}" if turn else ""

    def message(self, finding: Finding, state: object) -> str:
        if self.misses(finding.move, state):
            return _SECRET
        return _SECRET_CLAIM if finding.rule == "claim" and self.view(state) != state else finding.message


def story_of(verdict: Verdict, side: str | None, secrets: bool) -> Replay:
    game, art = verdict.game, verdict.game.art()
    viewer = Audience(verdict, side and player_named(game.players(verdict.setup), side), secrets)
    story = Replay(verdict.headers.get("title") or game.title, verdict.files)
    story.about += verdict.headers.get("title") and game.title, side and f"as {viewer.player} sees it"
    story.judge(verdict)
    previous = verdict.start
    for number, beat in enumerate(_beats(verdict)):
        step = beat.step
        view, hidden = viewer.view(step.state), viewer.misses(step.move, step.state)
        events = () if hidden else step.events
        scene = art.scene(view, step.move, events)
        story.add(step.place, {game.title: scene})
        frame = story.frames[-1]
        frame["told"] = [_SECRET] if hidden else list(_told(events))
        frame["told"] += ({"who": remark.speaker, "said": remark.text} for remark in beat.chat)
        frame["focus"] = scene.focus and (0, *scene.focus)
        frame["illegal"] = not step.legal
        if step.move is not None:
            frame["line"] = viewer.line(step)
        elif not number:
            frame["line"] = "Start"
        story.turn(viewer.turn(previous, step))
        story.chart(art.series(view))
        for finding in beat.findings:
            story.find(finding, number, viewer.message(finding, step.state))
        previous = step.state
    return story


def _beats(verdict: Verdict) -> list[_Beat]:
    """The start, the moves played, the refused move that stopped play, other findings and the chat."""
    moves = [_Beat(Step(None, (), (), verdict.start)), *map(_Beat, verdict.history)]
    for finding in verdict.findings:
        if finding.move is not None:
            if finding.played + 1 == len(moves):
                refused = Step(finding.move, finding.outcome, (), verdict.state, finding.place, legal=False)
                moves.append(_Beat(refused))
            moves[finding.played + 1].findings.append(finding)
    between: dict[int, dict[Place, _Beat]] = {}
    order = {file: index for index, file in enumerate(verdict.files)}

    resumed = {entry.place: entry.state for _, entry in verdict.asides if isinstance(entry, Resume)}

    def rank(place: Place) -> tuple[int, int]:
        return order.get(place.file, -1), place.line or place.step or 0

    def beat_at(place: Place, played: int) -> _Beat:
        """What is found only after later moves still belongs before them."""
        while played and place.file in order and rank(moves[played].step.place) > rank(place):
            played -= 1
        for beat in moves[max(played, 1) : played + 2]:
            if beat.step.place == place:
                return beat
        if played + 1 < len(moves) and rank(moves[played + 1].step.place) < rank(place):
            played += 1  # after the refused move
        state = resumed.get(place) or (
            verdict.state if played + 1 == len(moves) else moves[played].step.state
        )
        return between.setdefault(played, {}).setdefault(place, _Beat(Step(None, (), (), state, place)))

    for finding in verdict.findings:
        if finding.move is None:
            beat_at(finding.place, finding.played).findings.append(finding)
    for remark in verdict.chat:
        beat_at(remark.place, remark.played).chat.append(remark)
    beats: list[_Beat] = []
    for index, move in enumerate(moves):
        others = between.get(index, {})
        beats += move, *(others[place] for place in sorted(others, key=rank))
    return beats


def _told(events: Sequence[Event]) -> Iterator[object]:
    """Sentences, and rolls. A roll against a threshold says all that its event's sentence does."""
    for event in events:
        rolls = event.rolls()
        yield from map(attrs.asdict, rolls)
        if all(roll.threshold is None for roll in rolls):
            yield from event.text().splitlines()
