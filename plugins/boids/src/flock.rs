//! Which boids there are, where they start, and what is measured of them.

use std::collections::BTreeMap;

use forcelab_sdk::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::letters;
use crate::rules::BOUNDS;

/// A flock has at most this many boids.
pub const MOST: usize = 20_000;

/// A boid starts with up to this speed along each axis, in m/s.
const STARTING_SPEED: f64 = 0.5;

/// A text is written out in lines of this many characters, this far apart, in m.
const LINE: (usize, f64) = (16, 0.95);

const COLORS: [u32; 6] = [0xffb3a7, 0xffd66b, 0xa9e59a, 0x9ad4ff, 0xd3b8ff, 0xffb8e2];

#[derive(Default)]
pub struct Flock {
    /// Each boid's letter.
    pub letters: Vec<char>,
    /// The index of the first boid among the moving bodies. No body is ever removed, so the
    /// others follow it.
    pub first: usize,
}

impl Flock {
    pub fn add(world: &mut World) -> Result<Flock> {
        let mut random = Pcg64::seed_from_u64(world.seed);
        let (file, text) = (world.params.text("letters"), world.params.text("text"));
        let boids = if !file.is_empty() {
            letters::read(file)?
        } else if !text.trim().is_empty() {
            written_out(text)?
        } else {
            let mut anywhere = || BOUNDS[0].zip_map(&BOUNDS[1], |low, high| random.random_range(low..high));
            ('A'..='Z')
                .cycle()
                .take(world.params.integer("count") as usize)
                .map(|letter| (letter, anywhere()))
                .collect()
        };
        if boids.len() > MOST {
            return Err(
                format!("there are {} letters, but a flock may have only {MOST}.", boids.len()).into()
            );
        }

        let (first, mut counts) = (world.scene().moving().len(), BTreeMap::new());
        for &(letter, place) in &boids {
            let velocity = Vec3::from_fn(|_, _| random.random_range(-STARTING_SPEED..STARTING_SPEED));
            let color = Color::hex(COLORS[letter as usize % COLORS.len()]);
            let name = match counts.entry(letter).and_modify(|count| *count += 1).or_insert(1) {
                1 => letter.to_string(),
                count => format!("{letter} {count}"),
            };
            world.add(
                &name,
                Body::point()
                    .at(place)
                    .with_velocity(velocity)
                    .with_color(color)
                    .with_pattern(Pattern::CUSTOM),
            );
        }
        Ok(Flock { letters: boids.into_iter().map(|(letter, _)| letter).collect(), first })
    }

    pub fn bodies<'a>(&self, scene: &Scene<'a>) -> &'a [Body] {
        &scene.moving()[self.first..][..self.letters.len()]
    }
}

/// The letters of a text, in lines over the paper, so that it can be read before it flies apart.
fn written_out(text: &str) -> Result<Vec<(char, Vec3)>> {
    let characters: Vec<_> = text.trim().chars().collect();
    let (width, lines) = (characters.len().min(LINE.0), characters.len().div_ceil(LINE.0));
    let line_spacing = (1.5 * LINE.1).min((BOUNDS[1].z - BOUNDS[0].z) / lines as f64);
    let mut boids = Vec::new();
    for (index, character) in
        characters.into_iter().enumerate().filter(|(_, character)| character.is_alphabetic())
    {
        let letter = letters::tile_for(character)
            .ok_or(format!("`text` has `{character}`, for which there is no tile. Use A to Z."))?;
        let from_middle = |place: usize, of: usize| place as f64 - (of - 1) as f64 / 2.0;
        let (x, z) =
            (from_middle(index % LINE.0, width) * LINE.1, from_middle(index / LINE.0, lines) * line_spacing);
        boids.push((letter, vec3(x, 3.0, z)));
    }
    if boids.is_empty() {
        return Err("`text` has no letters. Use A to Z, or leave it empty.".into());
    }
    Ok(boids)
}

pub fn center(boids: &[Body]) -> Vec3 {
    boids.iter().map(|boid| boid.position).sum::<Vec3>() / boids.len() as f64
}

/// The length of the mean of the boids' headings: 1 if all fly the same way, and near 0 at random.
pub fn polarization(boids: &[Body]) -> f64 {
    let headings = boids.iter().filter_map(|boid| boid.velocity.try_normalize(0.0));
    (headings.sum::<Vec3>().norm() / boids.len() as f64).min(1.0)
}
