"""The manual's reference of mechanics derives from their declarations."""

import inspect
import json

from vkit.games.hex_and_counter.mechanics import BUILT_IN
from vkit.games.hex_and_counter.rules.parameters import REQUIRED

HEAD = """# Mechanics of hex-and-counter games

Each is a table of `game.toml`. [The guide](hex-guide.md) shows how to put them together, and says what
[units, hexes and the other kinds of value](hex-guide.md#values) are. A game needs `[map]`, `[turns]` and
`[table]`, and always has `[movement]` and `[combat]`. Any other is in force only if its table is there, even
empty. Those in double brackets may be written several times.

Every table takes `rule`, the number that its findings cite. Its parts may have numbers of their own, as in
`rules = { enemy = "5.13" }`.
"""


def section(name, mechanic):
    brackets = f"[[{name}]]" if mechanic.repeats else f"[{name}]"
    doc = "\n\n".join(" ".join(part.split()) for part in inspect.getdoc(mechanic).split("\n\n"))
    yield f"## {name}\n\n`{brackets}` {doc}\n"
    if mechanic.parameters():
        yield "| Key | Value | Default | Meaning |\n|---|---|---|---|"
        for key, (kind, meaning, default) in mechanic.parameters().items():
            shown = (
                "Required"
                if default is REQUIRED
                else ""
                if default in (None, "", [], {})
                else f"`{json.dumps(default)}`"
            )
            yield f"| `{key}` | {kind.name} | {shown} | {meaning} |"
        yield ""
    yield from (f"- Part `{part}`: {sentence}" for part, sentence in mechanic.parts.items())
    if mechanic.marks:
        yield "- Marks: " + ", ".join(f"`{mark}`" for mark in mechanic.marks) + "."
    if mechanic.parts or mechanic.marks:
        yield ""


def test_the_reference_of_mechanics_is_current(derived):
    index = ", ".join(f"[{name}](#{name})" for name in BUILT_IN) + ".\n"
    lines = [line for name, mechanic in BUILT_IN.items() for line in section(name, mechanic)]
    derived("docs/hex-mechanics.md", "\n".join([HEAD, index, *lines]).rstrip() + "\n")
