//! `forcelab run --sweep`: one trial for each value of a slider.

use forcelab_host::Draft;
use forcelab_labfile::Trials;
use forcelab_session::Launch;
use forcelab_sim::figures::{plain, reading};
use forcelab_sim::{Description, Failure};
use forcelab_study::{table, trials};
use forcelab_wording::{message, problem};
use pollster::FutureExt;
use serde_json::{Map, Value, json};

use super::course::Course;
use crate::output::{all_of, columns, print, progress_bar, warn_of};
use crate::overwriting::Outputs;
use crate::summary::value_of;

const MOST_TRIALS: usize = 10_000;

type Settings = Vec<(String, String)>;

pub(super) fn sweep(course: &mut Course, launch: &Launch, outputs: &Outputs) -> Result<(), Failure> {
    let arguments = course.arguments;
    let with = |settings: &Settings| {
        let mut launch = launch.clone();
        launch.options.set.extend_from_slice(settings);
        launch
    };
    // A wrong value is refused before any long work.
    let all = combinations(&arguments.sweep)?;
    all.iter().try_for_each(|settings| {
        outputs.spare_files_of(&launch.lab, &course.worker.open(&with(settings)).block_on()?.0)
    })?;
    let draft = arguments.csv.as_deref().map(Draft::new).transpose()?;

    let bar = progress_bar(all.len() as u64, "{bar:30} {pos}/{len} trials");
    let (mut table, mut summaries, mut failures) = (Trials::default(), Vec::new(), Vec::new());
    let (mut others, mut warnings) = (Vec::new(), Vec::new());
    for settings in bar.wrap_iter(all.iter()) {
        let outcome = match course.follow(&with(settings)) {
            Ok(outcome) => outcome,
            Err(failure) => {
                failures.push(
                    failure
                        .problem()
                        .within(|cause| message!(with_settings, settings = named(settings), cause)),
                );
                continue;
            }
        };
        let (lab, frame) = (&outcome.description, &outcome.last.frame);
        trials::record(&mut table, lab, frame, &frame.events);
        let missed = lab.events.iter().find(|name| frame.events.iter().all(|event| event.name != **name));
        if let Some(event) =
            missed.filter(|_| !frame.is_over && arguments.time.is_none() && arguments.steps.is_none())
        {
            warnings.push(problem!(
                event_missed,
                settings = named(settings),
                duration = plain(frame.time),
                event
            ));
        }
        let set = values_of(settings, lab);
        // The table has only numbers, so choices and the residual are put beside it.
        let texts = set
            .iter()
            .filter_map(|(name, value)| Some([name.clone(), value.as_str()?.into()].map(table::as_text)));
        let rms = outcome
            .residual
            .iter()
            .map(|residual| [table::heading("rms", &residual.unit), table::number(residual.rms)]);
        others.push(texts.chain(rms).collect::<Vec<_>>());
        let mut summary = outcome.json();
        summary["set"] = set.into();
        summaries.push(summary);
    }
    drop(bar);
    warn_of(&warnings);

    let mut rows = trials::cells(&table);
    for (row, cells) in others.iter().enumerate() {
        rows[0].extend(cells.iter().filter(|_| row == 0).map(|[title, _]| title.clone()));
        rows[row + 1].extend(cells.iter().map(|[_, cell]| cell.clone()));
    }
    rows[0] = table::distinct(std::mem::take(&mut rows[0]).into_iter().map(|title| ("sweep", title)));
    if !summaries.is_empty() {
        draft
            .map(|draft| draft.finish(&arguments.spreadsheet.dialect().to_csv(rows.clone())?))
            .transpose()?;
        let rounded = |cell: String| cell.parse().map_or(cell, |value| reading(value, 6));
        let text = || columns(rows.into_iter().map(|row| row.into_iter().map(rounded).collect()));
        print(&if arguments.json { json!({ "trials": summaries }).to_string() } else { text() })?;
    }
    // The trials that did end are not lost to those that did not.
    all_of(failures).map_err(Failure::Run)
}

fn named(settings: &Settings) -> String {
    settings.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(", ")
}

/// Every combination of the swept values. The last name changes fastest.
fn combinations(sweeps: &Settings) -> Result<Vec<Settings>, Failure> {
    let mut all = vec![Settings::new()];
    for (name, values) in sweeps {
        let values: Vec<_> =
            values.split(',').map(|value| (name.clone(), value.trim().to_string())).collect();
        if all[0].iter().any(|(earlier, _)| earlier == name) {
            return Err(Failure::Input(problem!(swept_twice, name)));
        } else if all.len() * values.len() > MOST_TRIALS {
            return Err(Failure::Input(problem!(too_many_trials, most_trials = MOST_TRIALS)));
        }
        let extended = |settings: &Settings| {
            values
                .iter()
                .map(|value| [&settings[..], std::slice::from_ref(value)].concat())
                .collect::<Vec<_>>()
        };
        all = all.iter().flat_map(extended).collect();
    }
    Ok(all)
}

/// The swept values, as the lab has taken them.
fn values_of(settings: &Settings, lab: &Description) -> Map<String, Value> {
    let swept =
        lab.parameters.iter().filter(|parameter| settings.iter().any(|(name, _)| *name == parameter.name));
    swept.map(|parameter| (parameter.name.clone(), value_of(&parameter.control))).collect()
}
