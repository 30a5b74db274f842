//! The bundled names that win over a user's file or plugin: those of release 0.1.
//!
//! These lists never grow. A name that is bundled later yields to the user's own, which may be older.

const LABS: &str = "atwood boids chaos collisions cradle cyclotron double-pendulum empty euler-spiral \
    game-cradle game-gas gas hole lesson-1-falling lesson-2-range lesson-3-second-law \
    lesson-4-energy lesson-5-momentum magnet-grid magnets orbit pendulum projectile ramp \
    short-cuts spray spring spring-chain stiff-spring third-law thousand-orbits three-body \
    tumbling-box why-symplectic";

const ASSIGNMENTS: &str = "boids-rules hole-stage lennard-jones rk4 sphere-collisions verlet";

/// Whether this name always means the bundled lab.
pub fn is_lab(name: &str) -> bool {
    LABS.split(' ').any(|reserved| reserved == name)
}

/// Whether this name always means the bundled assignment.
pub fn is_assignment(name: &str) -> bool {
    ASSIGNMENTS.split(' ').any(|reserved| reserved == name)
}
