"""Starts and ends the two processes behind an `Engine`: a virtual display, and Vassal under our driver."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

SOURCES = sorted((Path(__file__).parent / "java").glob("*.java"))
LIGHT_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]


def why_unavailable() -> str | None:
    """Why the real engine cannot run here, or None if it can."""
    if not os.environ.get("VASSAL_CLASSPATH"):
        return "needs the real Vassal engine: set VASSAL_CLASSPATH"
    missing = [tool for tool in ("java", "javac", "Xvfb") if not shutil.which(tool)]
    return f"the real Vassal engine needs {' and '.join(missing)}" if missing else None


def _classpath() -> str:
    """Vassal and the driver, which is compiled once for each version of its sources."""
    vassal = os.environ["VASSAL_CLASSPATH"]
    digest = hashlib.sha256(b"".join([vassal.encode(), *(path.read_bytes() for path in SOURCES)]))
    classes = Path(__file__).parent / "__pycache__" / f"driver-{digest.hexdigest()[:16]}"
    if not classes.exists():
        classes.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=classes.parent) as scratch:
            built = Path(scratch, "classes")
            flags = [f"-J{flag}" for flag in LIGHT_JVM]
            subprocess.run(["javac", *flags, "-proc:none", "-cp", vassal, "-d", built, *SOURCES], check=True)
            try:
                built.rename(classes)
            except OSError:
                if not classes.exists():  # otherwise another test run got there first
                    raise
    return os.pathsep.join([str(classes), vassal])


@contextmanager
def _running(command: Sequence[str], **options) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def vassal(
    module: Path, extensions: Sequence[Path], screen: tuple[int, int], paint: bool
) -> Iterator[tuple[subprocess.Popen, Path]]:
    """The driver's process, with a display and a home folder of its own, and the file of its diagnostics.

    Should this process be killed, the driver ends with its input and the display with its last client.
    """
    classpath = _classpath()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vkit-engine-")))
        copy = shutil.copy(module, home / "module.vmod")
        (home / "module_ext").mkdir()
        for extension in extensions:
            shutil.copy(extension, home / "module_ext")
        (home / "logback.xml").write_text('<configuration><root level="warn"/></configuration>', "utf-8")
        diagnostics = home / "diagnostics.txt"
        errors = stack.enter_context(diagnostics.open("wb"))
        size = "{}x{}x24".format(*screen)
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-terminate"]
        display = stack.enter_context(_running(xvfb, stderr=subprocess.DEVNULL)).stdout.readline().strip()
        settings = {
            "user.home": home,
            "java.io.tmpdir": home,
            "user.language": "en",
            "logback.configurationFile": home / "logback.xml",
            "driver.noop": shutil.which("true"),
            "driver.paint": str(paint).lower(),
        }
        command = [
            *("java", *LIGHT_JVM, "-Xmx1g", "-cp", classpath),
            *(f"-D{name}={value}" for name, value in settings.items()),
            *("Driver", str(copy), *(path.stem for path in SOURCES if path.stem.endswith("Commands"))),
        ]
        environment = {**os.environ, "DISPLAY": f":{display}"}
        java = _running(command, stdin=subprocess.PIPE, stderr=errors, env=environment)
        yield stack.enter_context(java), diagnostics
