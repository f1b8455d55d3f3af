"""`unpacked.toml`: what an exact rebuild needs that is of no interest to someone who edits the module."""

from collections.abc import Mapping
from pathlib import Path

import attrs

from vkit.base.errors import InputError
from vkit.base.tomlfile import Document, Node
from vkit.vassal.archive import BUILD_ENTRIES, bytes_of
from vkit.vassal.module import Extension, Module, Package
from vkit.vassal.source import paths
from vkit.vassal.source.tomlwriter import Table, dumps
from vkit.vassal.xmlfile import read_xml

_COMMENT = """Written by `vkit unpack`, so that `vkit build` gives back the very same module.
Keep it with the other files. There is no need to edit it."""


@attrs.define
class Notes:
    build_file: str = BUILD_ENTRIES[0]
    metadata_of: list[str] | None = None
    """The name, version and description at unpacking, if the module's metadata file says otherwise."""
    known_faults: list[str] = attrs.Factory(list)
    """The lint errors that the module had already."""
    renamed: dict[str, str] = attrs.Factory(dict)
    """The true names of files that some system could not hold, by their path in the folder."""
    command_numbers: dict[str, int] = attrs.Factory(dict)
    """The number that Vassal's editor stored with each named command. It means nothing, and often changes."""

    def dumps(self) -> str:
        values = {key: value for key, value in attrs.asdict(self).items() if value}
        return dumps(Table({"format": paths.FORMAT} | values), _COMMENT)

    @classmethod
    def read(cls, folder: Path) -> "Notes":
        """The folder's notes. A folder that was not unpacked has none."""
        if not (folder / paths.NOTES_FILE).exists():
            return cls()
        root = Document.read(paths.inside(folder, paths.NOTES_FILE)).root()
        check_format(root)
        root.only(["format", *attrs.fields_dict(cls)])
        return cls(
            root.get("build_file", BUILD_ENTRIES[0]).choice(BUILD_ENTRIES),
            [item.text() for item in root.get("metadata_of", []).elements()] or None,
            [item.text() for item in root.get("known_faults", []).elements()],
            {path: name.text() for path, name in root.get("renamed", {}).items()},
            {name: number.integer(0, 2**31) for name, number in root.get("command_numbers", {}).items()},
        )


def check_format(root: Node) -> None:
    """Refuse a file from a later vkit."""
    version = root.get("format", paths.FORMAT)
    if version.integer(1) > paths.FORMAT:
        raise version.error(f"this vkit reads source folders of format {paths.FORMAT}; upgrade it")


def headline(package: Package) -> list[str]:
    """What Vassal's module manager should show for a package."""
    return [package.name if isinstance(package, Module) else "", package.version, package.description]


def stored_headline(package: Package) -> list[str] | None:
    """What it does show, from the metadata file."""
    entry = "extensiondata" if isinstance(package, Extension) else "moduledata"
    if entry not in package.files:
        return None
    try:
        children = read_xml(bytes_of(package.files[entry]), entry).root.children
    except InputError:
        return None
    texts: Mapping[str, str] = {child.tag: child.text for child in children}
    return [texts.get(tag, "") for tag in ("name", "version", "description")]
