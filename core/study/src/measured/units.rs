//! The units in which readings are given.

use std::f64::consts::PI;

use unicode_normalization::UnicodeNormalization;

/// Each unit's names, parted by spaces, and its size.
type Units = [(&'static str, f64)];

const LENGTHS: &Units = &[
    ("m metre meter mètre metro м 米 公尺", 1.0),
    ("km kilometre kilometer км", 1e3),
    ("dm", 0.1),
    ("cm centimetre centimeter centimètre centímetro zentimeter см 厘米 公分", 0.01),
    ("mm millimetre millimeter millimètre milímetro мм 毫米", 1e-3),
    ("in inch inches", 0.0254),
    ("ft foot feet", 0.3048),
];

const TIMES: &Units = &[
    ("s sec second seconde segundo sekunde sekunden с сек 秒", 1.0),
    ("ms msec millis millisecond milliseconde millisekunden мс 毫秒", 1e-3),
    ("μs us micros microsecond", 1e-6),
    ("min minute minuten мин", 60.0),
    ("h hour", 3600.0),
];

/// Other units, each with its SI unit and its size in that.
const OTHERS: [(&str, &str, f64); 12] = [
    ("n newton н", "N", 1.0),
    ("kn", "N", 1e3),
    ("j joule дж", "J", 1.0),
    ("kj", "J", 1e3),
    ("kg", "kg", 1.0),
    ("rad radian рад 弧度", "rad", 1.0),
    ("° deg degree degré grado grad град 度", "rad", PI / 180.0),
    ("rad/s radians/s рад/с", "rad/s", 1.0),
    ("°/s deg/s degrees/s град/с", "rad/s", PI / 180.0),
    ("rpm", "rad/s", PI / 30.0),
    ("kgm/s kg·m/s n·s", "kg·m/s", 1.0),
    ("mph", "m/s", 0.44704),
];

/// Standard gravity, in which accelerometers count.
const G: f64 = 9.80665;

/// A text in lower case, with one spelling for signs that look alike.
pub fn plain(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase().replace('−', "-")
}

/// A name that is spelled out may be a plural.
fn is_among(names: &str, name: &str) -> bool {
    let singular = name.strip_suffix('s').filter(|singular| singular.len() > 2);
    names.split(' ').any(|known| known == name || Some(known) == singular)
}

/// The SI unit of what a unit measures, and its size in that.
pub fn read(unit: &str) -> Option<(&'static str, f64)> {
    let size = |units: &Units, name: &str| {
        units.iter().find(|(names, _)| is_among(names, name)).map(|(_, size)| *size)
    };
    let unit = plain(unit).replace(' ', "");
    if let Some((_, si, size)) = OTHERS.iter().find(|(names, ..)| is_among(names, &unit)) {
        return Some((si, *size));
    }
    // As in `m s-1` and `m.s^-2`.
    for (power, si) in [("-1", "m/s"), ("-2", "m/s²")] {
        if let Some(length) = unit.replace('^', "").strip_suffix(&format!("s{power}")) {
            return Some((si, size(LENGTHS, length.trim_end_matches(['.', '·', '*']))?));
        }
    }
    let Some((length, per)) = unit.split_once('/') else {
        return size(TIMES, &unit).map(|size| ("s", size)).or(size(LENGTHS, &unit).map(|size| ("m", size)));
    };
    Some(match ["^2", "2", "/s"].iter().find_map(|square| per.strip_suffix(square)) {
        Some(time) => ("m/s²", size(LENGTHS, length)? / size(TIMES, time)?.powi(2)),
        None => ("m/s", size(LENGTHS, length)? / size(TIMES, per)?),
    })
}

pub fn is_of_time(unit: &str) -> bool {
    read(unit).is_some_and(|(si, _)| si == "s")
}

/// What turns a number in one unit into one in another.
pub fn factor(from: &str, to: &str) -> Option<f64> {
    match (read(from), read(to)) {
        _ if plain(from) == plain(to) => Some(1.0),
        (Some((si, size)), Some((wanted, unit))) => (si == wanted).then_some(size / unit),
        (None, Some(("m/s²", unit))) if from == "g" => Some(G / unit),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_is_known_by_each_of_its_spellings() {
        assert_eq!(read("km/h"), Some(("m/s", 1e3 / 3600.0)));
        assert_eq!(["m/s²", "m/s^2", "m/s/s", "m s⁻²", "m.s-2"].map(read), [Some(("m/s²", 1.0)); 5]);
        assert_eq!(["cm s-1", "Centimetres/second", "см/с"].map(read), [Some(("m/s", 0.01)); 3]);
        assert_eq!(
            [("g", "m/s²"), ("µs", "s"), ("g", "m"), ("s", "m")].map(|(from, to)| factor(from, to)),
            [Some(G), Some(1e-6), None, None]
        );
    }
}
