//! What stands behind the `World` that a lab plugin is handed.

use forcelab_labfile::{Curve, Library, mount};
use forcelab_sdk::hosting::{Bodies, Section, WorldHost};
use forcelab_sdk::{Body, BodyId, Drag, Flight, Hit, JointId, JointKind, JointPlan, Vec3};
use forcelab_wording::{Message, Problem, problem};

use crate::joints::{Source, StoredJoint, labels_of};
use crate::store::Store;

/// All that a lab may ask of its lab file. It never changes, so a checkpoint leaves it out.
pub struct Surroundings {
    pub gravity: Vec3,
    pub drag: Drag,
    pub library: Library,
}

/// The answers that a lab has last been lent.
#[derive(Default)]
pub struct Answers {
    loaded: Vec<BodyId>,
    /// A problem that has been given its place for the lab, with the text that the lab got.
    located: Option<(Problem, String)>,
    hits: Vec<Hit>,
}

impl Answers {
    /// Keeps a problem, and lends its text to the lab.
    fn lend(&mut self, problem: Problem) -> &str {
        let text = problem.to_string();
        &self.located.insert((problem, text)).1
    }

    /// The problem that a lab means by the text of its error. If the lab passes on what `locate` gave
    /// it, the problem keeps its place.
    pub fn problem(&mut self, error: String) -> Problem {
        let located = self.located.take().filter(|(_, text)| *text == error);
        located.map_or_else(|| Problem::verbatim(error), |(problem, _)| problem)
    }
}

pub struct Host<'a> {
    pub store: &'a mut Store,
    pub library: &'a Library,
    pub answers: &'a mut Answers,
    /// The labels of the run's forces, once those are settled.
    pub labels: Option<&'a [String]>,
}

/// Adds a joint between bodies as they now stand, and returns its handle.
pub fn add_joint(store: &mut Store, name: Option<&str>, plan: &JointPlan) -> Result<u64, Problem> {
    let is_track = plan.kind == JointKind::TRACK;
    let between = match plan.between.map(|id| store.bodies().index_of(id)) {
        [Some(a), Some(b)] if (a == b) == is_track => [a, b],
        _ => return Err(problem!(joint_of_stale_body)),
    };
    if let Some(name) = name.filter(|name| store.find_joint(name).is_some()) {
        return Err(problem!(joint_name_is_taken, name));
    }
    let curve = is_track.then(|| Curve::through(&plan.through)).transpose()?;
    let (joint, mounting) = mount(plan, between, between.map(|index| &store.bodies[index]), curve.as_ref())?;
    let source = Source::Added { motor: plan.motor.unwrap_or(0.0), through: plan.through.clone() };
    Ok(store.add_joint(StoredJoint::new(name, plan.between, &joint, &mounting, source)))
}

impl WorldHost for Host<'_> {
    fn bodies(&self) -> Bodies<'_> {
        self.store.bodies()
    }

    fn bodies_mut(&mut self, fixed_too: bool) -> &mut [Body] {
        self.store.bodies_mut(fixed_too)
    }

    fn add(&mut self, name: &str, body: Body) -> BodyId {
        self.store.add(name, body)
    }

    fn remove(&mut self, id: BodyId) -> bool {
        self.store.remove(id)
    }

    fn set_readout(&mut self, name: &str, value: f64) -> bool {
        self.store.set_readout(name, value)
    }

    fn load_scene(&mut self, name: &str) -> Option<&[BodyId]> {
        let scene = self.library.scene(name)?;
        self.answers.loaded =
            scene.names.iter().zip(&scene.bodies).map(|(name, body)| self.store.add(name, *body)).collect();
        Some(&self.answers.loaded)
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.library.text(name)
    }

    fn peek_scene(&self, name: &str) -> Option<&[Body]> {
        Some(&self.library.scene(name)?.bodies)
    }

    fn name_in(&self, section: Section, index: usize) -> Option<&str> {
        match section {
            Section::SCENES => Some(&self.library.scenes.get(index)?.name),
            Section::TEXTS => Some(&self.library.texts.get(index)?.0),
            _ => None,
        }
    }

    fn locate(
        &mut self,
        section: Section,
        name: &str,
        [start, end]: [usize; 2],
        [cause, remedy]: [&str; 2],
    ) -> &str {
        let problem = Problem::verbatim(cause).with_remedy(Message::verbatim(remedy));
        let located = match section {
            Section::SCENES => self.library.scene_problem(name, start..end, problem.clone()),
            _ => self.library.text_problem(name, start..end, problem.clone()),
        };
        self.answers.lend(located.unwrap_or(problem))
    }

    fn add_joint(&mut self, name: &str, plan: JointPlan) -> Result<JointId, &str> {
        let is_declared = |labels: &[String]| {
            labels_of(plan.kind).iter().all(|own| labels.iter().any(|label| label == own))
        };
        let added = match self.labels.is_none_or(is_declared) {
            true => add_joint(self.store, Some(name).filter(|name| !name.is_empty()), &plan),
            false => Err(problem!(joint_not_declared)),
        };
        match added {
            Ok(id) => Ok(JointId::from_bits(id)),
            Err(problem) => Err(self.answers.lend(problem)),
        }
    }

    fn remove_joint(&mut self, id: JointId) -> bool {
        self.store.remove_joint(id.to_bits())
    }

    fn find_joint(&self, name: &str) -> Option<JointId> {
        self.store.find_joint(name).map(JointId::from_bits)
    }

    fn sweep(&mut self, flights: &[Flight]) -> &[Hit] {
        self.answers.hits.clear();
        forcelab_engine::geometry::sweep(&self.store.bodies, flights, &mut self.answers.hits);
        &self.answers.hits
    }
}
