"""Images are inputs: they have limits, and nothing that they link to is read."""

import io
import struct
import zlib
from base64 import b64encode

import pytest
from PIL import Image

from tests.vassal.drawing.sample import bitmap, new_module, piece, pixels, stack
from vkit.base import limits
from vkit.base.errors import InputError
from vkit.vassal import Piece
from vkit.vassal import traits as t
from vkit.vassal.drawing import Snapshot

RED, GREEN = (255, 0, 0), (0, 160, 0)
SQUARE = '<rect width="40" height="40" fill="red"/>'


def svg(body, root='width="40" height="40"', head=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{head}<svg {spaces} {root}>{body}</svg>".encode()


def drawn(data, name="one.svg", called=None):
    """The colour in the middle of a piece with this image, the picture, and what was left out."""
    module = new_module(stack(100, 100, Piece([t.BasicPiece(image=called or name)])))
    module.add_image(name, data)
    snapshot = Snapshot.of(module)
    picture = snapshot.picture()
    return pixels(picture).getpixel((100, 100)), picture, " ".join(snapshot.skipped)


def claiming(width, height):
    """A PNG file whose header claims a size."""
    png, header = bitmap("red", (4, 4)), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("format", ["PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP"])
def test_a_bitmap_is_known_by_its_content(format):
    colour, _, skipped = drawn(bitmap("red", (40, 40), format), "one.gif", called="one")
    assert (colour, skipped) == (pytest.approx(RED, abs=3), "")


@pytest.mark.parametrize(("clear", "wanted"), [(0, (255, 255, 255)), (1, RED)])
def test_a_gif_becomes_a_png_and_keeps_its_clear_colour(clear, wanted):
    (image := Image.new("P", (40, 40))).putpalette([*RED, 0, 0, 255])
    image.putpixel((0, 0), 1)
    image.save(file := io.BytesIO(), "GIF", transparency=clear)
    colour, picture, _ = drawn(file.getvalue(), "one.gif")
    assert (colour, picture.images[0].media_type) == (wanted, "image/png")


def test_a_photographs_orientation_is_ignored_as_vassal_ignores_it():
    (exif := Image.Exif())[274] = 6
    Image.new("RGB", (60, 20), RED).save(file := io.BytesIO(), "JPEG", exif=exif)
    [image] = drawn(file.getvalue(), "one.jpg")[1].images
    assert (image.width, image.height) == (60, 20) and not Image.open(io.BytesIO(image.data)).getexif()


@pytest.mark.parametrize(
    "data",
    [
        svg(SQUARE, 'viewBox="0 0 40 40"'),
        svg(SQUARE, 'width="30pt" height="30pt"'),
        svg(SQUARE).decode().encode("utf-16"),
        svg(SQUARE.replace("red", "&ink;"), head='<!DOCTYPE svg [<!ENTITY ink "red">]>'),
        svg('<text x="-20" y="60" font-size="90" font-family="Unheard Of" fill="red">█</text>'),
        svg(
            f'<image width="40" height="40" href="data:;base64,{b64encode(bitmap("red", (9, 9))).decode()}"/>'
        ),
        svg('<image width="40" height="40" xlink:href="red.png"/>'),
    ],
    ids=["view box", "points", "UTF-16", "entity", "text", "embedded bitmap", "the module's own bitmap"],
)
def test_svg_as_editors_write_it(data):
    colour, picture, skipped = drawn(data)
    assert (colour, picture.images[0].width, skipped) == (RED, 40, "")


def test_an_svg_uses_elements_of_another_in_the_module():
    square = '<defs><g id="a"><use xlink:href="#b"/></g><rect id="b" width="40" height="40" fill="url(#c)"/>'
    paint = '<linearGradient id="c"><stop stop-color="red"/></linearGradient><text id="d">Spy</text></defs>'
    module = new_module(stack(100, 100, Piece([t.BasicPiece(image="one.svg")])))
    module.add_image("symbols.svg", svg(square + paint, ""))
    module.add_image("one.svg", svg('<g id="b"/><use xlink:href="symbols.svg#a"/><use href="one.svg#b"/>'))
    picture = Snapshot.of(module).picture()
    assert pixels(picture).getpixel((100, 100)) == RED
    assert b"Spy" not in picture.images[0].data


def test_no_file_that_an_svg_links_to_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (outside := tmp_path / "outside.png").write_bytes(bitmap("green", (40, 40)))
    nested = b64encode(svg(f'<image width="40" height="40" href="{outside}"/>')).decode()
    for link in (outside, outside.as_uri(), "outside.png", "../outside.png", f"data:;base64,{nested}"):
        colour, picture, skipped = drawn(svg(f'{SQUARE}<image width="40" height="40" xlink:href="{link}"/>'))
        assert colour == RED and "link" in skipped
        assert b"outside" not in picture.images[0].data


def test_no_entity_from_a_file_is_read(tmp_path):
    (outside := tmp_path / "outside.txt").write_text("confidential", "utf-8")
    head = f'<!DOCTYPE svg [<!ENTITY it SYSTEM "{outside.as_uri()}">]>'
    _, picture, skipped = drawn(svg("<text>&it;</text>", head=head))
    assert not picture.images and "damaged" in skipped


def test_an_svg_keeps_no_script_and_no_outside_style():
    body = f'<script>run()</script><style>@import "other.css";</style><g onclick="run()">{SQUARE}</g>'
    colour, picture, _ = drawn(svg(body + '<g style="fill:url(other.svg#a)"/>'))
    assert colour == RED
    assert b"run()" not in picture.images[0].data and b"other" not in picture.images[0].data


def test_a_label_shows_only_the_modules_own_images(tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(bitmap("green", (40, 40)))
    text = f'<html><img src="{outside.as_uri()}"><img src="{outside}"><img src="blue.png"></html>'
    snapshot = Snapshot.of(module := new_module(stack(100, 100, piece("red", t.Label(text=text)))))
    shown = [image.data for image in snapshot.picture().images]
    assert shown == [module.files[f"images/{colour}.png"] for colour in ("red", "blue")]
    assert "Links in labels" in snapshot.skipped[0]


def multiplying():
    groups = (f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 10))
    return svg('<g id="g0"/>' + "".join(groups))


def laughing():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return svg("<text>&e9;</text>", head=f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>')


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        (b"version https://git-lfs", "damaged"),
        (bitmap("red", (40, 40))[:60], "damaged"),
        (bitmap("red", (40, 40), "GIF")[:60], "damaged"),
        (svg("<g>"), "damaged"),
        (laughing(), "damaged"),
        (claiming(60_000, 60_000), "limits"),
        (multiplying(), "limits"),
        (svg("<g>" * 200 + "</g>" * 200), "limits"),
    ],
    ids=["empty", "pointer", "cut short", "short GIF", "unclosed", "entities", "pixels", "uses", "depth"],
)
def test_an_unfit_image_is_named_and_the_rest_is_drawn(data, cause):
    _, picture, skipped = drawn(data, "one")
    assert not picture.images and cause in skipped and '"one"' in skipped


