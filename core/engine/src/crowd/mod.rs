//! Crowds: many inelastic bodies that lie close together.
//!
//! A blow to a row of such bodies sets off ever more impacts in ever less time, and ends with the row
//! moving as one (*inelastic collapse*). To follow those impacts costs much and shows nothing, so in a
//! crowd we ask for their outcome at once. Each point that could close during the flight gets a row,
//! even while it has a gap g (a *speculative contact*). In a flight of length h it may close no more
//! than that gap:
//!
//! ```text
//! J·v ≥ −g/h
//! ```
//!
//! The rows, the friction and the cache are those of resting contact. The bodies then move straight at
//! their new velocities, so their paths are right only to first order in h. Momentum is kept, and a
//! crowd at rest has its true forces.

mod angular_momentum;
mod booking;
mod choice;
mod motion;
mod passes;
mod rows;
mod speculation;
mod strategy;
mod summary;

use forcelab_sdk::Body;

pub use self::booking::BUSY_FLIGHTS;
use self::rows::CrowdRows;
use self::speculation::Speculation;
use crate::world::{Status, World};

/// A body that is knocked far may reach points that were left out. They are added, and the crowd is
/// solved again, at most this often.
const ROUNDS: usize = 4;

/// All the crowds of one flight.
#[derive(Default)]
pub struct Crowd {
    /// In rising order.
    members: Vec<usize>,
    /// For each moving body, whether it began the flight in a crowd. It is empty if none did.
    is_member: Vec<bool>,
    speculation: Speculation,
    rows: CrowdRows,
}

impl Crowd {
    /// Decides which bodies are in crowds during a flight of at most this `duration`.
    pub fn choose(&mut self, world: &mut World, bodies: &[Body], duration: f64) {
        self.members = choice::members(world, bodies, duration);
        self.is_member.clear();
        world.statuses.iter_mut().for_each(|status| {
            (status.in_crowd, status.is_costly) = (false, false);
            (status.busy_for, status.direct_in) =
                (status.busy_for.saturating_sub(1), status.direct_in.saturating_sub(1));
        });
        if !self.members.is_empty() {
            self.is_member.resize(world.statuses.len(), false);
        }
        for &body in &self.members {
            self.is_member[body] = true;
            world.statuses[body] =
                Status { in_crowd: true, support: Default::default(), ..world.statuses[body] };
        }
    }

    // ANCHOR: solve
    /// Gives the members their paths for a flight of length `h`, in place of those of the trial.
    pub fn solve(&mut self, world: &mut World, bodies: &[Body], h: f64) {
        if self.members.is_empty() {
            return;
        }
        let Crowd { members, speculation, rows, .. } = self;
        speculation.begin(world, members, h);
        for round in 1..=ROUNDS {
            speculation.find(world, bodies, members, h, &mut rows.contacts);
            speculation.find_joints(world, members, h, &mut rows.joints, &mut rows.sliding);
            rows.stop_closing(world, bodies, members, h);
            if round == ROUNDS || !speculation.allow_for(world, members, &rows.solver_bodies, h) {
                break;
            }
        }
        let moves = motion::moves(rows, world, h);
        let gaps = motion::gaps_after(rows, world, &moves, h);
        rows.bounce(bodies, world, &gaps, h);
        let shifts = rows.part(&gaps);
        motion::reroute(rows, world, bodies, &moves, &shifts, h);
    }
    // ANCHOR_END: solve

    /// Enters in the ledger what has passed through the crowds' contacts and joints.
    pub fn book(&self, world: &mut World) {
        if !self.members.is_empty() {
            self.rows.book(world);
        }
    }

    /// Whether a pair needs no events. A member and a fixed body need none only if they had a row, and
    /// the member is still on its path, so that nothing is knocked through a wall.
    #[inline(always)]
    pub fn has_dealt_with(&self, statuses: &[Status], pair @ [a, b]: [usize; 2]) -> bool {
        match self.is_member.get(a) {
            Some(true) if b < statuses.len() => self.is_member[b],
            Some(true) => statuses[a].in_crowd && self.speculation.has_row_with_fixed(pair),
            _ => false,
        }
    }
}
