"""A game as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from vkit.base.files import read_text
from vkit.core.verdict import Verdict
from vkit.lab.replay import judged
from vkit.lab.replay.story import Story

__all__ = ["replay_html"]

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("data", "camera", "board", "words", "lists", "pieces", "main")


def replay_html(verdict: Verdict, *, secrets: bool = False, side: str | None = None) -> str:
    """The page that steps through a game. Without `secrets`, it holds only what an onlooker could see.

    With `side`, it holds what that player could see.
    """
    return _html(judged.story_of(verdict, side, secrets))


def _html(story: Story) -> str:
    script = '"use strict";\n' + "\n".join(read_text(_PAGE / f"{name}.js") for name in _SCRIPTS)
    data = json.dumps(story.to_json(), ensure_ascii=False, separators=(",", ":"))
    return Template(read_text(_PAGE / "page.html")).substitute(
        title=escape(story.title),
        style=read_text(_PAGE / "page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data.replace("<", "\\u003c"),  # so that no text can close the element
    )
