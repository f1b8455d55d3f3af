"""The unseen piece that works out what a player may do and must do, and says so on the sheet."""

from __future__ import annotations

from enum import IntEnum

from vkit.games.rolling_ranch.module import common, names, scoring
from vkit.games.rolling_ranch.module.common import ANY_SPACE, BIT, sources
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BUILDINGS, RESOURCES, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.script import Script, any_of, count, first, flag, joined, total
from vkit.vassal import traits as t
from vkit.vassal.values import Key, quote

FREE_SEAT = "If this sheet is yours, click Take a mission to join the game."
TO_JOIN = "to join"
_MORE = "(May_wood+May_nail>0||BonusChicken>0&&Empty>0)"


class Stage(IntEnum):
    """Where a seat stands. From `BUILD` on, the next roll waits for it."""

    FREE = 0
    OVER = 1
    READY = 2
    BUILD = 3
    ACT = 4
    ACT_OR_PASS = 5
    MORE = 6
    BREED = 7


_STATUS = {
    f"Stage=={Stage.FREE}&&Expected>0": TO_JOIN,
    f"Stage=={Stage.OVER}&&Rank==TopRank": "WINS",
    f"Stage=={Stage.READY}": "ready",
    f"Stage=={Stage.BUILD}": "to build",
    f"Stage=={Stage.ACT}||Stage=={Stage.ACT_OR_PASS}": "to act",
    f"Stage=={Stage.MORE}": "deciding",
    f"Stage=={Stage.BREED}": "to breed",
}


def open_boxes(match: Match, building: str) -> str:
    cost = match.rules.costs[building]
    return f"({cost.wood + cost.nail}-{total(names.crossed(building, resource) for resource in RESOURCES)})"


def crossable(match: Match, building: str, resource: str) -> str:
    """Whether a building has such a box open, and room on the sheet should it be the last (R4.1, R4.2)."""
    cost = getattr(match.rules.costs[building], resource)
    return f"({names.crossed(building, resource)}<{cost}&&(Spare>0||{open_boxes(match, building)}>1))"


def _nurseries(match: Match) -> list[str]:
    """The pens that can hold a pair and its young."""
    return [pen for pen, spaces in match.sheet.pens.items() if len(spaces) > 2]


def _young(match: Match, pen: str) -> str:
    """The kinds that have yet to breed in a pen (R3.2, R3.3)."""
    due = total(
        f'({scoring.held(pen, kind)}>1&&!GetString("Bred").contains("/{pen}:{kind}")?{BIT[kind]}:0)'
        for kind in ANIMALS
    )
    return f'Acted>0&&Pending==""&&!{_MORE}&&Bred!="all"&&{scoring.room(match, pen)}>0?{due}&Breeders:0'


def offer() -> str:
    """What the dice give, in words."""
    one, other = '"a "+BlueAnimal+" in a "+Yellow', '"a "+YellowAnimal+" in a "+Blue'
    return f'{one}+(Blue==Yellow&&BlueAnimal==YellowAnimal?"":" or "+{other})'


def _boxes(wood: str, nail: str) -> str:
    return joined(
        {
            f"{wood}>0": f'{wood}+" wood"',
            f"{wood}>0&&{nail}>0": '" and "',
            f"{nail}>0": f'{nail}+({nail}>1?" nails":" nail")',
        }
    )


def _prompt(match: Match) -> str:
    boxes = _boxes("WoodLeft*May_wood", "NailLeft*May_nail")
    may_cross = "WoodLeft*May_wood+NailLeft*May_nail>0"
    options = joined(
        {
            "MayRescue": f'"Click a lit space: "+{offer()}+". "',
            may_cross: f'(MayRescue?"Or":"Click")+" lit boxes: "+{boxes}+". "',
            f"Stage=={Stage.ACT_OR_PASS}": '(MayRescue?"Or pass.":"The dice give you nothing: pass.")',
        }
    )
    breed = joined({f"Young_{pen}>0": f'" {pen}"' for pen in _nurseries(match)})
    cases = {
        f"Stage=={Stage.FREE}": quote(FREE_SEAT),
        f"Stage=={Stage.OVER}": '"The game is over. "+(Rank==TopRank?"This sheet wins":"This sheet ends")'
        '+" with "+Score+" points."',
        f"Stage=={Stage.READY}": quote("Nothing more to do. Anyone may roll once everyone is ready."),
        f"Stage=={Stage.BUILD}": '"Complete:"+Pending+". Click an empty space to draw it."',
        f"Stage=={Stage.MORE}": f'({may_cross}?"You may still cross "+{boxes}+". Then click Done."'
        ':BonusChicken>0?"Click an empty space for the chicken, or click Done.":"Click lit boxes, or Done.")',
        f"Stage=={Stage.BREED}": f'"Two hearts: click a lit space to draw each young. Pens:"+{breed}+"."',
    }
    return first(cases, options)


