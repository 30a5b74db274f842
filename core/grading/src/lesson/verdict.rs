//! Holds one answer against the teacher's file.

use forcelab_labfile::lesson::{Form, Lesson, Question};
use forcelab_sim::figures::significant;
use forcelab_wording::{Problem, text};

use super::read_measure;

/// What has become of one answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The pupil has given no answer.
    Blank,
    /// The file has no answer to hold it against.
    Unmarked,
    /// It earns the question's points.
    Right,
    /// It is the known mistake with this index.
    Mistake(usize),
    /// It is wrong in some other way.
    Wrong,
    /// It is no number, or has the wrong unit.
    Unreadable(Problem),
}

impl Verdict {
    /// Judges what a pupil has `typed`, or chosen.
    pub fn of(lesson: &Lesson, question: &Question, pupil: &str, typed: &str) -> Verdict {
        let number = match &question.form {
            _ if typed.trim().is_empty() => return Verdict::Blank,
            Form::Number(unit) => match read_measure(typed, unit) {
                Ok(number) => Some(number),
                Err(problem) => return Verdict::Unreadable(problem),
            },
            _ => None,
        };
        let is_given = |answer: &String| match number {
            // The small term keeps rounding from failing an answer that is exactly on the edge of the tolerance.
            Some(number) => lesson
                .value_for(answer, pupil)
                .is_ok_and(|wanted| (number - wanted).abs() <= (question.within + 1e-12) * wanted.abs()),
            None => answer == typed,
        };
        match (&question.answer, question.mistakes.iter().position(|[answer, _]| is_given(answer))) {
            (None, _) => Verdict::Unmarked,
            (Some(answer), _) if is_given(answer) => Verdict::Right,
            (_, Some(index)) => Verdict::Mistake(index),
            (_, None) => Verdict::Wrong,
        }
    }

    /// What to tell the pupil. It does not give the answer away.
    pub fn remark(&self, lesson: &Lesson, question: &Question) -> String {
        match self {
            Verdict::Blank => text!(verdict_blank),
            Verdict::Unmarked => String::new(),
            Verdict::Right => text!(verdict_right),
            Verdict::Mistake(index) => {
                text!(verdict_mistake, hint = lesson.translations.say(&question.mistakes[*index][1]))
            }
            Verdict::Wrong => text!(verdict_wrong),
            Verdict::Unreadable(problem) => problem.brief(),
        }
    }
}

/// The right answer for a pupil, in words. There is none if its formula has no value for them.
pub(super) fn right_answer(lesson: &Lesson, question: &Question, pupil: &str) -> Option<String> {
    let answer = question.answer.as_ref()?;
    let Form::Number(unit) = &question.form else { return Some(lesson.translations.say(answer)) };
    let value = lesson.value_for(answer, pupil).ok().filter(|value| value.is_finite())?;
    Some(format!("{} {unit}", significant(value, 4)).trim_end().into())
}

/// A pupil's answer as it is shown. A choice is kept in the file's own words, and shown in the chosen language.
pub(super) fn shown_answer(lesson: &Lesson, question: &Question, answer: &str) -> String {
    if matches!(question.form, Form::Choice(_)) { lesson.translations.say(answer) } else { answer.into() }
}
