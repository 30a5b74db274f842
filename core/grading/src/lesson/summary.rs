//! What a teacher wants to know of a class: the votes, the common mistakes, and the written answers.

use forcelab_labfile::lesson::{Form, Question};
use forcelab_sim::figures::plain;
use forcelab_wording::text;
use maud::html;

use super::report::page;
use super::{Class, Verdict};

/// How a class has answered one question.
pub struct Tally {
    /// The question, after its number.
    pub heading: String,
    /// Each choice or kind of answer, with the number of pupils who gave it.
    pub counts: Vec<(String, usize)>,
    /// Each pupil's name and words, if the answer is not one that Forcelab can mark.
    pub written: Vec<[String; 2]>,
}

impl Class {
    /// A tally of the class's answers to each question.
    pub fn tallies(&self) -> Vec<Tally> {
        self.lesson
            .questions
            .iter()
            .enumerate()
            .map(|(index, question)| self.tally(index, question))
            .collect()
    }

    fn tally(&self, index: usize, question: &Question) -> Tally {
        let sheets = self
            .marked
            .iter()
            .zip(&self.sheets)
            .filter_map(|(marked, sheet)| Some((marked, sheet.as_ref()?)));
        let answers = sheets.map(|(marked, sheet)| {
            let typed = sheet.answer(&question.ask);
            (&marked.name, typed, Verdict::of(&self.lesson, question, &sheet.pupil, typed))
        });
        let answers: Vec<_> = answers.collect();
        let count = |is_it: &dyn Fn(&str, &Verdict) -> bool| {
            answers.iter().filter(|(_, typed, verdict)| is_it(typed, verdict)).count()
        };
        let of_verdict = |wanted: Verdict| count(&|_, verdict| *verdict == wanted);
        let say = |text: &str| self.lesson.translations.say(text);
        let (mut counts, mut written) = (Vec::new(), Vec::new());
        match (&question.form, &question.answer) {
            (Form::Choice(choices), answer) => counts.extend(choices.iter().map(|choice| {
                let title = if answer.as_ref() == Some(choice) {
                    text!(tally_right_choice, choice = say(choice))
                } else {
                    say(choice)
                };
                (title, count(&|typed, _| typed == choice))
            })),
            (_, Some(_)) => {
                counts.push((text!(tally_right), of_verdict(Verdict::Right)));
                for (index, [answer, hint]) in question.mistakes.iter().enumerate() {
                    counts.push((
                        text!(tally_mistake, answer, hint = say(hint)),
                        of_verdict(Verdict::Mistake(index)),
                    ));
                }
                counts.push((text!(tally_wrong), of_verdict(Verdict::Wrong)));
                counts.push((
                    text!(tally_unreadable),
                    count(&|_, verdict| matches!(verdict, Verdict::Unreadable(_))),
                ));
            }
            (_, None) => {
                let given = answers.iter().filter(|(.., verdict)| *verdict != Verdict::Blank);
                written.extend(given.map(|(name, typed, _)| [name.to_string(), typed.to_string()]));
            }
        }
        counts.push((text!(tally_blank), of_verdict(Verdict::Blank)));
        let mut heading = format!("{}. {}", index + 1, say(&question.ask));
        if question.answer.is_none() && question.points > 0.0 {
            heading = text!(tally_by_hand, heading, points = plain(question.points));
        }
        Tally { heading, counts, written }
    }

    /// Each pupil's name and mark.
    pub fn scores(&self) -> Vec<[String; 2]> {
        let score = |marked: &crate::Marked| match marked.score() {
            Some(score) => format!("{}/{}", plain(score), plain(marked.most())),
            None => text!(tally_no_mark),
        };
        self.marked.iter().map(|marked| [marked.name.clone(), score(marked)]).collect()
    }

    /// The page for the class.
    pub fn summary(&self) -> String {
        let body = html! {
            p { (text!(class_size, count = self.marked.len())) }
            @if !self.notes.is_empty() {
                h2 { (text!(class_notes)) }
                ul { @for note in &self.notes { li.alarm { (note.brief()) } } }
            }
            @for Tally { heading, counts, written } in self.tallies() {
                h2 { (heading) }
                table {
                    @for (title, count) in counts {
                        tr { td { (title) } td { (count) } td { meter value=(count) max=(self.marked.len()) {} } }
                    }
                }
                div.answers {
                    @for [name, words] in written { figure { figcaption { (name) } p.answer { (words) } } }
                }
            }
            h2 { (text!(class_marks)) }
            table { @for [name, score] in self.scores() { tr { td { (name) } td { (score) } } } }
        };
        page(&text!(class_title, title = self.lesson.translations.say(&self.lesson.title)), "", body)
    }
}
