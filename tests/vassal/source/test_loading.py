"""Source folders that people write: their components, files and errors."""

import re
from random import Random

import pytest

from tests.vassal.components.samples import everything
from tests.vassal.source.helpers import SVG, built, edit, entries, folder_of, snapshot
from vkit import InputError
from vkit.vassal import Extension, Package, source
from vkit.vassal import components as c
from vkit.vassal.components.base import CLASSES
from vkit.vassal.fields import fields_of
from vkit.vassal.lint import lint


@pytest.fixture
def starter(tmp_path):
    source.create(tmp_path / "game")
    return tmp_path / "game"


def read(tmp_path, text, **files):
    return source.read(folder_of(tmp_path / "game", {"module.toml": f'name = "Test"\n{text}', **files}))


def test_the_starter_is_sound(starter):
    package = source.read(starter).package
    assert lint(package) == []
    assert len(package.find(c.Deck).find_all(c.Card)) == 10
    assert len(package.find(c.Palette).find_all(c.PieceSlot)) == 12
    assert [slot.name for slot in package.find(c.AtStartStack, "0904").children] == ["Guards"]


def test_a_folder_always_builds_the_same_bytes_wherever_it_is(starter, tmp_path):
    source.create(tmp_path / "elsewhere")
    assert built(starter).read_bytes() == built(tmp_path / "elsewhere").read_bytes()


def test_the_starter_needs_an_empty_folder(tmp_path):
    source.create(folder_of(tmp_path / "clone", {".git/HEAD": ""}))
    before = snapshot(tmp_path / "clone")
    with pytest.raises(InputError, match="not empty"):
        source.create(tmp_path / "clone")
    assert snapshot(tmp_path / "clone") == before


def test_components_keep_the_order_of_the_file(tmp_path):
    text = '[[DiceButton]]\nname = "a"\n[[Map]]\nname = "b"\n[[DiceButton]]\nname = "c"\n'
    assert [child.name for child in read(tmp_path, text).package.children[-3:]] == ["a", "b", "c"]


def test_a_component_can_have_a_file_of_its_own(tmp_path):
    files = {"maps/a.toml": 'name = "Europe"\nBoard = { name = "West" }'}
    package = read(tmp_path, "[[Map]]\nsource_file = 'maps\\a.toml'", **files).package
    assert package.find(c.Map, "Europe").find(c.BoardPicker).find(c.Board, "West")


def test_images_and_other_files_go_in_without_litter(tmp_path):
    names = ["images/a/b.png", "images/at 9\u202fam.png", "images/e\u0301.png", "files/help.html"]
    litter = ["images/.DS_Store", "images/Thumbs.db", "notes.txt"]
    read(tmp_path, "", **dict.fromkeys(names + litter, "x"))
    assert set(entries(built(tmp_path / "game"))) == {
        *("buildFile.xml", "moduledata", "help.html"),
        *("images/a/b.png", "images/at 9\u202fam.png", "images/é.png"),
    }


def test_an_extension_wraps_its_components(tmp_path):
    text = 'extension = true\nmodule = "Base"\nid = "x"\n'
    text += 'PrototypeDefinition.name = "P"\nPalette.Pieces.csv = "a.csv"'
    package = Package.read(built(folder_of(tmp_path / "more", {"module.toml": text, "a.csv": "name\nTank"})))
    assert isinstance(package, Extension)
    assert [(one.target, type(one.children[0])) for one in package.children] == [
        (c.Prototypes.tag, c.PrototypeDefinition),
        ("", c.Palette),
    ]
    assert re.fullmatch(r"x:\d+", package.find(c.PieceSlot).gpid)


def test_no_field_or_component_has_a_name_that_the_format_needs():
    keys = {"class", "xml", "xml_text", "as_written", "source_file", "traits", "piece_between", "piece_id"}
    classes = set(CLASSES.values())
    assert not {name for cls in classes for name in fields_of(cls)} & keys
    assert not {name for cls in classes if issubclass(cls, Package) for name in fields_of(cls)} & {
        "format",
        "extension",
    }
    assert len({cls.__name__ for cls in classes} - {"Pieces", "Custom"}) == len(classes)


