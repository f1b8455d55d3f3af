"""`vkit draw`."""

import zipfile
from pathlib import Path

import pytest
from PIL import Image

from tests.vassal.drawing.sample import new_module, piece, stack, table_of
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.logs import Metadata, Move, Step, write_save

LOGS = Path(__file__).parents[2] / "examples" / "logs"
SAMPLE = LOGS / "sample.vmod"


@pytest.fixture
def draw(vkit, tmp_path):
    def run(*arguments, output="out.png"):
        result = vkit("draw", *arguments, "-o", tmp_path / output)
        assert result.exit_code == 0, result.output
        return (tmp_path / output).read_bytes()

    return run


def test_a_module_an_unzipped_one_and_a_source_folder_give_one_picture(vkit, draw, tmp_path):
    new_module(stack(100, 100, piece("red"))).write(module := tmp_path / "one.vmod")
    with zipfile.ZipFile(module) as archive:
        archive.extractall(tmp_path / "unzipped")
    assert vkit("unpack", module, "-o", tmp_path / "source").exit_code == 0
    assert draw(module) == draw(tmp_path / "unzipped") == draw(tmp_path / "source")
    with Image.open(tmp_path / "out.png") as image:
        assert (image.size, image.getpixel((100, 100))[:3]) == ((400, 300), (255, 0, 0))


def test_a_log_at_any_step(draw):
    first = LOGS / "turn-1.vlog"
    assert draw(SAMPLE, first) == draw(SAMPLE, first, "--step", 8)
    assert draw(SAMPLE, first, "--step", 2) != draw(SAMPLE, first, "--step", 3)


def test_a_named_set_up_is_its_save(draw, tmp_path):
    module = new_module(stack(100, 100, piece("red")))
    table = table_of(module)
    table.apply(Step("test", 1, (Move(next(iter(table.pieces)), "Main", 200, 200),)))
    write_save(save := tmp_path / "late.vsav", table.position(), Metadata(module="Sample"))
    module.add(c.PredefinedSetup(name="Late War", use_file=True, file=module.add_file("late.vsav", save)))
    module.write(file := tmp_path / "one.vmod")
    assert draw(file, "--setup", "late war") == draw(file, save) != draw(file)


@pytest.mark.parametrize(
    ("options", "size"),
    [(["--part", "10,20,100,50", "--scale", 2], "200 by 100"), (["--part", "A1", "--map", "main"], "2")],
)
def test_a_part(vkit, tmp_path, options, size):
    assert f": {size}" in vkit("draw", SAMPLE, *options, "-o", tmp_path / "out.svg").stdout


def test_what_is_left_out_is_told_and_is_no_failure(vkit, tmp_path):
    new_module(stack(100, 100, piece("red", t.Custom(type="glow;1")))).write(module := tmp_path / "one.vmod")
    result = vkit("draw", module, "-o", tmp_path / "out.svg")
    assert (result.exit_code, result.stderr) == (0, 'Not drawn: custom Java traits: "glow".\n')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--map", "Mian"], 'Did you mean "Main"?'),
        (["--as", "Green"], 'unknown side "Green"'),
        (["--setup", "1944"], 'unknown set-up "1944"'),
        (["--step", 1], "a step needs a log"),
        ([LOGS / "turn-1.vlog", "--step", 99], "the steps 0 to 8"),
        (["--part", "9000,0,10,10"], "not on the map"),
        (["--part", "Nowhere"], 'no location "Nowhere"'),
        (["--scale", "nan"], "the scale must be"),
        ([SAMPLE], "module"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(vkit, tmp_path, arguments, message):
    result = vkit("draw", SAMPLE, *arguments, "-o", tmp_path / "out.png")
    assert result.exit_code == 2 and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_it_never_writes_over_an_image_of_the_module(vkit, tmp_path):
    new_module().write(module := tmp_path / "one.vmod")
    with zipfile.ZipFile(module) as archive:
        archive.extractall(folder := tmp_path / "unzipped")
    before = (image := folder / "images" / "red.png").read_bytes()
    assert vkit("draw", folder, "-o", image).exit_code == 2
    assert image.read_bytes() == before


def test_the_other_maps_are_named_unless_one_is_chosen(vkit, tmp_path):
    module = new_module()
    module.add(c.Map(name="Reserve"))
    module.write(path := tmp_path / "one.vmod")
    call = "draw", path, "-o", tmp_path / "out.svg"
    assert vkit(*call).stderr == 'Other maps, which --map draws: "Reserve".\n'
    assert vkit(*call, "--map", "Main").stderr == ""
