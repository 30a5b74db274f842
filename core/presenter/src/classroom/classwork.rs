//! One pupil's answers to the open lesson.

use std::rc::Rc;

use forcelab_grading::lesson::{LONGEST_NAME, Verdict, Worksheet, read_measure};
use forcelab_labfile::lesson::{Form, Lesson, Question, pupil_key};
use forcelab_labfile::{Plot, Trials};
use forcelab_sim::figures::plain;
use forcelab_wording::{Problem, problem, text};

use super::locker::{Drawer, Locker};
use crate::numbers::{as_in_a_field, as_in_a_file};

/// The lesson, and what has been done of it. Work with no name is kept too, and goes to the first name that is typed.
pub struct Classwork {
    pub(crate) lesson: Lesson,
    pub(crate) sheet: Worksheet,
    locker: Rc<dyn Locker>,
    /// Why the work could not be kept, the last time that this was tried.
    trouble: Option<Problem>,
    /// The worksheet's count of edits when it was last handed in, or opened.
    handed_in: u64,
    /// Whether the teacher is trying the lesson as a pupil. That work is not kept.
    pub(crate) is_preview: bool,
    /// Whether the user is the lesson's author, and so makes no prediction.
    pub(crate) is_authors: bool,
}

/// A question as a panel shows it.
pub struct Asked {
    /// Its words, after its number.
    pub title: String,
    /// How it is answered.
    pub form: Form,
    /// What has been typed or chosen.
    pub answer: String,
    /// Whether that can be changed.
    pub is_open: bool,
    /// What stands under it, and whether that is a fault.
    pub remark: Option<(String, bool)>,
}

impl Classwork {
    pub(crate) fn new(locker: Rc<dyn Locker>) -> Classwork {
        let (lesson, sheet, trouble, handed_in, is_preview, is_authors) = Default::default();
        Classwork { lesson, sheet, locker, trouble, handed_in, is_preview, is_authors }
    }

