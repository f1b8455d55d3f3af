"""The dice, and the piece that rolls them, says whom the round waits for and ends the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from vkit.games.rolling_ranch.art import pieces as art
from vkit.games.rolling_ranch.art.style import ACCENT, INK
from vkit.games.rolling_ranch.module import common, geometry, names, pictures
from vkit.games.rolling_ranch.module.advice import Stage
from vkit.games.rolling_ranch.module.common import role
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.rules.figures import RESOURCES, Face
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Assets, PieceAt, Point, fixed, label, layer, marks
from vkit.table.script import Script, any_of, count, first, flag, joined, lookup
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, expr, quote

COLOURS = ("blue", "yellow")
NO_NUMBER = -1
_PERSON = 'GetString("PlayerName")'
_IMPATIENT = "Roll without waiting"


def properties(match: Match) -> dict[str, object]:
    """The module's own. `Roll` is the last roll's stamp; `Stale` marks a save that has no advice yet."""
    return {
        **dict.fromkeys(("Round", "BlueFace", "YellowFace", "BlueKind", "YellowKind", "Stale"), 0),
        **dict.fromkeys(("DiceKinds", "DiceWood", "DiceNail", "Breeders", "Over", "TopRank"), 0),
        **dict.fromkeys(("Blue", "Yellow"), NO_NUMBER),
        **dict.fromkeys(("BlueAnimal", "YellowAnimal", "Roll"), ""),
        **{_result(match, colour): "" for colour in COLOURS},
        "Seats": len(match.players),
    }


def _faces(match: Match, colour: str) -> list[Face]:
    return list((match.rules.blue if colour == "blue" else match.rules.yellow).values())


def _result(match: Match, colour: str) -> str:
    """Where a dice button would keep the face that came up, so that `vkit log --dice` can audit the rolls."""
    return f"{colour} d{len(_faces(match, colour))}_result"


def die_layer(assets: Assets, match: Match, colour: str, at: Point = (0, 0)) -> t.Layer:
    faces = [pictures.unrolled(), *(art.die(colour, face) for face in _faces(match, colour))]
    return layer(f"{colour.title()}Face", assets.images(colour, faces), at)


def _die(assets: Assets, match: Match, colour: str) -> Piece:
    script, name = Script("die"), colour.title()
    turned = script.do(
        script.say(f'"Round "+Round+": "+{_PERSON}+" turns the {colour} die to "+{name}+", by hand."'),
        script.tell(role(names.CONTROLLER), common.TURNED),
    )
    entries = {f"Turn to {face.number}": face.number for face in _faces(match, colour)}
    for menu, number in entries.items():
        script.offer(menu, script.when("Round>0", script.set(name, number), turned))
    submenu = t.SubMenu(menu_text=common.BY_HAND, entries=list(entries))
    return Piece(
        [
            t.BasicPiece(name=f"{name} die"),
            die_layer(assets, match, colour),
            *script.traits(),
            submenu,
            fixed(),
        ]
    )


def _read_dice(script: Script, match: Match) -> Key:
    """Work out what the numbers `Blue` and `Yellow` show."""

    def shown(colour: str, values: Sequence[int]) -> str:
        return lookup(
            colour.title(), {f.number: n for f, n in zip(_faces(match, colour), values, strict=True)}
        )

    def both(feature: str) -> str:
        return "+".join(shown(c, [int(getattr(face, feature)) for face in _faces(match, c)]) for c in COLOURS)

    steps = []
    for colour in COLOURS:
        name, faces = colour.title(), _faces(match, colour)
        animal = joined({f"{name}Kind=={bit}": quote(kind) for kind, bit in common.BIT.items()})
        steps += [
            script.update(f"{name}Face", shown(colour, range(1, len(faces) + 1))),
            script.update(f"{name}Kind", shown(colour, [common.BIT[face.animal] for face in faces])),
            script.update(f"{name}Animal", animal),
        ]
    kinds = sum(common.BIT.values()) if match.rules.breeding == "all" else "DiceKinds"
    return script.do(
        *steps,
        script.update("DiceKinds", "BlueKind|YellowKind"),
        *(script.update(f"Dice{resource.title()}", both(resource)) for resource in RESOURCES),
        script.update("Breeders", f"{both('heart')}==2?{kinds}:0"),
    )


def _of(seat: int, name: str) -> str:
    return f'GetZoneProperty("{name}","{names.zone(seat)}")'


def _listed(conditions: Mapping[int, str]) -> str:
    """The names at the seats whose conditions hold. `Listed` has a comma, lest "007" be read as a number."""
    parts = {test: _of(seat, "Listed") for seat, test in conditions.items()}
    return f'{joined(parts)}.replaceFirst(", ","")'


def _survey(script: Script, seats: range) -> None:
    busy = {
        seat: f"({_of(seat, 'Stage')}>{Stage.READY}||Round>0&&{_of(seat, 'Expected')}>{_of(seat, 'Joined')})"
        for seat in seats
    }
    winning = {seat: f"{_of(seat, 'Joined')}>0&&{_of(seat, 'Rank')}==TopRank" for seat in seats}
    script.define("Seated", count(f"{_of(seat, 'Joined')}>0" for seat in seats))
    script.define("Busy", count(busy.values()))
    script.define("Waiting", _listed(busy))
    script.define("Last", any_of(f"{_of(seat, 'Empty')}==0" for seat in seats))
    script.define("Winners", _listed(winning))


def _throw(script: Script, match: Match, read: Key) -> Key:
    steps = []
    for colour in COLOURS:
        name, numbers = colour.title(), [face.number for face in _faces(match, colour)]
        steps.append(script.set(f"{name}Face", f"Random({len(numbers)})"))
        steps.append(script.set(_result(match, colour), f"{name}Face"))
        steps.append(script.set(name, lookup(f"{name}Face", dict(enumerate(numbers, 1)))))
    shows = '"blue "+Blue+" ("+BlueAnimal+") and yellow "+Yellow+" ("+YellowAnimal+")"'
    return script.offer(
        _IMPATIENT,
        *steps,
        script.set("Round", "Round+1"),
        script.set("Roll", 'Round+" "+Blue+" "+Yellow'),
        script.update("Over", 0),
        read,
        script.say(f'"Round "+Round+": "+{_PERSON}+" rolls "+{shows}+(Breeders>0?". Two hearts!":".")'),
        script.tell(role("adviser"), common.NEW_ROUND, when="Joined>0"),
    )


def _ending(script: Script, seats: range) -> None:
    """The best rank is found seat by seat, for BeanShell takes exponential time to parse nested calls."""
    ranks = {seat: _of(seat, "Rank") for seat in seats}
    script.on(
        common.END,
        script.when(
            "Last&&Busy==0",
            script.tell(role("mission"), common.REVEAL),
            script.set("TopRank", -(2**30)),
            *(
                script.when(f"{_of(seat, 'Joined')}>0&&{rank}>TopRank", script.set("TopRank", rank))
                for seat, rank in ranks.items()
            ),
            script.when("Over==0", script.say('"The game is over. It is won by "+GetString("Winners")+"."')),
        ),
        script.update("Over", flag("Last&&Busy==0")),
        script.tell(role("adviser"), common.ADVISE, when=f"Stage=={Stage.OVER}||Stage=={Stage.READY}"),
        when="Last||Over>0",
    )


def _logic(match: Match, seats: range) -> list[t.Trait]:
    script = Script(names.CONTROLLER)
    read = _read_dice(script, match)
    _survey(script, seats)
    _ending(script, seats)
    script.on(
        common.ROLL,
        script.alert("Seated==0", '"Take a mission first: click the button beside your sheet."'),
        script.alert("Busy>0", '"The round still waits for "+GetString("Waiting")+"."'),
        script.when("Over==0", common.END),
        script.when("Seated>0&&Busy==0&&!Last", _throw(script, match, read)),
    )
    script.on(common.TURNED, read, script.tell(role("adviser"), common.NEW_ROUND, when="Joined>0&&Acted==0"))
    refresh = script.set("Stale", 0), read, script.tell(role(names.RECORDER), common.REFRESH), common.END
    script.on(common.REFRESH, *refresh, when="Stale>0")
    return [*script.traits(), t.SubMenu(menu_text=common.BY_HAND, entries=[_IMPATIENT])]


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
        f'{over}&&GetString("Winners").length()<30': '"Won by "+GetString("Winners")',
        over: '"The table below shows who wins."',
        'GetString("Waiting").length()>26': '"Waiting for "+Busy+" of the players"',
        "Busy>0": '"Waiting for "+GetString("Waiting")',
        "Round==0": 'Seated+" joined so far. Anyone may roll."',
        "Round==1&&Seated<Seats": '"The next roll closes the free seats."',
    }
    yield label(expr(first(heading, '"Round "+Round')), 24, ACCENT, (x, y), align="left")
    ready = '"Everyone is ready. Anyone may roll."'
    yield label(expr(first(detail, ready)), 17, INK, (x, y + 34), align="left", bold=False)


def pieces(assets: Assets, match: Match, plan: Geometry) -> Iterator[PieceAt]:
    for colour in COLOURS:
        yield _die(assets, match, colour), geometry.DICE[colour]
    traits = [
        t.BasicPiece(
            name="Roll button", image=assets.image("roll", pictures.button("Roll the dice", width=202))
        ),
        marks(Role=names.CONTROLLER),
        *_status(),
        *_logic(match, plan.seats),
        t.ActionButton(send=common.ROLL),
        fixed(),
    ]
    yield Piece(traits), geometry.ROLL_BUTTON
