"""Each check, with a planted mistake and with something that only looks like one."""

import zipfile

import pytest

from tests.vassal.components.samples import everything, small, svg, unit
from tests.vassal.lint.archives import UNOPENABLE, unopenable
from tests.vassal.lint.pictures import GIF
from vkit.base.errors import InputError
from vkit.vassal import Extension, Module, Package, Piece, Setup, ctrl, expr, named
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.lint import CODES, lint


def piece(*traits, **slot):
    return lambda module: module.find(c.Panel).add(unit("Odd", *traits, **slot))


def stored(type_text):
    return piece(t.decode_trait(type_text))


def part(component):
    return lambda module: module.add(component)


def on_map(component):
    return lambda module: module.find(c.Map).add(component)


def prototype(name, *traits):
    return part(c.PrototypeDefinition(name=name, piece=Piece(traits)))


def file(name, content=None):
    picture = svg() if name.endswith(".svg") else GIF
    return lambda module: module.add_file(name, picture if content is None else content)


def send(**where):
    return piece(t.SendToLocation(menu_text="Go", key=ctrl("G"), **where))


def attribute(cls, name, text):
    """An edit of the XML, as of a file that vkit did not write."""

    def edit(module):
        module.assign_ids()
        elements = [module.to_element()]
        for element in elements:
            elements += element.children
        found = next(element for element in elements if element.tag == cls.tag)
        found.attributes[name] = text
        if text is None:
            del found.attributes[name]
        if name == "text":
            found.text = found.attributes.pop(name)
        return Module.from_element(elements[0], module.files)

    return edit


def side_map():
    zones = c.ZonedGrid(children=[c.Zone(name="Port", outline=[(0, 0), (9, 0), (9, 9)])])
    points = c.RegionGrid(children=[c.Region(name="Paris")])
    boards = [c.Board(name="Sea", children=[zones]), c.Board(name="Land", children=[points])]
    return part(c.Map(name="Side", children=boards))


def other_map(*children):
    return part(c.Map(name="Other", children=list(children)))


def die(module):
    module.add(c.SymbolicDiceButton()).add(c.SymbolicDie()).add(c.DieFace(name="Hit"))


def numbered():
    return c.HexGrid(children=[c.HexGridNumbering()])


def findings(*edits, ignore=("unused-prototype",)):
    module = small()
    for edit in edits:
        made = edit(module)
        module = made if isinstance(made, Module) else module
    return lint(module, ignore=ignore)


def marker_at(old, new):
    """A trait that places the tank by a path in which one name is out of date."""
    return lambda module: piece(
        t.PlaceMarker(marker=module.path_to(module.find(c.PieceSlot)).replace(old, new))
    )(module)


def label(text):
    return piece(t.Label(text=text))


def trigger(**fields):
    return piece(t.Trigger(**fields))


def setting(name):
    return piece(t.SetGlobalProperty(name=name, changes=[t.Change(menu_text="Set", key=ctrl("S"))]))


def fast_match(**fields):
    return piece(t.GlobalKeyCommand(target=t.Target(by_location=True, **fields)))


def made_for(version):
    return lambda module: setattr(module, "vassal_version", version)


LATER = [
    other_map(c.Board(children=[c.HexGrid(children=[c.ObliqueHexGridNumbering()])])),
    lambda module: setattr(module.find(c.Map), "move_to_report", "$pieceCount$ move"),
    piece(t.MultiLocationCommand(sort_by="{XOfCommand}")),
]
BORROWER = part(c.PrivateMap(name="Plan", same_boards_as="Other"))


def relay(heard, *sent, **fields):
    return t.Trigger(menu_text="", key=named(heard), actions=list(map(named, sent)), **fields)


def worked(name, expression):
    return t.CalculatedProperty(name=name, expression=expression)


def to_all(**fields):
    return part(c.GlobalKeyCommand(hotkey=named("h"), key=named("a"), **fields))


def doubling(levels):
    twice = [prototype(f"P{n}", *[t.Prototype(name=f"P{n + 1}")] * 2) for n in range(levels)]
    return [*twice, prototype(f"P{levels}", t.Marker()), piece(t.Prototype(name="P0"))]


def chart(page):
    return [
        part(c.ChartWindow(children=[c.HtmlChart(name="Odds", file="odds.html")])),
        file("odds.html", page),
    ]


def saved(module):
    setup = Setup(module)
    setup.place(module.find(c.PieceSlot), "Main", "A1")
    setup.add("Start")


def setups(**fields):
    return part(
        c.PredefinedSetup(name="All", children=[c.PredefinedSetup(name="One", use_file=False)], **fields)
    )


def given_steps(module):
    slot = module.find(c.PieceSlot)
    slot.piece = Piece([*slot.piece.traits, STEPS])


def renamed(cls):
    return lambda module: setattr(module.find(cls), "name", "New")


