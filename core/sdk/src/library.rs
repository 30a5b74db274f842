//! The data that a lab file holds for its plugin: `scenes` and `texts`.

use std::error::Error;
use std::ops::Range;

use crate::world::Section;
use crate::{Body, BodyId, Result, World};

impl World<'_> {
    /// The names of the lab file's `scenes`, in its order.
    pub fn scene_names(&self) -> Vec<String> {
        self.names(Section::SCENES)
    }

    /// The names of the lab file's `texts`, in its order.
    pub fn text_names(&self) -> Vec<String> {
        self.names(Section::TEXTS)
    }

    /// The bodies of one of the `scenes`, to look at without adding them.
    pub fn peek_scene(&self, name: &str) -> Result<&[Body]> {
        self.host.peek_scene(name).ok_or_else(|| missing("scene", name))
    }

    /// Adds the bodies of one of the `scenes`, and gives their handles in its order.
    pub fn load_scene(&mut self, name: &str) -> Result<Vec<BodyId>> {
        Ok(self.host.load_scene(name).ok_or_else(|| missing("scene", name))?.to_vec())
    }

    /// One of the `texts`.
    pub fn text(&self, name: &str) -> Result<&str> {
        self.host.text(name).ok_or_else(|| missing("text", name))
    }

    /// An error that shows a scene's place in the lab file, or that of its `body`th body.
    pub fn scene_error(
        &mut self,
        name: &str,
        body: Option<usize>,
        cause: &str,
        remedy: &str,
    ) -> Box<dyn Error> {
        let part = body.map_or([0, 0], |index| [index, index + 1]);
        self.host.locate(Section::SCENES, name, part, [cause, remedy]).into()
    }

    /// An error that shows where some `bytes` of a text are in the lab file. With no bytes it
    /// shows the text's name.
    pub fn text_error(
        &mut self,
        name: &str,
        bytes: Range<usize>,
        cause: &str,
        remedy: &str,
    ) -> Box<dyn Error> {
        self.host.locate(Section::TEXTS, name, [bytes.start, bytes.end], [cause, remedy]).into()
    }

    fn names(&self, section: Section) -> Vec<String> {
        (0..).map_while(|index| self.host.name_in(section, index)).map(String::from).collect()
    }
}

fn missing(kind: &str, name: &str) -> Box<dyn Error> {
    format!("the lab file has no {kind} `{name}`. Add it under `{kind}s`.").into()
}
