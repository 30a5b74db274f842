//! Keeps a screen in step with its lesson: whose work it shows, what may be done, and what is handed in.

use std::path::{Path, PathBuf};

use forcelab_grading::lesson::{Picture, Worksheet, report};
use forcelab_labfile::Document;
use forcelab_labfile::lesson::Lesson;
use forcelab_session::bundled_names;
use forcelab_wording::{ENGLISH, Language, Problem, problem, text};

use super::{Page, Screen, is_hand_in};
use crate::sharing::link_to;

impl Screen {
    /// Takes up the lesson of a run that has just started, if that is another than before.
    pub(super) fn follow_lesson(&mut self) {
        let Some(run) = self.playback.run() else { return };
        let launch = &self.playback.setup().launch;
        let read = || Document::read("", &launch.lab.text()).and_then(|document| document.lesson()).ok();
        let lesson: Lesson = run.description.is_lesson.then(read).flatten().unwrap_or_default();
        let is_first = !self.classwork.is_lesson() && !self.is_author;
        if lesson == self.classwork.lesson {
            return;
        }
        self.marking.mark(self.playback.launcher(), &lesson);
        self.classwork.lesson = lesson;
        let given = launch.options.pupil.clone();
        if is_first && self.classwork.is_lesson() {
            let pupil = given.clone().or_else(|| self.classwork.last_pupil());
            self.classwork.take_up(pupil.as_deref().unwrap_or_default(), self.playback.brought.take());
            if pupil == given { self.is_desk_due = true } else { self.start_for_pupil() }
        }
    }

    fn start_for_pupil(&mut self) {
        let pupil = self.classwork.pupil().map(String::from);
        self.playback.start_for(pupil, &self.classwork.lesson.mysteries);
        (self.layout.page, self.is_desk_due) = (Page::Notes, true);
    }

    /// In each frame: holds the lab until the predictions are made, and keeps the pupil's trials and plots.
    pub(super) fn attend_lesson(&mut self) {
        let is_at_work = self.classwork.is_lesson() && (!self.is_author || self.classwork.pupil().is_some());
        self.classwork.is_authors = !is_at_work;
        self.playback.hold = self.classwork.hold().filter(|_| is_at_work);
        if self.playback.hold.is_some() && self.playback.is_playing() {
            self.playback.toggle_pause();
        }
        if self.playback.is_starting() {
            return;
        } else if std::mem::take(&mut self.is_desk_due) {
            self.lay_out_for_pupil();
        }
        let Some(run) = self.playback.run().filter(|_| is_at_work) else { return };
        if run.frame().time > 0.0 {
            self.classwork.lock();
        }
        let own = self.plots.to_save();
        let plots = (own != run.description.desk.plots).then_some(&own[..]);
        if self.classwork.keep_desk(&self.trials.trials, plots) {
            self.saved.note_trials(&self.trials.trials);
        }
    }

    /// A pupil has their own trials and plots, and may see less than the teacher.
    fn lay_out_for_pupil(&mut self) {
        self.laid_out = None;
        self.lay_out();
        let sheet = &self.classwork.sheet;
        if let Some(plots) = sheet.plots.clone().filter(|plots| !plots.is_empty()) {
            self.plots.list = plots;
        }
        self.trials.trials =
            Some(sheet.trials()).filter(|own| !own.rows.is_empty()).unwrap_or(self.trials.trials.clone());
        self.saved.note_trials(&self.trials.trials);
    }

    /// Goes on as the pupil who has typed this name, or with an empty name as nobody.
    pub fn sign_in(&mut self, name: &str) {
        if self.classwork.is_lesson() && !self.classwork.is_pupil(name) {
            let has_work = self.classwork.sheet.answered().next().is_some();
            if let Some(name) = self.classwork.pupil().filter(|_| has_work) {
                self.notices.tell(text!(work_stays_with_name, name));
            }
            self.classwork.take_up(name, None);
            self.start_for_pupil();
        }
    }

    /// Removes the pupil's work from this device, and leaves the lesson ready for the next pupil.
    pub fn clear_work(&mut self) {
        self.classwork.forget();
        self.classwork.take_up("", None);
        self.start_for_pupil();
    }

    /// Shows the lesson as a pupil gets it, but marks each answer at once. Or goes back to its questions' form.
    pub fn preview(&mut self, is_on: bool) {
        self.classwork.is_preview = is_on;
        match is_on {
            true => self.classwork.take_up(&text!(preview_name), None),
            false => self.classwork.sheet = Worksheet::default(),
        }
        self.start_for_pupil();
        self.layout.page = if is_on { Page::Notes } else { Page::Questions };
    }

    /// Whether a pupil's mystery is being kept, or will be. Then nothing can be edited, compared or saved.
    pub fn has_mystery(&self) -> bool {
        let lesson = &self.classwork.lesson;
        !lesson.mysteries.is_empty() && (lesson.is_for_pupils || self.classwork.pupil().is_some())
    }

    /// Whether the lesson asks anything, and so has something to hand in or to mark.
    pub fn has_questions(&self) -> bool {
        !self.classwork.lesson.questions.is_empty()
    }

    /// The tag of the language in which the lab's own texts are shown, if that is known. A bundled lab is in English.
    pub fn language_of_lab(&self) -> Option<String> {
        let (lab, name) = (&self.playback.run()?.description, self.playback.setup().launch.lab.name());
        match lab.translations.has(&lab.title) {
            true => Some(Language::chosen().tag().into()),
            false => bundled_names().any(|known| known == name).then(|| ENGLISH.into()),
        }
    }

    /// What stands under the picture of the scene in a hand-in.
    pub fn scene_caption(&self) -> String {
        text!(picture_of_scene, time = self.playback.time_text())
    }

    /// The text of the pupil's hand-in, with these pictures of the scene and the plots.
    pub fn hand_in(&mut self, pictures: &[Picture]) -> Result<String, Problem> {
        let (lesson, mut sheet) = (&self.classwork.lesson, self.classwork.sheet.clone());
        let run =
            self.playback.run().filter(|_| !sheet.pupil.is_empty()).ok_or(problem!(hand_in_needs_name))?;
        sheet.link =
            link_to(self.playback.setup(), &run.description, lesson.is_for_pupils && lesson.has_answers())?;
        let report = report(lesson, &sheet, pictures);
        self.classwork.note_handed_in();
        Ok(report)
    }

    /// Whether the files of these names are a class's hand-ins to mark. A pupil's own hand-in is opened instead.
    pub fn marks(&self, names: &[PathBuf]) -> bool {
        let lesson = &self.classwork.lesson;
        let ends_in = |name: &Path, endings: &[&str]| {
            endings.iter().any(|ending| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
        };
        let is_teachers =
            !lesson.questions.is_empty() && !lesson.is_for_pupils && self.classwork.pupil().is_none();
        is_teachers
            && match names {
                [name] if self.layout.page == Page::Class => !ends_in(name, &["ron", "rec"]),
                [name] => ends_in(name, &["zip"]) || (self.is_own_lab() && is_hand_in(name)),
                _ => !names.is_empty(),
            }
    }

    /// Marks these files, each with its name, together with those that came before.
    pub fn mark_files(&mut self, files: Vec<(String, Vec<u8>)>) {
        self.marking.add(files);
        self.marking.mark(self.playback.launcher(), &self.classwork.lesson);
        self.open_page(Page::Class);
    }
}
