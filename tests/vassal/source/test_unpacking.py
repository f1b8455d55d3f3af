"""What `unpack` writes, and what it leaves alone."""

import errno
import os
import re
import shutil
import unicodedata
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vassal.components.samples import small, unit
from tests.vassal.source.helpers import (
    built,
    changed_lines,
    edit,
    entries,
    folder_of,
    meaning,
    module_xml,
    snapshot,
    sources,
    zipped,
)
from vkit import InputError
from vkit.base import limits
from vkit.vassal import Extension, Key, Module, Package, Piece, named, source
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.lint import lint


@pytest.fixture
def module(tmp_path):
    made = small(unit("Tank", t.Delete(key=named("die")), t.Prototype(name="Armour")), unit("Gun"))
    made.add(c.PrototypeDefinition(name="Armour", piece=Piece([t.Marker(properties={"Steps": "2"})])))
    made.add(c.PrototypeFolder(name="Status markers"))
    made.add(c.DiceButton(name="Die", hotkey=named("die")))
    made.write(tmp_path / "small.vmod")
    return tmp_path / "small.vmod"


@pytest.fixture
def folder(module, tmp_path):
    source.unpack(module, tmp_path / "folder")
    return tmp_path / "folder"


def change(module, how):
    package = Package.read(module)
    how(package)
    package.write(module)


def rename_map(package):
    package.find(c.Map).name = "Europe"
    del package.files["images/field.svg"]
    package.add_file("help/new.html", "new")


def test_each_map_palette_and_group_of_prototypes_has_a_file(folder):
    texts = sources(folder)
    assert sorted(texts) == [
        *("maps/main.toml", "module.toml", "palettes/units.toml"),
        *("prototypes/prototypes.toml", "prototypes/status-markers.toml"),
    ]
    assert '    trait = "delete"\n    key = "die"\n' in texts["palettes/units.toml"]
    assert 'properties.Steps = "2"' in texts["prototypes/prototypes.toml"]


def test_maps_with_awkward_or_equal_names_get_files_of_their_own(tmp_path):
    made = Module(children=[c.Map(name=name) for name in ("CON", "Main", "main", "../up", "地图", "")])
    made.write(tmp_path / "m.vmod")
    source.unpack(tmp_path / "m.vmod", tmp_path / "folder")
    names = sorted(path.stem for path in (tmp_path / "folder/maps").iterdir())
    assert [name[:7] for name in names] == ["con-map", "main", "main_2", "map", names[4][:7], "up"]
    assert entries(built(tmp_path / "folder")) == entries(tmp_path / "m.vmod")


@pytest.mark.parametrize(
    ("how", "lines"),
    [
        (lambda m: setattr(m.find(c.HexGrid), "dx", 61.5), ["-dx = 60.0", "+dx = 61.5"]),
        (lambda m: setattr(m, "version", "1.1"), ['-version = "1.0"', '+version = "1.1"']),
        (lambda m: setattr(m.find(c.PieceSlot).piece.traits[1], "menu_text", "Die"), ['+menu_text = "Die"']),
        (lambda m: setattr(m.find(c.DiceButton), "hotkey", Key(name="die", number=57999)), []),
        (
            lambda m: m.find(c.PieceSlot).piece.traits.insert(1, t.Clone()),
            ["+[[Panel.PieceSlot.traits]]", '+trait = "clone"', "+"],
        ),
    ],
)
def test_a_change_in_the_module_changes_only_its_lines(module, folder, how, lines):
    before = sources(folder)
    change(module, how)
    source.unpack(module, folder)
    assert sorted(changed_lines(before, sources(folder))) == sorted(lines)
    assert entries(built(folder)) == entries(module)


def test_an_edited_line_changes_only_its_field(module, folder):
    edit(folder / "prototypes/prototypes.toml", 'Steps = "2"', 'Steps = "1/2; or 3"')
    before, after = meaning(module), meaning(built(folder))
    changed = [
        new
        for old, new in zip(before.pop("buildFile.xml"), after.pop("buildFile.xml"), strict=True)
        if old != new
    ]
    assert before == after
    assert [Piece.decode(text).traits[1].properties for _, _, text, _ in changed] == [{"Steps": "1/2; or 3"}]