SLOT = "[[Palette.Panel.PieceSlot]]\n[[Palette.Panel.PieceSlot.traits]]\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("version = 1.0", 2, "version: expected text in quotes"),
        ('verison = "1"', 2, 'Did you mean "version"?'),
        ("[[Map]]\nname = Europe", 3, "not valid TOML"),
        (
            "[[Map]]\n[[Map]]\npading_x = 3",
            4,
            'Map[2].pading_x: Map has no such field. Did you mean "padding_x"?',
        ),
        ('[[Map]]\nbackground = "#12"', 3, "colour"),
        ('[[Map]]\nhotkey = "Ctrl+Nothing"', 3, "not a key stroke"),
        ('[[Map]]\nmark_moved = "often"', 3, "'always', 'never'"),
        ('[[Map]]\nname = "\\u0001"', 3, "U+0001"),
        ("\n[[map]]", 3, 'Did you mean "Map"?'),
        ("[[dice_button]]", 2, 'Did you mean "DiceButton"?'),
        ("[[Map]]\n[[Map.Bord]]", 3, 'Did you mean "Board"?'),
        ('Side = "Red"', 2, "a component is a table"),
        ("Side = [1]", 2, "expected a table"),
        ("[[Deck]]", 2, "cannot go in"),
        ("[[Side]]\n[[Board]]", 3, "it goes in Map"),
        ("[[PieceSlot]]", 2, "ScrollList"),
        ("[[Dice]]", 2, 'Did you mean "DiceButton"?'),
        ("[[Map]]\n[[Map.DrawPile]]", 3, 'Did you mean "Deck"?'),
        ("[[Zyx]]", 2, "The reference of components lists them"),
        (SLOT + 'trait = "flip"', 4, "The reference of traits lists them"),
        ("[[Module]]", 2, "cannot go in"),
        ("[[Custom]]", 2, "needs its Java class"),
        ('[[Custom]]\nclass = "a b"', 3, "cannot be the name of an XML element"),
        ('[[Pieces]]\ncsv = "a.csv"', 2, "pieces go in a Palette"),
        ("[[Palette.Pieces]]", 2, '"csv" is missing'),
        ('[[Palette.Pieces]]\ncsv = "a.csv"\ntemplat = ""', 4, 'Did you mean "template"?'),
        ('[[Map]]\nsource_file = "modul.toml"', 3, 'Did you mean "module.toml"?'),
        ('[[Map]]\nsource_file = "module.toml"', 3, "included a second time"),
        ('[[Map]]\nsource_file = "a.toml"\nname = "a"', 4, "unknown key"),
        ("format = 2", 2, "upgrade"),
        (SLOT + 'trait = "layre"', 4, 'Did you mean "layer"?'),
        (SLOT + 'trait = "layer"\nimage = "a"', 5, 'Did you mean "images"?'),
        (
            SLOT
            + 'trait = "delete"\n[[Palette.Panel.PieceSlot.traits]]\ntrait = "clone"\nmenu_text = "a\\\\"',
            7,
            "backslash",
        ),
        ("[[Palette.Panel.PieceSlot]]\ntrait = []", 3, 'Did you mean "traits"?'),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, words):
    with pytest.raises(InputError, match=re.escape(words)) as caught:
        read(tmp_path, text)
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "game/module.toml"), line)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "a module needs one"),
        ("extension = true", "needs the name of the module"),
        ('extension = true\nmodule = "a"\n[[ExtensionElement]]', "exactly one component"),
    ],
)
def test_what_vassal_needs_is_asked_for(tmp_path, text, words):
    with pytest.raises(InputError, match=rf"module\.toml.*{words}"):
        source.read(folder_of(tmp_path, {"module.toml": text}))


def test_a_mistake_in_another_file_names_that_file(tmp_path):
    with pytest.raises(InputError, match=r"a\.toml:2: Board\[1\]\.width"):
        read(tmp_path, 'Map.source_file = "a.toml"', **{"a.toml": '[[Board]]\nwidth = "wide"'})


def test_files_that_nest_too_deeply_are_refused(tmp_path):
    files = {f"{number}.toml": f'Panel.source_file = "{number + 1}.toml"' for number in range(200)}
    with pytest.raises(InputError, match="nested more than 100 deep"):
        read(tmp_path, 'Palette.source_file = "0.toml"', **files)


