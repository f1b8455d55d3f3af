"""Modules that vkit reads and Vassal does not open."""

import zipfile

from tests.vassal.components.samples import small

UNOPENABLE = {"bzip2": "bad-archive", "old build file": "bad-archive", "Latin-1": "bad-encoding"}


def unopenable(fault, folder):
    small().write(folder / "sound.vmod")
    path = folder / "faulty.vmod"
    with zipfile.ZipFile(folder / "sound.vmod") as sound, zipfile.ZipFile(path, "w") as faulty:
        for name in sound.namelist():
            data = sound.read(name)
            data = data.replace(b"Tank", b"T\xe4nk") if fault == "Latin-1" else data
            faulty.writestr(name.removesuffix(".xml") if fault == "old build file" else name, data)
        if fault == "bzip2":
            faulty.writestr("notes.txt", "notes", zipfile.ZIP_BZIP2)
    return path
