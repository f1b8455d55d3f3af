"""What a module's dice buttons roll."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.vassal import components as c
from vkit.vassal.logs.rolls import Dice
from vkit.vassal.state import Catalogue


class Buttons(dict[str, Dice | None]):
    """The dice of each button, by its name. None if what it reports is not plain dice."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._faces: dict[str, list[list[str]]] = {}
        for button in catalogue.find_all(c.DiceButton):
            old_name = (
                button.extra.get("label") if "name" not in getattr(button.stored, "attributes", ()) else ""
            )
            self._add(old_name or button.name, _dice_of(button))
        for texts in catalogue.find_all(c.RandomTextButton):  # it reports as dice do, but faces may repeat
            self._add(texts.name, None)
        for symbols in catalogue.find_all(c.SymbolicDiceButton):
            dice = [
                [face.name or str(face.value) for face in die.find_all(c.DieFace)]
                for die in symbols.find_all(c.SymbolicDie)
            ]
            self._faces[symbols.name] = dice if self._faces.get(symbols.name, dice) == dice else []
            sides = set(map(len, dice))
            self._add(symbols.name, Dice(sides.pop()) if len(sides) == 1 else None)

    def faces(self, button: str, values: Sequence[int]) -> list[str] | None:
        """What the dice of a symbolic button show, if the module has such faces."""
        dice = self._faces.get(button, [])
        shown = [faces[at - 1] for faces, at in zip(dice, values, strict=False) if 0 < at <= len(faces)]
        return shown if len(dice) == len(values) == len(shown) else None

    def _add(self, name: str, dice: Dice | None) -> None:
        self[name] = dice if self.get(name, dice) == dice else None


def _dice_of(button: c.DiceButton) -> Dice | None:
    """Vassal keeps the largest or smallest dice even where `keep_some` is off."""
    fixed = not button.prompt or (button.lock_sides and button.lock_add_to_each)
    fixed_total = not button.prompt or (button.lock_count and button.lock_add_to_total)
    drops = button.keep in ("largest", "smallest") and (button.keep_number < button.count or not fixed_total)
    if not fixed or button.keep_some or drops or (button.report_total and not fixed_total):
        return None
    if not button.report_total:
        return Dice(button.sides, None, button.add_to_each)
    plus = button.count * button.add_to_each + button.add_to_total
    return Dice(button.sides, None if button.count == 1 else button.count, plus)
