"""Each standard trait with every field away from its default, and its text full of delimiters."""

import json
import re
from itertools import count
from pathlib import Path

from vkit.vassal import traits as t
from vkit.vassal.fields import fields_of
from vkit.vassal.records import split_escaped
from vkit.vassal.traits.base import BY_ID
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Color, Key, named

RECORDED = Path(__file__).with_name("engine.json")
AWKWARD = "a;b,c/d:e|f=g~h\\i'j é"

OLD_FORMS = (t.OldLayer, t.OldNonRectangular)  # Vassal reads these and writes the new form
CURRENT = [cls for cls in BY_ID.values() if cls not in OLD_FORMS]

# Fields that only exist together, that Vassal checks, or that name pieces of a running game.
SPECIAL = {
    t.ActionButton: [
        {"whole_shape": None, "polygon": ()},
        {"whole_shape": True, "polygon": [(0, 0), (9, -3), (4, 8)]},
    ],
    t.AreaOfEffect: [{"opacity": 50, "visible_to_all": True}, {"opacity": 25, "active": False}],
    t.Attachment: [{"attached": ()}],
    t.BasicPiece: [{"map": "", "clone_letter": "C", "delete_letter": "D", "properties": {AWKWARD: AWKWARD}}],
    t.CalculatedProperty: [{"expression": '{a + "x;y/z"}'}],
    t.DoesNotStack: [{"description": "a,b/c"}],  # Vassal itself writes a semicolon here unescaped
    t.Invisible: [{"opacity": 0.7}],
    t.Label: [{"font": "Serif"}],
    t.Layer: [{"version": 1, "level": -2, "old_keys": ["2", "F", "8", "G", "1", "H"]}],
    t.Mask: [
        {"display": "plain", "others_image": "", "options": "|0"},
        {"display": "image", "peek_key": None, "access": "side", "sides": (), "options": "|0"},
    ],
    t.Mat: [{"cargo": ()}],
    t.MatCargo: [{"mat": ""}],
    t.NonRectangular: [{"shape": "dM 0.0 0.0 L 9.0 0.0 L 0.0 9.0 Z N a.png"}],
    t.PropertySheet: [{"background": Color(1, 2, 3)}],
    t.ReturnToDeck: [{"ask": None}, {"ask": True}],
    t.Rotate: [
        {"facings": 12, "facing": 5, "angle": 0.0, "free_key": None, "free_text": "Rotate"},
        {"facings": 1, "facing": 0}
        | {name: f.default for name, f in fields_of(t.Rotate).items() if "clockwise" in name},
    ],
    t.SendToLocation: [{"back_map": "", "back_x": "3", "back_y": "4"}],
    t.SetPieceProperty: [{"range_property": ""}],  # Vassal reads it and then clears it
    t.Change: [{"action": "select"}],
    t.Target: [{"owner": "piece"}],
}


def _value(kind, default, numbers):
    number = next(numbers)
    if kind.item:
        items = [_value(kind.item, None, numbers) for _ in range(2)]
        return {f"{AWKWARD}{i}": item for i, item in enumerate(items)} if isinstance(default, dict) else items
    if kind.record:
        return _filled(kind.record, SPECIAL.get(kind.record, [{}])[0], numbers)
    if kind.choices:
        return [word for word in kind.choices if word != default][-1]
    return {
        "integer": number,
        "number": number + 0.25,
        "boolean": not default,
        "point": (number, -number),
        "colour": Color(number, 2, 3, 200),
        "key": named(f"do;it/{number}:") if number % 2 else Key.parse(f"Alt+Shift+{chr(65 + number % 26)}"),
        "piece": Piece([t.BasicPiece(name=AWKWARD), t.Marker(properties={AWKWARD: AWKWARD})]),
    }.get(kind.name, f"{AWKWARD}{number}")


def _filled(cls, special, numbers):
    return cls(
        **{name: _value(f.kind, f.default, numbers) for name, f in fields_of(cls).items() if not f.since}
        | special
    )


def samples() -> dict[str, Piece]:
    """By name, a piece for each way of filling each trait."""
    pieces = {}
    for cls in sorted(CURRENT, key=lambda cls: cls.NAME):
        for index, special in enumerate(SPECIAL.get(cls, [{}]), 1):
            pieces[f"{cls.NAME} {index}"] = Piece([_filled(cls, special, count(2))])
    return pieces


def damaged() -> dict[str, Piece]:
    """By name, each new trait cut short at each field, and with each field blank or nonsense."""
    types = {}
    for cls in (cls for cls in CURRENT if cls not in (t.BasicPiece, t.MarkMoved)):  # these load an image
        tokens = split_escaped(cls().encode_type(), ";")
        for at in range(1, len(tokens)):
            types[f"{cls.NAME} {at} cut"] = ";".join(tokens[:at]) + ";" * (at == 1), cls
            for text in ("", "x1"):
                types[f"{cls.NAME} {at} ={text}"] = ";".join([*tokens[:at], text, *tokens[at + 1 :]]), cls
    return {name: Piece([t.decode_trait(text, cls().encode_state())]) for name, (text, cls) in types.items()}


def without_numbers(text: str) -> str:
    """Vassal numbers named commands afresh in each run."""
    return re.sub(r"(5[7-9]|6[0-3])[0-9]{3}(?=\\*,0\\*,)", "57344", text)


def recorded():
    """What the engine gave when `tests/engine/test_traits.py` was last run with VKIT_RECORD=1."""
    return json.loads(RECORDED.read_text("utf-8"))
