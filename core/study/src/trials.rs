//! Trials: one row of sliders and readouts for each run of an experiment.

use forcelab_labfile::formula::Formula;
use forcelab_labfile::{Trials, suggest};
use forcelab_sim::{Control, Description, Frame, Occurrence};
use forcelab_wording::{Problem, problem};

use crate::table;
use crate::table::heading;

/// Adds a row: the lab's numeric settings, the time, its readouts, and the time of the latest of each
/// of its events so far. A column that the table lacks is added.
pub fn record(trials: &mut Trials, lab: &Description, frame: &Frame, events: &[Occurrence]) {
    let settings = lab.parameters.iter().filter_map(|parameter| {
        let value = match parameter.control {
            Control::Number { value, .. } => value,
            Control::Integer { value, .. } => value.into(),
            Control::Switch(on) => on.into(),
            _ => return None,
        };
        Some((parameter.name.clone(), parameter.unit.as_str(), value))
    });
    let readouts = lab.readout_quantities().into_iter().zip(&lab.readouts).zip(&frame.readouts);
    let readouts = readouts.enumerate().filter(|(index, _)| lab.reveals_readout(*index));
    let readouts = readouts.map(|(_, ((name, readout), value))| {
        let is_zero = value.abs() < lab.rounding_error(&readout.unit, frame);
        (name, readout.unit.as_str(), if is_zero { 0.0 } else { *value })
    });
    let times = lab.events.iter().map(|name| {
        let latest = events.iter().rfind(|event| event.name == *name && event.time <= frame.time);
        (format!("{name}.t"), "s", latest.map_or(f64::NAN, |event| event.time))
    });
    let mut row = Vec::new();
    let cells: Vec<_> = (settings.map(|cell| ("setting", cell)))
        .chain([("run", ("t".into(), "s", frame.time))])
        .chain(readouts.map(|cell| ("readout", cell)))
        .chain(times.map(|cell| ("event", cell)))
        .collect();
    let names = table::distinct(cells.iter().map(|(kind, (name, ..))| (*kind, name.clone())));
    for (name, (_, (_, unit, value))) in names.into_iter().zip(cells) {
        let column = trials.columns.iter().position(|[known, _]| *known == name).unwrap_or_else(|| {
            trials.columns.push([name, unit.into()]);
            trials.columns.len() - 1
        });
        row.resize(row.len().max(column + 1), f64::NAN);
        row[column] = value;
    }
    trials.rows.push(row);
}

/// A column, or a formula of columns: its value in each row, and its unit.
pub fn column(trials: &Trials, text: &str) -> Result<(Vec<f64>, String), Problem> {
    let find = |name: &str| {
        let names = trials.columns.iter().map(|[name, _]| name);
        names
            .clone()
            .position(|known| known == name)
            .ok_or_else(|| problem!(trials_lack_column, suggestion = suggest(name, names), name))
    };
    let cell = |row: &[f64], column: usize| row.get(column).copied().unwrap_or(f64::NAN);
    if let Ok(column) = find(text.trim()) {
        return Ok((
            trials.rows.iter().map(|row| cell(row, column)).collect(),
            trials.columns[column][1].clone(),
        ));
    }
    let formula = Formula::parse(text)?;
    let columns = formula.variables().iter().map(|name| find(name)).collect::<Result<Vec<_>, _>>()?;
    Ok((
        trials.rows.iter().map(|row| formula.evaluate(|index| cell(row, columns[index]))).collect(),
        String::new(),
    ))
}

/// The header and the rows, as for CSV.
pub fn cells(trials: &Trials) -> Vec<Vec<String>> {
    let header = trials.columns.iter().map(|[name, unit]| heading(name, unit)).collect();
    let row = |row: &Vec<f64>| {
        (0..trials.columns.len())
            .map(|column| table::number(row.get(column).copied().unwrap_or(f64::NAN)))
            .collect()
    };
    [header].into_iter().chain(trials.rows.iter().map(row)).collect()
}
