"""Turns an exception into the student's own file, line and message, with none of Forcelab's frames."""

from __future__ import annotations

import re
import traceback

from ._checking import Mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._messages import Head
    from .plugins import Function

# A fault names at most this many of the calls that led to it, and its message has at most this many characters.
_MOST_CALLERS = 3
_LONGEST = 2000


def fault_of(error: BaseException, running: Function | None, sources: dict[str, str]) -> Head:
    """Return what `Fault` in Forcelab's `session` crate holds. `running` is the function that was called."""
    # Runaway memory is mostly held by the frames' variables.
    traceback.clear_frames(error.__traceback__)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in sources]
    message, place = _message(error), None
    if isinstance(error, SyntaxError) and error.filename in sources:
        message = f"{type(error).__name__}: {error.msg}"
        place = _place(sources, error.filename, error.lineno or 1)
        end = getattr(error, "end_offset", None) if getattr(error, "end_lineno", 0) == error.lineno else None
        if error.offset:
            columns = (error.offset - 1, max(error.offset, (end or 0) - 1))
            place["marked"] = [len(place["text"][:column].encode()) for column in columns]
    elif frames:
        last = frames.pop()
        place = _place(sources, last.filename, last.lineno or 1)
        columns = (getattr(last, "colno", None) or 0, getattr(last, "end_colno", None) or 0)
        if getattr(last, "end_lineno", 0) == last.lineno and columns[1]:
            place["marked"] = list(columns)
    elif (code := getattr(running, "__code__", None)) and code.co_filename in sources:
        # The function has returned something wrong, or could not be called. Its first line is its decorator.
        lines = _lines(sources[code.co_filename])[code.co_firstlineno - 1 :]
        skipped = next((index for index, line in enumerate(lines) if line.lstrip().startswith("def ")), 0)
        place = _place(
            sources, code.co_filename, code.co_firstlineno + skipped * (code.co_name != "<lambda>")
        )
    callers = list(dict.fromkeys(frame.lineno or 1 for frame in reversed(frames)))
    callers = [line for line in callers if place is None or line != place["line"]][:_MOST_CALLERS]
    return {
        "message": message[:_LONGEST].encode(errors="replace").decode(),
        "place": place,
        "callers": callers,
    }


def _message(error: BaseException) -> str:
    if isinstance(error, Mistake):
        return str(error)
    if isinstance(error, SystemExit):
        return "it called exit(), which a plugin must not do. Use `return` to leave a function"
    if isinstance(error, RecursionError):
        return "RecursionError: a function calls itself without end"
    if isinstance(error, MemoryError):
        return "MemoryError: it has run out of memory. Look for a list that grows for ever"
    if isinstance(error, TypeError) and "for ^:" in str(error):
        return "TypeError: in Python a power is written x**2, and not x^2"
    return "".join(traceback.TracebackException.from_exception(error).format_exception_only()).strip()


def _lines(text: str) -> list[str]:
    """Split a text as Python's compiler does, which `splitlines` does not."""
    return re.split(r"\r\n|\r|\n", text)


def _place(sources: dict[str, str], file: str, line: int) -> Head:
    lines = _lines(sources[file])
    line = min(line, len(lines))
    text = lines[line - 1]
    return {
        "file": file,
        "line": line,
        "text": text,
        "marked": [len(text) - len(text.lstrip()), len(text.encode())],
    }
