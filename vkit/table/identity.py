"""What a log says about itself: its game, module layout, rules, options and game id.

They are global properties of the module, which Vassal writes into the opening position of every log.
"""

from __future__ import annotations

import base64
import json
from pathlib import PureWindowsPath
from typing import Any

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import InputError, excerpt
from vkit.base.tomlfile import Node, depth
from vkit.core import registry, rulesets
from vkit.core.game import AnyGame
from vkit.core.rulesets import Ruleset, Setup
from vkit.table.tabletop import Tabletop, tabletop_of
from vkit.vassal.logs import Log, SetProperty, Step, read_steps

GAME, LAYOUT, SETUP, ID = "vkitGame", "vkitLayout", "vkitSetup", "vkitId"
NAMES = (GAME, LAYOUT, SETUP, ID)


@frozen
class Identity:
    game: AnyGame
    layout: int
    setup: Setup[Any]
    id: str
    saved: str
    """After a plus sign in the id: the save by `vkit save` that this log goes back to."""
    custom: bool = field(eq=False)
    """The rules are a user's file, not a built-in ruleset."""

    @property
    def tabletop(self) -> Tabletop:
        return tabletop_of(self.game)


def properties(game: AnyGame, setup: Setup[Any]) -> dict[str, str]:
    """A module's identity before any game has begun. Base64 keeps users' text clear of Vassal's syntax."""
    rules = setup.rules
    custom = not rulesets.is_built_in(game, rules)
    name = PureWindowsPath(rules.name).name  # the folders above a rules file are nobody else's business
    document = {"rules": name, "custom": custom, "options": dict(setup.options), "figures": rules.data}
    packed = base64.b64encode(json.dumps(document, separators=(",", ":")).encode()).decode()
    return {GAME: game.family or game.name, LAYOUT: str(tabletop_of(game).layout), SETUP: packed, ID: ""}


def stated(opening: Step) -> dict[str, str]:
    settings = (command for command in opening.commands if isinstance(command, SetProperty))
    return {setting.name: setting.new for setting in settings if setting.name in NAMES and setting.new}


def game_id(file: str) -> str | None:
    """What all logs of one game have in common, if the log is of one of our modules."""
    return id_in(next(read_steps(file)))


def id_in(opening: Step) -> str | None:
    values = stated(opening)
    return f"{values[GAME]} {values[ID].partition('+')[0]}" if GAME in values and ID in values else None


def read(log: Log) -> Identity:
    """A log's identity. A log of another module, or of an unknown version or ruleset, is named as such."""
    values = stated(log.opening)
    if GAME not in values:
        named = log.metadata.module
        module = f"the module {excerpt(named)}, which" if named else "a module that"
        cause = f"this was recorded with {module} vkit did not build from a game's rules"
        ways = "`vkit log` and `vkit replay --module` show it, and --game with --module judges a hex game"
        raise InputError(f"{cause}, so it carries no rules. {ways}", log.file)
    try:
        game = registry.load(values[GAME])
    except InputError as error:
        raise InputError(f"the log's game is not installed here: {error.cause}", log.file) from None
    layout, known = values.get(LAYOUT, ""), tabletop_of(game).layout
    if layout not in map(str, range(1, known + 1)):
        cause = f"the log comes from an unknown version of the {game.title} module, layout {excerpt(layout)}"
        raise InputError(f"{cause}; this vkit reads up to layout {known}. Upgrade vkit", log.file)
    try:
        game, setup, custom = _setup(game, values.get(SETUP, ""))
    except InputError as error:
        raise InputError(f"the rules that the log carries cannot be used: {error.cause}", log.file) from None
    id, _, saved = values.get(ID, "").partition("+")
    return Identity(game, int(layout), setup, id, saved, custom)


def _setup(game: AnyGame, packed: str) -> tuple[AnyGame, Setup[Any], bool]:
    try:
        document = json.loads(base64.b64decode(packed, validate=True))
    except (ValueError, RecursionError):
        raise InputError("they are damaged") from None
    if depth(document) > limits.TOML_NESTING:
        raise InputError(f"they nest deeper than {limits.TOML_NESTING} levels")
    root = Node(document)
    name, custom = root["rules"].text(), root["custom"].boolean()
    options = {key: value.text() for key, value in root["options"].items() if key not in ("self", "rules")}
    carried = Ruleset(name, {key: value.value for key, value in root["figures"].items()})
    if game.family:  # the rules make the game, which need not be installed
        setup = (game := game.under(carried)).setup(**options)
        return game, setup, setup.rules.name not in game.rulesets
    if custom:
        return game, game.setup(carried, **options), True
    if name not in game.rulesets:
        known = ", ".join(game.rulesets)
        raise InputError(f"{excerpt(name)} is an unknown ruleset of {game.title} ({known}). Upgrade vkit")
    built_in = rulesets.load(game, name)
    for key, _, _ in rulesets.differences(carried.data, built_in.data):
        raise InputError(f"they are called {name}, but differ from that ruleset, first at {key}")
    return game, game.setup(built_in, **options), False
