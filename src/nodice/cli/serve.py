"""`nodice serve`."""

import os
import sys
import threading
from typing import Annotated

import typer

from nodice.cli.hosting import (
    DEFAULT_PORT,
    LOOPBACK,
    DatabaseOption,
    PortOption,
    PublicUrlOption,
    opened,
)


def serve(
    port: PortOption = DEFAULT_PORT,
    host: Annotated[
        str | None,
        typer.Option(envvar="NODICE_HOST", help="The address to listen on. By default, loopback."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", envvar="NODICE_LAN", help="Let phones on this network join.")
    ] = False,
    db: DatabaseOption = None,
    public_url: PublicUrlOption = None,
    host_key: Annotated[
        str | None,
        typer.Option(envvar="NODICE_HOST_KEY", help="A password for starting tables."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="NODICE_NO_BROWSER", help="Open no browser.")
    ] = False,
    no_rate_limit: Annotated[
        bool,
        typer.Option(
            "--no-rate-limit", envvar="NODICE_NO_RATE_LIMIT", help="Take requests at any rate."
        ),
    ] = False,
) -> None:
    """Run the table server."""
    from nodice.server.addresses import EVERY_ADDRESS, announced_url
    from nodice.server.app import create_app
    from nodice.server.process import listen, run
    from nodice.server.settings import Settings, http_url, origin_of

    host = host or (EVERY_ADDRESS[0] if lan else LOOPBACK)
    public_url = origin_of(public_url) if public_url else None
    with listen(host, port) as listener, opened(db, create=True, check=True) as store:
        port = listener.getsockname()[1]
        settings = Settings(host, port, public_url, host_key, rate_limit=not no_rate_limit)
        here = http_url(LOOPBACK if host in EVERY_ADDRESS else host, port)

        def ready() -> None:
            print(f"No Dice is running at {here}")
            if shared := announced_url(settings):
                print(f"Other devices find it at {shared}")
            elif settings.loopback_only:
                print("Only this computer can reach it. To let phones join, add --lan.")
            else:
                print("This computer is on no network, so no phone can join yet.")
            print(f"Tables are kept in {store}. Press Ctrl+C to stop.", flush=True)
            if not no_browser:
                _open_browser(here)

        run(create_app(store, settings), listener, ready)


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser in this terminal.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_screen or "BROWSER" in os.environ:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
