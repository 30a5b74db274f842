//! Choosing a file, and telling what kind it is.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use forcelab_host::{LabSource, Launch, Launcher, Runner, read_text};
use forcelab_labfile::Document;
use forcelab_sim::{Failure, Options};
use forcelab_study::timeline::Recording;

use crate::app::Start;
use crate::theme;

/// The bundled lab that has nothing in it.
const EMPTY: &str = "empty";

/// What a file turns out to be.
pub enum Opening {
    Screen(Start),
    /// It is neither a lab nor a recording, so it is taken for measured data.
    Readings,
}

pub fn lab(lab: LabSource) -> Start {
    Start::Lab(Launch { lab, options: Options::default() }, Vec::new())
}

pub fn empty_scene() -> Start {
    lab(LabSource::Named(EMPTY.into()))
}

/// A lab that cannot start is refused here, so that the one that is open is not given up for it.
pub fn open(launcher: &Launcher, path: &Path) -> Result<Opening, Failure> {
    if Recording::is_at(path) {
        return Ok(Opening::Screen(Start::Recording(Box::new(Recording::read(path, launcher.megabytes)?))));
    }
    let is_lab = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        || read_text(path).is_ok_and(|text| Document::read("", &text).is_ok());
    if !is_lab {
        return Ok(Opening::Readings);
    }
    let launch = Launch { lab: LabSource::find(path)?, options: Options::default() };
    launcher.start()?.open(&launch)?;
    Ok(Opening::Screen(Start::Lab(launch, Vec::new())))
}

/// One that starts `beside` a file. It is for saving if it is given a `name` to offer.
pub fn dialog(title: &str, beside: Option<&Path>, name: Option<&str>) -> FileDialog {
    let folder = beside.and_then(|path| Some(path.canonicalize().ok()?.parent()?.to_path_buf()));
    let size = [theme::scaled(720.0), theme::scaled(380.0)];
    let mut dialog = FileDialog::new()
        .title(title)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size(size)
        .resizable(false);
    dialog = dialog.initial_directory(folder.or(std::env::current_dir().ok()).unwrap_or_default());
    match name.and_then(|name| name.rsplit_once('.')) {
        Some((_, extension)) => {
            dialog = dialog
                .add_save_extension(extension, extension)
                .default_save_extension(extension)
                .default_file_name(name.unwrap_or_default());
            dialog.save_file();
        }
        None => dialog.pick_file(),
    }
    dialog
}

/// Shows it. Once it has closed, gives the file that was chosen, if one was.
pub fn answer(dialog: &mut FileDialog, context: &Context) -> Option<Option<PathBuf>> {
    // The dialog draws some of its fields black, whatever the theme.
    theme::in_the_dark(context, || _ = dialog.update(context));
    // After a search, the dialog itself would need a second Enter.
    let is_entered = (dialog.mode(), dialog.state()) == (DialogMode::PickFile, &DialogState::Open)
        && context.input(|input| input.key_pressed(egui::Key::Enter));
    if let Some(entry) = dialog.selected_entry().filter(|entry| is_entered && entry.is_file()) {
        return Some(Some(entry.to_path_buf()));
    }
    let extension = dialog.config_mut().default_save_extension.clone();
    let chosen = dialog.take_picked().map(|path| {
        match extension.map(|extension| path.with_added_extension(extension)) {
            // The dialog has not asked whether a file of that name may be replaced.
            Some(whole) if path.extension().is_none() && !whole.exists() => whole,
            _ => path,
        }
    });
    (*dialog.state() != DialogState::Open).then_some(chosen)
}
