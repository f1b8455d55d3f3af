"""What a source folder works out: grids from centres, scenarios and charts from rows, and spreadsheets."""

import zipfile
from itertools import product
from random import Random

import pytest

from tests.vassal.source.helpers import edit, folder_of, zipped
from vkit import InputError
from vkit.vassal import components as c
from vkit.vassal import source
from vkit.vassal.grids import geometry_of
from vkit.vassal.state import Catalogue, new_game

NAMES = {
    "digits": lambda line, along: f"{line:02}{along:02}",
    "row first": lambda line, along: f"{along:02}{line:02}",
    "letters": lambda line, along: f"{chr(64 + line)}{along}",
    "dashed": lambda line, along: f"{line}-{along}",
}
ROWS = [
    ["Order of battle"],
    [],
    ["Unit", "Army", "Strength", "Notes"],
    ["Guards", "French", 5, "x"],
    ["Foot", "Allied", 1.5],
]
AS_IT_IS = 'columns = { name = "unit", Attack = "Strength" }\nignore = ["Notes"]\n'


def with_centres(folder, centres, more=""):
    given = ", ".join(f'"{name}" = {list(point)}' for name, point in centres.items())
    text = (
        f'name = "T"\n[Map.Board]\nwidth = 3000\nheight = 3000\nHexGrid = {{ centres = {{ {given} }}{more} }}'
    )
    module = source.read(folder_of(folder, {"module.toml": text})).package
    return geometry_of(module.find_all(c.Map), {})[module.find(c.Map)].lay_out(None)


@pytest.mark.parametrize(("style", "pointy", "low"), list(product(NAMES, (False, True), (0, 1))))
def test_three_centres_give_every_hex(tmp_path, style, pointy, low):
    rng, name = Random(f"{style}{pointy}{low}"), NAMES[style]
    dy = rng.uniform(50, 90)
    dx = dy * 0.866 * rng.uniform(0.95, 1.05)

    def centre(line, along):
        point = (round(70 + line * dx), round(40 + (along + (line % 2 == low) / 2) * dy))
        return point[::-1] if pointy else point

    clicked = {name(*at): [n + rng.randint(-1, 1) for n in centre(*at)] for at in ((1, 1), (2, 1), (24, 19))}
    surface = with_centres(tmp_path, clicked)
    for at in product(range(1, 25), range(1, 20, 3)):
        assert surface.name_at(*centre(*at)) == name(*at)


def test_two_centres_do_on_a_small_map_and_are_never_guessed_from(tmp_path):
    assert with_centres(tmp_path, {"0101": (60, 60), "0403": (276, 270)}).point_of("0201") == (132, 102)
    with pytest.raises(InputError, match=r"module.toml:5: .*Add one more"):
        with_centres(tmp_path, {"0101": (60, 60), "0904": (636, 312)})


@pytest.mark.parametrize(
    ("centres", "more", "message"),
    [
        ({"0101": (60, 60)}, "", "two or three"),
        ({"0101": (60, 60), "Paris": (9, 9)}, "", "no name of a hex"),
        ({"0101": (600, 600), "0403": (276, 270)}, "", "no grid"),
        ({"0101": (60, 60), "0403": (276, 270)}, ", HexGridNumbering = { stagger = true }", "puts 0403 at"),
    ],
)
def test_centres_that_fit_no_grid_are_refused(tmp_path, centres, more, message):
    with pytest.raises(InputError, match=message):
        with_centres(tmp_path, centres, more)


