"""A hex grid and its numbering, worked out from the centres of a few named hexes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import sqrt
from statistics import fmean, linear_regression
from typing import Any, NamedTuple

from vkit.base.errors import InputError, excerpt

REGULAR = sqrt(3) / 2  # the distance between columns over that between the hexes of one
_OFF_CENTRE = 0.15  # of a hex, by which a centre may have been missed
_SQUEEZED = (0.25, 0.06)  # how far from regular the hexes may be, if three centres show it and otherwise
_NAME = re.compile(
    r"([A-Z]+|[0-9]{1,4})([ ./-])([A-Z]+|[0-9]{1,4})|([A-Z]+)()([0-9]{1,4})|([0-9]{2,3}?)()([0-9]{2,3})"
)


class Fit(NamedTuple):
    """The fields of a `HexGrid` and of its `HexGridNumbering`."""

    grid: dict[str, Any]
    numbering: dict[str, Any]
    squeeze: float


def fit_hexes(centres: Mapping[str, Sequence[float]]) -> Fit:
    """The one grid that has these centres. If two would do, the error asks for a centre that tells."""
    names = [_parts(name) for name in centres]
    if len(centres) < 2:
        raise InputError("give the centres of two or three hexes, far apart")
    ways = product((False, True), (0, 2), (0, 1))
    fits = [fit for way in ways if (fit := _fit(names, list(centres.values()), *way))]
    for most in _SQUEEZED[len(centres) < 3 :]:
        if len(likely := [fit for fit in fits if fit.squeeze <= most]) == 1:
            return likely[0]
    if any(fit.squeeze <= _SQUEEZED[0] for fit in fits):
        raise InputError(
            "these centres do not show how the hexes lie. Add one more: a hex that touches the first, but"
            " is in the next column, or in the next row if the hexes have pointed tops"
        )
    raise InputError(
        "no grid whose numbers rise to the right and downwards has these centres. Check their names, and"
        " that x comes before y"
    )


def fit_axes(
    cells: Sequence[Sequence[float]], points: Sequence[Sequence[float]]
) -> tuple[tuple[float, float], list[list[float]]]:
    """The pixels to a column and to a row, and for each axis where each of the points puts its origin.

    Along an axis on which the cells do not differ, the hexes are taken to be regular.
    """
    axes = list(zip(zip(*cells, strict=True), zip(*points, strict=True), strict=True))
    dx, dy = (linear_regression(steps, at).slope if len(set(steps)) > 1 else None for steps, at in axes)
    scale = (dy or 0) * REGULAR if dx is None else dx, (dx or 0) / REGULAR if dy is None else dy
    return scale, [
        [at - step * size for step, at in zip(*axis, strict=True)]
        for axis, size in zip(axes, scale, strict=True)
    ]


def _parts(name: str) -> tuple[str, str, str]:
    """The two parts of a name, with what stands between them."""
    if not (found := _NAME.fullmatch(name.upper())):
        raise InputError(f'{excerpt(name)} is no name of a hex, such as "0512", "E12" or "5-12"')
    first, between, second = (part for part in found.groups() if part is not None)
    return first, between, second


def _number(part: str) -> int:
    return int(part) if part.isdigit() else 26 * (len(part) - 1) + ord(part[0]) - ord("A")


def _fit(
    names: list[tuple[str, str, str]], points: list[Sequence[float]], sideways: bool, part: int, high: int
) -> Fit | None:
    """The grid whose columns this `part` of a name counts, with those of the parity `high` not shifted."""
    letters = [not names[0][at].isdigit() for at in (part, 2 - part)]
    first_column, first_row = -high if letters[0] else high, 0 if letters[1] else 1
    columns = [_number(name[part]) - first_column for name in names]
    rows = [
        _number(name[2 - part]) - first_row + column % 2 / 2
        for name, column in zip(names, columns, strict=True)
    ]
    turned = [point[::-1] if sideways else point for point in points]
    (dx, dy), origins = fit_axes(list(zip(columns, rows, strict=True)), turned)
    if min(dx, dy) <= 0:
        return None
    if any(max(found) - min(found) > _OFF_CENTRE * dy for found in origins):
        return None
    x0, y0 = (round(fmean(found)) for found in origins)
    numbering: dict[str, Any] = {
        "first": "row" if part else "column",
        "separator": names[0][1],
        "stagger": False,
    }
    for axis, at, lettered, first in (
        ("column", part, letters[0], first_column),
        ("row", 2 - part, letters[1], first_row),
    ):
        padded = [len(name[at]) - 1 for name in names if name[at][0] == "0" or not (name[1] or any(letters))]
        numbering |= {
            f"{axis}s": "letters" if lettered else "numbers",
            f"first_{axis}": first,
            f"{axis}_zeros": max(padded, default=0),
        }
    grid = {"x0": x0, "y0": y0, "dx": round(dx, 3), "dy": round(dy, 3), "sideways": sideways}
    return Fit(grid, numbering, abs(dx / dy / REGULAR - 1))
