"""BeanShell for hexes, and for what stands in them.

A hex is one number, 1000 times its column plus its height in half hexes, so a step in any direction is an
addition. Both parts are biased to stay positive off the board. 0 is no hex.
"""

from __future__ import annotations

from string import ascii_uppercase

from vkit.games.war_of_kingdoms.module.layout import A1, COLUMN, MAP, ROW
from vkit.games.war_of_kingdoms.rules.board import Map
from vkit.table.script import Script, marked
from vkit.vassal import traits as t
from vkit.vassal.values import Key, expr

_LEFT, _TOP = 26 * 10, 500
STEPS = ("(0-2)", "999", "1001", "2", "(0-999)", "(0-1001)")
"""What a step adds, clockwise from north."""


def of_point(x: str, y: str) -> str:
    """The hex whose centre this is."""
    return f"((({x}-{A1[0]})/{COLUMN}+{_LEFT})*1000+{_TOP}+({y}-{A1[1]})/{ROW // 2})"


HERE = of_point("CurrentX", "CurrentY")


def column(at: str) -> str:
    """Counted from 0."""
    return f"({at}/1000-{_LEFT})"


def x_of(at: str) -> str:
    return f"({A1[0]}+{column(at)}*{COLUMN})"


def y_of(at: str) -> str:
    return f"({A1[1]}+({at}%1000-{_TOP})*{ROW // 2})"


def name(at: str) -> str:
    """Its name, such as `C3`. A hex off the board gets one that no location has."""
    if at == HERE:
        return "LocationName"
    letter = f'"{ascii_uppercase}".substring({at}/1000%26,{at}/1000%26+1)'
    return f"({letter}.repeat(Math.max(0,{at}/26000-{_LEFT // 26 - 1}))+({at}%1000/2-{_TOP // 2 - 1}))"


def on_board(board: Map, at: str) -> str:
    across = f"{at}/1000>={_LEFT}&&{at}/1000<{_LEFT + board.columns}"
    return f"({across}&&{at}%1000>={_TOP}&&{at}%1000<{_TOP + 2 * board.rows})"


def _apart(a: str, b: str) -> tuple[str, str]:
    return f"Math.abs({a}/1000-{b}/1000)", f"Math.abs({a}%1000-{b}%1000)"


def distance(a: str, b: str) -> str:
    across, down = _apart(a, b)
    return f"Math.max({across},({across}+{down})/2)"


def beyond(a: str, b: str, steps: str = "1") -> str:
    """The hex so many steps straight behind `b`, seen from `a`. It is 0 if they are on no straight line."""
    across, down = _apart(a, b)
    return f"({a}!={b}&&({across}==0||{across}=={down})?{b}+({b}-{a})/{distance(a, b)}*{steps}:0)"


def value(at: str, of: str) -> str:
    """A property of what stands in the hex, or 0."""
    return f'SumLocation("{of}",{name(at)},"{MAP}")'


def forest(board: Map, at: str) -> str:
    printed = " ".join(board.sorted(board.forest))
    return f'((" {printed} ".contains(" "+{name(at)}+" ")?1:0)+{value(at, "Wood")}>0)'


def pieces(at: str, mark: str = "Solid") -> t.Target:
    """The pieces in a hex that have a mark: units and structures, unless another is named."""
    return marked(mark, where="location", map=MAP, location=expr(name(at)))


def everywhere(mark: str, value: str = "1") -> t.Target:
    """The pieces on the map whose property has this value."""
    return marked(mark, value, "map", map=MAP)


def around(script: Script, each: str, centre: str, reach: object, *body: Key) -> Key:
    """Run the body with `each` naming every hex within reach of the centre, and the centre too."""
    across, down = f"{each}Across", f"{each}Down"
    height = f"2*{reach}-Math.abs({across})"
    visit = script.let(each, f"{centre}+{across}*1000+2*{down}-({height})")
    file = script.repeat(down, 0, f"{height}+1", visit, *body)
    return script.repeat(across, f"0-{reach}", f"2*{reach}+1", file)


def place(script: Script, at: str, marker: object, **properties: str) -> Key:
    """Put a new piece in a hex. Each of its `properties` takes the value of the property that is named."""
    x, y = expr(f"{x_of(at)}-CurrentX"), expr(f"CurrentY-{y_of(at)}")
    parameters = {name: f"${source}$" for name, source in properties.items()}
    return script.add(t.PlaceMarker, marker=marker, x=x, y=y, parameters=parameters)
