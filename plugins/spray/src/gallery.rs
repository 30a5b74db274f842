//! The room, its platforms, and the targets on them.

use forcelab_sdk::libm;
use forcelab_sdk::prelude::*;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

/// The room's width, height and depth, in m. The floor's middle is the origin, and the gallery has z < 0.
pub const ROOM: Vec3 = vec3(8.0, 4.0, 9.0);

/// Where the water leaves the gun.
pub const MUZZLE: Vec3 = vec3(0.0, 1.1, 3.4);

/// A target's edge lengths, in m.
pub const TARGET: Vec3 = vec3(0.56, 0.6, 0.3);

/// How many targets there is room for: four across, in three tiers.
pub const PLACES: usize = 12;

/// How long a fallen target takes to shrink away, in s.
pub const SHRINKING: f64 = 0.7;

pub const CARDBOARD: Color = Color::hex(0xd0a066);

#[derive(Default, Serialize, Deserialize)]
pub struct Gallery {
    /// The targets that are left.
    pub standing: Vec<Target>,
    /// The targets that have left the simulation, until they have shrunk away.
    pub fallen: Vec<Fallen>,
    /// When the last target fell.
    pub won_at: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    id: u64,
    /// The target's rotation at the start.
    rotation: Rotation,
    /// The height of its platform.
    base: f64,
}

/// A target as it was when it left.
#[derive(Serialize, Deserialize)]
pub struct Fallen {
    pub time: f64,
    pub position: Vec3,
    pub rotation: Rotation,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl Target {
    pub fn id(&self) -> BodyId {
        BodyId::from_bits(self.id)
    }
}

impl Gallery {
    pub fn build(world: &mut World) -> Gallery {
        build_room(world);
        let mut random = Pcg64::seed_from_u64(world.seed);
        let mut places: Vec<_> = (0..PLACES).collect();
        places.shuffle(&mut random);
        let mut gallery = Gallery::default();
        for (place, number) in places.into_iter().zip(1..=world.params.integer("targets")) {
            let (column, tier) = (place % 4, (place / 4) as f64);
            let x = [-2.9, -1.2, 1.2, 2.9][column] + random.random_range(-0.3..0.3);
            let (base, z) = (0.45 + 0.95 * tier + random.random_range(0.0..0.2), -0.7 - 1.3 * tier);

            let platform = Body::cuboid(vec3(0.8, base, 0.42)).at(vec3(x, base / 2.0, z)).fixed();
            world.add(
                &format!("platform {number}"),
                platform.with_color(Color::hex(0x4f7d6b)).with_pattern(Pattern::BOARDS),
            );
            let rotation = Rotation::from_scaled_axis(Vec3::y() * -0.5 * libm::atan2(x, MUZZLE.z - z));
            let target = Body::cuboid(TARGET)
                .at(vec3(x, base + TARGET.y / 2.0, z))
                .with_rotation(rotation)
                .with_mass(world.params.number("target_mass"))
                .with_friction(0.6)
                .with_restitution(0.2)
                .with_color(CARDBOARD);
            gallery.standing.push(Target {
                id: world.add(&format!("target {number}"), target).to_bits(),
                rotation,
                base,
            });
        }
        gallery
    }

    /// Takes out each target that has turned far enough, or has dropped off its platform upright.
    pub fn clear_fallen(&mut self, world: &mut World) {
        let (time, tip_angle) = (world.time, world.params.number("tip_angle").to_radians());
        self.fallen.retain(|fallen| time < fallen.time + SHRINKING);
        self.standing.retain(|target| {
            let Body { position, rotation, velocity, spin, .. } = *world.body(target.id());
            let is_down = rotation.angle_to(&target.rotation) > tip_angle || position.y < target.base;
            if is_down {
                world.remove(target.id());
                self.fallen.push(Fallen { time, position, rotation, velocity, spin });
            }
            !is_down
        });
        if self.standing.is_empty() {
            self.won_at.get_or_insert(time);
        }
    }
}

/// Six planes. Each is seen only from inside, so the camera looks in through the nearest.
fn build_room(world: &mut World) {
    let sides = [
        ("floor", Vec3::y(), 0xb9a58a, Pattern::BOARDS),
        ("ceiling", -Vec3::y(), 0xf1ede4, Pattern::PLAIN),
        ("back wall", Vec3::z(), 0xf3d9a4, Pattern::TILES),
        ("front wall", -Vec3::z(), 0xf3d9a4, Pattern::TILES),
        ("left wall", Vec3::x(), 0xe9c9a0, Pattern::PLAIN),
        ("right wall", -Vec3::x(), 0xe9c9a0, Pattern::PLAIN),
    ];
    for (name, inwards, rgb, pattern) in sides {
        let place = (Vec3::y() - inwards).component_mul(&ROOM) / 2.0;
        world.add(name, Body::plane(inwards).at(place).with_color(Color::hex(rgb)).with_pattern(pattern));
    }
}
