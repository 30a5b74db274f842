//! The flat shapes that a shell paints. All lengths are in points, and y is down.

use ecolor::Color32;
use emath::{Align2, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use crate::theme;

/// The width and the colour of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The width, in points.
    pub width: f32,
    /// The colour.
    pub color: Color32,
}

impl Stroke {
    pub(crate) const NONE: Stroke = Stroke { width: 0.0, color: Color32::TRANSPARENT };

    /// Makes a stroke.
    pub fn new(width: f32, color: Color32) -> Stroke {
        Stroke { width, color }
    }
}

/// One flat shape.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields have the usual names")]
pub enum Mark {
    /// A straight line. If it is dashed, the lengths of a dash and of a gap are given.
    Segment { ends: [Pos2; 2], stroke: Stroke, dashes: Option<[f32; 2]> },
    /// A line through several points.
    Line { points: Vec<Pos2>, stroke: Stroke },
    /// A convex polygon.
    Polygon { corners: Vec<Pos2>, fill: Color32, stroke: Stroke },
    /// A circle, with its stroke outside its radius.
    Circle { center: Pos2, radius: f32, fill: Color32, stroke: Stroke },
    /// A rectangle with rounded corners, and with its stroke inside.
    Rectangle { rect: Rect, rounding: f32, fill: Color32, stroke: Stroke },
    /// Text whose top left is at `corner`, and which wraps at `width`.
    Text { corner: Pos2, text: String, size: f32, width: f32, color: Color32 },
    /// Triangles by the thousand, which need no smooth edges.
    Triangles(Vec<([Pos2; 3], Color32)>),
}

/// Gives the room that a text takes, for a size of type and a width at which it wraps. Only the shell has
/// the fonts.
pub type Measure<'a> = &'a dyn Fn(&str, f32, f32) -> Vec2;

/// Marks for one rectangle of the screen.
pub struct Sheet<'a> {
    /// The marks are clipped to this.
    pub area: Rect,
    /// Each mark is painted over the ones before it.
    pub marks: Vec<Mark>,
    measure: Measure<'a>,
}

impl Sheet<'_> {
    /// Makes an empty sheet.
    pub fn new(area: Rect, measure: Measure) -> Sheet {
        Sheet { area, marks: Vec::new(), measure }
    }

    pub(crate) fn segment(&mut self, ends: [Pos2; 2], stroke: Stroke) {
        self.marks.push(Mark::Segment { ends, stroke, dashes: None });
    }

    /// Draws a level line.
    pub fn horizontal(&mut self, xs: impl Into<Rangef>, y: f32, stroke: Stroke) {
        let Rangef { min, max } = xs.into();
        self.segment([pos2(min, y), pos2(max, y)], stroke);
    }

    /// Draws an upright line.
    pub fn vertical(&mut self, x: f32, ys: impl Into<Rangef>, stroke: Stroke) {
        let Rangef { min, max } = ys.into();
        self.segment([pos2(x, min), pos2(x, max)], stroke);
    }

    /// Draws a line through some points.
    pub fn line(&mut self, points: Vec<Pos2>, stroke: Stroke) {
        self.marks.push(Mark::Line { points, stroke });
    }

    /// Draws a convex polygon.
    pub fn polygon(&mut self, corners: Vec<Pos2>, fill: Color32, stroke: Stroke) {
        self.marks.push(Mark::Polygon { corners, fill, stroke });
    }

    pub(crate) fn circle(&mut self, center: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        self.marks.push(Mark::Circle { center, radius, fill, stroke });
    }

    /// Fills a circle.
    pub fn disc(&mut self, center: Pos2, radius: f32, fill: Color32) {
        self.circle(center, radius, fill, Stroke::NONE);
    }

    /// Draws the outline of a circle.
    pub fn ring(&mut self, center: Pos2, radius: f32, stroke: Stroke) {
        self.circle(center, radius, Color32::TRANSPARENT, stroke);
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, rect: Rect, rounding: f32, fill: Color32) {
        self.marks.push(Mark::Rectangle { rect, rounding, fill, stroke: Stroke::NONE });
    }

    /// The room that a text takes if it is not wrapped.
    pub fn size_of(&self, text: &str, size: f32) -> Vec2 {
        (self.measure)(text, theme::scaled(size), f32::INFINITY)
    }

    /// Writes a text without wrapping it, and returns its area.
    pub fn text(&mut self, place: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        let area = anchor.anchor_size(place, self.size_of(text, size));
        let (text, size) = (text.into(), theme::scaled(size));
        self.marks.push(Mark::Text { corner: area.min, text, size, width: f32::INFINITY, color });
        area
    }

    /// Writes a text on a card, wrapped to fit the sheet, and returns the card's area.
    pub fn card(&mut self, place: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        let padding = vec2(0.8, 0.4) * size;
        let (size, width) = (theme::scaled(size), self.area.width() - 4.0 * padding.x);
        let area = anchor.anchor_size(place, (self.measure)(text, size, width) + 2.0 * padding);
        self.marks.extend([
            backing(area),
            Mark::Text { corner: area.min + padding, text: text.into(), size, width, color },
        ]);
        area
    }

    /// Gives the marks that `draw` makes, to be added later, over others. Also gives what it returns.
    pub(crate) fn aside<T>(&mut self, draw: impl FnOnce(&mut Sheet) -> T) -> (Vec<Mark>, T) {
        let (first, result) = (self.marks.len(), draw(self));
        (self.marks.split_off(first), result)
    }

    /// Lets `draw` wrap its cards as if the sheet began at `left`.
    pub(crate) fn right_of(&mut self, left: f32, draw: impl FnOnce(&mut Sheet) -> Rect) {
        let whole = self.area;
        self.area.min.x = left;
        draw(self);
        self.area = whole;
    }
}

/// The card on which a text or the legend stands.
pub(super) fn backing(rect: Rect) -> Mark {
    Mark::Rectangle {
        rect,
        rounding: 7.0,
        fill: theme::paper().gamma_multiply(0.93),
        stroke: Stroke::new(1.0, theme::rule()),
    }
}
