"""Runs labs from a notebook or a script. Each call starts the `forcelab` program, and reads its results."""

from __future__ import annotations

import csv
import html
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Union

from . import plugins as declaring
from ._shipping import source_of
from .plugins import Plugin

Lab = Union[str, Path, Plugin]
"""A bundled lab's name, the path or the text of a lab file, or a lab plugin."""
Solver = Union[str, Plugin]
"""A solver as `--solver` takes it, or an integrator or a backend that is defined here."""
Setting = Union[float, bool, str]


class ForcelabError(Exception):
    """The program has refused its input, or the run has failed. The message is the program's own."""


@dataclass(frozen=True)
class Run:
    """A run that is over."""

    summary: dict[str, Any] = field(repr=False)
    """What `forcelab run --json` prints."""
    table: dict[str, list[float]] = field(repr=False)
    """Each column of `forcelab run --csv` by its heading, ready for `pandas.DataFrame`."""

    def __repr__(self) -> str:
        return f"<Run of {self.summary['time']:g} s in {self.summary['steps']} steps on {self.summary['solver']}>"


@dataclass(frozen=True)
class Comparison:
    """Some solvers, held against the reference. A notebook shows it as the report."""

    summary: dict[str, Any] = field(repr=False)
    """What `forcelab compare --converge --structure --json` prints."""
    html: str = field(repr=False)
    """The report, as a whole web page."""
    trajectories: dict[str, list[Any]] = field(repr=False)
    """Each column of `forcelab compare --trajectories` by its heading, ready for `pandas.DataFrame`."""
    energies: dict[str, list[Any]] = field(repr=False)
    """The same of `forcelab compare --energies`."""

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(solver['name'] for solver in self.summary['solvers'])}>"

    def _repr_html_(self) -> str:
        # A frame keeps the report's style sheet from restyling the notebook.
        style = "width: 100%; height: 48em; border: none"
        return (
            f'<iframe title="Comparison" sandbox style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'
        )


def run(
    lab: Lab,
    *,
    solver: Solver | None = None,
    time: float | None = None,
    dt: float | None = None,
    every: float | None = None,
    seed: int | None = None,
    set: Mapping[str, Setting] | None = None,
    plugins: Iterable[Plugin | str | Path] = (),
) -> Run:
    """Run a lab for `time` seconds, or for its own duration.

    `set` gives parameters their values. The table has a row for each step, or `every` so many seconds.
    `plugins` has any forces that the lab names, each defined here or given by its file.
    """
    options = {"time": time, "dt": dt, "every": every, "seed": seed}
    summary, (table,) = _call("run", ["csv"], lab, [solver] if solver else [], options, set, plugins)
    return Run(summary, _columns(table))


def compare(
    lab: Lab,
    *,
    solvers: Iterable[Solver] = (),
    time: float | None = None,
    dt: float | None = None,
    every: float | None = None,
    seed: int | None = None,
    set: Mapping[str, Setting] | None = None,
    plugins: Iterable[Plugin | str | Path] = (),
) -> Comparison:
    """Hold solvers against the checked reference, measure their orders, and test their structure.

    The trajectories and the energies have a row `every` so many seconds, or else at 1,001 even times.
    The rest is as for `run`.
    """
    chosen: list[Solver] = [solvers] if isinstance(solvers, (str, Plugin)) else list(solvers)
    options = {"time": time, "dt": dt, "every": every, "seed": seed}
    outputs = ["html", "trajectories", "energies"]
    summary, (page, trajectories, energies) = _call("compare", outputs, lab, chosen, options, set, plugins)
    return Comparison(
        summary, page, _columns(trajectories, {"solver", "body"}), _columns(energies, {"solver"})
    )


def _columns(table: str, of_text: Container[str] = ()) -> dict[str, list[Any]]:
    """Return each column of a CSV text by its heading. All but those `of_text` have numbers."""
    headings, *rows = csv.reader(io.StringIO(table, newline=""))
    return {
        name: [row[at] if name in of_text else float(row[at] or "nan") for row in rows]
        for at, name in enumerate(headings)
    }


