"""Carries messages over standard input and output. `core/host/src/python.rs` is the other end.

A packet is its kind in one byte, its length in four, and then a message. Calls nest: while Python waits for an
acceleration, Forcelab may call a force that is in Python too.
"""

from __future__ import annotations

import os
import sys
from struct import Struct

from ._interpreter import Interpreter

_HEAD = Struct("<BI")
_ANSWER, _CALL = 0, 2


def serve() -> None:
    """Answer Forcelab until it closes the pipe."""
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    # From here on `print` goes to standard error, and cannot garble a message.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", encoding="utf-8", errors="replace", buffering=1, closefd=False)
    printed, interpreter = sys.stdout, Interpreter()

    def send(kind: int, message: bytes) -> None:
        outgoing.write(_HEAD.pack(kind, len(message)) + message)
        outgoing.flush()

    def await_answer() -> bytes:
        while len(head := incoming.read(_HEAD.size)) == _HEAD.size:
            kind, length = _HEAD.unpack(head)
            message = incoming.read(length)
            if kind == _ANSWER:
                return message
            answer = interpreter.answer(message, ask)
            if not printed.closed:
                printed.flush()
            send(_ANSWER, answer)
        os._exit(0)

    def ask(message: bytes) -> bytes:
        send(_CALL, message)
        return await_answer()

    # Forcelab watches this process's memory, and on some systems it has started only a launcher.
    send(_ANSWER, os.getpid().to_bytes(4, "little"))
    await_answer()
