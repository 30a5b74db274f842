import forcelab as fl


@fl.integrator("my-rk4")
def step(t, x, v, dt, acceleration):
    def slope(h, along):
        stage_x, stage_v = x + along[0]*h, v + along[1]*h
        return stage_v, acceleration(t + h, stage_x, stage_v)

    k1 = v, acceleration(t, x, v)
    k2 = slope(dt/2, k1)
    k3 = slope(dt/2, k2)
    k4 = slope(dt, k3)
    dx, dv = ((k1[i] + 2*k2[i] + 2*k3[i] + k4[i])/6 for i in (0, 1))
    return x + dx*dt, v + dv*dt
