//! The units in which pupils give answers: products and powers of SI units and a few others, with prefixes.
//!
//! Pupils leave out the signs between units, so `ms-1` may be metres a second, or one over a millisecond. A text
//! therefore has several readings, and the question's own unit decides among them.

use std::f64::consts::{PI, TAU};

use forcelab_sdk::libm;
use unicode_normalization::UnicodeNormalization;

/// A size in SI units, and the powers of the metre, kilogram, second, ampere, kelvin and radian.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Unit(f64, [i32; 6]);

const ONE: Unit = Unit(1.0, [0; 6]);

/// The symbols, the names and the meaning of each unit that may have a prefix.
const PREFIXED: [(&str, &str, Unit); 16] = [
    ("m", "metre meter", Unit(1.0, [1, 0, 0, 0, 0, 0])),
    ("g", "gram gramme", Unit(1e-3, [0, 1, 0, 0, 0, 0])),
    ("s", "second sec", Unit(1.0, [0, 0, 1, 0, 0, 0])),
    ("A", "ampere amp", Unit(1.0, [0, 0, 0, 1, 0, 0])),
    ("K", "kelvin", Unit(1.0, [0, 0, 0, 0, 1, 0])),
    ("rad", "radian", Unit(1.0, [0, 0, 0, 0, 0, 1])),
    ("Hz", "hertz", Unit(1.0, [0, 0, -1, 0, 0, 0])),
    ("N", "newton", Unit(1.0, [1, 1, -2, 0, 0, 0])),
    ("J", "joule", Unit(1.0, [2, 1, -2, 0, 0, 0])),
    ("W", "watt", Unit(1.0, [2, 1, -3, 0, 0, 0])),
    ("Pa", "pascal", Unit(1.0, [-1, 1, -2, 0, 0, 0])),
    ("C", "coulomb", Unit(1.0, [0, 0, 1, 1, 0, 0])),
    ("V", "volt", Unit(1.0, [2, 1, -3, -1, 0, 0])),
    ("T", "tesla", Unit(1.0, [0, 1, -2, -1, 0, 0])),
    ("L l", "litre liter", Unit(1e-3, [3, 0, 0, 0, 0, 0])),
    ("eV", "electronvolt", Unit(1.602_176_634e-19, [2, 1, -2, 0, 0, 0])),
];

const OTHERS: [(&str, &str, Unit); 7] = [
    ("min", "minute", Unit(60.0, [0, 0, 1, 0, 0, 0])),
    ("h", "hour", Unit(3600.0, [0, 0, 1, 0, 0, 0])),
    ("t", "tonne", Unit(1e3, [0, 1, 0, 0, 0, 0])),
    ("° deg", "degree", Unit(PI / 180.0, [0, 0, 0, 0, 0, 1])),
    ("rpm", "rpm", Unit(TAU / 60.0, [0, 0, -1, 0, 0, 1])),
    ("%", "percent", Unit(0.01, [0; 6])),
    ("kilo", "kilo", Unit(1.0, [0, 1, 0, 0, 0, 0])),
];

const PREFIXES: [(&str, &str, f64); 11] = [
    ("", "", 1.0),
    ("k", "kilo", 1e3),
    ("c", "centi", 1e-2),
    ("m", "milli", 1e-3),
    ("μ", "micro", 1e-6),
    ("u", "micro", 1e-6),
    ("n", "nano", 1e-9),
    ("p", "pico", 1e-12),
    ("d", "deci", 0.1),
    ("M", "mega", 1e6),
    ("G", "giga", 1e9),
];

/// No unit is written with more bytes than this, and no more than this many of its readings are followed.
const LONGEST: usize = 60;
const MOST_READINGS: usize = 16;

impl Unit {
    fn times(self, Unit(size, powers): Unit, power: i32) -> Unit {
        Unit(
            self.0 * libm::pow(size, power.into()),
            std::array::from_fn(|base| self.1[base] + power * powers[base]),
        )
    }
}

/// What turns a number in the unit that was `typed` into one in the unit that is `wanted`.
pub fn factor(typed: &str, wanted: &str) -> Option<f64> {
    let converted = || {
        let Unit(size, powers) = *readings(wanted).first()?;
        readings(typed).into_iter().find(|unit| unit.1 == powers).map(|unit| unit.0 / size)
    };
    let plain =
        |unit: &str| unit.nfkc().filter(|sign| !" ^·*".contains(*sign)).collect::<String>().to_lowercase();
    converted().or((plain(typed) == plain(wanted)).then_some(1.0))
}