GO = t.Trigger(menu_text="Go", key=ctrl("G"), actions=[named("a")])
STEPS = t.Marker(properties={"Steps": "Three"})
HIDE = t.RestrictCommands(keys=[ctrl("D")])
SPARE = file("images/spare.png")
SMOKE = t.PlaceMarker(marker=Piece([t.BasicPiece(name="Smoke")]), gpid="8")

# code, severity, words of the finding, the mistake, its look-alike
CASES = [
    ("stale-setup", "warning", '"Start"', [saved, given_steps], [given_steps, saved]),
    (
        "endless-loop",
        "error",
        '"a" -> "b" -> "a"',
        [piece(GO, relay("a", "b"), relay("b", "a"))],
        [piece(GO, relay("a", "b"), relay("b", "a", condition="{Random(2) == 1}"))],
    ),
    (
        "endless-loop",
        "error",
        '"a" -> "a"',
        [prototype("P", relay("a", "a")), piece(GO, t.Prototype(name="P"))],
        [piece(GO, relay("a", "end", "a"), t.Delete(key=named("end")))],
    ),
    (
        "endless-loop",
        "warning",
        "nothing sets them off",
        [piece(relay("a", "a"))],
        [piece(relay("a", "a"), t.RestrictCommands(keys=[named("a")]))],
    ),
    (
        "endless-loop",
        "error",
        '"hotkey h"',
        [piece(GO, t.GlobalHotkey(key=named("a"), hotkey=named("h"))), to_all()],
        [piece(GO, t.GlobalHotkey(key=named("a"), hotkey=named("h"))), to_all(condition="{Moved}")],
    ),
    (
        "endless-loop",
        "error",
        "`until`",
        [trigger(loop=True, loop_type="until")],
        [trigger(loop=True, loop_type="while")],
    ),
    (
        "endless-loop",
        "error",
        '"A" -> "B" -> "A"',
        [piece(worked("A", "{1 > 2 ? B : 0}"), worked("B", '{GetProperty("A")}'))],
        [piece(worked("A", '{1 > 2 ? GetProperty("B") : 0}'), worked("B", "{A}"))],
    ),
    (
        "endless-loop",
        "error",
        '"A" -> "A"',
        [piece(worked("A", "{A + 1}"))],
        [piece(worked("A", "{A + 1}"), t.Marker(properties={"A": "1"}))],
    ),
    (
        "bad-expression",
        "error",
        '"(Tank"',
        [trigger(condition='{BasicName =~ "(Tank"}')],
        [trigger(condition='{BasicName =~ "(?<n>Tank)\\\\p{L}*+"}')],
    ),
    (
        "bad-expression",
        "error",
        '"*ank"',
        [trigger(condition="BasicName =~ *ank")],
        [trigger(condition="BasicName =~ .*ank")],
    ),
    (
        "suspect-expression",
        "warning",
        '"Steps"?',
        [piece(STEPS), trigger(condition="{Stesp < 1}")],
        [piece(STEPS), trigger(condition="{Stops2 < 1}")],
    ),
    (
        "suspect-expression",
        "warning",
        '"Steps"?',
        [piece(STEPS), label('{SumStack("steps")}')],
        [piece(STEPS), label('{SumStack("Steps")}')],
    ),
    (
        "suspect-expression",
        "warning",
        "PieceNmae",
        [piece(t.Report(message="$PieceNmae$ moves"))],
        [piece(STEPS, t.Report(message="$oldSteps$ $newPieceName$"))],
    ),
    (
        "suspect-expression",
        "warning",
        '"Hit_Level"?',
        [piece(t.Layer(name="Hit")), label("$Hit_Levle$")],
        [piece(t.Layer(name="Hit")), label("$Hit_Level$")],
    ),
    (
        "suspect-expression",
        "warning",
        '"Main"?',
        [trigger(condition='{CurrentMap == "Mian"}')],
        [trigger(condition='{CurrentMap != "Main" && DeckName == ""}')],
    ),
    (
        "suspect-expression",
        "warning",
        '"Three"?',
        [piece(STEPS), trigger(condition="Steps = There")],
        [piece(STEPS), trigger(condition="Steps = Four")],
    ),
    (
        "key-clash",
        "warning",
        "Ctrl+D",
        [piece(t.Delete(), t.Clone(key=ctrl("D")))],
        [piece(t.Delete(), t.Clone(key=ctrl("D"), menu_text=""))],
    ),
    ("wrong-order", "warning", "never restricted", [piece(HIDE, t.Delete())], [piece(t.Delete(), HIDE)]),
    (
        "wrong-order",
        "warning",
        "before the boards",
        [lambda module: module.find(c.Map).children.reverse()],
        [lambda module: module.find(c.Map).children.append(c.AtStartStack())],
    ),
    (
        "unheard-command",
        "warning",
        "only others",
        [piece(GO), piece(t.Clone(key=named("a")))],
        [
            prototype("P", GO),
            piece(t.Prototype(name="P")),
            piece(t.Prototype(name="P"), t.Clone(key=named("a"))),
        ],
    ),
    (
        "duplicate-component",
        "warning",
        "Zoom",
        [lambda module: module.find(c.Map).children.append(c.Zoom())],
        [on_map(c.Zoom())],
    ),
    (
        "duplicate-deck",
        "warning",
        '"Pile"',
        [on_map(c.Deck(name="Pile")), piece(t.ReturnToDeck(deck="Pile"))],
        [on_map(c.Deck(name="Pile"))],
    ),
    (
        "unused-prototype",
        "note",
        '"Old"',
        [prototype("Old")],
        [prototype("Old"), piece(t.Prototype(name="Old"))],
    ),
    ("bad-piece", "error", "2,000 traits", doubling(40), doubling(9)),
    (
        "bad-dice",
        "error",
        '"Sun"',
        [part(c.RandomTextButton(faces=["1", "Sun"], numeric=True))],
        [part(c.RandomTextButton(faces=["1", "-2"], numeric=True))],
    ),
    ("bad-dice", "error", "no faces", [part(c.SymbolicDiceButton(children=[c.SymbolicDie()]))], [die]),
    (
        "bad-dice",
        "warning",
        "no dice",
        [part(c.DiceButton(count=0))],
        [part(c.DiceButton(count=0, prompt=True))],
    ),
    (
        "bad-dice",
        "warning",
        "keeps no die",
        [part(c.DiceButton(keep_some=True, keep_number=7))],
        [part(c.DiceButton(keep_some=True, keep_number=6))],
    ),
    (
        "missing-image",
        "error",
        "gone.png",
        chart("<IMG alt=x SRC='gone.png'>"),
        chart('<img src="unit.svg"><!-- <img src="gone.png"> -->'),
    ),
    (
        "bad-image",
        "error",
        "cut.gif",
        [*chart("<img src=cut.gif>"), file("images/cut.gif", GIF[:30])],
        [*chart("<img src=cut.gif>"), file("images/cut.gif")],
    ),
    (
        "bad-setup",
        "error",
        '"Start"',
        [saved, lambda module: module.files.update({"Start.vsav": module.files["Start.vsav"][:99]})],
        [saved],
    ),
    (
        "bad-setup",
        "warning",
        "names no file",
        [part(c.PredefinedSetup(name="New"))],
        [part(c.PredefinedSetup(name="New", use_file=False))],
    ),
    ("bad-setup", "warning", "no menu", [setups(use_file=False)], [setups(is_menu=True)]),
    (
        "unknown-map",
        "error",
        '"Start" has 1 piece on the map "Main"',
        [saved, renamed(c.Map)],
        [renamed(c.Map)],
    ),
    (
        "unknown-board",
        "error",
        '"Start" lays the board "Field"',
        [saved, renamed(c.Board)],
        [renamed(c.Board)],
    ),
    ("needs-newer-vassal", "error", "Vassal 3.8", LATER, [*LATER, made_for("3.8.0-beta1")]),
    ("needs-newer-vassal", "warning", "pieceCount", LATER[1:2], [LATER[1], made_for("3.10.1")]),
    ("needs-newer-vassal", "warning", "sort_by", LATER[2:], [piece(t.MultiLocationCommand(numeric=True))]),
    (
        "missing-board",
        "warning",
        'after "Other"',
        [BORROWER, other_map(c.Board())],
        [other_map(c.Board()), BORROWER],
    ),
    (
        "bad-expression",
        "error",
        "{Side == }",
        [label('{Count("{Side == }")}')],
        [label('{Count("{1 == 1}")}')],
    ),
    (
        "bad-key",
        "warning",
        '"Ctrl+C"',
        [piece(t.Clone(key=named("Ctlr-C")))],
        [piece(t.Clone(key=named("Ctrl room")))],
    ),
    (
        "bad-key",
        "warning",
        '"<Delete>"',
        [piece(t.Delete(key=named("Delete")))],
        [piece(t.Delete(key=named("Delete")), t.Trigger(actions=[named("Delete")]))],
    ),
    ("bad-value", "error", "more than 0", [piece(t.Rotate(facings=0))], [piece(t.Rotate(facings=1))]),
    ("ignored-field", "warning", '`destination` is "point"', [send(zone="Port")], [send(x="5")]),
    (
        "ignored-field",
        "warning",
        "`loop` is false",
        [trigger(loop_count="3")],
        [trigger(loop=True, loop_count="3")],
    ),
    (
        "unknown-board",
        "warning",
        "needs its board",
        [send(destination="grid-location", grid_location="A1")],
        [send(destination="grid-location", board="Field", grid_location="A1")],
    ),
    (
        "unknown-side",
        "warning",
        'Did you mean "Navy"',
        [part(c.Side(name="Navy")), piece(t.RestrictAccess(sides=["Nayv"]))],
        [part(c.Side(name="Navy")), piece(t.RestrictAccess(sides=["Navy"]))],
    ),
    (
        "unknown-property",
        "error",
        'Did you mean "Score"',
        [part(c.GlobalProperty(name="Score")), setting("Scor")],
        [
            part(c.GlobalProperty(name="Score")),
            part(c.DiceButton()),
            *map(setting, ["Score", "Dice_result", "$A$"]),
        ],
    ),
    (
        "suspect-expression",
        "warning",
        'Did you mean "Attack"',
        [piece(t.Marker(properties={"Attack": "1"})), label("{Atack + 1}")],
        [piece(t.Marker(properties={"Attack1": "1"})), label("{Attack1 + Attack2 + Unheard + CurrentMat}")],
    ),
    (
        "unknown-target",
        "error",
        "is at VASSAL.build.module.PieceWindow:Units/",
        [piece(t.PlaceMarker(marker="Tank"))],
        [marker_at("", "")],
    ),
    (
        "unknown-map",
        "warning",
        '"Old"',
        [side_map(), send(map="Old", destination="zone", zone="Port")],
        [send(map="$CurrentMap$")],
    ),
    (
        "unknown-target",
        "warning",
        'takes PieceSlot "Tank"',
        [marker_at("Tank", "Gun")],
        [marker_at("Units", "Renamed")],
    ),
    ("unused-image", "note", "spare.png", [SPARE], [SPARE, stored("nonRect2;1.0;nspare.png,m,0,0")]),
    (
        "bad-expression",
        "error",
        'has no ")"',
        [trigger(condition="{(a > 1}")],
        [trigger(loop_while="{(a > 1}")],
    ),
    (
        "bad-expression",
        "error",
        "GetProperty",
        [label('{GetPropety("a")}')],
        [label('GetPropety("a") {sic}')],
    ),
    ("bad-key", "error", '"1,x"', [stored("delete;Go;1,x")], [stored("delete;Go;D")]),
    ("bad-key", "error", "hotkey", [attribute(c.Map, "hotkey", "F9")], [attribute(c.Map, "hotkey", "null")]),
    (
        "bad-piece",
        "error",
        "not a piece",
        [prototype("A"), attribute(c.PrototypeDefinition, "text", "Tank")],
        [part(c.PrototypeDefinition())],
    ),
    ("bad-value", "error", "cannot load", [attribute(c.Deck, "x", "ten")], [attribute(c.Deck, "x", "+10")]),
    (
        "bad-value",
        "error",
        "cannot load",
        [attribute(c.HexGridNumbering, "first", "")],
        [attribute(c.Deck, "shuffle", "")],
    ),
    (
        "bad-value",
        "error",
        "a Color",
        [part(c.Map(name="B", background="red", children=[c.Board()]))],
        [part(c.Map(name="B", background=None, children=[c.Board()]))],
    ),
    ("bad-value", "error", "U+001B", [label("a\x1b")], [label("a\n\t")]),
    (
        "bad-value",
        "warning",
        '"maybe"',
        [attribute(c.Deck, "draw", "maybe")],
        [attribute(c.Deck, "draw", "TRUE")],
    ),
    (
        "bad-value",
        "warning",
        '"ten"',
        [attribute(c.Stacking, "exSepX", "ten")],
        [attribute(c.Stacking, "exSepX", "")],
    ),
    ("bad-value", "warning", "font_size", [stored("label;;;ten")], [stored("label;;;$size$")]),
    (
        "duplicate-gpid",
        "error",
        "Odd",
        [piece(gpid="7"), piece(gpid="7")],
        [piece(gpid="7"), piece(gpid="70")],
    ),
    (
        "duplicate-gpid",
        "warning",
        "place-marker",
        [piece(SMOKE), piece(SMOKE)],
        [piece(t.PlaceMarker()), piece(t.PlaceMarker())],
    ),
    (
        "duplicate-map",
        "error",
        '"Main"',
        [part(c.PlayerHand(name="Main", children=[c.Board()]))],
        [part(c.Map(name="", children=[c.Board()])) for _ in range(2)],
    ),
    (
        "duplicate-prototype",
        "warning",
        '"A"',
        [prototype("A"), prototype("A")],
        [prototype("A"), prototype("a")],
    ),
    (
        "image-case",
        "warning",
        '"Unit.svg" and "unit.svg"',
        [file("images/Unit.svg"), piece(image="Unit.svg")],
        [file("images/a/Unit.svg"), piece(image="a/Unit.svg")],
    ),
    (
        "missing-class",
        "error",
        "my/Dice.class",
        [part(c.Custom(class_name="my.Dice"))],
        [part(c.Custom(class_name="my.Dice", children=[c.Custom(class_name="face")])), file("my/Dice.class")],
    ),
    (
        "missing-class",
        "error",
        "DiceButton",
        [part(c.Custom(class_name="VASSAL.build.module.DiceButon"))],
        [part(c.Custom(class_name="VASSAL.build.module.EventLog"))],
    ),
    (
        "missing-file",
        "error",
        "a.vsav",
        [part(c.PredefinedSetup(file="a.vsav"))],
        [part(c.PredefinedSetup(file="a.vsav", use_file=False))],
    ),
    (
        "missing-file",
        "error",
        "sounds/a.wav",
        [piece(t.PlaySound(sound="a.wav"))],
        [piece(t.PlaySound(sound="$Kind$.wav"))],
    ),
    (
        "missing-file",
        "warning",
        "Intro.html",
        [part(c.HelpFile(file="Intro.html"))],
        [part(c.HelpFile(file="Intro.txt"))],
    ),
    (
        "missing-gpid",
        "warning",
        'PieceSlot "Tank"',
        [attribute(c.PieceSlot, "gpid", "")],
        [attribute(c.PieceSlot, "gpid", "0")],
    ),
    (
        "missing-image",
        "error",
        'mean "unit.svg"',
        [piece(image="Unit.svg")],
        [piece(image="tank"), file("images/tank.gif")],
    ),
    ("missing-image", "error", "mark-moved", [piece(t.MarkMoved(image="m.gif"))], [piece(t.MarkMoved())]),
    (
        "missing-image",
        "error",
        "icon",
        [part(c.DiceButton(icon="/images/d6.gif"))],
        [part(c.DiceButton(icon="die.gif"))],
    ),
    (
        "missing-image",
        "error",
        "marker > trait 1 (basic-piece) > image",
        [piece(t.Replace(marker=Piece([t.BasicPiece(image="a.png")])))],
        [piece(t.Layer(images=["", " ", "unit.svg"]))],
    ),
    (
        "missing-image",
        "error",
        "é.png",
        [piece(image="é.png")],
        [piece(image="é.png"), file("images/e\u0301.png")],
    ),
    (
        "missing-prototype",
        "warning",
        'mean "Unit"',
        [prototype("Unit"), piece(t.Prototype(name="Unti"))],
        [prototype("Any", t.Prototype(name="$which$"))],
    ),
    (
        "off-grid",
        "error",
        "not a location",
        [on_map(c.AtStartStack(location="Paris"))],
        [on_map(c.AtStartStack(location="J7"))],
    ),
    (
        "off-grid",
        "error",
        "beyond the edge",
        [on_map(c.AtStartStack(location="Z9"))],
        [on_map(c.AtStartStack(location="Z9")), attribute(c.AtStartStack, "useGridLocation", "false")],
    ),
    (
        "off-grid",
        "error",
        "beyond the edge",
        [on_map(c.AtStartStack(location="M1"))],
        [on_map(c.AtStartStack(location="M1")), attribute(c.Map, "edgeWidth", "200")],
    ),
    (
        "off-grid",
        "error",
        "grid_location",
        [send(destination="grid-location", map="Main", board="Field", grid_location="A99")],
        [send(destination="grid-location", map="Main", board="Field", grid_location="$Home$")],
    ),
    (
        "off-grid",
        "error",
        'The middle of the board is "F4"',
        [on_map(c.AtStartStack(location="0604"))],
        [on_map(c.AtStartStack(location="F4"))],
    ),
    (
        "off-grid",
        "error",
        "Give it a grid with a numbering",
        [other_map(c.Board(children=[c.HexGrid()]), c.AtStartStack(location="0101"))],
        [other_map(c.Board(children=[numbered()]), c.AtStartStack(location="0101"))],
    ),
    (
        "off-grid",
        "warning",
        "The board is 620 by 500",
        [on_map(c.Deck(name="Far", x=-200))],
        [on_map(c.Deck(name="Far", x=-200)), lambda module: setattr(module.find(c.Map), "padding_x", 200)],
    ),
    (
        "off-grid",
        "warning",
        "(100, 900)",
        [on_map(c.AtStartStack(y=900))],
        [on_map(c.AtStartStack()), attribute(c.AtStartStack, "y", "900")],
    ),
    (
        "missing-board",
        "warning",
        '"Hand" has no board',
        [part(c.PlayerHand(name="Hand"))],
        [part(c.PrivateMap(name="Hand", same_boards_as="Main"))],
    ),
    (
        "duplicate-board",
        "warning",
        'named "Board"',
        [other_map(c.Board(), c.Board())],
        [other_map(c.Board(), c.Board(name="Field"))],
    ),
    (
        "duplicate-grid",
        "warning",
        "has 2 grids",
        [other_map(c.Board(children=[numbered(), c.SquareGrid()]))],
        [
            other_map(
                c.Board(children=[c.ZonedGrid(children=[numbered(), c.Zone(children=[c.SquareGrid()])])])
            )
        ],
    ),
    (
        "bad-piece",
        "error",
        "as its first trait",
        [piece(t.Delete(), t.BasicPiece(name="Late"))],
        [piece(t.Delete(), SMOKE)],
    ),
    (
        "bad-piece",
        "error",
        "holds no piece",
        [on_map(c.AtStartStack(children=[c.PieceSlot(name="Tank")]))],
        [prototype("Empty"), part(c.PrototypeDefinition(name="Emptier"))],
    ),
    (
        "bad-piece",
        "error",
        'PrototypeDefinition "Empty"',
        [prototype("Empty"), attribute(c.PrototypeDefinition, "text", "")],
        [prototype("Empty"), attribute(c.PrototypeDefinition, "description", "")],
    ),
    (
        "bad-piece",
        "warning",
        "holds no piece",
        [lambda module: module.find(c.Panel).add(c.PieceSlot(name="Gap"))],
        [piece()],
    ),
    (
        "missing-file",
        "error",
        "no sound to play",
        [piece(t.PlaySound())],
        [piece(t.PlaySound(sound="shot.wav")), file("sounds/shot.wav")],
    ),
    ("bad-expression", "error", "For the property, write {Attack}", [label("{{Attack}}")], [label("{1}")]),
    (
        "missing-file",
        "error",
        '"Module_pt_BR.properties"',
        [part(c.Translation(locale="pt,BR")), file("Module_pt.properties")],
        [part(c.Translation(locale="he,")), file("Module_iw.properties")],
    ),
    (
        "bad-value",
        "error",
        "lacks the attribute for its image",
        [die, attribute(c.DieFace, "icon", None)],
        [die, attribute(c.DieFace, "value", "2")],
    ),
    (
        "prototype-cycle",
        "error",
        '"A" -> "B" -> "A"',
        [prototype("A", t.Prototype(name="B")), prototype("B", t.Prototype(name="A"))],
        [prototype("A", t.Prototype(name="B"), t.Prototype(name="B")), prototype("B")],
    ),
    (
        "prototype-cycle",
        "error",
        '"A" -> "A"',
        [prototype("A", t.Prototype(name="A"))],
        [prototype("A", t.PlaceMarker(marker=Piece([t.Prototype(name="A")])))],
    ),
    (
        "suspect-expression",
        "warning",
        "assigns",
        [trigger(condition="{a = 1}")],
        [trigger(condition="a = 1")],
    ),
    (
        "unheard-command",
        "warning",
        'mean "fire"',
        [trigger(actions=[named("fier")], watch=[named("fire")])],
        [piece(t.Trigger(actions=[named("fire"), ctrl("Q")]), t.Trigger(key=named("fire")))],
    ),
    (
        "unheard-command",
        "warning",
        "reaches no piece",
        [piece(t.GlobalHotkey(hotkey=named("roll")), t.Delete(key=named("roll")))],
        [piece(t.GlobalHotkey(hotkey=named("roll"))), part(c.DiceButton(hotkey=named("roll")))],
    ),
    (
        "unheard-command",
        "warning",
        '"hit-3"',
        [trigger(actions=[named("hit-3")]), piece(t.RestrictCommands(keys=[named("hit-3")]))],
        [trigger(actions=[named("hit-3")]), prototype("Hit", t.Delete(key=named("hit-$n$")))],
    ),
    (
        "unknown-board",
        "error",
        'on the map "Main"',
        [side_map(), send(destination="grid-location", map="Main", board="Sea")],
        [side_map(), send(destination="grid-location", map="Side", board="Sea")],
    ),
    (
        "unknown-board",
        "warning",
        "never set out",
        [on_map(c.AtStartStack(board="Feld"))],
        [on_map(c.AtStartStack(board="<any>"))],
    ),
    (
        "unknown-board",
        "warning",
        "starts without",
        [on_map(c.BoardSetup.of("Main", ["Feld"]))],
        [on_map(c.BoardSetup.of("Main", ["Field"]))],
    ),
    (
        "unknown-deck",
        "error",
        'mean "Pile"',
        [piece(t.ReturnToDeck(deck="Pyle"))],
        [piece(t.ReturnToDeck(deck="Pyle", ask=True))],
    ),
    (
        "unknown-deck",
        "error",
        '"Pyle"',
        [piece(t.ReturnToDeck(deck=expr('"Pyle"')))],
        [piece(t.ReturnToDeck(deck=expr("Pyle")))],
    ),
    (
        "unknown-deck",
        "warning",
        "target > deck",
        [fast_match(where="deck", deck="Pyle")],
        [fast_match(where="current-map", deck="Pyle")],
    ),
    ("unknown-map", "error", 'mean "Main"', [side_map(), send(map="Mian")], [side_map(), send(map="Map1")]),
    ("unknown-map", "warning", '"Mian"', [send(map="Mian")], [send(map="Mian", destination="piece")]),
    (
        "unknown-region",
        "error",
        '"Rome"',
        [side_map(), send(destination="region", map="Side", region="Rome")],
        [side_map(), send(destination="region", region="Paris", zone="Old")],
    ),
    (
        "unknown-target",
        "error",
        "Dice",
        [piece(t.PlaceMarker(marker="VASSAL.build.module.DiceButton:Dice"))],
        [lambda module: piece(t.PlaceMarker(marker=module.path_to(module.find(c.PieceSlot))))(module)],
    ),
    (
        "unknown-trait",
        "error",
        '"bump"',
        [stored("bump;1")],
        [stored("bump;1"), part(c.Custom(class_name="Encoder")), file("Encoder.class")],
    ),
    (
        "unknown-zone",
        "error",
        '"Port"',
        [side_map(), send(destination="zone", map="Main", zone="Port")],
        [side_map(), send(destination="zone", map="Side", zone="Port")],
    ),
    ("unused-image", "note", "spare.png", [SPARE], [SPARE, label('<html><img src="spare.png">')]),
    (
        "unused-image",
        "note",
        "spare.png",
        [SPARE, label("nospare.png")],
        [SPARE, label('{"<img src=sp" + Kind + ".png>"}')],
    ),
    (
        "unused-image",
        "note",
        "spare.png",
        [SPARE, label("<img src=x$Kind$.png>")],
        [SPARE, label("<img src=$Kind$.png>")],
    ),
    (
        "unused-image",
        "note",
        "spare.png",
        [SPARE, file("a.html", "<p>spare")],
        [SPARE, file("a.html", "<img src='images/sp%61re.png'>")],
    ),
]
each_case = pytest.mark.parametrize(
    ("code", "severity", "words", "mistake", "alike"), CASES, ids=[f"{case[0]} {case[2]}" for case in CASES]
)


