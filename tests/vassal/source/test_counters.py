"""Pieces from the rows of CSV files, and their pictures from templates."""

import csv
import io
import re
import subprocess
import sys
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vassal.source.helpers import SVG, built, edit, entries, folder_of
from vkit import InputError
from vkit.base import limits
from vkit.base.errors import warnings_to
from vkit.vassal import Package, source
from vkit.vassal import components as c
from vkit.vassal import traits as t


def folder_with(place, rows, keys="", inside="Palette", **files):
    text = f'name = "Test"\n[[{inside}.Pieces]]\ncsv = "units.csv"\n{keys}\n'
    return folder_of(place / "game", {"module.toml": text, "units.csv": rows, **files})


def slots(*arguments, **options):
    return Package.read(built(folder_with(*arguments, **options))).find_all(c.PieceSlot)


def properties(slot):
    return {name: value for marker in slot.piece.find(t.Marker) for name, value in marker.properties.items()}


def as_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def test_a_row_becomes_a_two_sided_counter(tmp_path):
    rows = "name,image,back,prototypes,Attack\n1/7 Blue,images\\a.png,b.png,Foot; Blue,4"
    (slot,) = slots(tmp_path, rows, 'prototypes = ["Unit"]\ntraits = [{ trait = "delete" }]')
    basic, back, *prototypes, delete, marker = slot.piece.traits
    assert (slot.name, basic.name, basic.image) == ("1/7 Blue", "1/7 Blue", "a.png")
    assert (back.images, str(back.increase_key)) == (("", "b.png"), "Ctrl+F")
    assert [one.name for one in prototypes] == ["Unit", "Foot", "Blue"]
    assert (delete, marker.properties) == (t.Delete(), {"Attack": "4"})


def test_a_deck_gets_its_copies_with_a_back_that_hides_them(tmp_path):
    cards = slots(
        tmp_path, "name,count\nRain,2\nSnow,0\nSun,", 'image = "{{name}}.png"\nback = "b.png"', "Map.Deck"
    )
    assert [(type(card), card.piece.basic.image) for card in cards] == [
        (c.Card, f"{name}.png") for name in ("Rain", "Rain", "Sun")
    ]
    assert cards[0].piece.traits[-1].image == "b.png"
    assert isinstance(cards[0].piece.traits[-1], t.Mask)
    assert len({card.gpid for card in cards}) == 3


def test_a_palette_has_a_tab_for_each_group_and_one_slot_for_each_row(tmp_path):
    package = source.read(folder_with(tmp_path, "name,group,count\na,Red,5\nb,,1\nc,Red,1")).package
    tabs = package.find(c.Tabs).children
    assert [(tab.name, [slot.name for slot in tab.children]) for tab in tabs] == [
        ("Red", ["a", "c"]),
        ("Units", ["b"]),
    ]


@pytest.mark.parametrize(
    ("first", "home"), [("Panel", c.Panel), ("DropDown", c.ScrollList), ("PieceSlot", c.ScrollList)]
)
def test_a_palette_that_has_a_container_uses_it(tmp_path, first, home):
    package = source.read(folder_with(tmp_path, "name\nTank", inside=f"Palette.{first}]]\n[[Palette")).package
    assert type(package.route_to(package.find(c.PieceSlot, "Tank"))[-2]) is home


def test_on_a_map_rows_with_one_place_share_a_stack(tmp_path):
    rows = "name,location,x,y\na,B2,,\nb,,10,−20\nc,B2,,\nspare,,,"
    stacks = source.read(folder_with(tmp_path, rows, 'board = "West"', "Map")).package.find_all(
        c.AtStartStack
    )
    assert [(s.board, s.use_location and s.location, s.x, s.y, len(s.children)) for s in stacks] == [
        ("West", "B2", 0, 0, 2),
        ("West", False, 10, -20, 1),
    ]


def test_a_location_gets_back_the_zero_that_a_spreadsheet_dropped(tmp_path):
    for name in ("kept", "dropped"):
        source.create(tmp_path / name)
    path = tmp_path / "dropped/counters.csv"
    path.write_text(path.read_text("utf-8").replace(",0", ","), "utf-8")
    assert entries(built(tmp_path / "dropped")) == entries(built(tmp_path / "kept"))