/// All that a text could mean, with the likeliest first. Whatever follows a `/` is below the line.
fn readings(text: &str) -> Vec<Unit> {
    let text = text.replace('º', "°").nfkc().collect::<String>().replace('−', "-").replace(" per ", "/");
    let mut all = Vec::from_iter((text.len() <= LONGEST).then_some(ONE));
    let (mut rest, mut sign) = (text.as_str(), 1);
    while let Some(first) = rest.chars().next().filter(|_| !all.is_empty()) {
        if " ·⋅*.()/".contains(first) {
            (rest, sign) = (&rest[first.len_utf8()..], if first == '/' { -1 } else { sign });
            continue;
        }
        let is_letter = |sign: char| sign.is_alphabetic() || "°%".contains(sign);
        let (word, after) = rest.split_at(rest.find(|sign| !is_letter(sign)).unwrap_or(rest.len()));
        let after = after.trim_start_matches('^');
        let (power, after) = after
            .split_at(after.find(|sign: char| !sign.is_ascii_digit() && sign != '-').unwrap_or(after.len()));
        let Ok(power) = (if power.is_empty() { "1" } else { power }).parse::<i8>() else { return Vec::new() };
        let own = products(word, power.into(), 3);
        let longer = all.iter().flat_map(|unit| own.iter().map(|next| unit.times(*next, sign)));
        (all, rest) = (longer.take(MOST_READINGS).collect(), after);
    }
    all
}

/// The readings of a word as a product of at most so many units, of which the last has a `power`.
fn products(word: &str, power: i32, most: usize) -> Vec<Unit> {
    let mut all = Vec::from_iter(single(word).map(|unit| ONE.times(unit, power)));
    for (split, _) in word.char_indices().skip(1).filter(|_| most > 1) {
        if let Some(first) = single(&word[..split]) {
            all.extend(
                products(&word[split..], power, most - 1).into_iter().map(|rest| rest.times(first, 1)),
            );
        }
    }
    all
}

/// One unit with its prefix. A name may be a plural, and in any case.
fn single(word: &str) -> Option<Unit> {
    let lower = word.to_lowercase();
    let is_it = |[symbols, names]: [&str; 2], [symbol, name]: [&str; 2]| {
        let is_named =
            |own: &str| names.split(' ').any(|known| own == known || own.strip_suffix('s') == Some(known));
        word.strip_prefix(symbol).is_some_and(|own| symbols.split(' ').any(|known| known == own))
            || lower.strip_prefix(name).is_some_and(is_named)
    };
    let other = OTHERS.iter().find(|(symbols, names, _)| is_it([symbols, names], ["", ""]));
    other.map(|(.., unit)| *unit).or_else(|| {
        PREFIXES.iter().find_map(|(symbol, name, factor)| {
            let (.., Unit(size, powers)) =
                PREFIXED.iter().find(|own| is_it([own.0, own.1], [symbol, name]))?;
            Some(Unit(size * factor, *powers))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_is_known_however_a_pupil_writes_it() {
        let cases = [
            ("m/s²", "m/s^2 m/s2 m/s/s ms-2 ms^-2 m·s⁻² N/kg M/S^2", 1.0),
            ("kg", "kg Kg KG kilograms kilos", 1.0),
            ("kg", "g grams", 1e-3),
            ("s", "ms milliseconds", 1e-3),
            ("m/s", "km/h", 1.0 / 3.6),
            ("kg·m/s", "Ns kgm/s N*s kgms-1", 1.0),
            ("kg·m²", "kgm2 kg.m^2", 1.0),
            ("kg/m³", "g/cm3 g/mL kg/l", 1e3),
            ("°", "rad", 180.0 / PI),
            ("μC", "µC uC", 1.0),
            ("", "%", 0.01),
            ("widgets", "Widgets", 1.0),
        ];
        for (wanted, spellings, size) in cases {
            for typed in spellings.split(' ') {
                assert!(
                    factor(typed, wanted).is_some_and(|factor| (factor / size - 1.0).abs() < 1e-12),
                    "{typed}"
                );
            }
        }
        assert_eq!(factor("metres per second", "m/s"), Some(1.0));
    }

    #[test]
    fn unit_of_another_kind_is_not_converted() {
        for (typed, wanted) in
            [("N", "kg"), ("m/s", "m/s²"), ("Hz", "rad/s"), ("kg", ""), ("?", "m"), ("m^999", "m")]
        {
            assert_eq!(factor(typed, wanted), None, "{typed}");
        }
    }
}
