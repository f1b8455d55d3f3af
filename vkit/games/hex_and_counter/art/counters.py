"""The counters."""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from vkit.core import svg
from vkit.games.hex_and_counter.art.layout import read_image
from vkit.games.hex_and_counter.rules.figures import Figures, Unit
from vkit.scene import Picture

SIZE = 56


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on a colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#1d1c19" if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else "#ffffff"


def symbol(look: str, name: str, ink: str) -> str:
    """A military map symbol around the origin. A type with no look shows its first letters."""
    rising, falling = [(-13, 8), (13, -8)], [(-13, -8), (13, 8)]
    track = svg.rect(-9, -4.5, 18, 9, "none", rx=4.5, stroke=ink, line=1.4)
    inside = {
        "infantry": svg.lines([rising, falling], ink, 1.4),
        "cavalry": svg.lines([rising], ink, 1.4),
        "artillery": svg.circle(0, 0, 3.4, ink),
        "armour": track,
        "mechanised": track + svg.lines([rising, falling], ink, 1.2),
        "engineers": svg.lines([[(-7, 4), (-7, -3), (7, -3), (7, 4)], [(0, -3), (0, 4)]], ink, 1.4),
        "headquarters": svg.text(0, 4, "HQ", 11, ink, bold=True),
        "supply": svg.lines([[(-13, 3), (13, 3)]], ink, 1.4),
    }
    frame = svg.rect(-13, -8, 26, 16, "none", stroke=ink, line=1.4)
    return frame + (inside.get(look) or svg.text(0, 4, name[:3].upper(), 10, ink, bold=True, fit=23))


@lru_cache(maxsize=8)
def _one_strength(figures: Figures) -> bool:
    """Whether no unit's attack differs from its defence, so that counters print one number for both."""
    return all(step.attack == step.defence for unit in figures.units.values() for step in unit.steps)


@lru_cache(maxsize=4096)
def counter(figures: Figures, unit: Unit, step: int = 0, folder: Path | None = None) -> Picture:
    """A unit after losing so many steps: its author's image if the folder has one, or else a drawing."""
    if folder and step < len(unit.images):
        image = read_image(folder, unit.images[step])
        return Picture(image.width, image.height, image.use(), (image,))
    colour = figures.sides[unit.side]
    ink, shown = ink_on(colour), rf"(?i){re.escape(unit.side)}|{re.escape(unit.type)}|[0-9]+(-[0-9]+)+"
    words = " ".join(word for word in unit.name.replace("_", " ").split() if not re.fullmatch(shown, word))
    factors = unit.steps[step]
    return svg.centred(
        SIZE,
        SIZE,
        svg.rect(-27.5, -27.5, 55, 55, colour, rx=4, stroke="#2b2a26", line=1),
        svg.rect(-27, 11, 54, 14, "#f7f3e8") if step else "",
        svg.text(0, -17, unit.id, 10, ink, bold=True, fit=50),
        svg.group(symbol(figures.types[unit.type], unit.type, ink), x=0, y=-6),
        svg.text(0, 9.5, words, 7, ink, fit=52),
        svg.text(
            0,
            23.5,
            "-".join(map(str, factors[_one_strength(figures) :])),
            14,
            "#a31515" if step else ink,
            bold=True,
            fit=52,
        ),
    )
