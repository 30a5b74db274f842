//! The backend in use, and what it is given for a step.

use std::sync::Arc;

use forcelab_sdk::hosting::{Bodies, Script, StepHost};
use forcelab_sdk::{Backend, Body, Contact, Info, Joint, JointKind, Mounting, Params, Step, Vec3};
use forcelab_wording::{Message, Problem, message, problem};

use crate::catalog::Missing;
use crate::field::{Culprit, Field};
use crate::figures::moment;
use crate::joints::{Linked, coordinate_of, turning_rate};
use crate::parameters::Parameters;
use crate::store::Store;
use crate::{Catalog, Failure, SolverChoice};

pub struct Solver {
    pub info: Info,
    /// What it was made from.
    pub choice: SolverChoice,
    backend: Box<dyn Backend>,
    params: Params,
    force_revision: u64,
    /// The first force or torque that was not finite in any trial state of the last step.
    pub culprit: Option<Culprit>,
}

/// What a backend said and did during one step.
#[derive(Default)]
pub struct Report {
    pub contacts: Vec<Contact>,
    /// The joints, with their impulses.
    pub linked: Linked,
    pub warnings: Vec<Problem>,
    pub force_evaluations: u64,
    /// What friction and impacts took, and the work of motors and driven bodies, in J, if the backend has said.
    pub books: Option<[f64; 3]>,
    /// Whether the engine has divided the step, and whether it has solved a kick by iteration.
    pub is_divided: bool,
    pub has_implicit_kick: bool,
}

impl Solver {
    /// Makes a solver from a [`SolverChoice`] as it is written.
    pub fn new(catalog: &Catalog, text: &str) -> Result<Solver, Missing> {
        let choice: SolverChoice = text.parse().map_err(Missing::Unknown)?;
        let backend = catalog.solver(&choice.name)?;
        let info = backend.info();
        let mut parameters = Parameters::new(info.parameters.clone());
        for (name, value) in &choice.options {
            let no_file = |_: &str| Err(problem!(solver_reads_no_files));
            parameters.set(name, value, &no_file).map_err(|mut problem| {
                if info.parameters.is_empty() {
                    problem.remedy = Some(message!(solver_has_no_options));
                }
                // The option is a part of the solver's name, and not a setting of the lab.
                problem.place = None;
                Missing::Unknown(problem.within(|cause| message!(in_solver, solver = info.name, cause)))
            })?;
        }
        Ok(Solver { info, choice, backend, params: parameters.params, force_revision: 0, culprit: None })
    }

    /// The same solver with a new backend, for a trial that must leave this one as it is.
    pub fn fresh(&self, catalog: &Catalog) -> Result<Solver, Missing> {
        if self.info.without_solver {
            Ok(Solver::none())
        } else {
            Solver::new(catalog, &self.choice.to_string())
        }
    }

    /// Its own step, if it was given one.
    pub fn dt(&self) -> Option<f64> {
        self.choice.step().ok().flatten()
    }

    /// A solver that moves nothing, for a lab that follows rules of its own.
    pub fn none() -> Solver {
        struct Idle;
        impl Backend for Idle {
            fn info(&self) -> Info {
                Info::new("none").without_solver()
            }

            fn step(&mut self, _: &mut Step) -> forcelab_sdk::Result {
                Ok(())
            }
        }
        let (info, choice) = (Idle.info(), SolverChoice::named("none"));
        Solver {
            info,
            choice,
            backend: Box::new(Idle),
            params: Params::default(),
            force_revision: 0,
            culprit: None,
        }
    }

    /// Whether it is the solver that all others are held against, whose forces must be exact.
    pub fn is_reference(&self) -> bool {
        self.choice.name == "reference"
    }

    /// Tells the backend that forces which it remembers may no longer hold.
    pub fn forget_forces(&mut self) {
        self.force_revision += 1;
    }

    /// Advances the bodies by `dt`, and checks that the backend has kept to its contract.
    pub fn step(&mut self, time: f64, dt: f64, store: &mut Store, field: &Field) -> Result<Report, Failure> {
        let mut linked = store.linked();
        let rates = turning_rates(&linked, store);
        let (holes, depends) = (store.holes_after(dt), field.depends(store.bodies()));
        let mut host = Host::new(field, store.moving, &store.slots, &store.script.0);
        let result = self.backend.step(&mut Step {
            time,
            dt,
            params: &self.params,
            bodies: &mut store.bodies,
            moving: store.moving,
            joints: &mut linked.joints,
            mountings: &mut linked.mountings,
            depends,
            layout_revision: store.layout_revision,
            force_revision: self.force_revision,
            host: &mut host,
        });
        let mut report = Report { linked, ..host.report };
        self.culprit = host.culprit;
        let fail = |cause: Message| {
            Failure::Run(problem!(solver_stopped, solver = self.info.name, time = moment(time), cause))
        };
        result.map_err(|error| fail(Message::verbatim(error)))?;
        let named = report
            .contacts
            .iter()
            .map(|contact| contact.between)
            .chain(report.linked.joints.iter().map(|joint| joint.between));
        if named.flatten().any(|index| index >= store.bodies.len()) {
            return Err(fail(message!(backend_unknown_body)));
        }
        let in_place =
            |(index, body): (usize, &Body)| store.slots.get(body.id.slot()) == Some(&(index as u32));
        if !store.moving().iter().enumerate().all(in_place) {
            return Err(fail(message!(backend_reordered)));
        }
        store.move_holes(holes);
        store.drive(time + dt);
        let last_rates = turning_rates(&report.linked, store);
        for (index, (joint, mounting)) in
            report.linked.joints.iter().zip(&mut report.linked.mountings).enumerate()
        {
            let near = store.joints[index].coordinate + (rates[index] + last_rates[index]) * (dt / 2.0);
            mounting.coordinate =
                coordinate_of(joint, mounting, joint.between.map(|body| &store.bodies[body]), near);
            store.joints[index].coordinate = mounting.coordinate;
        }
        Ok(report)
    }
}

