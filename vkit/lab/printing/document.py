"""Pages as a PDF, through ReportLab and svglib."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Group, String
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from svglib.svglib import svg2rlg

from vkit.base.files import StrPath
from vkit.core import svg
from vkit.core.pictures import Picture
from vkit.lab.printing.fonts import Fonts
from vkit.lab.printing.pages import GAP, MARGIN, Cutout, Page

_RULERS = ((100, 10, "100 mm"), (50.8, 2, "2 inches"))  # length, parts and name
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def write(title: str, pages: Sequence[Page], paper: tuple[float, float], font: StrPath | None) -> bytes:
    output = io.BytesIO()
    document = _Pdf(output, paper, Fonts(font))
    document.canvas.setTitle(f"{title}: print and play")
    for number, page in enumerate(pages, 1):
        document.add(page, f"{title}, page {number} of {len(pages)}")
    document.canvas.save()
    return output.getvalue()


class _Pdf:
    """Draws in millimetres from the top of the page. A picture is stored once, however often it is used."""

    def __init__(self, output: io.BytesIO, paper: tuple[float, float], fonts: Fonts) -> None:
        self.width, self.height = paper
        self.fonts = fonts
        self.forms: dict[Picture, str] = {}
        self.canvas = Canvas(
            output, (self.width * mm, self.height * mm), invariant=True, pageCompression=True
        )
        self.canvas.setCreator("vkit")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def add(self, page: Page, footer: str) -> None:
        forms = [self._form(item.component.picture) for item in page.items]
        self.canvas.setLineWidth(0.3)
        self._text(MARGIN, 14, page.title, 11, bold=True)
        for item, form in zip(page.items, forms, strict=True):
            self._cut_marks(item)
            self._place(item, form)
        self._scale_check(footer)
        self.canvas.showPage()

    def _form(self, picture: Picture) -> str:
        if picture not in self.forms:
            name = self.forms[picture] = f"picture{len(self.forms)}"
            source = re.sub(r'(<text\b[^>]*?font-family=")[^"]*', r"\1Helvetica", picture.svg())
            drawing: Any = svg2rlg(io.BytesIO(source.encode("utf-8")))
            self._set_fonts(drawing)
            self.canvas.beginForm(name, -10, -10, picture.width + 10, picture.height + 10)
            self.canvas.scale(picture.width / drawing.width, picture.height / drawing.height)
            renderPDF.draw(drawing, self.canvas, 0, 0)
            self.canvas.endForm()
        return self.forms[picture]

    def _set_fonts(self, group: Any) -> None:
        for index, node in enumerate(group.contents):
            if isinstance(node, String):
                group.contents[index] = self._typeset(node)
            elif isinstance(node, Group):
                self._set_fonts(node)

    def _typeset(self, text: Any) -> Group:
        """A text as a row of parts, each in a font that has its letters."""
        runs = self.fonts.runs(text.text, "Bold" in text.fontName)
        widths = [stringWidth(words, font, text.fontSize) for words, font in runs]
        x, row = text.x - sum(widths) * _ANCHORS[text.textAnchor], Group()
        for (words, font), width in zip(runs, widths, strict=True):
            row.add(String(x, text.y, words, fontName=font, fontSize=text.fontSize, fillColor=text.fillColor))
            x += width
        return row

    def _place(self, item: Cutout, form: str) -> None:
        canvas, picture = self.canvas, item.component.picture
        scale = item.component.width_mm / picture.width
        canvas.saveState()
        window = canvas.beginPath()
        window.rect(item.x * mm, (self.height - item.y - item.height) * mm, item.width * mm, item.height * mm)
        canvas.clipPath(window, stroke=0)
        canvas.translate(
            (item.x - item.left) * mm, (self.height - item.y + item.top - picture.height * scale) * mm
        )
        canvas.scale(scale * mm, scale * mm)
        canvas.doForm(form)
        canvas.restoreState()

    def _cut_marks(self, item: Cutout) -> None:
        """Each side of the shape, carried on a little beyond both its corners."""
        scale = item.component.width_mm / item.component.picture.width
        corners = [(x * scale, y * scale) for x, y in item.component.corners]
        if not corners or item.width < item.component.width_mm:
            corners = [(0, 0), (item.width, 0), (item.width, item.height), (0, item.height)]
        for side in pairwise([*corners, corners[0]]):
            for (x, y), (from_x, from_y) in (side, side[::-1]):
                length = math.hypot(x - from_x, y - from_y)
                across, down = (x - from_x) / length, (y - from_y) / length
                self._line(*((item.x + x + across * far, item.y + y + down * far) for far in (0.6, GAP - 1)))

    def _scale_check(self, footer: str) -> None:
        x, y = float(MARGIN), self.height - 15
        for length, parts, name in _RULERS:
            self._line((x, y), (x + length, y))
            for part in range(parts + 1):
                self._line((x + length * part / parts, y), (x + length * part / parts, y - 2))
            self._text(x + length + 1.5, y, name, 8)
            x += length + 20
        self._text(MARGIN, y + 4.5, f"Print at 100%, not “fit to page”, and check these rulers. {footer}.", 8)

    def _line(self, *ends: svg.Point) -> None:
        (x, y), (to_x, to_y) = ends
        self.canvas.line(x * mm, (self.height - y) * mm, to_x * mm, (self.height - to_y) * mm)

    def _text(self, x: float, y: float, words: str, size: float, bold: bool = False) -> None:
        runs = self.fonts.runs(" ".join(words.split()), bold)
        wide = sum(stringWidth(part, font, size) for part, font in runs) / mm
        line = self.canvas.beginText(x * mm, (self.height - y) * mm)
        for part, font in runs:
            line.setFont(font, size * min(1, (self.width - MARGIN - x) / max(wide, 1)))
            line.textOut(part)
        self.canvas.drawText(line)
