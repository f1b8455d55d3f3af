"""The panel beside the map: the status, the buttons, the tracks, the boxes and the arrivals."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core import svg
from vkit.games.hex_and_counter.art.counters import ink_on
from vkit.games.hex_and_counter.art.maps import INK, PAPER
from vkit.games.hex_and_counter.mechanics.night import Night
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.module import common
from vkit.games.hex_and_counter.module import scenario as at
from vkit.games.hex_and_counter.module.common import CHOOSING, CONTROLLER, may_play
from vkit.games.hex_and_counter.module.counters import ATTACKING, drawn
from vkit.games.hex_and_counter.module.odds import uncounted
from vkit.games.hex_and_counter.module.scenario import MARGIN, WIDTH, Scenario
from vkit.scene import Box, Picture
from vkit.table.parts import Assets, PieceAt, fixed, gates, label, layer
from vkit.table.script import Script, first, is_text
from vkit.vassal import traits as t
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Key, expr, quote

_INNER, _RULE, _DUSK, _IDLE = WIDTH - 2 * MARGIN, "#a39c84", "#b9bfd0", "#d9d4c3"


def _turn_box(turn: int) -> Box:
    row, column = divmod(turn - 1, at.TURNS_ACROSS)
    return Box(MARGIN + column * at.TURN, at.TRACKS + row * at.TURN, at.TURN - 2, at.TURN - 2)


def _phase_box(scenario: Scenario, index: int) -> Box:
    return Box(MARGIN, scenario.phases_top + index * at.PHASE, _INNER, at.PHASE - 2)


def _rect(box: Box, fill: str, stroke: str = _RULE, line: float = 1) -> str:
    return svg.rect(box.x, box.y, box.width, box.height, fill, rx=4, stroke=stroke, line=line)


def background(scenario: Scenario) -> Picture:
    f = scenario.f
    height = max(scenario.height + at.SLOT, round(scenario.grid.height / scenario.scale))
    parts = [
        svg.rect(0, 0, WIDTH, height, PAPER),
        svg.text(WIDTH / 2, 40, f.title, 26, INK, bold=True, fit=_INNER),
    ]
    parts.append(svg.text(MARGIN, at.TRACKS - 7, "Turn", 14, INK, anchor="start", bold=True))
    nights = {turn for night in f.every(Night) for turn in night.turns}
    for turn in range(1, f.turns + 1):
        box = _turn_box(turn)
        parts += [
            _rect(box, _DUSK if turn in nights else "#ffffff"),
            svg.text(box.x + 17, box.y + 23, turn, 16, INK, fit=30),
        ]
    for index, phase in enumerate(f.phases.values()):
        box, colour = _phase_box(scenario, index), f.sides[phase.side]
        parts += [
            _rect(box, colour),
            svg.text(WIDTH / 2, box.y + 16, phase.name.capitalize(), 14, ink_on(colour), fit=_INNER - 8),
        ]
    for fate, box in scenario.boxes.items():
        parts += [
            _rect(box, "#ffffff"),
            svg.text(box.x + box.width / 2, box.y + 18, fate.capitalize(), 14, INK, bold=True),
        ]
    for y, unit in scenario.captions.items():
        entry = ", ".join(unit.entry) if len(unit.entry) < 5 else f"{unit.entry[0]} … {unit.entry[-1]}"
        words = f"Turn {unit.turn}: {unit.side.capitalize()} enters at {entry}"
        parts.append(svg.text(MARGIN, y, words, 14, INK, anchor="start", bold=True, fit=_INNER))
    return Picture(WIDTH, height, "".join(parts))


def pieces(assets: Assets, scenario: Scenario) -> Iterator[PieceAt]:
    yield _status(assets, scenario), scenario.scaled(WIDTH / 2, at.STATUS)
    yield _tracks(assets, scenario)
    s, table = Script("button"), scenario.f.the(Table)
    entries = {
        "Choose again": common.CANCEL,
        **({"Lower the odds by a column": common.LOWER} if table.lower_odds else {}),
    }
    if uncounted(scenario.f):
        entries |= {"Shift a column left": common.LEFT, "Shift a column right": common.RIGHT}
    menu = [s.offer(words, s.tell(CONTROLLER, command)) for words, command in reversed(entries.items())]
    attack = _button(assets, scenario, s, "Attack", common.ATTACK, 'GetString("Column").length()>0')
    gate = gates({f"{CHOOSING}&&{may_play(scenario.f)}": menu})
    yield Piece([*attack, *gate, fixed()]), scenario.scaled(WIDTH / 4 + 4, at.BUTTONS)
    end = _button(assets, scenario, Script("button"), "End phase", common.END, "Active>0")
    yield Piece([*end, fixed(False)]), scenario.scaled(WIDTH * 3 / 4 - 4, at.BUTTONS)


def _button(
    assets: Assets, scenario: Scenario, s: Script, words: str, command: Key, live: str
) -> list[t.Trait]:
    faces = [
        svg.centred(
            178, 48, svg.rect(-88, -23, 176, 46, fill, rx=10), svg.text(0, 7, words, 20, ink, bold=True)
        )
        for fill, ink in ((_IDLE, _RULE), (INK, PAPER))
    ]
    press = s.tell(CONTROLLER, command)
    look = layer(f"{live}?1:0", [drawn(assets, scenario, "button", face) for face in faces])
    return [t.BasicPiece(name=words), look, *s.traits(), t.ActionButton(send=press, whole_shape=True)]


def _status(assets: Assets, scenario: Scenario) -> Piece:
    f, s = scenario.f, Script("status")

    def plate(words: str, colour: str) -> str:
        shape = svg.rect(-_INNER / 2, -30, _INNER, 60, colour, rx=10)
        words = svg.text(0, 9, words, 26, ink_on(colour), bold=True, fit=_INNER - 20)
        return drawn(assets, scenario, "status", svg.centred(_INNER, 60, shape, words))

    plates = [
        *(plate(one.name.capitalize(), f.sides[one.side]) for one in f.phases.values()),
        plate("The end", _IDLE),
    ]
    choose = "Select attackers and targets, and press Ctrl+A. Then press Attack."
    result = 'GetString("Result")'
    advice = {
        "Active==0": quote("The last turn is over. vkit check names the winner."),
        'GetString("Odds").length()>0': 'GetString("Odds")',
        f"!({CHOOSING})&&{result}.length()>0": f'{result}+" Carry that out before you go on."',
        is_text("PlayerSide", "<observer>"): quote(
            "You are watching. To play, press Retire and choose a side."
        ),
        "Combat>0": quote(choose),
    }
    words = first(advice, quote("Drag your units to move them. Then press End phase."))
    wrapped = f'<html><div style="width: {scenario.size(_INNER / 1.35)}px; text-align: center">'
    html = f'{quote(wrapped)}+{words}.replace("&","&amp;").replace("<","&lt;")'
    s.offer("Correct by hand: go back a phase", s.tell(CONTROLLER, common.BACK))
    below = label(expr(html), scenario.size(17), INK, scenario.scaled(0, at.ADVICE - at.STATUS), bold=False)
    return Piece([t.BasicPiece(name="Status"), layer("Phase", plates), below, *s.traits(), fixed()])


def _tracks(assets: Assets, scenario: Scenario) -> PieceAt:
    """One piece frames the present turn and phase."""
    f, top = scenario.f, at.TRACKS - 4
    height = scenario.phases_top + len(f.phases) * at.PHASE + 4 - top

    def frame(box: Box) -> str:
        picture = Picture(WIDTH, height, svg.group(_rect(box, "none", ATTACKING, 4), x=0, y=-top))
        return drawn(assets, scenario, "now", picture)

    turns = layer("Turn", ["", *(frame(_turn_box(turn)) for turn in range(1, f.turns + 1))])
    phases = layer("Phase", [*(frame(_phase_box(scenario, n)) for n in range(len(f.phases))), ""])
    return Piece([t.BasicPiece(name="Tracks"), turns, phases, fixed(False)]), scenario.scaled(
        WIDTH / 2, top + height / 2
    )
