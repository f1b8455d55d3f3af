"""The real engine judges our traits. With VKIT_RECORD=1, its strings become the fixtures."""

import json
import os

import pytest

from tests.vassal.traits.samples import RECORDED, damaged, recorded, samples, without_numbers
from vkit.vassal import codec
from vkit.vassal.archive import write_archive
from vkit.vassal.engine import EngineError
from vkit.vassal.values import expr, literal, quote

JAVA_CLASSES = """ActionButton AreaOfEffect Attachment BasicName BorderOutline CalculatedProperty Clone
Comment CounterGlobalKeyCommand Delete Deselect DynamicProperty Embellishment Footprint FreeRotator
GlobalHotKey Hideable Immobilized Labeler Marker Mat MatCargo MenuSeparator MovementMarkable
MultiLocationCommand NonRectangular Obscurable Pivot PlaceMarker PlaySound PropertySheet Replace
ReportState RestrictCommands Restricted ReturnToDeck SendToLocation SetGlobalProperty SetPieceProperty
SubMenu TableInfo TranslatableMessage Translate TriggerAction UsePrototype"""

OLD_TYPES = [
    "emb2;Flip;2;F;;2;;;2;;;;1;false;0;0;a.gif;;true;side",
    "emb2;;2;;Up;8;U;Down;1;D;Reset;R;1;false;3;4;a.gif,b.gif;one,two;true",
    "button;65,130;-5;-6;10;12;old",
    "button;A",
    "return;Discard;D;Discards",
    "return;Discard;D;",
    "immob;n",
    "immob;ig;",
    "macro;old;Go;G;;AB;C",
    "report;AB;$newPieceName$",
    "hideCmd;old;Disable;a = b;XY",
    "obs;M;back.gif;Mask;PK",
    "obs;M;back.gif",
    "hide;I;Hide",
    "label;L;Text;12",
    "rotate;4;R",
    "rotate;1;R",
    "sendto;Go;G;Map;Board;1;2",
    "placemark;Mark;M;null",
    "propertysheet;0Name~3Hits;Sheet;S;1;;;",
    "globalkey;All;G;K;a = b",
    "PROP;n;true,1;Up:U:I",
    "setprop;n",
    "table;3;4",
    "markmoved;m.gif",
    "footprint;T",
    "translate;Go",
    "AreaOfEffect;1,2,3;50",
    "deselect;Drop",
]


@pytest.fixture(scope="module")
def engine(vassal, tmp_path_factory):
    path = tmp_path_factory.mktemp("traits") / "empty.vmod"
    build = (
        '<VASSAL.build.GameModule name="t" version="1" VassalVersion="3.7.26">{}</VASSAL.build.GameModule>'
    )
    parts = ("BasicCommandEncoder", "GlobalOptions", "Chatter", "PrototypesContainer", "PlayerRoster")
    data = '<data version="1"><version>1</version><VassalVersion>3.7.26</VassalVersion><name>t</name></data>'
    inside = "".join(f"<VASSAL.build.module.{name}/>" for name in parts)
    write_archive(path, [("buildFile.xml", build.format(inside).encode()), ("moduledata", data.encode())])
    return vassal(path, strict=False)  # the samples name images and prototypes that do not exist


def complains_of(engine, piece):
    engine.errors.clear()
    try:
        engine.call("reencode", definitions=[piece.encode()])
    except EngineError:
        return True
    return bool(engine.errors)


def test_the_fixtures_are_what_the_engine_writes(engine):
    pieces = samples()
    written = engine.call("reencode", definitions=[piece.encode() for piece in pieces.values()])
    old = engine.call(
        "reencode", definitions=[f"+/null/{text}\tpiece;;;;/0\tnull;0;0;" for text in OLD_TYPES]
    )
    found = {
        "filled": dict(zip(pieces, map(without_numbers, written), strict=True)),
        "broken": sorted(name for name, piece in damaged().items() if complains_of(engine, piece)),
        "ids": engine.call("traitIds"),
        "new": engine.call("newTraits", classes=JAVA_CLASSES.split()),
        "upgraded": {
            before: codec.decode(after, "/")[2].split("\t")[0]
            for before, after in zip(OLD_TYPES, old, strict=True)
        },
    }
    if os.environ.get("VKIT_RECORD"):
        RECORDED.write_text(json.dumps(found, indent=1, ensure_ascii=False) + "\n", "utf-8")
    assert found == recorded()


@pytest.mark.parametrize(
    "text",
    [
        'say "hi"',
        "back\\slash\\",
        "$Strength$",
        "{1 + 1}",
        "007",
        " 7",
        "a\nb\t1",
        "\\u0041",
        "é 東",
        "'q'",
        '"',
    ],
)
def test_quoted_text_stays_text(engine, text):
    assert engine.evaluate(literal(text)) == text
    assert engine.evaluate(expr(f'"<" + {quote(text)} + ">"')) == f"<{text}>"
