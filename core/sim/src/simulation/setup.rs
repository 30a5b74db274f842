//! From a lab file to a simulation at time zero.

use std::cell::RefCell;
use std::collections::VecDeque;

use forcelab_labfile::{Document, LawKind, Spanned, suggest};
use forcelab_sdk::{Info, Parameter};
use forcelab_wording::problem;

use super::Simulation;
use super::concealing::with_mysteries;
use super::lawmaking::{field_of, named_in, surroundings};
use super::observer::Observer;
use super::solver::Solver;
use crate::clock::Clock;
use crate::field::{Field, RunningLab};
use crate::fittings::Fittings;
use crate::parameters::{Parameters, ReadFile};
use crate::store::Store;
use crate::world::Answers;
use crate::{Catalog, Description, Failure, KeyHelp, Options, ReadoutView, SolverChoice, Statistics};

/// The solver unless the lab file or the user chooses another.
const DEFAULT_SOLVER: &str = "verlet";

/// No more of a file's events than this give Poincaré sections.
const MOST_SECTIONS: usize = 3;

impl Simulation {
    /// Sets up a run, unless its solver lacks something ([`Failure::Solver`]).
    /// `read_file` gives the text of a file that a parameter names.
    pub fn new(
        document: &Document,
        options: &Options,
        catalog: &Catalog,
        read_file: ReadFile,
    ) -> Result<Simulation, Failure> {
        let lesson = document.lesson()?;
        let options = &with_mysteries(options, &lesson)?;
        let files = RefCell::new(Vec::new());
        let read_file = &|path: &str| {
            let text = document.enclosed(path).map_or_else(|| read_file(path), |text| Ok(text.into()))?;
            files.borrow_mut().push((path.to_string(), text.clone()));
            Ok(text)
        };
        let solver = match (&options.solver, document.solver()) {
            (None, Some(name)) => named_in(document, name, Solver::new(catalog, name))?,
            (name, _) => Solver::new(catalog, name.as_deref().unwrap_or(DEFAULT_SOLVER))?,
        };

        let plugin = document.plugin().map(|name| named_in(document, name, catalog.lab(name))).transpose()?;
        let info = plugin.as_ref().map(|plugin| plugin.info()).unwrap_or_default();
        let (parameters, values) = parameters_of(document, options, &info, read_file)?;

        let blueprint = document.build(&values, options.seed)?;
        let lab_dt = options.dt.unwrap_or(blueprint.dt);
        if !(lab_dt > 0.0 && lab_dt.is_finite()) {
            return Err(Failure::Input(problem!(dt_not_positive, lab_dt)));
        }
        let dt = solver.dt().unwrap_or(lab_dt);

        let mut store = Store::default();
        store.is_planar = blueprint.is_planar;
        store.readouts = info.readouts.iter().map(|readout| (readout.name.clone(), 0.0)).collect();
        let ids: Vec<_> = blueprint.bodies.iter().map(|(name, body)| store.add(name, *body)).collect();
        let (uses_solver, later_joints) = (!info.without_solver, info.supports);
        let fittings = Fittings::new(&blueprint, &ids, &mut store);
        let mut field = if uses_solver {
            field_of(document, &blueprint, &ids, catalog, read_file)?
        } else {
            Field::default()
        };
        field.is_exact.set(solver.is_reference());
        let parameter_views = parameters.views();
        field.lab = plugin.map(|plugin| RunningLab {
            plugin,
            name: info.name.clone(),
            forces: info.forces.clone(),
            parameters,
        });

        let of_forces = blueprint
            .laws
            .iter()
            .filter_map(|law| if let LawKind::Plugin { name, .. } = &law.kind { Some(name) } else { None });
        let plugins =
            Vec::from_iter(document.plugin().into_iter().chain(of_forces).map(|name| name.value.clone()));
        let description = Description {
            dt,
            lab_dt,
            compare: contenders(document, catalog)?,
            duration: blueprint.duration,
            seed: blueprint.seed,
            parameters: parameter_views,
            view: blueprint.view.clone(),
            desk: blueprint.desk.clone(),
            translations: catalog.translations(&plugins, lesson.translations.clone())?,
            plugins,
            files: files.take(),
            potentials: field.potential_names(),
            pairwise: field.pairwise_labels(),
            couples: field.couples.clone(),
            has_tree: field.gravitation.is_some_and(|law| law.has_tree),
            solvers: catalog.solvers().filter(|_| uses_solver).map(Into::into).collect(),
            is_lesson: !lesson.is_empty(),
            captions: document.captions(),
            ..words_of(document, info)
        };
        let mut simulation = Simulation {
            description,
            catalog: catalog.clone(),
            clock: Clock::new(dt),
            store,
            surroundings: surroundings(&blueprint),
            answers: Answers::default(),
            field,
            fittings,
            solver: if uses_solver { solver } else { Solver::none() },
            statistics: Statistics::default(),
            energy: 0.0,
            energy_scale: 0.0,
            set_going: 0,
            observer: Observer::default(),
            pending: VecDeque::new(),
            history: None,
            checked_layout: None,
            stalled: None,
            updated: false,
            lookouts: Vec::new(),
            is_over: false,
            averaged: Vec::new(),
            windows: Vec::new(),
            has_warned_of_turns: false,
        };
        if let Some(Err(refusal)) =
            options.solver.as_ref().filter(|_| !uses_solver).map(|name| simulation.swap_solver(name))
        {
            simulation.observer.warn(refusal.problem());
        }
        simulation.start(later_joints)?;
        if options.is_on_screen {
            simulation.describe_hand();
        }
        check_hidden(document, &simulation.description.labels)?;
        simulation.bind(document, &values, &blueprint.readouts, &blueprint.events)?;
        let reveal = simulation.revealed(document)?;
        if options.is_on_screen && options.pupil.is_some() && !lesson.mysteries.is_empty() {
            simulation.conceal(&lesson, reveal, &blueprint.readouts);
        }
        simulation.choose_events(options);
        simulation.post_lookouts()?;
        Ok(simulation)
    }

