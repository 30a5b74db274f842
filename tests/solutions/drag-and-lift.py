import forcelab as fl


@fl.force("air", labels=["drag", "lift"], b=0.01, c=0.01)
def air(t, balls, b, c):
    drag, lift = [], []
    for ball in balls:
        v = ball.velocity
        drag.append(-b*v.norm()*v)
        lift.append(c*v.norm()*fl.Vec(0, 0, 1).cross(v))
    return {"drag": drag, "lift": lift}
