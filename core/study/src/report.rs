//! A scoreboard in words, the same for the terminal, the page and the window.

use forcelab_sim::SolverChoice;
use forcelab_sim::figures::significant;

use crate::{Comparison, Entrant, Scoreboard, Stability, Standing, Sweep};

const DRIFTS: [&str; 3] = ["energy drift (J)", "momentum drift (kg·m/s)", "angular momentum drift (kg·m²/s)"];

/// What stands for a number that there is not.
const BLANK: &str = "-";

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
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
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
                _ if entrant.failure.is_some() => "stopped".into(),
                None if self.reference.end().is_none() => BLANK.into(),
                None => "no reference".into(),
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
        let header = ["solver", "dt (s)", "error (m)", "diverges at (s)"].into_iter();
        let header = header.chain(drifts().map(|index| DRIFTS[index])).chain(["evaluations", "time (s)"]);
        [header.map(String::from).collect()]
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
    pub fn remarks(&self) -> Vec<String> {
        let resolution = self.reference.resolution(self.reference.horizon());
        let remarks = |(entrant, standing): (&Entrant, Standing)| {
            let (name, strangers) = (&entrant.choice, &entrant.strangers);
            let more = if strangers.len() > 5 { ", among others" } else { "" };
            let unmatched = format!(
                "At times only one of `{name}` and the reference had {}{more}. Its error leaves those out.",
                listed(strangers.iter().take(5))
            );
            let is_far_worse = |(error, worst): &(f64, f64)| *worst > 3.0 * error.max(resolution);
            let in_step = standing.error.zip(standing.worst).filter(is_far_worse).map(|(_, worst)| {
                format!(
                    "Between the even checks `{name}` is as much as {} m off: they fall in step with the \
                     motion. Try another time.",
                    significant(worst, 3)
                )
            });
            let stopped = entrant.failure.as_ref().map(|why| format!("`{name}` stopped: {why}"));
            [stopped, (!strangers.is_empty()).then_some(unmatched), in_step]
        };
        self.entrants.iter().zip(self.standings()).flat_map(remarks).flatten().collect()
    }

    fn trust(&self) -> String {
        let reference = &self.reference;
        let Some(end) = reference.end() else {
            return format!(
                "The reference's two runs agree to {} m.",
                significant(reference.doubt(f64::MAX), 1)
            );
        };
        let why = match &reference.failure {
            Some(why) => why.trim_end_matches('.'),
            None if reference.has_touched => {
                "its two runs part, through chaos or contacts with no single answer"
            }
            None => "its two runs part, as they do in chaos",
        };
        match end > reference.span[0] {
            true => format!(
                "No reference after t = {} s: {why}. Errors count only until then.",
                significant(end, 3)
            ),
            false => format!("No reference, even at the first check: {why}."),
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
            (1, None) => format!("{names} is closest to the reference."),
            (_, None) => format!("{names} are closest: the reference cannot tell them apart."),
            (_, Some(time))
                if standings.iter().all(|other| other.error.is_none() || other.diverges_at <= Some(time)) =>
            {
                format!("All leave the reference, {names} last.")
            }
            (_, Some(_)) => format!("All leave the reference, {names} least far."),
        })
    }

    /// Without a reference, or far from it, energy is what is left to compare.
    fn energy(&self) -> Option<String> {
        let own = self.reference.drifts;
        if !own.kept()[0] {
            let when = if self.reference.end().is_some() { " while it lasts" } else { "" };
            return Some(format!(
                "The reference's own energy changes by {} J{when}, so drift is no measure of error here.",
                significant(own.furthest[0], 3)
            ));
        }
        let all_have_left = self.standings().iter().all(|standing| standing.diverges_at.is_some());
        (self.entrants.len() > 1 && (all_have_left || self.reference.end().is_some())).then_some(())?;
        let running = || self.entrants.iter().filter(|entrant| entrant.failure.is_none());
        let least = running().map(|entrant| entrant.drifts()[0]).reduce(f64::min)?;
        let best: Vec<_> =
            running().filter(|entrant| entrant.drifts()[0] <= 2.0 * least + 1e-12 * own.scales[0]).collect();
        Some(format!("Energy is kept best by {}.", listed(best.iter().map(|entrant| &entrant.choice))))
    }
}

impl Comparison {
    /// The scoreboard's remarks, and what else a reader of the tables must know.
    pub fn remarks(&self) -> Vec<String> {
        let too_long = self.board.entrants.iter().filter(|entrant| entrant.dt > self.time);
        let too_long =
            too_long.map(|entrant| format!("The step of `{}` is longer than the whole run.", entrant.choice));
        let divided = "Our engine divides a step that would turn a joint or a box by over 0.5 rad. So here its methods stay stable at steps that they could not take by themselves.";
        let divided = (self.divides_steps && !self.sweeps.is_empty()).then(|| divided.to_string());
        self.board.remarks().into_iter().chain(too_long).chain(divided).collect()
    }

    /// A header and a row for each sweep, or nothing if there were none.
    pub fn sweep_table(&self) -> Vec<Vec<String>> {
        let row = |(entrant, sweep): (&Entrant, &Sweep)| {
            let (order, range) = match &sweep.order {
                Ok(order) => {
                    let [short, long] = order.steps.map(|dt| significant(dt, 2));
                    let is_whole = order.until == self.time;
                    let until = if is_whole {
                        String::new()
                    } else {
                        format!(", up to t = {} s", significant(order.until, 3))
                    };
                    (format!("{:.2}", order.value), format!("dt from {short} to {long} s{until}"))
                }
                Err(why) => ("none".into(), why.to_string()),
            };
            let stable = match sweep.stability {
                Stability::Unknown => BLANK.into(),
                Stability::UpTo(dt) => significant(dt, 3),
                Stability::AtLeast(dt) => format!("{} or more", significant(dt, 3)),
            };
            vec![entrant.choice.to_string(), stable, order, range]
        };
        let header = ["solver", "largest stable dt (s)", "order", ""].map(String::from).to_vec();
        let rows = self.board.entrants.iter().zip(&self.sweeps).map(row);
        (!self.sweeps.is_empty()).then_some(header).into_iter().chain(rows).collect()
    }
}
