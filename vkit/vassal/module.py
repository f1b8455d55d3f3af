"""Modules and extensions: a tree of components and the files that go with it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from operator import methodcaller
from pathlib import Path
from typing import ClassVar, Self, TypeVar, cast

import attrs

from vkit.base.errors import InputError, reading
from vkit.base.files import StrPath
from vkit.vassal import codec, unzipped
from vkit.vassal import components as c
from vkit.vassal.archive import BUILD_ENTRIES, Archive, Content, Entry, bytes_of, write_archive
from vkit.vassal.components.base import CLASSES, Component, component, from_element, xml
from vkit.vassal.gpid import assign_ids
from vkit.vassal.kinds import BOOLEAN, INTEGER, TEXT
from vkit.vassal.paths import path_of
from vkit.vassal.xmlfile import Element, metadata_xml, read_xml, xml_chunks

C = TypeVar("C", bound=Component)

VASSAL_VERSION = "3.7.0"
IMAGES = "images/"
_NEW_BUILD_FILE, _OLD_BUILD_FILE = BUILD_ENTRIES


@component()
class Package(Component):
    """What modules and extensions share."""

    _metadata_entry: ClassVar[str]

    version: str = xml(TEXT, "version", "0.0", "Its version.")
    description: str = xml(TEXT, "description", "", "What Vassal's module manager says about it.")
    vassal_version: str = xml(TEXT, "VassalVersion", VASSAL_VERSION, "The Vassal that it is for.", absent="")
    next_gpid: int = xml(
        INTEGER, "nextPieceSlotId", 0, "The piece id that Vassal's editor will give out next."
    )
    files: dict[str, Content] = attrs.Factory(dict)
    """Everything in the archive but the build file, by name: bytes, or a path to read them from."""
    build_file: str = _NEW_BUILD_FILE
    """The name of the build file, which is `buildFile` before Vassal 3.5."""
    warnings: tuple[str, ...] = attrs.field(default=(), init=False)
    """Faults in the file that it was read from which Vassal would not forgive, and which writing mends."""

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Read a module or an extension, zipped or as a folder. Other files are read when they are needed."""
        if build_file := unzipped.build_file_in(path):
            document = read_xml(unzipped.read(path, build_file), Path(path, build_file))
            with reading(path):
                return cls.from_element(document.root, unzipped.other_files(path, build_file), build_file)
        with Archive(path) as archive:
            archive.expect("module")
            archive.weigh()
            build_file = _build_file(archive)
            document = read_xml(archive.read(build_file), f"{archive.path}/{build_file}")
            files = {name: Entry(archive, name) for name in archive.names if name != build_file}
        with reading(path):
            package = cls.from_element(document.root, files, build_file)
        package.warnings = (
            *(f"{build_file}, {warning}" for warning in document.warnings),
            *(f'the name "{name}" is stored in an old code page, not UTF-8' for name in archive.legacy_names),
        )
        return package

    @classmethod
    def from_element(
        cls, root: Element, files: Mapping[str, Content] | None = None, build_file: str = _NEW_BUILD_FILE
    ) -> Self:
        """The module or extension with this XML, with nothing added or lost."""
        package = from_element(root) if root.tag in CLASSES else Module._read(root)
        if not isinstance(package, Package) or not (
            root.tag in CLASSES or "VassalVersion" in root.attributes
        ):
            raise InputError(f"the build file starts with <{root.tag}>, so it is no module or extension")
        if not isinstance(package, cls):
            raise InputError(
                f"this is a Vassal {type(package).__name__.lower()}, not the {cls.__name__.lower()} wanted"
            )
        package.files, package.build_file, package.warnings = dict(files or {}), build_file, ()
        return package

    @property
    def images(self) -> list[str]:
        """The names by which pieces and components refer to its images."""
        return [name.removeprefix(IMAGES) for name in self.files if name.startswith(IMAGES)]

    def add_file(self, name: str, content: bytes | str | Path) -> str:
        """Add a file, given as bytes, as text or as the Path of one. Returns its name."""
        if not name or "\\" in name or {"", ".", ".."} & set(name.split("/")) or name in BUILD_ENTRIES:
            raise InputError(f'"{name}" cannot be the name of a file in a module')
        self.files[name] = content.encode("utf-8") if isinstance(content, str) else content
        return name

    def add_image(self, name: str, content: bytes | str | Path) -> str:
        """Add an image, given as bytes, as SVG text or as the Path of one. Returns its name."""
        if isinstance(content, str) and not (name.endswith(".svg") and "<" in content):
            raise InputError(
                f'"{name}": text is taken for SVG, whose name ends in .svg; give a file as a Path'
            )
        return self.add_file(IMAGES + name, content).removeprefix(IMAGES)

    def path_to(self, target: Component) -> str:
        """Vassal's path to a component, as extensions and the place-marker trait name one."""
        return path_of(self.route_to(target)[1:])

    def assign_ids(self) -> None:
        """Give each new slot and marker its piece id. Writing does this too."""
        if next_free := assign_ids(self, self._id_prefix()):
            self.next_gpid = max(self.next_gpid, next_free)

    def update_metadata(self) -> None:
        """Rewrite the file from which Vassal's module manager takes the name, version and description."""
        old = self.files.get(self._metadata_entry, b"")
        self.files[self._metadata_entry] = metadata_xml(self._metadata_fields(), translations_in(old))
        self.build_file = build_file_for(self.vassal_version) or self.build_file

    def write(self, path: StrPath) -> None:
        """Write the archive, whole or not at all. The same module always gives the same bytes."""
        self.assign_ids()
        if self.stored is None or self._metadata_fields() != type(self)._read(self.stored)._metadata_fields():
            self.update_metadata()
        try:
            write_archive(path, self._entries())
        except (codec.UnwritableError, InputError) as error:
            try:
                self.to_element()  # slower, and gives the whole way to a value that cannot be written
            except InputError as named:
                raise named from None
            raise (error if isinstance(error, InputError) else InputError(str(error), path)) from None

    def _entries(self) -> Iterator[tuple[str, Content | Iterator[bytes]]]:
        yield self.build_file, xml_chunks(cast(Component, self), methodcaller("_parts"))
        yield from ((name, self.files[name]) for name in sorted(self.files) if name != self.build_file)

    def _id_prefix(self) -> str:
        return ""

    def _metadata_fields(self) -> dict[str, str]:
        return {
            "version": self.version,
            "VassalVersion": self.vassal_version,
            "description": self.description,
        }


