"""Bodies, and the functions that make new ones for a lab."""

from __future__ import annotations

from . import _checking as checking
from .vectors import Vec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, TypedDict

    from typing_extensions import Unpack

    class Properties(TypedDict, total=False):
        """What may be said of any new body."""

        position: Iterable[float]
        velocity: Iterable[float]
        mass: float
        charge: float
        restitution: float
        friction: float
        angle: float
        fixed: bool
        color: str


class Body:
    """A rigid body. A backend or a lab may change its `position` and its `velocity`."""

    __slots__ = ("_outline", "position", "velocity")

    position: Vec
    """The centre of mass, in m."""
    velocity: Vec
    """In m/s."""

    def __init__(self, outline: dict[str, Any]) -> None:
        # All that a plugin cannot change, as `Outline` in Forcelab's `session` crate has it.
        self._outline = outline

    @property
    def shape(self) -> str:
        """A word such as `point`, `sphere`, `box` or `plane`."""
        return str(self._outline["shape"])

    @property
    def mass(self) -> float:
        """In kg."""
        return float(self._outline["mass"])

    @property
    def charge(self) -> float:
        """In C."""
        return float(self._outline["charge"])

    @property
    def fixed(self) -> bool:
        """Whether no force can move it."""
        return bool(self._outline["fixed"])

    @property
    def radius(self) -> float:
        """The radius of a sphere, or of the smallest sphere around another shape, in m. A plane has 0."""
        return float(self._outline["radius"])

    def restitution_with(self, other: Body) -> float:
        """Return e for an impact: the smaller of the values that the two bodies state, or else 1."""
        stated = (body._outline["restitution"] for body in (self, other))
        return float(min((value for value in stated if value is not None), default=1.0))

    def distance_to(self, place: Vec) -> tuple[float, Vec]:
        """Return how far a place is outside a plane, a sphere or a point, and the outward normal there."""
        offset, normal = place - self.position, self._outline["normal"]
        if normal is not None:
            x, y, z = normal
            return offset.x * x + offset.y * y + offset.z * z, Vec(x, y, z)
        if self.shape not in ("sphere", "point"):
            raise checking.Mistake(
                f"distance_to knows planes, spheres and points, but this is a {self.shape}"
            )
        return offset.norm() - self.radius, offset.unit()

    def __repr__(self) -> str:
        return f"<{self.shape} of {self.mass:g} kg at {self.position}>"


_DEFAULTS = {
    "position": (0, 0, 0),
    "velocity": (0, 0, 0),
    "mass": 1.0,
    "charge": 0.0,
    "restitution": None,
    "friction": None,
    "angle": 0.0,
    "fixed": False,
    "color": None,
}


def _new(shape: str, properties: Properties, **form: Any) -> Body:
    for name in properties.keys() - _DEFAULTS.keys():
        raise checking.Mistake(f"a body has no `{name}`. It has: {', '.join(_DEFAULTS)}")
    outline: dict[str, Any] = {
        "shape": shape,
        "radius": 0.0,
        "normal": None,
        **_DEFAULTS,
        **properties,
        **form,
    }
    for name in ("radius", "mass", "charge", "restitution", "friction", "angle"):
        if outline[name] is not None or _DEFAULTS.get(name, 0.0) is not None:
            outline[name] = checking.number(outline[name], f"the {name}")
            checking.finite([outline[name]], f"the {name}")
    outline["fixed"] = bool(outline["fixed"])
    outline["color"] = outline["color"] and str(outline["color"])
    body = Body(outline)
    body.position = Vec(*checking.vector(outline.pop("position"), "the position"))
    body.velocity = Vec(*checking.vector(outline.pop("velocity"), "the velocity"))
    return body


def point(**properties: Unpack[Properties]) -> Body:
    """Make a particle, which never collides.

    Any new body takes `position`, `velocity`, `mass`, `charge`, `restitution`, `friction`, `fixed`, an `angle`
    about z in radians, and a `color` as the web writes it.
    """
    return _new("point", properties)


def sphere(radius: float, **properties: Unpack[Properties]) -> Body:
    """Make a solid ball. It takes the same properties as `point`."""
    return _new("sphere", properties, radius=radius)


def box(size: Iterable[float], **properties: Unpack[Properties]) -> Body:
    """Make a solid box with these three edge lengths. It takes the same properties as `point`."""
    edges = checking.vector(size, "the size")
    return _new("box", properties, size=edges, radius=Vec(*edges).norm() / 2)


def plane(normal: Iterable[float] = (0, 1, 0), **properties: Unpack[Properties]) -> Body:
    """Make a fixed, endless surface with solid behind it. It takes the same properties as `point`."""
    outwards = Vec(*checking.vector(normal, "the normal"))
    if outwards.norm() == 0:
        raise checking.Mistake("a plane's normal must not be zero")
    return _new("plane", properties, normal=list(outwards.unit()), fixed=True)
