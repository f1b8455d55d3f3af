"""What the chat says when a piece is dropped. No drag is refused, but a plain breach of a rule is named."""

from __future__ import annotations

from vkit.games.war_of_kingdoms.module import common, hexes
from vkit.games.war_of_kingdoms.module.common import ON_FIELD, count, may_play, sorts
from vkit.games.war_of_kingdoms.module.layout import CITY, FIELD, NEVER, NUMBERS, OVER, PLAY
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, FORTIFICATIONS, LOCATIONS, Figures
from vkit.games.war_of_kingdoms.rules.siting import home_columns
from vkit.table.script import first, one_of, text
from vkit.vassal.values import quote

_OURS = {
    f'Phase=="{OVER}"': "the game is over (W9.1)",
    f"Side!=Active||!{may_play('Side')}": "it is not this player's to move now (W3.1)",
}
_TAKEN = {f"{hexes.value(hexes.HERE, 'Solid')}>1": "that hex is taken (W1.2)"}


def unit_report(f: Figures, kind: str, who: str) -> str:
    """The unit's property `arrives` is 1 if this drop deploys it."""
    rules = f.types[kind]
    doubts = {
        **_OURS,
        f"!({ON_FIELD})": "a unit that is in play stays on the map (W1.1)",
        "Due!=0": "the draw comes first (W3.3)",
        **_TAKEN,
        f"{hexes.value(hexes.HERE, 'Burning')}>0": "that hex is burning (W8.4)",
        f'(arrives==1||Phase!="{PLAY}")&&{common.from_capital(f, hexes.HERE)}!=1': (
            "a unit is deployed beside its Capital (W3.4)"
        ),
        f"arrives==1&&(Begun==Turn||{count('Troop==1&&Marched==Turn')}>0)": (
            "deploying is over once a unit has moved or acted (W3.4)"
        ),
    }
    if rules.needs:
        alike = one_of("Sort", [sorts(f)[name] for name, one in f.types.items() if one.needs == rules.needs])
        allowed = f"{count(f'Sort=={sorts(f)[rules.needs]}')}*{f.location_deployments}"
        used = count(f"Arrived==Turn&&{alike}")
        doubts[f'arrives==1&&Phase=="{PLAY}"&&{used}>{allowed}'] = f"no {rules.needs} is free for it (W3.5)"
    doubts |= {
        "Acted==Turn": "it has acted already (W3.6)",
        "Confused>=Turn": "it is confused (W7.5)",
        "Marched==Turn&&Since!=Serial": "it has moved already (W3.6)",
        f"Marched==Turn&&{hexes.distance('Home', hexes.HERE)}>{rules.move}": (
            f"it has only {rules.move} movement points (W4.1)"
        ),
    }
    return text(
        "{who} {how} {LocationName}.{doubt}",
        who=who,
        how='arrives==1?"is deployed at":"moves from "+OldLocationName+" to"',
        doubt=f'Arrived=={NEVER}?"":{_first(doubts)}',
    )


def structure_report(f: Figures, side: str | None, kind: str) -> str:
    doubts = {
        f'Phase!="{CITY}"&&OldZone=="{FIELD}"': "a structure stays where it was built (W1.4)",
        "true"
        if kind in FORTIFICATIONS
        else f'Phase!="{CITY}"': "a unit must build it, from its menu (W7.1)",
    }
    if side is not None:
        doubts |= _OURS | _TAKEN | (_capital_doubts(f, side) if kind == CAPITAL else _location_doubts(f))
    return text("{BasicName} is put at {LocationName}.{doubt}", doubt=f'{ON_FIELD}?{_first(doubts)}:""')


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


def _first(doubts: dict[str, str]) -> str:
    """The sentence of the first doubt whose test holds, or nothing."""
    return first({test: quote(f" <b>But {why}.</b>") for test, why in doubts.items()}, '""')
