//! A scoreboard in words, the same for the terminal, the page and the window.

use forcelab_sim::SolverChoice;
use forcelab_sim::figures::significant;
use forcelab_wording::{Problem, message, problem, text};

use crate::scoreboard::ALIKE;
use crate::table::BLANK;
use crate::{Comparison, Entrant, Scoreboard, Stability, Standing, Sweep};

/// A step as a fraction if it is one, such as 1/240.
pub fn step_text(dt: f64) -> String {
    match 1.0 / dt {
        _ if dt == 0.0 => BLANK.into(),
        count if (2.0..1e6).contains(&count) && (count - count.round()).abs() < 1e-9 => {
            format!("1/{}", count.round())
        }
        _ => significant(dt, 3),
    }
}

/// Such as "`a`, `b` and `c`".
fn listed(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => text!(list_and, others = others.join(", "), last),
        _ => names.concat(),
    }
}

impl Scoreboard {
    /// A header, and a row for each entrant. `with_momenta` adds those that the lab conserves.
    pub fn table(&self, with_momenta: bool) -> Vec<Vec<String>> {
        let kept = self.reference.drifts.kept();
        let drifts = || (0..3).filter(|&index| index == 0 || (with_momenta && kept[index]));
        let resolution = self.reference.resolution(self.reference.horizon());
        let row = |(entrant, standing): (&Entrant, Standing)| {
            let error = match standing.error {
                _ if entrant.failure.is_some() => text!(score_stopped),
                None if self.reference.end().is_none() => BLANK.into(),
                None => text!(no_reference),
                Some(error) if standing.is_resolved || resolution == 0.0 => significant(error, 3),
                Some(_) => format!("< {}", significant(resolution, 1)),
            };
            let parting = standing.diverges_at.map_or(BLANK.into(), |time| significant(time, 3));
            let first = [entrant.choice.to_string(), step_text(entrant.dt), error, parting];
            let cost = [entrant.force_evaluations.to_string(), significant(entrant.step_seconds, 2)];
            let numbers = drifts()
                .map(|index| {
                    entrant.failure.as_ref().map_or(significant(entrant.drifts()[index], 3), |_| BLANK.into())
                })
                .chain(cost);
            let numbers = numbers.map(|number| if entrant.dt == 0.0 { BLANK.into() } else { number });
            first.into_iter().chain(numbers).collect()
        };
        let header =
            [text!(heading_solver), text!(heading_dt), text!(heading_error), text!(heading_diverges)];
        let of_drifts =
            [text!(heading_energy_drift), text!(heading_momentum_drift), text!(heading_angular_drift)];
        let of_cost = [text!(heading_evaluations), text!(heading_time)];
        [header.into_iter().chain(drifts().map(|index| of_drifts[index].clone())).chain(of_cost).collect()]
            .into_iter()
            .chain(self.entrants.iter().zip(self.standings()).map(row))
            .collect()
    }