@each_case
def test_a_mistake_is_found_and_its_look_alike_is_not(code, severity, words, mistake, alike):
    spare = {"unused-prototype"} - {code}  # many cases are prototypes alone
    (found,) = findings(*mistake, ignore=spare)
    assert (found.code, found.severity) == (code, severity)
    assert words in str(found)
    assert found.fix and found.path
    turned_off = {"ignored-field"} - {code}  # many look-alikes are faults in such a field
    assert [found for found in findings(*alike, ignore=spare) if found.code not in turned_off] == []


def test_every_code_is_tried_at_its_worst():
    elsewhere = {("module-not-given", "note")} | {
        (code, "error") for code in ("bad-encoding", "bad-archive", "wrong-module")
    }
    assert {case[:2] for case in CASES} | elsewhere >= {(name, code.severity) for name, code in CODES.items()}


@pytest.mark.parametrize(
    ("cls", "field", "value"),
    [
        (c.Deck, "x", "5"),
        (c.AtStartStack, "location", 203),
        (c.PieceSlot, "gpid", 17),
        (c.Map, "padding_x", None),
        (c.Board, "name", ["a"]),
    ],
)
def test_a_value_of_the_wrong_python_type_is_named_by_the_lint_and_by_writing(cls, field, value, tmp_path):
    module = small()
    module.find(c.Map).add(c.AtStartStack(location="C3"))
    setattr(module.find(cls), field, value)
    assert [(found.code, found.path[-1]) for found in lint(module)] == [("bad-value", field)]
    with pytest.raises(InputError, match=f"> {field}: expected"):
        module.write(tmp_path / "a.vmod")


