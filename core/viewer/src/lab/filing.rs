//! Saving and exporting, and not leaving until what is unsaved has been asked about.

use std::path::{Path, PathBuf};

use egui::{Modal, RichText, Ui};
use egui_file_dialog::FileDialog;
use forcelab_host::{Draft, LabSource, read_text};
use forcelab_labfile::{Desk, Series, Trials, View as Viewpoint};
use forcelab_sim::{Failure, ParameterView};
use forcelab_study::table::Dialect;
use forcelab_study::trials;

use super::{Exit, LabScreen, plots};
use crate::files::{self, Opening};
use crate::theme;
use crate::wording::located;

/// What a file is being chosen for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    Readings,
    Lab,
    Recording,
    PlotTable,
    PlotPicture,
    Trials,
}

/// What would be missed if it were lost. The view and the plots are saved too, but would not be.
#[derive(Default)]
struct Work {
    text: String,
    parameters: Vec<ParameterView>,
    trials: Trials,
    measured: Vec<Series>,
}

#[derive(Default)]
pub struct Filing {
    /// The lab's own file, if it has one.
    path: Option<PathBuf>,
    /// That file's text, when it was last read or written here.
    on_disk: Option<String>,
    /// Whether a save is waiting, because another program has changed that since.
    has_clash: bool,
    saved: Work,
    dialog: Option<(Purpose, Box<FileDialog>)>,
    /// Where the user wants to go, once unsaved work has been dealt with.
    leaving: Option<Exit>,
    /// The same, until what was being typed has been taken in.
    wish: Option<Exit>,
    /// Where the lab is to be saved, once an edit that is under way has been accepted or refused.
    target: Option<PathBuf>,
    /// Why the last file could not be read or written.
    trouble: Option<String>,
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

    pub fn wants_to_leave(&self) -> bool {
        self.wish.is_some()
    }

    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.leaving.is_some() || self.trouble.is_some() || self.has_clash
    }
}

impl LabScreen {
    /// Takes the lab as it is now for the one on the disk.
    pub(super) fn mark_saved(&mut self) {
        self.filing.saved = Work {
            text: self.playback.launch().0.lab.text(),
            parameters: self.playback.run().map(|run| run.description.parameters.clone()).unwrap_or_default(),
            trials: self.desk.trials.clone(),
            measured: self.desk.measured.clone(),
        };
    }

    pub fn has_unsaved_work(&self) -> bool {
        let Work { text, parameters, trials, measured } = &self.filing.saved;
        // A bundled lab's settings are there to be played with, but a file's are somebody's choice.
        let has_other_settings = self.filing.path.is_some()
            && self.playback.run().is_some_and(|run| run.description.parameters != *parameters);
        // NaN stands for an empty cell, so the rows are compared as text.
        let has_other_trials = trials.rows.len() != self.desk.trials.rows.len()
            || trials::cells(trials) != trials::cells(&self.desk.trials);
        self.view.is_some()
            && (*text != self.playback.launch().0.lab.text()
                || *measured != self.desk.measured
                || (self.editor.is_pending && self.playback.is_starting())
                || has_other_settings
                || has_other_trials)
    }

    /// Goes at the end of this frame, unless there is unsaved work to ask about.
    pub fn leave(&mut self, exit: Exit) {
        self.filing.wish = Some(exit);
    }

    pub(super) fn save(&mut self) {
        match self.filing.path.clone() {
            Some(path) if read_text(&path).is_ok_and(|text| Some(text) != self.filing.on_disk) => {
                self.filing.has_clash = true;
            }
            Some(path) => self.use_file(Purpose::Lab, &path),
            None => self.ask_where(Purpose::Lab),
        }
    }

    pub(super) fn ask_where(&mut self, purpose: Purpose) {
        let own = self.filing.path.as_deref().unwrap_or(Path::new(self.playback.launch().0.lab.name()));
        let stem = own.file_stem().unwrap_or_default().to_string_lossy();
        let (title, name) = match purpose {
            Purpose::Open => ("Open a lab file or a recording", None),
            Purpose::Readings => ("Open measured data", None),
            Purpose::Lab => ("Save the lab", Some(format!("{stem}.ron"))),
            Purpose::Recording => ("Save a recording", Some(format!("{stem}.rec"))),
            Purpose::PlotTable | Purpose::Trials => ("Export a table", Some(format!("{stem}.csv"))),
            Purpose::PlotPicture => ("Export a picture", Some(format!("{stem}.png"))),
        };
        self.filing.dialog =
            Some((purpose, Box::new(files::dialog(title, self.filing.path.as_deref(), name.as_deref()))));
    }

    /// Opens a file of any kind, as when it is dropped on the window.
    pub fn open_file(&mut self, path: &Path) {
        self.use_file(Purpose::Open, path);
    }

    fn use_file(&mut self, purpose: Purpose, path: &Path) {
        let outcome = match purpose {
            Purpose::Open | Purpose::Readings => {
                files::open(self.playback.launcher(), path).and_then(|opening| match opening {
                    Opening::Screen(start) => {
                        self.leave(Exit::To(Box::new(start)));
                        Ok(())
                    }
                    Opening::Readings => self.open_readings(path),
                })
            }
            Purpose::Lab
                if self.editor.is_pending && self.playback.is_starting() && !self.playback.is_stuck() =>
            {
                self.filing.target = Some(path.into());
                Ok(())
            }
            _ => self.write(purpose, path),
        };
        self.filing.trouble = outcome.err().map(|failure| failure.to_string());
    }

