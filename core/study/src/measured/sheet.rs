//! A table of readings, as classroom tools and spreadsheets save it. Where it could be read in two
//! ways, it is refused.

use super::header::{self, Heading};
use super::plain;

/// A comma comes last, because it may be a decimal mark. A space stands for any blanks.
const SEPARATORS: [u8; 5] = *b"\t;| ,";

/// What tools write where they have no reading.
const MISSING: [&str; 6] = ["", "nan", "n/a", "na", "#n/a", "-"];

/// A line's number, and its cells.
type Row = (usize, Vec<String>);

/// Whether a column, by its index and heading, is the one that is wanted.
type Fits<'a> = &'a dyn Fn(usize, &Heading) -> bool;

/// A table with a column of times.
pub struct Sheet {
    headings: Vec<Heading>,
    rows: Vec<Row>,
}

pub fn number(cell: &str) -> Option<f64> {
    let value = cell.replace(',', ".").replace('−', "-").parse().ok();
    value.filter(|value: &f64| value.is_finite() && !cell.ends_with(',') && !cell.starts_with(','))
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    if separator == b' ' {
        // A header is often written as a comment.
        for word in line.split_whitespace().skip_while(|word| ["#", "%", "//"].contains(word)) {
            match cells.last_mut().filter(|_| word.starts_with(['(', '['])) {
                Some(name) => *name += &format!(" {word}"),
                None => cells.push(word.trim_matches('"').into()),
            }
        }
    } else {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .delimiter(separator)
            .buffer_capacity(256)
            .from_reader(line.as_bytes());
        cells.extend(reader.records().flatten().take(1).flat_map(|record| {
            record.iter().map(|cell| cell.trim().trim_matches('"').to_string()).collect::<Vec<_>>()
        }));
    }
    cells
}

/// Up to the last that is not empty.
fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

fn has_readings(cells: &[String]) -> bool {
    cells.iter().filter(|cell| number(cell).is_some()).count() >= 2
}

impl Sheet {
    /// An error names the cause, and the line if there is one.
    pub fn read(text: &str) -> Result<Sheet, String> {
        let lines = || (1..).zip(text.lines());
        // The start of the file tells the separator.
        let counts = SEPARATORS.map(|separator| {
            lines().take(200).filter(|(_, line)| has_readings(&cells(line, separator))).count()
        });
        let most = counts.into_iter().max().unwrap_or(0);
        let separator = SEPARATORS.into_iter().zip(counts).find(|(_, count)| 2 * count > most);
        let (separator, _) = separator.ok_or("it has no rows with a time and a reading.")?;
        let rows: Vec<Row> = lines()
            .map(|(line, text)| (line, cells(text, separator)))
            .filter(|(_, cells)| width(cells) > 0)
            .collect();

        let no_header =
            "no row names a column of times. Head one `t` or `Time`, with its unit if that is not s.";
        let first = rows.iter().position(|(_, cells)| header::has_times(cells)).ok_or(no_header)?;
        let start = (first..rows.len())
            .find(|&index| has_readings(&rows[index].1))
            .ok_or("it has no readings under its header.")?;
        let above: Vec<_> = rows[..start].iter().map(|(_, cells)| &cells[..]).collect();
        let (headings, end) = header::read(&above).ok_or(no_header)?;
        let sheet = Sheet { headings, rows: rows[end..].to_vec() };
        sheet.check_widths(separator, rows[start].0)?;
        Ok(sheet)
    }

    /// Refuses readings that may not stand under their own headings. They start in the line `first`.
    fn check_widths(&self, separator: u8, first: usize) -> Result<(), String> {
        for (line, cells) in &self.rows {
            let (own, wanted) = (width(cells), self.headings.len());
            let advice = match separator {
                b',' if own > wanted => "If its commas are decimal marks too, save it with semicolons.",
                b' ' if own != wanted && has_readings(cells) => {
                    "Blanks cannot show which is which, so part them with tabs."
                }
                _ if own > wanted && *line == first => "Give each column a heading.",
                _ => continue,
            };
            return Err(format!("line {line} has {own} cells, and the header {wanted}. {advice}"));
        }
        Ok(())
    }

    /// The index and the title of each column but the times.
    pub fn columns(&self) -> impl Iterator<Item = (usize, &str)> {
        let others = self.headings.iter().enumerate().filter(|(index, heading)| {
            !heading.title.is_empty() && !heading.is_called_time() && self.clock_of(*index) != Ok(*index)
        });
        others.map(|(index, heading)| (index, heading.title.as_str()))
    }

