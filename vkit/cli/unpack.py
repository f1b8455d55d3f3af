"""`vkit unpack`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.cli._output import emit, json_option, say, tell


@click.command("unpack")
@click.argument("module", type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The folder to write.")
@click.option("--force", is_flag=True, help="Replace files that have been edited or added there.")
@json_option
def command(module: Path, output: Path, force: bool, as_json: bool) -> None:
    """Write a module or extension as a source folder.

    `vkit build` makes the very same module from the folder.
    """
    from vkit.vassal import source

    package = source.unpack(module, output, force=force)
    components = sum(1 for _ in package.walk())
    if as_json:
        counts = {"components": components, "files": len(package.files)}
        return emit({"file": str(module), "folder": str(output), **counts, "warnings": package.warnings})
    for warning in package.warnings:
        tell(f"{module}: warning: {warning}")
    return say(f"{output}: {components:,} components and {len(package.files):,} other files")
