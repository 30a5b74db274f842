//! Asks which files to open and to save, and asks about unsaved work before the lab is left.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_file_dialog::FileDialog;
use forcelab_host::{read_book, read_text};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_session::LabSource;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem, text};

use super::controls::ask;
use super::writing::write;
use crate::start::Exit;
use crate::{Start, files, start};

#[derive(Default)]
pub struct Filing {
    /// The lab's own file, if it has one.
    path: Option<PathBuf>,
    /// That file's text, when it was last read or written here.
    on_disk: Option<String>,
    /// What the user is being asked.
    question: Option<Question>,
    /// Where the user wants to go, until what was being typed has been taken in.
    wish: Option<Exit>,
    /// Where the user goes once the unsaved work has been dealt with.
    leaving: Option<Exit>,
    /// Where the lab is to be saved, once an edit that is under way has been accepted or refused.
    target: Option<PathBuf>,
}

enum Question {
    Which(Purpose, Box<FileDialog>),
    /// Another program has changed the lab's file since it was read.
    Overwrite(PathBuf),
    /// A file could not be read or written.
    Trouble(Problem),
}

impl Filing {
    pub fn of(lab: &LabSource) -> Filing {
        let path = matches!(lab, LabSource::File { .. }).then(|| PathBuf::from(lab.name()));
        let path = path.filter(|path| path.is_file());
        Filing { on_disk: path.as_deref().and_then(|path| read_text(path).ok()), path, ..Filing::default() }
    }

    /// Takes note of a lab that has been read again.
    pub fn reread(&mut self, lab: &LabSource) {
        if self.path.as_deref() == Some(Path::new(lab.name())) {
            self.on_disk = Some(lab.text());
        }
    }

    pub fn has_unsaved_work(&self, screen: &Screen) -> bool {
        screen.has_unsaved_work(self.path.is_some())
    }

    /// Leaves at the end of this frame, unless there is unsaved work to ask about.
    pub fn leave(&mut self, exit: Exit) {
        self.wish = Some(exit);
    }

