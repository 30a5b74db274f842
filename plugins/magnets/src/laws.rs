//! The forces on the balls.
//!
//! ```text
//! coulomb      F = k·Q·q/d²      on a charged ball, away from each ring and charged ball
//! attraction   F = k·|Q|·q₀/d²   on a neutral ball, towards the same; nothing is pushed back
//! drag         F = −b·v
//! goal         F = −m·(ω²·x + 2·ω·v)   on a captured ball: a spring with critical damping
//! ```

use forcelab_sdk::prelude::*;

use crate::game::{Ball, Game};
use crate::stage::Stage;

/// Coulomb's constant, in N·m²/C².
const K: f64 = 8.988e9;

/// ω of the goal's spring, in rad/s.
const GOAL_RATE: f64 = 4.0;

/// A point charge.
pub struct Source {
    pub position: Vec3,
    /// In C.
    pub charge: f64,
    /// None for a ring.
    pub ball: Option<BodyId>,
}

/// The rings that are on, and the balls that are charged.
pub fn sources(scene: &Scene, stage: &Stage, game: &Game) -> Vec<Source> {
    let ring_charge = scene.params.number("ring_charge") * 1e-6;
    let rings = game.rings.iter().map(|(cell, pole)| Source {
        position: stage.ring(*cell),
        charge: pole.sign() * ring_charge,
        ball: None,
    });
    let balls = game.balls.iter().map(|ball| Source {
        position: scene.body(ball.id()).position,
        charge: ball.charge(scene.params),
        ball: Some(ball.id()),
    });
    rings.chain(balls).filter(|source| source.charge != 0.0).collect()
}

/// The vector along `offset` whose length is 1/d².
pub fn inverse_square(offset: Vec3) -> Vec3 {
    offset / offset.norm().powi(3)
}

/// For each source that acts on a ball: the source, and c in F = c/d². Positive repels.
fn couplings<'a>(
    params: &Params,
    ball: &Ball,
    sources: &'a [Source],
) -> impl Iterator<Item = (&'a Source, f64)> {
    let (charge, neutral_charge) = (ball.charge(params), params.number("neutral_charge") * 1e-6);
    let acting = sources.iter().filter(|source| !ball.captured && source.ball != Some(ball.id()));
    acting.map(move |source| match ball.pole {
        Some(_) => (source, K * source.charge * charge),
        None => (source, -K * source.charge.abs() * neutral_charge),
    })
}

pub fn forces(scene: &Scene, stage: &Stage, game: &Game, forces: &mut Forces) {
    let (sources, drag) = (sources(scene, stage, game), scene.params.number("drag"));
    for ball in &game.balls {
        let Some(index) = scene.index_of(ball.id()) else { continue };
        let body = &scene.moving()[index];
        let pulls = couplings(scene.params, ball, &sources)
            .map(|(source, c)| c * inverse_square(body.position - source.position));
        forces.labelled(if ball.pole.is_some() { "coulomb" } else { "attraction" })[index] +=
            pulls.sum::<Vec3>();
        forces.labelled("drag")[index] -= drag * body.velocity;
        if ball.captured {
            let level_velocity = vec3(body.velocity.x, 0.0, body.velocity.z);
            forces.labelled("goal")[index] -= body.mass
                * GOAL_RATE
                * (GOAL_RATE * stage.offset_from_goal(body.position) + 2.0 * level_velocity);
        }
    }
}

/// U = c/d for each pair. A neutral ball's pull towards another ball has none: a force with no
/// reaction cannot come from an energy that the two share.
pub fn potential(scene: &Scene, stage: &Stage, game: &Game) -> f64 {
    let sources = sources(scene, stage, game);
    let mut energy = 0.0;
    for ball in &game.balls {
        let body = scene.body(ball.id());
        for (source, c) in couplings(scene.params, ball, &sources) {
            let share = match (source.ball, ball.pole) {
                (None, _) => 1.0,
                // A pair of charged balls comes up once for each of them.
                (Some(_), Some(_)) => 0.5,
                (Some(_), None) => 0.0,
            };
            energy += share * c / (body.position - source.position).norm();
        }
        if ball.captured {
            energy += body.mass * (GOAL_RATE * stage.offset_from_goal(body.position)).norm_squared() / 2.0;
        }
    }
    energy
}