# As spreadsheets save them

CLEAN = 'name,Move,Note\nJäger,1.5,"a, b; ""c"""\nGuards,2,\n'
EUROPEAN = 'name;Move;Note\nJäger;1,5;"a, b; ""c"""\nGuards;2;\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("cp1252"),
        unicodedata.normalize("NFD", CLEAN),
        EUROPEAN,
        f"sep=;\r\n{EUROPEAN}",
        'name\tMove\tNote\r\nJäger\t1,5\t"a, b; ""c"""\r\nGuards\t2\r\n'.encode("utf-16"),
        f"Order of battle;;\n;;\n{EUROPEAN};;\n\n",
        ' Name , Move ,Note,,\n\nJäger , 1.5, "a, b; ""c""",,\n Name , Move ,Note,,\nGuards,2,,,',
        ',name,Move,Note\n1,Jäger,1.5,"a, b; ""c"""\n2,Guards,2,\n',
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_any_locale_gives_the_same_pieces(tmp_path, saved):
    assert [(slot.name, properties(slot)) for slot in slots(tmp_path, saved)] == [
        ("Jäger", {"Move": "1.5", "Note": 'a, b; "c"'}),
        ("Guards", {"Move": "2", "Note": ""}),
    ]


def test_a_comma_is_a_decimal_point_only_in_a_column_of_numbers(tmp_path):
    first, _ = slots(tmp_path, "name;Rolls;Men;Cost\n1,2;1,2;1,500;0,125\nb;4,5,6;20;-")
    assert (first.name, properties(first)) == ("1,2", {"Rolls": "1,2", "Men": "1,500", "Cost": "0.125"})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Гвардия", "cp1251"), ("Pułk ułanów", "cp1250"), ("Φρουρά", "cp1253"), ("歩兵", "cp932")),
        *(("タンク", "cp932"), ("步兵", "gbk"), ("騎兵", "big5"), ("보병", "cp949"), ("Légère", "mac_roman")),
    ],
)
def test_another_code_page_is_read_as_its_table_says_and_never_guessed_in_silence(tmp_path, name, encoding):
    rows = f"name\r\n{name}\r\n".encode(encoding)
    said = []
    try:
        with warnings_to(said.append):
            slots(tmp_path, rows)
    except InputError as error:
        said.append(str(error))
    assert re.search(r"units\.csv:2: .*this line is not .* as UTF-8", said[0])
    for saved in (rows, f"name\n{name}"):  # and when it has been saved as UTF-8 after all
        assert slots(tmp_path, saved, f'encoding = "{encoding}"')[0].name == name


