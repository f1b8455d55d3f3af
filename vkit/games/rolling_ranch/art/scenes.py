"""A position as a picture: every player's sheet, with the last move marked."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from vkit.core import svg
from vkit.core.events import Event
from vkit.core.pictures import Art, Box, Component, Picture, Scene, Sprite
from vkit.core.rulesets import Setup
from vkit.games.rolling_ranch.art import pieces, terminal
from vkit.games.rolling_ranch.art.aid import play_aid
from vkit.games.rolling_ranch.art.layout import HEX_HEIGHT, HEX_WIDTH, SCORE_HEIGHT, SCORE_WIDTH, Layout
from vkit.games.rolling_ranch.art.sheets import sheet
from vkit.games.rolling_ranch.art.style import FAINT, HIGHLIGHT, INK, PENCIL
from vkit.games.rolling_ranch.rules.events import Drawn
from vkit.games.rolling_ranch.rules.figures import ANIMALS, RESOURCES
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Move, Rescue
from vkit.games.rolling_ranch.rules.scoring import score
from vkit.games.rolling_ranch.rules.state import Match, Ranch, State
from vkit.scene import Tag

_GAP = 16
_PAGE_MM = 186, 232  # a sheet fills one page of A4 or Letter
_LEAST_MM = 0.16  # for a pixel: a sheet that would be too small to write on takes more pages instead
_DIE_MM, _CARD_MM = 16, 44


class Pictures(Art[State, Move]):
    """The sheets side by side. Each carries its player's name, the round's dice and the score so far."""

    def scene(self, state: State, move: Move | None = None, events: Sequence[Event] = ()) -> Scene:
        match = state.match
        layout, _ = _blank(match)
        columns = math.ceil(math.sqrt(len(match.players)))
        rows = math.ceil(len(match.players) / columns)
        sprites: list[Sprite] = []
        focus = None
        for seat, player in enumerate(match.players):
            x, y = seat % columns * (layout.width + _GAP), seat // columns * (layout.height + _GAP)
            sprites += _sheet(match, player, state.ranches[seat], x, y)
            sprites += _moved(_round(state, layout), x, y)
            if move is not None and move.player == player:
                sprites += _moved(_last_move(state, layout, move, events), x, y)
                focus = Box(x, y, layout.width, layout.height)
        width, height = columns * (layout.width + _GAP) - _GAP, rows * (layout.height + _GAP) - _GAP
        return Scene(width, height, tuple(sprites), focus)

    def text(self, state: State) -> str:
        return terminal.text(state)

    def text_for(self, state: State, player: str) -> str:
        return terminal.text(state, player)

    def colours(self, state: State) -> Mapping[str, str]:
        return terminal.colours(state.match)

    def components(self, setup: Setup[Match]) -> Sequence[Component]:
        match, rules = setup.figures, setup.figures.rules
        layout, blank = _blank(match)
        header = layout.header
        name = svg.text(header.x + 16, header.y + 42, "Name", 18, FAINT, anchor="start")
        line = svg.rect(header.x + 74, header.y + 44, header.width / 2, 1, FAINT)
        title = svg.text(
            header.x + header.width - 16, header.y + 42, "Rolling Ranch", 26, INK, anchor="end", bold=True
        )
        page = Picture(blank.width, blank.height, blank.body + name + line + title)
        scale = max(min(_PAGE_MM[0] / page.width, _PAGE_MM[1] / page.height), _LEAST_MM)
        stand_ins = "" if setup.rules.path else " (stand-in figures, not the published ones)"
        small = f"Mission cards and dice faces{stand_ins}"
        dice = [
            (colour, face)
            for colour, die in (("blue", rules.blue), ("yellow", rules.yellow))
            for face in die.values()
        ]
        return [
            Component(f"Sheet {match.sheet.name}{stand_ins}", page, page.width * scale, len(match.players)),
            *(Component(small, pieces.mission(rules, number), _CARD_MM) for number in rules.missions),
            *(Component(small, pieces.die(*face), _DIE_MM) for face in dice),
            Component(f"Play aid{stand_ins}", play_aid(rules), 180),
        ]

    def series(self, state: State) -> Mapping[str, Mapping[str, float]]:
        ranches = zip(state.match.players, state.ranches, strict=True)
        return {"Score": {player: _points(state.match, ranch)["total"] for player, ranch in ranches}}


@lru_cache(maxsize=4)
def _blank(match: Match) -> tuple[Layout, Picture]:
    return Layout(match.rules, match.sheet), sheet(match.rules, match.sheet)


@lru_cache(maxsize=64)
def _points(match: Match, ranch: Ranch) -> dict[str, int]:
    return score(match, ranch).by_category()


def _moved(sprites: Iterator[Sprite], x: int, y: int) -> Iterator[Sprite]:
    return (evolve(sprite, x=sprite.x + x, y=sprite.y + y) for sprite in sprites)


@lru_cache(maxsize=64)
def _sheet(match: Match, player: str, ranch: Ranch, x: int, y: int) -> tuple[Sprite, ...]:
    return tuple(_moved(_marks(match, player, ranch), x, y))


def _marks(match: Match, player: str, ranch: Ranch) -> Iterator[Sprite]:
    layout, blank = _blank(match)
    yield Sprite(blank, 0, 0)
    yield Sprite(_heading(match, player, ranch.mission), layout.header.x, layout.header.y)
    for space, mark in zip(match.sheet.spaces, ranch.marks, strict=True):
        if mark is not None:
            picture = (
                pieces.animal(mark) if mark in ANIMALS else pieces.building(mark, ranch.buildings[mark].bonus)
            )
            tag = Tag(f"{player} {space.index}", f"{player}'s {mark}", None, space.name)
            yield evolve(picture.at(*layout.space(space.row, space.column)), tag=tag)
    for name, building in ranch.buildings.items():
        for resource in RESOURCES:
            crossed = range(getattr(building, resource))
            yield from (pieces.cross().at(*layout.box(name, resource, index)) for index in crossed)
        yield from (pieces.cross().at(*layout.use(name, index)) for index in range(building.used))
        if building.bonus:
            yield pieces.ring().at(*layout.bonus(name, building.bonus))
    for category, points in _points(match, ranch).items():
        unknown = category == "mission" and ranch.mission is None
        yield _figure("?" if unknown else str(points)).at(*layout.score(category))


def _heading(match: Match, player: str, mission: int | None) -> Picture:
    parts = [svg.text(16, 43, player, 32, PENCIL, anchor="start", bold=True, fit=250)]
    if mission is not None:
        parts.append(svg.text(286, 20, f"Mission {mission}", 14, INK, anchor="start", bold=True))
        for row, goal in enumerate(match.rules.missions[mission]):
            words = f"{goal.text}: {goal.points} points"
            parts.append(svg.text(286, 38 + row * 17, words, 15, INK, anchor="start", fit=250))
    return Picture(540, 64, "".join(parts))


@lru_cache(maxsize=256)
def _figure(words: str) -> Picture:
    return svg.centred(
        SCORE_WIDTH, SCORE_HEIGHT, svg.text(0, 10, words, 28, PENCIL, bold=True, fit=SCORE_WIDTH - 8)
    )


def _round(state: State, layout: Layout) -> Iterator[Sprite]:
    if state.dice is not None:
        right, y = layout.header.x + layout.header.width, layout.header.y + 32
        yield _round_number(state.round).at(right - 192, y)
        yield _small(pieces.die("blue", state.dice.blue)).at(right - 98, y)
        yield _small(pieces.die("yellow", state.dice.yellow)).at(right - 36, y)


@lru_cache(maxsize=4)
def _round_number(number: int) -> Picture:
    return svg.centred(110, 30, svg.text(52, 7, f"Round {number}", 19, FAINT, anchor="end", fit=104))


@lru_cache(maxsize=64)
def _small(die: Picture) -> Picture:
    return svg.centred(58, 58, svg.place(die, 0, 0, 0.6))


def _last_move(state: State, layout: Layout, move: Move, events: Sequence[Event]) -> Iterator[Sprite]:
    """Outlines: of the sheet, of the space drawn in or aimed at, and of the buildings that had a part."""
    yield _frame(Box(1, 1, layout.width - 2, layout.height - 2))
    buildings: list[str | None] = []
    if isinstance(move, Rescue | Build | Breed):
        drawn = [event.index for event in events if isinstance(event, Drawn)]
        for index in drawn or state.match.sheet.named.get(move.space, ()):
            space = state.match.sheet.spaces[index]
            outline = svg.polygon(svg.hexagon(0, 0, HEX_WIDTH, HEX_HEIGHT), "none", stroke=HIGHLIGHT, line=8)
            yield svg.centred(HEX_WIDTH, HEX_HEIGHT, outline).at(*layout.space(space.row, space.column))
    if isinstance(move, Rescue | Collect):
        buildings.append(move.using)
    if isinstance(move, Collect):
        buildings += (name for name, _, _ in move.boxes)
    if isinstance(move, Build):
        buildings.append(move.building)
    yield from (_frame(box) for name, box in layout.cards.items() if name in buildings)


def _frame(box: Box) -> Sprite:
    outline = svg.rect(2, 2, box.width - 4, box.height - 4, "none", rx=10, stroke=HIGHLIGHT, line=5)
    return Sprite(Picture(box.width, box.height, outline), box.x, box.y)
