"""Opens a module in the real Vassal, and plays it as a player would. This runs any code that is in it.

with Engine("river.vmod") as engine:
    engine.new_game(side="Red")
    engine.drag(engine.piece("Tank"), "0305")
"""

from vkit.vassal.engine.session import Engine, EngineError, PieceInPlay, Refused

__all__ = ["Engine", "EngineError", "PieceInPlay", "Refused"]
