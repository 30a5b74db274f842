//! Choosing a file, and keeping a pupil's work in files.

use std::path::{Path, PathBuf};

use egui::layers::ShapeIdx;
use egui::{Align2, Context, Frame, Shape};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use forcelab_host::{read_kept, write_kept};
use forcelab_presenter::classroom::Locker;
use forcelab_presenter::screen::Purpose;
use forcelab_presenter::theme;

/// Keeps a pupil's work in the user's data folder.
pub struct DataFolder;

impl Locker for DataFolder {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        read_kept(key).map_err(|error| error.to_string())
    }

    fn write(&self, key: &str, text: Option<&str>) -> Result<(), String> {
        write_kept(key, text).map_err(|error| error.to_string())
    }
}

/// Makes a dialog that starts `beside` a file. If it is for saving, it offers a `name`.
pub fn dialog(purpose: Purpose, beside: Option<&Path>, name: &str) -> FileDialog {
    let (title, extension) = purpose.dialog();
    let folder = beside.and_then(|path| Some(path.canonicalize().ok()?.parent()?.to_path_buf()));
    let size = [theme::scaled(720.0), theme::scaled(380.0)];
    let mut dialog = FileDialog::new()
        .title(&title)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size(size)
        .resizable(false);
    dialog = dialog.initial_directory(folder.or(std::env::current_dir().ok()).unwrap_or_default());
    match extension {
        Some(extension) => {
            dialog = dialog
                .add_save_extension(extension, extension)
                .default_save_extension(extension)
                .default_file_name(name);
            dialog.save_file();
        }
        None if purpose == Purpose::HandIns => dialog.pick_multiple(),
        None => dialog.pick_file(),
    }
    dialog
}

/// Shows a dialog. Once it has closed, gives the files that were chosen, which may be none.
pub fn answer(dialog: &mut FileDialog, context: &Context) -> Option<Vec<PathBuf>> {
    dialog.update(context);
    repaint_black_fields(context);
    // After a search, the dialog itself would need a second Enter.
    let is_entered = (dialog.mode(), dialog.state()) == (DialogMode::PickFile, &DialogState::Open)
        && context.input(|input| input.key_pressed(egui::Key::Enter));
    if let Some(entry) = dialog.selected_entry().filter(|entry| is_entered && entry.is_file()) {
        return Some(vec![entry.to_path_buf()]);
    }
    let extension = dialog.config_mut().default_save_extension.clone();
    let chosen = dialog.take_picked().map(|path| {
        match extension.map(|extension| path.with_added_extension(extension)) {
            // The dialog has not asked whether a file of that name may be replaced.
            Some(whole) if path.extension().is_none() && !whole.exists() => whole,
            _ => path,
        }
    });
    let chosen = dialog.take_picked_multiple().unwrap_or(Vec::from_iter(chosen));
    (*dialog.state() != DialogState::Open).then_some(chosen)
}

/// The dialog draws some of its fields black, whatever the theme, and has no setting for that.
fn repaint_black_fields(context: &Context) {
    let style = context.global_style();
    let (black, wanted) = (Frame::dark_canvas(&style).fill, style.visuals.text_edit_bg_color());
    for layer in context.memory(|memory| Vec::from_iter(memory.layer_ids())) {
        context.graphics_mut(|graphics| {
            let shapes = graphics.entry(layer);
            for index in 0..shapes.next_idx().0 {
                shapes.mutate_shape(ShapeIdx(index), |clipped| match &mut clipped.shape {
                    Shape::Rect(field) if field.fill == black => field.fill = wanted,
                    _ => {}
                });
            }
        });
    }
}
