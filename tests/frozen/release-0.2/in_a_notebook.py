"""The calls of a notebook, on a mass that moves as cos(2·t)."""

import math

import forcelab as fl

LAB = """(gravity: (0, 0, 0), sliders: [(name: "k", value: 1, range: (1, 9))],
    bodies: [(name: "ball", shape: Point, position: (1, 0, 0))], forces: [Plugin(name: "pull", params: { "k": "k" })])"""


@fl.force("pull", k=1.0)
def pull(t, bodies, k):
    return [-k * body.position for body in bodies]


options = dict(time=0.5, dt=0.025, every=0.25, seed=1, set={"k": 4}, plugins=[pull, "plugins.py"])

run = fl.run(LAB, solver="rk4", **options)
assert isinstance(run, fl.Run) and run.summary["steps"] == 20 and run.table["t (s)"] == [0, 0.25, 0.5]
assert abs(run.table["ball.x (m)"][-1] - math.cos(1)) < 1e-6

options["plugins"] = []
spring = LAB.replace('Plugin(name: "pull", params: { "k": "k" })', 'Potential(energy: "k*x^2/2")')
comparison = fl.compare(spring, solvers=["euler", "rk4"], **options)
assert isinstance(comparison, fl.Comparison) and "<html" in comparison.html and comparison._repr_html_()
assert [round(solver["order"]) for solver in comparison.summary["solvers"]] == [1, 4]
for table, heading, answer in [(comparison.trajectories, "x (m)", math.cos(1)), (comparison.energies, "energy (J)", 2)]:
    values = [value for solver, value in zip(table["solver"], table[heading]) if solver == "rk4"]
    assert len(values) == 3 and abs(values[-1] - answer) < 1e-6

try:
    fl.run("no-such-lab")
except fl.ForcelabError as error:
    assert "no-such-lab" in str(error)
    print("All is as it was.")
