"""Writes a plugin that was defined in a notebook as a file, with the functions and values that it uses.

`pickle` stores a function only by its name, which another process cannot look up in a notebook. So the notebook's
own functions and classes are stored whole. The same Python reads them, because code differs between versions.
"""

from __future__ import annotations

import importlib
import io
import linecache
import marshal
import pickle
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ._interpreter import remember
from .plugins import Plugin


def source_of(plugins: list[Plugin]) -> str:
    """Return the text of a file that has these plugins."""
    pickled = io.BytesIO()
    pickler = _Pickler(pickled)
    pickler.dump(plugins)
    return f"from forcelab._shipping import unpack\n\nunpack({pickled.getvalue()!r}, {pickler.cells!r})\n"


def unpack(pickled: bytes, cells: dict[str, str]) -> None:
    """Bring back what `source_of` has stored."""
    for name, text in cells.items():
        remember(name, text)
    for plugin in pickle.loads(pickled):
        plugin._register()


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        # The text of each cell that has a function in it, so that an error can show its line.
        self.cells: dict[str, str] = {}
        # Functions that share their globals here get one dict between them there.
        self.scopes: dict[int, dict[str, Any]] = {}

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            return importlib.import_module, (thing.__name__,)
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, CellType):
            return _new_cell, (), (thing.cell_contents,), None, None, _fill_cell
        if isinstance(thing, (staticmethod, classmethod)):
            return type(thing), (thing.__func__,)
        if isinstance(thing, property):
            return property, (thing.fget, thing.fset)
        if isinstance(thing, FunctionType) and not _is_installed(thing):
            code, outer = thing.__code__, thing.__globals__
            self.cells[code.co_filename] = "".join(linecache.getlines(code.co_filename))
            scope = self.scopes.setdefault(id(outer), {"__name__": "forcelab_plugin"})
            used = {name: outer[name] for name in _names_in(code) if name in outer}
            state = (used, thing.__kwdefaults__)
            parts = (code, scope, thing.__name__, thing.__defaults__, thing.__closure__)
            return _new_function, parts, state, None, None, _fill_function
        if isinstance(thing, type) and not _is_installed(thing):
            members = {
                name: value for name, value in vars(thing).items() if name not in ("__dict__", "__weakref__")
            }
            return type, (thing.__name__, thing.__bases__, {}), members, None, None, _fill_class
        return NotImplemented


def _is_installed(thing: Any) -> bool:
    """Tell whether another process can import a function or a class, without the notebook's folder."""
    import site
    import sys
    import sysconfig

    module = thing.__module__ or "__main__"
    if module.partition(".")[0] in ("forcelab", *sys.builtin_module_names):
        return True
    folders = (*sysconfig.get_paths().values(), *site.getsitepackages(), site.getusersitepackages())
    libraries = tuple(folder for folder in folders if folder != sysconfig.get_path("data"))
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module != "__main__" and file.startswith(libraries)


def _names_in(code: CodeType) -> set[str]:
    """Return the globals that some code reads, or that a function within it does."""
    import dis

    names = {
        step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    }
    return names.union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _new_cell() -> CellType:
    return CellType()


def _fill_cell(cell: CellType, contents: tuple[Any]) -> None:
    cell.cell_contents = contents[0]


def _new_function(code: CodeType, scope: dict[str, Any], *rest: Any) -> FunctionType:
    scope["__builtins__"] = __builtins__
    return FunctionType(code, scope, *rest)


def _fill_function(function: FunctionType, state: tuple[dict[str, Any], Any]) -> None:
    function.__globals__.update(state[0])
    function.__kwdefaults__ = state[1]


def _fill_class(cls: type, members: dict[str, Any]) -> None:
    for name, value in members.items():
        setattr(cls, name, value)
