//! What is seen besides the bodies: water, gun, bullseyes, the jet's arrow and the clock.

use forcelab_sdk::prelude::*;

use crate::gallery::{CARDBOARD, Gallery, MUZZLE, SHRINKING, TARGET};
use crate::gun::Gun;
use crate::meter::Meter;
use crate::pilot::Pilot;
use crate::water::Water;

/// The label of the jet's mean force.
pub const JET: &str = "jet, mean";

/// The radius with which a droplet is drawn, in m.
const DROPLET_RADIUS: f64 = 0.013;

const WHITE: Color = Color::hex(0xffffff);
const SIGHT: Color = Color::hex(0x14161c);
const RED: Color = Color::hex(0xd92b2b);

pub fn draw(
    scene: &Scene,
    gallery: &Gallery,
    gun: &Gun,
    water: &Water,
    meter: &Meter,
    pilot: &Pilot,
    canvas: &mut Canvas,
) {
    let lifetime = scene.params.number("lifetime");
    for droplet in &water.droplets {
        let color = Color(droplet.color).mixed(WHITE, (scene.time - droplet.born) / lifetime);
        canvas.dot(droplet.position, DROPLET_RADIUS, color);
    }
    draw_gun(gun, canvas);
    for target in gallery.standing.iter().map(|target| scene.body(target.id())) {
        draw_bullseye(target.position, target.rotation, 1.0, canvas);
    }
    for fallen in &gallery.fallen {
        let age = scene.time - fallen.time;
        let (scale, coasted) = ((1.0 - age / SHRINKING).max(0.0), age * (1.0 - age / (2.0 * SHRINKING)));
        let center = fallen.position + fallen.velocity * coasted;
        let rotation = Rotation::from_scaled_axis(fallen.spin * coasted) * fallen.rotation;
        canvas.cuboid(center, rotation, TARGET * scale, CARDBOARD);
        draw_bullseye(center, rotation, scale, canvas);
    }

    let reading = meter.reading();
    canvas.force(JET, reading.point, reading.force, &format!("{:.1} N", reading.force.norm()));
    meter.samples().for_each(|[point, normal]| canvas.normal(point, normal));

    let advice = if scene.params.switch("autoplay") {
        "The pilot is playing."
    } else if gun.is_held {
        "The aim is held. X lets it go."
    } else {
        "Aim with the mouse, and aim high: water falls."
    };
    match gallery.won_at {
        Some(time) => {
            canvas.banner(&format!("All down in {time:.1} s!"));
            canvas.record(if pilot.has_played { "Best time with the pilot" } else { "Best time" }, time);
            canvas.status("Press G for a new gallery, or R to try this one again.");
        }
        None => canvas.status(&format!(
            "{:.1} s.  {} to knock down. {advice}",
            scene.time,
            gallery.standing.len()
        )),
    }
}

fn draw_bullseye(center: Vec3, rotation: Rotation, scale: f64, canvas: &mut Canvas) {
    let facing = rotation * Vec3::z();
    for (ring, color) in (0..5).map(f64::from).zip([RED, WHITE].into_iter().cycle()) {
        let (height, radius) = (TARGET.z / 2.0 + 0.002 * (ring + 1.0), 0.25 - 0.05 * ring);
        canvas.disc(center + facing * (height * scale), facing, radius * scale, color);
    }
}

fn draw_gun(gun: &Gun, canvas: &mut Canvas) {
    let turn = Rotation::face_towards(&-gun.direction(), &Vec3::y());
    let parts = [
        (vec3(0.0, 0.0, 0.05), vec3(0.07, 0.07, 0.1), 0xff7a1a),
        (vec3(0.0, 0.0, 0.3), vec3(0.05, 0.05, 0.4), 0xffd21f),
        (vec3(0.0, -0.01, 0.62), vec3(0.12, 0.13, 0.36), 0x2fb56b),
        (vec3(0.0, 0.11, 0.62), vec3(0.14, 0.11, 0.26), 0x19a7f0),
        (vec3(0.0, -0.17, 0.72), vec3(0.07, 0.22, 0.1), 0xff7a1a),
    ];
    for (offset, size, rgb) in parts {
        canvas.cuboid(MUZZLE + turn * offset, turn, size, Color::hex(rgb));
    }
    canvas.ring(gun.mark, Vec3::z(), 0.14, SIGHT);
    for axis in [Vec3::x(), Vec3::y()] {
        canvas.line(gun.mark - axis * 0.26, gun.mark + axis * 0.26, 2.5, SIGHT);
    }
}
