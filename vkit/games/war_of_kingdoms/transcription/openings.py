"""What happened before the first log, where that log begins in set-up."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core.entries import Play
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.games.war_of_kingdoms.module import layout
from vkit.games.war_of_kingdoms.module.layout import NUMBERS
from vkit.games.war_of_kingdoms.ready import ready_cities
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, STRUCTURES, Figures
from vkit.games.war_of_kingdoms.transcription.observed import Observed


def in_set_up(observed: Observed) -> bool:
    return not observed.number("Turn") and observed.properties.get("Phase") in (layout.CITY, layout.ARMY)


def plays(observed: Observed, place: Place) -> Iterator[Play]:
    """The set-up so far, from where the pieces stand."""
    armies, active = observed.properties["Phase"] == layout.ARMY, observed.number("Active")
    for side, number in NUMBERS.items():
        city = (one for one in observed.tokens.values() if one.side == side and one.kind in STRUCTURES)
        for one in sorted(city, key=lambda one: one.kind != CAPITAL):
            yield from [Play(m.PlaceStructure(side, one.kind, one.at), (), place)] if one.at else ()
        yield from [Play(m.End(side), (), place)] if armies or number < active else ()
    for side, number in NUMBERS.items():
        if armies and (number < active or (number == active and not observed.number("Due"))):
            own = (one for one in observed.tokens.values() if one.side == side and not one.undrawn)
            army = {one.unit: one.at for one in own if one.unit and one.unit in observed.figures.units}
            yield from [Play(m.Draw(side), (observed.in_drawn_order(army),), place)] if army else ()
            yield from (Play(m.Deploy(side, unit, at), (), place) for unit, at in army.items() if at)
            yield from [Play(m.End(side), (), place)] if number < active else ()


def oddities(observed: Observed) -> Iterator[str]:
    """The subjects of the claims that no set-up can make true, unless the table is put right first."""
    figures = observed.figures
    yield from (f"{side} gold" for side, gold in observed.gold().items() if gold != figures.start_gold)
    for one in observed.tokens.values():
        plain = one.solid and one.side and one.strength == figures.full_strength(one.kind)
        if one.at and not (plain and one.confused < 0 and (one.unit or not one.ratings)):
            yield one.at


def warnings(
    game: AnyGame, setup: Setup[Figures], observed: Observed, unrecorded: list[Play], unseated: list[str]
) -> Iterator[Violation]:
    """What the rules allow, but nobody saw. The `unseated` sides have no player yet."""
    stamped = sum(isinstance(play.move, m.End | m.Draw) for play in unrecorded)
    built = (play.move for play in unrecorded if isinstance(play.move, m.PlaceStructure))
    shown = {(move.side, move.kind, move.target) for move in built}
    changed, message = shown, "The opening differs from the module's set-up."
    if observed.number("Serial") < stamped and (
        ready := ready_cities(game, setup)
    ):  # it was not laid out here
        due = {(piece.side or "", piece.kind, at) for at, piece in ready.pieces.items()}
        changed = shown ^ due
        told = [
            f"the {s} {kind} at {at} is {'gone' if (s, kind, at) in due else 'new'}"
            for s, kind, at in sorted(changed)
        ]
        message = f"The opening differs from the module's set-up: {'; '.join(told)}."
    else:
        changed = {one for one in shown if one[0] in unseated}
    for side in (side for side in SIDES if side in unseated and any(one[0] == side for one in changed)):
        message += f" {side.capitalize()}'s city was changed before {side} had a player."
    if changed:
        yield Violation("opening", message, {"pieces": [" ".join(one) for one in sorted(changed)]})
    for play in (play for play in unrecorded if play.outcome):
        line = game.format(setup, play.move, play.outcome)
        message = f"`{line}` was not recorded: it came before this log, and could have been chosen by hand."
        yield Violation("opening", message, {"moves": [line]})
