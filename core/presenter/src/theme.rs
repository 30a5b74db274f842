//! Colours and sizes. The theme is light at first, because a projector cannot show black.

use std::cell::Cell;

use ecolor::Color32;
use forcelab_sim::labels;

/// How the screen suits the room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// Whether text is large and arrows are thick.
    pub projector: bool,
    /// Whether it is light on dark.
    pub dark: bool,
    /// Whether text and lines stand out as much as they can.
    pub contrast: bool,
    /// Whether nothing is to move until the user presses Play.
    pub reduced_motion: bool,
}

impl Room {
    /// The room for a picture that may be printed.
    pub const PAPER: Room = Room { projector: true, dark: false, contrast: false, reduced_motion: false };
}

thread_local! {
    /// Everything that is drawn needs it, and all drawing is on one thread.
    static ROOM: Cell<Room> = Cell::default();
}

/// The room that is being drawn for.
pub fn room() -> Room {
    ROOM.get()
}

/// Changes the room, and returns whether it differs from the last one.
pub fn set_room(room: Room) -> bool {
    ROOM.replace(room) != room
}

/// Enlarges a size of text, or of something that holds text, for a projector.
pub fn scaled(size: f32) -> f32 {
    if room().projector { (1.35 * size).round() } else { size }
}

/// Enlarges the width of a line or an arrow for a projector, or for high contrast.
pub fn thick(width: f32) -> f32 {
    if room().projector || room().contrast { 1.8 * width } else { width }
}

/// Picks the colour for the light theme or for the dark one. Both are given as 0xRRGGBB.
pub fn either(light: u32, dark: u32) -> Color32 {
    hex(if room().dark { dark } else { light })
}

/// Picks one of the `usual` pair of colours, or with high contrast one of the `stark` pair.
fn by_contrast(usual: [u32; 2], stark: [u32; 2]) -> Color32 {
    let [light, dark] = if room().contrast { stark } else { usual };
    either(light, dark)
}

/// The colour of text.
pub fn ink() -> Color32 {
    by_contrast([0x1b2433, 0xe9eef5], [0x000000, 0xffffff])
}

/// The colour of text that matters less.
pub fn faint() -> Color32 {
    by_contrast([0x566275, 0xa6b1c2], [0x1b2433, 0xe9eef5])
}

/// The colour of headings, and of what is selected.
pub fn accent() -> Color32 {
    by_contrast([0x1f5fd0, 0x86b6ff], [0x0a3a94, 0xb8d6ff])
}

/// The colour of errors.
pub fn alarm() -> Color32 {
    by_contrast([0xb42318, 0xff9285], [0x8a1108, 0xffb9b0])
}

/// The background of panels.
pub fn paper() -> Color32 {
    by_contrast([0xffffff, 0x151a23], [0xffffff, 0x000000])
}

/// The colour of borders and grid lines.
pub fn rule() -> Color32 {
    by_contrast([0xd3dae4, 0x414c5e], [0x6b7688, 0x929db0])
}

/// The colour of a control's border, which must have a contrast of 3 with what is around it.
pub fn edge() -> Color32 {
    by_contrast([0x7b8798, 0x7d899c], [0x000000, 0xffffff])
}

/// The background of the scene.
pub fn sky() -> Color32 {
    by_contrast([0xd9e3f0, 0x252e3d], [0xffffff, 0x000000])
}

pub(crate) fn impact() -> Color32 {
    either(0xe01040, 0xff5c7c)
}

pub(crate) fn velocity() -> Color32 {
    either(0x003f5c, 0xa8f0ff)
}

pub(crate) fn acceleration() -> Color32 {
    either(0xb3123f, 0xff7d9c)
}

pub(crate) fn momentum() -> Color32 {
    either(0x5b2c4f, 0xf3c9ff)
}

pub(crate) fn torque() -> Color32 {
    either(0xa01060, 0xff8fc8)
}

/// The colours of forces and curves, in the light theme and in the dark one. The first six stay apart for
/// colour-blind eyes too.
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
const USUAL_FORCES: [&str; 6] =
    [labels::GRAVITY, labels::NORMAL, labels::FRICTION, labels::TENSION, labels::SUPPORT, labels::BUOYANCY];

/// The colour of the force or curve with this index.
pub fn palette(index: usize) -> Color32 {
    let [light, dark] = PALETTE[index % PALETTE.len()];
    either(light, dark)
}

/// Gives each force label its index in the palette, which is also its index among the arrowheads.
pub(crate) fn force_styles(labels: &[String]) -> Vec<usize> {
    let is_free = |style: &usize| {
        USUAL_FORCES.get(*style).is_none_or(|usual| !labels.iter().any(|label| label == usual))
    };
    let mut others = [4, 5, 3, 0].into_iter().chain(6..).filter(is_free);
    let style =
        |label: &String| USUAL_FORCES.iter().position(|usual| usual == label).or_else(|| others.next());
    labels.iter().filter_map(style).collect()
}

/// Lightens a colour that was chosen for a light background, if the background is dark.
pub fn legible(color: Color32) -> Color32 {
    let lack = if room().dark { (0.62 - color.to_opaque().intensity()).max(0.0) } else { 0.0 };
    color.lerp_to_gamma(Color32::from_white_alpha(color.a()), 1.3 * lack)
}

pub(crate) fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The colour of the solver with this index in a comparison.
pub fn solver_color(index: usize) -> Color32 {
    legible(hex(forcelab_study::color_of(index)))
}

/// Converts a colour from a frame.
pub fn color([red, green, blue, opacity]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

#[cfg(test)]
mod tests {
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
                    ecolor::Rgba::from(hex(PALETTE[index][usize::from(dark)])).to_array();
                let yellow = red_share * red + (1.0 - red_share) * green;
                [yellow, blue + blue_shift * (red - green)].map(|light| light.max(0.0).powf(1.0 / 2.2))
            };
            for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let distance = (seen(a)[0] - seen(b)[0]).hypot(seen(a)[1] - seen(b)[1]);
                assert!(distance > 0.15, "{a} and {b} are {distance} apart, dark: {dark}");
            }
        }
    }
}
