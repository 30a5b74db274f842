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

/// The symbols, the names and the meaning of each unit that may have a prefix. The names are those of the
/// languages that Forcelab speaks.
const PREFIXED: [(&str, &str, Unit); 16] = [
    ("m", "metre meter mètre metro 米 م متر", Unit(1.0, [1, 0, 0, 0, 0, 0])),
    ("g", "gram gramme gr gramm gramo 克 غ جم غرام جرام", Unit(1e-3, [0, 1, 0, 0, 0, 0])),
    ("s", "second sec seconde sekunde sekunden segundo seg 秒 ث ثانية", Unit(1.0, [0, 0, 1, 0, 0, 0])),
    ("A", "ampere amp ampère amperio 安 安培 أمبير", Unit(1.0, [0, 0, 0, 1, 0, 0])),
    ("K", "kelvin", Unit(1.0, [0, 0, 0, 0, 1, 0])),
    ("rad", "radian radián radiane 弧度 راديان", Unit(1.0, [0, 0, 0, 0, 0, 1])),
    ("Hz", "hertz hercio 赫 赫兹 هرتز", Unit(1.0, [0, 0, -1, 0, 0, 0])),
    ("N", "newton 牛 牛顿 نيوتن", Unit(1.0, [1, 1, -2, 0, 0, 0])),
    ("J", "joule julio 焦 焦耳 جول", Unit(1.0, [2, 1, -2, 0, 0, 0])),
    ("W", "watt vatio 瓦 瓦特 واط", Unit(1.0, [2, 1, -3, 0, 0, 0])),
    ("Pa", "pascal pascale 帕 帕斯卡 باسكال", Unit(1.0, [-1, 1, -2, 0, 0, 0])),
    ("C", "coulomb culombio 库 库仑 كولوم", Unit(1.0, [0, 0, 1, 1, 0, 0])),
    ("V", "volt voltio 伏 伏特 فولت", Unit(1.0, [2, 1, -3, -1, 0, 0])),
    ("T", "tesla", Unit(1.0, [0, 1, -2, -1, 0, 0])),
    ("L l", "litre liter litro 升 لتر", Unit(1e-3, [3, 0, 0, 0, 0, 0])),
    ("eV", "electronvolt", Unit(1.602_176_634e-19, [2, 1, -2, 0, 0, 0])),
];

/// The symbols, the names and the meaning of each unit that takes no prefix.
const OTHERS: [(&str, &str, Unit); 7] = [
    ("min", "minute min minuten minuto 分钟 دقيقة", Unit(60.0, [0, 0, 1, 0, 0, 0])),
    ("h", "hour hr heure stunde stunden hora 小时 ساعة", Unit(3600.0, [0, 0, 1, 0, 0, 0])),
    ("t", "tonne tonnen tonelada 吨 طن", Unit(1e3, [0, 1, 0, 0, 0, 0])),
    ("° deg", "degree degré grad grado 度 درجة", Unit(PI / 180.0, [0, 0, 0, 0, 0, 1])),
    ("rpm", "rpm", Unit(TAU / 60.0, [0, 0, -1, 0, 0, 1])),
    ("%", "percent", Unit(0.01, [0; 6])),
    ("kilo", "kilo kg 公斤", Unit(1.0, [0, 1, 0, 0, 0, 0])),
];

/// The symbols, the names and the size of each prefix. Pupils often write `K` for kilo.
const PREFIXES: [(&str, &str, f64); 10] = [
    ("", "", 1.0),
    ("k K", "kilo kiló 千 ك كيلو", 1e3),
    ("c", "centi centí zenti 厘 س سنتي", 1e-2),
    ("m", "milli mili milí 毫", 1e-3),
    ("μ u", "micro mikro 微", 1e-6),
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
        // Capitals count where they make sense, so `Mm` is a megametre but `CM` is a centimetre.
        let mut all = readings(typed).into_iter().chain(readings(&typed.to_lowercase()));
        all.find(|unit| unit.1 == powers).map(|unit| unit.0 / size)
    };
    let plain =
        |unit: &str| unit.nfkc().filter(|sign| !" ^·*".contains(*sign)).collect::<String>().to_lowercase();
    converted().or((plain(typed) == plain(wanted)).then_some(1.0))
}

/// All that a text could mean, with the likeliest first. Whatever follows a `/` is below the line.
fn readings(text: &str) -> Vec<Unit> {
    let text = text.replace('º', "°").nfkc().collect::<String>().replace('−', "-");
    let text =
        [" per ", " pro ", " por ", " par ", "每"].iter().fold(text, |text, word| text.replace(word, "/"));
    let mut all = Vec::from_iter((text.len() <= LONGEST).then_some(ONE));
    let (mut rest, mut sign) =
        (text.strip_prefix('1').filter(|rest| rest.starts_with('/')).unwrap_or(&text), 1);
    while let Some(first) = rest.chars().next().filter(|_| !all.is_empty()) {
        if " ·⋅*.()[]/".contains(first) {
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
    let is_it = |[symbols, names]: [&str; 2], [prefix_symbols, prefix_names]: [&str; 2]| {
        let is_named =
            |own: &str| names.split(' ').any(|known| own == known || own.strip_suffix('s') == Some(known));
        let is_symbol = |own: &str| symbols.split(' ').any(|known| known == own);
        prefix_symbols.split(' ').filter_map(|prefix| word.strip_prefix(prefix)).any(is_symbol)
            || prefix_names.split(' ').filter_map(|prefix| lower.strip_prefix(prefix)).any(is_named)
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
            ("kg", "kg Kg KG kilograms kilos kgs [kg] Kilogramm kilogramos 千克 公斤 كغ كجم", 1.0),
            ("m", "cm CM centímetros Zentimeter centimètres 厘米 سم", 1e-2),
            ("m", "km Km KM kilómetros 千米 كم", 1e3),
            ("m", "Mm", 1e6),
            ("J", "kJ KJ", 1e3),
            ("m/s", "米/秒 米每秒 م/ث", 1.0),
            ("kg", "g G gr grams gramos", 1e-3),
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
        for typed in ["metres per second", "Meter pro Sekunde", "metros por segundo", "mètres par seconde"] {
            assert_eq!(factor(typed, "m/s"), Some(1.0), "{typed}");
        }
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
