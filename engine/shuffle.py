"""A shuffle that depends on SHA-256 alone, so anyone with the seed can redo it."""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

SEED_BYTES = 32

Item = TypeVar("Item")


def as_seed(seed: int | bytes | None) -> bytes:
    """The 32 bytes that `seed` stands for. None draws a secret from the operating system."""
    if seed is None:
        return secrets.token_bytes(SEED_BYTES)
    if isinstance(seed, int) and 0 <= seed < 256**SEED_BYTES:
        return seed.to_bytes(SEED_BYTES, "big")
    if isinstance(seed, bytes) and len(seed) == SEED_BYTES:
        return seed
    raise ValueError("a seed is 32 bytes, or a whole number from 0 to 2**256 - 1")


def seed_hash(seed: bytes) -> str:
    """Shown before a deal, to prove afterwards that its seed was not changed."""
    return hashlib.sha256(seed).hexdigest()


def shuffled(items: Sequence[Item], seed: bytes) -> list[Item]:
    """Fisher–Yates, for up to 256 items."""
    order = list(items)
    stream = _byte_stream(seed)
    for last in range(len(order) - 1, 0, -1):
        other = _below(last + 1, stream)
        order[last], order[other] = order[other], order[last]
    return order


def _byte_stream(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from hashlib.sha256(seed + block.to_bytes(4, "big")).digest()


def _below(bound: int, stream: Iterator[int]) -> int:
    # Bytes past the last whole multiple of `bound` would favour the low numbers.
    fair = 256 - 256 % bound
    while (byte := next(stream)) >= fair:
        pass
    return byte % bound
