"""Arguments and flags that come from the installed games."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import click

from vkit.base.errors import InputError
from vkit.core import registry


class GameCommand(click.Command):
    """A command that also takes each installed game's options as flags, and passes them on as `options`."""

    _flags: Mapping[str, click.Option] | None = None

    def flags(self) -> Mapping[str, click.Option]:
        if self._flags is None:
            helps: dict[str, list[str]] = {}
            for name in registry.names():
                with suppress(InputError):  # one broken game must not stop the others
                    game = registry.load(name)
                    for option in game.options:
                        helps.setdefault(option.name, []).append(f"{game.title}: {option.help}")
            own = {flag for param in self.params for flag in param.opts}
            self._flags = {
                name: click.Option(
                    [f"--{name}", f"game_option_{number}"], metavar="TEXT", help=" ".join(texts)
                )
                for number, (name, texts) in enumerate(helps.items())
                if f"--{name}" not in own
            }
        return self._flags

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        params = super().get_params(ctx)
        return [*params[: len(self.params)], *self.flags().values(), *params[len(self.params) :]]

    def invoke(self, ctx: click.Context) -> Any:
        values = {name: ctx.params.pop(str(flag.name)) for name, flag in self.flags().items()}
        ctx.params["options"] = {name: value for name, value in values.items() if value is not None}
        return super().invoke(ctx)


def find_bots_here(bots: Iterable[str]) -> None:
    """Let `--bot module:Class` find a module in the current folder, behind every installed one."""
    if any(":" in bot for bot in bots) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())


def _complete(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in sorted({*registry.names(), *registry.shipped()}) if name.startswith(start)]


game_argument = click.argument("name", metavar="GAME", shell_complete=_complete)
rules_option = click.option("--rules", metavar="NAME|FILE", help="A built-in ruleset, or a TOML rules file.")
