//! The area in which a page scrolls, and where the keyboard's focus enters it.

use egui::{Id, Rect, ScrollArea, Sense, Ui, Vec2};
use forcelab_presenter::screen::Page;

/// What has the focus when a page has just been opened by its key.
pub fn start_of(page: Page) -> Id {
    Id::new(("start of", page as u8))
}

/// Shows a page's contents in an area that scrolls. The keyboard's focus never goes out of sight in it.
pub fn scrolled(ui: &mut Ui, page: Page, area: ScrollArea, contents: impl FnOnce(&mut Ui)) -> f32 {
    let output = area.id_salt(page as u8).show(ui, |ui| {
        let id = start_of(page);
        ui.interact(Rect::from_min_size(ui.cursor().min, Vec2::ZERO), id, Sense::focusable_noninteractive());
        contents(ui);
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        if let Some(response) =
            focused.filter(|it| ui.min_rect().contains_rect(it.rect) && it.layer_id == ui.layer_id())
            && ui.data_mut(|data| data.get_temp_mut_or(id, None::<Id>).replace(response.id))
                != Some(response.id)
        {
            ui.scroll_to_rect(response.rect, None);
        }
    });
    output.content_size.y
}
