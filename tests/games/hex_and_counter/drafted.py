"""A plain module of a hex game, as a publisher might make one."""

import csv
import io
import math

from PIL import Image, ImageDraw

from tests.vassal.drawing.sample import new_module, piece, stack
from vkit.vassal import components as c
from vkit.vassal import traits as t

COLUMNS, ROWS, DX, DY = 8, 5, 60, 70
WOODS, LAKE = {"0102", "0203", "0502", "0504", "0705"}, {"0303", "0304", "0801"}
HEXES = [f"{column:02}{row:02}" for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]


def centre(name):
    column, row = int(name[:2]) - 1, int(name[2:]) - 1
    return 45 + column * DX, 40 + row * DY + column % 2 * DY // 2


def painting():
    """Woods are a few trees on plain ground, and no two hexes have the same."""
    image = Image.new("RGB", (510, 395), "#e9dfbd")
    pen = ImageDraw.Draw(image)
    for number, name in enumerate(HEXES):
        x, y = centre(name)
        pen.regular_polygon((x, y, 40), 6, fill="#7fb2dd" if name in LAKE else None, outline="#555")
        for angle in range(number, number + 4) if name in WOODS else ():
            a, b = x + 15 * math.cos(angle * 1.6), y + 15 * math.sin(angle * 1.6)
            pen.ellipse((a - 6, b - 6, a + 6, b + 6), "#2f6b2f")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def published(path, *, grid=True, numbering=None, pieces=None):
    rated = t.Marker(properties={"Side": "South", "Attack": "5", "Defense": "3", "Movement Factor": "6"})
    pieces = pieces or [
        stack(*centre("0202"), piece("red", name="North Infantry 4-3"), piece("yellow", name="Disrupted")),
        stack(*centre("0704"), piece("green", rated, name="=Guard Cavalry")),
    ]
    hexes = c.HexGrid(x0=45, y0=40, dx=float(DX), dy=float(DY), children=[numbering] if numbering else [])
    module = new_module(*pieces, board=[hexes] if grid else [])
    module.find(c.Board).image = module.add_image("map.png", painting())
    module.add(c.DiceButton(name="Roll"))
    module.write(path)
    return path


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def fill_in(folder):
    """Answer each ? of a draft's game.toml, and delete the marker, as a person would."""
    text = (folder / "game.toml").read_text("utf-8")
    for key, value in (("count", "3"), ("limit", "2"), ("columns", '"1:1 2:1"')):
        text = text.replace(f'{key} = "?"', f"{key} = {value}")
    text = text.replace('rows.1 = "?"', "\n".join(f'rows.{roll} = "AR DE"' for roll in range(1, 7)))
    (folder / "game.toml").write_text(text, "utf-8")
    lines = (folder / "units.csv").read_text("utf-8").splitlines(keepends=True)
    (folder / "units.csv").write_text("".join(line for line in lines if "Disrupted" not in line), "utf-8")
