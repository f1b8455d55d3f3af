"""A position as a picture, with the last move marked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from vkit.core import svg
from vkit.core.events import Event
from vkit.core.pictures import Art, Box, Component, Picture, Scene, Sprite
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.art import counters, kit, maps, marks, terminal
from vkit.games.war_of_kingdoms.art.style import FRAME, HIGHLIGHT, LIVERIES, PAPER, icon
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures
from vkit.games.war_of_kingdoms.rules.moves import Move
from vkit.games.war_of_kingdoms.rules.state import Piece, State
from vkit.scene import Tag

_TRAY_WIDTH, _TRAY_HEIGHT = 420, 112
_FOCUS = 700


class Pictures(Art[State, Move]):
    """The map, and under it a tray for each side with its gold and its reserve."""

    def scene(self, state: State, move: Move | None = None, events: Sequence[Event] = ()) -> Scene:
        figures = state.figures
        board = maps.board(figures, state.forest)
        width = max(board.width, 2 * _TRAY_WIDTH)
        height = board.height + _TRAY_HEIGHT
        sprites = [Sprite(_ground(width, height), 0, 0), Sprite(board, 0, 0)]
        for index, side in enumerate(SIDES):
            sprites += _tray(state, side, Box(index * width // 2, board.height, width // 2, _TRAY_HEIGHT))
        sprites += (counters.fire(side).at(*maps.locate(figures, at)) for at, side in state.fires.items())
        sprites += (_standing(_counter(piece), figures, at, piece) for at, piece in state.pieces.items())
        route = [maps.locate(figures, at) for at in (move.hexes() if move else ()) if at in figures.map.axial]
        sprites += marks.route(route)
        for at, piece in state.pieces.items():  # last, so that no outline or arrow hides a strength
            sprites += (_standing(badge, figures, at, piece) for badge in _badges(state, at, piece))
        sprites += marks.effects(state, events)
        return Scene(width, height, tuple(sprites), _around(route) if route else None)

    def text(self, state: State) -> str:
        return terminal.text(state)

    def text_for(self, state: State, player: str) -> str:
        return terminal.text(state, player)

    def colours(self, state: State) -> Mapping[str, str]:
        return terminal.colours(state)

    def components(self, setup: Setup[Figures]) -> Sequence[Component]:
        return list(kit.components(setup.figures))

    def series(self, state: State) -> Mapping[str, Mapping[str, float]]:
        army = {side: sum(unit.strength for unit in state.units(side).values()) for side in SIDES}
        return {"Gold": dict(state.gold), "Strength of units": army}


def _around(route: Sequence[tuple[int, int]]) -> Box:
    """A move's surroundings, which hold both its ends however far apart they are."""
    xs, ys = zip(*route, strict=True)
    width, height = (max(max(along) - min(along) + maps.HEX_WIDTH, _FOCUS) for along in (xs, ys))
    return Box((min(xs) + max(xs) - width) // 2, (min(ys) + max(ys) - height) // 2, width, height)


@lru_cache(maxsize=4)
def _ground(width: int, height: int) -> Picture:
    return Picture(width, height, svg.rect(0, 0, width, height, FRAME))


def _standing(picture: Picture, figures: Figures, at: Hex, piece: Piece) -> Sprite:
    """A part of a piece on the map. A unit that is not of the roster is known by its ratings."""
    known_by = piece.id or f"{piece.name} {piece.ratings or at}"
    name = f"{piece.name} {piece.id}" if piece.id else piece.name
    tag = Tag(known_by, f"{name}, strength {piece.strength}", None, at)
    return evolve(picture.at(*maps.locate(figures, at)), tag=tag)


def _counter(piece: Piece) -> Picture:
    if piece.ratings is None:
        return counters.structure(piece.side, piece.kind)
    return counters.unit(piece.side, piece.kind, piece.ratings, piece.id)


def _badges(state: State, at: Hex, piece: Piece) -> Iterator[Picture]:
    yield counters.strength(piece.side, piece.strength)
    if at in state.acted or at in state.moved:
        yield counters.marker("acted" if at in state.acted else "moved")
    if piece.confused:
        yield counters.marker("confused")
    if at in state.fires:
        yield counters.marker("burning")
    if at in state.forest:
        yield counters.marker("forest")


def _tray(state: State, side: str, box: Box) -> Iterator[Sprite]:
    note = "wins" if state.winner == side else "to play" if state.active == side and not state.winner else ""
    yield Sprite(_plate(side, state.figures.sides[side] or "", note, box.width), box.x, box.y)
    yield _purse(state.gold[side]).at(box.x + 98, box.y + 74)
    reserve = state.reserve[side]
    step = min(maps.HEX_WIDTH - 4, (box.width - 320) // max(len(reserve) - 1, 1))
    for index, name in enumerate(reserve):
        unit = state.figures.units[name]
        counter = counters.unit(side, unit.kind, unit.ratings, name).at(
            box.x + 256 + index * step, box.y + 52
        )
        yield evolve(counter, tag=Tag(name, f"{side} {unit.kind} {name}", side, f"{side}'s reserve"))


@lru_cache(maxsize=16)
def _plate(side: str, faction: str, note: str, width: int) -> Picture:
    livery = LIVERIES[side]
    edge = HIGHLIGHT if note else "#6b6453"
    name = f"{side} · {faction}".title() if faction else side.title()
    parts = [
        svg.rect(8, 3, width - 16, 99, "#4a4438", rx=10, stroke=edge, line=3),
        svg.rect(18, 12, 178, 34, livery.face, rx=7),
        svg.text(107, 37, name, 23, livery.figure, bold=True, fit=166),
        svg.text(194, 80, note, 17, HIGHLIGHT, anchor="end", bold=True),
    ]
    return Picture(width, _TRAY_HEIGHT, "".join(parts))


@lru_cache(maxsize=256)
def _purse(gold: int) -> Picture:
    amount = svg.text(44, 31, gold, 30, PAPER, anchor="start", bold=True, fit=66)
    return Picture(160, 40, icon("gold", 20, 20, 36) + amount)
