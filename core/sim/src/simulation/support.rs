//! Whether a solver can run a scene.

use forcelab_engine::planets::{DOMINANCE, Planets, Unfit};
use forcelab_sdk::{Body, Features, Info};
use forcelab_wording::{Message, message};

use super::Simulation;
use super::solver::Solver;
use crate::Failure;
use crate::figures::in_message;

impl Simulation {
    /// Why a solver that is only for planets cannot run this scene, if it cannot.
    fn lack_of_planets(&self, solver: &Info) -> Option<Message> {
        let (store, g) = (&self.store, self.field.gravitation.map(|law| law.g));
        Some(match solver.is_planetary.then(|| Planets::of(&store.bodies, store.moving, g, None))?.err()? {
            Unfit::NoGravitation => message!(solver_needs_gravitation, solver = solver.name),
            Unfit::NoDominantMass(heaviest, times) => message!(
                solver_needs_dominant_mass,
                solver = solver.name,
                body = store.name_of(heaviest),
                times = in_message(times, 3),
                least = DOMINANCE
            ),
        })
    }

    /// A backend that lacks something must say so, not ignore it.
    pub(super) fn check_support(&self, solver: &Solver, bodies: &[Body]) -> Result<(), Failure> {
        let linked = self.store.linked();
        let to_join = self
            .fittings
            .joined
            .iter()
            .filter_map(|name| self.store.find(name))
            .map(|index| (index, Features::WELDS));
        let of_joints =
            linked.iter().map(|(joint, mounting)| (joint.between[1], mounting.needs(joint))).chain(to_join);
        let of_joints = of_joints.map(|(index, needs)| (&self.store.bodies[index], needs));
        let has_torques = solver.info.supports.lacks(Features::TORQUES).is_none();
        let of_laws = if self.field.may_turn() { Features::TORQUES } else { Features::NONE };
        let turned = (!has_torques && self.field.may_turn())
            .then(|| self.field.turned_body(self.time(), self.store.bodies()));
        let of_torques = turned.flatten().map(|index| (&self.store.bodies[index], of_laws));
        let mut wants =
            bodies.iter().map(|body| (body, body.needs())).chain(of_joints.clone()).chain(of_torques);
        let lacking = wants.find_map(|(body, needs)| Some((body, solver.info.supports.lacks(needs)?)));
        let lacking = lacking.map(|(body, feature)| {
            message!(solver_lacks, solver = solver.info.name, body = self.store.label(body).name, feature)
        });
        let lack = self.lack_of_planets(&solver.info).or(lacking);
        let Some(lack) = lack.filter(|_| !solver.info.without_solver) else { return Ok(()) };
        let needs = self
            .store
            .bodies
            .iter()
            .map(Body::needs)
            .chain(of_joints.map(|(_, needs)| needs))
            .fold(of_laws, |all, needs| all | needs);
        let is_able =
            |info: &&Info| info.supports.lacks(needs).is_none() && self.lack_of_planets(info).is_none();
        let able = self.catalog.solvers().filter(is_able).map(|info| info.name.clone()).collect();
        Err(Failure::Solver { lack, able })
    }
}
