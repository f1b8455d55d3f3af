"""A game's state machine, drawn. Each phase lists its actions, and an arrow leads from each to the next."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core import svg as draw
from vkit.core.machine import Machine, Transition
from vkit.core.pictures import Picture

__all__ = ["svg", "text"]

_COLOURS = ("#1f5fae", "#b3261e", "#22713f", "#8a4fb0", "#a85c00", "#0b7580", "#a3306f", "#55606e")
_INK, _FAINT = "#22252a", "#666c75"
_HEAD, _ROW, _GAP, _LANE, _MARGIN = 32, 24, 20, 16, 24


def _exits(machine: Machine, phase: str) -> list[Transition]:
    return [step for step in machine.transitions if step.source == phase]


def _note(machine: Machine, phase: str) -> str:
    return "start" if phase == machine.initial else "" if machine.allowed[phase] else "end"


def text(machine: Machine) -> str:
    """The machine in plain characters.

    >>> print(text(Machine("shut", [Transition("shut", ("push", "kick"), "open", "it is not locked")])))
    shut (start)
      push, kick -> open, if it is not locked
    open (end)
    """
    lines = []
    for phase in machine.phases:
        note = _note(machine, phase)
        lines.append(f"{phase} ({note})" if note else phase)
        for step in _exits(machine, phase):
            when = f", if {step.when}" if step.when else ""
            lines.append(f"  {', '.join(step.actions)} -> {step.target}{when}")
    return "\n".join(lines)


def svg(machine: Machine) -> str:
    """The machine as an SVG file. Arrows lead on down its right side, and back up its left."""
    phases = machine.phases
    colours = {phase: _COLOURS[n % len(_COLOURS)] for n, phase in enumerate(phases)}
    tops, rows, y = {}, [], _MARGIN
    for phase in phases:
        tops[phase] = y
        exits = _exits(machine, phase)
        rows += [(step, y + _HEAD + (n + 0.5) * _ROW + 3) for n, step in enumerate(exits)]
        y += _HEAD + len(exits) * _ROW + 6 * bool(exits) + _GAP
    longest = max(
        (draw.measure(f"{', '.join(s.actions)} if {s.when} to {s.target}", 14) for s, _ in rows), default=0
    )
    width = round(max(longest, *(draw.measure(phase, 16, bold=True) + 50 for phase in phases))) + 40

    # The arrows to one phase, from one side, share a lane. Short lanes run nearest to the boxes.
    lanes: dict[bool, dict[str, list[float]]] = {True: {}, False: {}}
    for step, row in rows:
        lanes[row < tops[step.target]].setdefault(step.target, []).append(row)
    left = _MARGIN + (len(lanes[False]) + 1) * _LANE
    total = left + width + (len(lanes[True]) + 1) * _LANE + _MARGIN
    parts = [draw.rect(0, 0, total, y, "#ffffff")]
    for onward, targets in lanes.items():
        edge, out = (left + width, 1) if onward else (left, -1)
        spans = {phase: max(abs(row - tops[phase]) for row in starts) for phase, starts in targets.items()}
        for n, phase in enumerate(sorted(spans, key=spans.__getitem__)):
            lane, head = edge + out * (n + 1.6) * _LANE, tops[phase] + _HEAD / 2
            paths = [
                [(edge, row), (lane, row), (lane, head), (edge + out * 8, head)] for row in targets[phase]
            ]
            tip = [(edge + out, head), (edge + out * 13, head - 6), (edge + out * 13, head + 6)]
            parts += [
                draw.lines(paths, "#ffffff", 6),
                draw.lines(paths, colours[phase], 2),
                draw.polygon(tip, colours[phase]),
            ]
    for phase in phases:
        parts.append(draw.group(*_box(machine, phase, width, colours), x=left, y=tops[phase]))
    return Picture(total, y, "".join(parts)).svg()


def _box(machine: Machine, phase: str, width: int, colours: dict[str, str]) -> Iterator[str]:
    exits = _exits(machine, phase)
    height = _HEAD + len(exits) * _ROW + 6 * bool(exits)
    yield draw.rect(0, 0, width, height, "#f7f7f5", rx=7, stroke=colours[phase], line=1.5)
    yield draw.rect(0, 0, width, _HEAD, colours[phase], rx=7)
    yield draw.text(12, 22, phase, 16, "#ffffff", anchor="start", bold=True)
    yield draw.text(width - 12, 21, _note(machine, phase), 13, "#ffffff", anchor="end")
    for n, step in enumerate(exits):
        y, actions = _HEAD + n * _ROW + 20, ", ".join(step.actions)
        yield draw.text(12, y, actions, 14, _INK, anchor="start")
        if step.when:
            yield draw.text(22 + draw.measure(actions, 14), y, f"if {step.when}", 13, _FAINT, anchor="start")
        yield draw.text(width - 12, y, f"to {step.target}", 13, colours[step.target], anchor="end", bold=True)
