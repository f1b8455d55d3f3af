"""Hex-and-counter wargames, each of which is a folder of data. The names here serve to write a mechanic."""

from vkit.games.hex_and_counter.game import HexAndCounter
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.mechanic import Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.parameters import parameter

__all__ = ["HexAndCounter", "Mechanic", "Obstacle", "kinds", "parameter"]