def test_a_component_typed_in_gets_its_defaults_and_an_id(folder):
    with (folder / "module.toml").open("a", encoding="utf-8") as file:
        file.write('[[Map]]\nname = "Dead"\nAtStartStack.PieceSlot.traits = [{ trait = "basic-piece" }]\n')
    package = Package.read(built(folder))
    assert package.find(c.Map, "Dead").find(c.PieceMover)
    ids = [slot.gpid for slot in package.find_all(c.PieceSlot)]
    assert len(set(ids)) == 3
    assert all(map(str.isdigit, ids))


def test_a_slot_copied_without_its_class_and_id_gets_an_id(folder):
    text = (folder / "palettes/units.toml").read_text("utf-8")
    copy = re.sub(r"(?m)^  (class|gpid) = .*$", "", text[text.rindex("  [[Panel.PieceSlot]]") :])
    (folder / "palettes/units.toml").write_text(text + copy, "utf-8")
    package = Package.read(built(folder))
    assert [slot.name for slot in package.find_all(c.PieceSlot)] == ["Tank", "Gun", "Gun"]
    assert lint(package) == []


@pytest.mark.parametrize("stored", ["<data><name>Another</name></data>", "not XML", None])
def test_metadata_is_kept_until_what_it_describes_is_edited(tmp_path, stored):
    files = {"buildFile.xml": module_xml()} | ({"moduledata": stored} if stored else {})
    source.unpack(zipped(tmp_path / "m.vmod", files), folder := tmp_path / "folder")
    assert meaning(built(folder)) == meaning(tmp_path / "m.vmod")
    edit(folder / "module.toml", 'version = "1"', 'version = "2"')
    assert b"<version>2</version>" in entries(built(folder))["moduledata"]


def test_the_build_file_is_named_as_the_edited_vassal_version_needs(folder):
    edit(folder / "module.toml", 'vassal_version = "3.7.0"', 'vassal_version = "3.2.17"')
    assert {"buildFile", "buildFile.xml"} & entries(built(folder)).keys() == {"buildFile"}


def test_an_extension_comes_back_as_one(module, tmp_path):
    base = Module.read(module)
    extension = Extension.of(base, "x1")
    extension.extend(base, base.find(c.Panel), unit("Jeep"))
    extension.write(tmp_path / "more.vmdx")
    source.unpack(tmp_path / "more.vmdx", folder := tmp_path / "more")
    assert entries(built(folder)) == entries(tmp_path / "more.vmdx")
    edit(folder / "module.toml", "any_module = false", "any_module = true")
    assert b"<universal>true</universal>" in entries(built(folder))["extensiondata"]


def test_old_faults_are_known_and_new_ones_are_not(module, tmp_path):
    change(module, lambda package: package.files.pop("images/field.svg"))
    source.unpack(module, folder := tmp_path / "folder")
    (folder / "images/unit.svg").unlink()
    read = source.read(folder)
    findings = lint(read.package, known=read.known_faults)
    assert {one.subject: one.severity for one in findings} == {"field.svg": "warning", "unit.svg": "error"}


def test_faults_that_an_earlier_lint_could_not_list_do_not_stop_a_build(module, tmp_path):
    def errors():
        read = source.read(folder)
        return {one.code for one in lint(read.package, known=read.known_faults) if one.severity == "error"}

    change(module, lambda package: package.add(c.RandomTextButton(faces=["1", "Sun"], numeric=True)))
    source.unpack(module, folder := tmp_path / "folder")
    assert errors() == set()
    notes = folder / "unpacked.toml"
    notes.write_text(re.sub(r"known_faults = \[[^]]*]", "", notes.read_text("utf-8")), "utf-8")
    assert errors() == {"bad-dice"}
    edit(notes, "lint = 2", "")
    assert errors() == set()
    (folder / "images/unit.svg").unlink()
    assert errors() == {"missing-image"}


