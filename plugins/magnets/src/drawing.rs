//! What is seen besides the bodies: rings, goal, field lines and score.

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;

use crate::game::{Game, Pole};
use crate::laws::{self, Source};
use crate::stage::{BALL_RADIUS, GOAL_REACH, RING_RADIUS, Stage};

const GOAL: Color = Color::hex(0x2fb56b);
const OFF: Color = Color::hex(0x737b88);
const MARK: Color = Color::hex(0xffb400);
const FIELD: Color = Color::hex(0x7a4fc9).faded(0.7);

/// All the sources together get about this many field lines.
const LINES: usize = 160;

pub fn draw(scene: &Scene, stage: &Stage, game: &Game, canvas: &mut Canvas) {
    if !stage.is_rink {
        draw_rings(stage, game, canvas);
        draw_goal(stage, canvas);
    }
    for ball in game.balls.iter().filter(|ball| !ball.captured) {
        if let Some(pole) = ball.pole {
            draw_sign(
                pole,
                scene.body(ball.id()).position + Vec3::y() * (1.1 * BALL_RADIUS),
                0.5 * BALL_RADIUS,
                Color::hex(0xffffff),
                canvas,
            );
        }
    }
    if scene.params.switch("field_lines") {
        draw_field(&laws::sources(scene, stage, game), canvas);
    }

    let score = format!("{} of {} in the goal", game.captured(), game.balls.len());
    let status = match game.won_at {
        _ if stage.is_rink => "The balls feel only each other. Watch their total momentum.".to_string(),
        Some(time) => {
            canvas.banner(&format!("All home in {time:.0} s!"));
            format!("{score}. Press G for a new maze.")
        }
        None if scene.params.switch("autoplay") => format!("{score}. The pilot is playing."),
        None => format!("{score}. Click a ring to switch it: north (+), south (−), off."),
    };
    canvas.status(&status);
}

fn draw_rings(stage: &Stage, game: &Game, canvas: &mut Canvas) {
    for cell in stage.ring_cells() {
        let (center, pole) = (stage.ring(cell), game.rings.get(&cell).copied());
        canvas.hotspot(center, RING_RADIUS);
        // The line down shows which cell the ring hangs over.
        canvas.line(center, stage.center(cell), 1.0, OFF.faded(0.3));
        let Some(pole) = pole else {
            canvas.ring(center, Vec3::y(), 0.8 * RING_RADIUS, OFF);
            continue;
        };
        let color = Pole::color(Some(pole));
        canvas.ring(center, Vec3::y(), RING_RADIUS, color);
        draw_sign(pole, center, 0.55 * RING_RADIUS, color, canvas);
        canvas.disc(stage.center(cell) + Vec3::y() * 0.004, Vec3::y(), 0.4, color.faded(0.25));
    }

    let marked = game.marked_ring();
    canvas.ring(stage.ring(marked), Vec3::y(), 1.4 * RING_RADIUS, MARK);
    canvas.line(stage.ring(marked), stage.center(marked), 2.0, MARK);
}

/// A plus or a minus, so that colour is not the only sign.
fn draw_sign(pole: Pole, center: Vec3, reach: f64, color: Color, canvas: &mut Canvas) {
    let bar = vec3(2.0, 0.2, 0.55) * reach;
    canvas.block(center, bar, color);
    if pole == Pole::North {
        canvas.block(center, bar.zyx(), color);
    }
}

fn draw_goal(stage: &Stage, canvas: &mut Canvas) {
    let (center, side) = (stage.center(stage.maze.goal()), 2.0 * GOAL_REACH);
    canvas.block(center, vec3(side, 0.016, side), GOAL);
    canvas.block(center + Vec3::y() * 0.165, vec3(side, 0.31, side), GOAL.faded(0.2));
    canvas.label(center + Vec3::x() * (0.5 + 0.09 * stage.maze.size as f64), "GOAL", Color::hex(0x157a42));
}

/// Follows the field out of each positive source, and backwards into each negative one.
fn draw_field(sources: &[Source], canvas: &mut Canvas) {
    let field = |point: Vec3| -> Vec3 {
        sources.iter().map(|source| source.charge * laws::inverse_square(point - source.position)).sum()
    };
    let strongest = sources.iter().map(|source| source.charge.abs()).fold(0.0, f64::max);
    let most = (LINES / sources.len().max(1)).clamp(1, 40);
    for source in sources {
        // By Gauss's law the number of lines goes with the charge.
        let count = (most as f64 * source.charge.abs() / strongest).round() as usize;
        let heading =
            |point: Vec3| field(point).try_normalize(0.0).map(|along| along * source.charge.signum());
        for index in 0..count {
            let mut points = vec![source.position + evenly_spread(index, count) * 0.08];
            let end = loop {
                let point = points[points.len() - 1];
                let end = sources.iter().find(|other| {
                    other.charge * source.charge < 0.0 && (other.position - point).norm() < 0.08
                });
                // The midpoint method, as for a particle that moves along the field.
                match heading(point).and_then(|first| heading(point + first * 0.03)) {
                    Some(along) if end.is_none() && point.y > 0.0 && points.len() < 30 => {
                        points.push(point + along * 0.06)
                    }
                    _ => break end,
                }
            };
            // A line that joins two equal sources is drawn from the positive one alone.
            if source.charge > 0.0 || end.is_none_or(|end| end.charge < -source.charge) {
                points.windows(2).for_each(|pair| canvas.line(pair[0], pair[1], 1.5, FIELD));
            }
        }
    }
}

/// The `index`th of `count` directions that cover a sphere evenly: a Fibonacci spiral.
fn evenly_spread(index: usize, count: usize) -> Vec3 {
    let height = 1.0 - (2 * index + 1) as f64 / count as f64;
    let (radius, angle) =
        ((1.0 - height * height).sqrt(), index as f64 * std::f64::consts::PI * (3.0 - 5_f64.sqrt()));
    vec3(radius * libm::cos(angle), height, radius * libm::sin(angle))
}
