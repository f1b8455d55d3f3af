"""The reference pages that derive from the code are current."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import click

from tests.promises.surface import PACKAGES, exported
from vkit.base import limits
from vkit.cli import SECTIONS, cli, load
from vkit.core import registry

COMMANDS = """# Commands

Exit status: 0, all is well; 1, the input was read and has findings (an illegal move, a lint error, a
difference); 2, the input cannot be read or the call is wrong; 130, interrupted. Errors go to standard error
and name the file, the line and the cause. `--json` prints [one document a line](json.md) and nothing else.

For shell completion, add one of these to the shell's start-up file:

```sh
eval "$(_VKIT_COMPLETE=bash_source vkit)"
eval "$(_VKIT_COMPLETE=zsh_source vkit)"
_VKIT_COMPLETE=fish_source vkit | source
```
"""
PYTHON = """# Python API

These names, and the public members of these classes, keep working in every later release. Whatever else
can be imported is private. `help()` gives the details. [Traits](traits.md) and [components](components.md)
have pages of their own.
"""


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def test_commands(derived, monkeypatch):
    monkeypatch.setattr(registry, "names", lambda: ["hex-and-counter", "rolling-ranch", "war-of-kingdoms"])
    page = [COMMANDS]
    for name in (name for names in SECTIONS.values() for name in names):
        command = load(name)
        context = click.Context(command, info_name=f"vkit {name}", **cli.context_settings)
        usage = " ".join(command.collect_usage_pieces(context))
        about = inspect.cleandoc(command.help).replace("\b\n", "")
        page += [f"## vkit {name}\n", f"`vkit {name} {usage}`\n", f"{about}\n"]
        options = (param for param in command.get_params(context) if isinstance(param, click.Option))
        records = [option.get_help_record(context) for option in options if "--help" not in option.opts]
        if rows := "".join(f"| `{cell(flags)}` | {cell(text)} |\n" for flags, text in filter(None, records)):
            page.append(f"| Option | Meaning |\n|---|---|\n{rows}")
    derived("docs/reference/commands.md", "\n".join(page))


def summary(value):
    own = value.__doc__ if inspect.isclass(value) or inspect.isroutine(value) else None
    return cell(inspect.cleandoc(own or "").partition("\n\n")[0])


def call(name, value):
    if not inspect.isfunction(inspect.unwrap(value)):
        return name
    signature = inspect.signature(value)
    plain = [one.replace(annotation=one.empty) for one in signature.parameters.values()]
    return name + re.sub(r"=<[^>]*>", "=…", str(inspect.Signature(plain)))


def test_python(derived):
    page = [PYTHON]
    for package in (name for name in PACKAGES if not name.endswith((".traits", ".components"))):
        about = inspect.cleandoc(import_module(package).__doc__).partition("\n\n")[0]
        rows = (
            f"| `{call(name, value)}` | {summary(value)} |\n" for name, value in exported(package).items()
        )
        page += [f"## {package}\n", f"{about}\n", f"| Name | Is |\n|---|---|\n{''.join(rows)}"]
    derived("docs/reference/python.md", "\n".join(page))


LIMITS = """# Limits

A file past a limit is refused, with exit status 2 and a message that names the limit. A search that reaches
its limit gives up and says so, and an image past one is named and left out. [Growth](../speed.md#growth)
shows how time and memory rise below the limits.

The limits are set so that a file under 1 MB needs less than 1 GiB of memory. The memory for such a log or
module is estimated from its text, for the worst case, and a very repetitive one is refused. It opens once it
is zipped again without compression. Real files need far less than their estimate, so one of over 217 KB is
allowed a higher one. A file of that size which was made to be costly can therefore need up to 4 GB.

XML entities are expanded only in an SVG image that declares them itself, and nothing is fetched.
Neither an archive's entry names nor a source folder's
paths reach outside their folder. Nothing from a module, log or record is executed. A file is written
under another name and then renamed, so a full disk or Ctrl-C leaves the old one whole.

| What | At most |
|---|---|
"""


def test_limits(derived):
    rows = []
    for name, about in re.findall(
        r"(?m)^(\w+) = .*?(?:  # (.*))?$", Path(limits.__file__).read_text("utf-8")
    ):
        if name != "MB":
            assert about, f"{name} needs a comment that says what it limits"
            value = getattr(limits, name)
            size = f"{value // limits.MB:,} MB" if value >= limits.MB else f"{value // 1024} KB"
            shown = size if name.endswith("BYTES") else f"{value:,}"
            rows.append(f"| {about[0].upper()}{about[1:]} | {shown} |\n")
    derived("docs/reference/limits.md", LIMITS + "".join(rows))
