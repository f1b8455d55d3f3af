"""`given` lines, which change the set-up into any position, and `claim` lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vkit.base.errors import InputError, unknown
from vkit.core.events import Violation
from vkit.core.frozenmap import FrozenMap
from vkit.core.words import Line
from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.notation.lines import read_number, read_units
from vkit.games.hex_and_counter.rules import engine, standing
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER, POINT, Figures
from vkit.games.hex_and_counter.rules.parameters import on_map
from vkit.games.hex_and_counter.rules.state import Debt, State, placed

_FORMS = 'a given line is "UNIT HEX", "turn 3 PHASE", "empty", "mark NAME …" or another form in the manual'


def read(figures: Figures, lines: Sequence[Line]) -> State:
    state, begun = engine.set_up(figures), False
    for number, words in lines:
        try:
            begun = begun or words == ["begun"]
            state = state if words == ["begun"] else _give(state, words)
        except InputError as error:
            raise error.at(None, number) from None
    change = Change(state.but(owed=()) if state.phase == OVER else state)
    if not begun and state.phase != OVER:
        engine.begin(change)
    engine.settle(change)
    return change.state


def _side(figures: Figures, word: str) -> str:
    if word not in figures.sides:
        raise unknown("side", word, figures.sides)
    return word


def _give(state: State, words: list[str]) -> State:
    figures = state.figures
    match words:
        case ["empty"]:
            cleared = placed(figures, {})
            return state.but(
                units=cleared.units, stacks=cleared.stacks, crowded=cleared.crowded, lost=cleared.lost
            )
        case ["turn", number, *rest]:
            phases = figures.the(Turns).phases_of(turn := read_number(number))
            if not phases:
                raise InputError(f"the game has turns 1 to {figures.turns}, not {turn}")
            if rest[:1] == [OVER]:
                return state.but(
                    turn=turn, phase=OVER, winners=tuple(_side(figures, side) for side in rest[1:])
                )
            if rest and " ".join(rest) not in phases:
                raise unknown(f"phase of turn {turn}:", " ".join(rest), phases)
            return state.but(turn=turn, phase=" ".join(rest) or phases[0], winners=())
        case ["arrived", *rest]:
            return state.but(arrived=read_units(figures, rest))
        case ["mark", name, *rest]:
            if name not in figures.marks:
                raise unknown("mark", name, figures.marks)
            if figures.marks[name][0] == "unit":
                return state.with_mark(name, read_units(figures, rest))
            on_hexes = figures.marks[name][0] == "hex"
            return state.with_mark(
                name, [on_map(word, figures) if on_hexes else _side(figures, word) for word in rest]
            )
        case ["owed" | "optional" as how, kind, side, amount, *rest]:
            if kind not in figures.creditors:
                raise unknown("debt", kind, figures.creditors)
            split = rest.index("at") if "at" in rest else len(rest)
            units = tuple(dict.fromkeys(read_units(figures, rest[:split])))
            hexes = tuple(on_map(word, figures) for word in rest[split + 1 :])
            debt = Debt(
                kind, _side(figures, side), units, hexes, min(read_number(amount), 100_000), how == "optional"
            )
            return state.but(owed=(*state.owed, debt))
        case [name, place, *rest] if len(rest) % 2 == 0:
            return _give_unit(
                state, read_units(figures, [name])[0], place, dict(zip(rest[::2], rest[1::2], strict=True))
            )
    raise InputError(_FORMS)


def _give_unit(state: State, name: str, place: str, more: dict[str, str]) -> State:
    unit = state.figures.units[name]
    to = None if place in ("eliminated", "exited", "absent") else on_map(place, state.figures)
    if to in state.enemies(unit.side):
        raise InputError(f"{to} holds an enemy of {name}; move that away first, or begin with given empty")
    for key in more.keys() - {"lost", "spent"}:
        raise unknown("word", key, ("lost", "spent"))
    lost = read_number(more.get("lost", "0")) if to else 0
    if lost >= len(unit.steps):
        raise InputError(f"{name} has only {len(unit.steps)} steps")
    spent = {other: cost for other, cost in state.spent.items() if other != name}
    if "spent" in more:
        whole, _, part = more["spent"].partition("/")
        spent[name] = read_number(whole) * POINT // (read_number(part or "1") or 1)
    state = state.put(name, to).with_lost(name, lost)
    return state.but(
        eliminated=state.eliminated | {name} if place == "eliminated" else state.eliminated - {name},
        exited=state.exited | {name} if place == "exited" else state.exited - {name},
        spent=FrozenMap(spent),
    )


def place(state: State, name: str) -> str:
    """A unit's hex, or else what has become of it."""
    gone = "eliminated" if name in state.eliminated else "exited" if name in state.exited else "absent"
    return state.units.get(name, gone)


def write(state: State) -> list[str]:
    return [f"given {' '.join(words)}" for words in _lines(state)]


def _lines(state: State) -> Iterator[Sequence[str]]:
    figures = state.figures
    yield "turn", str(state.turn), state.phase, *state.winners
    if figures.having["begin"]:
        yield ["begun"]
    yield ["empty"]
    for name in figures.units:
        more = ["lost", str(state.lost[name])] if name in state.lost else []
        if (spent := state.spent.get(name)) is not None:
            more += ["spent", f"{spent}/{POINT}" if spent % POINT else str(spent // POINT)]
        if more or place(state, name) != "absent":
            yield name, place(state, name), *more
    if state.arrived:
        yield "arrived", *state.arrived
    for name, (_, lasts) in sorted(figures.marks.items()):
        if name in state.marks or (lasts == "game" and figures.having["start"]):
            yield "mark", name, *sorted(state.marked(name))
    for kind, side, units, hexes, amount, optional in state.owed:
        yield (
            "optional" if optional else "owed",
            kind,
            side,
            str(amount),
            *units,
            *(("at", *hexes) if hexes else ()),
        )


def claim(state: State, words: list[str]) -> Violation | None:
    """Judge `UNIT HEX`, `UNIT eliminated`, `UNIT lost 1`, `turn 3`, `turn 3 PHASE` or `SIDE score 41`."""
    figures = state.figures
    match words:
        case ["turn", number, *phase]:
            said = " ".join([str(read_number(number)), *phase])
            what, true = "The turn is", f"{state.turn} {state.phase}" if phase else str(state.turn)
        case [side, "score", number]:
            total = standing.scores(state).get(_side(figures, side), {"total": 0})["total"]
            what, true, said = f"The score of {side} is", str(total), number
        case [name, "lost", number]:
            lost = state.lost.get(read_units(figures, [name])[0], 0)
            what, true, said = f"The steps that {name} has lost are", str(lost), str(read_number(number))
        case [name, where]:
            said = where if where in ("eliminated", "exited", "absent") else on_map(where, figures)
            true = place(state, read_units(figures, [name])[0])
            what = f"{figures.units[name]} is{' in' * (name in state.units)}"
        case _:
            raise InputError(
                'a claim is "UNIT HEX", "UNIT eliminated", "UNIT lost 1", "turn 3" or "SIDE score 41"'
            )
    if said == true:
        return None
    return Violation("claim", f"{what} {true}, not {said}.", {"claimed": said, "actual": true})
