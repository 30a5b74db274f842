//! What the events of a lab file do.

use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::{Spanned, suggest, syntax};

/// One thing that an event does. Bodies and joints go by their names, since a plugin may make them.
#[derive(Clone, Debug)]
pub enum Act {
    /// Removes a joint.
    Cut(Spanned<String>),
    /// Gives a body's centre an impulse, in N·s.
    Kick(Spanned<String>, Vec3),
    /// Welds two bodies together as they are.
    Join([Spanned<String>; 2]),
}

impl Builder<'_> {
    pub(super) fn act(&self, written: &syntax::Act) -> Result<Act, Problem> {
        let act = match written {
            syntax::Act::Cut(name) => Act::Cut(name.clone()),
            syntax::Act::Kick { on, impulse } => {
                Act::Kick(on.clone(), self.vector(impulse, "impulse", Allowed::Any)?)
            }
            syntax::Act::Join(a, b) => Act::Join([a.clone(), b.clone()]),
        };
        let joints =
            || self.document.file.joints.iter().filter_map(syntax::Joint::name).map(|name| &name.value);
        match &act {
            // A plugin's bodies and joints are not known yet.
            _ if self.document.plugin().is_some() => Ok(act),
            Act::Cut(name) if !joints().any(|known| *known == name.value) => self.refuse(
                name.place,
                problem!(unknown_joint, suggestion = suggest(name, joints()), name = name.value),
            ),
            Act::Kick(on, _) if self.bodies[self.find(on)?].1.fixed => {
                self.refuse(on.place, problem!(kick_on_fixed, name = on.value))
            }
            Act::Join(names) if self.find_pair(names)?.iter().all(|&body| self.bodies[body].1.fixed) => {
                self.refuse(names[0].place.to(names[1].place), problem!(joint_is_fixed))
            }
            _ => Ok(act),
        }
    }
}
