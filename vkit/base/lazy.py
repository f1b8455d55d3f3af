"""Packages that import what they export only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module


def exports(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. It imports its `__all__` under `if TYPE_CHECKING`."""
    module = sys.modules[package]
    homes: dict[str, str] = {}

    def find(name: str) -> object:
        if name not in module.__all__:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if not homes:
            homes.update(_homes(str(module.__file__)))
        home = homes[name]
        value = import_module(f"{home}.{name}") if home == package else getattr(import_module(home), name)
        setattr(module, name, value)
        return value

    return find, lambda: sorted({*module.__all__, *vars(module)})


def _homes(file: str) -> dict[str, str]:
    """Where each name in a file's `if` blocks is imported from."""
    import ast

    with open(file, "rb") as source:
        blocks = [node for node in ast.parse(source.read()).body if isinstance(node, ast.If)]
    imports = (node for block in blocks for node in block.body if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}
