"""The four decorators that make a plugin, and what a plugin declares."""

from __future__ import annotations

import sys
from types import CodeType

from . import _checking as checking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, Union

    Function = Callable[..., Any]
    Default = Union[float, bool, str, "Slider"]

# The methods that a lab may have besides `start`.
LAB_METHODS = ("update", "key", "forces", "potential", "draw")

_NAMED_KEYS = ("Up", "Down", "Left", "Right", "Space", "Enter")
_HOST_KEYS = ("F", "G", "H", "P", "Q", "V")

# While Forcelab loads a file, the plugins of that file are collected here.
_collected: list[Plugin] | None = None


class Slider:
    """A number with a range. `slider` makes one."""

    def __init__(self, **declaration: Any) -> None:
        self._declaration = declaration


def slider(
    value: float, least: float, most: float, *, unit: str = "", whole: bool = False, restarts: bool = False
) -> Slider:
    """Declare a parameter with its range.

    A `whole` parameter is an integer. If a lab reads the parameter only in `start`, say that it `restarts`.
    """
    numbers = checking.vector((value, least, most), "a slider's value and range")
    kind = "integer" if whole else "number"
    return Slider(kind=kind, default=numbers[0], range=numbers[1:], unit=str(unit), restarts=bool(restarts))


class Plugin:
    """A function or a class that Forcelab can load. Calling the plugin calls that function."""

    def __init__(self, kind: str, name: str, code: Function, parameters: Mapping[str, Default]) -> None:
        self.kind = kind
        self.name = name
        self.code = code
        self.__doc__ = code.__doc__
        self._parameters = {key: self._declared(key, default) for key, default in parameters.items()}
        self._labels: list[str] = []
        self._readouts: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        self._translations: list[tuple[str, str, str]] = []
        self._register()

    def translations(self, language: str, phrases: Mapping[str, str]) -> None:
        """Translate the plugin's texts, as in `Game.translations("es", {"speed": "rapidez"})`.

        Each text is given in its own words: a paragraph of the docstring, a name, or something that is drawn.
        `{}` stands for a part that varies, as in {"{} left": "quedan {}"}.
        """
        self._translations += [(str(language), str(text), str(new)) for text, new in dict(phrases).items()]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.code(*arguments, **named)

    def __repr__(self) -> str:
        return f"<Forcelab {self.kind} {self.name!r}>"

    def _register(self) -> None:
        if _collected is not None and self not in _collected:
            _collected.append(self)

    def _declared(self, name: str, default: Default) -> dict[str, Any]:
        if isinstance(default, Slider):
            return default._declaration
        if isinstance(default, (bool, str)):
            return {"kind": "switch" if isinstance(default, bool) else "text", "default": default}
        value = checking.number(default, f"the parameter `{name}`")
        checking.finite([value], f"the parameter `{name}`")
        # A force's parameters come from a lab file, and get no slider that would need ends.
        end = sys.float_info.max if self.kind == "force" else 10 * (abs(value) or 1)
        least = -end if self.kind == "force" or value <= 0 else 0.0
        shown = {"range": [least, end], "restarts": self.kind == "lab"}
        return {"kind": "number", "default": default if isinstance(default, int) else value, **shown}


class Force(Plugin):
    """A law of force, which may be given its potential energy."""

    _potential: Function | None = None

    def potential(self, energy: Function) -> Function:
        """Decorate `energy(t, bodies, **parameters)`, which returns the potential energy of all bodies in J."""
        self._potential = energy
        return energy


def _check_name(kind: str, name: Any) -> None:
    if not isinstance(name, str):
        raise checking.Mistake(f'the {kind} needs a name, as in @fl.{kind}("my-{kind}")')


def _labels(labels: Iterable[str]) -> list[str]:
    return [labels] if isinstance(labels, str) else [str(label) for label in labels]


def _keys(keys: str) -> str:
    for key in keys.split() or [""]:
        if (len(key) != 1 and key not in _NAMED_KEYS) or key.upper() in _HOST_KEYS:
            allowed = f"{', '.join(_NAMED_KEYS)}, or any one character but {', '.join(_HOST_KEYS)}"
            raise checking.Mistake(f"a lab cannot use the key `{key}`. It can use {allowed}")
    return keys


