"""A stand-in for Discord's webhooks on loopback. Every server that a test starts posts to it."""

import json
import secrets
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

POSTS_A_WINDOW, WINDOW_SECONDS = 5, 2


class Channel:
    """`faults` are the rules that were broken. `status` and `answering` make trouble."""

    def __init__(self):
        self.token = secrets.token_urlsafe(51)
        self.webhook = f"https://discord.com/api/webhooks/123456789012345678/{self.token}"
        self.posts, self.faults, self.queries = [], [], []
        self.status = 200  # or "cut", to hang up
        self.retry_after = 1.5
        self.answering = threading.Event()
        self.answering.set()
        self._window_ends = self._barred_until = self._left = 0
        self._lock = threading.Lock()

    @property
    def lines(self):
        return "\n".join(self.posts).splitlines()

    def has(self, text):
        return any(text in post for post in self.posts)

    def take(self, post, query):
        with self._lock:
            self.queries.append(query)
            now = time.monotonic()
            if now >= self._window_ends:
                self._window_ends, self._left = now + WINDOW_SECONDS, POSTS_A_WINDOW
            if now < self._barred_until or not self._left:
                self.faults.append("too soon")
                return 429, {}, {"retry_after": WINDOW_SECONDS}
            if self.status == 429:
                self._barred_until = now + self.retry_after
                return 429, {}, {"retry_after": self.retry_after, "global": False}
            if self.status != 200:
                return self.status, {"Location": f"/api/webhooks/1/{self.token}?redirected=1"}, {}
            if not 0 < len(post["content"].strip().encode("utf-16-le")) // 2 <= 2_000:
                self.faults.append("wrong length")
                return 400, {}, {"code": 50035}
            if post.get("allowed_mentions") != {"parse": []}:
                self.faults.append("may mention")
            self.posts.append(post["content"])
            self._left -= 1
            limits = {"Remaining": self._left, "Reset-After": f"{self._window_ends - now:.3f}"}
            return 200, {f"X-RateLimit-{name}": value for name, value in limits.items()}, post


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, answer = 404, {}, {"message": "Unknown Webhook", "code": 10015}
        if channel := self.server.channels.get(url.path.rpartition("/")[2]):
            status, headers, answer = channel.take(post, dict(parse_qsl(url.query)))
            channel.answering.wait(60)
        if status == "cut":
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api"
        self.channels = {}

    def new_channel(self):
        channel = Channel()
        self.channels[channel.token] = channel
        return channel


@cache
def stand_in():
    server = StandIn()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
