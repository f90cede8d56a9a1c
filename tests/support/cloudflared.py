"""A stand-in for `cloudflared` and the service behind it, all on loopback.

Run as a program, it logs as cloudflared does, and passes HTTPS and sockets on to `--url` with the
headers that Cloudflare adds. Each run takes the next line of its script, and a name of its own.
"""

import argparse
import asyncio
import json
import os
import shutil
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

DOMAIN = "tunnel.test"
VISITOR = "X-Stand-In-Visitor"
"""A test names the address that its visitor is to have come from, as all come from loopback."""


def without_cloudflared():
    """An environment in which the real one cannot be found."""
    folders = [path for path in os.get_exec_path() if not shutil.which("cloudflared", path=path)]
    return {"PATH": os.pathsep.join(folders)}


class StandIn:
    """`script` says what each run does: "serve", "hang" or "fail". After its end, runs serve.

    With "no-udp", a run connects only if it is told to use HTTP/2.
    """

    def __init__(self, folder, *script):
        import trustme

        self.folder = folder
        folder.mkdir(exist_ok=True)
        authority = trustme.CA()
        certificate = authority.issue_cert(f"*.{DOMAIN}")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "certificate.pem")
        self.trust = ssl.create_default_context()
        authority.configure_trust(self.trust)
        (folder / "script").write_text(" ".join(script))
        command = f'"{sys.executable}" -I "{__file__}" "{folder}"'
        if sys.platform == "win32":
            self.program = folder / "cloudflared.bat"
            self.program.write_text(f"@{command} %*")
        else:
            self.program = folder / "cloudflared"
            self.program.write_text(f'#!/bin/sh\nexec {command} "$@"')
            self.program.chmod(0o755)
        # Nothing else is on PATH, so that no test can start the real one.
        self.environment = {"PATH": str(folder), "NODICE_SHARE_WAIT": "0"}

    def runs(self):
        """For each so far, its `pid`, `host`, `port`, `url`, `protocol` and `origin`."""
        return [json.loads(path.read_text()) for path in sorted(self.folder.glob("*.run"))]

    def cut_off(self):
        """The latest run loses its connections and stays alive, as after a laptop's sleep."""
        (self.folder / f"{len(self.runs()) - 1}.cut").touch()

    def client(self, **headers):
        """Someone on the internet, who has the latest address."""
        import httpx

        run = self.runs()[-1]
        return httpx.Client(
            base_url=f"https://127.0.0.1:{run['port']}",
            headers={"Host": urlsplit(run["url"]).netloc, **headers},
            verify=self.trust,
            event_hooks={"request": [lambda r: r.extensions.update(sni_hostname=run["host"])]},
            timeout=30,
            trust_env=False,
        )


def log(level, text):
    print(f"2026-01-01T00:00:00Z {level} {text}", file=sys.stderr, flush=True)


def with_cloudflares_headers(head):
    """One request to a connection, so that each gets them."""
    first, *lines = head.decode("latin-1").split("\r\n")[:-2]
    headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
    visitor = headers.pop(VISITOR.lower(), "203.0.113.7")
    forwarded = filter(None, [headers.get("x-forwarded-for"), visitor])
    headers |= {
        "cf-connecting-ip": visitor,
        "x-forwarded-for": ",".join(forwarded),
        "x-forwarded-proto": "https",
        "connection": "Upgrade" if "upgrade" in headers else "close",
    }
    return "\r\n".join([first, *map(": ".join, headers.items()), "", ""]).encode("latin-1")


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def serve(folder, origin, protocol):
    number = len(list(folder.glob("*.run")))
    behaviour = [*(folder / "script").read_text().split()[number:], "serve"][0]

    async def pass_on(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            from_origin, to_origin = await asyncio.open_connection(origin.hostname, origin.port)
            to_origin.write(with_cloudflares_headers(head))
            await asyncio.gather(pipe(reader, to_origin), pipe(from_origin, writer))
        writer.close()

    async def readiness(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        status = 503 if (folder / f"{number}.cut").exists() else 200
        writer.write(b"HTTP/1.0 %d \r\n\r\n" % status)
        writer.close()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem")
    edge = await asyncio.start_server(pass_on, "127.0.0.1", 0, ssl=tls)
    metrics = await asyncio.start_server(readiness, "127.0.0.1", 0)
    host, port = f"run-{number}.{DOMAIN}", edge.sockets[0].getsockname()[1]
    url = f"https://{host}:{port}"

    log("INF", f"Thank you for trying Cloudflare Tunnel. See https://www.{DOMAIN}/terms/")
    log("INF", f"Requesting new quick Tunnel on {DOMAIN}...")
    if behaviour != "fail":
        log("INF", "|  Your quick Tunnel has been created! Visit it at:  |")
        log("INF", f"|  {url}                                            |")
        log("INF", f"Starting metrics server on 127.0.0.1:{metrics.sockets[0].getsockname()[1]}")
    run = {"pid": os.getpid(), "host": host, "port": port, "url": url, "origin": origin.geturl()}
    (folder / "run").write_text(json.dumps(run | {"protocol": protocol}))
    (folder / "run").rename(folder / f"{number}.run")
    if behaviour == "fail":
        sys.exit(
            f'failed to request quick Tunnel: Post "https://api.{DOMAIN}/tunnel": no such host'
        )
    if behaviour == "serve" or (behaviour, protocol) == ("no-udp", "http2"):
        log("INF", f"Registered tunnel connection connIndex=0 protocol={protocol}")
    await edge.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", type=urlsplit, required=True)
    parser.add_argument("--config", type=argparse.FileType(), required=True)
    parser.add_argument("--metrics", choices=["127.0.0.1:0"])
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--protocol", choices=["auto", "http2", "quic"], default="quic")
    options = parser.parse_args()
    asyncio.run(serve(options.folder, options.url, options.protocol))