def test_fields_that_an_editor_left_turned_off_are_not_reported():
    module = small(unit("Tank", t.Trigger(loop_count="3")))
    assert [found.code for found in lint(module)] == ["ignored-field"]
    assert lint(Module.from_element(module.to_element(), module.files)) == []


def test_a_module_of_everything_has_no_errors():
    module = everything()
    module.find(c.PieceSlot, "play-sound").piece.find(t.PlaySound)[0].sound = "$Sound$"
    module.add_file("Module_fr_CA.properties", "")
    module.find(c.RandomTextButton).numeric = False
    assert {finding.code for finding in lint(module)} == {
        "ignored-field",
        "unheard-command",
        "unused-prototype",
    }


LOST = {"deck": "Pyle", "menu_text": "", "key": named("back")}


def saved_with_old(module):
    setup = Setup(module)
    setup.place(module.find(c.PieceSlot, "Old"), "Main", "A1")
    setup.add("Start")


HIDDEN = c.Palette(hidden=True, children=[c.Panel(children=[unit("Old", image="gone.png")])])


@pytest.mark.parametrize(
    ("edits", "reason", "reaching"),
    [
        ([prototype("A", t.Layer(images=["gone.png"]))], "no piece includes", piece(t.Prototype(name="A"))),
        (
            [prototype("A", t.Prototype(name="B")), prototype("B", t.Label(text="{1 +}"))],
            "no piece includes",
            piece(t.Prototype(name="A")),
        ),
        ([piece(t.ReturnToDeck(**LOST))], "nothing sets off", part(c.GlobalKeyCommand(key=named("back")))),
        ([part(HIDDEN)], "palette is hidden", saved_with_old),
        (
            [part(HIDDEN)],
            "palette is hidden",
            lambda module: piece(t.PlaceMarker(marker=module.path_to(module.find(c.PieceSlot, "Old"))))(
                module
            ),
        ),
    ],
)
def test_a_fault_is_an_error_only_where_a_player_can_meet_it(edits, reason, reaching):
    (unreached,) = findings(*edits)
    assert unreached.severity == "warning"
    assert reason in unreached.message
    assert [found.severity for found in findings(*edits, reaching)] == ["error"]


