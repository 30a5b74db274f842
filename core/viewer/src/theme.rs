//! Colours and type. The theme is light, because a projector cannot show black.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, CornerRadius, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Ui, vec2};
use kiss3d::window::Window;

pub const INK: Color32 = Color32::from_rgb(0x1b, 0x24, 0x33);
pub const FAINT: Color32 = Color32::from_rgb(0x56, 0x62, 0x75);
pub const ACCENT: Color32 = Color32::from_rgb(0x1f, 0x5f, 0xd0);
pub const ALARM: Color32 = Color32::from_rgb(0xb4, 0x23, 0x18);
pub const PAPER: Color32 = Color32::WHITE;
pub const RULE: Color32 = Color32::from_rgb(0xd3, 0xda, 0xe4);
pub const SKY: Color32 = Color32::from_rgb(0xd9, 0xe3, 0xf0);

pub const VELOCITY: Color32 = Color32::from_rgb(0x00, 0x8c, 0x9e);
pub const CONTACT: Color32 = Color32::from_rgb(0x11, 0x11, 0x11);
pub const IMPACT: Color32 = Color32::from_rgb(0xe0, 0x10, 0x40);

/// The forces that most labs have keep their colours from lab to lab.
const USUAL_FORCES: [(&str, u32); 4] =
    [("gravity", 0x44506b), ("normal", 0x1a9641), ("friction", 0xe66a00), ("tension", 0x8c510a)];
const OTHER_FORCES: [u32; 11] = [
    0xd01c8b, 0x7038d8, 0x2b7bf0, 0xa08a00, 0xc62828, 0x5f7f1b, 0x0b4f8a, 0xb06a8f, 0x00796b, 0x7d7d7d,
    0x5b2c4f,
];

/// One colour for each force label.
pub fn force_colors(labels: &[String]) -> Vec<Color32> {
    let mut others = OTHER_FORCES.into_iter().cycle();
    let color = |label: &String| {
        let usual = USUAL_FORCES.iter().find(|(name, _)| name == label).map(|(_, rgb)| *rgb);
        hex(usual.or_else(|| others.next()).unwrap_or_default())
    };
    labels.iter().map(color).collect()
}

pub fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Of the solver with this index in a comparison.
pub fn solver_color(index: usize) -> Color32 {
    hex(forcelab_study::color_of(index))
}

pub fn color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The frame of a panel.
pub fn panel() -> Frame {
    Frame::new().fill(PAPER).inner_margin(Margin::symmetric(12, 8))
}

/// A name from a plugin, such as `maze_size`, as words. A symbol keeps its case.
pub fn words(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let is_symbol = spaced.chars().nth(1).is_none_or(|second| !second.is_alphabetic());
    let (first, rest) = spaced.split_at(spaced.ceil_char_boundary(1));
    if is_symbol { spaced.clone() } else { first.to_uppercase() + rest }
}

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Light);
    // kiss3d's text face lacks the signs of physics, which egui's own fixed-width face has.
    let faces = egui::FontDefinitions::default().font_data;
    if let Some(face) = faces.get("Hack") {
        let family = |family, priority| InsertFontFamily { family, priority };
        // It also lines up a compiler's messages.
        let families = vec![
            family(FontFamily::Proportional, FontPriority::Lowest),
            family(FontFamily::Monospace, FontPriority::Highest),
        ];
        context.add_font(FontInsert::new("signs", (**face).clone(), families));
    }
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
        style.spacing.interact_size.y = 28.0;
        style.spacing.icon_width = 17.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.weak_text_color) = (PAPER, PAPER, Some(FAINT));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(0xcf, 0xe0, 0xfc), Stroke::new(1.0, INK));
        (visuals.slider_trailing_fill, visuals.text_edit_bg_color) =
            (true, Some(Color32::from_rgb(0xe4, 0xea, 0xf3)));
        let widgets = &mut visuals.widgets;
        for widget in
            [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.open]
        {
            (widget.fg_stroke.color, widget.corner_radius) = (INK, CornerRadius::same(5));
        }
        // Strong text takes the colour of an active widget, and this face has no bold.
        (widgets.active.fg_stroke.color, widgets.active.corner_radius) = (ACCENT, CornerRadius::same(5));
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) =
            (Color32::from_rgb(0xec, 0xf0, 0xf6), RULE);
        widgets.noninteractive.bg_stroke.color = RULE;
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
