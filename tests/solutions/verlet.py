import forcelab as fl


@fl.integrator("my-verlet")
def step(t, x, v, dt, acceleration):
    a = acceleration(t, x, v)
    new_x = x + v*dt + a*dt**2/2
    new_a = acceleration(t + dt, new_x, v)
    return new_x, v + (a + new_a)*dt/2