def test_what_svg_images_repeat_counts_towards_the_limit_of_all_images():
    names = ["a.svg", "b.svg", "c.svg"]
    module = new_module(*(stack(100, 100, Piece([t.BasicPiece(image=name)])) for name in names))
    for name in names:
        module.add_image(name, svg(f'<g id="a">{SQUARE * 500}</g>' + '<use href="#a"/>' * 500))
    snapshot = Snapshot.of(module)
    snapshot.picture()
    assert ['"c.svg"' in cause for cause in snapshot.skipped] == [True]


def test_a_small_file_is_not_unpacked_to_a_huge_picture():
    with pytest.raises(InputError, match="past the limit of pixels"):
        drawn(claiming(12_000, 12_000), "one.png")
    huge = Snapshot.of(new_module(extent=(30_000, 30_000)))
    with pytest.raises(InputError, match="Draw a part"):
        huge.picture().png()
    assert pixels(huge.picture(scale=0.01)).size == (300, 300)


@pytest.mark.parametrize(
    "steps",
    [
        '<feTurbulence baseFrequency=".1" numOctaves="2000000000"/>',
        '<feMorphology radius="1 1e400"/>',
        '<feConvolveMatrix order="60"/>',
        '<feGaussianBlur stdDeviation="9"/>' * 2000,
    ],
    ids=lambda steps: steps[1:13],
)
def test_a_costly_filter_is_named_and_left_out(steps):
    style = "<style>rect { filter: url(#f) }</style>"
    colour, _, skipped = drawn(svg(f'{style}<filter id="f">{steps}</filter>{SQUARE}'))
    assert (colour, skipped) == (RED, 'Filters past the limit of work, in these images: "one.svg".')


def test_an_ordinary_filter_is_drawn():
    flood = '<filter id="f"><feMorphology radius="3"/><feFlood flood-color="#00a000"/></filter>'
    colour, _, skipped = drawn(svg(f'{flood}<g filter="url(#f)">{SQUARE}</g>'))
    assert (colour, skipped) == (pytest.approx(GREEN, abs=2), "")


def test_an_image_that_would_take_for_ever_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PNG_SECONDS", 1)
    masked = '<rect width="40" height="40" fill="#fff" mask="url(#m{})"/>'
    masks = "".join(f'<mask id="m{n}">{masked.format(n + 1) * 4}</mask>' for n in range(20))
    shared = masks.replace("<mask ", '<mask maskUnits="userSpaceOnUse" ')
    with pytest.raises(InputError, match="take longer than the limit of 1 s"):
        drawn(svg(shared + masked.format(0)))
