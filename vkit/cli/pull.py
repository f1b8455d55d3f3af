"""`vkit pull`."""

from __future__ import annotations

import click

from vkit.cli._options import INPUT
from vkit.cli._output import emit, json_option, say
from vkit.vassal.opening import open_module


@click.command("pull")
@click.argument("folder", type=INPUT)
@click.argument("module", type=INPUT)
@click.option("--base", metavar="MODULE", help="The build that was edited, if the folder has changed since.")
@json_option
def command(folder: str, module: str, base: str | None, as_json: bool) -> None:
    """Bring changes made in Vassal's editor into a source folder.

    CSV files and templates stay in use, and comments stay. What the folder cannot express is named, and
    the exit status is then 1.
    """
    from vkit.vassal.source import pull

    done = pull(folder, open_module(module)[0], base=open_module(base)[0] if base else None)
    parts = {
        "pulled": ("Pulled:", done.pulled),
        "followed": (
            f"What is made from rows has followed, so the folder also differs from {module} in:",
            done.followed,
        ),
        "left": (f"Not pulled, since the folder cannot express it. It is still only in {module}:", done.left),
    }
    if as_json:
        lists = {key: [found.to_json() for found in listed] for key, (_, listed) in parts.items()}
        emit({"folder": folder, "file": module, "files": done.files, **lists, "conflicts": done.conflicts})
    else:
        for heading, listed in parts.values():
            if listed:
                say(heading, *(f"  {found}" for found in listed))
        for conflict in done.conflicts:
            say(f"conflict (ours is the folder): {conflict}")
        say(
            f"Changed in {folder}: {', '.join(done.files)}."
            if done.files
            else f"Nothing in {folder} was changed."
        )
    raise SystemExit(1 if done.left or done.conflicts else 0)