def _check_names(rules: type, parameters: Mapping[str, Default]) -> None:
    """Refuse a method or a parameter that looks as if Forcelab used it, and that nothing uses."""
    from difflib import get_close_matches

    methods = {name: member.__code__ for name, member in vars(rules).items() if hasattr(member, "__code__")}
    used = {name for code in methods.values() for name in _names_in(code)}
    lacking = [name for name in LAB_METHODS if not hasattr(rules, name)]
    for name in methods.keys() - used - set(LAB_METHODS):
        for meant in get_close_matches(name.lower(), lacking, cutoff=0.8):
            raise checking.Mistake(
                f"nothing calls the method `{name}`. Forcelab calls one that is named `{meant}`"
            )
    if "gravity" in parameters.keys() - used:
        raise checking.Mistake("the parameter `gravity` is never read. A lab file sets a scene's gravity")


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )


def integrator(name: str, /, **parameters: Default) -> Callable[[Function], Plugin]:
    """Make a solver of `step(t, x, v, dt, acceleration, **parameters)`, which returns the new x and v.

    x and v are `Coordinates`, and `acceleration(t, x, v)` gives a at any state. A step must keep no history,
    because the engine tries steps and throws them away.
    """
    _check_name("integrator", name)
    return lambda step: Plugin("integrator", name, step, parameters)


def force(name: str, /, *, labels: Iterable[str] = (), **parameters: Default) -> Callable[[Function], Force]:
    """Make a law of force of `forces(t, bodies, **parameters)`, which returns a vector for each moving body.

    With several `labels` it returns a dict that has such a list for each label, and each gets its own arrow.
    The function must change nothing, because a solver calls it at trial states.
    """
    _check_name("force", name)

    def decorate(forces: Function) -> Force:
        plugin = Force("force", name, forces, parameters)
        plugin._labels = _labels(labels) or [name]
        return plugin

    return decorate


def backend(name: str, /, **parameters: Default) -> Callable[[Function], Plugin]:
    """Make a solver of `step(t, bodies, walls, dt, forces, **parameters)`, which moves the bodies through dt.

    `bodies` are the points and spheres that move, and `walls` are the planes and spheres that are fixed.
    `forces(t)` gives the total force on each body, gravity included, with the bodies as they then stand.
    """
    _check_name("backend", name)
    return lambda step: Plugin("backend", name, step, parameters)


def lab(
    name: str,
    /,
    *,
    readouts: Mapping[str, str] | None = None,
    keys: Mapping[str, str] | None = None,
    labels: Iterable[str] = (),
    **parameters: Default,
) -> Callable[[type], Plugin]:
    """Make a lab of a class. Each parameter becomes a slider, and an attribute of the object.

    `start(self, world)` builds the scene. The class may also have `update(self, world)`, which runs before each
    step, `key(self, world, name, down)`, `forces(self, world)`, `potential(self, world)` and
    `draw(self, world, canvas)`.

    `readouts` gives each readout's unit. `keys` gives the keys that send each name, as in {"jump": "Space W"}.
    `labels` is as for `force`. The docstring becomes the lab's notes.
    """
    _check_name("lab", name)

    def decorate(rules: type) -> Plugin:
        if not isinstance(rules, type) or not hasattr(rules, "start"):
            raise checking.Mistake("a lab is a class that has a method `start(self, world)`")
        for taken in filter(lambda key: hasattr(rules, key), parameters):
            raise checking.Mistake(
                f"`{taken}` is both a parameter and a part of the class. Rename one of them"
            )
        _check_names(rules, parameters)
        plugin = Plugin("lab", name, rules, parameters)
        plugin._labels = _labels(labels) or ([name] if hasattr(rules, "forces") else [])
        plugin._readouts = {str(key): str(unit) for key, unit in dict(readouts or {}).items()}
        plugin._keys = {str(key): _keys(str(sent_by)) for key, sent_by in dict(keys or {}).items()}
        return plugin

    return decorate
