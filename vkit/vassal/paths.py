"""Vassal's paths to components, by which extensions and the place-marker trait name one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from vkit.vassal import codec
from vkit.vassal.components import Component


def path_of(route: Iterable[Component]) -> str:
    """The path through these components, the first of which is a child of the module."""
    steps = ([step.element_name, *filter(None, [step.configure_name])] for step in route)
    return codec.encode([codec.encode(step, ":") for step in steps], "/")


def steps_of(path: str) -> list[tuple[str, str]]:
    """The Java class and the name of each component on a path."""
    steps = [[*codec.decode(step, ":"), ""] for step in codec.decode(path, "/")] if path else []
    return [(step[0], step[1]) for step in steps]


def follow(module: Component, path: str) -> Component | None:
    """The component that Vassal finds. Where no name matches, it makes do with any of the right class."""
    return _follow(module, steps_of(path))


def _follow(parent: Component, steps: Sequence[tuple[str, str]]) -> Component | None:
    if not steps:
        return parent
    tag, name = steps[0]
    candidates = [child for child in parent.children if child.element_name == tag]
    exact = [child for child in candidates if child.configure_name == name]
    return next((found for child in exact[:1] or candidates if (found := _follow(child, steps[1:]))), None)
