from itertools import combinations

import forcelab as fl


@fl.force("lennard-jones", epsilon=0.05, sigma=0.3)
def lennard_jones(t, atoms, epsilon, sigma):
    forces = [fl.Vec() for atom in atoms]
    for i, j in combinations(range(len(atoms)), 2):
        offset = atoms[j].position - atoms[i].position
        r = offset.norm()
        push = 24*epsilon*(2*(sigma/r)**12 - (sigma/r)**6)*offset/r**2
        forces[i] -= push
        forces[j] += push
    return forces


@lennard_jones.potential
def energy(t, atoms, epsilon, sigma):
    distances = [(a.position - b.position).norm() for a, b in combinations(atoms, 2)]
    return sum(4*epsilon*((sigma/r)**12 - (sigma/r)**6) for r in distances)
