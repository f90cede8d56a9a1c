"""One run of the server, as its host sees it in the console."""

import socket
import threading
from collections.abc import Callable

from nodice.cli.startup import served
from nodice.hosting.desktop import open_browser, say, when_console_closes
from nodice.hosting.keys import HostKeys
from nodice.hosting.tunnel import Status
from nodice.server.app import create_app
from nodice.server.process import run
from nodice.server.reach import Host, Reach
from nodice.server.settings import Settings
from nodice.text import tidy


class Serving:
    """`publish` is given each one-time link to the host's powers as it becomes the next."""

    def __init__(self, settings: Settings, publish: Callable[[str], None] | None) -> None:
        self._settings = settings
        self._publish = publish
        self._host = Host(Reach(settings, _tell_of_tunnel), HostKeys(self._publish_link))

    def run(self, listener: socket.socket, database: str | None, *, browser: bool) -> None:
        with when_console_closes(self._host.quitting.set), served(database) as store:

            def ready() -> None:
                say(
                    f"No Dice is running at {self._settings.own_url}",
                    f"The host's link, which works once: {self._link}",
                    self._who_can_reach_it(),
                    f"Tables are kept in {store}. Press Ctrl+C to stop.",
                )
                self._publish_link()
                if browser:
                    threading.Thread(target=open_browser, args=(self._link,), daemon=True).start()

            run(create_app(store, self._settings, self._host), self._host, listener, ready)

    @property
    def _link(self) -> str:
        return f"{self._settings.own_url}/host#{self._host.keys.code}"

    def _publish_link(self) -> None:
        if self._publish:
            self._publish(self._link)

    def _who_can_reach_it(self) -> str:
        reach = self._host.reach
        if url := self._settings.public_url or reach.wifi_url():
            return f"Other devices find it at {url}"
        if reach.tunnel:
            return "Opening a tunnel for friends on the internet."
        if reach.wifi:
            return "This computer is on no network, so no phone can join yet."
        return "Only this computer can reach it. A table's invite panel lets others in."


def _tell_of_tunnel(status: Status) -> None:
    if status.url:
        say(
            f"Friends on the internet find it at {status.url}",
            "They need a table's invite. Play passes through Cloudflare, which promises nothing.",
        )
    else:
        say(f"The tunnel is down, and will be tried again. {tidy(status.complaint)}".strip())