def _call(
    command: str,
    outputs: list[str],
    lab: Lab,
    solvers: list[Solver],
    options: Mapping[str, float | None],
    settings: Mapping[str, Setting] | None,
    plugins: Iterable[Plugin | str | Path],
) -> tuple[dict[str, Any], list[str]]:
    """Run a command, and return its JSON and the text of the file that each option of `outputs` writes."""
    if declaring._collected is not None:
        raise ForcelabError(
            f'a plugin cannot {command} a lab. Put the call under `if __name__ == "__main__":`'
        )
    plugins = [plugins] if isinstance(plugins, (str, Path, Plugin)) else list(plugins)
    for thing in [lab, *solvers, *plugins]:
        if not isinstance(thing, (str, os.PathLike, Plugin)):
            raise TypeError(
                f'{thing!r} is not a name or a plugin. Decorate it, as with @fl.integrator("NAME")'
            )
    own = [thing for thing in [lab, *solvers, *plugins] if isinstance(thing, Plugin)]
    text = (
        Path(lab).read_text("utf-8", "replace")
        if not isinstance(lab, Plugin) and os.path.isfile(lab)
        else str(lab)
    )
    for force in (plugin for plugin in own if plugin.kind == "force" and plugin.name not in text):
        remedy = f'Give a lab file that has Plugin(name: "{force.name}") among its `forces`'
        raise ForcelabError(f"the lab does not use the force `{force.name}`. {remedy}")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(plugin) for plugin in plugins if not isinstance(plugin, Plugin)]
        if own:
            files.append(_written(Path(folder, "notebook.py"), _shipped(own)))
        if isinstance(lab, str) and lab.lstrip().startswith(("(", "//")):
            lab = _written(Path(folder, "lab.ron"), lab)
        results = {output: Path(folder, f"result.{output}") for output in outputs}
        words = [command, "--json", *(f"--plugin={file}" for file in files)]
        words += [f"--{output}={result}" for output, result in results.items()]
        words += [f"--solver={_name(solver)}" for solver in solvers]
        words += [f"--{name}={value}" for name, value in options.items() if value is not None]
        words += [f"--set={name}={value}" for name, value in (settings or {}).items()]
        done = subprocess.run(
            [_program(), *words, "--", _name(lab)],
            env={**os.environ, "FORCELAB_PYTHON": sys.executable},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            raise ForcelabError(done.stderr.strip().removeprefix("error: "))
        # These are the warnings, and whatever the plugins have printed.
        sys.stderr.write(done.stderr)
        return json.loads(done.stdout), [result.read_text(encoding="utf-8") for result in results.values()]


def _name(thing: Lab) -> str:
    return thing.name if isinstance(thing, Plugin) else str(thing)


def _written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path


def _shipped(plugins: list[Plugin]) -> str:
    try:
        return source_of(plugins)
    except (pickle.PicklingError, TypeError, ValueError, RecursionError) as error:
        cause = f"the plugin uses something that cannot be sent to the simulation: {error}"
        raise ForcelabError(f"{cause}. Put the plugin in a file, and give its path in `plugins`") from None


def _program() -> str:
    """Return the program that `FORCELAB_PROGRAM` names, or the wheel's own, or the one on the path."""
    user = "nt_user" if os.name == "nt" else "posix_user"
    folders = [sysconfig.get_path("scripts"), sysconfig.get_path("scripts", user), *os.get_exec_path()]
    program = shutil.which(os.environ.get("FORCELAB_PROGRAM", "forcelab"), path=os.pathsep.join(folders))
    if program is None:
        raise ForcelabError(
            "the program `forcelab` was not found. Install the wheel, or set FORCELAB_PROGRAM"
        )
    return program
