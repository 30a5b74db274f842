import forcelab as fl


# x and v hold every coordinate of every body, and have the arithmetic of vectors.
@fl.integrator("my-plugin")
def step(t, x, v, dt, acceleration):
    # Euler's method: follow the tangent for one step.
    a = acceleration(t, x, v)
    new_x = x + v*dt
    new_v = v + a*dt
    return new_x, new_v
