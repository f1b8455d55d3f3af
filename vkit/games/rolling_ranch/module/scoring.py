"""The unseen piece that counts a sheet and scores it (R5)."""

from __future__ import annotations

from vkit.games.rolling_ranch.module import common, names
from vkit.games.rolling_ranch.rules.figures import (
    ANIMALS,
    BARNS,
    BUILDINGS,
    GREENHOUSES,
    WAREHOUSE_USES,
    WAREHOUSES,
    Goal,
)
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.script import Script, any_of, count, first, flag, lookup, total
from vkit.vassal import traits as t
from vkit.vassal.values import Key

BASE = 100
"""A pen's `Tally_` has two decimal digits for each kind of animal, and two for its buildings."""
_WEIGHT = {animal: BASE**place for place, animal in enumerate(ANIMALS)}
_BUILDING = BASE ** len(ANIMALS)


def held(pen: str, animal: str) -> str:
    """How many of a kind a pen holds."""
    return f"Tally_{pen}/{_WEIGHT[animal]}%{BASE}"


def _animals(pen: str) -> str:
    return total(held(pen, animal) for animal in ANIMALS)


def room(match: Match, pen: str) -> str:
    """How many spaces of a pen are empty."""
    return f"({len(match.sheet.pens[pen])}-{_animals(pen)}-Tally_{pen}/{_BUILDING})"


def _counting(script: Script, match: Match) -> Key:
    """Count each pen, and find the buildings. `Drawn_` is a barn's choice, or else its pen's size."""
    sheet, marks = match.sheet, [names.mark(space) for space in names.space_ids(match.sheet)]

    def weight(mark: str) -> str:
        animals = {f"{mark}=={code}": _WEIGHT[animal] for code, animal in enumerate(ANIMALS, 1)}
        return first({f"{mark}==0": 0, **animals}, _BUILDING)

    def drawn(building: str) -> str:
        codes = [code for code, (name, _) in enumerate(names.MARKS, 1) if name == building]
        if building in BARNS:
            return first({any_of(f"{m}=={code}" for m in marks): n for n, code in enumerate(codes, 1)}, 0)
        pens = sheet.pens.values()
        return first({any_of(f"{marks[index]}=={codes[0]}" for index in pen): len(pen) for pen in pens}, 0)

    tallies = {pen: total(weight(marks[index]) for index in spaces) for pen, spaces in sheet.pens.items()}
    return script.do(
        *(
            script.when(f'Pen=="{pen}"||Verb=="-"', script.set(f"Tally_{pen}", tally))
            for pen, tally in tallies.items()
        ),
        script.set("Empty", total(room(match, pen) for pen in sheet.pens)),
        script.when(
            'Verb!="rescue"&&Verb!="breed"',
            *(script.set(f"Drawn_{building}", drawn(building)) for building in BUILDINGS),
        ),
    )


def _pen_points(match: Match, pen: str) -> str:
    """R5.1 to R5.3: a point an animal, and what the table gives beyond that."""
    rules, size = match.rules, len(match.sheet.pens[pen])
    beyond = {n * _WEIGHT[kind]: rules.score[kind][n - 1] - n for kind in ANIMALS for n in range(1, size + 1)}
    table = lookup(f"Tally_{pen}%{_BUILDING}", beyond)
    if rules.unfinished_pens != "table":
        table = f"({room(match, pen)}==0?{table}:0)"
    return f"{_animals(pen)}+{table}"


def _progress(match: Match, goal: Goal) -> str:
    pens = match.sheet.pens
    if goal.animal is None:
        return _buildings()
    if goal.counts == "animals":
        return total(held(pen, goal.animal) for pen in pens)
    return count(
        f"{room(match, pen)}==0&&{_animals(pen)}>0&&{held(pen, goal.animal)}=={_animals(pen)}" for pen in pens
    )


def _buildings() -> str:
    return count(f"Drawn_{name}>0" for name in BUILDINGS)


def _mission_points(match: Match) -> str:
    """R5.6. `Mission` is 0 until the card is revealed, so the score gives no secret away."""
    cards: dict[Goal, list[int]] = {}
    for number, goals in match.rules.missions.items():
        for goal in goals:
            cards.setdefault(goal, []).append(number)
    return total(
        f"({any_of(f'Mission=={n}' for n in numbers)}"
        f"&&{_progress(match, goal)}>={goal.at_least}?{goal.points}:0)"
        for goal, numbers in cards.items()
    )


def _scoring(script: Script, match: Match) -> Key:
    """Work out the score by category, and `Rank`, which orders the players as R6.2 does."""
    greenhouses = count(f"Drawn_{name}>0" for name in GREENHOUSES)
    warehouses = total(f"(Drawn_{w}>0?Drawn_{w}+{WAREHOUSE_USES}-Used_{w}:0)" for w in WAREHOUSES)  # R5.4
    return script.do(
        script.set("Pens", total(f"({_pen_points(match, pen)})" for pen in match.sheet.pens)),
        script.update("Warehouses", warehouses),
        script.update("Greenhouses", lookup(greenhouses, dict(enumerate(match.rules.greenhouses, 1)))),
        script.when("Mission+Goals>0", script.set("Goals", _mission_points(match))),
        script.update("Score", "Pens+Warehouses+Greenhouses+Goals+Adjustment"),
        script.update("Rank", f"Score*16+{flag('Empty==0')}*8+{_buildings()}"),
    )


def scorer(match: Match) -> list[t.Trait]:
    """Follows up the seat's order or, while it has had none, counts the whole sheet."""
    script = Script("scorer")
    common.read_order(script, "Verb", "Pen")
    marked = any_of(f'Verb=="{verb}"' for verb in ("rescue", "breed", "build", "rub", names.NONE))
    script.on(
        common.SCORE,
        script.when(marked, _counting(script, match)),
        _scoring(script, match),
        when='Verb!="cross"',
    )
    return script.traits()
