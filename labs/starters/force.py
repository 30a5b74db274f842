import forcelab as fl


# F = -k*x, towards the origin. The list has one force for each body that moves.
@fl.force("my-plugin", k=4.0)
def trap(t, bodies, k):
    return [-k*body.position for body in bodies]


@trap.potential
def energy(t, bodies, k):
    return sum(k*body.position.norm()**2/2 for body in bodies)
