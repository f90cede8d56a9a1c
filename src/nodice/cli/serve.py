"""`nodice serve`."""

from typing import Annotated

import typer

from nodice.cli.options import DEFAULT_PORT, DatabaseOption, PortOption, PublicUrlOption
from nodice.hosting import LOOPBACK


def serve(
    context: typer.Context,
    port: PortOption = DEFAULT_PORT,
    host: Annotated[
        str | None,
        typer.Option(envvar="NODICE_HOST", help="The address to listen on. By default, loopback."),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", envvar="NODICE_LAN", help="Let phones on this network join.")
    ] = False,
    lan_address: Annotated[
        str | None,
        typer.Option(
            envvar="NODICE_LAN_ADDRESS",
            metavar="ADDRESS",
            help="The one address of this computer at which phones are let in.",
        ),
    ] = None,
    share: Annotated[
        bool,
        typer.Option(
            "--share", envvar="NODICE_SHARE", help="Let friends join through Cloudflare's tunnel."
        ),
    ] = False,
    share_wait: Annotated[
        int,
        typer.Option(
            envvar="NODICE_SHARE_WAIT",
            min=0,
            max=300,
            metavar="SECONDS",
            help="How long the tunnel's new address gets to become known, before it is shown.",
        ),
    ] = 12,
    db: DatabaseOption = None,
    public_url: PublicUrlOption = None,
    host_key: Annotated[
        str | None,
        typer.Option(envvar="NODICE_HOST_KEY", help="A password for starting tables."),
    ] = None,
    anyone_may_start: Annotated[
        bool,
        typer.Option(
            "--anyone-may-start",
            envvar="NODICE_ANYONE_MAY_START",
            help="Let any visitor start or import a table.",
        ),
    ] = False,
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
    from nodice.cli.serving import Serving
    from nodice.hosting.listeners import listen
    from nodice.server.reach import installed_cloudflared
    from nodice.server.settings import Settings, origin_of

    if share:
        installed_cloudflared()
    public_url = origin_of(public_url) if public_url else None
    # The port is taken first of all, so that a second server touches nothing.
    with listen(host or LOOPBACK, port) as listener:
        settings = Settings(
            host=host or LOOPBACK,
            port=listener.getsockname()[1],
            public_url=public_url,
            host_key=host_key,
            anyone_may_start=anyone_may_start,
            rate_limit=not no_rate_limit,
            lan=lan and not host,
            lan_address=lan_address,
            share=share,
            share_wait=share_wait,
        )
        Serving(settings, context.obj).run(listener, db, browser=not no_browser)