# Names of files

AWKWARD_NAMES = [
    *("images/Tank.png", "images/tank.png", "images/TANK.PNG", "images/Sub/a.gif", "images/sub/a.gif"),
    *("images/aux.png", "images/COM1", "nul/x", "images/a?.png", 'images/"a".png', "images/a.", "a /b"),
    *(
        "../up",
        "images/../../up",
        "/absolute",
        "C:/drive",
        "C:drive",
        "..",
        "images//a",
        "./a",
        ".git/config",
    ),
    *("images/é.png", "images/e\u0301.png", "images/\x1b[2J", "images/" + "long" * 100, "a", "a/b", "images"),
    *("images/.DS_Store", "images/Thumbs.db", "__MACOSX/._a", "module.toml", "unpacked.toml", "files/a"),
]


def assert_unpacks_safely(names, place):
    files = {"buildFile.xml": module_xml()} | {name: f"content {number}" for number, name in enumerate(names)}
    module = zipped(place / "m.vmod", files)
    source.unpack(module, folder := place / "deep" / "down")
    assert [name for name in snapshot(place) if not name.startswith("deep/down")] in (
        ["m.vmod", "deep"],
        ["deep", "m.vmod"],
    )
    written = [name for name in snapshot(folder) if not name.startswith(".vkit")]
    assert len({unicodedata.normalize("NFD", name).casefold() for name in written}) == len(written)
    for part in {part for name in written for part in name.split("/")}:
        assert PureWindowsPath(part).stem.upper() not in ("AUX", "NUL", "COM1", "CON")
        assert not set(part) & set('<>:"\\|?*') and part.isprintable() and part == part.strip(".").rstrip()
    assert meaning(built(folder)) == meaning(module)


def test_awkward_names_stay_inside_and_fit_any_disk(tmp_path):
    assert_unpacks_safely(AWKWARD_NAMES, tmp_path)


NAME_PARTS = st.sampled_from(
    ["images", "a", "A", "/", "/", "..", ".", " ", "con", "ß", "SS", "é", "e\u0301", ":", "~"]
)


@given(st.sets(st.lists(NAME_PARTS, min_size=1, max_size=6).map("".join), max_size=12))
def test_any_names_stay_inside_and_fit_any_disk(tmp_path_factory, names):
    assert_unpacks_safely(sorted(name for name in names if name[-1] != "/"), tmp_path_factory.mktemp("names"))


def test_a_name_in_an_old_code_page_is_kept(tmp_path):
    slot = f"<{c.PieceSlot.tag}>+/null/piece;;;танк.png;a/null;0;0</{c.PieceSlot.tag}>"
    module = zipped(tmp_path / "m.vmod", {"buildFile": module_xml(slot), "images/XXXX.png": "picture"})
    module.write_bytes(module.read_bytes().replace(b"XXXX", "танк".encode("cp866")))
    source.unpack(module, tmp_path / "folder")
    assert entries(built(tmp_path / "folder"))["images/танк.png"] == b"picture"


# People's edits


@pytest.mark.parametrize(
    "name", ["maps/main.toml", "images/unit.svg", "images/mine.png", "files/e\u0301", "maps/mine.toml"]
)
def test_an_edited_or_added_file_is_replaced_only_by_force(module, folder, name):
    fresh = snapshot(folder)
    folder_of(folder, {name: "mine"})
    edited = snapshot(folder)
    with pytest.raises(InputError, match=f"would lose.*{name[:6]}.*--force"):
        source.unpack(module, folder)
    assert snapshot(folder) == edited
    source.unpack(module, folder, force=True)
    assert snapshot(folder) == fresh


