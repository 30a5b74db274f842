"""One instance of each kind of plugin: it turns a message into a call of the student's code, and back."""

from __future__ import annotations

from itertools import chain
from math import isfinite

from . import _checking as checking
from ._checking import Mistake, described
from ._messages import PLAIN, decode, encode, heading
from .bodies import Body
from .plugins import Force
from .vectors import Coordinates, Vec
from .world import Canvas, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._messages import Ask, Head, Numbers
    from .plugins import Function, Plugin

_ACCELERATION = heading(ask="acceleration")
_FORCES = heading(ask="forces")
_UNUSED = heading(is_start_unused=True)


class Instance:
    """What all kinds have: parameters and bodies, which Forcelab sends only when they have changed.

    A message names the method that answers it. Its numbers are the time, dt, and then the motion.
    """

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.running: Function = plugin.code
        """The student's function that was called last. A wrong answer is shown at its first line."""
        self.parameters: dict[str, Any] = {}
        self.all: list[Body] = []
        self.moving: list[Body] = []
        self.fixed: list[Body] = []

    def answer(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        if "parameters" in head:
            self.take_parameters(head["parameters"])
        if "bodies" in head:
            self.take_bodies(head["bodies"])
        answer: bytes = getattr(self, head["do"])(head, numbers, ask)
        return answer

    def take_parameters(self, values: dict[str, Any]) -> None:
        types = {"number": float, "integer": int, "switch": bool, "text": str}
        self.parameters = {}
        for name, value in values.items():
            declared = self.plugin._parameters[name]
            # With a default such as 3, a whole value is an integer, so that `range` takes it.
            is_whole = type(declared["default"]) is int and value == int(value)
            self.parameters[name] = int(value) if is_whole else types[declared["kind"]](value)

    def take_bodies(self, outlines: list[dict[str, Any]]) -> None:
        """Bring the list up to date. A body stays the same object for as long as it exists."""
        known = {body._outline["id"]: body for body in self.all}
        self.all = [known.get(outline["id"]) or Body(outline) for outline in outlines]
        for body, outline in zip(self.all, outlines):
            body._outline = outline
        self.moving = [body for body in self.all if not body.fixed]
        self.fixed = self.all[len(self.moving) :]

    def take_motion(self, numbers: Numbers) -> None:
        """Set every position, and then every velocity if those have been sent."""
        values = iter(numbers[2:])
        vectors = map(Vec, values, values, values)
        for body, position in zip(self.all, vectors):
            body.position = position
        for body, velocity in zip(self.all, vectors):
            body.velocity = velocity

    def require_unchanged(self, numbers: Numbers, first: int = 0) -> None:
        """Refuse a change to the bodies from `first` on, which Forcelab would not take over."""
        size, bodies = 3 * len(self.all), self.all[first:]
        given, vectors = numbers[2 + 3 * first : 2 + size], [body.position for body in bodies]
        if len(numbers) > 2 + size:
            given = (*given, *numbers[2 + size + 3 * first :])
            vectors += [body.velocity for body in bodies]
        if tuple(chain.from_iterable(vectors)) != given:
            what = "a wall" if self.plugin.kind == "backend" else "a body"
            raise Mistake(f"`{self.running.__name__}` has changed {what}, which it may only look at")

    def forces_message(self, result: Any, given: Numbers) -> bytes:
        labels, name = self.plugin._labels, self.running.__name__
        if not isinstance(result, dict) and len(labels) == 1:
            return encode(PLAIN, self.forces_in(result, f"`{name}` must return", given))
        if not isinstance(result, dict) or set(result) != set(labels):
            found = f"one with the keys {list(result)}" if isinstance(result, dict) else described(result)
            raise Mistake(f"`{name}` must return a dict with the keys {labels}, not {found}")
        rows = (self.forces_in(result[label], f"`{label}` must be", given) for label in labels)
        return encode(PLAIN, [part for row in rows for part in row])

    def forces_in(self, result: Any, demand: str, given: Numbers) -> list[float]:
        count = len(self.moving)
        is_list = hasattr(result, "__iter__") and not isinstance(result, (Vec, str))
        forces = list(result) if is_list else result
        if not is_list or len(forces) != count:
            raise Mistake(f"{demand} a list of {count}, with a force for each body, not {described(forces)}")
        return _flattened(forces, "the force on body", given)

    def potential_message(self, result: Any, given: Numbers) -> bytes:
        energy = checking.number(result, "the potential energy")
        if not isfinite(energy) and checking.is_tame(given):
            checking.finite([energy], "the potential energy")
        return encode(PLAIN, [energy])


def _flattened(vectors: list[Any], what: str, given: Numbers) -> list[float]:
    """Return the components of some vectors. The slow checks run only if the quick one fails."""
    try:
        parts = [part for vector in vectors for part in (vector.x, vector.y, vector.z)]
        if isfinite(sum(parts)):
            return parts
    except (AttributeError, TypeError):
        pass
    parts = []
    for index, vector in enumerate(vectors):
        parts += checking.components(vector, 3, f"{what} {index}")
        if not isfinite(sum(parts[-3:])) and checking.is_tame(given):
            checking.finite(parts[-3:], f"{what} {index}")
    return parts


def _motion_of(bodies: list[Body], given: Numbers) -> list[float]:
    positions = _flattened([body.position for body in bodies], "the position of body", given)
    return positions + _flattened([body.velocity for body in bodies], "the velocity of body", given)


def _coordinates(thing: Any, count: int, what: str) -> list[float]:
    if type(thing) is Coordinates and len(thing._values) == count:
        return thing._values
    return checking.components(thing, count, what)


class IntegratorInstance(Instance):
    def primed_step(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        """Take a step whose numbers end with the acceleration at its start."""
        end = len(numbers) - (len(numbers) - 2) // 3
        return self.step(head, numbers[:end], ask, numbers[end:])

    def step(self, head: Head, numbers: Numbers, ask: Ask, at_start: Numbers | None = None) -> bytes:
        count = (len(numbers) - 2) // 2
        given = list(numbers)

        def acceleration(t: float, x: Coordinates, v: Coordinates) -> Coordinates:
            """Return a at any state."""
            nonlocal at_start
            if type(t) is not float:
                t = checking.number(t, "the time for `acceleration`")
            state = [t, *_coordinates(x, count, "x"), *_coordinates(v, count, "v")]
            if not isfinite(sum(state)) and checking.is_tame(given):
                checking.finite(state, "the state for `acceleration`")
            if at_start is not None and t == given[0] and state[1:] == given[2:]:
                values, at_start = at_start, None
            else:
                _, values = decode(ask(encode(_ACCELERATION, state)))
            given.extend(values)
            return Coordinates(values)

        acceleration.__qualname__ = "acceleration"
        x, v = Coordinates(numbers[2 : 2 + count]), Coordinates(numbers[2 + count :])
        result = self.plugin.code(numbers[0], x, v, numbers[1], acceleration, **self.parameters)
        if not isinstance(result, (tuple, list)) or len(result) != 2:
            raise Mistake(f"a step must end with `return x, v`, but it returned {described(result)}")
        state = _coordinates(result[0], count, "the new x") + _coordinates(result[1], count, "the new v")
        if not isfinite(sum(state)) and checking.is_tame(given):
            checking.finite(state[:count], "the new x")
            checking.finite(state[count:], "the new v")
        return encode(PLAIN if at_start is None else _UNUSED, state)


class ForceInstance(Instance):
    def forces(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        return self.forces_message(self.call(self.plugin.code, numbers), numbers)

    def potential(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        assert isinstance(self.plugin, Force) and self.plugin._potential is not None
        return self.potential_message(self.call(self.plugin._potential, numbers), numbers)

    def call(self, function: Function, numbers: Numbers) -> Any:
        self.take_motion(numbers)
        self.running = function
        result = function(numbers[0], list(self.moving), **self.parameters)
        self.require_unchanged(numbers)
        return result


class BackendInstance(Instance):
    def step(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        given = list(numbers)

        def forces(t: float) -> list[Vec]:
            """Return the total force on each body."""
            state = [checking.number(t, "the time for `forces`"), *_motion_of(self.moving, given)]
            _, answer = decode(ask(encode(_FORCES, state)))
            given.extend(answer)
            values = iter(answer)
            return list(map(Vec, values, values, values))

        forces.__qualname__ = "forces"
        self.take_motion(numbers)
        bodies, walls = list(self.moving), list(self.fixed)
        result = self.plugin.code(numbers[0], bodies, walls, numbers[1], forces, **self.parameters)
        if result is not None:
            raise Mistake(
                f"a backend changes the bodies and returns nothing, but it returned {described(result)}"
            )
        self.require_unchanged(numbers, len(self.moving))
        return encode(PLAIN, _motion_of(self.moving, given))


class LabInstance(Instance):
    def __init__(self, plugin: Plugin) -> None:
        super().__init__(plugin)
        self.world = World(plugin._readouts)
        self.rules: Any = None

    def start(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        import random

        # A run must depend only on its seed, so that it can be repeated.
        random.seed(head["seed"])
        self.rules = self.plugin.code()
        return self.change(["start", "update"] if hasattr(self.rules, "update") else ["start"], numbers, ask)

    def update(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        return self.change(["update"], numbers, ask)

    def key(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        return self.change(["key"], numbers, ask, head["name"], head["down"])

    def forces(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        return self.forces_message(self.consult("forces", numbers), numbers)

    def potential(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        return self.potential_message(self.consult("potential", numbers), numbers)

    def draw(self, head: Head, numbers: Numbers, ask: Ask) -> bytes:
        self.consult("draw", numbers, canvas := Canvas())
        return encode(heading(marks=canvas._marks))

    def look(self, numbers: Numbers) -> None:
        self.take_motion(numbers)
        self.world.time, self.world._all = numbers[0], self.all
        for name, value in self.parameters.items():
            setattr(self.rules, name, value)

    def call(self, method: str, *arguments: Any) -> Any:
        self.running = getattr(self.rules, method)
        return self.running(self.world, *arguments)

    def consult(self, method: str, numbers: Numbers, *arguments: Any) -> Any:
        """Call a method that may only look at the world."""
        self.look(numbers)
        result = self.call(method, *arguments)
        self.require_unchanged(numbers)
        return result

    def change(self, methods: list[str], numbers: Numbers, ask: Ask, *arguments: Any) -> bytes:
        """Call methods that may change the world, and answer with the readouts and every body's motion."""
        self.look(numbers)
        world = self.world
        world.dt, world._ask, world._readouts = numbers[1], ask, {}
        try:
            for method in methods:
                self.call(method, *arguments)
        finally:
            world._ask = None
        ids = [body._outline["id"] for body in self.all]
        return encode(heading(ids=ids, readouts=world._readouts), _motion_of(self.all, numbers))


KINDS: dict[str, type[Instance]] = {
    "integrator": IntegratorInstance,
    "force": ForceInstance,
    "backend": BackendInstance,
    "lab": LabInstance,
}
