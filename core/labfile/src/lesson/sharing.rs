//! The copy of a lab file that pupils get.

use forcelab_wording::Problem;

use super::{Form, Lesson};
use crate::Document;
use crate::edit::{Source, quoted};
use crate::formula::{Formula, evaluate, parts_of_mean};
use crate::tokens::without_comments;

/// A lab file's text, as it may be shared. A lesson loses its comments and every `expected` that gives an answer
/// away. It loses its answers and mistakes too, with their translations, unless it is for `practice`. Any other lab
/// stays as it is.
pub fn for_pupils(text: &str, practice: bool) -> Result<String, Problem> {
    let document = Document::read("", text)?;
    let lesson = document.lesson()?;
    if lesson.is_empty() {
        return Ok(text.into());
    }
    let mut source = Source(without_comments(text));
    for (index, question) in lesson.questions.iter().enumerate().filter(|_| !practice) {
        let path = |field: &str| format!("questions/{index}/{field}");
        if let Form::Number(unit) = &question.form {
            source.set(&path("unit"), &quoted(unit));
        }
        if question.answer.is_some() {
            source.set(&path("points"), &question.points.to_string());
        }
        ["answer", "mistakes"].into_iter().for_each(|field| source.remove(&path(field)));
    }
    for (index, readout) in document.file.readouts.iter().enumerate() {
        if readout.expected.as_ref().is_some_and(|expected| tells(&expected.to_string(), &lesson)) {
            source.remove(&format!("readouts/{index}/expected"));
        }
    }
    source.set("for_pupils", "true");
    source.set("format", &source.lowest_format().to_string());
    let mistakes = lesson.questions.iter().flat_map(|question| &question.mistakes);
    let hints: Vec<_> = mistakes.map(|[_, hint]| hint.as_str()).collect();
    Ok(Document::read("", &source.0)?.without_needless_translations(&hints))
}

/// Whether a formula uses a mystery, or comes to one of the answers.
fn tells(formula: &str, lesson: &Lesson) -> bool {
    let is_mystery = |name: &String| match parts_of_mean(name) {
        Some(parts) => parts.iter().any(|part| tells(part, lesson)),
        None => lesson.mysteries.iter().any(|mystery| mystery.name == *name),
    };
    let value = |formula: &str| evaluate(formula, &lesson.sliders).unwrap_or(f64::NAN);
    let mut numbers = lesson.questions.iter().filter(|question| matches!(question.form, Form::Number(_)));
    Formula::parse(formula).is_ok_and(|formula| formula.variables().iter().any(is_mystery))
        || numbers.any(|question| {
            let answer = question.answer.as_deref().map_or(f64::NAN, value);
            (value(formula) - answer).abs() <= question.within * answer.abs()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAB: &str = r#"// The SECRET is the mass.
        (sliders: [(name: "mass", value: 2, range: (1, 5), mystery: true), (name: "push", value: 3, range: (1, 5))],
        readouts: [(name: "a", value: "t", expected: "push/mass"), (name: "b", value: "t", expected: "2*push"),
                   (name: "c", value: "t", expected: "push*t" /* SECRET */)],
        questions: [(ask: "Which?", choices: ["This", "That"], answer: "That"), (ask: "Twice the push?", answer: "push*2"),
            (ask: "Mass?", unit: "kg", answer: "1*mass", mistakes: [(answer: "9.81*mass", hint: "SECRET")]), (ask: "Why?")])"#;

    fn lesson_in(text: &str) -> Lesson {
        Document::read("", text).unwrap().lesson().unwrap()
    }

    #[test]
    fn pupils_copy_asks_the_same_and_tells_nothing() {
        let text = for_pupils(LAB, false).unwrap();
        for word in ["SECRET", "answer", "mistakes", "push/mass", "2*push"] {
            assert!(!text.contains(word), "{word} in {text}");
        }
        assert!(text.contains("push*t"));
        let (copy, own) = (lesson_in(&text), lesson_in(LAB));
        assert!(copy.is_for_pupils && copy.drawn_for("a") == own.drawn_for("a"));
        assert!(
            copy.questions
                .iter()
                .zip(&own.questions)
                .all(|(a, b)| (&a.form, a.points) == (&b.form, b.points))
        );
    }

    #[test]
    fn practice_copy_keeps_its_answers() {
        assert_eq!(lesson_in(&for_pupils(LAB, true).unwrap()).questions, lesson_in(LAB).questions);
    }
}
