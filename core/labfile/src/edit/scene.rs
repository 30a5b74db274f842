//! The parts of a scene, and adding new ones.

use forcelab_sdk::libm;

use super::{Source, number, quoted};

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

impl Source {
    /// A name that no item of the list has: `name` itself, or else `name` followed by a number.
    pub fn free_name(&self, list: &str, name: &str) -> String {
        let taken: Vec<_> = self.items(list).iter().filter_map(|item| item.shown("name")).collect();
        let mut names = [name.to_string()].into_iter().chain((2..).map(|count| format!("{name}{count}")));
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// Adds an item with these fields, and with a free name that starts with `name`.
    pub fn add_named(&mut self, list: &'static str, name: &str, fields: &str) -> Part {
        let name = self.free_name(list, name);
        Part { list, index: self.push(list, &format!("(name: {}, {fields})", quoted(&name))) }
    }

    /// The normal of a plane that falls to the right at an angle: degrees, or a formula for them.
    pub fn tilted(angle: &str) -> String {
        let angle = factor(angle);
        format!("({}, {}, 0)", quoted(&format!("sin({angle}*deg)")), quoted(&format!("cos({angle}*deg)")))
    }

    /// The angle of a plane whose normal is written as [`tilted`](Self::tilted) writes it.
    pub fn tilt_of(&self, plane: Part) -> Option<String> {
        let [x, y, z] = [0, 1, 2].map(|axis| self.shown(&plane.path(&format!("shape/normal/{axis}"))));
        let (x, y, z) = (x?, y?, z?);
        let angle = x.strip_prefix("sin(").and_then(|rest| rest.strip_suffix("*deg)"));
        match angle.filter(|angle| y == format!("cos({angle}*deg)") && z == "0") {
            Some(angle) => Some(unbracketed(angle).into()),
            None => ([x, y, z] == ["0", "1", "0"]).then(|| "0".into()),
        }
    }

    /// Gives a wedge the height at which it slopes at an angle: degrees, or a formula for them.
    pub fn set_slope(&mut self, wedge: Part, angle: &str) {
        let width = self.shown(&wedge.path("shape/size/0")).unwrap_or_default();
        let height = format!("{}*tan({}*deg)", factor(&width), factor(angle));
        self.set(&wedge.path("shape/size/1"), &quoted(&height));
    }

    /// The angle of a wedge whose size is numbers, or is as [`set_slope`](Self::set_slope) writes it.
    pub fn slope_of(&self, wedge: Part) -> Option<String> {
        let [width, height] = [0, 1].map(|axis| self.shown(&wedge.path(&format!("shape/size/{axis}"))));
        let (width, height) = (width?, height?);
        match height.strip_prefix(&format!("{}*tan(", factor(&width))) {
            Some(rest) => Some(unbracketed(rest.strip_suffix("*deg)")?).into()),
            None => {
                let degrees = libm::atan2(height.parse().ok()?, width.parse().ok()?).to_degrees();
                Some(number((degrees * 1e3).round() / 1e3))
            }
        }
    }
}

/// A formula that can stand in a product.
fn factor(formula: &str) -> String {
    let is_simple = formula.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
    if is_simple { formula.into() } else { format!("({formula})") }
}

fn unbracketed(factor: &str) -> &str {
    factor.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slope_is_worked_out_from_the_size_or_read_back_as_it_was_typed() {
        let wedge = Part { list: "bodies", index: 0 };
        let mut source = Source("(bodies: [(shape: Wedge(size: (2, 2, 1)))])".into());
        assert_eq!(source.slope_of(wedge).as_deref(), Some("45"));
        for angle in ["20", "angle", "2*(a + 1)"] {
            source.set_slope(wedge, angle);
            assert_eq!(source.slope_of(wedge).as_deref(), Some(angle));
        }
    }

    #[test]
    fn tilt_is_read_back_as_it_was_typed() {
        for angle in ["20", "-5", "angle", "2*(a + 1)"] {
            let source = Source(format!("(bodies: [(shape: Plane(normal: {}))])", Source::tilted(angle)));
            assert_eq!(source.tilt_of(Part { list: "bodies", index: 0 }).as_deref(), Some(angle));
        }
    }
}