def test_one_fault_in_many_places_is_one_finding_with_every_path():
    (found,) = findings(*[piece(t.Layer(images=["gone.png"]))] * 5)
    assert found.path == ('Palette "Units"', 'Panel "All"', 'PieceSlot "Odd"', "trait 2 (layer)", "images")
    assert len(found.other_paths) == 4
    assert "and at 2 more" in str(found)


def test_a_location_is_judged_without_the_boards_image_as_far_as_it_can_be():
    stacks = [on_map(c.AtStartStack(location=name)) for name in ("Paris", "Z9")]
    found = findings(*stacks, lambda module: module.files.pop("images/field.svg"))
    assert [finding.identity for finding in found] == ["missing-image:field.svg", "off-grid:Paris"]


def test_codes_can_be_ignored_and_known_errors_are_warnings():
    module = small(unit("Tank", image="gone.png"))
    assert [found.code for found in lint(module)] == ["missing-image", "unused-image"]
    assert [found.code for found in lint(module, ignore=["missing-image"])] == ["unused-image"]
    assert lint(module, ignore="missing-image") == lint(module, ignore=["missing-image"])
    assert lint(module, known=["missing-image:gone.png"])[0].severity == "warning"
    with pytest.raises(InputError, match='Did you mean "missing-image"'):
        lint(module, ignore=["missing-images"])


