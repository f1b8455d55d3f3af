"""The layer trait, in its present and its oldest form."""

from collections.abc import Sequence
from typing import Any

from vkit.vassal import codec
from vkit.vassal.fields import field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, IMAGE, INTEGER, NUMBER, TEXT, TEXTS, each, list_of
from vkit.vassal.layout import Slot
from vkit.vassal.records import Part, kind_of, part
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import command, description, menu_text, whole_number
from vkit.vassal.values import Key, ctrl

_COMMANDS = ("activate_key", "increase_key", "decrease_key")
_OLD_KEYS = {
    1: "128",
    2: "A",
    4: "128",
    5: "",
    7: "128",
    8: "",
}  # their tokens, and what stands for one missing


def _old_key(index: int) -> Slot:
    def write(layer: "Layer") -> str:
        if len(layer.old_keys) != len(_OLD_KEYS):
            raise ValueError(f"old_keys has {len(_OLD_KEYS)} items")
        return TEXT.encode(layer.old_keys[index])

    return Slot(f"old_keys_{index + 1}", lambda _: {}, write, made_of=("old_keys",))


def _read_names(text: str) -> dict[str, Any]:
    names = list(TEXTS.decode(text))
    while names and not names[-1]:
        names.pop()
    return {"level_names": tuple(names)}


def _write_names(layer: "Layer") -> str:
    if not layer.level_names:
        return "," * (len(layer.images) - 1)
    names = each(TEXT.encode, layer.level_names)
    return codec.encode(names + [""] * (len(layer.images) - len(names)), ",")


@trait
class Layer(Trait):
    """Draws one of several pictures on the piece."""

    ID = "emb2"
    LAYOUT = (
        *("activate_text", _old_key(0), _old_key(1), "increase_text", _old_key(2), _old_key(3)),
        *("decrease_text", _old_key(4), _old_key(5)),
        *("reset_text", "reset_key", "reset_level", "under_when_selected", "x", "y", "images"),
        Slot("level_names", _read_names, _write_names),
        *("loop", "name", "random_key", "random_text", "follow", "expression", "first_level", "version"),
        *("always_active", "activate_key", "increase_key", "decrease_key", "description", "scale"),
        *("only_property", "only_value"),
    )
    name: str = field(
        TEXT, "", "Its name, which starts the properties `_Level`, `_Active`, `_Name`, `_Image`."
    )
    description: str = description()
    images: Sequence[str] = field(list_of(IMAGE), (), "Each level's picture; empty for none.")
    level_names: Sequence[str] = field(
        TEXTS, (), "Each level's name for the piece; `+` at either end joins it to the piece's own."
    )
    x: int = field(INTEGER, 0, "Offset to the right.")
    y: int = field(INTEGER, 0, "Offset downwards.")
    scale: float = field(NUMBER, 1.0, "The pictures' scale.")
    under_when_selected: bool = field(BOOLEAN, False, "Whether it goes beneath a selected piece.")
    follow: bool = field(BOOLEAN, False, "Whether `expression` sets the level, rather than commands.")
    expression: str = field(EXPRESSION, "", "The property's name or the expression to follow.")
    first_level: int = field(INTEGER, 1, "The value of `expression` that shows the first level.")
    always_active: bool = field(BOOLEAN, True, "Whether it is always shown.")
    activate_text: str = menu_text("Activate", "The menu entry that turns it on and off.")
    activate_key: Key | None = command(ctrl("A"), "The command that turns it on and off.", absent=None)
    increase_text: str = menu_text("", "The menu entry for the next level.")
    increase_key: Key | None = command(None, "The command for the next level.")
    decrease_text: str = menu_text("", "The menu entry for the level before.")
    decrease_key: Key | None = command(None, "The command for the level before.")
    loop: bool = field(BOOLEAN, True, "Whether the last level leads on to the first.")
    reset_text: str = menu_text("", "The menu entry that resets it.")
    reset_key: Key | None = command(None, "The command that resets it.")
    reset_level: str = field(EXPRESSION, "1", "The level that it resets to.")
    random_text: str = menu_text("", "The menu entry for a random level.")
    random_key: Key | None = command(None, "The command for a random level.")
    only_property: str = field(TEXT, "", "A property that decides whether it is drawn.")
    only_value: str = field(TEXT, "true", "Whether that property must be `true` or `false`.")
    version: int = field(INTEGER, 1, "0 for an old layer with several letters to a command.", absent=0)
    old_keys: Sequence[str] = field(
        TEXTS,
        ("0", "") * 3,
        "Only used in version 0: modifiers and letters to activate, increase and decrease.",
    )
    level: int = field(
        INTEGER, 0, "The level, from 1; negative while off. 0 starts it as Vassal would.", state=True
    )

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        old = values["old_keys"] = [
            tokens[at] if at < len(tokens) else text for at, text in _OLD_KEYS.items()
        ]
        if values["version"] == 0:
            values["always_active"] = not old[1] or tokens == ["Activate"]
            if all(len(letters) <= 1 for letters in old[1::2]):
                values["version"] = 1
                for name, mask, letter in zip(_COMMANDS, old[::2], old[1::2], strict=True):
                    values[name] = Key.stroke(ord(letter), whole_number(mask)) if letter > "\0" else None
        return values

    def _state(self) -> str:
        return self._write(("level",))[0] if self.level else self._first_state()

    def _first_state(self) -> str:
        return "1" if self.always_active or self.follow else "-1"

    def read_state(self, text: str) -> dict[str, Any]:
        return {"level": whole_number(text.partition(";")[0]) or -1}

    def to_data(self) -> dict[str, Any]:
        data = super().to_data()
        if str(self.level) == self._first_state():
            del data["level"]
        return data


@part
class OldLevel(Part):
    """A level of an `old-layer`."""

    DELIMITER = ","
    image: str = field(IMAGE, "", "Its picture.")
    name: str = field(TEXT, "", "Its name for the piece.")


_LEVELS = list_of(kind_of(OldLevel))


@trait
class OldLayer(Trait):
    """A layer as Vassal 2 wrote it. Use `layer` in new work."""

    ID = "emb"
    LAYOUT = (
        *("activate_letters", "activate_text", "increase_letters", "increase_text"),
        *("decrease_letters", "decrease_text", "x", "y"),
    )
    activate_letters: str = field(
        TEXT, "", "Ctrl and this turns it on; then perhaps `;text;key;level` to reset."
    )
    activate_text: str = menu_text("", "The menu entry that turns it on and off.")
    increase_letters: str = field(TEXT, "", "Ctrl and this shows the next level.")
    increase_text: str = menu_text("", "The menu entry for the next level.")
    decrease_letters: str = field(TEXT, "", "Ctrl and this shows the level before.")
    decrease_text: str = menu_text("", "The menu entry for the level before.")
    x: int = field(INTEGER, 0, "Offset to the right.")
    y: int = field(INTEGER, 0, "Offset downwards.")
    levels: Sequence[OldLevel] = field(_LEVELS, (), "Its levels.")
    level: int = field(INTEGER, 1, "The level, from 1; negative while off.", state=True)

    def _tokens(self) -> list[str]:
        return [*self._write(self.LAYOUT), *each(kind_of(OldLevel).encode, self.levels)]

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        return values | {"levels": [OldLevel.decode(token) for token in values["extra"]], "extra": ()}

    def read_state(self, text: str) -> dict[str, Any]:
        return {"level": whole_number(text.partition(";")[0]) or -1}
