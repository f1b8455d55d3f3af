"""From the logs of somebody's module to the entries of a game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from vkit.base.files import cited
from vkit.core.entries import Entry, Incident, Note, Start
from vkit.core.events import Violation
from vkit.core.frozenmap import FrozenMap
from vkit.core.game import AnyGame
from vkit.core.rulesets import Ruleset
from vkit.core.steps import Place
from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.published.binding import Binding
from vkit.games.hex_and_counter.published.timeline import Timeline, spot_in
from vkit.games.hex_and_counter.published.turns import TurnReader
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.state import State, placed
from vkit.table import Seen, gaps, undos
from vkit.table.published import Inferred
from vkit.vassal.logs.chain import Chain, Run
from vkit.vassal.state import Catalogue, Table
from vkit.vassal.state.table import Changes

_NEAR_LOGS = 4  # how far from a gap its effects may show: two turns of each side


def infer(game: AnyGame, rules: Ruleset, catalogue: Catalogue, chain: Chain) -> Inferred:
    """The scenario is that whose set-up is most like the first log's opening."""
    scenarios = [{"scenario": name} for name, _ in rules.root().get("scenarios", {}).items()]
    setups = [game.setup(rules, **options) for options in ({}, *scenarios)]
    table = Table(chain.runs[0].log.opening, catalogue)
    bindings = {index: Binding(setup.figures, rules.root(), catalogue) for index, setup in enumerate(setups)}
    chosen = min(bindings, key=lambda index: _unlike(bindings[index], table)) if scenarios else 0
    setup, timeline = setups[chosen], Timeline(bindings[chosen], chain)
    remarks = list(timeline.remarks)
    for run in (run for run in chain.runs if run.history.undone):
        table = timeline.table(run)
        warnings = undos.warnings(run, table, partial(_dice_shown, timeline, table))
        remarks += [one for found in warnings.values() for one in found]

    def dice(run: Run) -> list[str]:
        table = timeline.table(run)
        return [
            seen.result for step in run.steps if (seen := _dice_shown(timeline, table, table.apply(step)))
        ]

    return Inferred(setup, _entries(game, timeline, Place(chain.runs[0].log.file, None, 0)), remarks, dice)


def _unlike(binding: Binding, table: Table) -> int:
    shown = {
        (binding.name_of(piece, table), binding.spot(piece, table).hex) for piece in table.pieces.values()
    }
    due = {(binding.names[id], unit.hex) for id, unit in binding.figures.units.items() if unit.hex}
    return len(due ^ {(name, at) for name, at in shown if name and at})


def _entries(game: AnyGame, timeline: Timeline, place: Place) -> Iterator[Entry]:
    state, units = engine.start(timeline.figures), timeline.figures.units
    astray = [unit for unit, spot in timeline.opening.items() if spot != spot_in(state, unit)]
    if astray:
        state = _mid_game(timeline, state)
        shown = [
            f"{units[unit]} is {f'in {at}' if (at := timeline.opening[unit].hex) else 'off the map'}"
            for unit in astray
        ]
        message = (
            f"The first log does not begin with the set-up: {gaps.listed(shown)}. How that came about was not"
            " checked, and the logs do not show the turn: they are judged as from"
            f" turn {state.turn}, {state.phase}."
        )
        yield Start(state, place)
        yield Incident(Violation("opening", message, {"units": astray}), place, "unsure")
    if any(lasts == "game" and on == "hex" for on, lasts in timeline.figures.marks.values()):
        yield Note(
            "The logs do not show paths, so a hex that a unit passed through is that of its cheapest path.",
            place,
        )
    entries = (_with_gap(entry, timeline) for entry in TurnReader(game, timeline).entries(state))
    yield from map(_doubted, entries) if astray else entries


def _with_gap(entry: Entry, timeline: Timeline) -> Entry:
    """A missing log is read as play, so it shows as a fault in one of the turns around it."""
    if (
        not isinstance(entry, Incident)
        or entry.severity != "error"
        or "differences" in entry.violation.figures
    ):
        return entry
    here, found = entry.place.file, entry.violation
    order = {file: index for index, file in enumerate(dict.fromkeys(act.place.file for act in timeline.acts))}
    for act in timeline.acts:
        if act.gap and here in order and abs(order[act.place.file] - order[here]) <= _NEAR_LOGS:
            gap = f"{cited(act.place.file, here)} does not start where {cited(act.gap, here)} ends"
            message = f"{found.message} A log may be missing: {gap}."
            return Incident(Violation(found.rule, message, found.figures), entry.place)
    return entry


def _doubted(entry: Entry) -> Entry:
    """The turn, and any results still due, were guessed. A wrong guess makes legal play look illegal."""
    if not isinstance(entry, Incident) or entry.severity != "error":
        return entry
    found = entry.violation
    message = f"{found.message} This may be legal after all, since the logs begin in mid-game."
    return Incident(Violation(found.rule, message, found.figures), entry.place, "unsure")


def _mid_game(timeline: Timeline, start: State) -> State:
    """The opening as a position. The turn is the earliest by which all its units are due."""
    figures = timeline.figures
    shown = {unit: spot for unit, spot in timeline.opening.items() if spot.hex}
    turn = max([1, *(figures.units[unit].turn for unit in shown)])
    side = next((act.side for act in timeline.acts if act.side), start.side)
    phases = figures.the(Turns).phases_of(turn)
    held: dict[str, str] = {}
    shown = {
        u: s
        for u, s in shown.items()
        if held.setdefault(s.hex, figures.units[u].side) == figures.units[u].side
    }
    return placed(figures, {unit: spot.hex for unit, spot in shown.items()})._replace(
        turn=turn,
        phase=next((name for name in phases if figures.phases[name].side == side), phases[0]),
        eliminated=frozenset(start.units.keys() - shown.keys()),
        lost=FrozenMap({u: min(s.lost, len(figures.units[u].steps) - 1) for u, s in shown.items() if s.lost}),
        marks=start.marks,
    )


def _dice_shown(timeline: Timeline, table: Table, changes: Changes) -> Seen | None:
    values = [str(value) for roll in timeline.rolls(changes, table) for value in roll.values]
    return Seen("the die", " ".join(values)) if values else None
