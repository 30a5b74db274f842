"""Vectors with the arithmetic of a handout: `x + v*dt`, `-k*r`, `a.dot(b)`."""

from __future__ import annotations

from math import hypot
from operator import add, mul, neg, sub

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn


class _Vector:
    """What both kinds of vector have in common."""

    __slots__ = ()

    # With this, a NumPy number times one of our vectors is still one of our vectors.
    __array_priority__ = 1000

    def __iter__(self) -> Iterator[float]:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError

    def norm(self) -> float:
        """Return the length."""
        return hypot(*self)

    __abs__ = norm

    def dot(self, other: Iterable[float]) -> float:
        """Return the scalar product."""
        product: float = sum(map(mul, self, self._partner(other)))
        return product

    __matmul__ = dot

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (_Vector, tuple, list)) and list(self) == list(other)

    def __pow__(self, other: object) -> NoReturn:
        raise TypeError("a vector has no powers. For the square of its length, write v.norm()**2")

    __xor__ = __pow__

    def __rtruediv__(self, other: object) -> NoReturn:
        raise TypeError("nothing can be divided by a vector. For its length, write v.norm()")

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("a vector is neither larger nor smaller than anything. Compare its length, v.norm()")

    __gt__ = __le__ = __ge__ = __lt__

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(list(self), dtype=dtype or float)

    def _partner(self, other: Any) -> list[float]:
        """Return the components of something that is to be combined with this vector."""
        try:
            components = list(map(float, other))
        except (TypeError, ValueError):
            kind = "a number" if isinstance(other, (int, float)) else f"a {type(other).__name__}"
            raise TypeError(f"a vector can be combined only with another vector here, not {kind}") from None
        if len(components) != len(self):
            raise ValueError(f"one vector has {len(self)} components, and the other has {len(components)}")
        return components


def _factor(number: Any) -> float:
    """Return a number by which a vector is to be scaled."""
    if hasattr(number, "__len__"):
        raise TypeError("a vector is scaled by a number. For two vectors, write a.dot(b) or a.cross(b)")
    return float(number)


class Vec(_Vector):
    """A position, a velocity, a force or any other vector in space.

    `a += b` makes a new vector, so two names never change together by accident.
    """

    __slots__ = ("x", "y", "z")

    def __init__(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        self.x = x
        self.y = y
        self.z = z

    def __add__(self, other: Iterable[float]) -> Vec:
        if type(other) is not Vec:
            other = Vec(*self._partner(other))
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __radd__(self, other: Iterable[float] | int) -> Vec:
        # `sum` starts from the number 0.
        return self + (Vec() if isinstance(other, int) and other == 0 else self._partner(other))

    def __sub__(self, other: Iterable[float]) -> Vec:
        if type(other) is not Vec:
            other = Vec(*self._partner(other))
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __rsub__(self, other: Iterable[float]) -> Vec:
        return -self + other

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y, -self.z)

    def __mul__(self, number: float) -> Vec:
        if type(number) is not float:
            number = _factor(number)
        return Vec(self.x * number, self.y * number, self.z * number)

    __rmul__ = __mul__

    def __truediv__(self, number: float) -> Vec:
        if type(number) is not float:
            number = _factor(number)
        return Vec(self.x / number, self.y / number, self.z / number)

    def norm(self) -> float:
        """Return the length."""
        return hypot(self.x, self.y, self.z)

    def unit(self) -> Vec:
        """Return the vector of length 1 in the same direction. The zero vector stays zero."""
        return self / (self.norm() or 1.0)

    def cross(self, other: Iterable[float]) -> Vec:
        """Return the vector product."""
        x, y, z = self._partner(other)
        return Vec(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __len__(self) -> int:
        return 3

    def __getitem__(self, axis: int) -> float:
        return (self.x, self.y, self.z)[axis]

    def __repr__(self) -> str:
        return f"Vec({self.x!r}, {self.y!r}, {self.z!r})"


class Coordinates(_Vector):
    """Every coordinate of every moving body in one long vector, as an integrator sees them."""

    __slots__ = ("_values",)

    def __init__(self, values: Iterable[float]) -> None:
        self._values = list(values)

    def _combined(self, operation: Any, other: Iterable[float]) -> Coordinates:
        if type(other) is Coordinates and len(other._values) == len(self._values):
            return Coordinates(map(operation, self._values, other._values))
        return Coordinates(map(operation, self._values, self._partner(other)))

    def __add__(self, other: Iterable[float]) -> Coordinates:
        return self._combined(add, other)

    def __radd__(self, other: Iterable[float] | int) -> Coordinates:
        # `sum` starts from the number 0.
        return self * 1.0 if isinstance(other, int) and other == 0 else self + self._partner(other)

    def __sub__(self, other: Iterable[float]) -> Coordinates:
        return self._combined(sub, other)

    def __rsub__(self, other: Iterable[float]) -> Coordinates:
        return -self + other

    def __neg__(self) -> Coordinates:
        return Coordinates(map(neg, self._values))

    def __mul__(self, number: float) -> Coordinates:
        if type(number) is not float:
            number = _factor(number)
        return Coordinates([value * number for value in self._values])

    __rmul__ = __mul__

    def __truediv__(self, number: float) -> Coordinates:
        if type(number) is not float:
            number = _factor(number)
        return Coordinates([value / number for value in self._values])

    def __iter__(self) -> Iterator[float]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, index: int) -> float:
        return self._values[index]

    def __setitem__(self, index: int, value: float) -> None:
        self._values[index] = value

    def __repr__(self) -> str:
        return f"Coordinates({self._values!r})"
