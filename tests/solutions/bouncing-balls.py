import forcelab as fl


@fl.backend("my-engine")
def step(t, balls, walls, dt, forces):
    for ball, force in zip(balls, forces(t)):
        ball.velocity += force/ball.mass*dt
        ball.position += ball.velocity*dt
        for wall in walls:
            distance, n = wall.distance_to(ball.position)
            u = -ball.velocity.dot(n)
            if distance < ball.radius and u > 0:
                ball.velocity += (1 + ball.restitution_with(wall))*u*n
