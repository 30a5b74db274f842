//! What a set of marks is out of.

use forcelab_labfile::Assignment;

/// The parts of an assignment or a lesson that earn marks.
pub struct Scheme {
    /// The title of the assignment or the lesson.
    pub title: String,
    /// The name of each check or question, and its points.
    pub parts: Vec<(String, f64)>,
    /// The seed from which an assignment's scenes were drawn.
    pub seed: Option<u64>,
}

impl Scheme {
    /// The scheme of an assignment.
    pub fn of(assignment: &Assignment, seed: Option<u64>) -> Scheme {
        let parts =
            assignment.checks().iter().map(|check| (check.name.value.clone(), *check.points)).collect();
        Scheme { title: assignment.title().into(), parts, seed }
    }
}
