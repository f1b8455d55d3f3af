"""Making and comparing modules with the standard library alone, so that vkit does not mark its own work."""

import difflib
import zipfile
from xml.etree import ElementTree

from vkit.vassal import source

BUILD_FILES = ("buildFile", "buildFile.xml")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">{}</svg>'


def zipped(path, entries):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return path


def module_xml(inside=""):
    root = "VASSAL.build.GameModule"
    return f'<{root} name="Test" version="1" VassalVersion="3.7.0">{inside}</{root}>'


def entries(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def elements(xml):
    """Each element's name, attributes, text and number of children. Only indentation is left out."""
    return [
        (one.tag, one.attrib, (one.text or "").strip() if len(one) else one.text or "", len(one))
        for one in ElementTree.fromstring(xml).iter()
    ]


def meaning(path):
    return {name: elements(data) if name in BUILD_FILES else data for name, data in entries(path).items()}


def built(folder):
    output = folder.parent / f"{folder.name}-built.vmod"
    source.read(folder).package.write(output)
    return output


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def snapshot(folder):
    """Every file's bytes, and None for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def sources(folder):
    """The text of each TOML file that is meant for people."""
    return {
        name: data.decode()
        for name, data in snapshot(folder).items()
        if name.endswith(".toml") and name != "unpacked.toml" and not name.startswith(("files/", "images/"))
    }


def changed_lines(before, after):
    """The lines removed and added between two results of `sources`."""
    return [
        line[0] + line[1:].strip()
        for name in sorted(before.keys() | after.keys())
        for line in list(
            difflib.unified_diff(before.get(name, "").split("\n"), after.get(name, "").split("\n"), n=0)
        )[2:]
        if line[0] in "+-"
    ]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
