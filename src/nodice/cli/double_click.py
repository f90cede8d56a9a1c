"""The single program, started with no arguments: it serves, or leads to the copy that does."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from nodice.cli import main
from nodice.cli.database import default_database
from nodice.cli.options import DEFAULT_PORT
from nodice.errors import Refusal
from nodice.hosting import LOOPBACK
from nodice.hosting.desktop import open_browser, say
from nodice.hosting.instance import Instance
from nodice.hosting.listeners import listen
from nodice.paths import with_home

_PORTS_TO_TRY = 10


def double_click() -> None:
    instance = Instance(_data_folder())
    if link := instance.link_of_another():
        say(f"No Dice is running already. The host's link, which works once: {link}")
        open_browser(link)
        return
    os.environ.setdefault("NODICE_PORT", str(_free_port()))
    try:
        main(["serve"], instance.publish)
    except SystemExit as end:
        instance.release()
        # The window would close before the reason could be read.
        if end.code and sys.stdin and sys.stdin.isatty():
            with suppress(EOFError, OSError, KeyboardInterrupt):
                input("Press Enter to close this window.")
        raise


def _data_folder() -> Path:
    database = os.environ.get("NODICE_DB", "")
    if not database or "://" in database:
        return default_database().parent
    return with_home(database).parent


def _free_port() -> int:
    """With no terminal, nobody could name another. The usual one keeps old invites working."""
    for port in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
        with suppress(Refusal), listen(LOOPBACK, port):
            return port
    return 0
