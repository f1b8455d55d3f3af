"""Small games for tests. The map is 8 by 6, and its even columns sit lower."""

import re
from itertools import count

import vkit
from vkit.core import records

BASE = """title = "Test"
sides = ["red", "blue"]
types = ["foot", "horse", "gun"]
turns = { rule = "turns", count = 3 }
"""
MAP = """
[map]
shifted = "even"
terrain = ["clear", "woods", "town"]
hexsides = ["road", "river", "bridge", "slope"]
one_way = ["slope"]
"""
_numbers = count()


def table(*results, columns="1:2 1:1 2:1 3:1", more=""):
    """A combat table in which a roll of 1 has the first of these effects, and so on, whatever the column."""
    effects = [*results, *[[]] * 6][:6]
    rows = "".join(f'rows.{n} = "{f"R{n} " * len(columns.split())}"\n' for n in range(1, 7))
    meanings = "".join(f"meanings.R{n} = {effect!r}\n" for n, effect in enumerate(effects, 1))
    return f'\n[table]\ncolumns = "{columns}"\n{more}\n{rows}{meanings}'


def write(parent, rules, units, terrain="", hexsides=""):
    """A game folder. A unit is `r1 0303`, then any type, factors such as `4-4-4`, or `turn:entry` for its
    hex.
    """
    folder = parent / f"game-{next(_numbers)}"
    folder.mkdir()
    (folder / "game.toml").write_text(BASE + MAP + rules + ("" if "[table]" in rules else table()), "utf-8")
    ground = {f"{c:02}{r:02}": "clear" for c in range(1, 9) for r in range(1, 7)}
    ground |= {at: words[0] for words in map(str.split, filter(None, terrain.split(","))) for at in words[1:]}
    rows = {
        "terrain": ["hex,terrain", *map(",".join, ground.items())],
        "hexsides": ["from,to,feature", *(",".join(side.split()) for side in hexsides.split(",") if side)],
        "units": ["id,side,type,attack,defence,move,hex,turn,entry,reduced", *map(_unit, units.split(","))],
    }
    for name, lines in rows.items():
        (folder / f"{name}.csv").write_text("\n".join(lines), "utf-8")
    return folder


def _unit(text):
    name, place, *more = text.split()
    kind = next((word for word in more if word.isalpha()), "foot")
    factors, *reduced = [word for word in more if "-" in word] or ["4-4-4"]
    place = f",{place.replace(':', ',')}" if ":" in place else f"{place},,"
    side = "red" if name[0] == "r" else "blue"
    return f"{name},{side},{kind},{factors.replace('-', ',')},{place},{' '.join(reduced)}"


def start(*arguments, **named):
    return vkit.start(write(*arguments, **named))


def play(position, script):
    """Play lines parted by semicolons. `LINE ! RULE` must be refused, by that rule first, and is not played.

    A line with no side is red's. Each position must also read back from its `given` lines.
    """
    for entry in filter(None, map(str.strip, re.split(r"[;\n]", script))):
        line, _, rule = map(str.strip, entry.partition("!"))
        line = line if line.startswith(("red", "blue")) else f"red {line}"
        if rule:
            assert [violation.rule for violation in position.why(line)][:1] == [rule], (
                line,
                position.why(line),
            )
        else:
            position = position.play(line)
            assert records.judge(position.record()).state == position.state
    return position


def reach(position, unit):
    return {move.hexes[0] for move in position.legal_moves if move[1:3] == ("move", (unit,))}


def fought(position, line):
    """The figures of an attack, which is not played."""
    return position.play(f"red attack {line}{'' if 'roll' in line else ' roll 6'}").events[0]
