//! What is known of each island of a crowd.

/// Speeds are judged against the *kick*: the most speed that the forces give any body in the flight.
/// An island is solved if no row is out by more than this fraction of that.
pub const TOLERANCE: f64 = 1e-6;

/// An island whose masses differ by more than this ratio is solved directly, if it is small enough.
const UNEVEN: f64 = 200.0;

/// What is known of one island, which the crowd's rows link.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The most speed that the forces give any of its bodies in the flight.
    pub kick: f64,
    /// The fastest that any of its bodies starts, and that any of its points closes.
    pub speed: f64,
    pub closing: f64,
    /// Whether any impulse differs from the trial's, which had none but those of the held joints.
    pub is_pushed: bool,
    /// Whether anything in it has been hit, or has landed.
    pub is_hit: bool,
    /// Whether it pushes or pulls on a fixed body.
    pub is_anchored: bool,
    /// Whether a motor, a driven body or the rim of a hole can give it energy.
    pub is_driven: bool,
    /// Whether a contact would push a planar body out of its plane.
    pub leaves_plane: bool,
    /// Whether any of its bodies is not a ball.
    pub has_boxes: bool,
    /// The largest mass of its bodies, and the largest inverse mass.
    pub heaviest: f64,
    pub lightness: f64,
}

impl Summary {
    /// Gauss–Seidel needs about as many iterations as the ratio of the masses, and its errors would fling
    /// the light bodies.
    pub fn is_uneven(&self) -> bool {
        self.heaviest * self.lightness > UNEVEN
    }

    pub fn tolerance(&self) -> f64 {
        TOLERANCE * self.kick + 1e-14 * self.speed
    }
}
