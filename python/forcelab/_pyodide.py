"""Carries messages within a Web Worker. `core/web/page/python-worker.ts` is the other end."""

from __future__ import annotations

import gc
import random

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from ._interpreter import Interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Turn:
    """All simulations share the module `random`. Each has its own state of it, as in a process of its own."""

    present: _Turn | None = None

    def __init__(self) -> None:
        self.state = random.getstate()

    def take(self) -> None:
        if _Turn.present is not self:
            if _Turn.present is not None:
                _Turn.present.state = random.getstate()
            random.setstate(self.state)
            _Turn.present = self


def connect() -> Callable[[Any, Any], Any]:
    """Return a function that answers one simulation's messages. Those are JavaScript's arrays of bytes."""
    # The modules of earlier simulations may hold much memory.
    gc.collect()
    interpreter, turn = Interpreter(), _Turn()

    def call(request: Any, serve: Any) -> Any:
        turn.take()
        return to_js(interpreter.answer(request.to_bytes(), lambda asked: serve(to_js(asked)).to_bytes()))

    return call
