"""Ids and secrets."""

import base64
import hashlib
import re
import secrets

from nodice.store import Links

SHORTEST_KEY = 16

_PLAUSIBLE = re.compile(r"[\w-]{1,64}", re.ASCII)


def new_table_id() -> str:
    return secrets.token_hex(6)


def table_id_for(gm_token: str) -> str:
    return digest(f"table {gm_token}")[:12]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_for(key: str | None, *purpose: str) -> str:
    """The same token whenever a request is sent again with its key, though neither is stored.

    Whoever knows the key has the token, so a key that is short enough to guess counts as none.
    """
    if key is None or len(key) < SHORTEST_KEY:
        return new_token()
    made = hashlib.sha256(" ".join([*purpose, key]).encode()).digest()
    return base64.urlsafe_b64encode(made[:24]).decode()


def new_link_secret() -> str:
    """128 bits: shorter than a token, to keep a QR code coarse."""
    return secrets.token_urlsafe(16)


def new_links() -> Links:
    return Links(invite=new_link_secret(), watch=new_link_secret())


def plausible(text: str) -> bool:
    """Whether this could be one of our ids or secrets, and so is fit to look up."""
    return _PLAUSIBLE.fullmatch(text) is not None


def digest(secret: str | bytes) -> str:
    """Our secrets are long and random, so a fast hash without salt is enough."""
    data = secret.encode(errors="replace") if isinstance(secret, str) else secret
    return hashlib.sha256(data).hexdigest()[:32]
