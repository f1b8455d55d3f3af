"""The units: how they look, and what their menu does."""

from __future__ import annotations

from pathlib import PurePosixPath
from zlib import crc32

from vkit.core import svg
from vkit.games.hex_and_counter.art import counters as art
from vkit.games.hex_and_counter.art.layout import read_image
from vkit.games.hex_and_counter.art.maps import INK
from vkit.games.hex_and_counter.module import common, layout
from vkit.games.hex_and_counter.module.common import CHOOSING, CONTROLLER, in_list, may_play
from vkit.games.hex_and_counter.module.layout import ELIMINATED, EXITED, MAP
from vkit.games.hex_and_counter.module.scenario import Scenario
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.figures import Unit
from vkit.scene import Picture
from vkit.table.parts import Assets, gates, label, layer, marks, stored
from vkit.table.script import Script, first, flag, is_text, lookup, text
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, ctrl, expr, named, quote

ATTACKING, DEFENDING = "#d3261a", "#1a56d3"
_ID = 'GetString("Unit")'
_MOVED = f'Since==Clock&&!GetString("From").equals("{layout.FROM}"+GetString("LocationName"))'
_SET_OUT, _WEAKER, _STRONGER, _EXIT = map(named, ("set out", "weaker", "stronger", "exit"))


def own_image(assets: Assets, scenario: Scenario, name: str) -> str:
    """Add one of the author's images. A save needs only its name, which is all that a log's rules have."""
    file = f"own-{crc32(name.encode()):08x}{PurePosixPath(name).suffix.lower()}"
    if scenario.folder and f"images/{file}" not in assets.module.files:
        assets.module.add_image(file, read_image(scenario.folder, name).data)
    return file


def drawn(assets: Assets, scenario: Scenario, name: str, picture: Picture) -> str:
    """Add a picture that was drawn for hexes of the usual size."""
    if scenario.scale != 1:
        width, height = scenario.size(picture.width), scenario.size(picture.height)
        picture = Picture(width, height, svg.group(picture.body, x=0, y=0, scale=scenario.scale))
    return assets.image(f"{name}-{crc32(picture.svg().encode()):08x}", picture)


def unit(assets: Assets, scenario: Scenario, one: Unit, shared: t.Prototype) -> Piece:
    f = scenario.f
    faces = [
        own_image(assets, scenario, one.images[step])
        if step < len(one.images)
        else drawn(assets, scenario, "unit", art.counter(f, one, step))
        for step in range(len(one.steps))
    ]
    shown = {
        "At": scenario.cells.here(),
        "Attack": lookup("Lost", {n: step.attack for n, step in enumerate(one.steps)}),
        "Defence": lookup("Lost", {n: step.defence for n, step in enumerate(one.steps)}),
        "Moved": flag(_MOVED),
    }
    worth = {f"Worth_{measure}": standing.value(one, measure) for measure in standing.MEASURES}
    return Piece(
        [
            t.BasicPiece(name=str(one), image="" if faces[1:] else faces[0]),
            marks(Unit=one.id, Side=layout.numbers(f)[one.side], Steps=len(faces), Due=one.turn, **worth),
            *([layer("Lost", faces)] if faces[1:] else []),
            *(
                t.CalculatedProperty(name=f"{name}_{one.id}", expression=expr(code))
                for name, code in shown.items()
            ),
            shared,
        ]
    )


