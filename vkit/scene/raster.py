"""SVG to PNG."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.scene import fonts

_ADVICE = "Draw a part, draw it smaller, or write SVG"
# Unless an SVG image is clipped, resvg lets it spill, and draws it on a canvas as large as the whole picture.
_SVG_IMAGE = ' preserveAspectRatio="none" href="data:image/svg+xml'
_OWN_BOUNDS = '<clipPath id="own-bounds" clipPathUnits="objectBoundingBox"><path d="M0 0H1V1H0Z"/></clipPath>'
# Nothing can interrupt resvg, so other people's SVG is drawn by a process that ends itself in time.
_APART = """
import faulthandler, json, resvg_py, sys
faulthandler.dump_traceback_later(int(sys.argv[1]), exit=True)
try:
    png = resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **json.loads(sys.argv[2]))
except ValueError as error:
    sys.exit(str(error))
sys.stdout.buffer.write(bytes(png))
"""


def most_pixels(size: int) -> int:
    """The most pixels that some bytes may be unpacked to."""
    return limits.PICTURE_PIXELS if size > limits.MB else limits.SMALL_PICTURE_PIXELS


def png(svg: str, pixels: int, images: Mapping[str, int]) -> bytes:
    """An SVG document as a PNG file of so many pixels. `images` gives each image's pixels, by its id."""
    most = most_pixels(len(svg) * 3 // 4)
    if pixels > most:
        raise InputError(f"a PNG of {pixels:,} pixels is past the limit of {most:,}. {_ADVICE}")
    uses = Counter(re.findall('<use href="#(i[0-9a-f]+)"', svg))
    unpacked = sum(images.get(id, 0) * count for id, count in uses.items())
    if max(images.values(), default=0) > most or unpacked > limits.UNPACKED_PIXELS:
        raise InputError("the images of this picture are past the limit of pixels for a PNG. Write SVG")
    is_ours = _SVG_IMAGE not in svg
    svg = svg.replace(_SVG_IMAGE, f' clip-path="url(#own-bounds)"{_SVG_IMAGE}').removesuffix("</svg>")
    svg += f"{_OWN_BOUNDS}<text/></svg>"  # without a text in it, those of its SVG images get no fonts
    options: dict[str, Any] = {"dpi": 96, "font_files": fonts.spare_files()}
    for family in ("sans-serif", "serif", "monospace"):
        options[f"{family.replace('-', '_')}_family"] = fonts.installed(family)
    try:
        if is_ours:
            from resvg_py import svg_to_bytes

            return bytes(svg_to_bytes(svg, **options))
        return _apart(
            svg, options, limits.PNG_SECONDS + (pixels + len(svg)) // 1_000_000 + uses.total() // 20
        )
    except ValueError as error:
        raise InputError(f"the picture cannot be drawn as PNG: {error}") from None


def _apart(svg: str, options: Mapping[str, object], seconds: int) -> bytes:
    command = [sys.executable, "-P", "-c", _APART, str(seconds), json.dumps(options)]
    done = subprocess.run(command, input=svg.encode(), capture_output=True, check=False)
    if done.stderr.startswith(b"Timeout"):
        raise ValueError(f"its SVG images take longer than the limit of {seconds} s")
    if done.returncode:
        raise ValueError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "resvg failed")
    return done.stdout
