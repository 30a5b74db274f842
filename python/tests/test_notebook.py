"""These need the program: the wheel's own, or the one that FORCELAB_PROGRAM names."""

import math
import threading
from pathlib import Path

import forcelab as fl
import nbclient
import nbformat
import numpy
import pytest

SPRING = """(gravity: (0, 0, 0), dt: 0.002, forces: [Plugin(name: "spring")],
    bodies: [(name: "ball", shape: Point, position: (1, 0, 0))])"""


class Stiffness:
    def __init__(self, value):
        self.value = value

    @property
    def doubled(self):
        return 2 * self.value


STIFFNESS = Stiffness(4.5)


def pull(position):
    return -STIFFNESS.doubled * numpy.asarray(position)


def second_order_method(share):
    @fl.integrator(f"share-{round(100 * share)}")
    def step(t, x, v, dt, acceleration):
        a, h, weight = acceleration(t, x, v), share * dt, 1 / (2 * share)
        later = acceleration(t + h, x + v * h, v + a * h)
        return x + (v + weight * a * h) * dt, v + ((1 - weight) * a + weight * later) * dt

    return step


def test_run_gives_the_summary_and_the_table():
    run = fl.run("orbit", solver="rk4", time=1, every=0.25, set={"eccentricity": 0.3})
    energy = run.summary["energy"]
    assert energy["end"] == pytest.approx(energy["start"], rel=1e-6)
    assert run.table["t (s)"] == pytest.approx([0, 0.25, 0.5, 0.75, 1])
    assert "rk4" in repr(run)


def test_plugin_takes_along_the_functions_classes_and_modules_that_it_uses():
    spring = fl.force("spring")(lambda t, bodies: [pull(body.position) for body in bodies])
    run = fl.run(SPRING, solver="rk4", time=1, plugins=[spring])
    assert run.summary["bodies"][0]["position"][0] == pytest.approx(math.cos(3), abs=1e-9)


def test_comparison_measures_the_order_of_closures_and_shows_as_its_report():
    comparison = fl.compare("orbit", time=1, solvers=["rk4", *map(second_order_method, [0.5, 1])])
    orders = {solver["name"]: solver["order"] for solver in comparison.summary["solvers"]}
    assert orders == pytest.approx({"rk4": 4, "share-50": 2, "share-100": 2}, abs=0.3)
    # Both second-order methods are stable on the real axis as far as 2.
    limits = [solver["structure"]["stability"]["critical_limit"] for solver in comparison.summary["solvers"]]
    assert limits == pytest.approx([2.785, 2, 2], abs=1e-3)
    assert "share-50" in comparison._repr_html_() and "share-100" in repr(comparison)


def test_comparison_has_the_trajectories_and_the_energies_of_a_fall():
    fall = '(gravity: (0, -8, 0), bodies: [(name: "1", shape: Point)])'
    comparison = fl.compare(fall, solvers="euler", time=1, dt=0.25, every=0.5)
    assert comparison.trajectories["solver"] == 3 * ["reference"] + 3 * ["euler"]
    assert comparison.trajectories["body"] == 6 * ["1"]
    # Euler lags by g·t·dt/2, and so gains g²·t·dt/2.
    assert comparison.trajectories["y (m)"] == pytest.approx([0, -1, -4, 0, -0.5, -3])
    assert comparison.energies["energy error (J)"][3:] == pytest.approx([0, 4, 8])


def test_lab_can_be_defined_here(capsys):
    @fl.lab("drop", height=5.0)
    class Drop:
        def start(self, world):
            print("dropped")
            world.add("ball", fl.point(position=(0, self.height, 0)))

    run = fl.run(Drop, time=1, set={"height": 20})
    assert run.summary["bodies"][0]["position"][1] == pytest.approx(20 - 9.81 / 2)
    assert "dropped" in capsys.readouterr().err


def test_faults_are_raised_with_their_cause():
    @fl.integrator("broken")
    def step(t, x, v, dt, acceleration):
        return x / 0, v

    with pytest.raises(fl.ForcelabError, match=r"(?s)ZeroDivisionError.*test_notebook.py:\d+.*x / 0"):
        fl.run("orbit", solver=step)
    with pytest.raises(fl.ForcelabError, match="`orbit`"):
        fl.run("orbti")
    with pytest.raises(TypeError, match="Decorate it"):
        fl.run("orbit", solver=pull)
    with pytest.raises(fl.ForcelabError, match="does not use the force"):
        fl.run("orbit", plugins=[fl.force("push")(pull)])
    lock = threading.Lock()
    with pytest.raises(fl.ForcelabError, match="cannot be sent"):
        fl.run("orbit", solver=fl.integrator("locked")(lambda *state: lock))


def test_example_notebook_runs():
    notebook = nbformat.read(Path(__file__).parent.parent / "examples/orbit.ipynb", as_version=4)
    nbclient.NotebookClient(notebook).execute()
    assert "heun" in notebook.cells[-1].outputs[0].data["text/html"]
