"""Makes this package importable from the copy that the program carries, so that nothing need be installed.

Forcelab runs this text, and then calls `install`.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec


class _Importer:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        is_ours = name in self.sources
        return ModuleSpec(name, self, is_package=name == "forcelab") if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        name = vars(module)["__name__"]
        exec(compile(self.sources[name], f"<{name}>", "exec"), vars(module))


def install(sources: dict[str, str]) -> None:
    """Serve these modules, each by its name, ahead of any other package called `forcelab`."""
    sys.meta_path.insert(0, _Importer(sources))
