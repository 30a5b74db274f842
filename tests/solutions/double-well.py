import forcelab as fl


@fl.force("double-well", depth=1.0, a=1.0)
def well(t, bodies, depth, a):
    return [-4*depth*(body.position.norm()**2/a**2 - 1)*body.position/a**2 for body in bodies]


@well.potential
def energy(t, bodies, depth, a):
    return sum(depth*(body.position.norm()**2/a**2 - 1)**2 for body in bodies)
