"""See to it that the browser tests have a Chromium: one on PATH, Debian's, or Playwright's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The shell has no window to draw for each test, which saves most of their time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def find_chromium() -> str | None:
    """The path of a Chromium that is already here."""
    for name in NAMES:
        if path := shutil.which(name):
            return path
    # Asked in a process of its own, as Playwright cannot be started twice in one thread.
    question = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as p: print(p.chromium.executable_path)"
    )
    answer = subprocess.run([sys.executable, "-c", question], capture_output=True, text=True)
    path = answer.stdout.strip()
    return path if Path(path).is_file() else None


def install_from_debian() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(
            ["apt-get", "install", "-qq", "-y", "--no-install-recommends", NAMES[0]],
            env=unattended,
        )


def install_from_playwright() -> None:
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


def main() -> None:
    for install in (install_from_debian, install_from_playwright):
        if find_chromium():
            return
        install()
    if find_chromium():
        return
    if os.environ.get("CI"):
        sys.exit("No Chromium could be installed, and CI never skips the browser tests.")
    print("\n*** No Chromium could be installed: THE BROWSER TESTS WILL BE SKIPPED. ***\n")


if __name__ == "__main__":
    main()
