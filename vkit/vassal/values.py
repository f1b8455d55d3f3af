"""Key strokes, colours and expressions."""

import re
from functools import cached_property

import attrs

__all__ = ["Color", "Expression", "Key", "ctrl", "expr", "literal", "named", "quote"]

FIRST_COMMAND_NUMBER = 0xE000
"""Vassal numbers named commands from here each time that it loads a module, and ignores stored numbers."""

# Java keeps each modifier as two bits, an old one and a new one, and takes either for both.
_MODIFIERS = {"Ctrl": 130, "Alt": 520, "Shift": 65, "Meta": 260, "AltGr": 8224}
_MODIFIER_WORDS = {name.lower(): mask for name, mask in _MODIFIERS.items()} | {"control": 130, "cmd": 260}
_KEY_NAMES = {
    **{code: chr(code) for code in b",-./0123456789;=ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]"},
    **{111 + number: f"F{number}" for number in range(1, 13)},
    **{96 + digit: f"Numpad{digit}" for digit in range(10)},
    **dict(enumerate(["Space", "PageUp", "PageDown", "End", "Home", "Left", "Up", "Right", "Down"], 32)),
    8: "Backspace",
    9: "Tab",
    10: "Enter",
    19: "Pause",
    27: "Escape",
    127: "Delete",
    155: "Insert",
    106: "Multiply",
    107: "Add",
    109: "Subtract",
    110: "Decimal",
    111: "Divide",
    521: "Plus",
    192: "`",
    222: "'",
}
_KEY_CODES = {name.lower(): code for code, name in _KEY_NAMES.items()}
_MODIFIER = re.compile(r"(ctrl|control|altgr|alt|shift|meta|cmd) *\+ *", re.IGNORECASE | re.ASCII)
_BARE_KEY = re.compile(r"[A-Z0-9]|F[1-9]|F1[0-2]|<[^<>]+>")


