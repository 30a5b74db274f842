//! What a user with no plan does to a lab.

use forcelab_sdk::{Body, Vec3};
use forcelab_sim::{Action, Control, Description, Frame, Grip, ParameterView};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub struct Monkey(Pcg64);

impl Monkey {
    pub fn new(seed: u64) -> Monkey {
        Monkey(Pcg64::seed_from_u64(seed))
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }

    /// A value for each of a lab file's sliders.
    pub fn sliders(&mut self, lab: &Description) -> Vec<(String, String)> {
        lab.parameters.iter().filter_map(|parameter| self.setting(parameter, 1)).collect()
    }

    /// A key, the mouse, or now and then the hand or a setting that takes effect at once.
    pub fn action(&mut self, lab: &Description, frame: &Frame) -> Option<Action> {
        let body = frame.moving.choose(&mut self.0).map(|view| view.body);
        let focus = body.map_or(Vec3::zeros(), |body| body.position) + self.vector();
        let origin = focus + (self.vector() + Vec3::y()) * 8.0;
        let direction = (focus - origin).normalize();
        if lab.hand.is_some() && self.chance(0.05) {
            return Some(self.grab(lab, &body?));
        }
        Some(match self.0.random_range(0..40) {
            0 => {
                let live: Vec<_> = lab.parameters.iter().filter(|parameter| !parameter.restarts).collect();
                let parameter = live.choose(&mut self.0)?;
                // Mostly low, or a spray of 60,000 droplets would take its whole hour.
                let (name, value) = self.setting(parameter, 4)?;
                Action::Set { name, value }
            }
            1..=2 => Action::Camera { eye: origin, focus },
            3..=4 => Action::Select(body.filter(|_| self.chance(0.7)).map(|body| body.id.to_bits())),
            5..=8 => Action::Click { origin, direction },
            9..=12 => Action::Release,
            13..=19 => Action::Pointer { origin, direction },
            _ => Action::Key { name: lab.keys.choose(&mut self.0)?.name.clone(), down: self.chance(0.5) },
        })
    }

    /// The hand pulls a body, places it or throws it, by up to a tenth of the view. Or it lets go.
    fn grab(&mut self, lab: &Description, body: &Body) -> Action {
        let reach = self.vector() * 0.1 * lab.view.frame.map_or(1.0, |[_, size]| size.norm());
        let grip = Grip { body: body.id.to_bits(), arm: Vec3::zeros(), target: body.position + reach };
        match self.0.random_range(0..6) {
            0 => Action::Pull(Some(grip)),
            1 => Action::Place(grip),
            2 => Action::Throw { body: grip.body, velocity: reach / lab.pace() },
            _ => Action::Pull(None),
        }
    }

    /// A number is an even draw from 0 to 1, to this `power`, of the way along its range.
    fn setting(
        &mut self,
        ParameterView { name, control, .. }: &ParameterView,
        power: i32,
    ) -> Option<(String, String)> {
        let value = match control {
            Control::Number { range: [low, high], .. } => {
                (low + (high - low) * self.0.random::<f64>().powi(power)).to_string()
            }
            Control::Integer { range: [low, high], .. } => self.0.random_range(*low..=*high).to_string(),
            Control::Switch(_) => self.chance(0.5).to_string(),
            Control::Choice { choices, .. } => choices.choose(&mut self.0)?.clone(),
            Control::Text(_) => return None,
        };
        Some((name.clone(), value))
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::from_fn(|_, _| self.0.random_range(-1.0..1.0))
    }
}
