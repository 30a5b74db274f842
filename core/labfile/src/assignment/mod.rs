//! An assignment: a handout, a starter, scenes, and the checks that give its marks.

mod checking;
mod hiding;
mod syntax;

use forcelab_wording::{Problem, problem};
use serde::Deserialize;
use serde::de::IgnoredAny;

use self::syntax::File;
pub use self::syntax::{Check, Conserved, Formula, GRADEBOOK_COLUMNS, Kind, Language, Mistake, Test, When};
use crate::spanned::parse;
use crate::{Document, Place, Spanned};

/// An assignment file that has been read and checked.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// Holds its text, to show places in.
    source: Document,
    file: File,
}

impl Assignment {
    /// Reads an assignment's text. `name` is what messages call the file.
    pub fn read(name: &str, text: &str) -> Result<Assignment, Problem> {
        let source = Document::unread(name, text);
        let file = source.parse(text)?;
        let assignment = Assignment { source, file };
        assignment.check().map(|()| assignment)
    }

    /// Whether a text is meant as an assignment, and not as a lab file.
    pub fn is_meant_by(text: &str) -> bool {
        #[derive(Deserialize)]
        struct Assignment {
            kind: Option<IgnoredAny>,
            checks: Option<IgnoredAny>,
        }
        match parse(text) {
            Ok(Assignment { kind, checks }) => kind.or(checks).is_some(),
            // It is broken, so a guess must do.
            Err(_) => text.contains("checks:"),
        }
    }

    /// What messages call its file.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The whole file.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The title that people see.
    pub fn title(&self) -> &str {
        &self.file.title
    }

    /// What is to be handed in.
    pub fn kind(&self) -> Kind {
        *self.file.kind
    }

    /// The name by which the scenes call the student's lab or force, or the lab plugin that a lab
    /// file must be for, if any.
    pub fn plugin(&self) -> Option<&str> {
        self.file.plugin.as_ref().map(|name| name.as_str())
    }

    /// The task as the student reads it, in Markdown.
    pub fn handout(&self) -> String {
        unindented(&self.file.handout)
    }

    /// The text that a student begins with, if it has its own. A lab file is the same in either language.
    pub fn starter(&self, language: Language) -> Option<String> {
        let is_python = language == Language::Python && self.kind() != Kind::LabFile;
        if is_python { &self.file.python_starter } else { &self.file.starter }.as_deref().map(unindented)
    }

    /// Refuses a language for which it has no starter, if it has its own for the other. The usual starter
    /// would then not fit its handout or its scenes.
    pub fn require_starter(&self, language: Language) -> Result<(), Problem> {
        let has_own = self.file.starter.is_some() || self.file.python_starter.is_some();
        let field = if language == Language::Python { "python_starter" } else { "starter" };
        match has_own && self.starter(language).is_none() {
            true => Err(problem!(
                no_starter_in_language,
                name = self.name(),
                language = format!("{language:?}"),
                field
            )),
            false => Ok(()),
        }
    }

    /// Whether its starter should compile as it stands, and not only once its gaps are filled.
    pub fn starter_compiles(&self) -> bool {
        self.file.starter_compiles.unwrap_or(true)
    }

    /// The crates that a student may use, each with its version.
    pub fn crates(&self) -> Vec<(String, String)> {
        self.file.crates.0.iter().map(|(name, version)| (name.value.clone(), version.value.clone())).collect()
    }

    /// The seed of its scenes, if it fixes one.
    pub fn seed(&self) -> Option<u64> {
        self.file.seed
    }

    /// On how many draws of its scene each check is tried.
    pub fn trials(&self) -> u32 {
        self.file.trials.as_ref().map_or(if self.kind() == Kind::LabFile { 1 } else { 3 }, |trials| **trials)
    }

    /// How long one run may take, in seconds of processor time.
    pub fn seconds(&self) -> f64 {
        self.file.seconds.as_ref().map_or(10.0, |seconds| **seconds)
    }

    /// How much memory one run may use, in MB.
    pub fn megabytes(&self) -> u32 {
        self.file.megabytes.as_ref().map_or(500, |megabytes| **megabytes)
    }

    /// The checks, in the file's order.
    pub fn checks(&self) -> &[Check] {
        &self.file.checks
    }

    /// If this is a student's copy, the name and points of each hidden check that it lacks.
    pub fn withheld(&self) -> Vec<(&str, f64)> {
        self.file.withheld.0.iter().map(|(name, points)| (name.as_str(), *points)).collect()
    }

    /// A scene as a lab file. Blank lines come before it, so that its lines keep their numbers.
    pub fn scene(&self, name: &str) -> Option<String> {
        let (_, scene) = self.file.scenes.0.iter().find(|(known, _)| known.value == name)?;
        Some(self.text_in_place(scene))
    }

    /// The first scene, as a file for the student.
    pub fn first_scene(&self) -> Option<String> {
        let (_, scene) = self.file.scenes.0.first()?;
        let text = self.source.text_at(scene.place);
        let indent = text.lines().last().map_or(0, |line| line.len() - line.trim_start().len());
        Some(unindented(&format!("{}{text}", " ".repeat(indent))))
    }

    /// Gives a problem its place in this file.
    pub fn locate(&self, place: Place, problem: Problem) -> Problem {
        self.source.locate(place, problem)
    }

    fn text_in_place(&self, scene: &Spanned<IgnoredAny>) -> String {
        let before = self.source.text_before(scene.place);
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
        "\n".repeat(before.matches('\n').count()) + &" ".repeat(column) + self.source.text_at(scene.place)
    }
}

/// A text without the margin that it has in the file.
fn unindented(text: &str) -> String {
    let is_blank = |line: &&str| line.trim().is_empty();
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = text.lines().filter(|line| !is_blank(line)).map(margin).min().unwrap_or(0);
    let lines: Vec<_> =
        text.trim_end().lines().skip_while(is_blank).map(|line| line.get(least..).unwrap_or("")).collect();
    lines.join("\n") + "\n"
}
