import io
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import reportlab
from attrs import evolve
from PIL import Image
from pypdf import PdfReader

import vkit
from vkit.core import svg
from vkit.core.pictures import Component, Picture
from vkit.core.plain_art import PlainArt
from vkit.games.war_of_kingdoms.art.style import LIVERIES
from vkit.lab import print_pdf


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


@pytest.fixture
def printed(monkeypatch):
    """Print any components, as if they were a game's."""

    def printed(*components, **how):
        position = vkit.start("rolling-ranch", players=1)
        monkeypatch.setattr(type(position.game), "art", lambda game: PlainArt(game.title, game.summary))
        monkeypatch.setattr(PlainArt, "components", lambda art, setup: components)
        return print_pdf(position, **how)

    return printed


def label(words):
    return Component("Labels", svg.centred(200, 40, svg.text(0, 0, words, 12, "#000")), 50)


def block(width_mm, copies=1):
    return Component("Blocks", Picture(200, 100, svg.rect(0, 0, 200, 100, "#ff0000")), width_mm, copies)


def red_masks(data):
    """Where each page is red, at two pixels a millimetre."""
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm, from Poppler")
    for number in range(1, len(pages(data)) + 1):
        command = ["pdftoppm", "-r", "50.8", "-f", str(number), "-l", str(number), "-"]
        image = Image.open(
            io.BytesIO(subprocess.run(command, input=data, capture_output=True, check=True).stdout)
        )
        red, green, _ = image.split()
        yield Image.composite(red, Image.new("L", image.size), green.point(lambda v: 255 * (v < 128))).point(
            lambda v: 255 * (v > 200)
        )


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_components_have_their_true_size_on_either_paper(printed, paper, size):
    data = printed(block(60), paper=paper)
    assert tuple(map(round, pages(data)[0].mediabox.upper_right)) == size
    left, top, right, bottom = next(red_masks(data)).getbbox()
    assert ((right - left) / 2, (bottom - top) / 2) == pytest.approx((60, 30), abs=0.6)


@pytest.mark.parametrize(("width", "copies", "count"), [(60, 25, 2), (600, 1, 8)])
def test_nothing_is_lost_or_shrunk_when_pages_are_full(printed, width, copies, count):
    masks = list(red_masks(printed(block(width, copies))))
    assert len(masks) == count
    assert sum(mask.histogram()[255] for mask in masks) / 4 == pytest.approx(copies * width**2 / 2, rel=0.03)


def test_western_text_and_markup_survive(printed):
    assert "Zoë <b>&amp; (Œ)" in pages(printed(label("Zoë <b>&amp; (Œ)")))[0].extract_text()


def test_a_users_font_prints_other_letters(printed):
    font = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    data = printed(label("Łuk"), font=font)
    assert "Łuk" in pages(data)[0].extract_text()
    assert b"Vera" in data


def test_a_text_takes_its_letters_from_several_fonts_if_no_one_has_them_all(printed):
    font, words = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", "Łuk 魏-01"
    try:
        printed(label("魏"))
    except vkit.InputError:
        pytest.skip("needs a TrueType font for Chinese")
    page = pages(printed(evolve(label(words), group=words), font=font))[0]
    assert "".join(page.extract_text().split()).count("Łuk魏-01") == 2


@pytest.mark.parametrize(
    ("words", "cause"), [("a\U00013000", "U\\+13000 EGYPTIAN.*--font"), ("קשת", "HEBREW.*layout")]
)
def test_text_that_would_print_wrongly_is_refused_by_name(printed, words, cause):
    with pytest.raises(vkit.InputError, match=f'"{words}".*{cause}'):
        printed(label(words))


def test_war_of_kingdoms_prints_as_vectors(vkit, tmp_path):
    options = ["--rules", "revised", "--map", "skirmish", "--red", "wu", "--blue", "shu"]
    assert vkit("print", "war-of-kingdoms", *options, "-o", tmp_path / "a.pdf").exit_code == 0
    data = (tmp_path / "a.pdf").read_bytes()
    assert b"/Subtype /Image" not in data
    texts = [page.extract_text() for page in pages(data)]
    assert all("100 mm" in text for text in texts)
    assert sum("Map skirmish" in text for text in texts) == 4
    assert all(word in "".join(texts) for word in ("L12", "fists", "Tower", "Capital", "play aid"))


def test_rolling_ranch_prints_the_same_bytes_in_another_process(vkit, tmp_path):
    arguments = ["print", "rolling-ranch", "--sheet", "B", "--players", "3", "-o"]
    assert vkit(*arguments, tmp_path / "a.pdf").exit_code == 0
    subprocess.run([sys.executable, "-m", "vkit", *arguments, tmp_path / "b.pdf"], check=True)
    data = (tmp_path / "a.pdf").read_bytes()
    assert data == (tmp_path / "b.pdf").read_bytes()
    text = "".join(page.extract_text() for page in pages(data))
    assert text.count("Sheet B (stand-in") == 3
    assert text.count("not the published ones") == len(pages(data))
    assert "Mission 20" in text


def test_a_file_that_is_no_font_is_named(vkit, tmp_path):
    (tmp_path / "font.ttf").write_bytes(b"\0\1\0\0 not a font")
    result = vkit("print", "rolling-ranch", "--font", tmp_path / "font.ttf", "-o", tmp_path / "a.pdf")
    assert result.exit_code == 2
    assert "font.ttf: this is not a TrueType font" in result.stderr
    assert not (tmp_path / "a.pdf").exists()


def test_counters_take_their_sides_colours_once_both_factions_are_chosen():
    def capitals(**sides):
        position = vkit.start("war-of-kingdoms", **sides)
        parts = position.game.art().components(position.setup)
        return {
            part.group.split()[2]: part.picture.body for part in parts if ">Capital<" in part.picture.body
        }

    chosen, any_two = capitals(red="wu", blue="wei"), capitals(red="wu")
    assert list(chosen) == ["Wu:", "Wei:"] and len(any_two) == 3
    assert LIVERIES["red"].face in chosen["Wu:"] and LIVERIES["blue"].face in chosen["Wei:"]
    assert LIVERIES["red"].face not in any_two["Wu:"]


def test_a_set_up_that_cannot_be_played_is_not_printed():
    with pytest.raises(vkit.InputError, match=r"W2\.1"):
        print_pdf(vkit.start("war-of-kingdoms", red="wu", blue="wu"))
