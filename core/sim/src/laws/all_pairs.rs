//! The sums of the [inverse-square law](super::inverse_square) over again, for many sources:
//! eight pairs at once, on several threads.
//!
//! The order of a sum decides its last bits. So the work is always cut into the same stripes and
//! lanes, which are added up in the same order, however many threads or how wide a processor.

use forcelab_engine::lanes::{Arch, Eight, Part, Simd, Vectors, WithSimd};
use forcelab_sdk::Vec3;
use rayon::prelude::*;

/// Stripe k has the pairs whose first source is number k, k + 16, k + 32 and so on.
const STRIPES: usize = 16;

/// With fewer sources than this, waking a thread takes longer than the work.
pub const WORTH_THREADS: usize = 400;

/// A mass or a charge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub position: Vec3,
    pub strength: f64,
}

/// The force on each source, and the potential energy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub forces: Vec<Vec3>,
    pub energy: f64,
}

/// The constant c of the law, and the square of its softening length.
#[derive(Clone, Copy)]
pub struct Constants {
    pub coupling: f64,
    pub softening_squared: f64,
}

/// Eight sources.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Block {
    position: [Eight; 3],
    strength: Eight,
    /// Their numbers. A lane past the last source has 0, which comes after no other.
    number: Eight,
}

/// Sums over the pairs whose first source is among the first `moving`.
pub fn sum(sources: &[Source], moving: usize, constants: Constants, width: Arch) -> Sums {
    let mut blocks = vec![Block::default(); sources.len().div_ceil(8)];
    for (number, source) in sources.iter().enumerate() {
        let (block, lane) = (&mut blocks[number / 8], number % 8);
        (0..3).for_each(|axis| block.position[axis][lane] = source.position[axis]);
        (block.strength[lane], block.number[lane]) = (source.strength, number as f64);
    }
    let stripe =
        |first| width.dispatch(Stripe { first, sources: &sources[..moving], blocks: &blocks, constants });
    let stripes: Vec<_> = match moving < WORTH_THREADS {
        true => (0..STRIPES).map(stripe).collect(),
        false => (0..STRIPES).into_par_iter().map(stripe).collect(),
    };
    let mut sums = Sums { forces: vec![Vec3::zeros(); moving], energy: 0.0 };
    for (forces, energy) in stripes {
        for (number, total) in sums.forces.iter_mut().enumerate() {
            *total += Vec3::from_fn(|axis, _| forces[number / 8][axis][number % 8]);
        }
        sums.energy += energy;
    }
    sums
}

struct Stripe<'a> {
    first: usize,
    sources: &'a [Source],
    blocks: &'a [Block],
    constants: Constants,
}

impl WithSimd for Stripe<'_> {
    /// The stripe's share of the forces on each block, and of the energy.
    type Output = (Vec<[Eight; 3]>, f64);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (mut forces, mut energy) = (vec![[Eight::default(); 3]; self.blocks.len()], 0.0);
        for (number, Source { position, strength }) in
            self.sources.iter().enumerate().skip(self.first).step_by(STRIPES)
        {
            let (mut own_force, mut own_energy) = ([Eight::default(); 3], Eight::default());
            for part in Part::all(simd) {
                let here =
                    Vectors([part.repeat(position.x), part.repeat(position.y), part.repeat(position.z)]);
                let (own_number, own_strength) =
                    (part.repeat(number as f64), part.repeat(self.constants.coupling * strength));
                let (zero, one) = (part.repeat(0.0), part.repeat(1.0));
                let softening = part.repeat(self.constants.softening_squared);
                let (mut total_force, mut total_energy) = (Vectors([zero; 3]), zero);
                for (block, reaction) in self.blocks.iter().zip(&mut forces).skip(number / 8) {
                    let offset = here - part.load_vectors(&block.position);
                    let nearness = own_number.if_below(
                        part.load(&block.number),
                        one / (offset.dot(offset) + softening).sqrt(),
                        zero,
                    );
                    let energy = own_strength * part.load(&block.strength) * nearness;
                    let force = offset * (energy * (nearness * nearness));
                    (total_force, total_energy) = (total_force + force, total_energy + energy);
                    part.store_vectors(reaction, part.load_vectors(reaction) - force);
                }
                part.store_vectors(&mut own_force, total_force);
                part.store(&mut own_energy, total_energy);
            }
            for (total, own) in forces[number / 8].iter_mut().zip(own_force) {
                total[number % 8] += own.iter().sum::<f64>();
            }
            energy += own_energy.iter().sum::<f64>();
        }
        (forces, energy)
    }
}
