//! Colours and type. The theme is light at first, because a projector cannot show black.

use std::cell::Cell;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, CornerRadius, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Ui, vec2};
use kiss3d::window::Window;

/// How the window suits the room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// Whether text is large and arrows are thick.
    pub projector: bool,
    /// Whether it is light on dark.
    pub dark: bool,
}

thread_local! {
    /// Everything that is drawn needs it, and all drawing is on one thread.
    static ROOM: Cell<Room> = Cell::default();
}

pub fn room() -> Room {
    ROOM.get()
}

pub fn set_room(context: &Context, room: Room) {
    if ROOM.replace(room) != room {
        restyle(context);
    }
}

/// Draws something in the dark theme.
pub fn in_the_dark(context: &Context, draw: impl FnOnce()) {
    let own = room();
    set_room(context, Room { dark: true, ..own });
    draw();
    set_room(context, own);
}

/// A size of text, or of something that holds text.
pub fn scaled(size: f32) -> f32 {
    if room().projector { (1.35 * size).round() } else { size }
}

/// The width of a line or an arrow.
pub fn thick(width: f32) -> f32 {
    if room().projector { 1.8 * width } else { width }
}

fn either(light: u32, dark: u32) -> Color32 {
    hex(if room().dark { dark } else { light })
}

pub fn ink() -> Color32 {
    either(0x1b2433, 0xe9eef5)
}

pub fn faint() -> Color32 {
    either(0x566275, 0xa6b1c2)
}

pub fn accent() -> Color32 {
    either(0x1f5fd0, 0x86b6ff)
}

pub fn alarm() -> Color32 {
    either(0xb42318, 0xff9285)
}

pub fn paper() -> Color32 {
    either(0xffffff, 0x151a23)
}

pub fn rule() -> Color32 {
    either(0xd3dae4, 0x414c5e)
}

pub fn sky() -> Color32 {
    either(0xd9e3f0, 0x252e3d)
}

pub fn impact() -> Color32 {
    either(0xe01040, 0xff5c7c)
}

pub fn velocity() -> Color32 {
    either(0x003f5c, 0xa8f0ff)
}

pub fn momentum() -> Color32 {
    either(0x5b2c4f, 0xf3c9ff)
}

/// For forces and curves, light and dark. The first six stay apart for colour-blind eyes too.
const PALETTE: [[u32; 2]; 10] = [
    [0x0b5cad, 0x4d9bff],
    [0x009e73, 0x2ed09a],
    [0xd55e00, 0xf07020],
    [0x5c3310, 0xfff0dc],
    [0xd26fd8, 0xb0589a],
    [0xd9b000, 0xf5e030],
    [0x7038d8, 0xb394ff],
    [0x7d7d7d, 0xa0a0a0],
    [0x00796b, 0x4fb3a5],
    [0xc62828, 0xff7070],
];

/// The forces that most labs have keep their colours and arrowheads from lab to lab.
const USUAL_FORCES: [&str; 4] = ["gravity", "normal", "friction", "tension"];

pub fn palette(index: usize) -> Color32 {
    let [light, dark] = PALETTE[index % PALETTE.len()];
    either(light, dark)
}

/// Each force label's place in the palette, and among the arrowheads.
pub fn force_styles(labels: &[String]) -> Vec<usize> {
    let is_free = |style: &usize| {
        USUAL_FORCES.get(*style).is_none_or(|usual| !labels.iter().any(|label| label == usual))
    };
    let mut others = [4, 5, 3, 0].into_iter().chain(6..).filter(is_free);
    let style =
        |label: &String| USUAL_FORCES.iter().position(|usual| usual == label).or_else(|| others.next());
    labels.iter().filter_map(style).collect()
}

/// A colour that was chosen for a light background, made light enough for a dark one.
pub fn legible(color: Color32) -> Color32 {
    let lack = if room().dark { (0.62 - color.to_opaque().intensity()).max(0.0) } else { 0.0 };
    color.lerp_to_gamma(Color32::from_white_alpha(color.a()), 1.3 * lack)
}

pub fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Of the solver with this index in a comparison.
pub fn solver_color(index: usize) -> Color32 {
    legible(hex(forcelab_study::color_of(index)))
}

pub fn color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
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
    // What has been typed counts before the click that ends the typing does.
    context.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    // kiss3d would undo a zoom in the next frame.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    restyle(context);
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

    use super::*;

    /// Linear RGB as eyes without red or without green cones see it (Viénot, Brettel and Mollon, 1999).
    #[test]
    fn first_six_colours_stay_apart_for_colour_blind_eyes() {
        for (dark, [red_share, blue_shift]) in [false, true]
            .into_iter()
            .flat_map(|dark| [[0.11238, 0.004], [0.29275, -0.02234]].map(|eye| (dark, eye)))
        {
            let seen = |index: usize| {
                let [red, green, blue, _] =
                    egui::Rgba::from(hex(PALETTE[index][usize::from(dark)])).to_array();
                let yellow = red_share * red + (1.0 - red_share) * green;
                [yellow, blue + blue_shift * (red - green)].map(|light| light.max(0.0).powf(1.0 / 2.2))
            };
            for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let distance = (seen(a)[0] - seen(b)[0]).hypot(seen(a)[1] - seen(b)[1]);
                assert!(distance > 0.15, "{a} and {b} are {distance} apart, dark: {dark}");
            }
        }
    }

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