    /// Names the events that can give sections, and leaves out the events that the options do not want.
    fn choose_events(&mut self, options: &Options) {
        let plain = self.lookouts.iter_mut().filter(|lookout| !lookout.stop && lookout.acts.is_empty());
        for lookout in plain.take(MOST_SECTIONS) {
            self.description.sections.push(lookout.name.clone());
            lookout.is_section = options.finds_sections;
        }
        if options.ignores_events {
            // An event that acts is part of the physics.
            self.lookouts.retain(|lookout| !lookout.acts.is_empty() || lookout.is_section);
            self.lookouts.iter_mut().for_each(|lookout| lookout.stop = false);
            self.description.events = self.lookouts.iter().map(|lookout| lookout.name.clone()).collect();
        }
    }
}

/// The file's sliders and its plugin's parameters, as the file and then the user have set them.
/// With them comes each slider's value, for the file's formulas.
fn parameters_of(
    document: &Document,
    options: &Options,
    plugin: &Info,
    read_file: ReadFile,
) -> Result<(Parameters, Vec<(String, f64)>), Failure> {
    let sliders = document.sliders()?;
    let is_taken = |name: &str| plugin.parameters.iter().any(|parameter| parameter.name == name);
    if let Some(clash) = sliders.iter().find(|slider| is_taken(&slider.name)) {
        return Err(Failure::Input(problem!(slider_is_parameter, name = clash.name, plugin = plugin.name)));
    }
    let values = slider_values(&sliders, document, options);
    let mut parameters = Parameters::new([sliders, plugin.parameters.clone()].concat());
    parameters.set_from_file(document, &document.params().given(&values), read_file)?;
    for (name, value) in &options.set {
        parameters.set(name, value, read_file)?;
    }
    Ok((parameters, values))
}

/// The sliders come first, because a plugin's parameters may be formulas of them.
fn slider_values(sliders: &[Parameter], document: &Document, options: &Options) -> Vec<(String, f64)> {
    let mut parameters = Parameters::new(sliders.into());
    let from_file = document.params().0.iter().map(|(name, value)| (name.value.clone(), value.to_string()));
    for (name, value) in from_file.chain(options.set.iter().cloned()) {
        // Whatever is wrong is refused when all the parameters are set together.
        let _ = parameters.set(&name, &value, &|_| Ok(String::new()));
    }
    sliders.iter().map(|slider| (slider.name.clone(), parameters.params.number(&slider.name))).collect()
}

/// The solvers that the file wants compared.
fn contenders(document: &Document, catalog: &Catalog) -> Result<Vec<SolverChoice>, Failure> {
    let choose = |name: &Spanned<String>| Ok(named_in(document, name, Solver::new(catalog, name))?.choice);
    document.compare()?.iter().map(choose).collect()
}

/// The texts of a description. The file's own come before its plugin's.
fn words_of(document: &Document, info: Info) -> Description {
    let readouts =
        info.readouts.into_iter().map(|readout| ReadoutView { name: readout.name, unit: readout.unit });
    let keys = info.keys.into_iter().map(|key| KeyHelp {
        name: key.name,
        keys: key.keys.split_whitespace().map(String::from).collect(),
        help: key.help,
    });
    Description {
        title: document.title().map_or(info.title, String::from),
        summary: document.summary().map_or(info.summary, String::from),
        notes: document.notes().map_or(info.notes, String::from),
        keys: keys.collect(),
        readouts: readouts.collect(),
        ..Description::default()
    }
}

/// Refuses a file whose view hides a force that the lab does not have.
fn check_hidden(document: &Document, labels: &[String]) -> Result<(), Failure> {
    let Some(label) = document.hidden().find(|label| !labels.contains(label)) else { return Ok(()) };
    let problem = problem!(unknown_force, suggestion = suggest(label, labels), label);
    Err(document.locate(label.place, problem).into())
}
