"""An `HtmlChart` with a `csv`: a table, as a page in the HTML that Vassal can show."""

from html import escape
from pathlib import Path

from vkit.base.csvfile import read_grid
from vkit.base.errors import warn
from vkit.base.tomlfile import Node
from vkit.vassal import components as c
from vkit.vassal.module import Package
from vkit.vassal.source import paths, sheets

KEYS = sheets.FILE_KEYS


def write_chart(folder: Path, node: Node, chart: c.HtmlChart, package: Package) -> None:
    """A row with one cell is a title or a note. The first wider row, and the first column, are headings."""
    path, text = sheets.read_text(folder, node)
    rows = read_grid(text, path)
    if not rows:
        warn("the file is empty, and so is its chart", path)
    width, lines, headed = max(map(len, rows), default=1), [], False
    for row in rows:
        if len(row) == 1 < width:
            lines.append(f'<tr><td colspan="{width}">{_html(row[0])}</td></tr>')
            continue
        cells = (
            f'<th bgcolor="#e4e4e4">{_html(cell)}</th>'
            if not (headed and at)
            else f'<td align="center">{_html(cell)}</td>'
            for at, cell in enumerate(row + [""] * (width - len(row)))
        )
        lines.append(f"<tr>{''.join(cells)}</tr>")
        headed = True
    table = '<table border="1" cellspacing="0" cellpadding="6">\n' + "\n".join(lines) + "\n</table>"
    chart.file = chart.file or paths.free_name(package.files, paths.slug(chart.name, "chart"), ".html")
    package.add_file(chart.file, f'<html><body style="font-family: sans-serif">\n{table}\n</body></html>\n')


def _html(cell: str) -> str:
    """Vassal reads a chart in each player's own encoding, so only ASCII is safe."""
    return escape(cell).replace("\n", "<br>").encode("ascii", "xmlcharrefreplace").decode()
