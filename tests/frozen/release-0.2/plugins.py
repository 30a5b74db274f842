"""A plugin of each kind. Between them they use all that the package offers to a plugin."""

import math

import forcelab as fl


@fl.force("trap", k=1.0)
def trap(t, bodies, k):
    return [-k * body.position for body in bodies]


@trap.potential
def energy(t, bodies, k):
    return sum(k * body.position.dot(body.position) / 2 for body in bodies)


@fl.force("lorentz", labels=["electric", "magnetic"], field=2, is_on=True, side="up")
def lorentz(t, bodies, field, is_on, side):
    up = fl.Vec(z=1 if is_on and side == "up" else 0)
    return {
        "electric": [(0, 0, 4 * t * body.charge) for body in bodies],
        "magnetic": [body.charge * body.velocity.cross(field * up) for body in bodies],
    }


@fl.integrator("leapfrog", parts=fl.slider(1, 1, 8, whole=True))
def leapfrog(t, x, v, dt, acceleration, parts):
    assert isinstance(x, fl.Coordinates) and len(x) == len(list(v))
    h = dt / parts
    for part in range(parts):
        v = v + acceleration(t + part * h, x, v) * h / 2
        x = sum([x, h * v])
        v = v - -acceleration(t + (part + 1) * h, x, v) * h / 2
    return x, v


@fl.backend("bouncer", bounces=True)
def bouncer(t, bodies, walls, dt, forces, bounces):
    for ball, force in zip(bodies, forces(t)):
        ball.position += ball.velocity * dt + force / ball.mass * dt**2 / 2
        ball.velocity += force / ball.mass * dt
        for wall in walls:
            assert wall.fixed and wall.shape == "plane"
            distance, normal = wall.distance_to(ball.position)
            closing = -ball.velocity @ normal
            if bounces and distance <= ball.radius and closing > 0:
                ball.velocity += (1 + ball.restitution_with(wall)) * closing * normal


@fl.lab(
    "playground",
    readouts={"clock": "s", "bodies": ""},
    keys={"jump": "Space W"},
    labels=["lift"],
    drop=fl.slider(10, 1, 20, unit="m", restarts=True),
    lift=4,
)
class Playground:
    """A balloon sinks."""

    def start(self, world: fl.World):
        world.add("floor", fl.plane((0, 1, 0), friction=0.25))
        self.balloon = world.add("balloon", fl.sphere(0.25, position=(0, self.drop, 0), mass=2, color="red"))
        # A quarter turn lays this box on its side.
        crate = fl.box((0.5, 1, 1), position=(5, 0.25, 0), velocity=[4, 0, 0], angle=math.pi / 2, restitution=0)
        world.add("crate", crate)
        hook = world.add("hook", fl.point(position=(10, 5, 0), fixed=True))
        world.rod(hook, world.add("rodded", fl.point(position=fl.Vec(10, 6, 0), charge=1)))
        world.rope(hook, world.add("roped", fl.point(position=(10, 4, 0))))
        world.remove(world.add("gone", fl.point()))

    def update(self, world):
        world.readout("clock", world.time + world.dt)
        world.readout("bodies", 10 * len(world.bodies) + len(world.walls))

    def key(self, world, name, down):
        if name == "jump" and down:
            self.balloon.velocity += (1, 0, 0)

    def forces(self, world):
        return {"lift": [fl.Vec(0, self.lift if body is self.balloon else 0, 0) for body in world.bodies]}

    def potential(self, world):
        return -self.lift * self.balloon.position.y

    def draw(self, world, canvas: fl.Canvas):
        canvas.line((0, 0, 0), (1, 0, 0), color="red")
        canvas.label((0, 1, 0), "here", color="blue")
        canvas.status("3 left")
        canvas.banner("Done")


trap.translations("es", {"trap": "trampa"})
leapfrog.translations("es", {"leapfrog": "salto de rana"})
bouncer.translations("es", {"bouncer": "rebotador"})
Playground.translations("es", {"A balloon sinks.": "Un globo baja.", "{} left": "quedan {}"})

# The rest of the package, which is checked when the file is loaded.
a, many = fl.Vec(x=3, y=4), fl.Coordinates([3, 0])
many[1] = 4
assert (a.norm(), abs(a), a.unit(), a[1], len(a)) == (5, 5, (0.6, 0.8, 0), 4, 3)
assert ((1, 1, 1) - a, (1, 1, 1) + a, sum([a, a]) / 2) == ((-2, -3, 1), (4, 5, 1), a)
assert (many.norm(), many.dot(many), many @ many, many[0], (3, 4) - many) == (5, 25, 25, 3, (0, 0))
assert isinstance(trap, fl.Force) and isinstance(leapfrog, fl.Plugin) and isinstance(fl.point(), fl.Body)
assert isinstance(fl.slider(value=1, least=0, most=2), fl.Slider)
assert (trap.kind, trap.name, trap(0, [fl.point(position=a)], k=2)) == ("force", "trap", [(-6, -8, 0)])
assert trap.code(0, [], 1) == []