@component(".GameModule")
class Module(Package):
    """A module. A new one has everything that Vassal expects but maps and pieces."""

    _metadata_entry = "moduledata"

    name: str = xml(TEXT, "name", "Unnamed module", "The game's name, which saved games must match.")
    other1: str = xml(TEXT, "ModuleOther1", "", "Free text, for the property `ModuleOther1`.")
    other2: str = xml(TEXT, "ModuleOther2", "", "Free text, for the property `ModuleOther2`.")

    def _usual_children(self) -> list[Component]:
        return [
            *(c.CommandEncoder(), c.HelpMenu(), c.PlayerRoster(), c.GlobalOptions(), c.PieceImages()),
            *(
                c.GlobalProperties(),
                c.Messages(),
                c.Prototypes(),
                c.Chatter(),
                c.KeyNamer(),
                c.Translations(),
            ),
        ]

    def _metadata_fields(self) -> dict[str, str]:
        return super()._metadata_fields() | {"extra1": self.other1, "extra2": self.other2, "name": self.name}


CLASSES["VASSAL.launch.BasicModule"] = Module


@component(".module.ModuleExtension")
class Extension(Package):
    """Components that are added to a module when its file is in the folder `<module>_ext`."""

    _metadata_entry = "extensiondata"

    vassal_version: str = xml(TEXT, "vassalVersion", VASSAL_VERSION, "The Vassal that it is for.", absent="")
    module: str = xml(TEXT, "module", "", "The name of the module that it extends.")
    module_version: str = xml(TEXT, "moduleVersion", "0.0", "The oldest version of the module that it suits.")
    any_module: bool = xml(BOOLEAN, "anyModule", False, "It can be used with any module.")
    id: str = xml(
        TEXT, "extensionId", "", "A few letters that set its piece ids apart from other extensions'."
    )

    @classmethod
    def of(cls, module: Module, id: str, *, version: str = "0.0", description: str = "") -> Self:
        """An empty extension of a module."""
        return cls(
            module=module.name, module_version=module.version, id=id, version=version, description=description
        )

    def extend(self, module: Module, parent: Component, child: C) -> C:
        """Add a component to the module itself or to one of its components, and return it."""
        home = parent._home_for(type(child))
        if home is None:
            raise TypeError(f"{child.label} cannot go in {parent.label}")
        self.add(c.ExtensionElement(target="" if home is module else module.path_to(home), children=[child]))
        return child

    def update_metadata(self) -> None:
        """Rewrite the files from which Vassal's module manager learns of it and of its module."""
        super().update_metadata()
        module = {"version": self.module_version, "VassalVersion": self.vassal_version, "name": self.module}
        self.files["moduledata"] = metadata_xml(module)

    def _id_prefix(self) -> str:
        return f"{self.id}:" if self.id else ""

    def _metadata_fields(self) -> dict[str, str]:
        return super()._metadata_fields() | {"universal": BOOLEAN.encode(self.any_module)}


def translations_in(metadata: Content) -> list[Element]:
    """The name and description in other languages, which only the metadata file holds."""
    try:
        return [one for one in read_xml(bytes_of(metadata), "").root.children if "lang" in one.attributes]
    except InputError:
        return []


def _build_file(archive: Archive) -> str:
    """The build file. Of two, Vassal reads the one that suits the version in the metadata."""
    present = [name for name in BUILD_ENTRIES if name in archive]
    metadata = next((name for name in ("extensiondata", "moduledata") if name in archive), None)
    if len(present) == 1 or metadata is None:
        return present[-1]
    version = archive.read(metadata).partition(b"<VassalVersion>")[2][:20].decode("latin-1")
    return build_file_for(version) or _NEW_BUILD_FILE


def build_file_for(version: str) -> str | None:
    """The only build file that Vassal looks for in a module of this version."""
    numbers = re.match(r"([0-9]{1,4})\.([0-9]{1,4})", version)
    if numbers is None:
        return None
    return _OLD_BUILD_FILE if (int(numbers[1]), int(numbers[2])) < (3, 5) else _NEW_BUILD_FILE
