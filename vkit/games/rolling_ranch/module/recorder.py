"""The unseen piece that records a seat's orders and changes its sheet."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.games.rolling_ranch.module import advice, common, names
from vkit.games.rolling_ranch.module.common import role
from vkit.games.rolling_ranch.rules.figures import BUILDINGS, RESOURCES, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.script import Script, total
from vkit.vassal import traits as t
from vkit.vassal.values import Key, expr

_EXTRAS = ("WoodLeft", "NailLeft", "BonusWood", "BonusNail", "BonusChicken")
_ACTIONS = ("BonusAnimal", *(f"Ready_{name}" for name in WAREHOUSES))
_CROSSED = '"Crossed_"+What+"_"+Where'


def seat_properties(match: Match, seat: int) -> dict[str, object]:
    """The properties of a free seat, with their values. The table waits for an `Expected` player to join."""
    sheet, player = match.sheet, match.players[seat - 1]
    named = not names.is_counted(player)
    zeros = [
        *map(names.mark, names.space_ids(sheet)),
        *(names.crossed(building, resource) for building in BUILDINGS for resource in RESOURCES),
        *(f"Used_{name}" for name in WAREHOUSES),
        *(f"Drawn_{name}" for name in BUILDINGS),
        *(f"{prefix}_{pen}" for prefix in ("Tally", "Young") for pen in sheet.pens),
        *(f"Hint_{number}" for number in sheet.numbered),
        *(f"May_{resource}" for resource in RESOURCES),
        *(*_EXTRAS, *_ACTIONS, "Joined", "Mission", "Serial", "Stage", "Pressed", "Spare"),
        *("Pens", "Warehouses", "Greenhouses", "Goals", "Adjustment", "Score", "Rank"),
    ]
    return {
        **dict.fromkeys(zeros, 0),
        **dict.fromkeys(("Stamp", "Choice", "Pending", "Bred", "Built", "Served", "Extra"), ""),
        **dict.fromkeys(("Side", "Name"), names.side(player)),
        **dict.fromkeys(("Named", "Expected"), int(named)),
        "Listed": f", {names.side(player)}",
        "Seat": seat,
        "Player": player,
        "Status": advice.TO_JOIN if named else "",
        "Acted": 1,
        "Empty": len(sheet.spaces),
        "Order": names.Order(names.NONE),
        "Crossing": names.NONE,
        "Prompt": advice.FREE_SEAT,
    }


def recorder(sides: Sequence[str]) -> list[t.Trait]:
    """Stamps the seat's `Order`, carries it out, and has the score and the advice brought up to date."""
    script = Script(names.RECORDER)
    common.read_order(script, "Verb", "What", "Where", "Using", "Pen")
    score = script.tell(role("scorer", "current-zone"), common.SCORE)
    advise = script.tell(role("adviser", "current-zone"), common.ADVISE)
    script.on(
        common.OBEY,
        script.set("Serial", "Serial+1"),
        script.set("Stamp", f'Serial+" "+{common.actor(sides)}+" "+Round+" "+Blue+" "+Yellow+" "+Order'),
        *_carry_out(script),
        score,
        advise,
    )
    script.on(common.REFRESH, score, advise)
    return script.traits()


def _carry_out(script: Script) -> list[Key]:
    def clear(*properties: str) -> list[Key]:
        return [script.update(name, 0) for name in properties]

    def spend(name: str) -> Key:
        return script.set(name, f"Math.max({name}-1,0)")

    code = total(
        f'(What=="{name}"&&Using=="{bonus}"?{code}:0)' if bonus else f'(What=="{name}"?{code}:0)'
        for code, (name, bonus) in enumerate(names.MARKS, 1)
    )
    act = script.do(script.update("Acted", 1), *clear(*_ACTIONS))
    finish = script.do(act, *clear(*_EXTRAS))
    used = expr('"Used_"+Using'), f'Math.min(GetProperty("Used_"+Using)+1,{WAREHOUSE_USES})'
    corrected = f'Math.max(0,Math.min(GetProperty("Used_"+What)+(Where=="more"?1:-1),{WAREHOUSE_USES}))'
    steps = {
        'Verb=="rescue"||Verb=="breed"||Verb=="build"||Verb=="rub"': [
            script.set(expr('"Mark_"+Where'), code)
        ],
        'Verb=="build"': [script.set("Built", 'Built+"/"+What')],
        'Using=="barn1"||Using=="barn2"': [script.set("Served", 'Served+"/"+Using')],
        'Verb=="rescue"&&Using=="barn1"': clear("BonusChicken"),
        'Verb=="rescue"&&Using!="barn1"||Verb=="pass"': [act, *clear("WoodLeft", "NailLeft")],
        'Verb=="rescue"&&GetString("Using").startsWith("warehouse")': [script.set(*used)],
        'Verb=="pass"&&BonusWood==1': clear("BonusWood"),  # a half-used bonus does not straddle a pass
        'Verb=="breed"': [script.set("Bred", 'Bred+"/"+Pen+":"+What'), *clear(*_EXTRAS)],
        'Verb=="cross"': [
            script.set(expr(_CROSSED), f"GetProperty({_CROSSED})+1"),
            script.update("Crossing", "Using"),
            script.when('Using=="-"', act),
            script.when('Using=="-"&&Where=="wood"', spend("WoodLeft")),
            script.when('Using=="-"&&Where=="nail"', spend("NailLeft")),
            script.when('Using=="barn1"', spend("BonusWood")),
            script.when('Using=="barn2"', spend("BonusNail")),
        ],
        'Verb=="uncross"': [script.set(expr(_CROSSED), f"GetProperty({_CROSSED})-1")],
        'Verb=="done"': [finish],
        'Verb=="skip"': [finish, script.set("Bred", '"all"')],
        'Verb=="use"': [script.set(expr('"Used_"+What'), corrected)],
        'Verb=="adjust"': [script.set("Adjustment", 'Adjustment+(Where=="more"?1:-1)')],
        'Verb=="leave"&&Joined==0&&Serial==1': clear("Serial"),  # a free seat, as if never expected
        'Verb=="leave"': clear("Joined", "Expected", "Mission"),
        'Verb=="join"': [script.set("Joined", 1)],
        'Round>0&&(Verb=="reopen"||Verb=="join"&&Serial==1)': [
            script.tell(role("adviser", "current-zone"), common.NEW_ROUND)
        ],
    }
    return [script.when(condition, *keys) for condition, keys in steps.items()]
