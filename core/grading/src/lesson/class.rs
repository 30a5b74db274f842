//! Marks a class's hand-ins against the teacher's file.

use std::collections::BTreeMap;
use std::path::Path;

use forcelab_labfile::lesson::{Lesson, Question, pupil_key};
use forcelab_session::{LARGEST_FILE, Launcher};
use forcelab_sim::Failure;
use forcelab_study::table::Dialect;
use forcelab_wording::{Language, Message, Problem, message, problem, shortened, text};

use super::verdict::{right_answer, shown_answer};
use super::{Verdict, Worksheet};
use crate::{HandedIn, Mark, Marked, Roster, Scheme, Sender, Submission, Work, gradebook, tidy};

/// A class whose hand-ins have been marked.
pub struct Class {
    /// The teacher's lesson.
    pub lesson: Lesson,
    /// The questions that earn marks.
    pub scheme: Scheme,
    /// One result for each pupil.
    pub marked: Vec<Marked>,
    /// The worksheet that was counted for each pupil of `marked`, if any could be read.
    pub(super) sheets: Vec<Option<Worksheet>>,
    /// Each file that could not be marked, each repeated name, and whatever else the teacher should know.
    pub notes: Vec<Problem>,
    /// Whether a file could not be marked whose owner is not known.
    has_stray_work: bool,
}

/// One file of one pupil's.
struct Piece<'a> {
    submission: &'a Submission,
    sheet: Result<Worksheet, Problem>,
}

impl Class {
    /// Refuses a file with which nothing can be marked.
    pub fn check(lesson: &Lesson) -> Result<(), Problem> {
        match (lesson.questions.is_empty(), lesson.is_for_pupils && !lesson.has_answers()) {
            (true, _) => Err(problem!(lesson_has_no_questions)),
            (_, true) => Err(problem!(lesson_is_pupils_copy)),
            _ => Ok(()),
        }
    }

    /// Marks all that has been handed in. A pupil is known by their platform's ID, or else by the name that they
    /// have typed. Of several hand-ins from one pupil, the best counts.
    pub fn mark(lesson: Lesson, handed_in: &HandedIn) -> Class {
        let parts = marked_questions(&lesson).map(|(name, question)| (name, question.points)).collect();
        let scheme = Scheme { title: lesson.title.clone(), parts, seed: None };
        let (notes, marked, sheets) = (handed_in.warnings.clone(), Vec::new(), Vec::new());
        let mut class = Class { lesson, scheme, marked, sheets, notes, has_stray_work: false };

        let mut pupils = BTreeMap::<_, Vec<_>>::new();
        for submission in &handed_in.submissions {
            let sheet = class.read(submission, handed_in);
            if let Err(why) = &sheet {
                let name = tidy(submission.student_name());
                class.notes.push(why.clone().within(|cause| message!(hand_in_not_marked, name, cause)));
            }
            let key = match (&submission.sender, &sheet) {
                (Some(sender), _) => (pupil_key(&sender.name), Some(sender.id.clone())),
                (None, Ok(sheet)) => (pupil_key(&sheet.pupil), None),
                (None, Err(_)) => {
                    class.has_stray_work = true;
                    continue;
                }
            };
            pupils.entry(key).or_default().push(Piece { submission, sheet });
        }
        pupils.into_values().for_each(|pieces| class.add_pupil(pieces));
        class.note_shared_names();
        class
    }

    /// The gradebook as CSV. Given the path and the bytes of a platform's roster, it is the file to import there,
    /// and the names that do not match are added to the notes.
    pub async fn gradebook(
        &mut self,
        launcher: &Launcher,
        roster: Option<(&Path, Vec<u8>)>,
        column: Option<&str>,
        dialect: Dialect,
    ) -> Result<Vec<u8>, Failure> {
        let Some(file) = roster else { return dialect.to_csv(gradebook(&self.scheme, &self.marked)) };
        let students: Vec<_> = self.marked.iter().map(Marked::student).collect();
        let mut roster = Roster::of_file(launcher, file, &self.scheme, column, &students).await?;
        roster.has_stray_work = self.has_stray_work;
        roster.identify(&mut self.marked);
        let (bytes, warnings) = roster.fill(&self.marked, dialect)?;
        self.notes.extend(roster.warnings.into_iter().chain(warnings));
        Ok(bytes)
    }

    fn read(&self, submission: &Submission, handed_in: &HandedIn) -> Result<Worksheet, Problem> {
        let text = match &submission.work {
            Work::HandIn(path) => handed_in
                .text_of(path)
                .ok_or_else(|| problem!(hand_in_unreadable, megabytes = LARGEST_FILE >> 20))?,
            Work::Unusable(why) | Work::Unread(why) => return Err(why.clone()),
            _ => return Err(problem!(not_a_hand_in)),
        };
        let sheet = Worksheet::in_hand_in(&text)?;
        if sheet.lesson != self.lesson.id {
            Err(problem!(
                hand_in_of_other_lesson,
                other = tidy(&shortened(&sheet.lesson, 80)),
                own = self.lesson.id
            ))
        } else if pupil_key(&sheet.pupil).is_empty() {
            Err(problem!(pupil_has_no_name))
        } else {
            Ok(sheet.for_marking())
        }
    }

