//! A table of readings, as classroom tools and spreadsheets save it. Where it could be read in two
//! ways, it is refused.

use forcelab_wording::{Problem, message, problem, text};

use super::cells::{Reading, Row, has_readings, width};
use super::header::Heading;
use super::units::plain;
use super::{cells, header, units};

/// What tools write where they have no reading.
const MISSING: [&str; 6] = ["", "nan", "n/a", "na", "#n/a", "-"];

/// Whether a column, by its index and heading, is the one that is wanted.
type Fits<'a> = &'a dyn Fn(usize, &Heading) -> bool;

/// A table with a column of times.
#[derive(Clone)]
pub struct Sheet {
    headings: Vec<Heading>,
    /// The columns that are called the time, or else those in a unit of time.
    clocks: Vec<usize>,
    /// The columns that may be the times of only some others, as `Time (velocity)` is. Their values rise.
    side_clocks: Vec<usize>,
    rows: Vec<Row>,
    /// The line at which the text under the rows starts, if there is any.
    footer: Option<usize>,
    /// The columns whose unit the user has given.
    stated: Vec<usize>,
}

/// One column's readings.
pub struct Readings {
    /// What the column is called, with what was assumed of it.
    pub name: String,
    /// Times in s, each with its reading.
    pub points: Vec<[f64; 2]>,
    /// The assumptions that may well be wrong.
    pub warnings: Vec<Problem>,
}

/// Whether a cell is meant as a number, even if it is mistyped, as `O.5` and `0..5` are.
fn starts_like_a_number(cell: &str) -> bool {
    cell.chars().take(3).any(|sign| sign.is_ascii_digit())
}

fn is_missing(cell: &str) -> bool {
    MISSING.contains(&cell.to_lowercase().as_str())
}

impl Sheet {
    /// An error names the cause, and the line if there is one.
    pub fn read(text: &str) -> Result<Sheet, Problem> {
        let separator = cells::separator_of(text).ok_or(problem!(sheet_has_no_rows))?;
        let mut rows: Vec<Row> = cells::rows(text, separator).filter(|(_, cells)| width(cells) > 0).collect();

        let no_header = problem!(sheet_has_no_times);
        let first = rows.iter().position(|(_, cells)| header::has_times(cells)).ok_or(no_header.clone())?;
        let start = (first + 1..rows.len())
            .find(|&index| has_readings(&rows[index].1))
            .ok_or(problem!(sheet_has_no_readings))?;
        let above: Vec<_> = rows[..start].iter().map(|(_, cells)| &cells[..]).collect();
        let (headings, end) = header::read(&above).ok_or(no_header)?;
        let first_line = rows[start].0;
        rows.drain(..end);

        let those = |is: fn(&Heading) -> bool| -> Vec<_> {
            (0..headings.len()).filter(|&index| is(&headings[index])).collect()
        };
        let named = those(Heading::is_called_time);
        let clocks = if named.is_empty() { those(Heading::is_in_a_unit_of_time) } else { named };
        let mut sheet =
            Sheet { headings, clocks, side_clocks: Vec::new(), rows, footer: None, stated: Vec::new() };
        let is_a_clock = |column: &usize| sheet.headings[*column].time_of().is_some() && sheet.rises(*column);
        sheet.side_clocks = (0..sheet.headings.len()).filter(is_a_clock).collect();
        sheet.cut_footer();
        sheet.check_widths(separator, first_line)?;
        Ok(sheet)
    }

    /// The table ends with the last row that has a time. Text above that is still among the readings.
    fn cut_footer(&mut self) {
        let has_a_time = |(_, cells): &Row| {
            let any_of = |clocks: &[usize]| {
                clocks.iter().map_while(|clock| cells.get(*clock)).any(|cell| starts_like_a_number(cell))
            };
            any_of(&self.clocks)
                || (any_of(&self.side_clocks)
                    && self.clocks.iter().all(|clock| cells.get(*clock).is_none_or(|cell| is_missing(cell))))
        };
        if let Some(last) = self.rows.iter().rposition(has_a_time) {
            self.footer = self.rows.get(last + 1).map(|(line, _)| *line);
            self.rows.truncate(last + 1);
        }
    }

    /// Refuses readings that may not stand under their own headings. They start in the line `first`.
    fn check_widths(&self, separator: u8, first: usize) -> Result<(), Problem> {
        for (line, cells) in &self.rows {
            let (own, wanted) = (width(cells), self.headings.len());
            let advice = match separator {
                b',' if own > wanted => message!(advice_semicolons),
                b' ' if own != wanted && has_readings(cells) => {
                    message!(advice_tabs)
                }
                _ if own > wanted && *line == first => message!(advice_headings),
                _ => continue,
            };
            return Err(problem!(row_length_differs, line, own, wanted, advice));
        }
        Ok(())
    }

