import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree

from tests.vassal.components.samples import STANDARD, everything, small, unit
from vkit.base.errors import InputError
from vkit.vassal import Extension, Module, Package, Piece
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.archive import bytes_of
from vkit.vassal.components.base import from_element
from vkit.vassal.fields import fields_of
from vkit.vassal.xmlfile import read_xml, write_xml


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.vmod"


def contents(path):
    """An archive's files, with its XML as another parser sees it."""

    def tree(element):
        text = (element.text or "").strip() if len(element) else element.text
        return element.tag, dict(element.attrib), text, [tree(child) for child in element]

    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    return {
        n: tree(etree.fromstring(data)) if n.startswith("buildFile") else data for n, data in files.items()
    }


def test_the_same_module_gives_the_same_bytes_also_after_reading(path):
    everything().write(path)
    first = path.read_bytes()
    everything().write(path)
    assert path.read_bytes() == first
    Module.read(path).write(path)
    assert path.read_bytes() == first


def test_every_real_module_is_written_back_as_it_was(shared, path):
    modules = sorted(shared.glob("corpus/[mn]o*/*"))
    assert len(modules) > 10
    for original in modules:
        Package.read(original).write(path)
        assert contents(path) == contents(original), original.name


@settings(max_examples=6)
@example("a\\")
@example("'1/7 <Blue> & \"é\"'")
@example(" \t\r\n")
@given(st.text("a\\';,/\t:|=<&\r\n \"é%", min_size=1, max_size=6))
def test_any_text_in_any_field_of_a_component_survives_or_is_refused_by_name(text):
    tried = 0
    for cls in STANDARD:
        for name, declared in fields_of(cls).items():
            kind = declared.kind.item or declared.kind
            if kind.name not in ("text", "expression", "condition", "image"):
                continue
            value = {dict: {text: text}, tuple: (text, text)}.get(type(declared.default), text)
            component = cls(**{name: value})
            component.children.clear()
            try:
                written = write_xml(component.to_element())
            except InputError as error:
                assert text.endswith("\\") and f"> {name}: " in str(error)
            else:
                assert getattr(from_element(read_xml(written, "a.xml").root), name) == value, (cls, name)
                tried += 1
    assert tried > 400


@pytest.mark.parametrize(
    ("slot", "message"),
    [
        (unit("Tank", t.Label(text="\x1b")), 'PieceSlot "Tank" > piece.traits[2].text: a module cannot hold'),
        (unit("Tank", t.Delete(key="D")), 'PieceSlot "Tank" > piece.traits[2].key: expected a Key'),
        (unit("Tank", t.Label(text=4)), 'PieceSlot "Tank" > piece.traits[2].text: expected text'),
        (unit("Tank", t.Layer(images=[4])), 'PieceSlot "Tank" > piece.traits[2].images[1]: expected text'),
        (unit("Tank", width="9"), 'PieceSlot "Tank" > width: expected a whole number'),
        (c.PieceSlot(name="Tank", piece=[t.Delete()]), 'PieceSlot "Tank" > piece: expected a Piece'),
        (c.PieceSlot(name="\0"), 'PieceSlot "\0" > name: XML cannot hold the character U+0000'),
    ],
)
def test_what_cannot_be_written_is_named_and_leaves_no_file(path, slot, message):
    with pytest.raises(InputError) as caught:
        small(slot).write(path)
    assert f'Module "Small" > Palette "Units" > Panel "All" > {message}' in str(caught.value)
    assert list(path.parent.iterdir()) == []


def test_an_edit_changes_only_its_own_attribute():
    root = '<VASSAL.launch.BasicModule odd="1"><my.Own x="1">y</my.Own>{}</VASSAL.launch.BasicModule>'
    dice = '<VASSAL.build.module.DiceButton nDice="{}" plus="+0" prompt="no"/>'
    module = Module.from_element(read_xml(root.format(dice.format(2)).encode(), "a").root)
    module.find(c.DiceButton).count = 3
    assert module.to_element() == read_xml(root.format(dice.format(3)).encode(), "a").root


def test_a_component_goes_where_it_belongs():
    module = Module()
    side = module.add(c.Side(name="Red"))
    assert module.route_to(side)[1] is module.find(c.PlayerRoster)
    home = module.add(c.Map(children=[c.Board(name="Field"), c.Zoom(start=1), c.Flare(size=9)]))
    assert home.find(c.BoardPicker).children == [home.find(c.Board, "Field")]
    assert [zoom.start for zoom in home.find_all(c.Zoom)] == [1]
    home.add(c.Flare(size=10))
    assert [flare.size for flare in home.find_all(c.Flare)] == [9, 10]
    with pytest.raises(TypeError, match=r'Board "Board" cannot go in Module .*; it goes in Map$'):
        module.add(c.Board())
    with pytest.raises(TypeError, match="holds components, not Piece"):
        module.add(Piece())
    with pytest.raises(LookupError, match='has no Map "West"'):
        module.find(c.Map, "West")


@pytest.mark.parametrize("name", ["", "../a", "/a", "a\\b", "a//b", "buildFile.xml"])
def test_a_file_name_stays_inside_the_archive(name):
    with pytest.raises(InputError, match="cannot be the name"):
        Module().add_file(name, b"")


@pytest.mark.parametrize(("name", "text"), [("a.png", "<svg/>"), ("a.svg", "art/a.svg")])
def test_text_is_an_image_only_as_svg(name, text):
    with pytest.raises(InputError, match="give a file as a Path"):
        Module().add_image(name, text)


def test_the_metadata_and_the_build_files_name_follow_the_fields(path):
    Module(name="A & B", vassal_version="3.2.17").write(path)
    module = Module.read(path)
    assert module.build_file == "buildFile"
    module.version, module.vassal_version = "2.0", "3.7.1"
    module.write(path)
    assert sorted(contents(path)) == ["buildFile.xml", "moduledata"]
    data = {field.tag: field.text for field in etree.fromstring(contents(path)["moduledata"])}
    assert (data["name"], data["version"], data["VassalVersion"]) == ("A & B", "2.0", "3.7.1")


def test_an_extension_names_its_module_and_its_places_there(path):
    module = small()
    extension = Extension.of(module, "air", version="0.1")
    extension.extend(module, module, c.DiceButton())
    extension.extend(module, module.find(c.Map), c.Board(name="Sky"))
    extension.write(path)
    read = Extension.read(path)
    assert (read.module, read.module_version, read.id) == ("Small", "1.0", "air")
    assert [element.target for element in read.children] == [
        "",
        "VASSAL.build.module.Map:Main/VASSAL.build.module.map.BoardPicker",
    ]
    assert b"<name>Small</name>" in bytes_of(read.files["moduledata"])
    with pytest.raises(InputError, match="a Vassal extension, not the module wanted"):
        Module.read(path)


def test_what_vassal_cannot_do_without_is_written_even_when_empty():
    assert c.DieFace(name="Hit").to_element().attributes == {"icon": "", "text": "Hit", "value": "0"}
    assert Piece.decode(c.PrototypeDefinition(name="Later").to_element().text) == Piece()
