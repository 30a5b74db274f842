//! The names and units in a table's header.

use std::f64::consts::PI;

const LENGTHS: [(&str, f64); 7] =
    [("m", 1.0), ("km", 1e3), ("dm", 0.1), ("cm", 0.01), ("mm", 1e-3), ("in", 0.0254), ("ft", 0.3048)];
const TIMES: [(&str, f64); 7] =
    [("s", 1.0), ("sec", 1.0), ("ms", 1e-3), ("µs", 1e-6), ("μs", 1e-6), ("min", 60.0), ("h", 3600.0)];

/// The word for time, in the languages that classroom tools export in.
const TIME_WORDS: [&str; 10] =
    ["t", "time", "zeit", "temps", "tiempo", "tempo", "tijd", "tid", "czas", "čas"];

/// Other units, each with its SI unit and its size in that.
const OTHERS: [(&str, &str, f64); 13] = [
    ("n", "N", 1.0),
    ("kn", "N", 1e3),
    ("j", "J", 1.0),
    ("kj", "J", 1e3),
    ("kg", "kg", 1.0),
    ("rad/s", "rad/s", 1.0),
    ("°/s", "rad/s", PI / 180.0),
    ("deg/s", "rad/s", PI / 180.0),
    ("rpm", "rad/s", PI / 30.0),
    ("kgm/s", MOMENTUM, 1.0),
    ("kg·m/s", MOMENTUM, 1.0),
    ("n·s", MOMENTUM, 1.0),
    ("mph", "m/s", 0.44704),
];
const MOMENTUM: &str = "kg·m/s";

/// The SI unit of what a unit measures, and its size in that.
pub fn read(unit: &str) -> Option<(&'static str, f64)> {
    let size = |units: &[(&str, f64)], name: &str| {
        units.iter().find(|(known, _)| *known == name).map(|(_, size)| *size)
    };
    let unit = unit.replace(' ', "").to_lowercase();
    if let Some((_, si, size)) = OTHERS.iter().find(|(known, ..)| *known == unit) {
        return Some((si, *size));
    }
    let Some((length, per)) = unit.split_once('/') else {
        return size(&TIMES, &unit).map(|size| ("s", size)).or(size(&LENGTHS, &unit).map(|size| ("m", size)));
    };
    Some(match ["²", "^2", "2", "/s"].iter().find_map(|square| per.strip_suffix(square)) {
        Some(time) => ("m/s²", size(&LENGTHS, length)? / size(&TIMES, time)?.powi(2)),
        None => ("m/s", size(&LENGTHS, length)? / size(&TIMES, per)?),
    })
}

/// A column's heading, taken apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// As it is written.
    pub title: String,
    /// Without its unit, and without the data set or run that it belongs to.
    pub name: String,
    pub unit: Option<String>,
}

impl Heading {
    /// The unit may be written as in `y (cm)`, `y [cm]`, `y / cm`, `y in cm`, `y_cm` or `y cm`.
    pub fn new(title: &str) -> Heading {
        let bare = title.rsplit(':').next().unwrap_or(title);
        let bare = bare.split("Run #").next().unwrap_or(bare).trim();
        let bracketed = bare
            .rsplit_once(['(', '['])
            .and_then(|(name, rest)| Some((name, rest.split_once([')', ']'])?.0)));
        let splits = [" in ", "/", "_", " "]
            .into_iter()
            .flat_map(|mark| bare.match_indices(mark))
            .map(|(at, mark)| (&bare[..at], &bare[at + mark.len()..]));
        // The longest unit is the one, or `cm/s` would pass for `s`.
        let trailing = || splits.filter(|(_, unit)| read(unit).is_some()).min_by_key(|(name, _)| name.len());
        let (name, unit) = bracketed
            .or_else(trailing)
            .map_or((bare, None), |(name, unit)| (name, Some(unit.trim().to_string())));
        Heading { title: title.into(), name: name.trim().into(), unit }
    }

    pub fn is_called_time(&self) -> bool {
        TIME_WORDS.contains(&self.name.trim_start_matches(['#', ' ']).to_lowercase().as_str())
    }

    pub fn is_in_a_unit_of_time(&self) -> bool {
        self.unit.as_deref().and_then(read).is_some_and(|(si, _)| si == "s")
    }

    /// What turns its numbers into the `wanted` unit. With no unit they are taken to be in that.
    pub fn factor(&self, wanted: &str) -> Result<f64, String> {
        let Some(own) = self.unit.as_deref().filter(|own| *own != wanted) else { return Ok(1.0) };
        match read(own).zip(read(wanted)) {
            Some(((si, size), (wanted_si, wanted_size))) if si == wanted_si => Ok(size / wanted_size),
            _ => Err(format!(
                "the unit of `{}` cannot be turned into {}. Match another column, or mend its unit.",
                self.title,
                if wanted.is_empty() { "that of a quantity with none" } else { wanted }
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_is_found_however_it_is_written() {
        for title in [
            "v (cm/s)",
            "v[CM/S]",
            "v / cm/s",
            "v/cm/s",
            "v in cm/s",
            "v_cm/s",
            "v cm/s",
            "Data Set 1:v(cm/s)",
            "v (cm/s) Run #2",
        ] {
            let heading = Heading::new(title);
            assert_eq!((heading.name.as_str(), heading.factor("m/s")), ("v", Ok(0.01)), "{title}");
        }
        assert_eq!(read("km/h"), Some(("m/s", 1e3 / 3600.0)));
        assert_eq!(["m/s²", "m/s^2", "m/s/s"].map(read), [Some(("m/s²", 1.0)); 3]);
        assert!(["y (px)", "y (s)"].iter().all(|title| Heading::new(title).factor("m").is_err()));
    }
}
