"""Finds an installed Vassal, and the Java that runs it."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from vkit.base.errors import InputError
from vkit.base.files import StrPath

_JARS = ("Vengine.jar", "lib/Vengine.jar", "Contents/Resources/Java/Vengine.jar")
_USUAL = ("~", "~/Applications", "/Applications", "/opt", "/usr/local", "/usr/share", "/usr/share/java")


def classpath(folder: StrPath | None = None) -> str:
    """The jars of the Vassal in a folder; else `VASSAL_CLASSPATH`; else those of the newest one found."""
    if folder is None and os.environ.get("VASSAL_CLASSPATH"):
        return os.environ["VASSAL_CLASSPATH"]
    homes = _installed() if folder is None else [Path(folder)]
    for jar in (home / name for home in homes for name in _JARS):
        if jar.is_file():
            return str(jar.parent.absolute() / "*")
    if folder is not None:
        raise InputError("this is not the folder of an installed Vassal: it has no lib/Vengine.jar", folder)
    raise InputError("no installed Vassal was found; give its folder, or set VASSAL_CLASSPATH to its lib/*")


def _installed() -> list[Path]:
    parents = [Path(os.path.expanduser(parent)) for parent in _USUAL]
    parents += [
        Path(os.environ[name]) for name in ("ProgramFiles", "ProgramFiles(x86)") if name in os.environ
    ]
    homes = [home for parent in parents for home in parent.glob("[Vv][Aa][Ss][Ss][Aa][Ll]*")]
    homes += [Path(path).resolve().parent for name in ("VASSAL.sh", "vassal") if (path := shutil.which(name))]
    return sorted(homes, key=lambda home: list(map(int, re.findall("[0-9]+", home.name))), reverse=True)


def java_tool(name: str) -> str:
    """The path of `java` or `javac`."""
    home = os.environ.get("JAVA_HOME")
    if path := (home and shutil.which(name, path=Path(home, "bin"))) or shutil.which(name):
        return path
    raise InputError(
        f"{name} was not found; install a JDK, version 17 or later. Vassal's own Java is not enough"
    )