    fn add_pupil(&mut self, pieces: Vec<Piece>) {
        let sender: Option<Sender> = pieces[0].submission.sender.clone();
        let readable = pieces.iter().filter_map(|piece| Some((piece, piece.sheet.as_ref().ok()?)));
        let all: Vec<_> = readable.map(|(piece, sheet)| (piece, sheet, self.marks_of(sheet))).collect();
        let rank =
            |(_, sheet, marked): &&(_, &Worksheet, Marked)| (marked.score().unwrap_or(0.0), sheet.edits);
        let best = all.iter().reduce(|best, next| if rank(&next) > rank(&best) { next } else { best });
        let (sheet, mut marked) = match best {
            Some((_, sheet, marked)) => (Some((*sheet).clone()), marked.clone()),
            None => {
                let trouble =
                    pieces.iter().find_map(|piece| piece.sheet.as_ref().err()).map(Problem::to_string);
                (None, Marked { trouble, ..self.marks_of(&Worksheet::default()) })
            }
        };
        marked.name = sender.as_ref().map_or(marked.name, |sender| tidy(&sender.name));
        if let Some((counted, ..)) = best.filter(|_| all.len() > 1) {
            let (names, name) = (
                Message::names(all.iter().map(|(piece, ..)| tidy(&piece.submission.name))),
                tidy(&counted.submission.name),
            );
            marked.choice = Some(text!(best_piece_counted, names, name));
            self.notes.push(problem!(handed_in_twice, pupil = marked.name, names, name));
        }
        let is_asked = |ask: &&str| self.lesson.questions.iter().any(|question| question.ask == *ask);
        if let Some(ask) = sheet.iter().flat_map(Worksheet::answered).find(|ask| !is_asked(ask)) {
            self.notes.push(problem!(
                answer_has_no_question,
                pupil = marked.name,
                ask = tidy(&shortened(ask, 80))
            ));
        }
        self.marked.push(Marked { sender, ..marked });
        self.sheets.push(sheet);
    }

    fn marks_of(&self, sheet: &Worksheet) -> Marked {
        let (lesson, mut trouble) = (&self.lesson, None);
        let mark = |(name, question): (String, &Question)| {
            let (typed, right) = (sheet.answer(&question.ask), right_answer(lesson, question, &sheet.pupil));
            let verdict = Verdict::of(lesson, question, &sheet.pupil, typed);
            let (remark, typed) =
                (verdict.remark(lesson, question), shortened(&shown_answer(lesson, question, typed), 200));
            let message = match (&verdict, right) {
                (_, None) => trouble.insert(text!(answer_has_no_value, name)).clone(),
                (Verdict::Right, _) => text!(marked_right, typed),
                (Verdict::Blank, Some(right)) => text!(marked_blank, right),
                (_, Some(right)) => text!(marked_wrong, typed, remark, right),
            };
            let (passed, points) = (verdict == Verdict::Right, question.points);
            Mark { name, passed, points, is_hidden: false, message: tidy(&message) }
        };
        let checks = marked_questions(lesson).map(mark).collect();
        Marked { name: tidy(sheet.pupil.trim()), checks, trouble, ..Marked::default() }
    }

    /// Pupils who have typed the same name have had the same mystery, so one may have copied the other's file.
    fn note_shared_names(&mut self) {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for (marked, sheet) in self.marked.iter().zip(&self.sheets) {
            if let Some(sheet) = sheet {
                names.entry(pupil_key(&sheet.pupil)).or_default().push((marked, sheet));
            }
        }
        for sharers in names.into_values().filter(|sharers| sharers.len() > 1) {
            let pupils = Message::names(sharers.iter().map(|(marked, _)| &marked.name));
            self.notes.push(problem!(name_is_shared, pupils, name = tidy(&sharers[0].1.pupil)));
        }
    }
}

/// The questions that have answers, each with its name in a gradebook, which is the same in every language.
fn marked_questions(lesson: &Lesson) -> impl Iterator<Item = (String, &Question)> {
    let all = lesson.questions.iter().enumerate().filter(|(_, question)| question.answer.is_some());
    let name = |number: usize, question: &Question| match question.points > 0.0 {
        true => text!(question_number, number),
        false => text!(question_without_marks, number),
    };
    all.map(move |(index, question)| (Language::english().during(|| name(index + 1, question)), question))
}
