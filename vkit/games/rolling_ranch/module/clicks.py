"""The unseen piece that takes a player's click, finds out what it means and reports what came of it."""

from __future__ import annotations

from vkit.games.rolling_ranch.module import common, names
from vkit.games.rolling_ranch.module.advice import Stage, offer
from vkit.games.rolling_ranch.module.common import role
from vkit.games.rolling_ranch.module.names import NONE
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BUILDINGS
from vkit.table.script import Script, any_of, count, first, joined, lookup, total
from vkit.vassal import traits as t
from vkit.vassal.values import Key, quote

_SPACE = 'GetString("Where").split("_")[0]'
_BIT = total(f'(What=="{animal}"?{bit}:0)' for animal, bit in common.BIT.items())

_REPORTS = {
    "rescue": f'"rescues a "+What+" in "+{_SPACE}+(Using=="-"?"":" with "+Using)',
    "breed": f'"breeds a "+What+" in "+{_SPACE}',
    "build": f'"builds "+What+" in "+{_SPACE}+(Using=="-"?"":", choosing "+Using)',
    "cross": '"crosses a "+Where+" box of "+What+(Using=="-"?"":" with "+Using)',
    "pass": '"passes"',
    "done": '"is done"',
    "join": '"takes a mission and joins the game"',
    "reveal": '"reveals mission "+Mission+", worth "+Goals+", and has "+Score+" points"',
    "leave": '"leaves the seat, by hand"',
    "rub": f'"rubs out "+{_SPACE}+", by hand"',
    "uncross": '"rubs out a "+Where+" box of "+What+", by hand"',
    "use": '"corrects the uses of "+What+", by hand"',
    "adjust": '"corrects the score to "+Score+", by hand"',
    "reopen": '"takes the round again, by hand"',
    "skip": '"is marked as ready, by hand"',
}


def _order(verb: str, what: str, using: str | None) -> str:
    """An order for the same space or box as the present one. `what` is code."""
    return f'"{verb} "+{what}+" "+Where+" {using or NONE}"'


def _choosing(script: Script) -> list[Key]:
    """Settle what to draw in a space. A click draws what the space shows, and asks only in doubt."""
    offers: dict[str, str] = {}
    orders: dict[str, str] = {}
    shown = []
    for way in common.ways(0):
        verb, using = way.split()
        for animal in ["chicken"] if using == "barn1" else ANIMALS:
            text = f"{verb.title()} a {animal}" + ("" if using == NONE else f" with {names.title(using)}")
            offers[text] = f'(Pending==""&&{common.ways(common.BIT[animal])[way]})'
            orders[text] = _order(verb, quote(animal), using)
            shown += [text] * (using == NONE)
    anything = []
    for mark, bonus in names.MARKS:
        text = f"{'Build' if mark in BUILDINGS else 'Draw'} {names.title(mark, bonus)}"
        anything.append(text)
        orders[text] = _order("build" if mark in BUILDINGS else "draw", quote(mark), bonus)
        if mark in BUILDINGS:
            offers[text] = f'GetString("Pending").contains("{mark}")'
            shown.append(text)
    obvious = first({offers[text]: quote(text) for text in shown}, '""')
    chosen = first({f"Choice=={quote(text)}": order for text, order in orders.items()}, "Order")
    return [
        script.set("Choice", f'Verb=="touch"&&{count(offers[text] for text in shown)}==1?{obvious}:""'),
        script.when('Verb!="force"&&Choice==""', script.ask("Choice", "What will you draw?", offers)),
        script.when('Verb=="force"', script.ask("Choice", "Draw by hand:", dict.fromkeys(anything, ""))),
        script.set("Order", chosen),
    ]


def _explaining(script: Script) -> list[Key]:
    """Turn `draw` and `tick`, which do not say by what right, into the action that they must be."""
    ways = {
        f"({test})": _order(way.split()[0], "What", way.split()[1]) for way, test in common.ways(_BIT).items()
    }
    ways["Acted>0&&Breeders>0"] = _order("breed", "What", NONE)
    barns = {
        f'Where=="{resource}"&&{common.sources(resource)[barn]}': _order("cross", "What", barn)
        for resource, barn in common.BARN_OF.items()
    }
    return [
        script.when('Verb=="draw"', script.set("Order", first(ways, _order("rescue", "What", NONE)))),
        script.when('Verb=="tick"', script.set("Order", first(barns, _order("cross", "What", NONE)))),
    ]


def _doubts() -> dict[str, str]:
    """What is wrong with a mark that was dragged or made by hand, judged before it is drawn. As code."""
    animal = f'Verb=="draw"&&!{any_of(common.ways(_BIT).values())}'
    may_cross = 'GetProperty("May_"+Where)>0'
    return {
        'Round==0&&(Verb=="draw"||Verb=="tick"||Verb=="build")': '"the dice have not been rolled (R2.1)"',
        f'{animal}&&Pending!=""': '"the finished building is drawn first (R4.2)"',
        f"{animal}&&Acted==0": f'"the dice give "+{offer()}+" (R2.3)"',
        f"{animal}&&Breeders==0": '"a player has one action a round (R2.2)"',
        f"{animal}&&Stage!={Stage.MORE}": '"no "+What+" is due to breed in that pen (R3.2)"',
        f'Verb=="tick"&&!({may_cross})': '"this round gives no more "+Where+" (R2.4)"',
        'Verb=="build"&&!GetString("Pending").contains(What)': '"that building is not due (R4.2)"',
    }


def click_handler() -> list[t.Trait]:
    script = Script(names.CLICK_HANDLER)
    common.read_order(script, "Verb", "What", "Where", "Using", "Pen", "Number")
    undecided = 'Verb=="touch"||Verb=="choose"||Verb=="force"'
    report = joined({f'Verb=="{verb}"': f"({text})" for verb, text in _REPORTS.items()})
    doubts = _doubts()
    why = lookup("Doubt", dict(enumerate(doubts.values(), 1)), '""')
    script.on(
        common.OBEY,
        script.set("Order", "Wish"),
        script.when(undecided, *_choosing(script)),
        script.let("Doubt", first({test: number for number, test in enumerate(doubts, 1)}, 0)),
        *_explaining(script),
        script.when(
            f"!({undecided})",
            script.tell(role(names.RECORDER, "current-zone"), common.OBEY),
            script.say(f'(Round>0?"Round "+Round+": ":"Set-up: ")+GetString("Name")+" "+{report}+"."'),
            script.when("Doubt>0", script.say(f'"But "+{why}+"."')),
            script.when(
                f'Verb!="reveal"&&Stage<={Stage.READY}', script.tell(role(names.CONTROLLER), common.END)
            ),
        ),
    )
    return [t.DynamicProperty(name="Wish"), *script.traits()]
