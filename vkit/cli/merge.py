"""`vkit merge`."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

import click

from vkit.cli._options import INPUT, output_option
from vkit.cli._output import emit, json_option, say
from vkit.vassal.opening import open_module


@click.command("merge")
@click.argument("base", type=INPUT)
@click.argument("ours", type=INPUT)
@click.argument("theirs", type=INPUT)
@output_option(".vmod", ".vmdx", help="The module to write.")
@click.option("--git", "for_git", is_flag=True, help="Write over OURS, as git's merge driver must.")
@json_option
def command(base: str, ours: str, theirs: str, output: Path | None, for_git: bool, as_json: bool) -> None:
    """Merge two people's changes to a module.

    BASE is the version that both started from. Conflicts are told in words, and the exit status is then 1.
    """
    from vkit.vassal.archive import Entry
    from vkit.vassal.diff import merge

    if for_git == (output is not None):
        raise click.UsageError("give either -o or --git")
    for_git = for_git or (str(output) == ours and os.path.basename(ours).startswith(".merge_file"))
    mine, yours = open_module(ours)[0], open_module(theirs)[0]
    both_added = for_git and not os.path.getsize(base)
    merged = merge(type(mine)() if both_added else open_module(base)[0], mine, yours)
    if output and not for_git:
        merged.package.write(output)
    else:
        with tempfile.TemporaryDirectory(dir=Path(ours).parent) as folder:
            merged.package.write(draft := Path(folder, "merged"))
            for archive in {one.archive for one in mine.files.values() if isinstance(one, Entry)}:
                archive.close()  # Windows replaces no open file
            os.replace(draft, ours)
    if as_json:
        emit({"file": str(output or ours), "conflicts": merged.conflicts, "notes": merged.notes})
    else:
        say(*(f"note: {one}" for one in merged.notes), *(f"conflict: {one}" for one in merged.conflicts))
        if not for_git:
            say(f"Wrote {output}{', with conflicts to look at' if merged.conflicts else ''}.")
    raise SystemExit(1 if merged.conflicts else 0)
