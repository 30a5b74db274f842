//! What the rows above a table's readings say of each column: its name, its unit, and its run.

use forcelab_wording::{Problem, message, problem};
use unicode_normalization::UnicodeNormalization;

use super::cells::could_be_a_time;
use super::units;
use super::units::plain;

/// The word for time, in the languages that classroom tools export in.
const TIME_WORDS: [&str; 13] =
    ["t", "time", "zeit", "temps", "tiempo", "tempo", "tijd", "tid", "czas", "čas", "время", "时间", "時間"];

/// No unit is spelled out in more bytes than this.
const LONGEST_UNIT: usize = 64;

/// A unit is looked for in this many of a heading's brackets.
const MOST_BRACKETS: usize = 8;

/// A column's heading, taken apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// The heading as it is written, after what other rows say of it.
    pub title: String,
    /// The heading without its unit, and without its group.
    pub name: String,
    /// The data set, run, track or wider heading that it belongs to.
    pub group: String,
    pub unit: Option<String>,
}

fn unbracketed(cell: &str) -> &str {
    cell.trim_matches(['(', ')', '[', ']', ' '])
}

/// Removes an uncertainty from a heading, as in `h / cm ± 0.1` or `h (±0.1 cm)`.
fn certain(text: &str) -> String {
    let Some((before, after)) = text.split_once('±') else { return text.into() };
    before.to_string() + after.trim_start_matches(|sign: char| sign.is_ascii_digit() || " .,".contains(sign))
}

/// Where the name of a run starts: after the bracketed unit, as in `y (m) heavy ball`, or at `Run #`.
fn start_of_run(text: &str) -> usize {
    let ends = text.match_indices([')', ']']).map(|(at, _)| at);
    let is_after_a_unit = |end: &usize| {
        let start = text[..*end].rfind(['(', '[']);
        // In `Drop (m): y`, the colon shows that the name is still to come.
        start.is_some_and(|start| units::read(&text[start + 1..*end]).is_some())
            && !text[end + 1..].trim_start().starts_with(':')
    };
    // `Time (h) (s)` has two, and the last is the unit.
    let after_unit = ends.take(MOST_BRACKETS).filter(is_after_a_unit).last().map(|end| end + 1);
    after_unit.into_iter().chain(text.find("Run #")).min().unwrap_or(text.len())
}

/// The letters and digits of a text, in lower case.
fn letters(text: &str) -> String {
    plain(text).replace(|sign: char| !sign.is_alphanumeric(), "")
}

impl Heading {
    /// The unit may be written as in `y (cm)`, `y [cm]`, `y / cm`, `y in cm`, `y_cm`, `y cm` or `cm`.
    pub fn new(title: &str) -> Heading {
        let text = certain(&title.nfkc().collect::<String>());
        let (text, run) = text.split_at(start_of_run(&text));
        let (group, bare) = text.rsplit_once(':').unwrap_or(("", text));
        let bare = bare.trim().trim_end_matches("()").trim();
        let bracketed = bare
            .rsplit_once(['(', '['])
            .and_then(|(name, rest)| Some((name, rest.split_once([')', ']'])?.0)));
        // One letter alone is a symbol: `s` is a distance, and `h` a height.
        let whole = (bare.chars().count() > 1).then_some(("", bare));
        let splits = [" in ", " en ", "/", "_", " "]
            .into_iter()
            .flat_map(|mark| bare.match_indices(mark))
            .map(|(at, mark)| (&bare[..at], &bare[at + mark.len()..]));
        // The longest unit is the one, or `cm/s` would pass for `s`.
        let trailing = || {
            splits
                .chain(whole)
                .filter(|(_, unit)| unit.len() <= LONGEST_UNIT && units::read(unit).is_some())
                .min_by_key(|(name, _)| name.len())
        };
        let (name, unit) =
            bracketed.or_else(trailing).map_or((bare, None), |(name, unit)| (name, Some(unit.trim().into())));
        Heading {
            title: title.into(),
            name: name.trim_matches([' ', ',', '#']).into(),
            group: format!("{group}{run}").trim().into(),
            unit,
        }
    }

    pub fn is_called_time(&self) -> bool {
        TIME_WORDS.contains(&plain(&self.name).as_str())
    }