def test_an_image_that_only_a_set_up_holds_is_not_unused():
    module = small(old := unit("Old", image="old.svg"), unit("Tank"))
    module.add_image("old.svg", svg())
    setup = Setup(module)
    setup.place(old, "Main", "A1")
    module.remove(old)
    assert [found.subject for found in lint(module)] == ["old.svg"]
    setup.add("Start")
    assert lint(module) == []


def test_an_extension_and_its_module_supply_each_other():
    module = small(unit("Tank"))
    module.add(c.PrototypeDefinition(name="Unit"))
    module.add_image("plane.svg", svg())
    module.find(c.Map).add(c.AtStartStack(board="Sky"))
    extension = Extension.of(module, "air")
    extension.extend(module, module.find(c.Panel), unit("Plane", t.Prototype(name="Unit"), image="plane.svg"))
    extension.extend(module, module.find(c.Map), c.Board(name="Sky"))
    assert [found.code for found in lint(module)] == ["unknown-board", "unused-image", "unused-prototype"]
    assert [found.code for found in lint(extension)] == ["module-not-given"]
    assert lint(module, extension) == lint(extension, module) == []

    extension.extend(module, module.find(c.Panel), unit("Blimp", image="blimp.svg"))
    assert [found.subject for found in lint(extension, module)] == ["blimp.svg"]
    assert lint(module, extension) == []
    module.remove(module.find(c.Palette))
    assert "unknown-target" in [found.code for found in lint(extension, module)]


