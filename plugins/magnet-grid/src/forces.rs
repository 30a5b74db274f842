//! The forces of one tick, and how they add up, which is not as vectors do.

use serde::{Deserialize, Serialize};

use crate::board::Vec2;

/// Who passed a force on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Player,
    Piece(usize),
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// From outside the piece's group: the player, a field or a push.
    External,
    /// Passed along a join.
    Internal,
    /// From a wall, or passed on from one.
    Normal,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::External, Kind::Internal, Kind::Normal];

    pub fn label(self) -> &'static str {
        match self {
            Kind::External => "external",
            Kind::Internal => "internal",
            Kind::Normal => "normal",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub source: Source,
    pub kind: Kind,
    pub vector: Vec2,
}

/// The forces on one piece.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Load(pub Vec<Force>);

impl Load {
    /// Adds a force, unless the same source already gives as much. Says whether it did.
    pub fn add(&mut self, force: Force) -> bool {
        let covers = |known: &Force| {
            let is_within = |axis: usize| {
                (known.vector[axis].min(0.0)..=known.vector[axis].max(0.0)).contains(&force.vector[axis])
            };
            (known.source, known.kind) == (force.source, force.kind) && is_within(0) && is_within(1)
        };
        let is_new = force.vector != Vec2::zeros() && !self.0.iter().any(covers);
        self.0.extend(is_new.then_some(force));
        is_new
    }

    /// The net force, leaving out normal forces.
    pub fn applied(&self) -> Vec2 {
        self.combined(|kind| kind != Kind::Normal)
    }

    // ANCHOR: combine
    /// The part of the applied force that normal forces cancel. They can never reverse it.
    pub fn cancelled(&self) -> Vec2 {
        let normal = self.combined(|kind| kind == Kind::Normal);
        self.applied().zip_map(&normal, |applied, normal| (-normal).clamp(applied.min(0.0), applied.max(0.0)))
    }

    /// On each axis a source gives its largest positive plus its largest negative force. So a
    /// force that comes by two ways counts once. The sources are then added, but their sum is
    /// capped at the strongest of them, so no loop of joins can make a force grow.
    fn combined(&self, counts: impl Fn(Kind) -> bool) -> Vec2 {
        let forces = || self.0.iter().filter(|force| counts(force.kind));
        let (mut sum, mut least, mut most) = (Vec2::zeros(), Vec2::zeros(), Vec2::zeros());
        for (index, first) in forces().enumerate() {
            if forces().take(index).all(|earlier| earlier.source != first.source) {
                let own = || forces().filter(|force| force.source == first.source).map(|force| force.vector);
                let given =
                    own().fold(Vec2::zeros(), |a, b| a.sup(&b)) + own().fold(Vec2::zeros(), |a, b| a.inf(&b));
                (sum, least, most) = (sum + given, least.inf(&given), most.sup(&given));
            }
        }
        sum.sup(&least).inf(&most)
    }
    // ANCHOR_END: combine
}
