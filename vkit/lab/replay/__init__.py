"""A game as one HTML page that needs nothing else."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from vkit import _inputs
from vkit.base.errors import InputError
from vkit.base.files import StrPath, read_text
from vkit.base.webpage import webpage
from vkit.core.verdict import Verdict
from vkit.lab.replay import judged
from vkit.lab.replay.story import Replay

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from vkit.vassal.state import Catalogue

__all__ = ["replay_html", "replay_logs_html"]

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("data", "camera", "images", "canvas", "board", "words", "lists", "pieces", "main")


def replay_html(verdict: Verdict, *, secrets: bool = False, side: str | None = None) -> str:
    """The page that steps through a game. Without `secrets`, it holds only what an onlooker could see.

    With `side`, it holds what that player could see.
    """
    return _html(judged.story_of(verdict, side, secrets))


def replay_logs_html(
    *logs: StrPath,
    module: StrPath | Catalogue,
    verdict: Verdict | None = None,
    secrets: bool = False,
    side: str | None = None,
    executor: Executor | None = None,
) -> str:
    """The same page for one game's logs, or a folder of them, in the art of any module.

    A `verdict` on those logs adds its moves and its findings, each at its file and step. An `executor`
    with other processes shares the work of a module that has hundreds of SVG images.
    """
    from vkit.lab.replay import recorded
    from vkit.vassal.logs import read_log
    from vkit.vassal.state import Catalogue

    read = [read_log(file) for file in _inputs.expand(logs, records=False)]
    if not read:
        raise InputError("name the logs of a game")
    catalogue = module if isinstance(module, Catalogue) else Catalogue.read(module)
    return _html(recorded.story_of(read, catalogue, verdict, side, secrets, executor))


def _html(story: Replay) -> str:
    return webpage(_PAGE, _SCRIPTS, story.title, story.to_json(), style=read_text(_PAGE / "page.css"))
