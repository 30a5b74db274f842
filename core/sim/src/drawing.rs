//! A lab's drawings, as a frame carries them.

use forcelab_sdk::hosting::{Mark, MarkKind};
use forcelab_sdk::{Canvas, Vec3};
use serde::{Deserialize, Serialize};

/// One thing that a lab has drawn. Colours are sRGB with opacity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is as in the method of Canvas with its name")]
pub enum Drawing {
    Line { from: Vec3, to: Vec3, width: f64, color: [u8; 4] },
    Ring { center: Vec3, axis: Vec3, radius: f64, color: [u8; 4] },
    Disc { center: Vec3, axis: Vec3, radius: f64, color: [u8; 4] },
    Block { center: Vec3, size: Vec3, color: [u8; 4] },
    Label { at: Vec3, text: String, color: [u8; 4] },
    Hotspot { center: Vec3, radius: f64 },
    Status(String),
    Banner(String),
}

impl Drawing {
    /// All that a canvas holds, less anything that cannot be drawn.
    pub(crate) fn all_on(canvas: &Canvas) -> Vec<Drawing> {
        canvas.marks.iter().filter_map(|mark| Drawing::read(mark, &canvas.text)).collect()
    }

    fn read(&Mark { kind, color, at, vector, size, text }: &Mark, texts: &str) -> Option<Drawing> {
        if !(at.sum() + vector.sum() + size).is_finite() {
            return None;
        }
        let (color, text) = (color.0, texts.get(text[0] as usize..text[1] as usize)?.to_string());
        Some(match kind {
            MarkKind::LINE => Drawing::Line { from: at, to: vector, width: size, color },
            MarkKind::RING => {
                Drawing::Ring { center: at, axis: vector.try_normalize(0.0)?, radius: size, color }
            }
            MarkKind::DISC => {
                Drawing::Disc { center: at, axis: vector.try_normalize(0.0)?, radius: size, color }
            }
            MarkKind::BLOCK => Drawing::Block { center: at, size: vector, color },
            MarkKind::LABEL => Drawing::Label { at, text, color },
            MarkKind::HOTSPOT => Drawing::Hotspot { center: at, radius: size },
            MarkKind::STATUS => Drawing::Status(text),
            MarkKind::BANNER => Drawing::Banner(text),
            _ => return None,
        })
    }
}