    fn drawer(&self) -> Drawer<'_> {
        Drawer { locker: &self.locker, lesson: &self.lesson.id }
    }

    /// Whether the open lab asks or hides anything.
    pub fn is_lesson(&self) -> bool {
        !self.lesson.is_empty()
    }

    /// The pupil's name, once it has been typed.
    pub fn pupil(&self) -> Option<&str> {
        Some(self.sheet.pupil.as_str()).filter(|name| !name.is_empty())
    }

    /// Whether the teacher is trying the lesson as a pupil.
    pub fn is_preview(&self) -> bool {
        self.is_preview
    }

    /// Says that the work is not being kept on this device, if it is not.
    pub fn trouble(&self) -> Option<String> {
        self.trouble.as_ref().map(Problem::brief)
    }

    /// Whether closing the screen would lose answers.
    pub(crate) fn would_be_lost(&self) -> bool {
        self.trouble.is_some() && self.sheet.edits != self.handed_in
    }

    pub(crate) fn note_handed_in(&mut self) {
        self.handed_in = self.sheet.edits;
    }

    /// The name of the pupil who last worked on this lesson on this device.
    pub(crate) fn last_pupil(&self) -> Option<String> {
        self.drawer().last_pupil().ok().flatten()
    }

    /// Takes up a pupil's work, or with an empty name the work that has none. Work that is `brought` in a hand-in
    /// is joined with what is kept here, and the later of the two wins.
    pub(crate) fn take_up(&mut self, pupil: &str, brought: Option<Worksheet>) {
        let pupil = pupil.split_whitespace().collect::<Vec<_>>().join(" ");
        let pupil: String = pupil.chars().take(LONGEST_NAME).collect();
        let kept = if self.is_preview { Ok(None) } else { self.drawer().sheet(&pupil) };
        let mut copies: Vec<_> = kept.clone().ok().flatten().into_iter().chain(brought).collect();
        copies.sort_by_key(|copy| copy.edits);
        let is_first_name =
            self.pupil().is_none() && self.sheet.lesson == self.lesson.id && !pupil.is_empty();
        let nameless = Some(std::mem::take(&mut self.sheet)).filter(|_| is_first_name && !self.is_preview);
        self.sheet = copies.pop().unwrap_or_else(|| Worksheet::new(&self.lesson.id, ""));
        (self.sheet.pupil, self.sheet.link) = (pupil, String::new());
        self.note_handed_in();
        for mut other in copies.into_iter().chain(nameless.clone()) {
            // Trials with no name were made with the file's values, and not with the pupil's mysteries.
            if other.pupil.is_empty() && !self.lesson.mysteries.is_empty() {
                other.set_trials(&Trials::default());
                other.plots = None;
            }
            self.sheet.fill_from(&other);
            self.sheet.edits = self.sheet.edits.max(other.edits);
        }
        if self.is_preview {
            return;
        }
        let drawer = self.drawer();
        let write = |_| {
            drawer.set_sheet(&self.sheet.pupil, Some(&self.sheet))?;
            drawer.set_last_pupil(self.pupil())?;
            nameless.map_or(Ok(()), |_| drawer.set_sheet("", None))
        };
        self.trouble = kept.and_then(write).err();
    }

    /// Removes this pupil's work from the device.
    pub(crate) fn forget(&mut self) {
        self.trouble = self.drawer().set_sheet(&self.sheet.pupil, None).err();
        self.sheet = Worksheet::default();
    }

    /// Changes the worksheet, and keeps it. Another tab may have changed the kept one meanwhile.
    fn change(&mut self, change: impl FnOnce(&mut Worksheet)) {
        let kept = if self.is_preview { Ok(None) } else { self.drawer().sheet(&self.sheet.pupil) };
        if let Some(later) = kept.clone().ok().flatten().filter(|kept| kept.edits > self.sheet.edits) {
            self.sheet = later;
        }
        change(&mut self.sheet);
        self.sheet.edits += 1;
        if !self.is_preview {
            self.trouble =
                kept.and_then(|_| self.drawer().set_sheet(&self.sheet.pupil, Some(&self.sheet))).err();
        }
    }

    /// Keeps the pupil's trials and plots, if they have changed. Returns whether they are safe.
    pub(crate) fn keep_desk(&mut self, trials: &Trials, plots: Option<&[Plot]>) -> bool {
        let set = |sheet: &mut Worksheet| {
            sheet.set_trials(trials);
            sheet.plots = plots.map(Vec::from);
        };
        let mut new = self.sheet.clone();
        set(&mut new);
        if new != self.sheet {
            self.change(set);
        }
        self.trouble.is_none()
    }

    /// Why the lab cannot be played yet, if a prediction has still to be made.
    pub(crate) fn hold(&self) -> Option<Problem> {
        let is_owed =
            |question: &Question| question.is_prediction && self.is_open(question) && self.is_blank(question);
        self.lesson.questions.iter().any(is_owed).then(|| problem!(predict_first))
    }

    /// The lab has been played, so the predictions stand.
    pub(crate) fn lock(&mut self) {
        if !self.sheet.is_locked && self.lesson.questions.iter().any(|question| question.is_prediction) {
            self.change(|sheet| sheet.is_locked = true);
        }
    }

    fn is_blank(&self, question: &Question) -> bool {
        self.sheet.answer(&question.ask).trim().is_empty()
    }

    /// A number that is measured before the mysteries have been drawn would be wrong.
    fn needs_name(&self, question: &Question) -> bool {
        let is_measured = matches!(question.form, Form::Number(_)) && !question.is_prediction;
        is_measured && self.pupil().is_none() && !self.lesson.mysteries.is_empty()
    }

    fn is_open(&self, question: &Question) -> bool {
        let is_locked = question.is_prediction && self.sheet.is_locked && !self.is_blank(question);
        !is_locked && !self.needs_name(question)
    }

    /// Takes in what has been typed or chosen for the question with this index.
    pub fn answer(&mut self, index: usize, text: &str) {
        let question = self.lesson.questions.get(index).filter(|question| self.is_open(question));
        if let Some(ask) =
            question.map(|question| question.ask.clone()).filter(|ask| self.sheet.answer(ask) != text)
        {
            // A prediction that the teacher has added since the first Play has its own chance.
            let is_late = question.is_some_and(|question| question.is_prediction);
            self.change(|sheet| {
                sheet.set_answer(&ask, text);
                sheet.is_locked &= !is_late;
            });
        }
    }

    /// Whether a prediction is still open. The readouts and the later questions might give it away, and so wait
    /// for Play.
    pub fn is_predicting(&self) -> bool {
        !self.sheet.is_locked
            && !self.is_authors
            && self.lesson.questions.iter().any(|question| question.is_prediction)
    }

    /// How many questions are asked now.
    fn asked_count(&self) -> usize {
        let last = self.lesson.questions.iter().rposition(|question| question.is_prediction);
        last.filter(|_| self.is_predicting()).map_or(self.lesson.questions.len(), |last| last + 1)
    }

    /// Says what is still to come or to do, if anything is.
    pub fn outlook(&self) -> Option<String> {
        let count = self.lesson.questions.iter().filter(|question| self.is_blank(question)).count();
        match self.asked_count() < self.lesson.questions.len() {
            true => Some(text!(more_after_play)),
            false => (count > 0).then(|| text!(answers_missing, count)),
        }
    }

    /// One of the lesson's texts, such as a choice, in the chosen language.
    pub fn say(&self, text: &str) -> String {
        self.lesson.translations.say(text)
    }

    /// The questions that are asked now.
    pub fn questions(&self) -> Vec<Asked> {
        let asked = |(index, question): (usize, &Question)| Asked {
            title: format!("{}. {}", index + 1, self.say(&question.ask)),
            form: question.form.clone(),
            answer: self.sheet.answer(&question.ask).into(),
            is_open: self.is_open(question),
            remark: self.remark(question),
        };
        self.lesson.questions.iter().take(self.asked_count()).enumerate().map(asked).collect()
    }

    fn remark(&self, question: &Question) -> Option<(String, bool)> {
        let typed = self.sheet.answer(&question.ask);
        let marks_at_once = (self.lesson.is_for_pupils || self.is_preview)
            && !(question.is_prediction && self.is_open(question));
        let verdict = Verdict::of(&self.lesson, question, &self.sheet.pupil, typed);
        Some(match (&verdict, &question.form) {
            _ if self.needs_name(question) => (text!(name_first), false),
            (Verdict::Unreadable(_), _) => (verdict.remark(&self.lesson, question), true),
            (Verdict::Right | Verdict::Mistake(_) | Verdict::Wrong, _) if marks_at_once => {
                (verdict.remark(&self.lesson, question), verdict != Verdict::Right)
            }
            _ if question.is_prediction && self.is_open(question) => (text!(prediction_open), false),
            _ if question.is_prediction => (text!(prediction_locked), false),
            // The pupil sees how a unit, or the decimal mark of another language, has been understood.
            (_, Form::Number(unit)) if !is_plain_number(typed) => {
                let value = format!("{} {unit}", plain(read_measure(typed, unit).ok()?));
                (text!(answer_read_as, value = value.trim_end()), false)
            }
            _ => return None,
        })
    }

    /// Whether a name is that of the pupil who is at work.
    pub(crate) fn is_pupil(&self, name: &str) -> bool {
        pupil_key(name) == pupil_key(&self.sheet.pupil)
    }
}

/// Whether a text is one number, with the decimal mark of the chosen language.
fn is_plain_number(typed: &str) -> bool {
    let number = as_in_a_file(typed);
    number.parse::<f64>().is_ok() && as_in_a_field(&number) == typed.trim()
}
