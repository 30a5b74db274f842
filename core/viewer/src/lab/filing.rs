//! Opens, saves and exports files, and asks about unsaved work before the lab is left.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_file_dialog::FileDialog;
use forcelab_host::{Draft, read_book, read_text};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_session::LabSource;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem, text};
use pollster::FutureExt;

use super::controls::ask;
use super::plots;
use crate::start::Exit;
use crate::{Start, files};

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
        if let Some(path) = self.target.take() {
            ui.ctx().request_repaint();
            self.use_file(screen, Purpose::Lab, &path)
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
                Some(Some(path)) => return self.use_file(screen, *purpose, &path),
                Some(None) => self.leaving = None,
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
                    Some(1) => return self.use_file(screen, Purpose::Lab, path),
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
            Some(path) => return self.use_file(screen, Purpose::Lab, &path),
            None => self.ask_where(screen, Purpose::Lab),
        }
        None
    }

    fn ask_where(&mut self, screen: &Screen, purpose: Purpose) {
        let own = self.path.as_deref().unwrap_or(Path::new(screen.playback.setup().launch.lab.name()));
        let (stem, (title, extension)) =
            (own.file_stem().unwrap_or_default().to_string_lossy(), purpose.dialog());
        let name = extension.map(|extension| format!("{stem}.{extension}"));
        self.question = Some(Question::Which(
            purpose,
            Box::new(files::dialog(&title, self.path.as_deref(), name.as_deref())),
        ));
    }

    /// Reads or writes a file. Returns where to go, if leaving was waiting for the lab to be saved.
    pub fn use_file(&mut self, screen: &mut Screen, purpose: Purpose, path: &Path) -> Option<Exit> {
        if purpose == Purpose::Lab && screen.has_pending_edit() && !screen.playback.is_stuck() {
            self.target = Some(path.into());
            return None;
        }
        let outcome = match purpose {
            Purpose::Open | Purpose::Readings => self.open(screen, path),
            _ => write(screen, purpose, path),
        };
        if let Err(failure) = outcome {
            self.question = Some(Question::Trouble(failure.problem()));
        } else if purpose == Purpose::Lab {
            (self.path, self.on_disk) = (Some(path.into()), read_text(path).ok());
            screen.mark_saved();
            return self.leaving.take();
        }
        None
    }

    fn open(&mut self, screen: &mut Screen, path: &Path) -> Result<(), Failure> {
        match files::open(screen.playback.launcher(), path)? {
            Some(start) => self.leave(Exit::to(start)),
            None => screen.open_readings(read_book(screen.playback.launcher(), path)?),
        }
        Ok(())
    }
}

fn write(screen: &mut Screen, purpose: Purpose, path: &Path) -> Result<(), Failure> {
    let (draft, no_plot) = (Draft::new(path)?, problem!(no_plot));
    draft.finish(&match purpose {
        Purpose::Recording => screen.playback.recording().block_on()?.to_bytes(),
        Purpose::Trials => screen.trials.to_csv()?,
        Purpose::PlotTable => screen.figure(screen.plots.current).ok_or(no_plot)?.to_csv()?,
        Purpose::PlotPicture => {
            let title = screen.playback.run().map(|run| run.description.title.clone()).unwrap_or_default();
            plots::to_png(&title, &screen.figure(screen.plots.current).ok_or(no_plot)?)?
        }
        _ => screen.lab_file()?.into_bytes(),
    })?;
    screen.notices.tell(text!(saved, path));
    Ok(())
}