@attrs.frozen(slots=False, repr=False)
class Key:
    """A key stroke, or a named command. Make one with `ctrl("M")`, `named("fire")` or `Key.parse`."""

    code: int = 0
    modifiers: int = 0
    name: str = ""
    number: int = attrs.field(default=FIRST_COMMAND_NUMBER, eq=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if "," in self.name:
            raise ValueError(f'Vassal cannot store a comma in the name of a command: "{self.name}"')
        if self.name and (self.code or self.modifiers):
            raise ValueError("a key is a stroke or a named command, not both")

    @classmethod
    def stroke(cls, code: int, modifiers: int = 0) -> "Key":
        """The stroke with Java's key code and modifier mask."""
        for mask in _MODIFIERS.values():
            if modifiers & mask:
                modifiers |= mask
        return cls(code, modifiers)

    @classmethod
    def parse(cls, text: str) -> "Key":
        """Read `Ctrl+Shift+M`, `F5`, `<Delete>` or a command's name. `name:F5` is a name."""
        if text.startswith("name:"):
            return named(text[5:])
        modifiers = position = 0
        while match := _MODIFIER.match(text, position):
            modifiers |= _MODIFIER_WORDS[match[1].lower()]
            position = match.end()
        if not modifiers and not _BARE_KEY.fullmatch(text):
            return named(text)
        word = text[position:].strip().removeprefix("<").removesuffix(">").lower()
        if word in _KEY_CODES:
            return cls(_KEY_CODES[word], modifiers)
        if match := re.fullmatch(r"code (-?[0-9]{1,10})(?: mask (-?[0-9]{1,10}))?", word):
            return cls.stroke(int(match[1]), modifiers | int(match[2] or 0))
        raise ValueError(f'"{text}" is not a key stroke; write one like Ctrl+M, Alt+Shift+F5 or <Delete>')

    @cached_property
    def encoded(self) -> str:
        """The form that Vassal stores."""
        return f"{self.number},0,{self.name}" if self.name else f"{self.code},{self.modifiers}"

    def __str__(self) -> str:
        if self.name:
            unclear = (
                self.name.startswith("name:") or _MODIFIER.match(self.name) or _BARE_KEY.fullmatch(self.name)
            )
            return f"name:{self.name}" if unclear else self.name
        if self.modifiers & ~sum(_MODIFIERS.values()):
            return f"<code {self.code} mask {self.modifiers}>"
        held = "".join(f"{name}+" for name, mask in _MODIFIERS.items() if self.modifiers & mask)
        word = _KEY_NAMES.get(self.code, f"code {self.code}")
        return held + word if held or _BARE_KEY.fullmatch(word) else f"<{word}>"

    def __repr__(self) -> str:
        return f"Key.parse({str(self)!r})"


def named(name: str) -> Key:
    """A named command: one that traits send each other, with no key on the keyboard."""
    if not name:
        raise ValueError("a named command needs a name")
    return Key(name=name)


def ctrl(key: str) -> Key:
    """Ctrl and a key: `ctrl("F")`, `ctrl("Shift+F")`."""
    return Key.parse(f"Ctrl+{key}")


_COLOR_NAMES = {
    "black": "#000000",
    "white": "#ffffff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#008000",
    "blue": "#0000ff",
    "yellow": "#ffff00",
    "orange": "#ffa500",
}


@attrs.frozen
class Color:
    """Red, green, blue and opacity, each from 0 to 255."""

    red: int
    green: int
    blue: int
    alpha: int = 255

    def __attrs_post_init__(self) -> None:
        for part in (self.red, self.green, self.blue, self.alpha):
            if type(part) is not int or not 0 <= part <= 255:
                raise ValueError(f"each part of a colour is a whole number from 0 to 255, not {part!r}")

    @classmethod
    def parse(cls, text: str) -> "Color":
        """Read `#rgb`, `#rrggbb`, `#rrggbbaa`, `r,g,b`, `r,g,b,a` or a basic colour's name."""
        word = text.strip().lower()
        word = _COLOR_NAMES.get(word, word)
        if re.fullmatch(r"#[0-9a-f]{3}", word):
            return cls(*(int(digit * 2, 16) for digit in word[1:]))
        if re.fullmatch(r"#([0-9a-f]{2}){3,4}", word):
            return cls(*bytes.fromhex(word[1:]))
        if re.fullmatch(r"[0-9]{1,3}( *, *[0-9]{1,3}){2,3}", word):
            return cls(*map(int, word.split(",")))
        raise ValueError(f'"{text}" is not a colour; write one like #c08040')

    @property
    def encoded(self) -> str:
        """The form that Vassal stores."""
        opaque = f"{self.red},{self.green},{self.blue}"
        return opaque if self.alpha == 255 else f"{opaque},{self.alpha}"

    def __str__(self) -> str:
        opaque = f"#{self.red:02x}{self.green:02x}{self.blue:02x}"
        return opaque if self.alpha == 255 else f"{opaque}{self.alpha:02x}"


class Expression(str):
    """Text that Vassal evaluates: `{BeanShell}`, or a format in which `$name$` stands for a property."""

    __slots__ = ()

    @property
    def code(self) -> str | None:
        """The BeanShell between the braces, or None for a format."""
        text = self.strip()
        return text[1:-1] if text.startswith("{") and text.endswith("}") else None

    @property
    def is_constant(self) -> bool:
        """Whether Vassal takes this for plain text."""
        return self.code is None and self.count("$") < 2


def expr(code: str) -> Expression:
    """A BeanShell expression: `expr("Strength > 2")`. Put other people's text into it through `quote`."""
    return Expression(f"{{{code}}}")


_UNSAFE_IN_STRING = re.compile(r'["\\$\x00-\x1f]')


def quote(text: str) -> str:
    """BeanShell whose value is exactly this text, to use inside a larger expression."""
    escaped = _UNSAFE_IN_STRING.sub(lambda match: f"\\{ord(match[0]):03o}", text)
    # Vassal reads a lone string without BeanShell and leaves its escapes in; the brackets prevent that.
    return f'"{text}"' if escaped == text else f'("{escaped}")'


def literal(text: str) -> Expression:
    """A value for any format or expression field that shows exactly this text, whatever it holds."""
    plain = Expression(text)
    renumbered = re.fullmatch(r"\s*[+-]?\d*\s*", text) and not re.fullmatch(r"|0|-?[1-9][0-9]*", text)
    if plain.code is None and "$" not in text and not text.endswith("\\") and not renumbered:
        return plain
    return expr(quote(text))
