"""Build the single program for the system that this runs on."""

import argparse
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src/nodice"

# Libraries look for these, and would bring them along from a developer's environment.
LEFT_OUT = [
    "_pytest",
    "cffi",
    "cryptography",
    "hypothesis",
    "mypy",
    "psycopg",
    "psycopg_binary",
    "setuptools",
    "tkinter",
    "trio",
    "werkzeug",
    "wsproto",
]


def data_files() -> list[Path]:
    """All that is not imported. Alembic reads its migrations as files."""
    return [
        path
        for path in PACKAGE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
        if path.suffix != ".py" or "migrations" in path.parts
    ]


def licences() -> str:
    """Ours, and those of Python and the libraries inside, which ask to be passed on with them."""
    texts = [path.read_text("utf-8") for name in ("LICENSE", "NOTICE") for path in ROOT.glob(name)]
    python = [
        Path(sys.base_prefix, "LICENSE.txt"),
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
    ]
    texts += [f"Python\n\n{path.read_text('utf-8')}" for path in python if path.exists()]
    for line in (ROOT / "requirements/run.txt").read_text().splitlines():
        needed = Requirement(line)
        if not needed.marker or needed.marker.evaluate():
            library = distribution(needed.name)
            files = [file for file in library.files or () if _is_licence(file.name)]
            own = [Path(file.locate()).read_text("utf-8", "replace") for file in files]
            texts.append("\n\n".join([f"{library.name} {library.version}", *own]))
    return f"\n{'=' * 80}\n".join(texts)


def _is_licence(name: str) -> bool:
    return name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "NOTICE"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist")
    output = parser.parse_args().output
    with TemporaryDirectory() as work:
        PyInstaller.__main__.run(
            [
                str(ROOT / "packaging/program.py"),
                *("--name=nodice", "--onefile", "--noupx", "--noconfirm", "--log-level=WARN"),
                *(f"--distpath={output}", f"--workpath={work}", f"--specpath={work}"),
                f"--additional-hooks-dir={ROOT / 'packaging'}",
                # These import by name: workers their jobs, the others their back ends.
                *(f"--collect-submodules={name}" for name in ("nodice", "ijson", "uvicorn")),
                *(f"--exclude-module={name}" for name in LEFT_OUT),
                *(f"--add-data={p}:{p.parent.relative_to(PACKAGE.parent)}" for p in data_files()),
            ]
        )
    (output / "LICENSES.txt").write_text(licences(), "utf-8")


if __name__ == "__main__":
    main()
