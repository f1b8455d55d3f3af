"""The two ways in which `vkit play` talks to people: a keyboard with completion, and a pipe."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping

from prompt_toolkit import PromptSession, print_formatted_text, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.cli._output import safe, say
from vkit.lab.playing.dialogue import Terminal
from vkit.lab.playing.prompt import Prompt

_STYLES = {name: f"ansi{name} bold" for name in ("red", "green", "yellow", "magenta", "cyan")}
_STYLES |= {"blue": "ansibrightblue bold", "grey": "ansibrightblack"}  # plain blue is lost on black


def terminal() -> Terminal:
    return Keyboard() if sys.stdin.isatty() and sys.stdout.isatty() else Pipe()


class Pipe:
    """Reads lines as they come, and asks nothing back."""

    def show(self, text: str) -> None:
        say(text)

    def draw(self, board: str, colours: Mapping[str, str]) -> None:
        say(board)

    def ask(self, prompt: Prompt) -> str | None:
        sys.stdout.write(safe(prompt.label))
        sys.stdout.flush()
        try:
            line = sys.stdin.readline(limits.RECORD_LINE_CHARS + 1)
        except UnicodeDecodeError:
            raise InputError(f"standard input is not {sys.stdin.encoding} text") from None
        if len(line) > limits.RECORD_LINE_CHARS:
            raise InputError(f"a line of input is longer than {limits.RECORD_LINE_CHARS} characters")
        say(line.strip())
        return line or None

    def confirm(self, question: str) -> bool:
        return True

    flash = show


def _wrapped(text: str) -> str:
    """Lines that are wider than the window, broken between words."""
    width = max(shutil.get_terminal_size().columns - 1, 20)
    return "\n".join(
        textwrap.fill(line, width, subsequent_indent=" " * 8, break_on_hyphens=False)
        for line in text.split("\n")
    )


class _Words(Completer):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        for word in self.prompt.completions(text):
            yield Completion(word, -len(text.rpartition(" ")[2]))


class Keyboard:
    """Offers the next word of every legal move, and shows a move's odds or fault while it is typed."""

    def __init__(self) -> None:
        self._session: PromptSession[str] = PromptSession(reserve_space_for_menu=5)

    def show(self, text: str) -> None:
        say(_wrapped(safe(text)))
        sys.stdout.flush()

    def draw(self, board: str, colours: Mapping[str, str]) -> None:
        words = re.split(r"(\s+)", safe(board))
        print_formatted_text(FormattedText((_STYLES.get(colours.get(word, ""), ""), word) for word in words))

    def ask(self, prompt: Prompt) -> str | None:
        def advice() -> str:
            return _wrapped(safe(prompt.glance(get_app().current_buffer.text)))

        try:
            return self._session.prompt(safe(prompt.label), completer=_Words(prompt), bottom_toolbar=advice)
        except EOFError:
            return None
        except KeyboardInterrupt:  # as in a shell, it drops what was typed; on an empty line it stops
            return "" if self._session.default_buffer.text else None

    def confirm(self, question: str) -> bool:
        try:
            return prompt(f"{question} [Y/n] ").strip().lower() in ("", "y", "yes")
        except (EOFError, KeyboardInterrupt):
            return False

    def flash(self, text: str) -> None:
        """The alternate screen keeps a secret out of the scrollback too."""
        from prompt_toolkit.application import Application
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.layout import HSplit, Layout
        from prompt_toolkit.widgets import Label, TextArea

        keys = KeyBindings()
        for key in ("enter", "escape", "c-c", "c-d", "q"):
            keys.add(key, eager=True)(lambda event: event.app.exit())
        page = HSplit([TextArea(safe(text), read_only=True), Label("The arrows scroll. Enter hides this.")])
        Application(Layout(page), key_bindings=keys, full_screen=True).run()
