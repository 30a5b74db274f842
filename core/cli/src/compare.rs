//! `forcelab compare`.

use std::time::{Duration, Instant};

use forcelab_host::Draft;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_sim::figures::plain;
use forcelab_study::{Comparison, Plan};
use forcelab_wording::{Problem, problem, text};
use pollster::FutureExt;

use crate::arguments::Compare;
use crate::launching::demonstration;
use crate::output::{columns, print, progress_bar, warn_of};
use crate::overwriting::Outputs;
use crate::scores;
use crate::series::Series;

/// Work that takes longer than this gets a progress bar.
const LONG: Duration = Duration::from_millis(700);

pub fn compare(launcher: &Launcher, arguments: &Compare, outputs: &Outputs) -> Result<(), Failure> {
    let Compare {
        lab,
        time,
        converge,
        structure,
        html,
        csv,
        trajectories,
        energies,
        every,
        spreadsheet,
        json,
    } = arguments;
    let plan = Plan {
        launch: lab.launch_for_any(launcher)?,
        solvers: lab.solver.clone(),
        time: *time,
        sweeps: *converge || html.is_some(),
        tests_structure: *structure || html.is_some(),
        finds_sections: html.is_some(),
    };
    outputs.spare_parameters(launcher, &plan.launch)?;
    let (html, csv) =
        (html.as_deref().map(Draft::new).transpose()?, csv.as_deref().map(Draft::new).transpose()?);
    let series = Series::new([trajectories, energies].map(Option::as_deref), spreadsheet.dialect())?;
    let times = series.times(launcher, &plan, *every)?;
    let comparison = run(launcher, &plan)?;

    print(&if *json { scores::json(&comparison).to_string() } else { text(&comparison) })?;
    html.map(|page| page.finish(forcelab_study::page(&comparison).as_bytes())).transpose()?;
    csv.map(|table| table.finish(&scores::csv(&comparison, spreadsheet.dialect())?)).transpose()?;
    series.write(&comparison, launcher, &plan.launch, &times)?;
    match comparison.board.entrants.iter().all(|entrant| entrant.failure.is_some()) {
        true => Err(Failure::Run(problem!(no_solver_finished))),
        false => Ok(()),
    }
}

/// Compares the usual solvers on one lab, for someone who cannot have a window.
pub fn demonstrate(launcher: &Launcher) -> Result<(), Failure> {
    let plan = Plan {
        launch: demonstration(),
        solvers: Vec::new(),
        time: None,
        sweeps: false,
        tests_structure: false,
        finds_sections: false,
    };
    print(&format!("forcelab compare {}\n\n{}", plan.launch.lab.name(), text(&run(launcher, &plan)?)))
}

fn run(launcher: &Launcher, plan: &Plan) -> Result<Comparison, Failure> {
    let (bar, started) = (progress_bar(1000, "{bar:30} {percent:>3}% {elapsed} {wide_msg}"), Instant::now());
    let comparison = plan
        .run(launcher, &mut |done, doing| {
            if started.elapsed() > LONG {
                bar.set_position((1000.0 * done) as u64);
                bar.set_message(doing.to_string());
            }
        })
        .block_on()?;
    drop(bar);
    warn_of(&comparison.warnings);
    Ok(comparison)
}

fn text(comparison: &Comparison) -> String {
    let Comparison { description, board, time, .. } = comparison;
    let is_too_long = board.reference.end() == Some(0.0) && board.reference.failure.is_none();
    let advice = is_too_long.then(|| text!(advice_shorter_time));
    let parts = [
        format!("{}: {} s against the reference\n", description.title, plain(*time)),
        columns(board.table(true)),
        columns(comparison.sweep_table()),
        [board.verdict()]
            .into_iter()
            .chain(advice)
            .chain(comparison.remarks().iter().map(Problem::to_string))
            .chain(board.notes())
            .collect::<Vec<_>>()
            .join("\n"),
        comparison.structure.as_ref().map_or(String::new(), |tests| {
            let words =
                tests.methods().into_iter().chain(tests.remarks().into_iter().map(|it| it.to_string()));
            format!("\n{}\n{}", columns(tests.table()), words.collect::<Vec<_>>().join("\n"))
        }),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
