"""What programs may rely on, as a set of facts for each name.

A fact is a word. `0:path` is an argument by position and `rules=` one by keyword; `!name` must be given or,
in a class, implemented. A release may gain facts, but may neither lose one nor gain a `!`.
"""

import enum
import inspect
from importlib import import_module

import attrs
import click

from vkit.cli import COMMANDS, cli, load

PACKAGES = [
    "vkit",
    "vkit.games.war_of_kingdoms",
    "vkit.games.rolling_ranch",
    "vkit.games.hex_and_counter",
    "vkit.lab",
    "vkit.scene",
    "vkit.vassal",
    "vkit.vassal.components",
    "vkit.vassal.traits",
    "vkit.vassal.source",
    "vkit.vassal.lint",
    "vkit.vassal.diff",
    "vkit.vassal.logs",
    "vkit.vassal.state",
    "vkit.vassal.drawing",
    "vkit.vassal.engine",
    "vkit.core",
    "vkit.core.svg",
    "vkit.table",
    "vkit.testing",
]


def exported(package):
    module = import_module(package)
    found = {name: getattr(module, name) for name in module.__all__}
    return {name: value for name, value in found.items() if not inspect.ismodule(value)}


def arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception that takes what its built-in base takes
        return
    for index, one in enumerate(p for p in parameters if p.name not in ("self", "cls")):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield "*" if one.kind is one.VAR_POSITIONAL else "**"
            continue
        yield f"{one.name}=" if one.kind is one.KEYWORD_ONLY else f"{index}:{one.name}"
        if one.default is one.empty:
            yield f"!{one.name}"


def members(cls):
    """The public names that vkit's classes give a class, other than through its constructor."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("vkit")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    return sorted(names - (set(attrs.fields_dict(cls)) if attrs.has(cls) else set()))


def is_method(member):
    return inspect.isroutine(member) and callable(member)  # a cached property is only the former


def python():
    public = {value for p in PACKAGES for value in exported(p).values() if inspect.isclass(value)}
    for package in PACKAGES:
        for name, value in exported(package).items():
            key = f"{package}.{name}"
            if not inspect.isclass(value):
                yield key, set(arguments(value)) if inspect.isfunction(inspect.unwrap(value)) else set()
                continue
            bases = [base for base in value.__mro__[1:] if base in public]
            own = [member for member in members(value) if not any(hasattr(base, member) for base in bases)]
            facts = {f"is:{base.__name__}" for base in bases}
            methods = {member for member in own if is_method(getattr(value, member, None))}
            facts |= {f".{member}" for member in own if member not in methods}
            facts |= {f"!{member}()" for member in getattr(value, "__abstractmethods__", ())}
            yield key, facts | (set() if issubclass(value, enum.Enum) else set(arguments(value)))
            yield from ((f"{key}.{name}()", set(arguments(getattr(value, name)))) for name in methods)


def commands():
    for name in COMMANDS:
        command, facts = load(name), set()
        for index, param in enumerate(command.get_params(click.Context(command, **cli.context_settings))):
            option = isinstance(param, click.Option)
            label = param.opts[-1] if option else f"argument-{index}"
            facts |= {flag + "=" * (not param.is_flag) for flag in param.opts} if option else {label}
            facts |= {f"{label}:{choice}" for choice in getattr(param.type, "choices", ())}
            facts |= {f"!{label}"} if param.required else set()
        yield f"$ vkit {name}", facts


def fields(value, named, opaque, path=""):
    """Each field of a JSON document, with its type.

    The keys of the objects at the paths in `named` are the user's, and those in `opaque` are not looked into.
    """
    if path in opaque:
        value = type(value)()
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(inner, named, opaque, f"{path}.{'*' if path in named else key}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, named, opaque, f"{path}[]")
    kind = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
    if path and value is not None:
        yield f"{path}:{kind[type(value)]}".replace(" ", "_")


def read(text):
    entries = (line.partition("\t") for line in text.splitlines())
    return {name: set(facts.split()) for name, _, facts in entries}


def write(surface):
    return "".join(f"{name}\t{' '.join(sorted(surface[name]))}".rstrip() + "\n" for name in sorted(surface))


def breaks(released, current):
    """What a program written against the release would trip over."""
    for name, facts in released.items():
        if name not in current:
            yield f"{name} is gone"
            continue
        yield from (f"{name} lost {fact}" for fact in sorted(facts - current[name]) if fact[0] != "!")
        yield from (
            f"{name} now needs {fact[1:]}" for fact in sorted(current[name] - facts) if fact[0] == "!"
        )
