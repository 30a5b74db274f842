from itertools import combinations

import forcelab as fl


@fl.backend("my-collisions")
def step(t, balls, walls, dt, forces):
    for ball, force in zip(balls, forces(t)):
        ball.velocity += force/ball.mass*dt
        ball.position += ball.velocity*dt
        for wall in walls:
            distance, normal = wall.distance_to(ball.position)
            closing = -ball.velocity.dot(normal)
            if distance < ball.radius and closing > 0:
                ball.velocity += 2*closing*normal
    for a, b in combinations(balls, 2):
        offset = b.position - a.position
        if offset.norm() < a.radius + b.radius:
            n = offset.unit()
            u = (a.velocity - b.velocity).dot(n)
            if u > 0:
                first, second = a.mass, b.mass
                impulse = (1 + a.restitution_with(b))*u/(1/first + 1/second)*n
                a.velocity -= impulse/first
                b.velocity += impulse/second
