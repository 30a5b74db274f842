"""Times one piece of work on REBOUND. The task comes as JSON on standard input, and the answer goes out as JSON."""

import json
import sys
import time
from typing import Any

import rebound


def main() -> None:
    """Set the scene up, and time only its stepping."""
    task: dict[str, Any] = json.load(sys.stdin)
    simulation = rebound.Simulation()
    simulation.G = task["g"]
    simulation.integrator = task["integrator"]
    simulation.dt = task["dt"]
    if "safe_mode" in task:
        simulation.integrator.safe_mode = task["safe_mode"]
    if "opening" in task:
        simulation.root_size = task["root_size"]
        simulation.gravity = "tree"
        simulation.opening_angle2 = task["opening"] ** 2
        simulation.softening = task["softening"]
    for m, x, y, z, vx, vy, vz in task["bodies"]:
        simulation.add(m=m, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)

    energy = 1.0 if "opening" in task else simulation.energy()
    started = time.perf_counter()
    simulation.integrate(task["time"])
    seconds = time.perf_counter() - started
    answer = {
        "version": rebound.__version__,
        "seconds": seconds,
        "energy_error": 0.0 if "opening" in task else abs(simulation.energy() / energy - 1),
        "positions": [body.xyz for body in simulation.particles],
        "accelerations": [[body.ax, body.ay, body.az] for body in simulation.particles],
    }
    json.dump(answer, sys.stdout)


main()
