"""Where a type of piece keeps its name and its properties.

Only the few fields that reading a game needs are looked at, so a piece from any version of Vassal,
with any custom traits, can be read.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from vkit.base import limits
from vkit.base.errors import unknown
from vkit.vassal.codec import decode, encode, unnest
from vkit.vassal.logs.commands import integer
from vkit.vassal.logs.naming import Label, Levels

Form = Literal["text", "level", "facing", "angle", "flag", ",", "~"]


@lru_cache(maxsize=16)  # a step asks for the same few again and again
def traits_in(text: str) -> tuple[str, ...]:
    """The parts of a piece's type or state, outermost first. Reading a log has refused any deeper piece."""
    return tuple(unnest(text, limits.LOG_NESTING + 2))


class Slot(NamedTuple):
    """One property: the trait that holds it, and how. A delimiter as `form` means one value of a list."""

    trait: int
    form: Form
    place: int = 0

    def read(self, state: str) -> str:
        if self.form in ("text", "angle"):
            return state
        if self.form == "level":
            return state.partition(";")[0]
        if self.form == "facing":
            return str(integer(state) + 1)
        if self.form == "flag":
            return "false" if state.partition(";")[0] in ("null", "false", "") else "true"
        values = decode(state, self.form)
        return values[self.place] if self.place < len(values) else ""

    def write(self, state: str, value: str) -> str:
        if self.form in ("text", "angle", "level", "flag"):
            return value
        if self.form == "facing":
            return str(integer(value) - 1)
        values = decode(state, self.form)
        values += [""] * (self.place + 1 - len(values))
        values[self.place] = value
        return encode(values, self.form)


class Layout:
    """The parts of a type string that give meaning to a state string."""

    def __init__(self, text: str) -> None:
        traits = traits_in(text)
        self.kinds = tuple(trait.partition(";")[0] for trait in traits)
        basic = [*decode(traits[-1], ";"), "", "", "", ""]
        self._image, self.name = basic[3], basic[4]
        self.slots: dict[str, Slot] = {}
        self.masks: dict[int, str] = {}
        """For each Mask trait, the name that it shows."""
        self.invisibles: list[int] = []
        self.owned: list[int] = []
        """The traits whose state begins with a player's password."""
        self.stacks = True
        self._naming: dict[int, Label | Levels] = {}
        self._unnamed: Counter[str] = Counter()
        for index, trait in enumerate(traits[:-1]):
            self._read_trait(index, trait)

    def properties(self, states: Sequence[str]) -> dict[str, str]:
        return {name: s.read(states[s.trait]) for name, s in self.slots.items() if s.trait < len(states)}

    def with_properties(self, states: Sequence[str], values: Mapping[str, object]) -> list[str]:
        changed = list(states)
        for name, value in values.items():
            slot = self.slots.get(name)
            if slot is None or slot.trait >= len(states):
                raise unknown(f"property of {self.name}", name, self.slots)
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if slot.trait in self.masks or slot.trait in self.invisibles:
                text = "null" if text == "false" else text
            changed[slot.trait] = slot.write(changed[slot.trait], text)
        return changed

    def full_name(self, states: Sequence[str], properties: Mapping[str, str]) -> str:
        name = self.name
        for index, trait in reversed(self._naming.items()):
            name = trait.rename(name, states[index], properties) if index < len(states) else name
        return name

    def image(self, states: Sequence[str], properties: Mapping[str, str]) -> str:
        """The Basic Piece's image, or else that of the innermost layer that shows one."""
        layers = ((i, t) for i, t in reversed(self._naming.items()) if isinstance(t, Levels))
        images = (layer.image(states[index], properties) for index, layer in layers if index < len(states))
        return self._image or next(filter(None, images), "")

    def _read_trait(self, index: int, trait: str) -> None:
        kind = self.kinds[index]
        if kind == "mark":
            for place, key in enumerate(decode(trait[5:], ",")):
                self._add(key, Slot(index, ",", place))
            return
        if kind == "restrict":
            self.owned.append(index)
        if kind not in _READ:
            return
        field = dict(enumerate(decode(trait, ";")[1:])).get
        if kind == "PROP":
            self._add(field(0, "name"), Slot(index, "text"))
        elif kind == "emb2":
            follows = field(22, "") if field(21) == "true" else None  # then it has no level of its own
            names, images = decode(field(16, ""), ","), field(15, "")
            if follows is None or any(names) or not self._image:
                self._naming[index] = Levels(names, images, follows, integer(field(23, ""), 1))
            if follows is None:
                self._add(f"{field(18) or self._numbered('Layer')}_Level", Slot(index, "level"))
        elif kind == "emb":
            self._naming[index] = Levels([[*decode(level, ","), ""][1] for level in decode(trait, ";")[9:]])
            self._add(f"{self._numbered('Layer')}_Level", Slot(index, "level"))
        elif kind == "label":
            self._naming[index] = Label(field(11, "$pieceName$ ($label$)"))
            self._add(field(15) or self._numbered("Label"), Slot(index, "text"))
        elif kind == "rotate" and field(0) == "1":
            self._add(f"{field(5) or self._numbered('Rotation')}_Angle", Slot(index, "angle"))
        elif kind == "rotate":
            self._add(f"{field(7) or self._numbered('Rotation')}_Facing", Slot(index, "facing"))
        elif kind == "propertysheet":
            for place, key in enumerate(filter(None, decode(field(0, ""), "~"))):
                self._add(key[1:], Slot(index, "~", place))
        elif kind == "markmoved":
            self._add("Moved", Slot(index, "flag"))
        elif kind == "obs":
            self.masks[index] = field(4) or "?"
            self.owned += [] if field(5, "").startswith("side") else [index]
            self._add(self._numbered("ObscuredToOthers"), Slot(index, "flag"))
        elif kind == "conceal":  # VASL's kind of mask
            self.masks[index] = "?"
            self.owned.append(index)
            self._add(self._numbered("ObscuredToOthers"), Slot(index, "flag"))
        elif kind == "hide":
            self.invisibles.append(index)
            self.owned += [] if field(3, "").startswith("side") else [index]
            self._add(self._numbered("InvisibleToOthers"), Slot(index, "flag"))
        elif kind == "immob" and "immob" not in self.kinds[:index]:
            self.stacks = field(2, "").startswith("L")

    def _add(self, name: str, slot: Slot) -> None:
        if name:
            self.slots.setdefault(name, slot)  # the outermost trait of a name hides the others

    def _numbered(self, word: str) -> str:
        self._unnamed[word] += 1
        return word if self._unnamed[word] == 1 else f"{word}{self._unnamed[word]}"


_READ = frozenset(
    (
        "PROP",
        "emb",
        "emb2",
        "label",
        "rotate",
        "propertysheet",
        "markmoved",
        "obs",
        "conceal",
        "hide",
        "immob",
    )
)

layout_of = lru_cache(maxsize=4096)(Layout)
