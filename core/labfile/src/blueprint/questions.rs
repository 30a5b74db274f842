//! The `questions` and the mysteries of a lab file.

use std::collections::HashSet;

use forcelab_sdk::ParameterKind;
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::lesson::{Form, Lesson, Mystery, Question};
use crate::syntax::Number;
use crate::{Document, Setting, suggest, syntax};

/// A number is right within this fraction, unless its question says otherwise.
const WITHIN: f64 = 0.02;

impl Document {
    /// What the file asks of a pupil, which may be nothing.
    pub fn lesson(&self) -> Result<Lesson, Problem> {
        let (file, mut sliders) = (&self.file, self.slider_defaults()?);
        for (name, value) in &mut sliders {
            let given = file.params.0.iter().find(|(known, _)| known.value == *name);
            if let Some(Setting::Number(number)) = given.map(|(_, setting)| &setting.value) {
                *value = *number;
            }
        }
        let builder = Builder::new(self, &sliders);
        builder.check_unique("questions", file.questions.iter().map(|question| &question.ask))?;
        let hidden = self.sliders()?.into_iter().zip(&file.sliders).filter(|(_, written)| written.mystery);
        let mysteries = hidden.filter_map(|(slider, written)| {
            let range = match slider.kind {
                ParameterKind::Number(range) => range.into_inner().into(),
                ParameterKind::Integer(range) => [*range.start(), *range.end()].map(f64::from),
                _ => return None,
            };
            Some(Mystery { name: slider.name, range, is_whole: written.whole })
        });
        let id = file.id.as_deref().or(self.title()).unwrap_or_default().trim();
        Ok(Lesson {
            id: id.into(),
            title: self.title().unwrap_or(id).into(),
            questions: file
                .questions
                .iter()
                .map(|question| builder.question(question))
                .collect::<Result<_, _>>()?,
            mysteries: mysteries.collect(),
            is_for_pupils: file.for_pupils,
            translations: self.translations()?,
            sliders,
        })
    }
}

impl Builder<'_> {
    fn question(&self, written: &syntax::Question) -> Result<Question, Problem> {
        let syntax::Question { ask, choices, predict, unit, answer, within, points, mistakes } = written;
        let mut seen = HashSet::new();
        if ask.trim().is_empty() {
            return self.refuse(ask.place, problem!(question_is_empty));
        } else if let [only] = &choices[..] {
            return self.refuse(only.place, problem!(question_has_one_choice));
        } else if let Some(twin) = choices.iter().find(|choice| !seen.insert(choice.as_str())) {
            return self.refuse(twin.place, problem!(choice_twice, choice = twin.value));
        } else if let Some(unit) = unit.as_ref().filter(|_| !choices.is_empty()) {
            return self.refuse(unit.place, problem!(choice_has_unit));
        } else if let Some(mistake) = mistakes.first().filter(|_| answer.is_none()) {
            return self.refuse(mistake.answer.place, problem!(mistake_needs_answer));
        }
        let form = match (unit, answer) {
            _ if !choices.is_empty() => {
                Form::Choice(choices.iter().map(|choice| choice.value.clone()).collect())
            }
            (None, None) => Form::Words,
            (unit, _) => Form::Number(unit.as_ref().map_or("", |unit| unit.trim()).into()),
        };
        let mistake =
            |mistake: &syntax::Mistake| Ok([self.answer(&mistake.answer, &form)?, mistake.hint.clone()]);
        Ok(Question {
            ask: ask.value.clone(),
            is_prediction: *predict,
            answer: answer.as_ref().map(|answer| self.answer(answer, &form)).transpose()?,
            within: self.number_or(within, WITHIN, "within", Allowed::Fraction)?,
            points: self.number_or(points, answer.is_some().into(), "points", Allowed::NotNegative)?,
            mistakes: mistakes.iter().map(mistake).collect::<Result<_, Problem>>()?,
            form,
        })
    }

    /// The text of an answer, which must be one of the choices, or else a formula of the sliders.
    fn answer(&self, written: &Number, form: &Form) -> Result<String, Problem> {
        let answer = written.to_string();
        match form {
            Form::Choice(choices) if choices.contains(&answer) => Ok(answer),
            Form::Choice(choices) => self.refuse(
                written.place,
                problem!(answer_is_no_choice, suggestion = suggest(&answer, choices), answer),
            ),
            _ => self.number(written, "answer", Allowed::Any).map(|_| answer),
        }
    }
}
