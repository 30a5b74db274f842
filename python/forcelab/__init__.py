"""Forcelab from Python: write a plugin in one file, or run labs from a notebook.

A plugin is a function or a class under one of four decorators: `integrator`, `force`, `backend` and `lab`.
A notebook calls `run` and `compare`. Numbers are in SI units, and +y is up.
"""

from __future__ import annotations

from .bodies import Body, box, plane, point, sphere
from .plugins import Force, Plugin, Slider, backend, force, integrator, lab, slider
from .vectors import Coordinates, Vec
from .world import Canvas, World

# The package starts once for every run, so it leaves out `typing` and all that only a notebook needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .notebook import Comparison, ForcelabError, Run, compare, run
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'forcelab' has no attribute {name!r}")
        from . import notebook

        return getattr(notebook, name)


__all__ = [
    "Body",
    "Canvas",
    "Comparison",
    "Coordinates",
    "Force",
    "ForcelabError",
    "Plugin",
    "Run",
    "Slider",
    "Vec",
    "World",
    "backend",
    "box",
    "compare",
    "force",
    "integrator",
    "lab",
    "plane",
    "point",
    "run",
    "slider",
    "sphere",
]
