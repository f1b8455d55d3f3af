"""A small module with a hex map, a deck, a hand and dice, and commands to make logs for it."""

from pathlib import Path

from vkit.vassal.archive import write_archive
from vkit.vassal.codec import encode, nest
from vkit.vassal.logs import (
    Add,
    Change,
    Chat,
    Join,
    Metadata,
    Move,
    PlayerId,
    SetProperty,
    Undo,
    tell,
    write_save,
)
from vkit.vassal.logs.container import plain_chunks
from vkit.vassal.state.body import Body
from vkit.vassal.xmlfile import Element, write_xml

DATA = Path(__file__).parents[3] / "examples" / "logs"
TURNS = [DATA / f"turn-{number}.vlog" for number in (1, 2, 3)]
MODULE = "VASSAL.build.module."
BOARD = MODULE + "map.boardPicker."
ANN, BOB = PlayerId("pw-ann-secret"), PlayerId("pw-bob-secret")
ROSTER = (Join(ANN, "ann", "Red"), Join(BOB, "bob", "Blue"))

TRAITS = {
    "delete;Delete;68,130;": "",
    "obs;77,130;back.svg;Mask;B;?;player:;Peek;;false;;": "null;",
    "hide;73,130;Hide;255,255,255;player:;0.3;;false": "null",
    "restrict;Red,Blue;true;false;": "",
    "PROP;Strength;true,0,99,false;Hit:72\\,130:I\\,-1;": "50",
    "emb2;;2;;Flip;2;;;2;;;;1;false;0;0;,;,+ (spent);true;Side;;;false;;1;1;true;;70,130;;;1.0;;true": "1",
    "mark;Kind,Size": "unit,1\\,5",
}
PICTURE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>'
)


def node(tag, *children, text="", **attributes):
    return Element(tag, {key: str(value) for key, value in attributes.items()}, text, list(children))


def unit(name, gpid="1", map="null", x=0, y=0, traits=TRAITS):
    """A piece's type and state."""
    basic = encode(("piece", "", "", "back.svg", name), ";")
    return nest([*traits, basic]), nest([*traits.values(), f"{map};{x};{y};{gpid};0"])


def slot(tag, name, gpid, traits=TRAITS):
    definition = "+/" + encode(("null", *unit(name, gpid, traits=traits)), "/")
    return node(f"VASSAL.build.widget.{tag}", text=definition, entryName=name, gpid=gpid, width=40, height=40)


def map_of(name, boards, *children, tag="Map", setup="", **attributes):
    setups = [node("setup", text=f"{name}BoardPicker\t{setup}")] if setup else []
    picker = node(MODULE + "map.BoardPicker", *boards, *setups)
    tools = [
        node(MODULE + f"map.{tool}")
        for tool in ("StackMetrics", "ForwardToKeyBuffer", "MenuDisplayer", "PieceMover", "KeyBufferer")
    ]
    return node(MODULE + tag, picker, *tools, *children, mapName=name, **attributes)


def write_module(path, *children, images=()):
    basics = [
        node(MODULE + name) for name in ("BasicCommandEncoder", "Documentation", "Chatter", "GlobalOptions")
    ]
    root = node(
        "VASSAL.build.GameModule", *basics, *children, name="Sample", version="1", VassalVersion="3.7.26"
    )
    about = node(
        "data",
        node("version", text="1"),
        node("VassalVersion", text="3.7.26"),
        node("name", text="Sample"),
        version=1,
    )
    pictures = [(f"images/{name}", data) for name, data in {"back.svg": PICTURE, **dict(images)}.items()]
    write_archive(path, [("buildFile.xml", write_xml(root)), ("moduledata", write_xml(about)), *pictures])
    return path


