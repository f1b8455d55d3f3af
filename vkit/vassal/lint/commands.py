"""Checks of the commands that pieces and buttons send, listen to and offer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from vkit.base.errors import excerpt
from vkit.vassal import traits as t
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.pieces import Written
from vkit.vassal.values import Key


def unheard_commands(index: Index) -> Iterator[Sighting]:
    if index.module is None:
        return
    to_pieces = "A button has it as its hotkey, but this is sent only to pieces."
    to_buttons = "A trait has it as its key, but a hotkey reaches no piece."
    for sent, heard, other, hint in (
        (Role.SENDS, Role.LISTENS, Role.LISTENS_HOTKEY, to_pieces),
        (Role.SENDS_HOTKEY, Role.LISTENS_HOTKEY, Role.LISTENS, to_buttons),
    ):
        for use in index.uses[sent]:
            name = use.value.name
            if name and not index.has_command(name, heard):
                fix = (
                    hint
                    if name in index.commands[other]
                    else "Add what should answer it, or correct the name."
                )
                message = f"nothing listens to the command {excerpt(name)}"
                yield Sighting(
                    "unheard-command", name, message, fix, use.place, choices=index.commands[heard]
                )


def heard_only_by_others(index: Index) -> Iterator[Sighting]:
    """A prototype often sends what only some of its pieces hear, so one such piece is enough."""
    heard: dict[tuple[Spot, Key], bool] = {}
    for piece in index.expansion.pieces if index.expansion.complete else ():
        hears = {key for one in piece.traits for key in one.hears}
        for sent in ((one.place, key) for one in piece.traits for key in one.sends if key.name):
            heard[sent] = heard.get(sent) or sent[1] in hears or not piece.certain
    for (place, key), found in heard.items():
        if not found and key.name in index.commands[Role.LISTENS] and "$" not in key.name:
            message = f"the command {excerpt(key.name)} goes only to this piece, and only others listen to it"
            fix = "Give this piece what should answer it, or send it with a global key command."
            yield Sighting("unheard-command", key.name, message, fix, place)


def menus(index: Index) -> Iterator[Sighting]:
    """A prototype's fault is told once, however many pieces include it."""
    yield from dict.fromkeys(found for piece in index.expansion.pieces for found in _menu(piece.traits))


def _menu(traits: list[Written]) -> Iterator[Sighting]:
    offers: dict[Key, list[tuple[Written, str]]] = defaultdict(list)
    idle: dict[Key, Written] = {}  # restrictions that have nothing to hide before them
    restricted = set()
    for one in traits:
        for key, text in one.menu:
            offers[key].append((one, text))
        for key in filter(None, one.trait.keys) if isinstance(one.trait, t.RestrictCommands) else ():
            if key in offers:
                restricted.add(key)
            elif not (key.name and _is_gate(one.trait)):
                idle[key] = one
    for key, restriction in idle.items():
        if key in offers and key not in restricted:
            yield _passed_by(key, restriction, offers[key][0][1])
    for key, items in offers.items():
        if len(items) > 1 and key not in restricted:
            yield from _clash(key, items)


def _is_gate(trait: t.Trait) -> bool:
    """One that always holds is there to keep commands from the traits before it, and not to hide them."""
    return isinstance(trait, t.RestrictCommands) and trait.condition == "{true}"


def _passed_by(key: Key, restriction: Written, text: str) -> Sighting:
    message = (
        f"{excerpt(text)} ({key}) comes after the trait that should restrict it, so it is never restricted"
    )
    fix = "Put the restriction after that trait, or after its prototype."
    return Sighting("wrong-order", f"{key} {text}", message, fix, restriction.place)


def _clash(key: Key, offers: list[tuple[Written, str]]) -> Iterator[Sighting]:
    """Vassal shows the longest text. Triggers with conditions share a key in order to take turns."""
    (_, first), *others = offers
    for one, text in others:
        conditional = all(isinstance(it.trait, t.Trigger) and it.trait.condition for it, _ in offers)
        if text.strip().casefold() != first.strip().casefold() and not conditional:
            message = (
                f"{excerpt(first)} and {excerpt(text)} are both {key}: the menu shows one, which does both"
            )
            fix = "Give one of them another key. If it should do both, leave one text empty."
            yield Sighting("key-clash", f"{key} {' '.join(sorted((first, text)))}", message, fix, one.place)
            return
