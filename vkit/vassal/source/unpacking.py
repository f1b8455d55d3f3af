"""From a module to a source folder, without losing anything that a person made there."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path

from vkit.base import files, limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.base.wording import first_few
from vkit.vassal.archive import Content, Entry
from vkit.vassal.lint import lint
from vkit.vassal.module import Package
from vkit.vassal.source import metadata, paths
from vkit.vassal.source.loading import read
from vkit.vassal.source.notes import Notes
from vkit.vassal.source.splitting import SUBFOLDERS, Splitter
from vkit.vassal.source.writing import FolderUpdate, digest_of

_RECORD = ".vkit/written.json"
"""The digest of each file as it was last unpacked here. Git ignores it, so it causes no conflicts."""


def unpack(module: StrPath, folder: StrPath, *, force: bool = False) -> Package:
    """Write a module or an extension as a source folder, from which `read` gives it back exactly.

    Files that a person has edited or added there are replaced only with `force`. Returns what was read.
    """
    package, target = Package.read(module), Path(folder)
    try:
        present = _module_files(target, Path(module))
        cut_off = _live_files(target)
        _write(target, _contents(package, module), present, force)
        if cut_off:
            package.warnings += (
                f"{', '.join(cut_off)} and the templates are no longer read, since every piece"
                " is now written out. `vkit pull` brings changes in and keeps them in use",
            )
    finally:
        for archive in {content.archive for content in package.files.values() if isinstance(content, Entry)}:
            archive.close()
    return package


def _live_files(folder: Path) -> list[str]:
    """The CSV files from which the folder makes pieces now."""
    try:
        origins = read(folder)._origins.values()
    except InputError:
        return []
    return sorted({origin.row[0].name for origin in origins if origin.row})


def _contents(package: Package, module: StrPath) -> dict[str, Content]:
    placed = paths.place_entries(package.files)
    split = Splitter(package)
    notes = Notes(
        build_file=package.build_file,
        metadata_mismatch=metadata.mismatch(package),
        known_faults=sorted({finding.identity for finding in lint(package) if finding.severity == "error"}),
        renamed={path: entry for entry, path in placed.items() if path != paths.usual_path(entry)},
        command_numbers=split.numbers.lists(),
    )
    texts = split.files | {paths.NOTES_FILE: notes.dumps()}
    contents = {name: text.encode("utf-8") for name, text in texts.items()}
    for name, content in contents.items():
        if len(content) > limits.TEXT_FILE_BYTES:
            raise InputError(
                f"{name} would be larger than the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB", module
            )
    return {**contents, **{path: package.files[entry] for entry, path in placed.items()}}


def _module_files(folder: Path, module: Path) -> set[str]:
    """The files in the folder that belong to whatever module it held before."""
    found = {
        name if (folder / name).exists() else path.relative_to(folder).as_posix()  # as the disk spells it
        for top in (paths.IMAGES, paths.FILES)
        for name, path in paths.files_under(folder, top)
    }
    if found and not (folder / paths.MAIN_FILE).exists():
        raise InputError(f"{min(found)} would become part of the module; choose another folder", folder)
    for name in found:
        if (folder / name).name == module.name and (folder / name).samefile(module):
            raise InputError("unpacking would remove this file; move it out of the folder", module)
    if (folder / paths.NOTES_FILE).exists():
        found |= {f"{top}/{path.name}" for top in SUBFOLDERS for path in (folder / top).glob("*.toml")}
    return found


def _write(folder: Path, contents: Mapping[str, Content], old: Collection[str], force: bool) -> None:
    with FolderUpdate(folder) as update:
        digests = {name: update.write(name, content) for name, content in contents.items()}
        present = {name: digest_of(folder / name) for name in {*old, *contents} if (folder / name).is_file()}
        if not force:
            written = _last_written(folder)
            _refuse_losses(
                folder,
                [name for name, now in present.items() if now not in (digests.get(name), written.get(name))],
            )
        gone = present.keys() - contents.keys()
        for name in gone:
            paths.refuse_links_out(folder, (folder / name).parent)
            update.remove(name)
        other_spellings = {name.casefold() for name in gone}  # the same file, on a disk that ignores case
        for name, digest in digests.items():
            if present.get(name) == digest and name.casefold() not in other_spellings:
                update.leave(name)
        update.write(".vkit/.gitignore", b"*\n")
        update.write(_RECORD, json.dumps(digests, indent=0, sort_keys=True).encode("ascii"))


def _last_written(folder: Path) -> dict[str, str]:
    try:
        written = json.loads(files.read_bytes(paths.inside(folder, _RECORD)))
    except (ValueError, RecursionError):
        return {}
    return written if isinstance(written, dict) else {}


def _refuse_losses(folder: Path, names: list[str]) -> None:
    if names:
        raise InputError(
            f"this would lose what may have been edited or added here: {first_few(sorted(names))}. "
            "Choose another folder, or give --force to replace them. `vkit pull` brings in only the changes",
            folder,
        )
