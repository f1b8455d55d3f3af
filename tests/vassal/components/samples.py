"""Modules for tests: a small sound one, and one that uses every component and every trait."""

import json
from itertools import count
from pathlib import Path

from vkit.vassal import Color, Key, Module, Piece, named
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import CLASSES, can_hold
from vkit.vassal.fields import Role, fields_of
from vkit.vassal.module import Package
from vkit.vassal.traits.base import BY_ID
from vkit.vassal.xmlfile import Element

AWKWARD = "a;b,c/d:e|f <&> \"é'"
_ALL = [cls for cls in dict.fromkeys(CLASSES.values()) if not issubclass(cls, Package | c.ExtensionElement)]
STANDARD = [cls for cls in _ALL if not cls.since]  # what Vassal 3.7 has
RECORDED = Path(__file__).with_name("engine.json")
WRONG = ("", "x", "1.5")


def recorded():
    """What the engine gave when `tests/engine/test_components.py` was last run with VKIT_RECORD=1."""
    packed = json.loads(RECORDED.read_text("utf-8").replace("~", "VASSAL.build.module."))
    return {topic: {key: text.split() for key, text in table.items()} for topic, table in packed.items()}


def with_wrong_values(cls):
    """By `field=text`, a new component's element with text in one attribute that may not suit it."""
    usual = cls().to_element()
    return {
        f"{name}={text}": Element(usual.tag, usual.attributes | {field.attribute: text})
        for name, field in fields_of(cls).items()
        if field.kind.name not in ("text", "expression", "condition", "image", "piece")
        for text in WRONG
    }


def svg(width=40, height=40, fill="tan"):
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="{fill}"/></svg>'


def unit(name, *traits, image="unit.svg", **slot):
    return c.PieceSlot(piece=Piece([t.BasicPiece(name=name, image=image), *traits]), **slot)


def small(*slots):
    """A map "Main" with the board "Field" of hexes A1 to J7, a deck "Pile", and a palette with the slots."""
    module = Module(name="Small", version="1.0")
    module.add_image("unit.svg", svg())
    numbering = c.HexGridNumbering(columns="letters", first_column=0, row_zeros=0, stagger=False)
    grid = c.HexGrid(x0=40, y0=40, dx=60, dy=70, children=[numbering])
    board = c.Board(
        name="Field", image=module.add_image("field.svg", svg(620, 500, "green")), children=[grid]
    )
    module.add(c.Map(name="Main", children=[board, c.Deck(name="Pile", x=600, y=30)]))
    module.add(
        c.Palette(
            name="Units",
            tooltip="Units",
            children=[c.Panel(name="All", children=list(slots or [unit("Tank")]))],
        )
    )
    return module


