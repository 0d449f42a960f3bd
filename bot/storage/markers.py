"""Keyed markers, by which a person is recognised after they have been forgotten. One holds no id."""

import hmac
from sqlite3 import Connection


def marker_key(connection: Connection) -> bytes:
    """This database's own secret, which never changes."""
    [(key,)] = connection.execute("SELECT key FROM marker_key")
    return bytes(key)


def marker(key: bytes, purpose: str, guild_id: int, user_id: int) -> bytes:
    """One person's markers for two purposes, or in two servers, can't be linked without the key."""
    return hmac.digest(key, f"{purpose} {guild_id} {user_id}".encode(), "sha256")