    /// How far the reference can be trusted, and which solver is right.
    pub fn verdict(&self) -> String {
        let sentences = [Some(self.trust()), self.winner(), self.energy()];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What has gone wrong with each entrant, and which of its bodies could not be compared.
    pub fn remarks(&self) -> Vec<Problem> {
        let resolution = self.reference.resolution(self.reference.horizon());
        let remarks = |(entrant, standing): (&Entrant, Standing)| {
            let (name, strangers) = (entrant.choice.to_string(), &entrant.strangers);
            let some = listed(strangers.iter().take(5));
            let bodies = if strangers.len() > 5 { text!(among_others, some) } else { some };
            let unmatched = problem!(unmatched_bodies, name, bodies);
            let is_far_worse = |(error, worst): &(f64, f64)| *worst > 3.0 * error.max(resolution);
            let in_step = standing
                .error
                .zip(standing.worst)
                .filter(is_far_worse)
                .map(|(_, worst)| problem!(checks_fall_in_step, worst = significant(worst, 3), name));
            let stopped =
                entrant.failure.clone().map(|why| why.within(|cause| message!(entrant_stopped, name, cause)));
            [stopped, (!strangers.is_empty()).then_some(unmatched), in_step]
        };
        self.entrants.iter().zip(self.standings()).flat_map(remarks).flatten().collect()
    }

    /// What a reader must know to hold these results against code of their own.
    pub fn notes(&self) -> Vec<String> {
        let note = |applies: fn(&Entrant) -> bool, note: fn(String) -> String| {
            let names: Vec<_> = self.entrants.iter().filter(|it| applies(it)).map(|it| &it.choice).collect();
            (!names.is_empty()).then(|| note(listed(names)))
        };
        let notes = [
            note(|entrant| entrant.has_implicit_kick, |names| text!(note_implicit_kick, names)),
            note(|entrant| entrant.divided_steps > 0, |names| text!(note_divided_steps, names)),
            self.has_tree.then(|| text!(note_tree)),
        ];
        notes.into_iter().flatten().collect()
    }

    fn trust(&self) -> String {
        let reference = &self.reference;
        let Some(end) = reference.end() else {
            return text!(reference_agrees, doubt = significant(reference.doubt(f64::MAX), 1));
        };
        let why = match &reference.failure {
            Some(why) => why.to_string().trim_end_matches('.').to_string(),
            None if reference.has_touched => {
                text!(reference_parts_in_contact)
            }
            None => text!(reference_parts_in_chaos),
        };
        match end > reference.span[0] {
            true => text!(no_reference_after, time = significant(end, 3), why),
            false => text!(no_reference_at_all, why),
        }
    }

    fn winner(&self) -> Option<String> {
        let standings = self.standings();
        let best: Vec<_> =
            self.entrants.iter().zip(&standings).filter(|(_, it)| it.rank == Some(1)).collect();
        let (names, (_, first)) = (listed(best.iter().map(|(entrant, _)| &entrant.choice)), best.first()?);
        Some(match (best.len(), first.diverges_at) {
            _ if self.entrants.len() == 1 => return None,
            (1, None) if best[0].0.choice == SolverChoice::named("reference") => return None,
            (1, None) => text!(verdict_closest, names),
            (_, None) => text!(verdict_tied, names),
            (_, Some(time))
                if standings.iter().all(|other| other.error.is_none() || other.diverges_at <= Some(time)) =>
            {
                text!(verdict_leaves_last, names)
            }
            (_, Some(_)) => {
                // Among errors that are alike the rank goes by the time of leaving, so all of those are named.
                let is_alike = |other: &Standing| {
                    other.worst.zip(first.worst).is_some_and(|(other, best)| other < ALIKE * best)
                };
                let alike = self.entrants.iter().zip(&standings).filter(|(_, standing)| is_alike(standing));
                text!(verdict_leaves_least, names = listed(alike.map(|(entrant, _)| &entrant.choice)))
            }
        })
    }

    /// Without a reference, or far from it, energy is what is left to compare.
    fn energy(&self) -> Option<String> {
        let own = self.reference.drifts;
        if !own.kept()[0] {
            let change = significant(own.furthest[0], 3);
            return Some(match self.reference.end() {
                Some(_) => text!(energy_changes_until_end, change),
                None => text!(energy_changes, change),
            });
        }
        let all_have_left = self.standings().iter().all(|standing| standing.diverges_at.is_some());
        (self.entrants.len() > 1 && (all_have_left || self.reference.end().is_some())).then_some(())?;
        let running = || self.entrants.iter().filter(|entrant| entrant.failure.is_none());
        let least = running().map(|entrant| entrant.drifts()[0]).reduce(f64::min)?;
        let best: Vec<_> =
            running().filter(|entrant| entrant.drifts()[0] <= 2.0 * least + 1e-12 * own.scales[0]).collect();
        Some(text!(verdict_energy, names = listed(best.iter().map(|entrant| &entrant.choice))))
    }
}

impl Comparison {
    /// The scoreboard's remarks, and what else a reader of the tables must know.
    pub fn remarks(&self) -> Vec<Problem> {
        let too_long = self.board.entrants.iter().filter(|entrant| entrant.dt > self.time);
        let too_long =
            too_long.map(|entrant| problem!(step_longer_than_run, solver = entrant.choice.to_string()));
        self.board.remarks().into_iter().chain(too_long).collect()
    }

    /// A header and a row for each sweep, or nothing if there were none.
    pub fn sweep_table(&self) -> Vec<Vec<String>> {
        let row = |(entrant, sweep): (&Entrant, &Sweep)| {
            let (order, range) = match &sweep.order {
                Ok(order) => {
                    let [short, long] = order.steps.map(|dt| significant(dt, 2));
                    let mut range = text!(order_range, short, long);
                    if order.until != self.time {
                        range = text!(order_until, time = significant(order.until, 3), range);
                    }
                    (format!("{:.2}", order.value), range)
                }
                Err(why) => (text!(order_none), why.to_string()),
            };
            let stable = match sweep.stability {
                Stability::Unknown => BLANK.into(),
                Stability::UpTo(dt) => significant(dt, 3),
                Stability::AtLeast(dt) | Stability::Undivided(dt) => {
                    text!(stable_at_least, dt = significant(dt, 3))
                }
            };
            let notes = [
                Some(range),
                matches!(sweep.stability, Stability::Undivided(_)).then(|| text!(longer_steps_are_divided)),
                (sweep.energy_error > 0.5)
                    .then(|| text!(energy_is_lost, times = significant(sweep.energy_error, 2))),
            ];
            let notes: Vec<_> = notes.into_iter().flatten().collect();
            vec![entrant.choice.to_string(), stable, order, notes.join("; ")]
        };
        let header = vec![text!(heading_solver), text!(heading_stable), text!(heading_order), String::new()];
        let rows = self.board.entrants.iter().zip(&self.sweeps).map(row);
        (!self.sweeps.is_empty()).then_some(header).into_iter().chain(rows).collect()
    }
}
