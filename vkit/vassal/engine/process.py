"""Starts and ends the processes behind an `Engine`: Vassal under our driver, and a virtual display."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from vkit.base.errors import InputError
from vkit.vassal.engine.installation import java_tool

_SOURCES = sorted((Path(__file__).parent / "java").glob("*.java"))
_LIGHT_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]


def _compiled(vassal: str, sources: Sequence[Path]) -> Path:
    """The driver's classes, which are compiled once for each Vassal and version of the sources."""
    from platformdirs import user_cache_path

    digest = hashlib.sha256(b"".join([os.fsencode(vassal), *(path.read_bytes() for path in sources)]))
    classes = user_cache_path("vkit", ensure_exists=True) / f"driver-{digest.hexdigest()[:16]}"
    if not classes.exists():
        with tempfile.TemporaryDirectory(dir=classes.parent) as scratch:
            built = Path(scratch, "classes")
            flags = [*(f"-J{flag}" for flag in _LIGHT_JVM), "-proc:none", "-encoding", "UTF-8", "-cp", vassal]
            command = [java_tool("javac"), *flags, "-d", str(built), *map(str, sources)]
            javac = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if javac.returncode:
                cause = javac.stderr.strip().partition("\n")[0]
                raise InputError(f"the driver needs Vassal 3.7 and Java 17 or later; javac says: {cause}")
            try:
                built.rename(classes)
            except OSError:
                if not classes.exists():  # otherwise another run got there first
                    raise
    return classes


@contextmanager
def _running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", errors="replace", **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
        with suppress(OSError), process:  # closes its pipes, in which a request may be left
            pass


@contextmanager
def _display(screen: tuple[int, int]) -> Iterator[dict[str, str]]:
    """The variables for a virtual display. Without Xvfb, Vassal's windows open on the real one."""
    if sys.platform in ("win32", "darwin") or (os.environ.get("DISPLAY") and not shutil.which("Xvfb")):
        yield {}
        return
    if not shutil.which("Xvfb"):
        raise InputError("there is no display for Vassal's windows; install Xvfb")
    size = "{}x{}x24".format(*screen)
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-terminate"]
    with _running(xvfb, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}


@contextmanager
def driver(
    vassal: str, module: Path, commands: Sequence[Path], screen: tuple[int, int], paint: bool
) -> Iterator[subprocess.Popen[str]]:
    """Vassal with a module open. The module's folder is its home, and gets its `diagnostics.txt`.

    Should this process be killed, the driver ends with its input and the display with its last client.
    """
    home, sources = module.parent, [*_SOURCES, *commands]
    classpath = os.pathsep.join([str(_compiled(vassal, sources)), vassal])
    (home / "logback.xml").write_text('<configuration><root level="warn"/></configuration>', "utf-8")
    settings = {
        "user.home": home,
        "java.io.tmpdir": home,
        "user.language": "en",
        "logback.configurationFile": home / "logback.xml",
        "driver.noop": shutil.which("true") or shutil.which("hostname"),
        "driver.paint": str(paint).lower(),
    }
    command = [
        *(java_tool("java"), *_LIGHT_JVM, "-Xmx2g", "-cp", classpath),
        *(f"-D{name}={value}" for name, value in settings.items()),
        *("Driver", str(module), *(path.stem for path in sources if path.stem.endswith("Commands"))),
    ]
    with ExitStack() as stack:
        errors = stack.enter_context((home / "diagnostics.txt").open("wb"))
        environment = os.environ | stack.enter_context(_display(screen))
        environment |= dict.fromkeys(("APPDATA", "LOCALAPPDATA"), str(home))  # Vassal's home on Windows
        yield stack.enter_context(_running(command, stdin=subprocess.PIPE, stderr=errors, env=environment))