    pub fn wants_to_leave(&self) -> bool {
        self.wish.is_some()
    }

    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.leaving.is_some()
    }

    /// Does what the screen has asked for, and shows any dialog. Returns where to go, if the user is leaving.
    pub fn show(&mut self, ui: &Ui, screen: &mut Screen) -> Option<Exit> {
        let is_new = !screen.requests.is_empty();
        for request in std::mem::take(&mut screen.requests) {
            match request {
                ShellRequest::Gallery => self.leave(Exit::to(Start::Gallery)),
                ShellRequest::NewScene => self.leave(Exit::to(Start::empty_scene())),
                ShellRequest::Save => drop(self.save(screen)),
                ShellRequest::Choose(purpose) => self.ask_where(screen, purpose),
            }
        }
        match self.wish.take_if(|_| !ui.ctx().text_edit_focused()) {
            Some(exit) if self.has_unsaved_work(screen) => self.leaving = Some(exit),
            Some(exit) => return Some(exit),
            None => {}
        }
        if is_new {
            // The Enter that has pressed a button must not also answer the dialog that the button opens.
            ui.ctx().request_repaint();
            None
        } else if let Some(path) = self.target.take() {
            ui.ctx().request_repaint();
            self.write(screen, Purpose::Lab, &path)
        } else if let Some(question) = self.question.take() {
            self.ask(ui, screen, question)
        } else {
            self.leaving.as_ref()?;
            let answers = [text!(save), text!(do_not_save), text!(cancel)];
            match ask(ui, text!(save_first), text!(work_has_changed), answers)? {
                0 => self.save(screen),
                answer => self.leaving.take().filter(|_| answer == 1),
            }
        }
    }

    /// A question that is cancelled, or a save that has failed, also cancels leaving.
    fn ask(&mut self, ui: &Ui, screen: &mut Screen, mut question: Question) -> Option<Exit> {
        match &mut question {
            Question::Which(purpose, dialog) => match files::answer(dialog, ui.ctx()) {
                Some(paths) if paths.is_empty() => self.leaving = None,
                Some(paths) if purpose.dialog().1.is_none() => self.open(screen, &paths),
                Some(paths) => return self.write(screen, *purpose, &paths[0]),
                None => self.question = Some(question),
            },
            Question::Overwrite(path) => {
                let text = text!(file_was_changed, path);
                match ask(
                    ui,
                    text!(file_has_changed),
                    text,
                    [text!(save_as), text!(overwrite), text!(cancel)],
                ) {
                    Some(0) => self.ask_where(screen, Purpose::Lab),
                    Some(1) => return self.write(screen, Purpose::Lab, path),
                    Some(_) => self.leaving = None,
                    None => self.question = Some(question),
                }
            }
            Question::Trouble(problem) => {
                let text = text!(nothing_is_lost, problem = problem.located());
                let answer = ask(ui, text!(did_not_work), text, [text!(ok)]);
                (self.leaving, self.question) = (None, answer.is_none().then_some(question));
            }
        }
        None
    }

    fn save(&mut self, screen: &mut Screen) -> Option<Exit> {
        match self.path.clone() {
            Some(path) if read_text(&path).is_ok_and(|text| Some(text) != self.on_disk) => {
                self.question = Some(Question::Overwrite(path));
            }
            Some(path) => return self.write(screen, Purpose::Lab, &path),
            None => self.ask_where(screen, Purpose::Lab),
        }
        None
    }

    fn ask_where(&mut self, screen: &Screen, purpose: Purpose) {
        let own = self.path.as_deref();
        let dialog = files::dialog(purpose, own, &screen.file_name(purpose, own));
        self.question = Some(match purpose {
            Purpose::HandIn if screen.classwork.pupil().is_none() => {
                Question::Trouble(problem!(hand_in_needs_name))
            }
            Purpose::Lab | Purpose::Recording if screen.has_mystery() => {
                Question::Trouble(problem!(off_for_mystery))
            }
            _ => Question::Which(purpose, Box::new(dialog)),
        });
    }

    /// Writes a file. Returns where to go, if leaving was waiting for the lab to be saved.
    fn write(&mut self, screen: &mut Screen, purpose: Purpose, path: &Path) -> Option<Exit> {
        if purpose == Purpose::Lab && screen.has_pending_edit() && !screen.playback.is_stuck() {
            self.target = Some(path.into());
            return None;
        }
        if let Err(failure) = write(screen, purpose, path) {
            self.question = Some(Question::Trouble(failure.problem()));
        } else if purpose == Purpose::Lab {
            (self.path, self.on_disk) = (Some(path.into()), read_text(path).ok());
            screen.mark_saved();
            return self.leaving.take();
        }
        None
    }

    /// Opens the files that the user has chosen or dropped, if there are any.
    pub fn open(&mut self, screen: &mut Screen, paths: &[PathBuf]) {
        if let Err(failure) = self.try_to_open(screen, paths) {
            self.question = Some(Question::Trouble(failure.problem()));
        }
    }

    fn try_to_open(&mut self, screen: &mut Screen, paths: &[PathBuf]) -> Result<(), Failure> {
        match paths {
            [] => {}
            _ if screen.marks(paths) => {
                screen
                    .marking
                    .check_room(paths.iter().flat_map(std::fs::metadata).map(|file| file.len()).sum())?;
                // A file that cannot be read is named in the summary, as an empty one is.
                let read =
                    |path: &PathBuf| (path.display().to_string(), std::fs::read(path).unwrap_or_default());
                screen.mark_files(paths.iter().filter(|path| path.is_file()).map(read).collect());
            }
            [path] => match start::open(screen.playback.launcher(), path)? {
                Some(start) => self.leave(Exit::to(start)),
                None => screen.open_readings(read_book(screen.playback.launcher(), path)?),
            },
            _ => return Err(problem!(several_files).into()),
        }
        Ok(())
    }
}
