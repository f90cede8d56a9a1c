"""Run the tests under a Windows Python in Wine, then build nodice.exe and play a table against it.

Needs Debian and micromamba; installing what else is missing needs root. All that it sets up is
kept in build/windows, and used again. Arguments that are not named here go to pytest.
"""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "build/windows"
PYTHON = FOLDER / "python"
PREFIX = FOLDER / "wine"
VERSION = "3.12"
STEPS = ("tests", "app")

COMPILER = "x86_64-w64-mingw32-gcc"
DEBIAN_PACKAGES = {"wine": ["wine", "wine64"], COMPILER: ["gcc-mingw-w64-x86-64-win32"]}
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "python_version": VERSION,
    "python_full_version": f"{VERSION}.0",
}
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Each of the tests' hundreds of processes would compile all that it imports.
    "PYTHONDONTWRITEBYTECODE": "",
    # No .NET, no browser and no menus. With wbemprox, Python 3.12 crashes Wine 8.
    "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox,winemenubuilder.exe=",
}
# Wheels built with Rust ask this library for random bytes, and Wine 8 lacks it.
SHIM = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine says this whenever a server asks what kind of disk it is on.
NOISE = re.compile(rb"wine: Read access denied for device .*\n")


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True)


def wine(*command: object) -> bool:
    """Whether it went well. Wine's own console garbles a terminal, so it is given a pipe."""
    with subprocess.Popen(
        ["wine", *map(str, command)],
        cwd=ROOT,
        env=os.environ | WINE,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while output := process.stdout.read1():
            sys.stdout.buffer.write(NOISE.sub(b"", output))
            sys.stdout.buffer.flush()
    return process.returncode == 0


def python(*arguments: object) -> bool:
    return wine(PYTHON / "python.exe", *arguments)


def install_tools() -> None:
    if not shutil.which("micromamba"):
        sys.exit("The Windows Python comes from conda-forge. Install micromamba first.")
    missing = [
        n for tool, names in DEBIAN_PACKAGES.items() if not shutil.which(tool) for n in names
    ]
    if missing:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *missing)


def set_up_wine() -> None:
    shim = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if shim.exists():
        return
    if not wine("winecfg", "-v", "win10"):
        sys.exit("Wine could not be set up.")
    exports = FOLDER / "shim.def"
    exports.write_text(SHIM)
    run(COMPILER, "-shared", "-o", shim, exports)


def set_up_python() -> None:
    locked = (ROOT / "requirements/dev.txt").read_text()
    ready = PYTHON / f"{hashlib.sha256(locked.encode()).hexdigest()[:12]}.ready"
    if not ready.exists():
        shutil.rmtree(PYTHON, ignore_errors=True)
        where = ["--platform", "win-64", "--prefix", PYTHON, "--channel", "conda-forge"]
        run("micromamba", "create", "--quiet", "--yes", *where, f"python={VERSION}")
        shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # to Wine, this would hide `Lib`
        install_packages([Requirement(line) for line in locked.splitlines()])
        ready.touch()
    packages = PYTHON / "Lib/site-packages"
    shutil.copy(ROOT / "scripts/wine_kills.py", packages)
    (packages / "nodice.pth").write_text(f"Z:{ROOT / 'src'}\nimport wine_kills\n")
    # conda keeps SQLite and OpenSSL here, and only an activated environment would find them.
    WINE["WINEPATH"] = f"Z:{PYTHON / 'Library/bin'}"


def install_packages(locked: list[Requirement]) -> None:
    """From outside, as pip is slow in Wine. It would judge the markers as for Linux."""
    wanted = [
        f"{each.name}{each.specifier}"
        for each in locked
        if not each.marker or each.marker.evaluate(WINDOWS)
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    windows = ["--platform", "win_amd64", "--python-version", VERSION, "--ignore-requires-python"]
    run(*pip, *windows, "--target", PYTHON / "Lib/site-packages", *wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=STEPS, help="take just this step")
    options, for_pytest = parser.parse_known_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    install_tools()
    set_up_wine()
    set_up_python()
    passed = {}
    if options.only != "app":
        passed["tests"] = python("-m", "pytest", "--ignore", "tests/browser", *for_pytest)
    if options.only != "tests":
        built = python("packaging/build.py", "--output", "build/windows/dist")
        passed["app"] = built and python("-m", "scripts.check_app", "build/windows/dist/nodice.exe")
    for step, well in passed.items():
        print(f"Under Wine, {step}: {'passed' if well else 'FAILED'}")
    sys.exit(not all(passed.values()))


if __name__ == "__main__":
    main()
