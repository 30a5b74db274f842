"""Checks what a student's code hands to Forcelab, and says in plain words what is wrong with it."""

from __future__ import annotations

from math import isfinite, isnan

from .vectors import Coordinates, Vec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Mistake(Exception):
    """A fault whose message is whole as it stands."""


def described(thing: Any) -> str:
    """Return a few words for something that is not what was wanted."""
    if thing is None:
        return "nothing (None)"
    if isinstance(thing, (int, float)):
        return f"the number {thing:g}"
    if isinstance(thing, complex):
        return "a complex number, as the root of a negative number gives"
    if isinstance(thing, str):
        return "text"
    if isinstance(thing, (Vec, Coordinates)):
        return "one vector"
    kind = type(thing).__name__
    return f"a {kind} of {len(thing)}" if isinstance(thing, (list, tuple, dict)) else f"a {kind}"


def number(thing: Any, what: str) -> float:
    """Return `thing` as a number. `what` says which number it is meant to be."""
    if isinstance(thing, complex) or not hasattr(thing, "__float__") or getattr(thing, "ndim", 0) > 0:
        raise Mistake(f"{what} must be a number, but is {described(thing)}")
    return float(thing)


def components(thing: Any, count: int, what: str) -> list[float]:
    """Return the components of `thing`, which must be a vector with so many."""
    if isinstance(thing, (str, dict, set)) or not hasattr(thing, "__iter__"):
        raise Mistake(f"{what} must be a vector, but is {described(thing)}")
    parts = [number(part, f"each component of {what}") for part in thing]
    if len(parts) != count:
        raise Mistake(f"{what} must have {count} components, but has {len(parts)}")
    return parts


def finite(numbers: Sequence[float], what: str) -> None:
    """Refuse numbers among which one is infinite or is NaN."""
    if not all(map(isfinite, numbers)):
        fault = "not a number (NaN)" if any(map(isnan, numbers)) else "infinite"
        raise Mistake(f"{what} is {fault}. Look for a division by zero, or a root of a negative number")


def vector(thing: Any, what: str) -> list[float]:
    """Return the three finite components of `thing`."""
    parts = components(thing, 3, what)
    finite(parts, what)
    return parts


def is_tame(numbers: Sequence[float]) -> bool:
    """Tell whether numbers are far from overflowing.

    If a plugin is given others, the run has blown up already, and a NaN in its answer is not its own fault.
    """
    return all(abs(value) < 1e50 for value in numbers)
