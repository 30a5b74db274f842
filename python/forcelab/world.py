"""What a lab's methods are handed: the world, and a canvas."""

from __future__ import annotations

from . import _checking as checking
from ._messages import decode, encode, heading
from .bodies import Body

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ._messages import Ask, Head


class World:
    """The simulation, as a lab sees it. Only `start`, `update` and `key` may change it."""

    __slots__ = ("_all", "_ask", "_readouts", "_units", "dt", "time")

    def __init__(self, units: dict[str, str]) -> None:
        self.time = 0.0
        """The simulated time, in s."""
        self.dt = 0.0
        """The length of a step, in s."""
        self._all: list[Body] = []
        self._units = units
        self._readouts: dict[str, float] = {}
        self._ask: Ask | None = None

    @property
    def bodies(self) -> tuple[Body, ...]:
        """The bodies that move."""
        return tuple(body for body in self._all if not body.fixed)

    @property
    def walls(self) -> tuple[Body, ...]:
        """The bodies that are fixed."""
        return tuple(body for body in self._all if body.fixed)

    def add(self, name: str, body: Body) -> Body:
        """Add a new body, and return it. From then on it follows the simulation."""
        if not isinstance(body, Body) or "id" in body._outline:
            raise checking.Mistake('add takes a name and a new body, as in world.add("ball", fl.sphere(0.1))')
        motion = checking.vector(body.position, "the position") + checking.vector(
            body.velocity, "the velocity"
        )
        body._outline["id"] = self._request("add", motion, name=str(name), body=body._outline)["id"]
        self._all.append(body)
        return body

    def remove(self, body: Body) -> None:
        """Remove a body, and its joints."""
        self._request("remove", id=self._id_of(body))
        self._all.remove(body)

    def rod(self, first: Body, second: Body) -> None:
        """In `start`, keep two bodies as far apart as they were when they were added."""
        self._request("join", between=[self._id_of(first), self._id_of(second)], slackens=False)

    def rope(self, first: Body, second: Body) -> None:
        """Do the same with a rope, which only pulls."""
        self._request("join", between=[self._id_of(first), self._id_of(second)], slackens=True)

    def readout(self, name: str, value: float) -> None:
        """Show a number under one of the names in the lab's `readouts`."""
        self._require_change()
        if name not in self._units:
            raise checking.Mistake(
                f'there is no readout `{name}`. Declare it, as in readouts={{"{name}": "m"}}'
            )
        self._readouts[name] = checking.number(value, f"the readout `{name}`")
        checking.finite([self._readouts[name]], f"the readout `{name}`")

    def _id_of(self, body: Body) -> int:
        if not isinstance(body, Body):
            raise checking.Mistake(
                f"a body is needed here, as `add` returns it, not {checking.described(body)}"
            )
        if body not in self._all:
            raise checking.Mistake(
                "this body is not in the world. It was never added, or it has been removed"
            )
        return int(body._outline["id"])

    def _require_change(self) -> Ask:
        if self._ask is None:
            raise checking.Mistake("only `start`, `update` and `key` may change the world")
        return self._ask

    def _request(self, ask: str, numbers: Iterable[float] = (), **fields: Any) -> Head:
        answer, _ = decode(self._require_change()(encode(heading(ask=ask, **fields), list(numbers))))
        if "refusal" in answer:
            raise checking.Mistake(answer["refusal"])
        return answer


class Canvas:
    """Collects what a lab draws in one frame. A colour is written as on the web."""

    def __init__(self) -> None:
        self._marks: list[dict[str, Any]] = []

    def line(self, start: Iterable[float], end: Iterable[float], color: str = "gray") -> None:
        """Draw a straight line."""
        ends = [checking.vector(start, "the line's start"), checking.vector(end, "the line's end")]
        self._marks.append({"mark": "line", "ends": ends, "color": str(color)})

    def label(self, at: Iterable[float], text: str, color: str = "gray") -> None:
        """Write some text at a point of the scene."""
        place = checking.vector(at, "the label's place")
        self._marks.append({"mark": "label", "at": place, "text": str(text), "color": str(color)})

    def status(self, text: str) -> None:
        """Write the status line: progress, and what to do next."""
        self._marks.append({"mark": "status", "text": str(text)})

    def banner(self, text: str) -> None:
        """Write large text across the scene, as for a win."""
        self._marks.append({"mark": "banner", "text": str(text)})