_BY_ROLE = {
    Role.IMAGE: "unit.svg",
    Role.FILE: "page.html",
    Role.SOUND: "",
    Role.MAP: "Main",
    Role.BOARD: "Field",
    Role.DECK: "Pile",
    Role.ZONE: "",
    Role.REGION: "",
    Role.SIDE: "Red",
    Role.GPID: "",
}
# Values that Vassal parses, or that only go together.
_SPECIAL = {
    c.AtStartStack: {"location": "B2"},
    c.Board: {"image": ""},
    c.BoardPicker: {"add_row_text": "Add row", "add_column_text": "Add column"},
    c.BoardSetup: {"command": "MainBoardPicker\tField\t0\t0"},
    c.BooleanOption: {"value": "true"},
    c.ChangePropertyButton: {"change": t.Change(action="select", value=AWKWARD, options=["a", AWKWARD])},
    c.DeckKeyCommand: {"target": t.Target(owner="deck")},
    c.FontStyle: {"style": "Serif,1,14,true"},
    c.GlobalProperty: {"value": "3", "minimum": "1", "maximum": "9"},
    c.HelpFile: {"source": "archive"},
    c.Layout: {"items": ["Image;;Specified in individual images|Picture;Center;0;0;0;true"]},
    c.LayoutImage: {"background": "BLACK", "border_color": "WHITE", "items": ["Image;Picture;Center;"]},
    c.MapKeyCommand: {"target": t.Target(owner="map", by_location=True, where="deck", deck="Pile")},
    c.MouseOverViewer: {"version": "4", "min_pieces": 1, "hotkey": Key.parse("Alt+V")},
    c.NumberOption: {"value": "3"},
    c.Option: {"name": "undoHotKey", "value": "90,130"},
    c.PredefinedSetup: {"is_menu": True},
    c.PrivateMap: {"same_boards_as": ""},
    c.Stacking: {f"{way}_key": Key.parse(f"Alt+{way}") for way in ("up", "down")}
    | {"top_key": Key.parse("Alt+T"), "bottom_key": Key.parse("Alt+B")},
    c.StartupKeyCommand: {"text": "", "tooltip": "", "icon": "", "hotkey": None, "global_hotkey": None},
    c.SymbolicDiceButton: {"reports": False, "report": ""},
    c.Translation: {"locale": "fr,CA"},
    c.Tutorial: {"offer_at_start": False},
    c.Zoom: {"levels": [0.5, 1.0, 2.0], "start": 2},
    c.Zone: {"outline": [(0, 0), (90, 0), (40, 70)]},
}


def _value(kind, default, number):
    if kind.record:
        return (
            t.Target(owner="module", by_property=True) if kind.record is t.Target else c.SortKey(property="a")
        )
    if kind.item:
        item = _value(kind.item, None, number)
        return {AWKWARD: item} if isinstance(default, dict) else [item, item]
    if kind.choices:
        return [word for word in kind.choices if word != default][-1]
    if kind.role in _BY_ROLE:
        return _BY_ROLE[kind.role]
    return {
        "integer": number % 50 + 4,
        "number": number % 3 + 0.25,
        "boolean": not default,
        "colour": Color(number % 256, 2, 3),
        "key": named(f"do it {number}"),
        "piece": Piece([t.BasicPiece(name=f"{AWKWARD}{number}", image="unit.svg")]),
        "condition": f'{{Side == "<{number}>"}}',
    }.get(kind.name, f"{AWKWARD}{number}")


def filled(cls, numbers):
    """A component with every field away from its default."""
    values = {
        name: _value(field.kind, field.default, next(numbers)) for name, field in fields_of(cls).items()
    }
    for base in reversed(cls.__mro__):
        values |= _SPECIAL.get(base, {})
    return cls(**values)


def everything():
    """A module with one filled component of each class, and a piece for each trait."""
    traits = [cls() for cls in BY_ID.values() if cls not in (t.BasicPiece, t.OldLayer)]
    traits.append(t.OldLayer(activate_letters="A", levels=[t.OldLevel(image="unit.svg", name="Old")]))
    module = small()
    module.add(c.Side(name="Red"))
    module.add_file("page.html", "<p>Help</p>")
    module.find(c.Map).add(
        c.AtStartStack(location="C3", children=[unit(trait.NAME, trait) for trait in traits])
    )
    numbers, waiting = count(), list(STANDARD)
    homes = [module]
    while waiting:
        cls = next(cls for cls in waiting if any(can_hold(type(home), cls) for home in homes))
        waiting.remove(cls)
        home = next(home for home in homes if can_hold(type(home), cls))
        if issubclass(cls, c.grids.Grid):  # a board has one grid
            home = module.find(c.Map, "Main").add(c.Board(name=cls.__name__))
        if cls is c.HandStacking:
            home = module.find(c.PlayerHand)
        elif issubclass(cls, c.slots.Placed | c.BoardSetup):
            home = module.find(c.Map, "Main")
        homes.append(home.add(filled(cls, numbers)))
    for found in module.find_all(c.Map):
        if not found.find_all(c.Board):
            found.add(c.Board())
        if found.name != "Main" and found.find_all(c.BoardPicker)[0].children:
            found.find(c.Board).reversible = False
    return module
