"""Install No Dice away from the checkout, from a wheel and from a git URL, and see it run."""

import re
import sqlite3
import subprocess
import sys
import tempfile
import venv
from contextlib import closing
from pathlib import Path

from scripts.check_pages import check_pages

ROOT = Path(__file__).resolve().parents[1]


def run(*command: object, cwd: Path) -> None:
    subprocess.run([str(part) for part in command], cwd=cwd, check=True)


def check_server(program: Path, database: Path) -> None:
    # A database from before the first migration, so that the migrations must be there.
    with closing(sqlite3.connect(database)) as old:
        old.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    command = [program, "serve", "--no-browser", "--port", "0", "--db", database]
    with subprocess.Popen(
        command, cwd=database.parent, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "the server did not start"
            check_pages(address[0])
        finally:
            server.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(
            sys.executable,
            "-m",
            "build",
            "--quiet",
            "--wheel",
            "--outdir",
            folder,
            ROOT,
            cwd=folder,
        )
        (wheel,) = folder.glob("*.whl")
        # No extras and no development tools, so that a missing dependency shows.
        venv.create(folder / "env")
        pip = [sys.executable, "-m", "pip", "--python", folder / "env/bin/python", "--quiet"]
        pip.append("--disable-pip-version-check")
        for number, source in enumerate([wheel, f"git+{ROOT.as_uri()}"]):
            run(
                *pip,
                "install",
                "--no-compile",
                "-c",
                ROOT / "requirements/run.txt",
                source,
                cwd=folder,
            )
            run(folder / "env/bin/nodice", "initiative", "Ada=5.25", "Bo=6", cwd=folder)
            check_server(folder / "env/bin/nodice", folder / f"{number}.sqlite")
            run(*pip, "uninstall", "--yes", "nodice", cwd=folder)
            print(f"Installed from {source}, it runs.")


if __name__ == "__main__":
    main()