    /// If it is the time of something, as `Time (velocity)`, `GPS time` and `t_2` are, the other words
    /// of its name, and whether the word for time comes first.
    pub fn time_of(&self) -> Option<(String, bool)> {
        // In `t2` the number is a word of its own.
        let name = plain(&self.name);
        let (start, number) = name.split_at(name.trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
        let mut words: Vec<_> = start
            .split(|sign: char| !sign.is_alphanumeric())
            .chain([number])
            .filter(|word| !word.is_empty())
            .collect();
        let place = words.iter().position(|word| TIME_WORDS.contains(word))?;
        // With no unit, `t2` may as well be a square, and `T1` a tension.
        let is_clear = words[place] != "t" || self.name.starts_with("t_");
        let is_a_time = self.is_in_a_unit_of_time() || (self.unit.is_none() && is_clear);
        words.remove(place);
        (is_a_time && !words.is_empty() && !self.title.contains(['^', '²']))
            .then(|| (words.concat(), place == 0))
    }

    /// Whether these letters start its name, as `v` does `Velocity`, or this number ends it.
    pub fn is_meant_by(&self, subject: &str) -> bool {
        let name = letters(&self.name);
        name.starts_with(subject) || name.trim_start_matches(char::is_alphabetic) == subject
    }

    pub fn is_in_a_unit_of_time(&self) -> bool {
        self.unit.as_deref().is_some_and(units::is_of_time)
    }

    /// Whether `wanted` is its group, alone or with its name, however the two are joined.
    pub fn is_of(&self, wanted: &str) -> bool {
        let [wanted, group, name] = [wanted, &self.group, &self.name].map(letters);
        !group.is_empty() && [format!("{group}{name}"), format!("{name}{group}"), group].contains(&wanted)
    }

    /// What turns its numbers into the `wanted` unit. With no unit they are taken to be in that, unless
    /// a word in the heading suggests another.
    pub fn factor(&self, wanted: &str) -> Result<f64, Problem> {
        let mut words = self
            .title
            .split(|sign: char| !sign.is_alphabetic())
            .filter(|word| word.chars().count() > 1 && *word != "in");
        let stray = words.find(|word| units::factor(word, wanted).is_some_and(|factor| factor != 1.0));
        match (&self.unit, stray) {
            (None, None) => Ok(1.0),
            (None, Some(word)) => Err(problem!(unit_may_be_word, title = self.title, word)),
            (Some(own), _) => units::factor(own, wanted).ok_or(problem!(
                unit_does_not_convert,
                title = self.title,
                wanted = if wanted.is_empty() { message!(no_unit) } else { wanted.to_message() }
            )),
        }
    }

    /// Puts it under a wider heading, whose unit it takes if it has none.
    fn put_under(&mut self, wider: &Heading) {
        if wider.title.is_empty()
            || wider.title == self.title
            || self.is_called_time()
            || wider.is_called_time()
        {
            return;
        }
        // A track called `cart 2 kg` is not in kg.
        let is_a_unit = |unit: &String| {
            units::read(unit).is_some() && !wider.name.ends_with(|sign: char| sign.is_ascii_digit())
        };
        self.unit = self.unit.take().or(wider.unit.clone().filter(is_a_unit));
        (self.group, self.title) = (wider.name.clone(), format!("{}: {}", wider.title, self.title));
    }
}

/// Whether a row names a column of times.
pub fn has_times(cells: &[String]) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    let mut headings = filled().filter(|cell| !could_be_a_time(cell)).map(|cell| Heading::new(cell));
    filled().count() > 1 && headings.any(|heading| heading.is_called_time() || heading.is_in_a_unit_of_time())
}

/// Whether a row holds units and no names. It may have some that are not known.
fn is_of_units(cells: &[String]) -> bool {
    let filled = || cells.iter().map(|cell| unbracketed(cell)).filter(|cell| !cell.is_empty());
    let is_name = |cell: &str| {
        let heading = Heading::new(cell);
        heading.is_called_time()
            || (heading.unit.is_some() && !heading.name.is_empty() && units::read(cell).is_none())
    };
    filled().any(|cell| units::read(cell).is_some()) && !filled().any(is_name)
}

/// Each cell's heading. An empty cell goes on with the one to its left, as a merged one does.
fn spread(cells: &[String], width: usize) -> Vec<Heading> {
    let mut latest = Heading::default();
    let heading = |column: usize| {
        if let Some(cell) = cells.get(column).filter(|cell| !cell.is_empty()) {
            latest = Heading::new(cell);
        }
        latest.clone()
    };
    (0..width).map(heading).collect()
}

/// The headings that the rows above the readings give, and the index of the first row that is not theirs.
pub fn read(rows: &[&[String]]) -> Option<(Vec<Heading>, usize)> {
    // A title may look like a header, so it is the last one.
    let names = rows
        .iter()
        .rposition(|row| has_times(row) && !is_of_units(row))
        .or(rows.iter().rposition(|row| has_times(row)))?;
    let is_text = |row: &&&[String]| !row.iter().any(|cell| could_be_a_time(cell));
    let below: Vec<_> = rows[names + 1..].iter().take_while(is_text).collect();
    let width = rows[names].len();
    let mut headings: Vec<_> = rows[names].iter().map(|cell| Heading::new(cell)).collect();

    for row in below.iter().filter(|row| !is_of_units(row)) {
        let cells = headings.iter_mut().zip(row.iter()).zip(spread(rows[names], width));
        for ((heading, cell), wider) in cells.skip(1).filter(|((_, cell), _)| !cell.is_empty()) {
            *heading = Heading::new(cell);
            heading.put_under(&wider);
        }
    }
    // A row with nothing past its first cell is a title.
    let above =
        rows[..names].last().filter(|row| is_text(row) && row.iter().skip(1).any(|cell| !cell.is_empty()));
    if let Some(row) = above.filter(|row| !is_of_units(row)) {
        let named =
            headings.iter_mut().zip(spread(row, width)).filter(|(heading, _)| !heading.title.is_empty());
        named.for_each(|(heading, wider)| heading.put_under(&wider));
    }
    for row in above.into_iter().chain(below.iter().copied()).filter(|row| is_of_units(row)) {
        for (heading, cell) in headings.iter_mut().zip(row.iter()).filter(|(_, cell)| !cell.is_empty()) {
            heading.unit = Some(unbracketed(cell).into());
        }
    }
    Some((headings, names + 1 + below.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_is_found_however_it_is_written() {
        let titles = [
            "v (cm/s)",
            "v[CM/S]",
            "v / cm/s",
            "v/cm/s",
            "v in cm/s",
            "v_cm/s",
            "v cm/s",
            "Data Set 1:v(cm/s)",
            "v (cm/s) Run #2",
            "v / cm s-1",
            "v / cm/s ± 0.1",
            "v (±0,1 cm/s)",
            "v（cm/s）",
            "v, см/с",
            "# v (cm/s)",
        ];
        for title in titles {
            let heading = Heading::new(title);
            assert_eq!((heading.name.as_str(), heading.factor("m/s")), ("v", Ok(0.01)), "{title}");
        }
        assert!(
            ["y (px)", "y (s)", "cm above the floor"]
                .iter()
                .all(|title| Heading::new(title).factor("m").is_err())
        );
    }
}