def xlsx(path, sheets):
    main, links = (
        "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    )

    def cell(at, value):
        if value == "#DIV/0!":
            return f'<c r="{at}" t="e"><f>1/0</f><v>{value}</v></c>'
        return (
            f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{at}"><v>{value}</v></c>'
        )

    def related(targets):
        listed = "".join(
            f'<Relationship Id="r{n}" Type="{links}/{kind}" Target="{to}"/>'
            for n, (kind, to) in enumerate(targets)
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'

    listed = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    parts = {
        "_rels/.rels": related([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": related(("worksheet", f"{name}.xml") for name in sheets),
    }
    for name, rows in sheets.items():
        body = "".join(
            f"<row>{''.join(cell(f'{chr(65 + x)}{y}', value) for x, value in enumerate(row))}</row>"
            for y, row in enumerate(rows, 1)
        )
        parts[f"xl/{name}.xml"] = f'<worksheet xmlns="{main}"><sheetData>{body}</sheetData></worksheet>'
    return zipped(path, parts)


def ods(path, rows, repeats=1):
    def cell(value):
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        times = f'table:number-columns-repeated="{repeats}"'
        return f"<table:table-cell {kind} {times}><text:p>{value}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        f"{''.join(map(cell, row)) or '<table:table-cell/>'}</table:table-row>"
        for row in rows
    )
    table = f'<table:table table:name="A">{body}</table:table>'
    table = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        path,
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{table}</office:document-content>",
        },
    )


def palette(folder, file, more=AS_IT_IS):
    folder_of(folder, {"module.toml": f'name = "T"\n[Palette.Pieces]\ncsv = "{file}"\n{more}'})
    return {
        slot.name: slot.piece.traits[-1].properties
        for slot in source.read(folder).package.find_all(c.PieceSlot)
    }


def test_csv_xlsx_and_ods_give_the_same_pieces(tmp_path):
    folder_of(tmp_path, {"a.csv": "\n".join(",".join(map(str, row)) for row in ROWS)})
    xlsx(tmp_path / "a.xlsx", {"Units": ROWS, "Empty": []})
    ods(tmp_path / "a.ods", ROWS)
    both = {"Guards": {"Army": "French", "Attack": "5"}, "Foot": {"Army": "Allied", "Attack": "1.5"}}
    for file in ("a.csv", "a.xlsx", "a.ods"):
        assert palette(tmp_path, file) == both
        assert list(
            palette(tmp_path, file, AS_IT_IS + 'where = { army = ["french", "Polish"], Attack = 5 }')
        ) == ["Guards"]


def test_a_failed_formula_is_warned_of_in_an_xlsx_file_too(tmp_path):
    xlsx(tmp_path / "a.xlsx", {"Units": [["name", "Attack"], ["Guards", "#DIV/0!"]]})
    assert palette(tmp_path, "a.xlsx", "") == {"Guards": {"Attack": "#DIV/0!"}}
    assert "#DIV/0!" in "".join(source.read(tmp_path).warnings)


def test_where_loses_no_row_to_an_odd_space_or_wide_letters(tmp_path):
    folder_of(tmp_path, {"a.csv": "name,Army\nA,Old\xa0Guard\nB,Old  Guard\nC,\uff2fld Guard\nD,Line"})
    assert list(palette(tmp_path, "a.csv", 'where = { Army = "Old Guard" }')) == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("file", "more", "message"),
    [
        ("two.xlsx", "", 'sheets Units, Notes; choose one, as sheet = "Units"'),
        ("two.xlsx", 'sheet = "Unit"', 'Did you mean "Units"'),
        ("two.xlsx", 'sheet = "Units"\nwhere = { Army = "Dutch" }', "module.toml:7: .*no row"),
        ("two.xlsx", 'sheet = "Units"\nwhere = { Armee = "French" }', 'no column is headed "armee".*Army'),
        ("text.xlsx", "", "no spreadsheet"),
        ("vast.ods", "", "span more than"),
        ("vast.xlsx", "", "span more than"),
        ("unplaced.xlsx", "", "span more than"),
        ("shared.xlsx", "", "MB of text"),
        ("wordy.ods", "", "MB of text"),
    ],
)
def test_a_spreadsheet_that_cannot_be_used_is_named(tmp_path, file, more, message):
    with zipfile.ZipFile(xlsx(tmp_path / "two.xlsx", {"Units": ROWS, "Notes": [["x"]]})) as book:
        zipped(
            tmp_path / "vast.xlsx",
            {name: book.read(name).replace(b'"D4"', b'"XFD999999"') for name in book.namelist()},
        )
    ods(tmp_path / "vast.ods", ROWS, 10_000)
    ods(tmp_path / "wordy.ods", [["a" * 100_000]], 1000)
    cell = '<c t="s"><v>0</v></c>'
    zipped(tmp_path / "unplaced.xlsx", {"s.xml": f"<row>{cell * 2000}</row>" + f"<row>{cell}</row>" * 2000})
    zipped(tmp_path / "shared.xlsx", {"s.xml": cell * 1000, "t.xml": f"<si><t>{'a' * 100_000}</t></si>"})
    folder_of(tmp_path, {"text.xlsx": "Unit\nGuards"})
    with pytest.raises(InputError, match=message):
        palette(tmp_path, file, AS_IT_IS + more)


@pytest.fixture
def ford(tmp_path):
    source.create(tmp_path / "ford")
    return tmp_path / "ford"


def set_out(folder):
    table = new_game(Catalogue(source.read(folder).package), "Rearguard")
    on_map = [piece for piece in table.pieces.values() if piece.deck is None]
    return {table.location(piece): piece for piece in on_map}, len(table.pieces) - len(on_map)


def test_a_scenario_has_its_rows_with_or_without_the_at_start_pieces(ford):
    pieces, cards = set_out(ford)
    assert (len(pieces), pieces["0504"].name, cards) == (7, "1/7 Foot", 10)
    folder_of(ford, {"rearguard.csv": "id;name;Day 2;Back_Level\nr1;;505;2\n;Militia;;\n"})
    edit(
        ford / "module.toml",
        "at_start = false",
        'columns = { location = "Day 2" }\nproperties = ["Back_Level"]',
    )
    pieces, cards = set_out(ford)
    assert (len(pieces), pieces["0505"].name, pieces["0505"].properties["Back_Level"], cards) == (
        11,
        "Guards",
        "2",
        10,
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Gaurds,0101", 'rearguard.csv:2: .*"Guards"'),
        ("Guards,Paris", 'rearguard.csv:2: .*no location "Paris"'),
    ],
)
def test_a_mistake_in_a_scenario_has_its_line(ford, row, message):
    folder_of(ford, {"rearguard.csv": f"name,location\n{row}"})
    with pytest.raises(InputError, match=message):
        source.read(ford)


def test_a_scenario_finds_a_name_with_a_no_break_space(ford):
    folder_of(ford, {"rearguard.csv": "name,location\n1/7\xa0Foot,0504"})
    assert set_out(ford)[0]["0504"].name == "1/7 Foot"


@pytest.mark.parametrize(("file", "text"), [("combat.csv", "```\n```"), ("rearguard.csv", "name,location")])
def test_a_chart_or_scenario_with_no_rows_is_warned_of(ford, file, text):
    folder_of(ford, {file: text})
    with pytest.warns(UserWarning, match=f"{file}: warning: "):
        source.read(ford)


def test_a_charts_cells_stay_text(ford):
    folder_of(ford, {"combat.csv": "Odds, by die\n\nDie;1:1;2:1\n1;<b>É;\n"})
    module = source.read(ford).package
    page = module.files[module.find(c.HtmlChart).file].decode("ascii")
    assert '<td colspan="3">Odds, by die</td>' in page
    assert '>1</th><td align="center">&lt;b&gt;&#201;</td><td align="center"></td></tr>' in page
