//! Choosing a file, and telling what kind it is.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use forcelab_host::{is_recording, read_lab, read_recording, read_text};
use forcelab_presenter::screen::is_lab_file;
use forcelab_presenter::theme;
use forcelab_session::{Launch, Launcher};
use forcelab_sim::{Failure, Options};
use pollster::FutureExt;

use crate::{Start, style};

/// Opens a lab file or a recording. Any other file gives nothing, and may be measured data. A lab that
/// cannot start is refused here, so that the lab that is open is not given up for it.
pub fn open(launcher: &Launcher, path: &Path) -> Result<Option<Start>, Failure> {
    if is_recording(path) {
        return Ok(Some(Start::Recording(Box::new(read_recording(path, launcher.megabytes)?))));
    }
    if !is_lab_file(path, || read_text(path).ok()) {
        return Ok(None);
    }
    let launch = Launch { lab: read_lab(path)?, options: Options::default() };
    launcher.try_out(&launch).block_on()?;
    Ok(Some(Start::lab(launch.lab)))
}

/// Makes a dialog that starts `beside` a file. It is for saving if it is given a `name` to offer.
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

/// Shows a dialog. Once it has closed, gives the file that was chosen, if one was.
pub fn answer(dialog: &mut FileDialog, context: &Context) -> Option<Option<PathBuf>> {
    // The dialog draws some of its fields black, whatever the theme.
    style::in_the_dark(context, || _ = dialog.update(context));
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
