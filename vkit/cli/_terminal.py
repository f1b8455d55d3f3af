"""The two ways in which `vkit play` talks to people: a keyboard with completion, and a pipe."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.cli._output import safe, say
from vkit.lab.playing.dialogue import Terminal
from vkit.lab.playing.prompt import Prompt


def terminal() -> Terminal:
    return Keyboard() if sys.stdin.isatty() and sys.stdout.isatty() else Pipe()


class Pipe:
    """Reads lines as they come, and asks nothing back."""

    def show(self, text: str) -> None:
        say(text)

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
        say(text)
        sys.stdout.flush()

    def ask(self, prompt: Prompt) -> str | None:
        def advice() -> str:
            return safe(prompt.glance(get_app().current_buffer.text)) or "Tab completes. Ctrl-D stops."

        try:
            return self._session.prompt(safe(prompt.label), completer=_Words(prompt), bottom_toolbar=advice)
        except EOFError:
            return None

    def confirm(self, question: str) -> bool:
        try:
            return prompt(f"{question} [Y/n] ").strip().lower() in ("", "y", "yes")
        except EOFError:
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
