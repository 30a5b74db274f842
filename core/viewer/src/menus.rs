//! The arrow keys in an open menu. egui would give the focus to the nearest control, even if that
//! is behind the menu.

use egui::{Context, FocusDirection, Key, Order, Popup, WidgetRect};

/// Up and down go from item to item, and left and right along a row. Call it before any control is shown.
pub fn steer_focus(context: &Context) {
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    let pressed = arrows.into_iter().find(|key| context.input(|input| input.key_pressed(*key)));
    let Some(key) = pressed.filter(|_| Popup::is_any_open(context)) else { return };
    let (items, focused) = (items(context), context.memory(|memory| memory.focused()));
    let is_vertical = matches!(key, Key::ArrowUp | Key::ArrowDown);
    let next = match items.iter().position(|item| Some(item.id) == focused) {
        Some(index) => {
            let step = if matches!(key, Key::ArrowDown | Key::ArrowRight) { 1 } else { -1 };
            let row = items[index].rect.y_range();
            let neighbour = index.checked_add_signed(step).and_then(|next| items.get(next));
            neighbour.filter(|item| is_vertical || row.contains(item.rect.center().y))
        }
        None => items.first(),
    };
    context.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        next.into_iter().for_each(|item| memory.request_focus(item.id));
    });
}

/// Those of the innermost menu, as it was last shown.
fn items(context: &Context) -> Vec<WidgetRect> {
    let menu = context.memory(|memory| {
        let shown = memory.layer_ids().filter(|layer| memory.areas().visible_last_frame(layer));
        shown.filter(|layer| layer.order == Order::Foreground).last()
    });
    let Some(menu) = menu else { return Vec::new() };
    context.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(menu);
        // The first that can take the focus is the menu itself.
        widgets.filter(|widget| widget.enabled && widget.sense.is_focusable()).skip(1).copied().collect()
    })
}

#[cfg(test)]
mod tests {
    use egui::{Event, Modifiers, RawInput};

    use super::*;

    #[test]
    fn arrows_keep_the_focus_in_an_open_menu() {
        let context = Context::default();
        // Gives the item that has the focus.
        let frame = |key: Option<Key>| {
            let modifiers = Modifiers::NONE;
            let press = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            let input = RawInput { events: Vec::from_iter(key.map(press)), ..RawInput::default() };
            let mut items = Vec::new();
            let output = context.run_ui(input, |ui| {
                steer_focus(ui.ctx());
                let opener = ui.button("Menu");
                (0..8).for_each(|_| drop(ui.button("Behind the menu")));
                Popup::open_id(ui.ctx(), Popup::default_response_id(&opener));
                Popup::menu(&opener).show(|ui| items = vec![ui.button("One").id, ui.button("Two").id]);
            });
            output.drop_without_applying_deltas();
            items.iter().position(|item| context.memory(|memory| memory.has_focus(*item)))
        };
        assert_eq!([None; 3].map(&frame), [None; 3]);
        let keys = [Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::ArrowRight, Key::ArrowUp];
        assert_eq!(keys.map(|key| frame(Some(key))), [0, 1, 1, 1, 0].map(Some));
    }
}
