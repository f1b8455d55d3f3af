"""What the chat says when a piece is dropped. No drag is refused, but a breach of a rule is named."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.module import common, hexes, paths
from vkit.games.war_of_kingdoms.module.common import ON_FIELD, count, may_play, sorts
from vkit.games.war_of_kingdoms.module.layout import CITY, FIELD, NUMBERS, OVER, PLAY
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, FORTIFICATIONS, LOCATIONS, Figures
from vkit.games.war_of_kingdoms.rules.siting import home_columns
from vkit.table.parts import marks
from vkit.table.script import Script, first, lookup, one_of, text
from vkit.vassal import traits as t
from vkit.vassal.values import quote

_OVER = {f'Phase=="{OVER}"': "the game is over (W9.1)"}


def _out_of_turn(side: str) -> dict[str, str]:
    return {f"{side}!=Active||!{may_play('Active')}": "it is not this player's to move now (W3.1)"}


def _taken(at: str) -> dict[str, str]:
    return {f"{hexes.value(at, 'Solid')}>1": "that hex is taken (W1.2)"}


def move_checker(f: Figures) -> list[t.Trait]:
    """The unseen piece that warns of the unit which was dropped in the hex `To`, or with 0 off the map.

    Every log holds every unit's traits, so these are kept out of them.
    """
    s = Script("checker")

    def unit(name: str) -> str:
        return hexes.value("To", name)

    arrives, marched = f"{unit('arrives')}==1", f"{unit('Marched')}==Turn"
    doubts = {
        **_OVER,
        "To==0": "a unit that is in play stays on the map (W1.1)",
        **_taken("To"),
        **_out_of_turn(unit("Side")),
        "Due!=0": "the draw comes first (W3.3)",
        f"{unit('Burning')}>0": "that hex is burning (W8.4)",
        f'({arrives}||Phase!="{PLAY}")&&{common.from_capital(f, "To")}!=1': (
            "a unit is deployed beside its Capital (W3.4)"
        ),
        f"{arrives}&&(Begun==Turn||{count('Troop==1&&Marched==Turn')}>0)": (
            "deploying is over once a unit has moved or acted (W3.4)"
        ),
    }
    for needed in dict.fromkeys(kind.needs for kind in f.types.values() if kind.needs):
        alike = [sorts(f)[name] for name, kind in f.types.items() if kind.needs == needed]
        allowed = f"{count(f'Sort=={sorts(f)[needed]}')}*{f.location_deployments}"
        used = count(f"Arrived==Turn&&{one_of('Sort', alike)}")
        test = f'{arrives}&&Phase=="{PLAY}"&&{one_of(unit("Sort"), alike)}&&{used}>{allowed}'
        doubts[test] = f"no {needed} is free for it (W3.5)"
    doubts |= {
        f"{unit('Acted')}==Turn": "it has acted already (W3.6)",
        f"{unit('Confused')}>=Turn": "it is confused (W7.5)",
        f"{marched}&&{unit('Since')}!=Serial": "it has moved already (W3.6)",
    }
    too_far = text(
        "<b>But no open path from {home} is within its {points} movement points (W4.1).</b>",
        home=hexes.name("home"),
    )
    s.on(
        common.CHECK,
        s.let("doubt", first({test: number for number, test in enumerate(doubts, 1)}, 0)),
        s.when("doubt>0", s.say(lookup("doubt", dict(enumerate(map(_but, doubts.values()), 1)), '""'))),
        s.when(
            f"doubt==0&&{marched}",
            s.let("home", unit("Home")),
            s.let(
                "points", lookup(unit("Sort"), {sorts(f)[name]: kind.move for name, kind in f.types.items()})
            ),
            paths.search(s, f, "home", "To", "points"),
            s.when(f"!({paths.FOUND})", s.say(too_far)),
        ),
    )
    return [marks(Checker=1), *s.traits()]


def structure_report(f: Figures, side: str | None, kind: str) -> str:
    doubts = {
        f'Phase!="{CITY}"&&OldZone=="{FIELD}"': "a structure stays where it was built (W1.4)",
        "true"
        if kind in FORTIFICATIONS
        else f'Phase!="{CITY}"': "a unit must build it, from its menu (W7.1)",
    }
    if side is not None:
        doubts |= _OVER | _out_of_turn("Side") | _taken(hexes.HERE)
        doubts |= _capital_doubts(f, side) if kind == CAPITAL else _location_doubts(f)
    doubt = first(
        {f"!({ON_FIELD})": '""', **{test: f'" "+{_but(why)}' for test, why in doubts.items()}}, '""'
    )
    return text("{BasicName} is put at {LocationName}.{doubt}", doubt=doubt)


def _capital_doubts(f: Figures, side: str) -> dict[str, str]:
    columns = home_columns(f, side)
    column = hexes.column(hexes.HERE)
    home = f"{'first' if NUMBERS[side] == 1 else 'last'} {len(columns)}"
    return {
        f"{count(f'Sort=={sorts(f)[CAPITAL]}')}>1": "a side has one Capital (W2.1)",
        f"{column}<{columns[0]}||{column}>{columns[-1]}": f"it stands in the {home} columns (W2.2)",
    }


def _location_doubts(f: Figures) -> dict[str, str]:
    least, most = f.location_distance
    away = common.from_capital(f, hexes.HERE)
    return {
        f"{count(one_of('Sort', [sorts(f)[kind] for kind in LOCATIONS]))}>{f.max_locations}": (
            f"a side has at most {f.max_locations} Locations (W2.3)"
        ),
        f"{away}<{least}||{away}>{most}": f"it stands {least} to {most} hexes from its Capital (W2.4)",
    }


def _but(why: str) -> str:
    return quote(f"<b>But {why}.</b>")
