import forcelab as fl


@fl.lab("my-plugin", drop=fl.slider(2, 0.5, 5, unit="m", restarts=True), readouts={"height": "m"})
class Bounce:
    def start(self, world):
        self.ball = world.add("ball", fl.sphere(0.2, position=(0, self.drop, 0), restitution=0.9))
        world.add("floor", fl.plane())

    # This runs before each step.
    def update(self, world):
        world.readout("height", self.ball.position.y)
