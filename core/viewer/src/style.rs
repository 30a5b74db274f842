//! Gives egui the theme's colours and type.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, CornerRadius, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Ui, vec2};
use forcelab_presenter::theme;
use forcelab_presenter::theme::{Room, accent, either, faint, ink, paper, room, rule, scaled, sky};
use forcelab_wording::{Catalogue, Language};
use kiss3d::window::Window;

use crate::fonts;
use crate::fonts::Need;

pub fn set_room(context: &Context, room: Room) {
    if theme::set_room(room) {
        restyle(context);
    }
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(scaled(size))
}

/// The frame of a panel.
pub fn panel() -> Frame {
    Frame::new().fill(paper()).inner_margin(Margin::symmetric(12, 8))
}

pub fn apply(context: &Context) {
    // kiss3d's text face lacks the signs of physics, which egui's own fixed-width face has.
    if let Some(face) = fonts::signs() {
        let family = |family, priority| InsertFontFamily { family, priority };
        // It also lines up a compiler's messages.
        let families = vec![
            family(FontFamily::Proportional, FontPriority::Lowest),
            family(FontFamily::Monospace, FontPriority::Highest),
        ];
        context.add_font(FontInsert::new("signs", face, families));
    }
    add_font_for(context, Language::chosen().catalogue);
    // What has been typed counts before the click that ends the typing does.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    // kiss3d would undo a zoom in the next frame.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    restyle(context);
}

/// Adds the computer's font for a language, if the language needs one.
pub fn add_font_for(context: &Context, catalogue: &Catalogue) {
    if let Need::Font(font) = fonts::need_of(catalogue) {
        let last = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        context.add_font(FontInsert::new(catalogue.tag, font.clone(), vec![last]));
    }
}

fn restyle(context: &Context) {
    context.set_theme(if room().dark { egui::Theme::Dark } else { egui::Theme::Light });
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Heading, 22.0),
            (TextStyle::Body, 15.5),
            (TextStyle::Button, 15.5),
            (TextStyle::Small, 13.0),
        ] {
            style.text_styles.insert(text, font(size));
        }
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = scaled(28.0);
        style.spacing.icon_width = scaled(17.0);
        style.spacing.icon_width_inner = scaled(10.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.weak_text_color) =
            (paper(), paper(), Some(faint()));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (either(0xcfe0fc, 0x3560a8), Stroke::new(1.0, ink()));
        (visuals.slider_trailing_fill, visuals.text_edit_bg_color) = (true, Some(either(0xe4eaf3, 0x283140)));
        let widgets = &mut visuals.widgets;
        for widget in
            [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.open]
        {
            (widget.fg_stroke.color, widget.corner_radius) = (ink(), CornerRadius::same(5));
        }
        // Strong text takes the colour of an active widget, and this face has no bold.
        (widgets.active.fg_stroke.color, widgets.active.corner_radius) = (accent(), CornerRadius::same(5));
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (either(0xecf0f6, 0x2a3342), rule());
        // This is also how the keyboard's focus shows.
        (widgets.active.bg_stroke, widgets.active.weak_bg_fill) = (Stroke::new(2.0, accent()), sky());
        widgets.noninteractive.bg_stroke.color = rule();
    });
}

/// Begins a frame of egui, and gives the area that covers the whole window.
pub fn root(window: &mut Window) -> Ui {
    window.draw_ui(|_| {});
    // egui's own idea of the size is a frame behind at the start.
    let size = vec2(window.width() as f32, window.height() as f32) / window.scale_factor() as f32;
    let context = window.egui_context().clone();
    let area = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
    Ui::new(context, egui::Id::new("root"), area)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn every_sign_in_the_bundled_notes_can_be_drawn() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let within = |folder| root.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let files = within("labs").chain(within("plugins").map(|plugin| plugin.join("src/notes.md")));
        let text: String = files.filter_map(|file| std::fs::read_to_string(file).ok()).collect();

        let fonts = egui::FontDefinitions::default();
        let mut fonts = egui::epaint::Fonts::new(Default::default(), fonts);
        let known = fonts.fonts.font(&egui::FontFamily::Monospace).characters().clone();
        let lacking: String =
            text.chars().filter(|sign| !sign.is_ascii() && !known.contains_key(sign)).collect();
        assert!(text.contains('²') && lacking.is_empty(), "{lacking}");
    }
}
