//! Finds the faults of an assignment that only a simulation can see. Each would cost every student marks.

use std::collections::HashMap;

use forcelab_labfile::assignment::Test;
use forcelab_labfile::edit::Source;
use forcelab_labfile::{Assignment, Document, Kind, Language, formula, suggest};
use forcelab_session::{Launch, Launcher, Worker};
use forcelab_sim::{Description, Failure, Frame, Options, ReadoutView};
use forcelab_wording::{Problem, message, problem};

use crate::Starter;
use crate::formulas::Names;
use crate::sampling::scene_source;

pub async fn vet(launcher: &Launcher, assignment: &Assignment) -> Result<(), Failure> {
    vet_constants(assignment)?;
    // A plugin of the teacher's own that cannot be loaded is refused here.
    let mut worker = launcher.start()?;
    let plugins = worker.list().await?.plugins;
    let labs = || plugins.iter().filter(|plugin| plugin.kind == "lab").map(|plugin| plugin.name.as_str());
    match (assignment.kind(), assignment.plugin()) {
        (Kind::LabFile, Some(name)) if labs().all(|known| known != name) => {
            Err(Failure::Input(problem!(assignment_plugin_unknown, suggestion = suggest(name, labs()), name)))
        }
        // The student's work makes these scenes, and chooses their names.
        (Kind::Lab | Kind::LabFile, _) => Ok(()),
        (Kind::Force | Kind::Integrator | Kind::Backend, _) => vet_names(&mut worker, assignment).await,
    }
}

/// A formula with no name in it has the same value for every student.
fn vet_constants(assignment: &Assignment) -> Result<(), Failure> {
    for (written, _) in assignment.checks().iter().flat_map(|check| check.formulas()) {
        let formula = formula::Formula::parse(&written.to_string());
        if formula.is_ok_and(|formula| formula.variables().is_empty() && formula.evaluate(|_| 0.0).is_nan()) {
            return Err(assignment
                .locate(written.place, problem!(formula_broken, fault = message!(gives_no_number)))
                .into());
        }
    }
    Ok(())
}

/// Each scene must start, and have each quantity that its checks name.
async fn vet_names(worker: &mut Worker, assignment: &Assignment) -> Result<(), Failure> {
    let mut scenes = HashMap::new();
    for check in assignment.checks() {
        let Some(scene) = &check.scene else { continue };
        if !scenes.contains_key(scene.as_str()) {
            let text = assignment.scene(scene).unwrap_or_default();
            let start = start_of(worker, assignment, &text).await.map_err(|failure| {
                assignment.locate(scene.place, problem!(scene_cannot_start, why = failure.problem()))
            })?;
            scenes.insert(scene.as_str(), start);
        }
        // A lab plugin may make bodies as it runs.
        let Some((lab, frame)) = &scenes[scene.as_str()] else { continue };
        for (written, local) in check.formulas() {
            let broken = |fault: Problem| assignment.locate(written.place, problem!(formula_broken, fault));
            let formula = formula::Formula::parse(&written.to_string()).map_err(broken)?;
            for name in formula.variables().iter().filter(|name| !local.contains(&name.as_str())) {
                Names::new(lab, frame).look_up(name).map_err(broken)?;
            }
        }
    }
    Ok(())
}

/// A scene as it starts, with the names that it will have with the student's work in it. There is none
/// if a lab plugin has a say in them.
async fn start_of(
    worker: &mut Worker,
    assignment: &Assignment,
    text: &str,
) -> Result<Option<(Description, Frame)>, Failure> {
    let is_force = assignment.kind() == Kind::Force;
    let (text, readouts) =
        if is_force { without_the_force(assignment.plugin(), text) } else { (text.into(), Vec::new()) };
    let options = Options { solver: (!is_force).then(|| "reference".into()), ..Options::default() };
    let (mut lab, frame) = worker.open(&Launch { lab: scene_source(assignment, &text), options }).await?;
    if is_force {
        lab.readouts.extend(readouts);
        let labels = labels_of_the_force(assignment);
        lab.potentials.extend(labels.clone());
        lab.labels.extend(labels);
    }
    Ok(Document::read("", &text)?.plugin().is_none().then_some((lab, frame)))
}

/// Takes the student's force out of a scene's text, with every field that may name the force. Returns the
/// text that is left, and the readouts that were taken out.
pub fn without_the_force(plugin: Option<&str>, text: &str) -> (String, Vec<ReadoutView>) {
    let mut scene = Source(text.into());
    for (index, force) in scene.items("forces").iter().enumerate().rev() {
        if force.shown("name").as_deref() == plugin {
            scene.remove(&format!("forces/{index}"));
        }
    }
    let names = scene.items("readouts").into_iter().filter_map(|readout| readout.shown("name"));
    let readouts = names.map(|name| ReadoutView { name, unit: String::new() }).collect();
    ["readouts", "events", "view", "plots", "measured"].into_iter().for_each(|field| scene.remove(field));
    (scene.0, readouts)
}

/// The labels that a student can know to use: the plugin's name, the starter's, and those that tests name.
fn labels_of_the_force(assignment: &Assignment) -> Vec<String> {
    let [rust, python] =
        [Language::Rust, Language::Python].map(|language| Starter::work_of(assignment, language));
    let in_rust = rust.split(".force(").skip(1).filter_map(|rest| rest.split('"').nth(1));
    let lists = python.split("labels=[").skip(1).filter_map(|rest| rest.split(']').next());
    let declared = in_rust.chain(lists.flat_map(|list| list.split(['"', '\'']).skip(1).step_by(2)));
    let tests = assignment.checks().iter().flat_map(|check| check.tests());
    let tested = tests
        .filter_map(|test| if let Test::Force { label, .. } = &test.value { label.as_deref() } else { None });
    declared.chain(tested).chain(assignment.plugin()).map(String::from).collect()
}