def prototype(assets: Assets, scenario: Scenario) -> t.Prototype:
    f, s = scenario.f, Script("unit")
    on_map = f'GetString("CurrentBoard").equals({quote(scenario.map)})'
    hand = s.set("Hand", 'GetString("PlayerSide")')
    cancel = s.when(CHOOSING, s.tell(CONTROLLER, common.CANCEL))
    s.on(
        common.DROPPED,
        hand,
        cancel,
        s.when("Since!=Clock", _SET_OUT),
        s.when('!GetString("OldLocationName").equals(GetString("LocationName"))', s.say(_drop(on_map))),
    )

    def turned(key: Key, verb: str) -> list[Key]:
        return [hand, cancel, key, s.say(text(f"{{name}} {verb}.", name='GetString("BasicName")'))]

    toggles = [
        s.when(f"Side{test}Active", s.set(force, _toggled(force)))
        for test, force in (("==", "Attackers"), ("!=", "Defenders"))
    ]
    regain = "Correct by hand: regain a step"
    menu = {
        s.offer(regain, *turned(_STRONGER, "regains a step, by hand")): "Lost>0",
        s.offer("Eliminate", common.ELIMINATE, key=ctrl("D")): on_map,
        s.offer("Lose a step", *turned(_WEAKER, "loses a step"), key=ctrl("L")): f"{on_map}&&Lost<Steps-1",
    }
    if EXITED in scenario.boxes:
        menu[s.offer("Exit the map", _EXIT)] = f"{on_map}&&Combat==0&&Side==Active"
    choose = s.offer(
        "Choose for the attack, or not", *toggles, s.tell(CONTROLLER, common.WEIGH), key=ctrl("A")
    )
    menu[choose] = f"{on_map}&&Combat>0&&{may_play(f)}"
    traits = [
        stored("Lost", "0", {_WEAKER: "Lost+1", _STRONGER: "Lost-1"}),
        stored("From", "", {_SET_OUT: f'"{layout.FROM}"+GetString("OldLocationName")'}),
        stored("Since", "-1", {_SET_OUT: "Clock"}),
        *(
            _send(scenario, fate, common.ELIMINATE if fate == ELIMINATED else _EXIT)
            for fate in scenario.boxes
        ),
        *_signs(assets, scenario, on_map),
        *s.traits(),
        *(gate for key, test in menu.items() for gate in gates({test: [key]})),
    ]
    return assets.prototype(f"Unit of {scenario.map}", traits)


def _toggled(force: str) -> str:
    ids = f'GetString("{force}")'
    return f'{in_list(force, _ID)}?{ids}.replace(","+{_ID}+",",","):{ids}+{_ID}+","'


def _send(scenario: Scenario, fate: str, key: Key) -> t.SendToLocation:
    piles = {number: scenario.pile(fate, side) for side, number in layout.numbers(scenario.f).items()}
    x, y = (expr(lookup("Side", {number: at[axis] for number, at in piles.items()})) for axis in (0, 1))
    return t.SendToLocation(key=key, map=MAP, x=x, y=y)


def _drop(on_map: str) -> str:
    to, origin = 'GetString("LocationName")', 'GetString("OldLocationName")'
    what = {
        is_text("CurrentZone", ELIMINATED): '"is eliminated"',
        is_text("CurrentZone", EXITED): f'"exits from "+{origin}',
        f"!{on_map}": '"is off the map"',
        '!GetString("OldBoard").equals(GetString("CurrentBoard"))': f'"enters at "+{to}',
    }
    doubts = {
        f"!{on_map}": '""',
        "Combat==0&&Side!=Active": quote(" But it is not its side's phase."),
        "Due>Turn": '" But it is not due until turn "+Due+"."',
    }
    values = {"what": first(what, f'"moves from "+{origin}+" to "+{to}'), "doubt": first(doubts, '""')}
    return text("{name} {what}.{doubt}", name='GetString("BasicName")', **values)


def _signs(assets: Assets, scenario: Scenario, on_map: str) -> list[t.Trait]:
    """A frame round a chosen unit, and a disc in a corner for what it has done or lacks."""
    side = art.SIZE + 10

    def sign(name: str, *parts: str) -> str:
        return drawn(assets, scenario, name, svg.centred(side, side, *parts))

    def disc(letter: str, x: int, colour: str) -> str:
        ring = svg.circle(x, -24, 8, colour, stroke="#ffffff", line=1.5)
        return sign("sign", ring, svg.text(x, -20, letter, 11, "#ffffff", bold=True))

    frames = [
        sign("frame", svg.rect(-30, -30, 60, 60, "none", rx=6, stroke=c, line=5))
        for c in (ATTACKING, DEFENDING)
    ]
    done = first({f"!{on_map}": 0, in_list("Fought", _ID): 2, f"Combat==0&&{_MOVED}": 1}, 0)
    column = f'{in_list("Defenders", _ID)}?GetString("Column"):""'
    return [
        layer(done, ["", disc("M", 24, INK), disc("F", 24, INK)]),
        layer(flag(f"{on_map}&&{in_list('Unsupplied', _ID)}"), ["", disc("S", -24, ATTACKING)]),
        layer(first({in_list("Attackers", _ID): 1, in_list("Defenders", _ID): 2}, 0), ["", *frames]),
        label(expr(column), scenario.size(16), "#ffffff", scenario.scaled(0, -46), background=DEFENDING),
    ]
