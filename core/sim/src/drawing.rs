//! A lab's drawings, as a frame carries them.

use forcelab_sdk::hosting::{Mark, MarkKind};
use forcelab_sdk::{Canvas, Rotation, Vec3};
use serde::{Deserialize, Serialize};

/// One thing that a lab has drawn. Colours are sRGB with opacity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is as in the method of Canvas with its name")]
pub enum Drawing {
    Line {
        from: Vec3,
        to: Vec3,
        width: f64,
        color: [u8; 4],
    },
    Ring {
        center: Vec3,
        axis: Vec3,
        radius: f64,
        color: [u8; 4],
    },
    Disc {
        center: Vec3,
        axis: Vec3,
        radius: f64,
        color: [u8; 4],
    },
    Block {
        center: Vec3,
        rotation: Rotation,
        size: Vec3,
        color: [u8; 4],
    },
    /// All the dots that were drawn one after another.
    Dots(Vec<Dot>),
    Dart {
        center: Vec3,
        reach: Vec3,
        color: [u8; 4],
    },
    Tile {
        center: Vec3,
        rotation: Rotation,
        edge: f64,
        letter: char,
        color: [u8; 4],
    },
    Force {
        label: String,
        at: Vec3,
        force: Vec3,
        note: String,
    },
    Normal {
        at: Vec3,
        normal: Vec3,
    },
    Record {
        title: String,
        seconds: f64,
    },
    Label {
        at: Vec3,
        text: String,
        color: [u8; 4],
    },
    Hotspot {
        center: Vec3,
        radius: f64,
    },
    Status(String),
    Banner(String),
}

/// One of many specks, kept small.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "as in Canvas::dot")]
pub struct Dot {
    pub center: [f32; 3],
    pub radius: f32,
    pub color: [u8; 4],
}

impl Drawing {
    /// Adds all that a canvas holds, less anything that cannot be drawn.
    pub(crate) fn read_all(canvas: &Canvas, drawings: &mut Vec<Drawing>) {
        let is_finite = |mark: &&Mark| {
            (mark.at.sum() + mark.vector.sum() + mark.rotation.coords.sum() + mark.size).is_finite()
        };
        for mark in canvas.marks.iter().filter(is_finite) {
            let dot = Dot { center: mark.at.cast().into(), radius: mark.size as f32, color: mark.color.0 };
            match (mark.kind, drawings.last_mut()) {
                (MarkKind::DOT, Some(Drawing::Dots(dots))) => dots.push(dot),
                (MarkKind::DOT, _) => drawings.push(Drawing::Dots(vec![dot])),
                _ => drawings.extend(Drawing::read(mark, &canvas.text)),
            }
        }
    }

    fn read(&Mark { kind, color, at, vector, rotation, size, text }: &Mark, texts: &str) -> Option<Drawing> {
        let (color, text) = (color.0, texts.get(text[0] as usize..text[1] as usize)?.to_string());
        Some(match kind {
            MarkKind::LINE => Drawing::Line { from: at, to: vector, width: size, color },
            MarkKind::RING => {
                Drawing::Ring { center: at, axis: vector.try_normalize(0.0)?, radius: size, color }
            }
            MarkKind::DISC => {
                Drawing::Disc { center: at, axis: vector.try_normalize(0.0)?, radius: size, color }
            }
            MarkKind::BLOCK => Drawing::Block { center: at, rotation, size: vector, color },
            MarkKind::DART => Drawing::Dart { center: at, reach: vector, color },
            MarkKind::TILE => {
                Drawing::Tile { center: at, rotation, edge: size, letter: text.chars().next()?, color }
            }
            MarkKind::FORCE => {
                let (label, note) = text.split_once('\n').unwrap_or((&text, ""));
                Drawing::Force { label: label.into(), at, force: vector, note: note.into() }
            }
            MarkKind::NORMAL => Drawing::Normal { at, normal: vector.try_normalize(0.0)? },
            MarkKind::RECORD => Drawing::Record { title: text, seconds: size },
            MarkKind::LABEL => Drawing::Label { at, text, color },
            MarkKind::HOTSPOT => Drawing::Hotspot { center: at, radius: size },
            MarkKind::STATUS => Drawing::Status(text),
            MarkKind::BANNER => Drawing::Banner(text),
            _ => return None,
        })
    }
}