@pytest.mark.parametrize(
    "text",
    [
        "Map.source_file = '{}'",
        "Palette.Pieces.csv = '{}'",
        "Palette.Pieces = {{ csv = 'a.csv', template = '{}' }}",
    ],
)
@pytest.mark.parametrize(
    "path", ["../outside", "images/../../outside", "..\\outside", "ABSOLUTE", "C:\\outside"]
)
def test_a_path_cannot_leave_the_folder(tmp_path, text, path):
    outside = folder_of(tmp_path, {"outside": SVG}) / "outside"
    with pytest.raises(InputError, match=r"module\.toml:2: .* is outside the source folder"):
        read(tmp_path, text.format(path.replace("ABSOLUTE", str(outside))), **{"a.csv": "name\nTank"})


@pytest.mark.parametrize("name", ["images/map.svg", "images", "counters.csv", "templates", "module.toml"])
def test_a_link_cannot_leave_the_folder(starter, tmp_path, name):
    (starter / name).rename(tmp_path / "outside")
    try:
        (starter / name).symlink_to(tmp_path / "outside")
    except OSError:
        pytest.skip("needs symbolic links")
    with pytest.raises(InputError, match="outside the source folder") as caught:
        source.read(starter)
    assert caught.value.file


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "text_of_line"),
    [
        ("module.toml", '"map.svg"', '"mapp.svg"', "missing-image", "mapp.svg"),
        ("module.toml", '"card-back.svg"', '"back.svg"', "missing-image", '"back.svg"'),
        ("module.toml", '["Unit"]', '["Unti"]', "missing-prototype", "Unti"),
        (
            "module.toml",
            '"delete", menu_text = "Eliminate"',
            '"return-to-deck", deck = "No"',
            "unknown-deck",
            '"No"',
        ),
        ("counters.csv", "0904", "9904", "off-grid", "9904"),
    ],
)
def test_a_finding_points_at_its_line(starter, file, old, new, code, text_of_line):
    edit(starter / file, old, new)
    found = source.read(starter)
    (finding,) = [one for one in lint(found.package) if one.code == code]
    path, _, line = found.place(finding).rpartition(":")
    assert path == str(starter / file)
    assert text_of_line in (starter / file).read_text("utf-8").splitlines()[int(line) - 1]


SCRAPS = [
    *(
        "",
        '"',
        "[",
        "]]",
        "{",
        "=",
        ",",
        ";",
        "\n",
        "\\",
        "\0",
        ".",
        "{{",
        "{{name}}",
        "{{no}}",
        "<",
        "&",
        "\ufeff",
    ),
    *(
        "= []",
        "= {}",
        "= -1",
        "= 1e999",
        "= nan",
        "= true",
        "= 1979-05-27",
        "= [[1]]",
        '= ""',
        "= [{}]",
        "= 99999999999999999999",
    ),
    *('= "\\u0000"', '= "{{name}}"', '= "/"', '= ["a"]', "= { a = 1 }"),
]


def damaged(text, random):
    lines = text.split("\n")
    at, scrap = random.randrange(len(lines)), random.choice(SCRAPS)
    values = list(re.finditer(r'= ("[^"]*"|\[[^][]*\]|[\w.-]+)', lines[at]))
    if scrap.startswith("= ") and values:
        start, end = random.choice(values).span()
    elif random.random() < 0.5:
        start, end, scrap = 0, len(lines[at]), random.choice(lines)
    else:
        start = random.randint(0, len(lines[at]))
        end = start + random.randrange(4)
    lines[at] = lines[at][:start] + scrap + lines[at][end:]
    return "\n".join(lines)


def fuzz(folder, random, rounds):
    """Damage one file at a time. Gives the number of times that the folder was refused."""
    paths = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix in (".toml", ".csv") or "templates/" in path.as_posix()
    )
    refusals = 0
    for path in random.choices(paths, [path.stat().st_size for path in paths], k=rounds):
        text = path.read_text("utf-8")
        path.write_text(damaged(text, random), "utf-8")
        try:
            found = source.read(folder)
            assert all(found.place(finding) for finding in lint(found.package))
        except InputError as error:
            assert error.file, error
            refusals += 1
        else:
            found.package.write(folder.parent / "fuzzed.vmod")
        path.write_text(text, "utf-8")
    return refusals


def test_a_damaged_starter_is_built_or_refused(starter):
    assert 20 < fuzz(starter, Random(1), 100) < 95


def test_a_damaged_unpacked_folder_is_built_or_refused(tmp_path):
    everything().write(tmp_path / "all.vmod")
    source.unpack(tmp_path / "all.vmod", tmp_path / "folder")
    assert 5 < fuzz(tmp_path / "folder", Random(1), 25) < 25
