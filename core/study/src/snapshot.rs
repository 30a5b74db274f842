//! Where the moving bodies are at one instant.

use std::collections::BTreeMap;
use std::sync::Arc;

use forcelab_sdk::Vec3;
use forcelab_sim::{BodyView, Frame};

/// How many bodies were added before it, and its name. A handle or a name alone will not do: each
/// is used again once its body has gone, and not by the same body in every run.
pub type Identity = (u64, Arc<str>);

pub fn identity(view: &BodyView) -> Identity {
    (view.order, view.name.clone())
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub time: f64,
    pub places: BTreeMap<Identity, Vec3>,
}

impl Snapshot {
    pub fn of(frame: &Frame) -> Snapshot {
        Snapshot {
            time: frame.time,
            places: frame.moving.iter().map(|view| (identity(view), view.body.position)).collect(),
        }
    }

    /// The largest distance of a body from its twin, if any body has one.
    pub fn distance(&self, other: &Snapshot) -> Option<f64> {
        let distances =
            self.places.iter().filter_map(|(id, place)| Some((place - other.places.get(id)?).norm()));
        distances.reduce(f64::max)
    }

    /// The names of the bodies that are in only one of the two.
    pub fn strangers<'a>(&'a self, other: &'a Snapshot) -> impl Iterator<Item = &'a Arc<str>> {
        let only = |one: &'a Snapshot, other: &'a Snapshot| {
            one.places.keys().filter(|id| !other.places.contains_key(id))
        };
        only(self, other).chain(only(other, self)).map(|(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn body_with_the_name_of_an_earlier_one_is_not_its_twin() {
        let snapshot = |bodies: &[(u64, &str, f64)]| Snapshot {
            time: 0.0,
            places: bodies.iter().map(|&(order, name, x)| ((order, name.into()), Vec3::x() * x)).collect(),
        };
        let (early, late) =
            (snapshot(&[(0, "ball", 0.0), (1, "box", 1.0)]), snapshot(&[(1, "box", 1.5), (2, "ball", 9.0)]));
        assert_eq!(early.distance(&late), Some(0.5));
        assert!(early.strangers(&late).map(|name| &**name).eq(["ball"; 2]));
        assert_eq!(early.distance(&snapshot(&[(2, "ball", 9.0)])), None);
    }
}
