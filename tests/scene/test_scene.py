"""Scenes as SVG and as PNG."""

import io

import PIL.Image
import pytest

from vkit.base.errors import InputError
from vkit.scene import Box, Image, Picture, Scene, Sprite

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def flag():
    """40 by 20 pixels: red on the left, blue on the right."""
    pixels = PIL.Image.new("RGBA", (40, 20), RED)
    pixels.paste(BLUE, (20, 0, 40, 20))
    pixels.save(file := io.BytesIO(), "PNG")
    image = Image(40, 20, "image/png", file.getvalue())
    return Picture(40, 20, image.use(), (image,))


def colours(picture, *points):
    pixels = PIL.Image.open(io.BytesIO(picture.png())).convert("RGBA")
    assert pixels.size == (picture.width, picture.height)
    return [pixels.getpixel(point) for point in points]


def test_an_image_is_stored_once_however_many_sprites_show_it():
    picture = Scene(100, 100, (Sprite(flag(), 0, 0), Sprite(flag(), 50, 50))).flatten()
    assert picture.svg().count("base64") == 1
    assert colours(picture, (5, 5), (85, 55), (45, 45)) == [RED, BLUE, CLEAR]


def test_a_sprite_turns_clockwise_and_grows_about_its_centre():
    picture = Scene(100, 100, (Sprite(flag(), 30, 40, angle=90, scale=2),)).flatten()
    assert colours(picture, (50, 15), (50, 85), (25, 50)) == [RED, BLUE, CLEAR]


def test_a_sprite_may_be_seen_through():
    [(*colour, alpha)] = colours(Scene(40, 20, (Sprite(flag(), 0, 0, opacity=0.5),)).flatten(), (5, 5))
    assert (colour, alpha) == ([255, 0, 0], pytest.approx(128, abs=1))


def test_a_part_at_another_scale():
    picture = Scene(100, 100, (Sprite(flag(), 50, 50),)).flatten(Box(60, 50, 20, 30), 2)
    assert (picture.width, picture.height) == (40, 60)
    assert colours(picture, (5, 5), (35, 5), (5, 50)) == [RED, BLUE, CLEAR]


def test_the_name_of_the_file_chooses_the_format(tmp_path):
    flag().save(tmp_path / "a.PNG")
    flag().save(tmp_path / "a.svg")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "a.svg").read_bytes().startswith(b"<svg")
    with pytest.raises(InputError, match=r"\.png or \.svg"):
        flag().save(tmp_path / "a.jpg")


def test_a_png_too_large_to_hold_is_refused():
    with pytest.raises(InputError, match="past the limit"):
        Picture(100_000, 100_000, "").png()
