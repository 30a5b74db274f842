//! The Wisdom–Holman map (J. Wisdom and M. Holman, *Astron. J.* 102, 1528, 1991).

use forcelab_sdk::hosting::Dynamics;
use forcelab_sdk::{Info, Integrator, State, Step, Vec3};

use super::verlet::Verlet;
use crate::flight::{Equations, Method};
use crate::kepler;
use crate::planets::{Jacobi, Planets};

/// The leapfrog, but a planet drifts along its Kepler ellipse and not along a straight line:
///
/// ```text
/// follow the ellipse for dt/2
/// v′ = v + (a + μ·x/r³)·dt
/// follow the new ellipse for dt/2
/// ```
///
/// The kick has only the forces that the ellipse leaves out. If those are a fraction ε of the sun's pull, the
/// error is ε·dt², where Verlet's is dt². One planet alone has no error at all.
#[derive(Default)]
pub struct WisdomHolman {
    planets: Option<Planets>,
    /// The revisions of the layout and of the forces for which the `planets` were found.
    revisions: Option<[u64; 2]>,
}

impl Method for WisdomHolman {
    fn info(&self) -> Info {
        let mut info = Info::new("wisdom-holman")
            .title("Wisdom–Holman")
            .summary("Second order, for planets: it follows each Kepler ellipse exactly between its kicks.");
        info.is_planetary = true;
        info
    }

    fn prepare(&mut self, step: &Step) {
        let revisions = [step.layout_revision, step.force_revision];
        if self.revisions.replace(revisions) != Some(revisions) {
            self.planets =
                Planets::of(step.bodies, step.moving, step.host.gravitation(), self.planets.as_ref()).ok();
        }
    }

    // ANCHOR: step
    fn step(&self, system: &mut Equations, state: &mut State, dt: f64) {
        // Among very many impacts the engine holds the forces constant, and Verlet is then exact.
        let Some(planets) = self.planets.as_ref().filter(|_| system.is_live()) else {
            return Verlet.step(system, state, dt);
        };
        let half = dt / 2.0;
        let (mut x, mut v) = (planets.places(&state.x), planets.velocities(&state.v));
        drift(planets, &mut x, &mut v, half);
        system.drift_rotors(state, half);

        // The system's kick has the sun's pull in it, which the drifts have already given.
        let undone: Vec<Vec3> = (x.planets.iter().zip(&planets.all))
            .map(|(x, planet)| x * (half * planet.mu / (x.norm_squared() * x.norm())))
            .collect();
        let undo = |v: &mut Jacobi| v.planets.iter_mut().zip(&undone).for_each(|(v, change)| *v += change);
        undo(&mut v);
        planets.write(&x, &mut state.x);
        planets.write(&v, &mut state.v);
        system.kick(state, dt);
        v = planets.velocities(&state.v);
        undo(&mut v);

        drift(planets, &mut x, &mut v, half);
        system.drift_rotors(state, half);
        planets.write(&x, &mut state.x);
        planets.write(&v, &mut state.v);
    }
    // ANCHOR_END: step
}

/// The centre of mass coasts, and each planet follows its ellipse.
fn drift(planets: &Planets, x: &mut Jacobi, v: &mut Jacobi, h: f64) {
    x.center += v.center * h;
    for ((x, v), planet) in x.planets.iter_mut().zip(&mut v.planets).zip(&planets.all) {
        kepler::drift(x, v, planet.mu, h);
    }
}
