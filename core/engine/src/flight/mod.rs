//! Free flight: Newton's second law, in the form that an integrator works on.
//!
//! The state has three coordinates for each moving body's centre, and then three more for the
//! rotation of each moving box.

mod equations;
mod memory;
mod rotor;
mod wrench;

use forcelab_sdk::{Integrator, State, Step, Vec3};

use self::equations::Equations;
use self::memory::ForceMemory;
use self::rotor::Rotor;
pub use self::wrench::Wrench;
use crate::coordinates::{pack, triple};
use crate::geometry::Solid;
use crate::joints::Rigging;

/// Flies the moving bodies with an integrator, as if nothing could hit them.
pub struct Flight {
    pub integrator: Box<dyn Integrator>,
    /// What lasting contact does to each body. It is held constant during a flight.
    pub support: Vec<Wrench>,
    /// The joints that hold during a flight: the rods, and the ropes that are taut.
    pub rigging: Rigging,
    memory: ForceMemory,
}

impl Flight {
    pub fn new(integrator: Box<dyn Integrator>) -> Flight {
        Flight {
            integrator,
            support: Vec::new(),
            rigging: Rigging::default(),
            memory: ForceMemory::default(),
        }
    }

    /// Where bodies that are at `start` at time `t` will be a time `h` later.
    /// This leaves the step's own bodies in some trial state.
    pub fn fly(&mut self, step: &mut Step, start: &[Solid], t: f64, h: f64) -> Vec<Solid> {
        if start.is_empty() {
            return Vec::new();
        }
        let (rotors, mut state) = self.pack_with_rotors(step, start, t);
        let Flight { support, rigging, memory, .. } = self;
        self.integrator.step(
            &mut Equations { step, rotors: &rotors, support, rigging, memory },
            &mut state,
            h,
        );
        // A method that knows nothing of joints strays from them, by its own order.
        rigging.hold_positions(&mut state.x);
        rigging.hold_velocities(&state.x, &mut state.v);

        let mut end = start.to_vec();
        for (index, (solid, wrench)) in end.iter_mut().zip(&*support).enumerate() {
            (solid.position, solid.velocity) = (triple(&state.x, index), triple(&state.v, index));
            if !solid.is_box() {
                // A sphere's orientation affects nothing, and its torque is constant, so its spin
                // needs no integrator: ω′ = ω + h·τ/I, and it turns by the mean of the two.
                let before = solid.spin;
                if wrench.torque != Vec3::zeros() {
                    solid.spin += step.bodies[index].inverse_inertia() * wrench.torque * h;
                }
                solid.turn((before + solid.spin) * (h / 2.0));
            }
        }
        for rotor in &rotors {
            (end[rotor.body].rotation, end[rotor.body].spin) = rotor.read(&state.x, &state.v);
        }
        end
    }

    /// The force of each joint of the rigging on its two bodies, with the bodies at `solids`.
    /// A rope that would have to push is let go first, if `may_let_go`.
    pub fn tensions(
        &mut self,
        step: &mut Step,
        solids: &[Solid],
        t: f64,
        may_let_go: bool,
    ) -> Vec<[Vec3; 2]> {
        if self.rigging.is_empty() {
            return Vec::new();
        }
        let (rotors, State { x, v, .. }) = self.pack_with_rotors(step, solids, t);
        let Flight { support, rigging, memory, .. } = self;
        let free = Equations { step, rotors: &rotors, support, rigging, memory }.free_acceleration(t, &x, &v);
        if may_let_go {
            rigging.let_go(|rigging| rigging.tensions(&x, &v, &free));
        }
        rigging.pulls(&x, &rigging.tensions(&x, &v, &free))
    }

    /// The whole state: the centres, and then a rotor for each box.
    fn pack_with_rotors(&self, step: &Step, solids: &[Solid], t: f64) -> (Vec<Rotor>, State) {
        let boxes = (0..solids.len()).filter(|&index| solids[index].is_box());
        let new_rotor = |(body, slot): (usize, usize)| {
            Rotor::new(body, slot, &step.bodies[body], &solids[body], self.support[body].torque)
        };
        let rotors: Vec<_> = boxes.zip(solids.len()..).map(new_rotor).collect();

        let mut state = pack(solids, rotors.len(), t);
        for rotor in &rotors {
            rotor.write(&mut state, solids[rotor.body].rotation, solids[rotor.body].spin);
        }
        (rotors, state)
    }
}
