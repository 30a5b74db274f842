//! A lab's own drawings: things that are seen but take no part in the physics.

use crate::{Color, Vec3};

/// Collects what a lab draws in one frame.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    /// For hosts: the drawings, in order.
    #[doc(hidden)]
    pub marks: Vec<Mark>,
    /// For hosts: all their texts, joined.
    #[doc(hidden)]
    pub text: String,
}

/// Which of [`Canvas`]'s methods made a [`Mark`]. A host skips kinds that it does not know.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkKind(pub u32);

#[expect(missing_docs, reason = "each is named after its method of Canvas")]
impl MarkKind {
    pub const LINE: MarkKind = MarkKind(0);
    pub const RING: MarkKind = MarkKind(1);
    pub const DISC: MarkKind = MarkKind(2);
    pub const BLOCK: MarkKind = MarkKind(3);
    pub const LABEL: MarkKind = MarkKind(4);
    pub const HOTSPOT: MarkKind = MarkKind(5);
    pub const STATUS: MarkKind = MarkKind(6);
    pub const BANNER: MarkKind = MarkKind(7);
}

/// One drawing, as it crosses the ABI.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// Its colour.
    pub color: Color,
    /// Its centre, or where a line starts.
    pub at: Vec3,
    /// A line's end, the axis of a ring or disc, or a block's size.
    pub vector: Vec3,
    /// A radius in m, or a line's width in points.
    pub size: f64,
    /// The start and end of its bytes in the canvas's text.
    pub text: [u32; 2],
}

impl Canvas {
    /// A straight line, `width` points wide on the screen.
    pub fn line(&mut self, from: Vec3, to: Vec3, width: f64, color: Color) {
        self.push(MarkKind::LINE, from, to, width, color, "");
    }

    /// A solid ring around `axis`.
    pub fn ring(&mut self, center: Vec3, axis: Vec3, radius: f64, color: Color) {
        self.push(MarkKind::RING, center, axis, radius, color, "");
    }

    /// A flat disc that faces along `axis`.
    pub fn disc(&mut self, center: Vec3, axis: Vec3, radius: f64, color: Color) {
        self.push(MarkKind::DISC, center, axis, radius, color, "");
    }

    /// A box along the world's axes.
    pub fn block(&mut self, center: Vec3, size: Vec3, color: Color) {
        self.push(MarkKind::BLOCK, center, size, 0.0, color, "");
    }

    /// Text centred on a point of the scene.
    pub fn label(&mut self, at: Vec3, text: &str, color: Color) {
        self.push(MarkKind::LABEL, at, Vec3::zeros(), 0.0, color, text);
    }

    /// An unseen ball where the lab wants clicks. A click elsewhere selects a body.
    pub fn hotspot(&mut self, center: Vec3, radius: f64) {
        self.push(MarkKind::HOTSPOT, center, Vec3::zeros(), radius, Color::INVISIBLE, "");
    }

    /// The status line: progress, and what to do next.
    pub fn status(&mut self, text: &str) {
        self.push(MarkKind::STATUS, Vec3::zeros(), Vec3::zeros(), 0.0, Color::INVISIBLE, text);
    }

    /// Large text across the scene, as for a win.
    pub fn banner(&mut self, text: &str) {
        self.push(MarkKind::BANNER, Vec3::zeros(), Vec3::zeros(), 0.0, Color::INVISIBLE, text);
    }

    fn push(&mut self, kind: MarkKind, at: Vec3, vector: Vec3, size: f64, color: Color, text: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.marks.push(Mark { kind, color, at, vector, size, text: [start, self.text.len() as u32] });
    }
}
