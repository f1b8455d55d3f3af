"""The dice, and the piece that rolls them, says whom the round waits for and ends the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from vkit.games.rolling_ranch import art
from vkit.games.rolling_ranch.art.style import ACCENT
from vkit.games.rolling_ranch.module import geometry, names, pictures, terms
from vkit.games.rolling_ranch.module.advice import Stage
from vkit.games.rolling_ranch.module.geometry import Geometry, Point
from vkit.games.rolling_ranch.module.parts import Kit, fixed, label, layer
from vkit.games.rolling_ranch.module.script import Script, any_of, count, first, flag, pick, role, words
from vkit.games.rolling_ranch.rules.figures import RESOURCES, Face
from vkit.games.rolling_ranch.rules.state import Match
from vkit.vassal import traits as t
from vkit.vassal.pieces import Piece
from vkit.vassal.values import Key, expr, quote

COLOURS = ("blue", "yellow")
NO_NUMBER = -1


def properties(match: Match) -> dict[str, object]:
    """The module's own. `Roll` is the last roll's stamp; `Stale` marks a save that has no advice yet."""
    return {
        **dict.fromkeys(("Round", "BlueFace", "YellowFace", "BlueKind", "YellowKind", "Stale"), 0),
        **dict.fromkeys(("DiceKinds", "DiceWood", "DiceNail", "Breeders", "Over", "TopRank"), 0),
        **dict.fromkeys(("Blue", "Yellow"), NO_NUMBER),
        **dict.fromkeys(("BlueAnimal", "YellowAnimal", "Roll"), ""),
        "Seats": len(match.players),
    }


def _faces(match: Match, colour: str) -> list[Face]:
    return list((match.rules.blue if colour == "blue" else match.rules.yellow).values())


def die_layer(kit: Kit, match: Match, colour: str, at: Point = (0, 0)) -> t.Layer:
    faces = [pictures.unrolled(), *(art.die(colour, face) for face in _faces(match, colour))]
    return layer(f"{colour.title()}Face", kit.images(colour, faces), at)


def _die(kit: Kit, match: Match, colour: str) -> Piece:
    script, name = Script(), colour.title()
    turned = script.run(
        script.say(f'"Round "+Round+": "+PlayerName+" turns the {colour} die to "+{name}+", by hand."'),
        script.tell(role("host"), terms.TURNED),
    )
    entries = {f"Turn to {face.number}": face.number for face in _faces(match, colour)}
    for menu, number in entries.items():
        script.when("Round>0", script.set(name, number), turned, menu=menu)
    submenu = t.SubMenu(menu_text=terms.BY_HAND, entries=list(entries))
    return Piece(
        [t.BasicPiece(name=f"{name} die"), die_layer(kit, match, colour), *script.traits(), submenu, fixed()]
    )


def _read_dice(script: Script, match: Match) -> Key:
    """Work out what the numbers `Blue` and `Yellow` show."""

    def shown(colour: str, values: Sequence[int]) -> str:
        return pick(colour.title(), {f.number: n for f, n in zip(_faces(match, colour), values, strict=True)})

    def both(feature: str) -> str:
        return "+".join(shown(c, [int(getattr(face, feature)) for face in _faces(match, c)]) for c in COLOURS)

    steps = []
    for colour in COLOURS:
        name, faces = colour.title(), _faces(match, colour)
        animal = words({f"{name}Kind=={bit}": quote(kind) for kind, bit in terms.BIT.items()})
        steps += [
            script.update(f"{name}Face", shown(colour, range(1, len(faces) + 1))),
            script.update(f"{name}Kind", shown(colour, [terms.BIT[face.animal] for face in faces])),
            script.update(f"{name}Animal", animal),
        ]
    kinds = sum(terms.BIT.values()) if match.rules.breeding == "all" else "DiceKinds"
    return script.run(
        *steps,
        script.update("DiceKinds", "BlueKind|YellowKind"),
        *(script.update(f"Dice{resource.title()}", both(resource)) for resource in RESOURCES),
        script.update("Breeders", f"{both('heart')}==2?{kinds}:0"),
    )


def _logic(match: Match, plan: Geometry) -> list[t.Trait]:
    script = Script()

    def of(seat: int, name: str) -> str:
        return f'GetZoneProperty("{name}","{names.zone(seat)}")'

    def listed(conditions: Mapping[int, str]) -> str:
        return (
            words({test: f'", "+{of(seat, "Name")}' for seat, test in conditions.items()})
            + '.replaceFirst(", ","")'
        )

    busy = {
        seat: f"({of(seat, 'Stage')}>{Stage.READY}||Round>0&&{of(seat, 'Expected')}>{of(seat, 'Joined')})"
        for seat in plan.seats
    }
    joined = {seat: f"{of(seat, 'Joined')}>0" for seat in plan.seats}
    ranks = [f"({test}?{of(seat, 'Rank')}:-99999)" for seat, test in joined.items()]
    script.define("Seated", count(joined.values()))
    script.define("Busy", count(busy.values()))
    script.define("Waiting", listed(busy))
    script.define("Last", any_of(f"{of(seat, 'Empty')}==0" for seat in plan.seats))
    script.define(
        "Best", "".join(f"Math.max({rank}," for rank in ranks[1:]) + ranks[0] + ")" * (len(ranks) - 1)
    )
    script.define("Winners", listed({seat: f"{rank}==Best" for seat, rank in enumerate(ranks, 1)}))

    read, advisers = _read_dice(script, match), role("adviser")
    throws = [
        step
        for colour in COLOURS
        for faces in [dict(enumerate((face.number for face in _faces(match, colour)), 1))]
        for step in (
            script.set(f"{colour.title()}Face", f"Random({len(faces)})"),
            script.set(colour.title(), pick(f"{colour.title()}Face", faces)),
        )
    ]
    shows = '"blue "+Blue+" ("+BlueAnimal+") and yellow "+Yellow+" ("+YellowAnimal+")"'
    throw = script.run(
        *throws,
        script.set("Round", "Round+1"),
        script.set("Roll", 'Round+" "+Blue+" "+Yellow'),
        script.update("Over", 0),
        read,
        script.say(f'"Round "+Round+": "+PlayerName+" rolls "+{shows}+(Breeders>0?". Two hearts!":".")'),
        script.tell(advisers, terms.NEW_ROUND, "Joined>0"),
        menu="Roll without waiting",
    )
    end = script.when(
        "Last||Over>0",
        script.when(
            "Over==0&&Busy==0",
            script.tell(role("mission"), terms.REVEAL),
            script.say('"The game is over. It is won by "+Winners+"."'),
        ),
        script.update("Over", flag("Last&&Busy==0")),
        script.when("Over>0", script.update("TopRank", "Best")),
        script.tell(advisers, terms.ADVISE, f"Stage=={Stage.OVER}||Stage=={Stage.READY}"),
        key=terms.END,
    )
    script.run(
        script.alert("Seated==0", '"Take a mission first: click the button beside your sheet."'),
        script.alert("Busy>0", '"The round still waits for "+Waiting+"."'),
        end,
        script.when("Seated>0&&Busy==0&&!Last", throw),
        key=terms.ROLL,
    )
    script.run(read, script.tell(advisers, terms.NEW_ROUND, "Joined>0&&Acted==0"), key=terms.TURNED)
    script.when(
        "Stale>0",
        script.set("Stale", 0),
        read,
        script.tell(role("clerk"), terms.REFRESH),
        end,
        key=terms.REFRESH,
    )
    return [*script.traits(), t.SubMenu(menu_text=terms.BY_HAND, entries=["Roll without waiting"])]


def _status() -> Iterator[t.Label]:
    x, y = (a - b for a, b in zip(geometry.STATUS, geometry.ROLL_BUTTON, strict=True))
    over = "Last&&Busy==0"
    heading = {
        "Round==0": '"Before the first roll"',
        over: '"Game over"',
        "Last": '"Round "+Round+", the last"',
    }
    detail = {
        "Seated==0": '"Each player takes a mission to join."',
        over: '"Won by "+GetProperty("Winners")',
        "Busy>3": '"Waiting for "+Busy+" players"',
        "Busy>0": '"Waiting for "+GetProperty("Waiting")',
        "Round==0": 'Seated+" joined so far. Anyone may roll."',
        "Round==1&&Seated<Seats": '"The next roll closes the free seats."',
    }
    yield label(expr(first(heading, '"Round "+Round')), (x, y), 24, "left", bold=True, color=ACCENT)
    yield label(expr(first(detail, '"Everyone is ready. Anyone may roll."')), (x, y + 34), 17, "left")


def pieces(kit: Kit, match: Match, plan: Geometry) -> Iterator[tuple[Point, Piece]]:
    for colour in COLOURS:
        yield geometry.DICE[colour], _die(kit, match, colour)
    traits = [
        t.BasicPiece(
            name="Roll button", image=kit.image("roll", pictures.button("Roll the dice", width=202))
        ),
        t.Marker(properties={"Role": "host"}),
        *_status(),
        *_logic(match, plan),
        t.ActionButton(send=terms.ROLL),
        fixed(),
    ]
    yield geometry.ROLL_BUTTON, Piece(traits)
