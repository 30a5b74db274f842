"""The messages that pass between Forcelab and Python. `core/session/src/python/message.rs` is the other end.

A message is the length of its head in four bytes, the head in JSON, and then any number of doubles. All are
little-endian. An empty head stands for `{}`.
"""

from __future__ import annotations

import json
from functools import lru_cache
from struct import pack, unpack_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Head = dict[str, Any]
    Numbers = Sequence[float]
    Ask = Callable[[bytes], bytes]
    """Sends Forcelab a question in the middle of a call, and returns its answer."""


def heading(**fields: Any) -> bytes:
    """Return the start of a message that has this head."""
    head = json.dumps(fields).encode() if fields else b""
    return len(head).to_bytes(4, "little") + head


PLAIN = heading()


def encode(start: bytes, numbers: Numbers = ()) -> bytes:
    """Return the message that has a `heading` and these numbers."""
    return start + pack(f"<{len(numbers)}d", *numbers)


def decode(message: bytes) -> tuple[Head, Numbers]:
    """Return a message's head, which must not be changed, and its numbers."""
    end = 4 + int.from_bytes(message[:4], "little")
    return _parsed(message[4:end]), unpack_from(f"<{(len(message) - end) // 8}d", message, end)


@lru_cache(maxsize=16)
def _parsed(head: bytes) -> Head:
    fields: Head = json.loads(head or b"{}")
    return fields
