//! A student's copy of an assignment, which lacks all that could give a hidden check away.

use forcelab_wording::Problem;

use super::Assignment;
use crate::edit::{Source, number, quoted};
use crate::tokens::without_comments;

impl Assignment {
    /// A copy without the hidden checks, the scenes that only they use, and the comments. The first scene stays,
    /// because it is the student's own. With no hidden check, nothing is taken out.
    pub fn for_students(&self) -> Result<Assignment, Problem> {
        let hidden: Vec<_> = self.checks().iter().enumerate().filter(|(_, check)| check.hidden).collect();
        if hidden.is_empty() {
            return Ok(self.clone());
        }
        let mut source = Source(without_comments(self.text()));
        for (index, _) in hidden.iter().rev() {
            source.remove(&format!("checks/{index}"));
        }
        let public = || self.checks().iter().filter(|check| !check.hidden).flat_map(|check| &check.scene);
        for (index, (name, _)) in self.file.scenes.0.iter().enumerate().skip(1).rev() {
            if public().all(|used| used.value != name.value) {
                source.remove(&format!("scenes/{index}"));
            }
        }
        let withheld = self
            .withheld()
            .into_iter()
            .chain(hidden.iter().map(|(_, check)| (check.name.as_str(), *check.points)));
        let entries: Vec<_> =
            withheld.map(|(name, points)| format!("{}: {}", quoted(name), number(points))).collect();
        source.set("withheld", &format!("{{ {} }}", entries.join(", ")));
        Assignment::read(self.name(), &source.0)
    }
}
