"""Unpacking and building again changes nothing."""

import re
import tomllib
from random import Random

import pytest

from tests.vassal.components.samples import everything
from tests.vassal.source.helpers import built, entries, meaning, module_xml, sources, zipped
from tests.vassal.source.odd_modules import joined, odd_module
from tests.vassal.traits.samples import samples
from vkit.base import limits
from vkit.vassal import components as c
from vkit.vassal import source
from vkit.vassal.lint import lint
from vkit.vassal.traits.base import BY_ID

CORPUS = [
    *("modules/hex-template.vmod", "modules/test-predefined-setups.vmod", "modules/tour.mod"),
    *("modules/vasl-ffs.vmdx", "modules/vasl-kgs-v1.1.mdx"),
    *(f"no-images/{name}.vmod" for name in ("armada", "bloodbowl", "bushido", "kassala", "module-template")),
    *(f"no-images/{name}.vmod" for name in ("nevsky", "pog-3.7", "ragnarok", "tld-3.0", "xwing-3.6")),
    "no-images/zxvt-0.2.vmod",
]


def round_trip(module, folder):
    """Assert that the module comes back the same, with no error that stops a build. Gives its TOML."""
    source.unpack(module, folder)
    read = source.read(folder)
    assert [str(one) for one in lint(read.package, known=read.known_faults) if one.severity == "error"] == []
    read.package.write(folder.parent / "again.vmod")
    assert meaning(folder.parent / "again.vmod") == meaning(module)
    return "\n".join(sources(folder).values())


def assert_no_raw_traits(text):
    assert not re.search(r"xml_text = .\+/|piece_as_written|marker = .\+/", text)
    custom = re.findall(r"""trait = "custom"\n *type = ["']([^;"']*)""", text)
    assert not set(custom) & set(BY_ID)


@pytest.mark.parametrize("name", CORPUS)
def test_a_published_module(shared, name, tmp_path):
    assert_no_raw_traits(round_trip(shared / "corpus" / name, tmp_path / "folder"))


def test_every_component_and_trait_has_named_fields(tmp_path):
    module = everything()
    module.find(c.Panel).children += [c.PieceSlot(piece=piece) for piece in samples().values()]
    module.write(tmp_path / "all.vmod")
    text = round_trip(tmp_path / "all.vmod", tmp_path / "folder")
    assert_no_raw_traits(text)
    assert not re.search(r"(?m)^ *xml[._]", text)


@pytest.mark.parametrize("seed", range(60))
def test_an_odd_module(seed, tmp_path):
    round_trip(zipped(tmp_path / "odd.vmod", odd_module(Random(seed))), tmp_path / "folder")


def test_unpacking_what_was_built_gives_the_same_folder(tmp_path):
    everything().write(tmp_path / "all.vmod")
    source.unpack(tmp_path / "all.vmod", tmp_path / "first")
    source.unpack(built(tmp_path / "first"), tmp_path / "second")
    assert sources(tmp_path / "first") == sources(tmp_path / "second")
    assert entries(built(tmp_path / "second")) == entries(tmp_path / "all.vmod")


def test_children_of_different_kinds_keep_their_order(tmp_path):
    tags = [c.DiceButton.tag, c.Chatter.tag, c.DiceButton.tag, "my.Own", c.Chatter.tag, c.Map.tag, "my.Own"]
    inside = "".join(f'<{tag} name="{number}"/>' for number, tag in enumerate(tags))
    round_trip(zipped(tmp_path / "m.vmod", {"buildFile": module_xml(inside)}), tmp_path / "folder")


def test_the_deepest_nesting_of_components_and_of_pieces(tmp_path):
    piece = "+/null/piece;;;;inmost/null;0;0"
    for _ in range(limits.DEEPEST_PIECE + 2):
        kind = joined([joined(["placemark", "", "", piece], ";"), "piece;;;;a"], "\t")
        piece = "+/" + joined(["null", kind, "\tnull;0;0"], "/")
    for panels in (12, limits.XML_NESTING - 2):
        slot = f"<{c.PieceSlot.tag}>{piece}</{c.PieceSlot.tag}>"
        inside = f"<{c.Panel.tag}>" * panels + slot + f"</{c.Panel.tag}>" * panels
        round_trip(zipped(tmp_path / "m.vmod", {"buildFile": module_xml(inside)}), tmp_path / str(panels))


def test_the_numbers_of_named_commands_are_kept_out_of_sight(tmp_path):
    numbers = [57350, 57350, 57400, 57344, 57350, 57350]
    inside = "".join(f'<{c.DiceButton.tag} name="go" hotkey="{number},0,go"/>' for number in numbers)
    inside = f'<{c.DiceButton.tag} name="go"/>{inside}'
    text = round_trip(zipped(tmp_path / "m.vmod", {"buildFile": module_xml(inside)}), tmp_path / "folder")
    assert [button.get("hotkey") for button in tomllib.loads(text)["DiceButton"]] == [None, *["go"] * 6]


def test_a_latin_1_byte_is_read_with_a_warning(tmp_path):
    xml = module_xml().replace("Test", "Café").encode("latin-1")
    package = source.unpack(zipped(tmp_path / "m.vmod", {"buildFile.xml": xml}), tmp_path / "folder")
    assert "line 1, column" in package.warnings[0]
    assert meaning(built(tmp_path / "folder"))["buildFile.xml"][0][1]["name"] == "Café"
