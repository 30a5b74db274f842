//! The questions of a lab file, and its mystery values.
//!
//! `mystery` draws each pupil's values, and `sharing` takes the answers out of the copy that pupils get.

mod mystery;
mod sharing;

use forcelab_wording::{Problem, Translations};

pub use self::mystery::{Mystery, pupil_key};
pub use self::sharing::for_pupils;
use crate::formula::evaluate;

/// All that a lab file asks of a pupil.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// What tells its hand-ins from those of other lessons: the file's `id`, or else its title.
    pub id: String,
    /// What people call it.
    pub title: String,
    /// The questions, in the file's order.
    pub questions: Vec<Question>,
    /// The sliders whose values are drawn for each pupil.
    pub mysteries: Vec<Mystery>,
    /// The value that the file gives each slider.
    pub sliders: Vec<(String, f64)>,
    /// Whether this is the copy that was shared with pupils. If it still has answers, it is for practice.
    pub is_for_pupils: bool,
    /// Its texts in other languages. An answer is always kept and marked in the file's own words.
    pub translations: Translations,
}

/// One question.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Its words. No two questions of a lesson have the same.
    pub ask: String,
    /// How it is answered.
    pub form: Form,
    /// Whether it is answered before the first Play, and then locked.
    pub is_prediction: bool,
    /// The right answer, if the file has it: one of the choices, or a formula of the sliders.
    pub answer: Option<String>,
    /// How far a number may be from the right one, as a fraction of that.
    pub within: f64,
    /// What it is worth. A question with no answer is left for the teacher to mark.
    pub points: f64,
    /// Each known wrong answer, written as `answer` is, with its hint.
    pub mistakes: Vec<[String; 2]>,
}

/// How a question is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// By choosing one of these.
    Choice(Vec<String>),
    /// With a number in this unit, which may be empty.
    Number(String),
    /// In the pupil's own words.
    Words,
}

impl Lesson {
    /// Whether the file asks anything, or hides anything.
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty() && self.mysteries.is_empty()
    }

    /// Whether any of its questions can be marked.
    pub fn has_answers(&self) -> bool {
        self.questions.iter().any(|question| question.answer.is_some())
    }

    /// The value of each mystery for a pupil.
    pub fn drawn_for(&self, pupil: &str) -> Vec<(String, f64)> {
        self.mysteries.iter().map(|mystery| (mystery.name.clone(), mystery.draw(&self.id, pupil))).collect()
    }

    /// The value of an answer's formula for a pupil. With no name, the mysteries have the file's values.
    pub fn value_for(&self, formula: &str, pupil: &str) -> Result<f64, Problem> {
        let drawn = if pupil_key(pupil).is_empty() { Vec::new() } else { self.drawn_for(pupil) };
        evaluate(formula, &[drawn, self.sliders.clone()].concat())
    }
}
