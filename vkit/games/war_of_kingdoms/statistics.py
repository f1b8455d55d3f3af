"""What a simulation counts in one game. It is all read from the events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vkit.core.rulesets import Ruleset
from vkit.core.statistics import Sample
from vkit.core.steps import Step
from vkit.games.war_of_kingdoms.rules import events as e
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import FORTIFICATIONS, LOCATIONS, SIDES
from vkit.games.war_of_kingdoms.rules.state import State

_YIELDS = {
    "village": "gold",
    "barracks": "draws",
    "haystack": "damage",
    "hayball": "damage",
    "tower": "damage",
}


def samples(rules: Ruleset, start: State, history: Sequence[Step]) -> Iterator[Sample]:
    """Wins by faction, and the use and yield of units, actions and buildings. Damage is to the enemy."""
    figures, tally = start.figures, _Tally()
    for step in history:
        tally.add(start, step)
        start = step.state
    yield from _wins(start)
    n = tally.counts
    for kind in figures.types:
        deployed, key = n[kind, "deploy"], _first_name(rules, kind)
        yield Sample("Units", kind, "deployed a game", deployed, key=key)
        yield Sample("Units", kind, "attacks a unit", n[kind, "attacks"], deployed, key=key)
        yield Sample("Units", kind, "damage a unit", n[kind, "damage"], deployed, key=key)
        yield Sample("Units", kind, "destroyed", n[kind, "destroyed"], deployed, share=True, key=key)
    n = tally.actions
    for name in ("attack", *figures.specials, "ignite", *(("shoot",) if "tower" in figures.prices else ())):
        yield Sample("Attacks", name, "uses a game", n[name, "uses"])
        for column in ("damage", "strength lost", "gold"):
            yield Sample("Attacks", name, f"{column} a use", n[name, column], n[name, "uses"])
    for name, result in (("replenish", "strength"), ("confuse", "units")):
        yield Sample("Other actions", f"{name} ({result})", "uses a game", n[name, "uses"])
        yield Sample("Other actions", f"{name} ({result})", "yield a use", n[name, "yield"], n[name, "uses"])
    n = tally.counts
    for kind in (*LOCATIONS, *FORTIFICATIONS):
        if kind in figures.prices:
            row = f"{kind} ({_YIELDS.get(kind, 'deployments' if kind in LOCATIONS else 'attacks taken')})"
            made = n[kind, "place"] + n[kind, "build"]
            yield Sample("Buildings", row, "placed a game", n[kind, "place"])
            yield Sample("Buildings", row, "built a game", n[kind, "build"])
            yield Sample("Buildings", row, "yield each", n[kind, "yield"], made)
            yield Sample("Buildings", row, "destroyed", n[kind, "destroyed"], made, share=True)


def _first_name(rules: Ruleset, kind: str) -> str:
    """W10.1: a type's name before any `rename`. One that took a name that was left free is a new type."""
    for document in rules.documents:
        former = {new.text(): old for old, new in document.root().get("rename", {}).items()}
        kind = former.get(kind, f"new {kind}" if kind in former.values() else kind)
    return kind


def _wins(end: State) -> Iterator[Sample]:
    factions, done = end.figures.sides, end.winner is not None
    for side in SIDES:
        yield Sample(
            "Wins by faction", factions[side] or "none", "wins", end.winner == side, done, share=True
        )
        yield Sample(
            "Wins by faction", factions[side] or "none", f"as {side}", end.winner == side, done, share=True
        )
    first, second = sorted(SIDES, key=lambda side: factions[side] or "")
    pair = f"{factions[first]} against {factions[second]}"
    yield Sample("Wins by pair of factions", pair, "the first wins", end.winner == first, done, share=True)


class _Tally:
    """Counts by kind of piece, and by action."""

    def __init__(self) -> None:
        self.counts: dict[tuple[str, str], int] = defaultdict(int)
        self.actions: dict[tuple[str, str], int] = defaultdict(int)

    def add(self, before: State, step: Step) -> None:
        move, counts = step.move, self.counts
        action = move.special if isinstance(move, m.Attack) and move.special else move.action
        self.actions[action, "uses"] += 1
        for event in step.events:
            match event:
                case e.Moved():  # the commonest by far
                    pass
                case e.TurnBegan():
                    counts["village", "yield"] += event.income
                case e.Drew() if before.turn:
                    counts["barracks", "yield"] += len(event.units)
                case e.Entered():
                    counts[event.piece.kind, event.how] += 1
                    if len(step.state.deployed) > len(before.deployed):
                        counts[before.figures.types[event.piece.kind].needs or "", "yield"] += 1
                case e.Paid():
                    self.actions[action, "gold"] += event.price
                case e.Replenished():
                    self.actions[action, "yield"] += event.gain
                case e.Confused():
                    self.actions[action, "yield"] += 1
                case e.Rolled(purpose="attack"):
                    counts[event.piece.kind, "attacks"] += 1
                    counts["wall", "yield"] += event.against.kind == "wall"
                case e.Damaged():
                    self._damage(before, move, action, event)

    def _damage(self, before: State, move: m.Aimed, action: str, event: e.Damaged) -> None:
        self.counts[event.piece.kind, "destroyed"] += not event.strength
        if event.cause == "strike back":
            self.counts[before.pieces[move.target].kind, "damage"] += event.loss
        if event.piece.side == move.side:
            self.actions[action, "strength lost"] += event.loss
        elif event.piece.side:
            self.actions[action, "damage"] += event.loss
            self.counts[before.pieces[move.origin].kind, "damage"] += event.loss
            if isinstance(move, m.Ignite | m.Shoot):
                means = move.tower if isinstance(move, m.Shoot) else move.target
                self.counts[before.pieces[means].kind, "yield"] += event.loss
