"""A position as a picture, and the parts to print."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path

from attrs import evolve

from vkit.core import svg
from vkit.core.events import Event
from vkit.core.pictures import Art, Component
from vkit.core.rulesets import Setup
from vkit.games.hex_and_counter import report
from vkit.games.hex_and_counter.art import charts, maps, terminal
from vkit.games.hex_and_counter.art.counters import SIZE, counter, ink_on
from vkit.games.hex_and_counter.art.layout import Layout
from vkit.games.hex_and_counter.mechanics.control import Control
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.events import Eliminated, Fought, Moved
from vkit.games.hex_and_counter.rules.figures import Figures, Hex
from vkit.games.hex_and_counter.rules.state import Move, State
from vkit.scene import Box, Picture, Scene, Sprite, Tag

_BAR, _RED = 44, "#c0261d"
_COUNTER_MM = 12.7


@lru_cache(maxsize=8)
def _map(figures: Figures, folder: Path | None) -> tuple[Layout, Picture]:
    layout = Layout(figures, folder)
    return layout, maps.board(layout)


class Pictures(Art[State, Move]):
    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def scene(self, state: State, move: Move | None = None, events: Sequence[Event] = ()) -> Scene:
        figures, (layout, board) = state.figures, _map(state.figures, self.folder)
        sprites = [Sprite(board, 0, 0), Sprite(_bar(state, layout), 0, layout.height)]
        for at in sorted(control.hexes) if (control := figures.find(Control)) else ():
            if side := standing.holder(state, at):
                x, y = layout.centre(at)
                flag = svg.centred(
                    16, 16, svg.circle(0, 0, 6.5, figures.sides[side], stroke=maps.INK, line=1.2)
                )
                sprites.append(evolve(flag.at(x - round(36 * layout.scale), y), scale=layout.scale))
        trails = [event.path for event in events if isinstance(event, Moved)]
        sprites += [_arrow(layout, path, "#1f4f9e", 0) for path in trails if len(set(path)) > 1]
        for stacks in state.stacks.values():
            for at, stack in sorted(stacks.items()):
                x, y = layout.centre(at)
                for index, name in enumerate(stack):
                    unit = figures.units[name]
                    lean = round((index - (len(stack) - 1) / 2) * 18 / len(stack) * layout.scale)
                    picture = counter(figures, unit, state.lost.get(name, 0), self.folder)
                    tag = Tag(name, f"{unit} {state.factors(name)}", at if len(stack) > 1 else None, at)
                    sprite = picture.at(x + lean, y - lean)
                    sprites.append(evolve(sprite, scale=1 if picture.images else layout.scale, tag=tag))
        marked = [at for path in trails for at in path]
        sprites += _combat(state, layout, events, marked)
        return Scene(
            layout.width, layout.height + round(_BAR * layout.scale), tuple(sprites), _around(layout, marked)
        )

    def text(self, state: State) -> str:
        return terminal.text(state)

    def text_for(self, state: State, player: str) -> str:
        return f"{terminal.text(state)}\n{terminal.roster(state, player)}"

    def colours(self, state: State) -> Mapping[str, str]:
        sides = state.figures.sides
        cooler = min(sides, key=lambda side: int(sides[side][1:3], 16) - int(sides[side][5:], 16))
        owners = {
            **{side: side for side in sides},
            **{name: state.figures.units[name].side for name in state.units},
        }
        return {word: "cyan" if side == cooler else "red" for word, side in owners.items()}

    def components(self, setup: Setup[Figures]) -> Sequence[Component]:
        figures: Figures = setup.figures
        layout, board = _map(figures, self.folder)
        parts = [Component("Map", board, board.width * _COUNTER_MM / SIZE / layout.scale)]
        faces = [(step, unit) for unit in figures.units.values() for step in range(len(unit.steps))]
        for step, unit in sorted(faces, key=lambda face: face[0]):
            parts.append(Component("Counters", counter(figures, unit, step, self.folder), _COUNTER_MM))
        for sheet in (charts.chart(figures), charts.set_up(figures)):
            parts.append(Component("Charts", sheet, min(180, 230 * sheet.width / sheet.height)))
        return parts

    def series(self, state: State) -> Mapping[str, Mapping[str, float]]:
        strength = dict.fromkeys(state.figures.sides, 0)
        for name in state.units:
            strength[state.figures.units[name].side] += state.factors(name).attack
        scores = {side: score["total"] for side, score in standing.scores(state).items()}
        return {"Strength on the map": strength, **({"Points": scores} if scores else {})}


def _bar(state: State, layout: Layout) -> Picture:
    colour, height = state.figures.sides.get(state.side, maps.INK), round(_BAR * layout.scale)
    words = svg.text(
        16,
        height * 0.66,
        report.heading(state),
        height / 2,
        ink_on(colour),
        anchor="start",
        bold=True,
        fit=layout.width - 32,
    )
    return Picture(layout.width, height, svg.rect(0, 0, layout.width, height, colour) + words)


def _around(layout: Layout, hexes: Sequence[Hex], margin: int = 160) -> Box | None:
    if not hexes:
        return None
    (across, down), margin = zip(*map(layout.centre, hexes), strict=True), round(margin * layout.scale)
    left, top = max(min(across) - margin, 0), max(min(down) - margin, 0)
    return Box(
        left,
        top,
        min(max(across) + margin, layout.width) - left,
        min(max(down) + margin, layout.height) - top,
    )


def _arrow(layout: Layout, path: Sequence[Hex], colour: str, skip: float) -> Sprite:
    """A line through centres, with a head at the last hexside. It leaves out `skip` of its first step."""
    left, top, width, height = _around(layout, path, 20) or (0, 0, 1, 1)
    points = [complex(x - left, y - top) for x, y in map(layout.centre, path)]
    last = (points[-1] - points[-2]) / (abs(points[-1] - points[-2]) or 1) * layout.scale
    points[0] += (points[1] - points[0]) / (abs(points[1] - points[0]) or 1) * layout.scale * skip
    tip = points[-1] - last * 26
    line, head = [*points[:-1], tip - last * 10], [tip, tip - last * (16 + 10j), tip - last * (16 - 10j)]
    body = svg.lines([[(p.real, p.imag) for p in line]], colour, 6 * layout.scale, opacity=0.85)
    return Sprite(
        Picture(width, height, body + svg.polygon([(p.real, p.imag) for p in head], colour)), left, top
    )


def _combat(state: State, layout: Layout, events: Sequence[Event], marked: list[Hex]) -> Iterator[Sprite]:
    """Arrows and the result for an attack, and crosses where units fell. It adds to `marked`."""
    fallen = {event.unit: event.hex for event in events if isinstance(event, Eliminated)}
    strokes = [[(-18, -18), (18, 18)], [(-18, 18), (18, -18)]]
    cross = svg.centred(50, 50, svg.lines(strokes, "#ffffff", 11), svg.lines(strokes, _RED, 6))
    for at in fallen.values():
        marked.append(at)
        yield evolve(cross.at(*layout.centre(at)), scale=layout.scale)
    for fight in (event for event in events if isinstance(event, Fought)):
        where = {**state.units, **fallen}
        origins, targets = (
            [*dict.fromkeys(where[name] for name in force)] for force in (fight.attackers, fight.defenders)
        )
        marked += origins + targets
        yield from (_arrow(layout, path, _RED, 22) for path in product(origins, targets))
        words, (x, y) = f"{fight.column}  {fight.result}", layout.centre(targets[0])
        width = round(svg.measure(words, 15, True)) + 16
        plate = svg.rect(1 - width / 2, -11, width - 2, 22, _RED, rx=10, stroke="#ffffff", line=1.5)
        label = svg.centred(width, 24, plate, svg.text(0, 5.5, words, 15, "#ffffff", bold=True))
        yield evolve(label.at(x, y - round(38 * layout.scale)), scale=layout.scale)