    pub fn has(&self, column: &str) -> bool {
        self.find(column).is_ok()
    }

    /// What a column is called, and its times in s, each with its reading in `unit`. Rows that lack either
    /// are left out. `column` is its name, its whole heading, or `#` and its number.
    pub fn readings(&self, column: &str, unit: &str) -> Result<(String, Vec<[f64; 2]>), String> {
        let column = self.find(column)?;
        let clock = self.clock_of(column)?;
        let (times, values) = (self.numbers(clock, "s")?, self.numbers(column, unit)?);
        let mut readings: Vec<[f64; 2]> = Vec::new();
        for ((time, value), (line, _)) in times.into_iter().zip(values).zip(&self.rows) {
            let Some((time, value)) = time.zip(value) else { continue };
            if readings.last().is_some_and(|[earlier, _]| time < *earlier) {
                return Err(format!(
                    "in line {line} the time goes back. Keep one run in the file, in order of time."
                ));
            }
            readings.push([time, value]);
        }
        let Heading { title, unit: own, .. } = &self.headings[column];
        Ok((
            if own.is_none() && !unit.is_empty() {
                format!("{title}, taken to be in {unit}")
            } else {
                title.clone()
            },
            readings,
        ))
    }

    fn find(&self, wanted: &str) -> Result<usize, String> {
        let all = || self.headings.iter().enumerate().filter(|(_, heading)| !heading.title.is_empty());
        let ways: [Fits; 4] = [
            &|index, heading| wanted == heading.title || wanted == format!("#{}", index + 1),
            &|_, heading| wanted == heading.name,
            &|_, heading| [&heading.name, &heading.title].iter().any(|text| plain(text) == plain(wanted)),
            &|_, heading| heading.is_of(wanted),
        ];
        let by = |way: Fits| all().filter(|(index, heading)| way(*index, heading)).collect::<Vec<_>>();
        let list = |columns: Vec<(usize, &Heading)>| {
            columns
                .iter()
                .map(|(index, heading)| format!("`#{}` {}", index + 1, heading.title))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match ways.into_iter().map(by).find(|found| !found.is_empty()) {
            Some(found) if found.len() == 1 => Ok(found[0].0),
            Some(found) => Err(format!(
                "several columns are called `{wanted}`. Choose one by its number: {}.",
                list(found)
            )),
            None => Err(format!("it has no column `{wanted}`. Its columns are {}.", list(all().collect()))),
        }
    }

    /// Each run in a file has its own times, to the left of its readings.
    fn clock_of(&self, column: usize) -> Result<usize, String> {
        let those = |is: fn(&Heading) -> bool| {
            (0..self.headings.len()).filter(|&index| is(&self.headings[index])).collect::<Vec<_>>()
        };
        match (&those(Heading::is_called_time)[..], &those(Heading::is_in_a_unit_of_time)[..]) {
            ([], [only]) => Ok(*only),
            ([], _) => Err("several columns could be the time. Head one `t` or `Time`.".into()),
            (named, _) => Ok(named.iter().copied().rfind(|index| *index < column).unwrap_or(named[0])),
        }
    }

    fn numbers(&self, column: usize, unit: &str) -> Result<Vec<Option<f64>>, String> {
        let heading = &self.headings[column];
        let (factor, title) = (heading.factor(unit)?, &heading.title);
        let cells =
            || self.rows.iter().map(|(line, cells)| (line, cells.get(column).map_or("", String::as_str)));
        // Beside 950 or 1.5, the comma of 1,050 may as well part the thousands.
        let could_group = |cell: &str| {
            cell.split_once(',').is_some_and(|(whole, rest)| {
                rest.len() == 3 && !whole.trim_start_matches('-').starts_with('0')
            })
        };
        let is_plain = |cell: &str| {
            cell.contains('.')
                || (!cell.contains(',') && number(cell).is_some_and(|value| value.abs() >= 100.0))
        };
        let has_only_groups = cells().all(|(_, cell)| !cell.contains(',') || could_group(cell));
        if let Some((line, cell)) = cells()
            .find(|(_, cell)| could_group(cell))
            .filter(|_| has_only_groups && cells().any(|(_, cell)| is_plain(cell)))
        {
            return Err(format!(
                "in line {line}, the comma of `{cell}` could be a decimal mark or part the thousands. Save it with no separator of thousands."
            ));
        }
        // And beside 950,5 so may the point of 1.050.
        let has_commas = cells().any(|(_, cell)| cell.contains(','));
        if let Some((line, cell)) = cells()
            .find(|(_, cell)| has_commas && could_group(&cell.replace('.', ",")) && !cell.contains(','))
        {
            return Err(format!(
                "in line {line}, the point of `{cell}` could part the thousands, as other cells have decimal commas. Use one mark throughout."
            ));
        }
        let read = |(line, cell): (_, &str)| match number(cell) {
            None if !MISSING.contains(&cell.to_lowercase().as_str()) => Err(format!(
                "line {line} has `{cell}` for `{title}`, which is not a number. Mend it, or empty the cell."
            )),
            value => Ok(value.map(|value| value * factor)),
        };
        cells().map(read).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heights(text: &str, column: &str) -> Result<Vec<[f64; 2]>, String> {
        Ok(Sheet::read(text)?.readings(column, "m")?.1)
    }

    #[test]
    fn every_layout_gives_the_same_readings() {
        let files = [
            ("t,y\n0,2\n0.25,\n0.5,1.5\n", "y"),
            ("\tmass A\t\t\nt\tx\ty\t\n0E0\t0\t2E0\n5,0E-1\t0\t1,5E0", "y"),
            ("\"Time (s)\";\"Distance (m)\"\n0,0;2,0\n0,2;NaN\n0,5;1,5", "distance"),
            (
                "Run 1:Time(s),Run 1:Position(m),Latest: Time (ms),Latest: Position (cm)\n0,9,0,200\n1,9,500,150\n2,9,,",
                "#4",
            ),
            (
                "Time, and height;;\nGroup;3;2026\n;;\nZeit [min];Höhe in mm\n0;2000\n\n0,008333333333333333;1500",
                "Höhe",
            ),
            ("y,t\ncm,ms\n200,0\n\"150,0\",500", "y"),
            ("t (s)  y (m)\n0   2\n0,5  1,5", "y"),
            ("\"t\" \"y\"\n0 2\n0.5 1.5", "y"),
            ("# t x y vx\n0 9 2 9\n0.5 9 1.5 9", "y"),
            ("Time,Speed,Height\ns,m/s,m\n0,0,2\n0.5,9,1.5", "Height"),
            ("Latest\nTime\tPosition\tVelocity\nt\tx\tv\ns\tm\tm/s\n\n0\t2\t0\n0.5\t1.5\t9", "Position"),
            ("s,cm\nt,y\n0,200\n0.5,150", "y"),
            ("t;s;h\n0;9;2\n0,5;9;1,5", "h"),
            ("ms,cm\n0,200\n500,150", "cm"),
            (",Height (cm),\nTime (seconds),Trial 1,Mean\n0,9,200\n0.5,9,150", "Mean"),
            ("Time (s),Height (cm),\n,Trial 1,Mean\n0,9,200\n0.5,9,150", "Mean"),
            (
                "#multi:\n\tcart 1 kg\t\tmass B\t\t\nt\tx\ty\tx\ty\t\n0\t9\t9\t9\t2\n0.5\t9\t9\t9\t1.5",
                "mass B/y",
            ),
            ("\tcart 1 kg\nt\ty\n0\t2\n0.5\t1.5", "y"),
            ("Set 1:t(s),Set 1:y(m),Set 2:t(s),Set 2:y(m)\n0,9,0,2\n1,9,0.5,1.5", "Set 2:y"),
            ("t, с;Ho\u{308}he in Zentimeter\n0;200\n0,5;150", "Höhe"),
        ];
        for (text, column) in files {
            assert_eq!(heights(text, column), Ok(vec![[0.0, 2.0], [0.5, 1.5]]), "{text}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused_with_its_cause() {
        let files = [
            ("t,y\n0,0,2,0\n0,5,1,5", "line 2 has 4 cells"),
            ("t;y\n1;0;2\n2;0,5;1,5", "Give each column"),
            ("t x y\n0 1 2\n1 2", "line 3 has 2 cells"),
            ("t\ty\n0\t950\n1\t1,050", "line 3, the comma"),
            ("t;y\n0;950,5\n1;1.050", "line 3, the point"),
            ("t,y,y\n0,1,2", "`#2` y, `#3` y"),
            ("t,y (px)\n0,1", "cannot be turned into m"),
            ("t,y\n0,1\n1,2\n0,1", "line 4 the time"),
            ("t,y\n0,1\nmean,1", "line 3 has `mean`"),
            ("a,y\n0,1", "no row names"),
            ("t,x\n0,1", "no column `y`"),
            ("t,y", "no rows"),
        ];
        for (text, cause) in files {
            assert!(
                heights(text, "y").is_err_and(|why| why.contains(cause)),
                "{text}: {:?}",
                heights(text, "y")
            );
        }
    }
}