    /// The index and the title of each column but the times.
    pub fn columns(&self) -> impl Iterator<Item = (usize, &str)> {
        let others = self.headings.iter().enumerate().filter(|(index, heading)| {
            !heading.title.is_empty() && !heading.is_called_time() && self.clocks != [*index]
        });
        others.map(|(index, heading)| (index, heading.title.as_str()))
    }

    pub fn has(&self, column: &str) -> bool {
        self.find(column).is_ok()
    }

    /// Takes the user's word for a column's unit, unless its heading has another that is known.
    pub fn state_unit(&mut self, column: &str, unit: &str) -> Result<(), Problem> {
        let column = self.find(column)?;
        let heading = &mut self.headings[column];
        let known = heading.unit.as_ref().filter(|own| units::read(own).is_some());
        if let Some(own) = known.filter(|own| units::factor(own, unit) != Some(1.0)) {
            return Err(problem!(unit_contradicts_heading, title = heading.title, own, unit));
        } else if units::read(unit).is_none() && units::factor(unit, "m/s²").is_none() {
            return Err(problem!(unknown_unit, unit));
        }
        heading.unit = Some(unit.into());
        self.stated.push(column);
        Ok(())
    }

    /// A column's readings in `unit`. Rows that lack the time or the reading are left out. `column` is its
    /// name, its whole heading, or `#` and its number.
    pub fn readings(&self, column: &str, unit: &str) -> Result<Readings, Problem> {
        let column = self.find(column)?;
        let (clock, doubt) = self.clock_of(column)?;
        let mut warnings = Vec::from_iter(doubt);
        let (times, values) = (self.numbers(clock, "s")?, self.numbers(column, unit)?);
        let mut readings: Vec<[f64; 2]> = Vec::new();
        for ((time, value), (line, _)) in times.into_iter().zip(values).zip(&self.rows) {
            let Some((time, value)) = time.zip(value) else { continue };
            if readings.last().is_some_and(|[earlier, _]| time < *earlier) {
                return Err(problem!(time_goes_back, line));
            }
            readings.push([time, value]);
        }
        let heading = &self.headings[column];
        let mut name = heading.title.clone();
        if readings.is_empty() {
            return Err(problem!(column_has_no_readings, name));
        }
        if heading.unit.is_none() && !unit.is_empty() && !self.has_units_in_cells(column) {
            if let Some(per) = unit.strip_prefix("rad").filter(|per| ["", "/s"].contains(per)) {
                warnings.push(problem!(angle_unit_assumed, name, unit, degrees = format!("deg{per}")));
            }
            name = text!(readings_assumed_unit, name, unit);
        } else if let Some(stated) = heading.unit.as_ref().filter(|_| self.stated.contains(&column)) {
            name = text!(readings_stated_unit, name, stated);
        }
        if let Some(line) = self.footer {
            name = text!(readings_without_footer, name, line);
        }
        Ok(Readings { name, points: readings, warnings })
    }

