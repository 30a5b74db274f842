//! What stands behind the `World` that a lab plugin is handed.

use forcelab_labfile::Library;
use forcelab_sdk::hosting::{Bodies, Section, WorldHost};
use forcelab_sdk::{Body, BodyId, Drag, Flight, Hit, Vec3};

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
    message: String,
    hits: Vec<Hit>,
}

pub struct Host<'a> {
    pub store: &'a mut Store,
    pub library: &'a Library,
    pub answers: &'a mut Answers,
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
        let problem = match section {
            Section::SCENES => self.library.scene_problem(name, start..end, cause, remedy),
            _ => self.library.text_problem(name, start..end, cause, remedy),
        };
        self.answers.message =
            problem.map_or_else(|| format!("{cause}. {remedy}"), |problem| problem.to_string());
        &self.answers.message
    }

    fn sweep(&mut self, flights: &[Flight]) -> &[Hit] {
        self.answers.hits.clear();
        forcelab_engine::geometry::sweep(&self.store.bodies, flights, &mut self.answers.hits);
        &self.answers.hits
    }
}
