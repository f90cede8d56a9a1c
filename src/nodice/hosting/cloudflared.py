"""One run of Cloudflare's `cloudflared`, which lends a public HTTPS address to a local port."""

import http.client
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from nodice.hosting import LOOPBACK
from nodice.hosting.children import child
from nodice.hosting.desktop import FROZEN, system_environment
from nodice.messages import Message, _, sentences

_ANSWER_SECONDS = 5

# Alone in a box. The other addresses in its log, such as that of its terms, all have a path.
_PUBLIC_URL = re.compile(r"(https://[\w.-]+(?::\d+)?)[\s|]*$", re.ASCII)
_METRICS_PORT = re.compile(r"metrics server on 127\.0\.0\.1:(\d+)")
_CONNECTED = "Registered tunnel connection"
_COMPLAINT = re.compile(r"(?: ERR | FTL |^(?=failed ))(.+)")


def find() -> str | None:
    """On PATH; for the single program also beside it, and where Windows' installer puts it."""
    folders = os.get_exec_path()
    if FROZEN:
        folders.append(str(Path(sys.executable).parent))
        if programs := os.environ.get("PROGRAMFILES(X86)"):
            folders.append(str(Path(programs, "cloudflared")))
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


def how_to_get() -> Message:
    commands = {
        "win32": "winget install Cloudflare.cloudflared",
        "darwin": "brew install cloudflared",
    }
    command = commands.get(sys.platform)
    return sentences(
        _("This needs Cloudflare's free program cloudflared, which is not installed."),
        _("Get it from {address} and try again.", address="github.com/cloudflare/cloudflared"),
        command and _("This command installs it: {command}", command=command),
    )


@dataclass(slots=True)
class Run:
    """A running `cloudflared`, and what its log has told so far."""

    process: subprocess.Popen[str]
    url: str | None = None
    connected: bool = False
    complaint: str = ""
    metrics_port: int | None = None

    def read(self, log: IO[str]) -> None:
        with log:
            for line in log:
                self.connected |= _CONNECTED in line
                if found := _COMPLAINT.search(line):
                    self.complaint = found[1].strip()[:300]
                elif found := _METRICS_PORT.search(line):
                    self.metrics_port = int(found[1])
                elif found := _PUBLIC_URL.search(line):
                    self.url = self.url or found[1].lower()

    def has_lost_touch(self) -> bool:
        """Whether it hangs or has no connection left, as after a laptop's sleep. Blocks."""
        if self.metrics_port is None:
            return False
        metrics = http.client.HTTPConnection(LOOPBACK, self.metrics_port, _ANSWER_SECONDS)
        with closing(metrics):
            try:
                metrics.request("GET", "/ready")
                return metrics.getresponse().status == http.HTTPStatus.SERVICE_UNAVAILABLE
            except (OSError, http.client.HTTPException) as error:
                return isinstance(error, TimeoutError)


@contextmanager
def running(program: str, port: int, protocol: str) -> Iterator[Run]:
    """Run it for the length of the block. Raises OSError if it cannot be started."""
    with ExitStack() as stack:
        # Settings that the host keeps for a tunnel of their own must not send visitors elsewhere.
        config = Path(stack.enter_context(TemporaryDirectory()), "config.yml")
        config.write_text("no-autoupdate: true\n")
        environment = {k: v for k, v in system_environment().items() if not k.startswith("TUNNEL_")}
        addresses = ["--metrics", f"{LOOPBACK}:0", "--url", f"http://{LOOPBACK}:{port}"]
        options = ["--config", str(config), "--no-autoupdate", "--protocol", protocol]
        command = [program, "tunnel", *options, *addresses]
        # It is killed at the end: asked nicely, it would linger for 30 seconds.
        with child(command, environment) as process:
            run = Run(process)
            reader = threading.Thread(target=run.read, args=(process.stdout,), daemon=True)
            reader.start()
            stack.callback(reader.join, 1)
            yield run