    fn find(&self, wanted: &str) -> Result<usize, Problem> {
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
            Some(found) => Err(problem!(column_twice, columns = list(found), wanted)),
            None => Err(problem!(unknown_column, columns = list(all().collect()), wanted)),
        }
    }

    /// The column of a column's times, and a warning if another could be meant.
    fn clock_of(&self, column: usize) -> Result<(usize, Option<Problem>), Problem> {
        let heading = &self.headings[column];
        // Each run in a file has its own times, mostly to the left of its readings.
        let nearest = |clocks: &[usize]| {
            let rank = |clock: &usize| {
                (self.headings[*clock].group != heading.group, *clock > column, clock.abs_diff(column))
            };
            clocks.iter().copied().min_by_key(rank)
        };
        let sides = || {
            let of_its_run = self
                .side_clocks
                .iter()
                .filter(|side| **side != column && self.headings[**side].group == heading.group);
            of_its_run.filter_map(|side| Some((*side, self.headings[*side].time_of()?)))
        };
        let own: Vec<_> =
            sides().filter(|(_, (subject, _))| heading.is_meant_by(subject)).map(|(side, _)| side).collect();
        if let Some(clock) = nearest(&own) {
            return Ok((clock, None));
        }
        let is_clear =
            self.clocks.len() == 1 || self.clocks.iter().all(|clock| self.headings[*clock].is_called_time());
        let main = nearest(&self.clocks).filter(|_| is_clear);
        let nearer = sides()
            .rfind(|(side, _)| *side < column && main.is_none_or(|main| main < *side || column < main));
        let doubt = |used: usize, other: usize| {
            let [name, used, other] = [column, used, other].map(|index| &self.headings[index].title);
            Some(problem!(other_time_column, name, used, other))
        };
        match (main, nearer) {
            (Some(main), Some((side, (_, true)))) => Ok((side, doubt(side, main))),
            (Some(main), Some((side, _))) => Ok((main, doubt(main, side))),
            (Some(main), None) => Ok((main, None)),
            (None, _) => Err(problem!(several_time_columns)),
        }
    }

    /// Whether a column's numbers never fall, and are not all the same.
    fn rises(&self, column: usize) -> bool {
        let values: Vec<_> =
            self.cells(column).filter_map(|(_, cell)| Some(Reading::of(cell)?.value)).collect();
        values.is_sorted() && values.first() < values.last()
    }

    /// A column's cell in each row, with its line.
    fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        self.rows.iter().map(move |(line, cells)| (*line, cells.get(column).map_or("", String::as_str)))
    }

    fn has_units_in_cells(&self, column: usize) -> bool {
        self.cells(column).any(|(_, cell)| Reading::of(cell).is_some_and(|reading| reading.unit.is_some()))
    }

    /// A column's number in each row, in the `wanted` unit.
    fn numbers(&self, column: usize, wanted: &str) -> Result<Vec<Option<f64>>, Problem> {
        let heading = &self.headings[column];
        let (of_heading, title) = (heading.factor(wanted)?, &heading.title);
        let written = |(line, cell)| Some((line, Reading::of(cell)?.digits));
        check_marks(&self.cells(column).filter_map(written).collect::<Vec<_>>())?;

        let needs_a_unit = heading.unit.is_none() && self.has_units_in_cells(column);
        let read = |(line, cell): (usize, &str)| {
            let refuse = |why: Problem| Err(why.within(|cause| message!(bad_cell, line, cell, title, cause)));
            let Some(Reading { value, unit, .. }) = Reading::of(cell) else {
                return match is_missing(cell) {
                    true => Ok(None),
                    false => refuse(problem!(cell_not_a_number)),
                };
            };
            match unit.map(|unit| units::factor(unit, wanted)) {
                // Zero is the same in every unit.
                None if needs_a_unit && value != 0.0 => refuse(problem!(cell_lacks_unit)),
                None => Ok(Some(value * of_heading)),
                Some(None) => refuse(problem!(cell_unit_unsuitable)),
                Some(Some(factor)) if heading.unit.is_some() && factor != of_heading => {
                    refuse(problem!(cell_unit_differs))
                }
                Some(Some(factor)) => Ok(Some(value * factor)),
            }
        };
        self.cells(column).map(read).collect()
    }
}

