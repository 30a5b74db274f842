//! Puts the marks into a roster.

use forcelab_sim::Failure;
use forcelab_study::table::{Dialect, as_text};
use forcelab_wording::{Problem, problem, text};

use super::claims::Claim;
use super::class::number;
use super::moodle;
use crate::{Marked, Roster, Sender, tidy};

impl Roster {
    /// Refuses a class of which nobody is on the roster, before any time is spent on marking it.
    pub(super) fn check(&self, students: &[(&str, Option<&Sender>)]) -> Result<(), Problem> {
        if self.claims(students).iter().any(|claim| !claim.rows.is_empty()) {
            return Ok(());
        }
        let example = students.first().map_or("", |(name, _)| name);
        Err(problem!(roster_matches_nobody, example))
    }

    /// Gives each result the roster's spelling of the student's name, and lateness if it knows of that.
    pub fn identify(&self, marked: &mut [Marked]) {
        for (claim, marked) in self.claims_of(marked).into_iter().zip(marked) {
            let ([row], Some(sender), false) = (&claim.rows[..], &mut marked.sender, claim.is_doubtful)
            else {
                continue;
            };
            let student = &self.students[*row];
            sender.is_late = sender.is_late.or(student.is_late);
            if !student.name.is_empty() {
                marked.name = tidy(&student.name);
            }
        }
    }

    /// The file to import, and warnings. A student who has handed in nothing gets zero, unless they have a
    /// mark already, or some work that could be theirs has found no row.
    pub fn fill(&self, marked: &[Marked], dialect: Dialect) -> Result<(Vec<u8>, Vec<Problem>), Failure> {
        let (claims, mut warnings) = (self.claims_of(marked), Vec::new());
        let mut results = vec![None; self.students.len()];
        for (claim, marked) in claims.iter().zip(marked) {
            claim.rows.iter().for_each(|row| results[*row] = Some(marked));
            if claim.rows.is_empty() {
                warnings.push(problem!(student_not_on_roster, name = marked.name));
            } else if claim.is_doubtful {
                warnings.push(problem!(
                    work_of_group,
                    name = marked.name,
                    member = self.students[claim.rows[0]].name
                ));
            }
        }
        let is_sure = !self.has_stray_work && claims.iter().all(|claim| !claim.is_doubtful);

        let (mut rows, mut absent, mut changed) = (self.head.clone(), Vec::new(), Vec::new());
        for (student, result) in self.students.iter().zip(results) {
            let mut cells = student.cells.clone();
            let (name, old) = (
                if student.name.is_empty() { &cells[0] } else { &student.name }.clone(),
                cells[self.mark_column].clone(),
            );
            match result.map(|marked| (marked, marked.score())) {
                Some(_) if ["EX", "N/A"].contains(&old.as_str()) => {
                    warnings.push(problem!(roster_keeps_mark, name, old));
                }
                Some((marked, Some(score))) => {
                    let scale = student.most.filter(|most| *most > 0.0 && marked.most() > 0.0);
                    cells[self.mark_column] =
                        self.written(scale.map_or(score, |most| score / marked.most() * most));
                    if number(&old).is_some_and(|old| Some(old) != number(&cells[self.mark_column])) {
                        changed.push(text!(mark_change, new = cells[self.mark_column], name, old));
                    }
                    if let Some(column) = self.feedback_column {
                        cells[column] = moodle::comment(&cells[column], marked);
                    }
                }
                None if student.is_expected => warnings.push(problem!(work_not_found, name)),
                None if ["", "-"].contains(&old.as_str()) => {
                    cells[self.mark_column] = if is_sure { "0".into() } else { old };
                    absent.push(name);
                }
                _ => {}
            }
            rows.push(cells);
        }
        if !changed.is_empty() {
            warnings.push(problem!(roster_marks_change, changes = changed.join("; ")));
        }
        if !absent.is_empty() {
            let names = absent.join("; ");
            warnings.push(match is_sure {
                true => problem!(absent_get_zero, names),
                false => problem!(absent_get_no_mark, names),
            });
        }

        // The platform must get back its own numbers, and its dash for nothing.
        let safe = |cell: String| if cell == "-" || number(&cell).is_some() { cell } else { as_text(cell) };
        Ok((dialect.to_csv(rows.into_iter().map(|row| row.into_iter().map(safe).collect()))?, warnings))
    }

    /// Writes a mark to two decimals, as both platforms show it.
    fn written(&self, points: f64) -> String {
        let text = ((points * 100.0).round() / 100.0).to_string();
        if self.has_decimal_comma { text.replace('.', ",") } else { text }
    }

    fn claims_of(&self, marked: &[Marked]) -> Vec<Claim> {
        self.claims(&Vec::from_iter(marked.iter().map(Marked::student)))
    }
}
