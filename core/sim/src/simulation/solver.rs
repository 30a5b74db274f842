//! The backend in use, and what it is given for a step.

use forcelab_sdk::hosting::{Bodies, StepHost};
use forcelab_sdk::{Backend, Body, Contact, Info, Joint, Params, Step, Vec3};
use forcelab_wording::{Message, Problem, message, problem};

use crate::catalog::Missing;
use crate::field::Field;
use crate::figures::moment;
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
}

/// What a backend said and did during one step.
#[derive(Default)]
pub struct Report {
    pub contacts: Vec<Contact>,
    /// With their impulses.
    pub joints: Vec<Joint>,
    pub warnings: Vec<Problem>,
    pub force_evaluations: u64,
    /// What friction and impacts took, in J, if the backend has said.
    pub losses: Option<[f64; 2]>,
}

impl Solver {
    /// From a [`SolverChoice`] as it is written.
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
        Ok(Solver { info, choice, backend, params: parameters.params, force_revision: 0 })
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

    /// For a lab that follows rules of its own.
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
        Solver { info, choice, backend: Box::new(Idle), params: Params::default(), force_revision: 0 }
    }

    /// Tells the backend that forces which it remembers may no longer hold.
    pub fn forget_forces(&mut self) {
        self.force_revision += 1;
    }

    /// Advances the bodies by `dt`, and checks that the backend has kept to its contract.
    pub fn step(
        &mut self,
        time: f64,
        dt: f64,
        store: &mut Store,
        field: &Field,
        mut joints: Vec<Joint>,
    ) -> Result<Report, Failure> {
        let holes = store.holes_after(dt);
        let mut host = Host { field, moving: store.moving, slots: &store.slots, report: Report::default() };
        let result = self.backend.step(&mut Step {
            time,
            dt,
            params: &self.params,
            bodies: &mut store.bodies,
            moving: store.moving,
            mountings: &mut vec![Default::default(); joints.len()],
            joints: &mut joints,
            depends: field.depends(),
            layout_revision: store.layout_revision,
            force_revision: self.force_revision,
            host: &mut host,
        });
        let report = Report { joints, ..host.report };
        let fail = |cause: Message| {
            Failure::Run(problem!(solver_stopped, solver = self.info.name, time = moment(time), cause))
        };
        result.map_err(|error| fail(Message::verbatim(error)))?;
        let named = report
            .contacts
            .iter()
            .map(|contact| contact.between)
            .chain(report.joints.iter().map(|joint| joint.between));
        if named.flatten().any(|index| index >= store.bodies.len()) {
            return Err(fail(message!(backend_unknown_body)));
        }
        let in_place =
            |(index, body): (usize, &Body)| store.slots.get(body.id.slot()) == Some(&(index as u32));
        if !store.moving().iter().enumerate().all(in_place) {
            return Err(fail(message!(backend_reordered)));
        }
        for (index, position) in holes {
            store.bodies_mut(true)[index].position = position;
        }
        Ok(report)
    }
}

/// The forces of contacts and joints with which a step of `dt` would begin, as impulses over that step.
///
/// They follow from the bodies as they stand, whichever solver is to move them. So the hand-written engine
/// works them out for every solver, on a copy of the bodies.
pub fn forces_at_start(time: f64, dt: f64, store: &Store, field: &Field, mut joints: Vec<Joint>) -> Report {
    let mut host = Host { field, moving: store.moving, slots: &store.slots, report: Report::default() };
    forcelab_engine::report_forces(&mut Step {
        time,
        dt,
        params: &Params::default(),
        bodies: &mut store.bodies.clone(),
        moving: store.moving,
        mountings: &mut vec![Default::default(); joints.len()],
        joints: &mut joints,
        depends: field.depends(),
        layout_revision: 0,
        force_revision: 0,
        host: &mut host,
    });
    Report { joints, ..host.report }
}

struct Host<'a> {
    field: &'a Field,
    moving: usize,
    slots: &'a [u32],
    report: Report,
}

impl StepHost for Host<'_> {
    fn loads(&mut self, time: f64, bodies: &[Body], totals: &mut [Vec3], _: &mut [Vec3]) {
        self.report.force_evaluations += 1;
        totals.fill(Vec3::zeros());
        self.field.evaluate(
            time,
            Bodies { all: bodies, moving: self.moving, slots: self.slots },
            |_, first, forces| {
                totals[first..].iter_mut().zip(forces).for_each(|(total, force)| *total += force);
            },
        );
    }

    fn report(&mut self, contacts: &[Contact]) {
        self.report.contacts.extend_from_slice(contacts);
    }

    fn book(&mut self, friction: f64, impacts: f64, _: f64) {
        self.report.losses = Some([friction, impacts]);
    }

    fn warn(&mut self, message: &str) {
        self.report.warnings.push(Problem::verbatim(message));
    }
}
