"""Answers Forcelab's messages: loads a student's file, and passes each call on to an instance of a plugin."""

from __future__ import annotations

import builtins
import importlib
import linecache
import sys
from types import FunctionType, ModuleType

from . import plugins
from ._checking import Mistake
from ._instances import KINDS
from ._messages import decode, encode, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from ._instances import Instance
    from ._messages import Ask, Head
    from .plugins import Function, Plugin

# The student's files, and the cells of a notebook, by name. An error shows only the frames that are in these.
SOURCES: dict[str, str] = {}


def remember(name: str, text: str) -> None:
    """Take note of one of the student's files."""
    SOURCES[name] = text
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)


def _no_input(prompt: object = "") -> NoReturn:
    raise Mistake("a plugin cannot call input(), because nobody can type to it. Use a parameter")


class Interpreter:
    """Holds the plugins of one worker."""

    def __init__(self) -> None:
        self.plugins: list[Plugin] = []
        self.instances: dict[int, Instance] = {}

    def answer(self, request: bytes, ask: Ask) -> bytes:
        """Answer one message. Whatever the student's code raises becomes the answer."""
        head, numbers = decode(request)
        instance = None
        try:
            if head["do"] == "load":
                return encode(heading(plugins=self.load(head)))
            instance = self.instances.get(head["instance"])
            if instance is None:
                plugin = self.plugins[head["plugin"]]
                instance = self.instances[head["instance"]] = KINDS[plugin.kind](plugin)
            return instance.answer(head, numbers, ask)
        except BaseException as error:
            from ._faults import fault_of

            return encode(heading(fault=fault_of(error, instance.running if instance else None, SOURCES)))

    def load(self, head: Head) -> list[Head]:
        """Run a file as a fresh module, and return what its plugins declare.

        The module does not get the file's name, so `random.py` and `forcelab.py` hide nothing.
        """
        name, text = head["name"], head["text"]
        remember(name, text)
        module = sys.modules["forcelab_plugin"] = ModuleType("forcelab_plugin")
        module.__file__, builtins.input = name, _no_input
        if "random" in text:
            # Every worker of a run must draw the same numbers. A lab seeds it again, from its run's seed.
            importlib.import_module("random").seed(0)
        found = plugins._collected = []
        try:
            exec(compile(text, name, "exec", dont_inherit=True), vars(module))
        finally:
            plugins._collected = None
        first = len(self.plugins)
        self.plugins += found
        return [_declaration(plugin, first + index, text) for index, plugin in enumerate(found)]


def _declaration(plugin: Plugin, index: int, text: str) -> Head:
    """Return what `Declaration` in Forcelab's `session` crate holds."""
    lines = [line.strip() for line in (plugin.__doc__ or "").strip().splitlines()]
    potential = getattr(plugin, "_potential", None)
    methods = [name for name in plugins.LAB_METHODS if hasattr(plugin.code, name)]
    is_force = plugin.kind == "force"
    return {
        "index": index,
        "kind": plugin.kind,
        "name": plugin.name,
        "notes": "\n".join(lines),
        "parameters": [_parameter(name, fields) for name, fields in plugin._parameters.items()],
        "labels": plugin._labels,
        "readouts": list(plugin._readouts.items()),
        "keys": list(plugin._keys.items()),
        "translations": plugin._translations,
        "methods": ["forces", *(["potential"] if potential else [])] if is_force else methods,
        # Solvers save work on what a force does not depend on. One that never names the velocity is sent none.
        "uses_time": not is_force or _reads_time(plugin.code) or bool(potential and _reads_time(potential)),
        "uses_velocity": not is_force or "velocity" in text,
    }


def _parameter(name: str, fields: dict[str, Any]) -> Head:
    default = fields["default"]
    number, text = (0.0, default) if isinstance(default, str) else (float(default), "")
    return {
        "unit": "",
        "restarts": False,
        "range": [0, 1],
        **fields,
        "name": name,
        "default": number,
        "text": text,
    }


def _reads_time(function: Function) -> bool:
    """Tell whether a function may read its first argument."""
    import dis

    if not isinstance(function, FunctionType) or function.__code__.co_argcount == 0:
        return True
    code = function.__code__
    name = code.co_varnames[0]
    operands = (step.argval for step in dis.get_instructions(code) if "FAST" in step.opname)
    is_read = any(name == operand or (isinstance(operand, tuple) and name in operand) for operand in operands)
    return is_read or name in code.co_cellvars or not {"locals", "vars", "eval"}.isdisjoint(code.co_names)