@pytest.mark.parametrize(
    ("rows", "keys", "warning"),
    [
        ("name\nPěchota slezská".encode("cp1250"), "", 'units.csv:2: warning: .* gives "Pìchota"'),
        ("name\nJäger".encode("cp1252"), 'encoding = "cp1252"', None),
        ("name,count\na,2\nTotal,2", "", "units.csv:3: warning: .* row of sums"),
    ],
)
def test_a_guess_comes_with_a_warning(tmp_path, rows, keys, warning):
    said = []
    with warnings_to(said.append):
        said += source.read(folder_with(tmp_path, rows, keys)).warnings
    assert [bool(re.search(warning, one)) for one in said] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("rows", "line", "words"),
    [
        ("", 1, 'no column is headed "name"'),
        ("unit,move\na,1", 1, 'no column is headed "name"'),
        ("name,Move,move\na,1,2", 1, 'two columns are headed "move"'),
        ("name,x,y\na,1,2\n,1,2", 3, "no name"),
        ('name,x,y\n"a\nb",1,2\nc,1,2,3', 4, '"3" is in no column'),
        ('name,x,y\na,1,2\n"b,1,2\nc,1,2', 3, "never closed"),
        ("name,x,y,count\na,1,2,many", 2, "count must be a whole number"),
        ("name,x,y,count\na,1,2,1001", 2, "from 0 to 1,000"),
        ("name,x,y\na,1,", 2, 'both "x" and "y"'),
        ("name,x,y,id\na,1,2,07\nb,1,2,7", 3, "also on line 2"),
        ("name,x,y\na\x1b,1,2", 2, "U+001B"),
        ("name,x,y\na\\,1,2", 2, "backslash"),
        (b"PK\x03\x04", None, "save it as CSV"),
    ],
)
def test_a_bad_row_is_named_with_its_line(tmp_path, rows, line, words):
    with pytest.raises(InputError, match=re.escape(words)) as caught:
        slots(tmp_path, rows, inside="Map")
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "game/units.csv"), line)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('encoding = "zip"', r"module\.toml:4: .*not an encoding"),
        ('image = "{{nmae}}.png"', r'module\.toml:4: .*Did you mean "name"\? \(for line 2 of units\.csv\)'),
        ('image = "a"\ntemplate = "t.svg"', r"module\.toml:5: .*not both"),
        ('template = "t.svg"', r't\.svg:2: there is no column "Atack"\. Did you mean "attack"'),
        ('template = "units.csv"', r"units\.csv:1: malformed XML"),
        ('template = "entity.svg"', r"entity\.svg:1: the DOCTYPE declares entities"),
        (
            'traits = [{ trait = "rotate", facings = "{{name}}" }]',
            r'module\.toml:4: .*facings: "Tank" is not a whole',
        ),
        ("""traits = [{ trait = "calculated-property", expression = '{"{{name}}" }' }]""", "its own quotes"),
    ],
)
def test_a_bad_table_or_template_is_named(tmp_path, keys, message):
    files = {"t.svg": SVG.format("\n{{Atack}}"), "entity.svg": '<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG}
    with pytest.raises(InputError, match=message):
        slots(tmp_path, "name,Attack\nTank,4", keys, **files)


# Text stays text

TEMPLATE = SVG.format(
    "<text id='{{Note}}' class=\"{{ note }}\">{{Note}}</text>"
    "<!-- {{Note}} --><desc><![CDATA[<{{Note}}]]></desc>"
)
ODD_TEXT = st.lists(
    st.sampled_from([*"<>&\"';,/$\\{}é步 ", "--", "]]>", "{{name}}", "&amp;", "</text>"]), max_size=8
)


@given(ODD_TEXT.map(lambda parts: f"a{''.join(parts)}z"))
def test_any_cell_stays_text_in_a_picture_and_a_piece(tmp_path_factory, text):
    rows = as_csv(["name", "Note"], [text, text])
    folder = folder_with(tmp_path_factory.mktemp("text"), rows, 'template = "t.svg"', **{"t.svg": TEMPLATE})
    slot = Package.read(module := built(folder)).find(c.PieceSlot)
    assert (slot.piece.name, properties(slot)) == (text, {"Note": text})
    label, description = ElementTree.fromstring(entries(module)[f"images/{slot.piece.basic.image}"])
    assert [label.text, label.get("id"), label.get("class"), description.text] == [
        text,
        text,
        text,
        f"<{text}",
    ]


def test_a_template_as_a_drawing_program_saves_it(tmp_path):
    head = '<?xml version="1.0" encoding="UTF-16"?>\r\n'
    head += '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\r\n'
    files = {"t/Red.svg": (head + SVG.format("é{{name}}")).encode("utf-16")}
    module = built(folder_with(tmp_path, "name,Side\n步,Red", 'template = "t/{{Side}}.svg"', **files))
    (picture,) = [data for name, data in entries(module).items() if name.startswith("images/")]
    assert ElementTree.fromstring(picture).text == "é步"


def test_a_cell_fills_a_field_as_its_kind_needs(tmp_path):
    keys = """traits = [
        { trait = "rotate", facings = "{{Facings}}" },
        { trait = "layer", images = ["{{name}}.png"], loop = "{{Loops}}" },
        { trait = "calculated-property", expression = "{ {{Facings}} + {{Note}} }" },
        { trait = "report", message = "$name$ pays {{Price}}" },
    ]"""
    (slot,) = slots(
        tmp_path,
        as_csv(["name", "Facings", "Loops", "Note", "Price"], ["a", 8, "FALSCH", "b + c", "$5"]),
        keys,
    )
    _, rotate, layer, calculated, report, _ = slot.piece.traits
    assert (rotate.facings, layer.images, layer.loop) == (8, ("a.png",), False)
    assert (calculated.expression, report.message) == ('{ 8 + "b + c" }', "$name$ pays \\$5")


# Piece ids

ROWS = ["Tank,Red,,4", "Tank,Blue,,4", "Foot,Red,,1", "Foot,Red,,2", "Gun,Red,7,3"]


def ids(place, rows, inside):
    found = slots(
        place, "\n".join(["name,group,id,Attack", *rows]), 'template = "t.svg"', inside, **{"t.svg": SVG}
    )
    return {(slot.name, properties(slot)["Attack"], slot.gpid, slot.piece.basic.image) for slot in found}


@pytest.mark.parametrize("inside", ["Palette", "Map.Deck"])
@given(st.permutations([*ROWS, "Tank,Green,,4", "Foot,Red,,3", "Gun,Red,8,3", "Gun,Red,,3", "Ship,,,1"]))
def test_ids_and_image_names_survive_adding_and_reordering(tmp_path_factory, inside, rows):
    place = tmp_path_factory.mktemp("ids")
    before, after = ids(place, ROWS, inside), ids(place, rows, inside)
    assert before < after
    assert len({gpid for _, _, gpid, _ in after}) == len(rows)


def test_ids_survive_new_values_and_with_an_id_a_new_name(tmp_path):
    before, after = (
        ids(tmp_path, ["Tank,,,4", "Gun,,007,3"], "Palette"),
        ids(tmp_path, ["Tank,,,5", "Cannon,Red,7,2"], "Palette"),
    )
    assert {gpid for _, _, gpid, _ in before} == {gpid for _, _, gpid, _ in after}


def test_a_row_of_the_same_name_in_another_file_takes_no_id(tmp_path):
    folder = folder_with(
        tmp_path, "name\nGun", '[[Palette.Pieces]]\ncsv = "b.csv"', **{"b.csv": "name\nTank"}
    )
    before = Package.read(built(folder)).find(c.ScrollList, "B").children[0].gpid
    edit(folder / "units.csv", "Gun", "Gun\nTank")
    assert Package.read(built(folder)).find(c.ScrollList, "B").children[0].gpid == before


def test_the_ids_of_a_folder_never_change(tmp_path):
    """Saved games hold them."""
    assert sorted(ids(tmp_path, ROWS[::2], "Palette")) == [
        ("Foot", "1", "1157032428", "foot-c5e7ddb1.svg"),
        ("Gun", "3", "1059611755", "gun-9992ca5f.svg"),
        ("Tank", "4", "966161121", "tank-eb4e5132.svg"),
    ]


# Limits


@pytest.mark.parametrize(
    ("limit", "value", "rows", "words"),
    [
        ("CSV_ROWS", 3, "name\na\nb\nc\nd", "units.csv:5: there are more than 3 rows"),
        ("SOURCE_PIECES", 3, "name,count\na,2\nb,2", "units.csv:3: the CSV files make more than 3 pieces"),
        ("CSV_COLUMNS", 2, "name,a,b\nx", "units.csv:1: there are more than 2 columns"),
        ("SOURCE_PICTURE_BYTES", 100, "name\na\nb", "units.csv:3: the templates make more than"),
        ("SOURCE_PIECE_BYTES", 1000, "name,count\na,100", "units.csv:2: the CSV files make more than"),
        ("SOURCE_TRAITS", 1, "name\na\nb", "the CSV files make more than 1 traits"),
        ("SPREADSHEET_CELLS", 4, "name,a\nx\ny\nz", "units.csv:4: there are more than 4 cells"),
        ("XML_ELEMENTS", 5, "name\na", "the folder has more than 5 components"),
        ("TEXT_FILE_BYTES", 1000, "name\n" + "a" * 600, "t.svg: filled in, this is longer than"),
    ],
)
def test_past_a_limit_a_folder_is_refused(tmp_path, monkeypatch, limit, value, rows, words):
    folder = folder_with(
        tmp_path, rows, 'template = "t.svg"', "Map.Deck", **{"t.svg": SVG.format("{{name}}" * 2)}
    )
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=re.escape(words)):
        source.read(folder)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("rows", "template", "words"),
    [
        pytest.param("name\n" + "a\n" * 5_000_000, "", "100,000 rows", id="rows"),
        pytest.param("name,count\n" + f"{'a' * 100_000},1000\n" * 50, "", "bytes of pieces", id="copies"),
        pytest.param("name\n" + "a" * 100_000, "{{name}}" * 100_000, "longer than 64 MB", id="template"),
    ],
)
def test_a_small_folder_that_would_fill_the_memory_is_refused(tmp_path, rows, template, words):
    folder = folder_with(tmp_path, rows, 'template = "t.svg"', "Map.Deck", **{"t.svg": SVG.format(template)})
    capped = "from resource import *; setrlimit(RLIMIT_AS, (400 << 20,) * 2); import vkit.cli as c; c.main()"
    result = subprocess.run(
        [sys.executable, "-c", capped, "build", folder], capture_output=True, cwd=tmp_path
    )
    assert (result.returncode, words in result.stderr.decode()) == (2, True), result.stderr


