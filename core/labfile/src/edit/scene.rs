//! The parts of a scene, and adding new ones.

use forcelab_sdk::Vec3;

use super::{Source, number, quoted, vector};

/// An item of one of a lab file's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Such as `bodies`.
    pub list: &'static str,
    /// Its place there.
    pub index: usize,
}

impl Part {
    /// The path of one of its fields.
    pub fn path(self, field: &str) -> String {
        format!("{}/{}/{field}", self.list, self.index).trim_end_matches('/').into()
    }
}

/// A body that can be added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is called what it is")]
pub enum Piece {
    Ball,
    Block,
    Ramp,
    Floor,
    Wall,
    Anchor,
}

impl Piece {
    /// Every one.
    pub const ALL: [Piece; 6] =
        [Piece::Ball, Piece::Block, Piece::Ramp, Piece::Floor, Piece::Wall, Piece::Anchor];

    /// The name of the first of its kind.
    pub fn name(self) -> &'static str {
        ["ball", "block", "ramp", "floor", "wall", "anchor"][self as usize]
    }
}

impl Source {
    /// Adds a body about `size` wide, under a name that is free.
    pub fn add_body(&mut self, piece: Piece, position: Vec3, size: f64) -> Part {
        let shape = match piece {
            Piece::Ball => format!("Sphere(radius: {})", number(size / 2.0)),
            Piece::Block => format!("Box(size: {})", vector([size, size / 2.0, size])),
            Piece::Ramp => format!("Plane(normal: {}), restitution: 0", Source::tilted("20")),
            Piece::Floor => "Plane(normal: (0, 1, 0))".into(),
            Piece::Wall => {
                format!("Box(size: {}), fixed: true", vector([size / 2.0, 4.0 * size, 4.0 * size]))
            }
            Piece::Anchor => "Point, fixed: true".into(),
        };
        self.add_named("bodies", piece.name(), &format!("shape: {shape}, position: {}", vector(position)))
    }

    /// Adds an item with these fields, and with `name`, or that and a number if it is taken.
    pub fn add_named(&mut self, list: &'static str, name: &str, fields: &str) -> Part {
        let taken: Vec<_> = self.items(list).iter().filter_map(|item| item.shown("name")).collect();
        let mut names = [name.to_string()].into_iter().chain((2..).map(|count| format!("{name}{count}")));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        Part { list, index: self.push(list, &format!("(name: {}, {fields})", quoted(&name))) }
    }

    /// The normal of a plane that falls to the right at an angle: degrees, or a formula for them.
    pub fn tilted(angle: &str) -> String {
        let is_simple = angle.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
        let angle = if is_simple { angle.to_string() } else { format!("({angle})") };
        format!("({}, {}, 0)", quoted(&format!("sin({angle}*deg)")), quoted(&format!("cos({angle}*deg)")))
    }

    /// The angle of a plane whose normal is written as [`tilted`](Self::tilted) writes it.
    pub fn tilt_of(&self, plane: Part) -> Option<String> {
        let [x, y, z] = [0, 1, 2].map(|axis| self.shown(&plane.path(&format!("shape/normal/{axis}"))));
        let (x, y, z) = (x?, y?, z?);
        let angle = x.strip_prefix("sin(").and_then(|rest| rest.strip_suffix("*deg)"));
        match angle.filter(|angle| y == format!("cos({angle}*deg)") && z == "0") {
            Some(angle) => {
                Some(angle.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(angle).into())
            }
            None => ([x, y, z] == ["0", "1", "0"]).then(|| "0".into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tilt_is_read_back_as_it_was_typed() {
        for angle in ["20", "-5", "angle", "2*(a + 1)"] {
            let source = Source(format!("(bodies: [(shape: Plane(normal: {}))])", Source::tilted(angle)));
            assert_eq!(source.tilt_of(Part { list: "bodies", index: 0 }).as_deref(), Some(angle));
        }
    }
}