    fn write(&mut self, purpose: Purpose, path: &Path) -> Result<(), Failure> {
        let draft = Draft::new(path)?;
        draft.finish(&match purpose {
            Purpose::Recording => self.playback.recording()?.to_bytes(),
            Purpose::PlotTable | Purpose::PlotPicture => self.export_plot(purpose == Purpose::PlotPicture)?,
            Purpose::Trials => Dialect::Excel.to_csv(trials::cells(&self.desk.trials))?,
            _ => self
                .lab_file()
                .ok_or(Failure::Input("no lab is running, so there is nothing to save.".into()))?
                .into_bytes(),
        })?;
        if purpose == Purpose::Lab {
            (self.filing.path, self.filing.on_disk) = (Some(path.into()), read_text(path).ok());
            self.mark_saved();
            self.exit = self.filing.leaving.take();
        }
        self.tell(format!("Saved {}", path.display()), false);
        Ok(())
    }

    /// The text of a file that opens as the window is now.
    fn lab_file(&self) -> Option<String> {
        let (run, view, (launch, compared)) =
            (self.playback.run()?, self.view.as_ref()?, self.playback.launch());
        let has_own_plots = self.desk.plots != plots::usual();
        let desk = Desk {
            tools: view.tools.clone(),
            plots: if has_own_plots { self.desk.plots.clone() } else { Vec::new() },
            ..self.desk.clone()
        };
        let view = Viewpoint {
            plots: self.shows_plots,
            ghosts: self.shows_ghosts,
            speed: self.playback.speed,
            ..view.to_save(run, self.aspect)
        };
        Some(launch.saved(&run.description, compared, &view, &desk))
    }

    pub(super) fn file_menu(&mut self, ui: &mut Ui) {
        let item = |ui: &mut Ui, title: &str, keys: &str| {
            ui.add(egui::Button::new(title).shortcut_text(keys)).clicked()
        };
        if item(ui, "New scene", "Ctrl+N") {
            self.leave(Exit::To(Box::new(files::empty_scene())));
        }
        if item(ui, "Save", "Ctrl+S") {
            self.save();
        }
        let purposes = [
            ("Save as…", "Ctrl+Shift+S", Purpose::Lab),
            ("Save a recording…", "", Purpose::Recording),
            ("Open…", "Ctrl+O", Purpose::Open),
            ("Open measured data…", "", Purpose::Readings),
        ];
        for (title, keys, purpose) in purposes {
            if item(ui, title, keys) {
                self.ask_where(purpose);
            }
        }
    }

    pub(super) fn file_dialogs(&mut self, ui: &Ui) {
        if let Some(exit) = self.filing.wish.take_if(|_| !ui.ctx().text_edit_focused()) {
            *(if self.has_unsaved_work() { &mut self.filing.leaving } else { &mut self.exit }) = Some(exit);
        }
        if let Some(path) = self.filing.target.take() {
            self.use_file(Purpose::Lab, &path);
            ui.ctx().request_repaint();
        } else if let Some(trouble) = self.filing.trouble.clone() {
            // What was to follow a save does not happen if that failed.
            self.filing.leaving = None;
            self.filing.trouble.take_if(|_| {
                ask(
                    ui,
                    "That did not work",
                    &format!("{}\n\nNothing has been lost.", located(&trouble)),
                    ["OK"],
                )
                .is_some()
            });
        } else if let Some((purpose, dialog)) = &mut self.filing.dialog {
            let Some(chosen) = files::answer(dialog, ui.ctx()) else { return };
            let purpose = *purpose;
            self.filing.dialog = None;
            match chosen {
                Some(path) => self.use_file(purpose, &path),
                None => self.filing.leaving = None,
            }
        } else if let Some(path) = self.filing.path.clone().filter(|_| self.filing.has_clash) {
            let text = format!(
                "Another program has changed {}. Overwriting it loses those changes.",
                path.display()
            );
            let Some(answer) = ask(ui, "The file has changed", &text, ["Save as…", "Overwrite", "Cancel"])
            else {
                return;
            };
            self.filing.has_clash = false;
            match answer {
                0 => self.ask_where(Purpose::Lab),
                1 => self.use_file(Purpose::Lab, &path),
                _ => self.filing.leaving = None,
            }
        } else if self.filing.leaving.is_some() {
            match ask(
                ui,
                "Save your work first?",
                "The scene, its settings, its trials or its measured data have changed.",
                ["Save", "Don't save", "Cancel"],
            ) {
                Some(0) => self.save(),
                Some(1) => self.exit = self.filing.leaving.take(),
                Some(_) => self.filing.leaving = None,
                None => {}
            }
        }
    }
}

/// Returns the answer that is chosen. Enter gives the first, and Escape the last.
fn ask<const N: usize>(ui: &Ui, heading: &str, text: &str, answers: [&str; N]) -> Option<usize> {
    let modal = Modal::new(heading.to_string().into())
        .frame(egui::Frame::window(ui.style()).inner_margin(20))
        .show(ui.ctx(), |ui| {
            ui.set_width(theme::scaled(460.0));
            ui.heading(heading);
            ui.label(RichText::new(text).size(theme::scaled(17.0)));
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| answers.map(|answer| ui.button(answer))).inner;
            if !buttons.iter().any(egui::Response::has_focus) && ui.input(|input| input.keys_down.is_empty())
            {
                buttons[0].request_focus();
            }
            buttons.iter().position(egui::Response::clicked)
        });
    modal.inner.or(ui.input(|input| input.key_pressed(egui::Key::Escape)).then_some(N - 1))
}
