"""Web pages that are one file, with their script and data inside."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from vkit.base.files import read_text


def webpage(folder: Path, scripts: Iterable[str], title: str, data: object, **markup: str) -> str:
    """Fill in a folder's `page.html`. `$script_hash` lets its policy forbid every other script.

    The title and the data may hold users' text. The `markup` goes in as it is.
    """
    script = '"use strict";\n' + "\n".join(read_text(folder / f"{name}.js") for name in scripts)
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template(read_text(folder / "page.html")).substitute(
        markup,
        title=escape(title),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=packed.replace("<", "\\u003c"),  # so that no text can close the element
    )


def plain_page(title: str, style: str, body: Iterable[str]) -> str:
    """A page without a script, under its title. The `body` is lines of markup."""
    meta = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head = f"<head>{meta}<title>{escape(title)}</title><style>{style}</style></head>"
    top = f'<!DOCTYPE html>\n<html lang="en">{head}\n<body>\n<h1>{escape(title)}</h1>'
    return "\n".join([top, *body, "</body></html>\n"])
