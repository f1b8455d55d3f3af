"""Images, each with what the lint says of it. tests/engine holds these to what Vassal can draw."""

import base64
import io

from PIL import Image

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
SIZE = 'width="40" height="40"'
XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs=")


def svg(inside="", root=f"{NAMESPACE} {SIZE}"):
    return f"<svg {root}>{inside}</svg>".encode()


def filled(colour):
    return svg(f'<rect {SIZE} fill="{colour}"/>')


def showing(name):
    return svg(f'<image {XLINK} xlink:href="{name}" {SIZE}/>')


def bitmap(format):
    data = io.BytesIO()
    Image.effect_mandelbrot((90, 90), (-2, -1, 1, 1), 50).convert("RGB").save(data, format)
    return data.getvalue()


PNG = bitmap("PNG")
BROKEN = {
    "cut.png": (PNG[: len(PNG) // 2], "cut short"),
    "junk.png": (PNG[:200] + b"\xff" * 60 + PNG[260:], "damaged"),
    "cut.gif": (bitmap("GIF")[:1300], "cut short"),
    "head.jpg": (bitmap("JPEG")[:100], "cut short"),
    "empty.png": (b"", "is empty"),
    "photo.webp": (bitmap("WEBP"), "no format"),
    "flow.svg": (svg("<defs><flowRoot/></defs>"), "<flowRoot>"),
    "plain-link.svg": (svg(f'<rect id="a" {SIZE}/><use href="#a"/>'), "xlink:href"),
    "typo.svg": (filled("ligthblue"), 'Did you mean "lightblue"?'),
    "no-hash.svg": (filled("a9c8ee"), 'Did you mean "#a9c8ee"?'),
    "no-colour.svg": (filled(""), 'the fill ""'),
    "style.svg": (svg(f'<g><rect {SIZE} style="opacity:1; stroke: rot"/></g>'), 'the stroke "rot"'),
    "no-namespace.svg": (svg(root=SIZE), "namespace"),
    "cut.svg": (svg("<g>"), "line 1"),
    "link.svg": (showing("gone.gif"), '"gone.gif"'),
    "capitals.SVG": (svg(), "ending .svg"),
    "bitmap.svg": (GIF, "not well-formed"),
    "large.png": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
}
SOUND = {
    "dot.gif": GIF,
    "no-end.png": PNG[:-12],
    "html.svg": svg('<foreignObject><p xmlns="http://www.w3.org/1999/xhtml"><b/></p></foreignObject>'),
    "misnamed.png": GIF,
    "capitals.svg": filled(" LightBlue"),
    "numbers.svg": svg(f'<rect {SIZE} fill="#abc" stroke="rgb(1, 2, 3)" style="fill:currentColor;"/>'),
    "view.svg": svg(root=f'{NAMESPACE} viewBox="0 0 40 40"'),
    "linked.svg": showing("dot.gif"),
    "foreign.svg": svg('<a:view xmlns:a="urn:a" fill="x"/>'),
    "entities.svg": b'<!DOCTYPE svg [<!ENTITY tint "red">]>' + filled("&tint;"),
}
DOUBTFUL = {
    "no-size.svg": svg(root=NAMESPACE),
    "cut.jpg": bitmap("JPEG")[:1000],
    "checksum.png": PNG[:29] + b"xxxx" + PNG[33:],
    "vast.svg": svg(root=f'{NAMESPACE} width="32000" height="20000"'),
    "newer.svg": filled("rgba(0, 0, 0, 0.5)"),
    "unused.svg": svg(f'<defs><rect {SIZE} fill="rot"/></defs>'),
}