def test_files_that_are_no_part_of_the_module_are_never_touched(module, folder):
    mine = {
        "README.md": b"a",
        "maps/main.psd": b"b",
        "art/a.svg": b"c",
        ".git/HEAD": b"d",
        "images/.keep": b"e",
    }
    folder_of(folder, mine)
    change(module, rename_map)
    source.unpack(module, folder, force=True)
    assert mine.items() <= snapshot(folder).items()


def test_what_the_module_no_longer_has_is_removed(module, folder, tmp_path):
    untouched = (folder / "images/unit.svg").stat()
    change(module, rename_map)
    source.unpack(module, folder)
    source.unpack(module, tmp_path / "fresh")
    assert snapshot(folder) == snapshot(tmp_path / "fresh")
    assert (folder / "images/unit.svg").stat().st_ino == untouched.st_ino


def test_a_file_can_become_a_folder_and_a_file_again(tmp_path):
    for name in ("help", "help/a/b", "help"):
        module = zipped(tmp_path / "m.vmod", {"buildFile": module_xml(), name: "text"})
        source.unpack(module, tmp_path / "folder")
        assert meaning(built(tmp_path / "folder")) == meaning(module)


def test_a_fresh_clone_is_replaced_only_by_force(module, folder):
    shutil.rmtree(folder / ".vkit")
    source.unpack(module, folder)  # nothing differs
    shutil.rmtree(folder / ".vkit")
    change(module, rename_map)
    with pytest.raises(InputError, match="would lose"):
        source.unpack(module, folder)


def test_the_starter_is_not_unpacked_over(module, tmp_path):
    source.create(tmp_path / "game")
    with pytest.raises(InputError, match=r"would lose.*module\.toml"):
        source.unpack(module, tmp_path / "game")


def test_not_even_force_removes_the_images_of_a_folder_that_holds_no_module(module, tmp_path):
    home = folder_of(tmp_path / "home", {"images/holiday.jpg": "sun"})
    with pytest.raises(InputError, match=r"holiday\.jpg would become part of the module"):
        source.unpack(module, home, force=True)
    assert snapshot(home) == {"images": None, "images/holiday.jpg": b"sun"}


def test_the_module_itself_is_not_removed(module, folder):
    with pytest.raises(InputError, match="would remove this file"):
        source.unpack(shutil.copy(module, folder / "files"), folder, force=True)


@pytest.mark.parametrize("name", ["images", "maps", "module.toml", ".vkit"])
def test_nothing_is_written_through_a_link(module, folder, tmp_path, name):
    outside = tmp_path / "outside"
    outside.mkdir()
    (folder / name).rename(outside / name)
    try:
        (folder / name).symlink_to(outside / name)
    except OSError:
        pytest.skip("needs symbolic links")
    before = snapshot(outside)
    change(module, rename_map)
    with pytest.raises(InputError, match="leads outside"):
        source.unpack(module, folder, force=True)
    assert snapshot(outside) == before


# Failures


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("moves", range(11))
def test_a_failure_at_any_point_leaves_the_old_folder_whole(module, folder, monkeypatch, failure, moves):
    change(module, rename_map)
    before, replace, countdown = snapshot(folder), os.replace, iter(range(moves, -99, -1))

    def failing(*paths):
        if next(countdown) == 0:
            raise failure
        replace(*paths)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises((InputError, KeyboardInterrupt)):
        source.unpack(module, folder)
    assert snapshot(folder) == before


def test_a_damaged_entry_leaves_no_folder(tmp_path):
    module = zipped(tmp_path / "m.vmod", {"buildFile": module_xml(), "sounds/a.wav": "sound data"})
    module.write_bytes(module.read_bytes().replace(b"sound data", b"sound DATA"))
    with pytest.raises(InputError, match=r"a\.wav is damaged"):
        source.unpack(module, tmp_path / "new" / "folder")
    assert not (tmp_path / "new").exists()


def test_a_file_too_large_to_build_from_is_refused(module, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_FILE_BYTES", 1000)
    with pytest.raises(InputError, match=r"\.toml would be larger than the limit"):
        source.unpack(module, tmp_path / "folder")
