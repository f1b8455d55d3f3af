"""A small file that unpacks to very much is refused before the work."""

import zipfile

import pytest

from vkit import InputError
from vkit.vassal import Module, Piece
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.state import Catalogue
from vkit.vassal.state.builder import new_game

BUILD = '<VASSAL.build.GameModule name="a">{}</VASSAL.build.GameModule>'


def zipped(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "entries",
    [
        {"buildFile.xml": BUILD.format(f"<a>{',' * 1_100_000}</a>")},
        {"buildFile.xml": BUILD.format(""), "images/a.svg": "<g/>" * 300_000},
    ],
)
def test_a_small_module_that_holds_too_much_opens_only_uncompressed(tmp_path, entries):
    with pytest.raises(InputError, match=r"a\.vmod: .* memory for a file under 1 MB"):
        Module.read(zipped(tmp_path / "a.vmod", entries))
    assert Module.read(zipped(tmp_path / "a.vmod", entries, zipfile.ZIP_STORED)).name == "a"


def test_a_module_of_many_like_pieces_opens(tmp_path):
    module = Module(name="a")
    shelf = module.add(c.Palette())
    for n in range(15_000):
        layer = t.Layer(name="Step", images=[f"unit-{n}.png", f"back-{n}.png"])
        shelf.add(c.PieceSlot(piece=Piece([t.BasicPiece(name=f"Unit {n}"), layer, t.Label(), t.Delete()])))
    module.write(path := tmp_path / "a.vmod")
    assert path.stat().st_size < 2**20
    assert len(Module.read(path).find_all(c.PieceSlot)) == 15_000


def test_a_save_in_a_small_module_counts_as_small(tmp_path):
    module = Module(name="a")
    module.add(c.PredefinedSetup(name="Big", file="big.vsav"))
    game = "begin_save\x1b" + ("x" * 100 + ";" * 100 + "\x1b") * 30_000 + "end_save"
    save = zipped(tmp_path / "big.vsav", {"savedGame": game})
    with zipfile.ZipFile(save, "a") as archive:
        archive.writestr("stored", bytes(2**20))
    module.write(tmp_path / "a.vmod")
    with zipfile.ZipFile(tmp_path / "a.vmod", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.write(save, "big.vsav")
    with pytest.raises(InputError, match=r"big\.vsav: .* memory for a file under 1 MB"):
        new_game(Catalogue(Module.read(tmp_path / "a.vmod")), "Big")


@pytest.mark.parametrize(
    ("letters", "pieces", "cause"), [(1_000_000, 1, "is over 32 MB"), (100_000, 100, "limit of 400 MB")]
)
def test_prototypes_cannot_fill_the_memory(letters, pieces, cause):
    module = Module(name="a")
    module.add(c.PrototypeDefinition(name="A", piece=Piece([t.Marker(properties={"a" * letters: ""})])))
    stack = module.add(c.Map(name="m")).add(c.AtStartStack())
    for _ in range(pieces):
        stack.add(c.PieceSlot(piece=Piece([t.BasicPiece(name="x"), *[t.Prototype(name="A")] * 50])))
    with pytest.raises(InputError, match=cause):
        new_game(Catalogue(module))
