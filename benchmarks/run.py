"""Runs every benchmark, or those named, with vkit and its peers in an environment of their own.

pywargame needs Python 3.12 or later. That is this Python, or one on the PATH, or else conda-forge's.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE.parent / "build" / "bench"
PYTHON = HOME / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
BENCHMARKS = (
    "judge",
    "simulate",
    "hex_games",
    "inference",
    "build_module",
    "decode_log",
    "start_up",
    "many_games",
    "source_folders",
    "replay",
)


def recent_python():
    if sys.version_info >= (3, 12):
        return sys.executable
    for name in (f"python3.{minor}" for minor in range(15, 11, -1)):
        if shutil.which(name) and subprocess.run([name, "-V"], capture_output=True).returncode == 0:
            return name
    for tool in filter(shutil.which, ("micromamba", "mamba", "conda")):
        prefix = HOME / "python"
        subprocess.run([tool, "create", "-qy", "-p", prefix, "-c", "conda-forge", "python=3.12"], check=True)
        return prefix / ("python" if os.name == "nt" else "bin/python")
    sys.exit("The benchmarks need Python 3.12 or later, or micromamba or conda to fetch it.")


def install():
    """vkit is installed afresh and as a user gets it, so that its start-up is measured honestly."""
    if not PYTHON.parent.exists():
        subprocess.run([recent_python(), "-m", "venv", HOME / "venv"], check=True)
    pip = [PYTHON, "-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    subprocess.run([*pip, "-r", HERE / "requirements.txt", HERE.parent], check=True)


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(BENCHMARKS)}.")
    install()
    version = subprocess.run([PYTHON, "-V"], capture_output=True, encoding="utf-8").stdout.strip()
    print(f"{version}, {platform.system()} on {platform.machine()}, {os.cpu_count()} cores")
    for name in names or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        subprocess.run([PYTHON, HERE / f"{name}.py"], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
