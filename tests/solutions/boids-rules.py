import forcelab as fl


@fl.force("flocking", labels=["cohesion", "alignment", "separation"],
          sight=2.0, space=1.0, cohesion=1.0, alignment=1.0, separation=1.0)
def flocking(t, birds, sight, space, cohesion, alignment, separation):
    forces = {"cohesion": [], "alignment": [], "separation": []}
    for bird in birds:
        count, towards, faster, away = 0, fl.Vec(), fl.Vec(), fl.Vec()
        for other in birds:
            offset = other.position - bird.position
            if other is not bird and offset.norm() < sight:
                count += 1
                towards += offset
                faster += other.velocity - bird.velocity
            if other is not bird and offset.norm() < space:
                away -= offset/offset.norm()**2
        forces["cohesion"].append(bird.mass*cohesion*towards/max(count, 1))
        forces["alignment"].append(bird.mass*alignment*faster/max(count, 1))
        forces["separation"].append(bird.mass*separation*away)
    return forces
