//! The record of one step's contacts.

use forcelab_sdk::Contact;
use rustc_hash::FxHashMap;

use super::LOSSY_IMPACTS;
use super::solver::Row;
use crate::geometry::Touch;

/// Adds up what passes through each point of contact, however the step is cut up.
#[derive(Default)]
pub struct Ledger {
    pub contacts: Vec<Contact>,
    /// How many impacts there have been.
    pub impacts: u64,
    places: FxHashMap<([usize; 2], u32), usize>,
    losses: FxHashMap<[usize; 2], u32>,
}

impl Ledger {
    /// Enters `fraction` of a row's impulse.
    pub fn enter(&mut self, pair: [usize; 2], touch: &Touch, row: &Row, fraction: f64) -> &mut Contact {
        let place = *self.places.entry((pair, touch.feature)).or_insert(self.contacts.len());
        if place == self.contacts.len() {
            self.contacts.push(Contact { between: pair, ..Contact::default() });
        }
        let contact = &mut self.contacts[place];
        (contact.point, contact.normal, contact.depth) = (touch.point, touch.normal, (-touch.gap).max(0.0));
        contact.normal_impulse += row.normal * (row.normal_impulse * fraction);
        contact.friction_impulse += row.friction_impulse * fraction;
        contact
    }

    /// Starts on a new step.
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.places.clear();
        self.losses.clear();
        self.impacts = 0;
    }

    /// Notes that a pair has lost energy in an impact.
    pub fn note_loss(&mut self, pair: [usize; 2]) {
        *self.losses.entry(pair).or_default() += 1;
    }

    /// Whether a pair has had all the lossy impacts that one step allows.
    pub fn is_spent(&self, pair: [usize; 2]) -> bool {
        self.losses.get(&pair).is_some_and(|losses| *losses >= LOSSY_IMPACTS)
    }
}