fn turning_rates(linked: &Linked, store: &Store) -> Vec<f64> {
    let rate = |(joint, mounting): (&Joint, &Mounting)| match joint.kind {
        JointKind::HINGE => turning_rate(mounting, joint.between.map(|body| &store.bodies[body])),
        _ => 0.0,
    };
    linked.iter().map(rate).collect()
}

/// Asks the hand-written engine something that follows from the bodies as they stand, whichever solver is to
/// move them. Returns its report, and what it has made of a copy of the bodies.
pub fn ask_engine(
    question: fn(&mut Step),
    time: f64,
    dt: f64,
    store: &Store,
    field: &Field,
) -> (Report, Vec<Body>) {
    let (mut linked, mut bodies) = (store.linked(), store.bodies.clone());
    let mut host = Host::new(field, store.moving, &store.slots, &store.script.0);
    question(&mut Step {
        time,
        dt,
        params: &Params::default(),
        bodies: &mut bodies,
        moving: store.moving,
        joints: &mut linked.joints,
        mountings: &mut linked.mountings,
        depends: field.depends(store.bodies()),
        layout_revision: 0,
        force_revision: 0,
        host: &mut host,
    });
    (Report { linked, ..host.report }, bodies)
}

struct Host<'a> {
    field: &'a Field,
    moving: usize,
    slots: &'a [u32],
    script: Option<Arc<dyn Script>>,
    report: Report,
    culprit: Option<Culprit>,
}

impl<'a> Host<'a> {
    fn new(field: &'a Field, moving: usize, slots: &'a [u32], script: &Option<Arc<dyn Script>>) -> Host<'a> {
        Host { field, moving, slots, script: script.clone(), report: Report::default(), culprit: None }
    }
}

impl StepHost for Host<'_> {
    fn loads(&mut self, time: f64, all: &[Body], net_forces: &mut [Vec3], net_torques: &mut [Vec3]) {
        self.report.force_evaluations += 1;
        net_forces.fill(Vec3::zeros());
        net_torques.fill(Vec3::zeros());
        let bodies = Bodies { all, moving: self.moving, slots: self.slots };
        self.field.evaluate(time, bodies, &mut |_, first, forces, torques| {
            net_forces[first..].iter_mut().zip(forces).for_each(|(net, force)| *net += force);
            net_torques.iter_mut().skip(first).zip(torques).for_each(|(net, torque)| *net += torque);
        });
        let is_finite = |vectors: &[Vec3]| vectors.iter().sum::<Vec3>().sum().is_finite();
        // No law is to blame for what it gives when the motion has already run wild.
        let is_tame = |body: &Body| body.kinetic_energy() + body.position.norm_squared() < f64::MAX.sqrt();
        if self.culprit.is_none()
            && !(is_finite(net_forces) && is_finite(net_torques))
            && all.iter().all(is_tame)
        {
            self.culprit = self.field.bad_load(time, bodies);
        }
    }

    fn script(&self) -> Option<&Arc<dyn Script>> {
        self.script.as_ref()
    }

    fn report(&mut self, contacts: &[Contact]) {
        self.report.contacts.extend_from_slice(contacts);
    }

    fn book(&mut self, friction: f64, impacts: f64, work: f64) {
        self.report.books = Some([friction, impacts, work]);
    }

    fn note_method(&mut self, is_divided: bool, has_implicit_kick: bool) {
        (self.report.is_divided, self.report.has_implicit_kick) = (is_divided, has_implicit_kick);
    }

    fn gravitation(&self) -> Option<f64> {
        self.field.gravitation.map(|law| law.g)
    }

    fn magnetic_couplings(&self, time: f64, all: &[Body]) -> Option<Vec<Vec3>> {
        self.field.magnetic_couplings(time, Bodies { all, moving: self.moving, slots: self.slots })
    }

    fn warn(&mut self, message: &str) {
        self.report.warnings.push(Problem::verbatim(message));
    }
}
