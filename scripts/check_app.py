"""Use the single program as a GM would, from the first double click to Quit, and as a command."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from scripts.check_pages import PATIENCE_SECONDS, browser_at, check_pages
from tests.support.console import close_console, let_children_hear_the_console_close


class Running:
    """Its output goes to a file: a pipe would stay open for as long as anything that it started."""

    def __init__(self, command: list[Path | str], folder: Path, env: dict[str, str]) -> None:
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as output:
            self._output = Path(output.name)
            self._process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    def output_at_end(self) -> str:
        status, output = self._process.wait(PATIENCE_SECONDS), self._output.read_text("utf-8")
        assert status == 0 and "Traceback" not in output, output
        return output

    def close_window(self) -> None:
        close_console(self._process.pid)
        self._process.wait(PATIENCE_SECONDS)
        assert "Traceback" not in (output := self._output.read_text("utf-8")), output

    def kill(self) -> None:
        if self._process.poll() is None:
            print(self._output.read_text("utf-8"))
            # The program unpacks itself, and then runs as its own child.
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
            self._process.kill()


class Computer:
    """A folder for the tables, and a browser that only notes the links that it is to open."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        self._opened = folder / "opened.txt"
        self._opened.touch()
        browser = folder / "browser.bat"
        windows, others = f'@>>"{self._opened}" echo %1', f'#!/bin/sh\necho "$1" >>"{self._opened}"'
        browser.write_text(windows if sys.platform == "win32" else others)
        browser.chmod(0o755)
        ours = {"BROWSER": browser, "NODICE_DB": folder / "tables.sqlite", "NODICE_PORT": 0}
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("NODICE_", "PYTHON"))}
        self._environment = inherited | {name: str(value) for name, value in ours.items()}

    def start(self, *arguments: str) -> Running:
        return Running([self.program, *arguments], self.folder, self._environment)

    def run(self, *arguments: str) -> str:
        return self.start(*arguments).output_at_end()

    def link(self, number: int) -> str:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(links := self._opened.read_text().split()) < number:
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.1)
        return links[number - 1]


def check_double_clicks(computer: Computer) -> None:
    first = computer.start()
    try:
        url, _, code = computer.link(1).partition("/host#")
        with browser_at(url) as browser:
            browser.post("/host", json={"code": code})
        check_pages(url)

        assert "running already" in computer.run()
        same_url, _, next_code = computer.link(2).partition("/host#")
        assert same_url == url
        with browser_at(url) as another_browser:
            another_browser.post("/host", json={"code": next_code})
            assert "Open as GM" in another_browser.get("/").text
            another_browser.post("/host/quit")
        first.output_at_end()
    finally:
        first.kill()
    assert not (computer.folder / "tables.sqlite-wal").exists()


def check_closed_window(computer: Computer) -> None:
    log = computer.folder / "tables.sqlite-wal"
    running = computer.start()
    try:
        computer.link(3)
        assert log.exists()
        running.close_window()
    finally:
        running.kill()
    assert not log.exists()


def check_commands(computer: Computer) -> None:
    assert len(json.loads(computer.run("tables", "--json", "--no-links"))) == 3
    assert "Zoë ♠ 龍" in computer.run("initiative", "Zoë ♠ 龍=5", "Bo=6")
    assert "Goblin" in computer.run("monsters", "goblin")
    assert "%" in computer.run("simulate", "--sessions", "400", "--workers", "2")


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        computer = Computer(program, Path(folder))
        check_double_clicks(computer)
        check_closed_window(computer)
        check_commands(computer)
    print(f"{program.name} ({program.stat().st_size / 1e6:.0f} MB) plays, and is the command line.")


if __name__ == "__main__":
    let_children_hear_the_console_close()
    main()