def game_module(path, palette=("Tank", "1/7 Blue")):
    def variable(name, value, tag="GlobalProperty"):
        return node(MODULE + f"properties.{tag}", name=name, initialValue=value)

    numbering = node(BOARD + "board.mapgrid.HexGridNumbering", hType="A", hOff=0, vLeading=0, stagger="false")
    hexes = node(BOARD + "board.HexGrid", numbering, dx=78, dy=90, x0=50, y0=50)
    zone = node(
        BOARD + "board.mapgrid.Zone",
        variable("Stock", 3, "ZoneProperty"),
        name="Depot",
        path="700,0;800,0;800,200;700,200",
    )
    field = node(
        BOARD + "Board", node(BOARD + "board.ZonedGrid", hexes, zone), name="Field", width=800, height=600
    )
    mask = {trait: state for trait, state in TRAITS.items() if trait.startswith(("obs", "delete"))}
    cards = [
        slot("CardSlot", name, str(10 + n), mask) for n, name in enumerate(("Ace", "King", "Queen", "Jack"))
    ]
    deck = node(
        MODULE + "map.DrawPile",
        *cards,
        name="Cards",
        x=750,
        y=500,
        faceDown="Always",
        shuffle="Via right-click Menu",
        shuffleCommand="Shuffle",
    )
    pieces = [slot("PieceSlot", name, str(1 + n)) for n, name in enumerate(palette)]
    mine = slot("PieceSlot", "Mine", "9", {"delete;Delete;68,130;": "", "immob;;N;R;": ""})
    hand = node(BOARD + "Board", name="Table", width=400, height=200)
    return write_module(
        path,
        node(MODULE + "PlayerRoster", node("entry", text="Red"), node("entry", text="Blue")),
        node(MODULE + "properties.GlobalProperties", variable("Turn", 1)),
        node(MODULE + "DiceButton", name="Combat", nDice=2, nSides=6),
        map_of("Main", [field], deck),
        map_of("Red's hand", [hand], tag="PlayerHand", side="Red", visible="false"),
        node(MODULE + "PieceWindow", node("VASSAL.build.widget.ListWidget", *pieces, mine), name="Pieces"),
    )


def gadgets_module(path):
    """A turn counter that reports what it shows, dice of three kinds, and a piece with a changing name."""
    phases = node(MODULE + "turn.ListTurnLevel", list="Move,Fight\\, hard", turnFormat="$value$ phase")
    turns = node(MODULE + "turn.CounterTurnLevel", phases, start=1940, incr=1, turnFormat="Year $value$")
    faces = [node(MODULE + "SpecialDieFace", value=value, icon="") for value in (0, 0, 7)]
    traits = {
        "label;76,130;Name;10;;0,0,0;t;0;c;0;b;c;$label$, a $pieceName$;Dialog;0;0;Called;;false": "",
        "emb2;;2;;;2;;;2;;;;1;false;0;0;,;,+ (reduced);true;Face;;;true;Steps;1;1;true;;;;;1.0;;true": "1",
        "PROP;Steps;true,1,2,false;Hit:72\\,130:I\\,1;": "1",
    }
    return write_module(
        path,
        node(MODULE + "PlayerRoster", node("entry", text="Red")),
        node(
            MODULE + "turn.TurnTracker",
            turns,
            name="Date",
            nexthotkey="78,130",
            turnFormat="$level1$: $level2$",
            reportFormat="$newTurn$",
        ),
        button("DoActionButton", "Next", doHotkey="true", hotkeys="78\\,130"),
        button("DiceButton", "Morale", nDice=2, nSides=6, reportTotal="true", addToTotal=1),
        button("DiceButton", "Luck", nDice=1, nSides=10, reportFormat="$PlayerName$ tries: $result$"),
        button("SpecialDiceButton", "Fate", node(MODULE + "SpecialDie", *faces), resultChatter="true"),
        map_of("Main", [node(BOARD + "Board", name="Field", width=400, height=200)]),
        node(
            MODULE + "PieceWindow",
            node("VASSAL.build.widget.ListWidget", slot("PieceSlot", "Tank", "1", traits)),
            name="Pieces",
        ),
    )


def button(kind, name, *children, **attributes):
    element = node(MODULE + kind, *children, name=name, **attributes)
    element.attributes["text"] = name
    return element


def add(id, name="Tank", x=50, y=50, map="Main", gpid="1"):
    return Add(id, *unit(name, gpid, map, x, y))


def move(id, old, new, player=ANN):
    """A move along the top of the map, from one x to another."""
    return Move(id, "Main", new, 50, None, "Main", old, 50, None, player)


def change(id, old, new, name="Tank"):
    """A change to a piece made by `add`, from some values of its properties to others."""
    type, state = unit(name, "1", "Main", 50, 50)
    return Change(id, *(Body(type, state).with_values(values).state for values in (new, old)))


def roll(name, values, player="ann"):
    """What a dice button leaves."""
    text = ",".join(map(str, values))
    return [Chat(f"*** {name} = {text} *** &lt;{player}&gt;"), SetProperty(f"{name}_result", text, "")]


def deck(id, name, x, *cards, face_down=True, map="Main"):
    return Add(id, "deck" + ";" * 13 + name, f"{map};{x};500;{str(face_down).lower()};{','.join(cards)}")


def text_of(path):
    """A log's commands, as one string."""
    return b"".join(plain_chunks(path)).decode()


def sentences(*paths, **options):
    """What happens in the steps of some logs."""
    return [str(event) for event in tell(*paths, **options) if event.step]


def undo(*commands):
    return [Undo(True), *commands, Undo(False)]


def write_log(path, opening, *steps, saved=None):
    write_save(path, [*ROSTER, *opening], Metadata("Sample", "1", saved=saved), steps)
    return path
