"""A judged game as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from vkit.base.files import read_text
from vkit.core.verdict import Verdict
from vkit.lab.replay.story import story

__all__ = ["replay_html"]


def replay_html(verdict: Verdict, *, secrets: bool = False) -> str:
    """The page that steps through a game. Without `secrets`, it holds only what an onlooker could see."""
    data = story(verdict, secrets)
    html, style, script = (
        read_text(Path(__file__).with_name(f"page.{end}")) for end in ("html", "css", "js")
    )
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template(html).substitute(
        title=escape(data["title"]),
        style=style,
        script=script,
        script_hash=_digest(script),
        data=text.replace("<", "\\u003c"),  # so that no text can close the element
    )


def _digest(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode("utf-8")).digest()).decode("ascii")