def _bonuses() -> str:
    """The second line of advice: the bonuses at hand, and a word on breeding to come."""
    return joined(
        {
            "BonusWood>0&&May_wood>0": '"Barn 1: also cross "+BonusWood+" wood. "',
            "BonusChicken>0&&Empty>0": '"Barn 1: also a chicken. "',
            "BonusNail>0&&May_nail>0": '"Barn 2: also cross a nail. "',
            "BonusAnimal>0": '"Barn 2: any animal. "',
            "Ready_warehouse1+Ready_warehouse2>0": '"Warehouse: right-click a space. "',
            f"Breeders>0&&Stage>{Stage.READY}&&Stage<{Stage.BREED}": '"Two hearts: breed last."',
        }
    )


def _advising(script: Script, match: Match) -> Key:
    sheet, ids = match.sheet, names.space_ids(match.sheet)
    undrawn = {name: f"{open_boxes(match, name)}==0&&Drawn_{name}==0" for name in BUILDINGS}
    script.define(
        "MayRescue",
        any_of(
            f"((Blue=={number}||Yellow=={number})&&{any_of(f'{names.mark(ids[i])}==0' for i in spaces)})"
            for number, spaces in sheet.numbered.items()
        ),
    )
    may = {
        resource: flag(
            f"{any_of(sources(resource).values())}"
            f"&&{any_of(crossable(match, name, resource) for name in BUILDINGS)}"
        )
        for resource in RESOURCES
    }
    hints = {
        number: f'Pending!=""?{ANY_SPACE}:Acted>0?0:'
        f"(Yellow=={number}?BlueKind:0)|(Blue=={number}?YellowKind:0)"
        for number in sheet.numbered
    }
    young = any_of(f"Young_{pen}>0" for pen in _nurseries(match))
    may_pass = "DiceWood+DiceNail==0||!MayRescue&&DiceWood*May_wood+DiceNail*May_nail==0"  # R2.5
    stage = {
        "Joined==0": Stage.FREE,
        'Pending!=""': Stage.BUILD,
        f"Acted==0&&({may_pass})": Stage.ACT_OR_PASS,
        "Acted==0": Stage.ACT,
        _MORE: Stage.MORE,
        young: Stage.BREED,
        "Over>0": Stage.OVER,
    }
    return script.do(
        script.update(
            "Pending", joined({f"{test}&&Empty>0": f'" {name}"' for name, test in undrawn.items()})
        ),
        script.update("Spare", f"Math.max(0,Math.min(1,Empty-{count(undrawn.values())}))"),
        *(script.update(f"May_{resource}", code) for resource, code in may.items()),
        *(script.update(f"Hint_{number}", code) for number, code in hints.items()),
        script.when(
            f"Breeders>0||{young}",
            *(script.update(f"Young_{pen}", _young(match, pen)) for pen in _nurseries(match)),
        ),
        script.update("Stage", first(stage, Stage.READY)),
        script.update("Status", first({test: quote(text) for test, text in _STATUS.items()}, '""')),
        script.update("Prompt", _prompt(match)),
        script.update("Extra", _bonuses()),
    )


def _begin_round(script: Script) -> Key:
    """Deal out what the roll gives. Only buildings that stand by now give a bonus (R4.4, R4.5)."""
    double = "Blue==Yellow"
    return script.do(
        script.update("Acted", 0),
        *(script.update(name, '""') for name in ("Bred", "Built", "Served")),
        script.update("WoodLeft", "DiceWood"),
        script.update("NailLeft", "DiceNail"),
        script.update("BonusWood", f"2*{flag(f'{double}&&Drawn_barn1==1')}"),
        script.update("BonusChicken", flag(f"{double}&&Drawn_barn1==2")),
        script.update("BonusNail", flag(f"{double}&&Drawn_barn2==1")),
        script.update("BonusAnimal", flag(f"{double}&&Drawn_barn2==2")),
        *(script.update(f"Ready_{w}", flag(f"Drawn_{w}>0&&Used_{w}<{WAREHOUSE_USES}")) for w in WAREHOUSES),
    )


def adviser(match: Match) -> list[t.Trait]:
    script = Script("adviser")
    script.on(common.ADVISE, _advising(script, match))
    script.on(common.NEW_ROUND, _begin_round(script), common.ADVISE)
    return script.traits()
