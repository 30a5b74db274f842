//! Arithmetic on several numbers at once, for the fast versions of a few loops.
//!
//! A processor's registers hold one, two, four or eight numbers. Our data always comes in eights,
//! which a narrower processor takes in parts, and no product is fused with a sum. So every
//! processor rounds alike, and a run is the same on all.

use std::ops::{Add, Div, Mul, Sub};

use pulp::bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
pub use pulp::{Arch, Simd, WithSimd};

/// Eight numbers in memory.
pub type Eight = [f64; 8];

/// A vector in memory, with a fourth number that fills a register evenly.
pub(crate) type Padded = [f64; 4];

/// A register: one number in each lane.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(S, S::f64s);

/// One vector in each lane: all the x, all the y and all the z.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd>(pub [Lanes<S>; 3]);

/// One register's share of an [`Eight`].
#[derive(Clone, Copy)]
pub struct Part<S: Simd> {
    simd: S,
    /// Which of the eight is in the first lane.
    first: usize,
}

/// Every width of register that this processor has, for showing that they agree.
pub fn all_widths() -> Vec<Arch> {
    #[cfg(target_arch = "x86_64")]
    let middle = pulp::x86::V3::try_new().map(Arch::V3);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    [Arch::Scalar].into_iter().chain(middle).chain([Arch::new()]).collect()
}

// Everything is inlined, so that it is compiled for the width that `Arch::dispatch` chooses.
impl<S: Simd> Part<S> {
    /// The parts that make up eight.
    #[inline(always)]
    pub fn all(simd: S) -> impl Iterator<Item = Part<S>> {
        (0..8 / S::F64_LANES).map(move |part| Part { simd, first: part * S::F64_LANES })
    }

    /// The same number in every lane.
    #[inline(always)]
    pub fn repeat(self, value: f64) -> Lanes<S> {
        Lanes(self.simd, self.simd.splat_f64s(value))
    }

    /// This part of eight numbers.
    #[inline(always)]
    pub fn load(self, eight: &Eight) -> Lanes<S> {
        Lanes(self.simd, pod_read_unaligned(cast_slice(&eight[self.first..][..S::F64_LANES])))
    }

    /// The reverse of [`load`](Self::load).
    #[inline(always)]
    pub fn store(self, eight: &mut Eight, lanes: Lanes<S>) {
        cast_slice_mut(&mut eight[self.first..][..S::F64_LANES]).copy_from_slice(bytes_of(&lanes.1));
    }

    /// This part of eight vectors.
    #[inline(always)]
    pub fn load_vectors(self, [x, y, z]: &[Eight; 3]) -> Vectors<S> {
        Vectors([self.load(x), self.load(y), self.load(z)])
    }

    /// The reverse of [`load_vectors`](Self::load_vectors).
    #[inline(always)]
    pub fn store_vectors(self, eights: &mut [Eight; 3], vectors: Vectors<S>) {
        for (eight, lanes) in eights.iter_mut().zip(vectors.0) {
            self.store(eight, lanes);
        }
    }

    /// This part of the vectors at eight `places` of a list.
    #[inline(always)]
    pub(crate) fn gather(self, list: &[Padded], places: &[u32; 8]) -> Vectors<S> {
        let mut registers = [self.repeat(0.0).1; 4];
        let (seats, slots): (_, &mut [Padded]) = (self.seats(), cast_slice_mut(&mut registers));
        for lane in 0..S::F64_LANES {
            slots[seats[lane]] = list[places[self.first + lane] as usize];
        }
        let [x, y, z, _] = self.simd.deinterleave_shfl_f64s(registers);
        Vectors([Lanes(self.simd, x), Lanes(self.simd, y), Lanes(self.simd, z)])
    }

    /// The reverse of [`gather`](Self::gather).
    #[inline(always)]
    pub(crate) fn scatter(self, list: &mut [Padded], places: &[u32; 8], Vectors([x, y, z]): Vectors<S>) {
        let registers = self.simd.interleave_shfl_f64s([x.1, y.1, z.1, z.1]);
        let (seats, slots): (_, &[Padded]) = (self.seats(), cast_slice(&registers));
        for lane in 0..S::F64_LANES {
            list[places[self.first + lane] as usize] = slots[seats[lane]];
        }
    }

    /// Which vector each lane gets when vectors are shuffled into lanes. Each processor has its
    /// own order, so we shuffle numbered vectors and look. The compiler works this out.
    #[inline(always)]
    fn seats(self) -> [usize; 8] {
        let mut registers = [self.repeat(0.0).1; 4];
        for (number, slot) in cast_slice_mut::<_, Padded>(&mut registers).iter_mut().enumerate() {
            *slot = [number as f64; 4];
        }
        let (shuffled, mut seats) = (self.simd.deinterleave_shfl_f64s(registers), [0; 8]);
        for (seat, number) in seats.iter_mut().zip(cast_slice::<_, f64>(&shuffled[..1])) {
            *seat = *number as usize;
        }
        seats
    }
}

impl<S: Simd> Lanes<S> {
    /// The root in each lane.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Lanes(self.0, self.0.sqrt_f64s(self.1))
    }

    /// The larger of two numbers in each lane. Processors differ in what their own instruction for
    /// this makes of the two zeros.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        self.if_below(other, other, self)
    }

    /// In each lane, `if self < limit { then } else { otherwise }`.
    #[inline(always)]
    pub fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        Lanes(self.0, self.0.select_f64s(self.0.less_than_f64s(self.1, limit.1), then.1, otherwise.1))
    }
}

impl<S: Simd> Vectors<S> {
    /// The scalar product in each lane.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        x * u + y * v + z * w
    }

    /// In each lane, the vector cut down to a length of at most `limit`.
    #[inline(always)]
    pub(crate) fn capped(self, limit: Lanes<S>) -> Self {
        let size = self.dot(self).sqrt();
        self * limit.if_below(size, limit / size, Lanes(limit.0, limit.0.splat_f64s(1.0)))
    }

    /// The vector product in each lane.
    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Vectors([y * w - z * v, z * u - x * w, x * v - y * u])
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $instruction:ident) => {
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Lanes(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    };
    ($trait:ident, $method:ident, $instruction:ident, also on Vectors) => {
        operator!($trait, $method, $instruction);

        impl<S: Simd> $trait for Vectors<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([x, y, z], [u, v, w]) = (self.0, other.0);
                Vectors([x.$method(u), y.$method(v), z.$method(w)])
            }
        }
    };
}

operator!(Add, add, add_f64s, also on Vectors);
operator!(Sub, sub, sub_f64s, also on Vectors);
operator!(Mul, mul, mul_f64s);
operator!(Div, div, div_f64s);

impl<S: Simd> Mul<Lanes<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Lanes<S>) -> Self {
        let [x, y, z] = self.0;
        Vectors([x * factor, y * factor, z * factor])
    }
}