/// Refuses a column's numbers, each with its line, if a comma or point in them could part thousands.
fn check_marks(numbers: &[(usize, &str)]) -> Result<(), Problem> {
    let all = || numbers.iter().copied();
    let could_group = |digits: &str, mark: char| {
        digits.split_once(mark).is_some_and(|(whole, rest)| {
            rest.len() == 3 && !whole.trim_start_matches(['-', '−']).starts_with('0')
        })
    };
    // Beside 950 or 1.5, the comma of 1,050 may as well part the thousands.
    let is_plain = |digits: &str| {
        digits.contains('.')
            || (!digits.contains(',')
                && Reading::of(digits).is_some_and(|reading| reading.value.abs() >= 100.0))
    };
    let with_commas = || all().filter(|(_, digits)| digits.contains(','));
    let Some((line, digits)) = with_commas().next() else { return Ok(()) };
    if with_commas().all(|(_, digits)| could_group(digits, ',')) && all().any(|(_, digits)| is_plain(digits))
    {
        return Err(problem!(comma_is_ambiguous, line, digits));
    }
    // And beside 950,5 so may the point of 1.050.
    match all().find(|(_, digits)| could_group(digits, '.')) {
        Some((line, digits)) => Err(problem!(point_is_ambiguous, line, digits)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heights(text: &str, column: &str) -> Result<Vec<[f64; 2]>, String> {
        let readings = Sheet::read(text).and_then(|sheet| sheet.readings(column, "m"));
        readings.map(|readings| readings.points).map_err(|why| why.to_string())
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
            ("t,y\n0 s,2 m\n0.25 s,NaN\n500ms,150 cm", "y"),
            ("t, y\n0 s, 2 m\n0.5 s, 1.5 m", "y"),
            ("t y\n0 2 m\n0,5 s 1,5 m", "y"),
            ("Length;10 s;Mass;2 kg\nt (s);y (cm)\n0 s;200 cm\n0,5;150", "y"),
            ("t,10 cm,20 cm\ns,m,m\n0,9,2\n0.5,9,1.5", "#3"),
            ("Time (s),x (m),Time (height) (s),Height (m)\n7,9,0,2\n,,0.5,1.5", "Height"),
            ("Time (s),Height (m),Height time (ms)\n7,2,0\n8,1.5,500", "Height"),
            ("t (s),x (m),t_y (s),y (m)\n7,9,0,2\n8,9,0.5,1.5", "y"),
            ("t,x,t_y,y\n7,9,0,2\n8,9,0.5,1.5", "y"),
            ("t1 (s),y1 (m),t2 (s),y2 (m)\n7,9,0,2\n8,9,0.5,1.5", "y2"),
            ("Time (s),Time in gate (s),y (m)\n0,0.2,2\n0.5,0.1,1.5", "y"),
            (
                "Time (s) a,y (m) a,Time (s) try 2: b (new),y (cm) try 2: b (new)\n7,9,0,200\n8,9,0.5,150",
                "try 2: b (new)/y",
            ),
            ("y (m) a,Time (s) a,y (m) b,Time (s) b\n9,7,2,0\n9,8,1.5,0.5", "b/y"),
            ("t,t²,t^2 (s),y\n0,0,0,2\n0.5,0.25,0.25,1.5", "y"),
            ("时间(秒),高度(厘米)\n0,200\n0.5,150", "高度"),
            ("t,y\n0,2\n0.5,1.5\n\nMean,1.75\ng = 9.81\nBy Ann, Bo, and Cy", "y"),
        ];
        for (text, column) in files {
            assert_eq!(heights(text, column), Ok(vec![[0.0, 2.0], [0.5, 1.5]]), "{text}");
        }
    }

    #[test]
    fn name_of_a_column_says_what_was_assumed() {
        let name = |text| Sheet::read(text).unwrap().readings("y", "m").unwrap().name;
        assert_eq!(name("t,y\n0,1"), "y, taken to be in m");
        assert_eq!(name("t,y\n0,1 cm\n\nMean,1 cm"), "y, without the footer from line 4");
    }

    #[test]
    fn doubt_about_a_columns_times_is_told() {
        for (other, times) in [("Time GPS", [7.0, 8.0]), ("Gate time", [0.0, 1.0])] {
            let sheet = Sheet::read(&format!("Time (s),{other} (s),y (m)\n0,7,2\n1,8,3")).unwrap();
            let Readings { points, warnings, .. } = sheet.readings("y", "m").unwrap();
            assert_eq!([points[0][0], points[1][0]], times);
            assert!(warnings.len() == 1 && warnings[0].to_string().contains(other));
        }
    }

    #[test]
    fn what_could_be_misread_is_refused_with_its_cause() {
        let files = [
            ("t,y\n0,0,2,0\n0,5,1,5", "line 2 has 4 cells"),
            ("t;y\n1;0;2\n2;0,5;1,5", "Give each column"),
            ("t x y\n0 1 2\n1 2", "line 3 has 2 cells"),
            ("t\ty\n0\t950\n1\t1,050", "line 3, the comma"),
            ("t;y\n0;−950\n1;−1,050", "line 3, the comma"),
            ("t;y\n0;950,5\n1;1.050", "line 3, the point"),
            ("t,y,y\n0,1,2", "`#2` y, `#3` y"),
            ("t,y (px)\n0,1", "cannot be turned into m"),
            ("t,y\n0,1\n1,2\n0,1", "line 4 the time"),
            ("t,y\n0,1\nmean,1\n1,2", "line 3 has `mean`"),
            ("t,y\n0,1\nO.5,1", "line 3 has `O.5`"),
            ("t,y\n0,1\n1,lost\nThe end", "line 3 has `lost`"),
            ("t,y\n0 s,1 cm\n1 s,2", "line 3 has `2` for `y`, with no unit"),
            ("t,y\n0 s,12 px", "line 2 has `12 px` for `y`, whose unit does not"),
            ("t,y (m)\n0,1 cm", "line 2 has `1 cm` for `y (m)`, whose unit is not"),
            ("t;y\n0;950 mm\n1;1,050 mm", "line 3, the comma"),
            ("t,x,y\n0,1,", "no row has both"),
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
