import forcelab as fl


# Symplectic Euler, with balls that bounce off walls but not yet off each other.
@fl.backend("my-plugin")
def step(t, balls, walls, dt, forces):
    for ball, force in zip(balls, forces(t)):
        ball.velocity += force/ball.mass*dt
        ball.position += ball.velocity*dt
        for wall in walls:
            distance, normal = wall.distance_to(ball.position)
            closing = -ball.velocity.dot(normal)
            if distance < ball.radius and closing > 0:
                ball.velocity += 2*closing*normal