def test_a_latin_1_byte_is_an_error_with_its_place(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.vmod", "w") as archive:
        archive.writestr("buildFile", b'<?xml version="1.0"?>\n<VASSAL.build.GameModule name="\xe9"/>')
    (found,) = lint(Package.read(tmp_path / "a.vmod"))
    assert (found.code, found.severity) == ("bad-encoding", "error")
    assert "line 2, column 32" in found.message


def test_real_modules_have_no_errors_but_those_that_break_them(shared):
    errors = {}
    for path in sorted(shared.glob("corpus/[mn]o*/*")):
        stripped = ["missing-image", "missing-class", "missing-file"] * (path.parent.name == "no-images")
        found = lint(Package.read(path), ignore=stripped)
        errors[path.stem] = sorted(finding.code for finding in found if finding.severity == "error")
    assert len(errors) > 10
    assert {name: codes for name, codes in errors.items() if codes} == {
        "bushido": ["unknown-deck"],  # a card's Return to Deck names a deck that was renamed
        "pog-3.7": ["unknown-property", *["unknown-region"] * 3],  # such as RU_RB for RB_RU
    }


def test_a_set_up_without_a_hidden_palettes_piece_does_not_bring_it_in_reach():
    assert [found.severity for found in findings(part(HIDDEN), saved)] == ["warning"]


def test_an_extension_of_another_module_is_refused():
    (found,) = lint(Extension(module="Other game"), small())
    assert (found.code, found.severity) == ("wrong-module", "error")
    assert "Other game" in found.message and "Small" in found.message
    assert lint(Extension(module="Other game", any_module=True), small()) == []


@pytest.mark.parametrize("fault", UNOPENABLE)
def test_a_file_that_vassal_cannot_open_is_an_error(fault, tmp_path):
    assert [(one.code, one.severity) for one in lint(Package.read(unopenable(fault, tmp_path)))] == [
        (UNOPENABLE[fault], "error")
    ]
