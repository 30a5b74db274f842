//! Draws a mystery value from a pupil's name.
//!
//! Hand-ins are marked by drawing the value again, so this algorithm must never change:
//!
//! 1. The name is put into Unicode's form NFKC, loses its spaces, and is put into upper and then lower case.
//! 2. The lesson's `id`, the slider's name and that name are hashed as UTF-8 by 64-bit FNV-1a, each followed by
//!    a zero byte.
//! 3. The hash is mixed by the finaliser of SplitMix64, and its top 53 bits make a fraction u from 0 up to 1.
//! 4. The value is low + u·(high − low). A whole number is low + ⌊u·(high − low + 1)⌋.

use std::hash::Hasher;

use unicode_normalization::UnicodeNormalization;

/// A slider whose value is drawn for each pupil.
#[derive(Clone, Debug, PartialEq)]
pub struct Mystery {
    /// The slider's name.
    pub name: String,
    /// The least and the greatest value.
    pub range: [f64; 2],
    /// Whether it takes only whole numbers.
    pub is_whole: bool,
}

/// A pupil's name in one spelling, whatever its capitals and spaces.
pub fn pupil_key(name: &str) -> String {
    let letters = name.nfkc().filter(|letter| !letter.is_whitespace());
    letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

impl Mystery {
    pub(super) fn draw(&self, lesson: &str, pupil: &str) -> f64 {
        let mut hasher = fnv::FnvHasher::default();
        for text in [lesson, &self.name, &pupil_key(pupil)] {
            hasher.write(text.as_bytes());
            hasher.write(&[0]);
        }
        let mut bits = hasher.finish();
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let (u, [low, high]) = (((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64, self.range);
        (low + if self.is_whole { (u * (high - low + 1.0)).floor() } else { u * (high - low) }).min(high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(pupil: &str, is_whole: bool) -> f64 {
        Mystery { name: "mass".into(), range: [1.0, 5.0], is_whole }.draw("find-the-mass", pupil)
    }

    #[test]
    fn capitals_spaces_and_composed_letters_change_nothing() {
        for name in ["zoë  STRASSE ", "Zoe\u{308}\u{a0}Straße", "ZoëStraße"] {
            assert_eq!(draw(name, false), draw("Zoë Straße", false), "{name}");
        }
        assert_ne!(draw("pupil 1", false), draw("pupil 2", false));
    }

    #[test]
    fn values_are_spread_evenly_over_the_range() {
        let mut counts = [0; 5];
        (0..5000).for_each(|number| counts[draw(&format!("pupil {number}"), true) as usize - 1] += 1);
        // Four standard deviations of a binomial count.
        assert!(counts.iter().all(|count| (887..=1113).contains(count)), "{counts:?}");
    }
}
