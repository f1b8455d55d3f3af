"""The two ways in which `vkit play` talks to people: a keyboard with completion, and a pipe."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from prompt_toolkit import PromptSession, print_formatted_text, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.completion import generate_completions

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.tables import table, width
from vkit.cli._output import safe, say
from vkit.lab.playing.dialogue import Terminal
from vkit.lab.playing.prompt import Prompt

_STYLES = {name: f"ansi{name} bold" for name in ("red", "green", "yellow", "magenta", "cyan")}
_STYLES |= {"blue": "ansibrightblue bold", "grey": "ansibrightblack"}  # plain blue is lost on black
_SHORTEST_COLUMN, _MOST_COLUMNS = 5, 8


def terminal() -> Terminal:
    return Keyboard() if sys.stdin.isatty() and sys.stdout.isatty() else Pipe()


class Pipe:
    """Reads lines as they come, and asks nothing back."""

    def show(self, text: str) -> None:
        say(text)

    def draw(self, board: str, colours: Mapping[str, str]) -> None:
        say(board)

    def offer(self, lines: Sequence[str]) -> None:
        say("\n".join(lines))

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


def _room() -> int:
    return max(shutil.get_terminal_size().columns - 1, 20)


def _wrapped(text: str) -> str:
    """Lines that are wider than the window, broken between words."""
    return "\n".join(
        textwrap.fill(line, _room(), subsequent_indent=" " * 8, break_on_hyphens=False)
        for line in text.split("\n")
    )


def _columns(lines: Sequence[str]) -> str:
    """A long list in as many columns as fit the window, so that it pushes less of the board away."""
    for count in range(min(len(lines) // _SHORTEST_COLUMN, _MOST_COLUMNS), 1, -1):
        height = -(-len(lines) // count)
        columns = [lines[top : top + height] for top in range(0, len(lines), height)]
        if sum(max(map(width, column)) + 2 for column in columns) - 2 <= _room():
            return table(zip_longest(*columns, fillvalue=""))
    return _wrapped("\n".join(lines))


def _tab(event: KeyPressEvent) -> None:
    """As in a shell: finish the word if only one fits, and otherwise step through those that do."""
    buffer = event.current_buffer
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
    choosing = buffer.complete_state is not None and buffer.complete_state.current_completion is not None
    if len(found) == 1 and not choosing:
        buffer.apply_completion(found[0])
        buffer.insert_text(" ")
    else:
        generate_completions(event)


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
        keys = KeyBindings()
        keys.add("tab")(_tab)
        self._session: PromptSession[str] = PromptSession(key_bindings=keys, reserve_space_for_menu=5)

    def show(self, text: str) -> None:
        say(_wrapped(safe(text)))
        sys.stdout.flush()

    def draw(self, board: str, colours: Mapping[str, str]) -> None:
        words = re.split(r"(\s+)", _wrapped(safe(board)))
        print_formatted_text(FormattedText((_STYLES.get(colours.get(word, ""), ""), word) for word in words))

    def offer(self, lines: Sequence[str]) -> None:
        say(_columns([safe(line) for line in lines]))
        sys.stdout.flush()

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
        from prompt_toolkit.layout import HSplit, Layout
        from prompt_toolkit.widgets import Label, TextArea

        keys = KeyBindings()
        for key in ("enter", "escape", "c-c", "c-d", "q"):
            keys.add(key, eager=True)(lambda event: event.app.exit())
        page = HSplit([TextArea(safe(text), read_only=True), Label("The arrows scroll. Enter hides this.")])
        Application(Layout(page), key_bindings=keys, full_screen=True).run()
