"""Keeping the process small, and its pauses short."""

import ctypes
import gc
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # From glibc's malloc.h.
_LARGER_THAN_A_PICTURE = 2_000_000


def return_freed_memory() -> None:
    """Left alone, Linux's usual allocator keeps the most that each thread has ever needed."""
    if platform.libc_ver()[0] == "glibc":
        library = ctypes.CDLL(None)
        library.mallopt(_M_ARENA_MAX, 1)
        library.mallopt(_M_MMAP_THRESHOLD, _LARGER_THAN_A_PICTURE)


def tune_garbage_collection() -> None:
    """A full collection stops every table while it runs, so keep it short and rare."""
    gc.freeze()  # The modules, which are most of the objects, are never garbage.
    # Young objects often, in a few milliseconds; all of them seldom. So a table's objects must form no cycle.
    gc.set_threshold(2000, 4, 200)
