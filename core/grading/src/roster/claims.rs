//! Finds who on a roster handed in each piece of work. A mark goes to nobody rather than to the wrong student.

use std::collections::HashMap;

use super::Roster;
use super::class::key;
use crate::{Platform, Sender};

/// Who on the roster gets one submission's marks.
pub(super) struct Claim {
    pub rows: Vec<usize>,
    /// Whether the submission may also be the work of students who seem to have handed in nothing.
    pub is_doubtful: bool,
}

/// The rows that have each name or number.
#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, name: &str, row: usize) {
        let rows = self.0.entry(key(name)).or_default();
        rows.extend((rows.last() != Some(&row)).then_some(row));
    }

    fn all(&self, name: &str) -> Option<&Vec<usize>> {
        Some(key(name)).filter(|name| !name.is_empty()).and_then(|name| self.0.get(&name))
    }

    fn only(&self, name: &str) -> Option<usize> {
        self.all(name).filter(|rows| rows.len() == 1).map(|rows| rows[0])
    }
}

impl Roster {
    /// Matches work to students by the platform's ID where both sides have it, and else by a name that only
    /// one student has.
    pub(super) fn claims(&self, students: &[(&str, Option<&Sender>)]) -> Vec<Claim> {
        let [mut ids, mut names, mut aliases, mut groups] = [(); 4].map(|()| Index::default());
        for (row, student) in self.students.iter().enumerate() {
            ids.add(&student.id, row);
            names.add(&student.name, row);
            student.aliases.iter().chain([&student.id]).for_each(|alias| aliases.add(alias, row));
            student.group.iter().for_each(|group| groups.add(group, row));
        }
        let by_name =
            |name: &str| if names.all(name).is_some() { names.only(name) } else { aliases.only(name) };

        let claim = |(name, sender): &(&str, Option<&Sender>)| {
            let name = sender.map_or(*name, |sender| &sender.name);
            let sure = |rows: Vec<usize>| Claim { is_doubtful: rows.is_empty(), rows };
            if let Some(members) = groups.all(name) {
                return sure(members.clone());
            }
            let Some(sender) = sender.filter(|sender| Some(sender.platform) == self.platform) else {
                // Further versions of one student's work are named `name/version` or `name (2)`.
                let owner = name.split('/').next().and_then(|name| name.split(" (").next()).unwrap_or(name);
                return sure(Vec::from_iter(by_name(name).or_else(|| by_name(owner))));
            };
            let Some(row) = ids.only(&sender.id) else { return sure(Vec::new()) };
            let listed = &self.students[row].name;
            let mut words = listed.split([' ', ',']).map(key).filter(|word| !word.is_empty());
            let fits = listed.is_empty() || words.any(|word| key(name).contains(&word));
            match sender.platform {
                // Canvas names a group's work after the group, with the ID of one member.
                Platform::Canvas => Claim { rows: vec![row], is_doubtful: !fits },
                // Moodle numbers the participants afresh for each assignment.
                Platform::Moodle => {
                    let is_anothers = names.all(name).is_some_and(|rows| !rows.contains(&row));
                    sure(Vec::from_iter((fits && !is_anothers).then_some(row)))
                }
            }
        };
        let mut claims: Vec<_> = students.iter().map(claim).collect();

        // If two submissions match one student, neither match can be trusted.
        let mut counts = vec![0; self.students.len()];
        claims.iter().flat_map(|claim| &claim.rows).for_each(|row| counts[*row] += 1);
        for claim in claims.iter_mut().filter(|claim| claim.rows.iter().any(|row| counts[*row] > 1)) {
            *claim = Claim { rows: Vec::new(), is_doubtful: true };
        }
        claims
    }
}