def fitted(tmp_path, cell, keys):
    text = f'<text x="20" font-size="10" {keys}><tspan>{{{{name}}}}</tspan></text>'
    folder = folder_with(
        tmp_path, as_csv(["name"], [cell]), 'template = "a.svg"', **{"a.svg": SVG.format(text)}
    )
    (picture,) = [data for name, data in entries(built(folder)).items() if name.endswith(".svg")]
    return [(line.text, float(line.get("font-size"))) for line in ElementTree.fromstring(picture)[0]]


@pytest.mark.parametrize(
    ("cell", "keys", "lines"),
    [
        ("A & <b>", 'data-width="60"', [("A & <b>", 10)]),
        ("aaaaa aaaaa", 'data-width="32.65"', [("aaaaa aaaaa", 5)]),
        ("aaaaa aaaaa\nb", 'data-width="40" data-lines="3"', [("aaaaa", 10), ("aaaaa", 10), ("b", 10)]),
        ("第三師団", 'data-width="20" data-lines="2"', [("第三", 10), ("師団", 10)]),
    ],
)
def test_text_is_wrapped_and_shrunk_to_its_width(tmp_path, cell, keys, lines):
    assert fitted(tmp_path, cell, keys) == lines


def test_text_shrinks_until_its_lines_fit(tmp_path):
    lines = fitted(tmp_path, "word " * 50, 'data-width="60" data-lines="3"')
    assert " ".join(text for text, _ in lines).split() == ["word"] * 50
    assert 20 < sum(size for _, size in lines) <= 30.1


