//! The `scenes` and `texts` of a lab file: data for its plugin, which alone knows what is right.

use std::ops::Range;
use std::sync::Arc;

use forcelab_sdk::Body;
use forcelab_wording::Problem;

use super::builder::Builder;
use crate::{Document, Place, Spanned};

/// A lab file's data for its plugin, in the file's order.
#[derive(Clone, Debug)]
pub struct Library {
    /// Sets of bodies.
    pub scenes: Vec<Scene>,
    /// Names and texts.
    pub texts: Vec<(Spanned<String>, Spanned<String>)>,
    document: Arc<Document>,
}

/// A set of bodies.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The name by which a plugin asks for it.
    pub name: Spanned<String>,
    /// The bodies.
    pub bodies: Vec<Body>,
    /// Their names.
    pub names: Vec<String>,
    places: Vec<Place>,
}

impl Document {
    /// The file's own data, or if it has none, that of the file that it builds on.
    pub(super) fn library(
        &self,
        sliders: &[(String, f64)],
        seed: u64,
        mut bodies_elsewhere: usize,
    ) -> Result<Library, Problem> {
        let file = &self.file;
        if let Some(base) = self.base.as_ref().filter(|_| !self.has_levels()) {
            return base.library(&base.slider_defaults()?, seed, 0);
        }
        let mut scenes = Vec::new();
        for (name, scene) in &file.scenes.0 {
            let mut builder = Builder { bodies_elsewhere, ..Builder::new(self, sliders) };
            scene.bodies.iter().try_for_each(|body| builder.copied_body(body).map(drop))?;
            builder.add_bodies(&scene.bodies)?;
            let mut places: Vec<_> = scene.bodies.iter().map(|body| body.shape.place).collect();
            for (region, stream) in scene.regions.iter().zip(0..) {
                builder.fill_region(region, seed, stream)?;
                places.resize(builder.bodies.len(), region.body.shape.place);
            }
            bodies_elsewhere += builder.bodies.len();
            let (names, bodies) = builder.bodies.into_iter().unzip();
            scenes.push(Scene { name: name.clone(), bodies, names, places });
        }
        Ok(Library { scenes, texts: file.texts.0.clone(), document: Arc::new(self.clone()) })
    }
}

impl Library {
    /// A scene by its name.
    pub fn scene(&self, name: &str) -> Option<&Scene> {
        self.scenes.iter().find(|scene| *scene.name == name)
    }

    /// A text by its name.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts.iter().find(|(known, _)| **known == name).map(|(_, text)| text.as_str())
    }

    /// Places a problem at the first of some bodies of a scene, or with no bodies at the name of the scene.
    pub fn scene_problem(&self, name: &str, bodies: Range<usize>, problem: Problem) -> Option<Problem> {
        let scene = self.scene(name)?;
        let place = scene.places.get(bodies).and_then(<[Place]>::first).unwrap_or(&scene.name.place);
        Some(self.document.locate(*place, problem))
    }

    /// Places a problem at some bytes of a text, or with no bytes at the name of the text.
    pub fn text_problem(&self, name: &str, bytes: Range<usize>, problem: Problem) -> Option<Problem> {
        let (name, text) = self.texts.iter().find(|(known, _)| **known == name)?;
        let written = self.document.text_at(text.place);
        let [start, end] =
            [bytes.start, bytes.end].map(|byte| text.place.start + offset_as_written(written, byte));
        Some(self.document.locate(if bytes.is_empty() { name.place } else { Place { start, end } }, problem))
    }
}

/// Where a byte of a string's value is in the string as it was written, with quotes and escapes.
fn offset_as_written(written: &str, byte: usize) -> usize {
    let mut offset = written.find('"').map_or(0, |quote| quote + 1);
    if written.starts_with('r') {
        return (offset + byte).min(written.len());
    }
    let mut read = 0;
    while let Some(rest) = written.get(offset..).filter(|rest| read < byte && !rest.is_empty()) {
        let code =
            rest.strip_prefix("\\u{").and_then(|digits| digits.split_once('}')).map(|(digits, _)| digits);
        let (length, value) = match (code, rest.as_bytes()) {
            (Some(digits), _) => {
                let letter = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
                (digits.len() + 4, letter.map_or(1, char::len_utf8))
            }
            (None, [b'\\', b'x', ..]) => (4, 1),
            (None, [b'\\', ..]) => (2, 1),
            _ => (rest.ceil_char_boundary(1), rest.ceil_char_boundary(1)),
        };
        (offset, read) = (offset + length, read + value);
    }
    offset.min(written.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_found_behind_quotes_and_escapes() {
        for (written, byte) in [(r#""ab?""#, 2), (r###"r##"a\n?"##"###, 3), (r#""é\n\u{e9}\x41\"?""#, 7)] {
            assert_eq!(offset_as_written(written, byte), written.find('?').unwrap(), "{written}");
        }
    }
}
