//! A lab's own drawings: things that are seen but take no part in the physics.

use crate::{Color, Rotation, Vec3};

/// Collects what a lab draws in one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
    pub const DOT: MarkKind = MarkKind(8);
    pub const DART: MarkKind = MarkKind(9);
    pub const TILE: MarkKind = MarkKind(10);
    pub const FORCE: MarkKind = MarkKind(11);
    pub const NORMAL: MarkKind = MarkKind(12);
    pub const RECORD: MarkKind = MarkKind(13);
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
    /// A line's end, the axis of a ring or disc, a block's size, or what an arrow shows.
    pub vector: Vec3,
    /// How a block or a tile is turned.
    pub rotation: Rotation,
    /// A radius or a tile's edge in m, a line's width in points, or a record's time.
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

    /// A box that is turned.
    pub fn cuboid(&mut self, center: Vec3, rotation: Rotation, size: Vec3, color: Color) {
        self.push(MarkKind::BLOCK, center, size, 0.0, color, "").rotation = rotation;
    }

    /// A round speck of one flat colour. It is cheap enough for tens of thousands of particles.
    #[inline]
    pub fn dot(&mut self, center: Vec3, radius: f64, color: Color) {
        self.push(MarkKind::DOT, center, Vec3::zeros(), radius, color, "");
    }

    /// A slim pyramid, whose tip is at `center + reach`.
    pub fn dart(&mut self, center: Vec3, reach: Vec3, color: Color) {
        self.push(MarkKind::DART, center, reach, 0.0, color, "");
    }

    /// A square tile with a character of Latin-1 on it. Unturned, it stands upright and faces +z.
    pub fn tile(&mut self, center: Vec3, rotation: Rotation, edge: f64, letter: char, color: Color) {
        let mut bytes = [0; 4];
        self.push(MarkKind::TILE, center, Vec3::zeros(), edge, color, letter.encode_utf8(&mut bytes))
            .rotation = rotation;
    }

    /// The arrow of a force that acts on no body's centre. It has the scale of all force arrows,
    /// and the colour of its `label`, which [`Info::force`](crate::Info::force) must declare.
    /// The `note` is written at its tip, and may be empty.
    pub fn force(&mut self, label: &str, at: Vec3, force: Vec3, note: &str) {
        self.push(MarkKind::FORCE, at, force, 0.0, Color::INVISIBLE, &format!("{label}\n{note}"));
    }

    /// A point of contact with its normal, shown along with those of the bodies.
    pub fn normal(&mut self, at: Vec3, normal: Vec3) {
        self.push(MarkKind::NORMAL, at, normal, 0.0, Color::INVISIBLE, "");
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

    /// A finishing time. The window shows the least one under this `title`, from all the games
    /// since the lab was opened. A lab cannot keep that itself, as each game is a new run.
    pub fn record(&mut self, title: &str, seconds: f64) {
        self.push(MarkKind::RECORD, Vec3::zeros(), Vec3::zeros(), seconds, Color::INVISIBLE, title);
    }

    #[inline]
    fn push(
        &mut self,
        kind: MarkKind,
        at: Vec3,
        vector: Vec3,
        size: f64,
        color: Color,
        text: &str,
    ) -> &mut Mark {
        let (start, index) = (self.text.len() as u32, self.marks.len());
        self.text.push_str(text);
        let text = [start, self.text.len() as u32];
        self.marks.push(Mark { kind, color, at, vector, rotation: Rotation::identity(), size, text });
        &mut self.marks[index]
    }
}
