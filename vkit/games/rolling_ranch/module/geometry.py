"""Where things stand on the table: a panel for the dice and the standings, then the seats."""

from __future__ import annotations

from math import isqrt

from vkit.core.pictures import Box
from vkit.games.rolling_ranch.art.layout import Layout
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Point

GAP = 12
PANEL_WIDTH = 400
STRIP_WIDTH = 170
"""Beside each sheet: the dice again, a button and the mission."""
ROW = 28
STANDINGS_TOP = 470
COLUMNS = {"Status": 168, "Pens": 228, "Warehouses": 262, "Greenhouses": 296, "Goals": 330, "Score": 370}
"""The standings' columns, by the seat's property that they show, from the panel's left edge."""

DICE = {"blue": (GAP + 62, GAP + 152), "yellow": (GAP + 168, GAP + 152)}
ROLL_BUTTON = (GAP + 115, GAP + 244)
STATUS = (GAP + 18, GAP + 345)
DECK = (GAP + 310, GAP + 208)


class Geometry:
    """A seat's place depends only on its number: the seats fill ever larger squares."""

    def __init__(self, match: Match) -> None:
        self.sheet = Layout(match.rules, match.sheet)
        self.button, self.card = self.beside(48), self.beside(430)
        self.seats = range(1, len(match.players) + 1)
        self.panel = Box(GAP, GAP, PANEL_WIDTH, STANDINGS_TOP + ROW * len(self.seats))
        self.spread = len(self.seats) > 2
        """Whether some sheets lie out of a player's first view."""
        boxes = [self.panel, *map(self.seat, self.seats)]
        self.width = max(box.x + box.width for box in boxes) + GAP
        self.height = max(box.y + box.height for box in boxes) + GAP

    def seat(self, seat: int) -> Box:
        shell = isqrt(seat - 1)
        along = seat - 1 - shell * shell
        row, column = (along, shell) if along < shell else (shell, along - shell)
        width, height = self.sheet.width + STRIP_WIDTH, self.sheet.height
        return Box(PANEL_WIDTH + 2 * GAP + column * (width + GAP), GAP + row * (height + GAP), width, height)

    def on(self, seat: int, point: Point) -> Point:
        """A point of a sheet's picture, on the map."""
        box = self.seat(seat)
        return box.x + point[0], box.y + point[1]

    def beside(self, y: int) -> Point:
        """A point of the strip, measured as one of the sheet's picture."""
        return self.sheet.width + STRIP_WIDTH // 2, y

    def die(self, colour: str) -> Point:
        return self.beside(146 if colour == "blue" else 252)

    def standing(self, seat: int, x: int) -> Point:
        return GAP + x, GAP + STANDINGS_TOP + (seat - 1) * ROW


def centre(box: Box) -> Point:
    return box.x + box.width // 2, box.y + box.height // 2