def test_a_width_that_is_no_number_is_named_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.svg:1: .*plain numbers"):
        fitted(tmp_path, "Tank", 'data-width="50%"')


@pytest.mark.parametrize(
    ("cell", "warnings"), [("#DIV/0!", 1), ("#¡REF!", 1), ("#N/A", 1), ("#abc", 0), ("#1!", 0)]
)
def test_a_failed_formula_gets_a_warning(tmp_path, cell, warnings):
    found = source.read(folder_with(tmp_path, f"name,Attack\nA,1\nB,{cell}")).warnings
    assert [f'units.csv:3: warning: "{cell}"' in warning for warning in found] == [True] * warnings


def test_a_marker_can_be_given_by_a_pieces_name(tmp_path):
    keys = 'traits = [{ trait = "replace", marker = "{{Becomes}}" }]'
    package = source.read(
        folder_with(tmp_path, "name,Becomes\nTank,1/7: Wreck\n1/7: Wreck,Tank", keys)
    ).package
    tank, wreck = package.find_all(c.PieceSlot)
    assert tank.piece.find(t.Replace)[0].marker == package.path_to(wreck)


def test_a_file_with_no_rows_gets_a_warning(tmp_path):
    (warning,) = source.read(folder_with(tmp_path, "name,Attack\n,\n")).warnings
    assert "no rows" in warning
