//! A comparison for other programs. Scripts depend on these names.

use forcelab_sim::Failure;
use forcelab_study::structure::{Map, Results, Structure};
use forcelab_study::table::{Dialect, as_text};
use forcelab_study::{Comparison, Entrant, Rung, Scoreboard, Stability, Standing, Sweep};
use forcelab_wording::Problem;
use serde_json::{Value, json};

/// The columns of the CSV, each with its key in the JSON.
const COLUMNS: [(&str, &str); 13] = [
    ("solver", "name"),
    ("run", "run"),
    ("dt (s)", "dt"),
    ("error (m)", "error"),
    ("diverges at (s)", "diverges_at"),
    ("energy drift (J)", "energy_drift"),
    ("force evaluations", "force_evaluations"),
    ("step time (s)", "step_seconds"),
    ("order", "order"),
    ("largest stable dt (s)", "largest_stable_dt"),
    ("unmatched bodies", "unmatched"),
    ("failure", "failure"),
    ("tolerance", "tolerance"),
];

/// The part of the JSON that `compare` shares with a comparison in the window.
pub fn board(board: &Scoreboard) -> Value {
    let solver = |(entrant, standing): (&Entrant, Standing)| {
        let [energy, momentum, angular_momentum] = entrant.drifts();
        json!({
            "name": entrant.choice.to_string(),
            "dt": Some(entrant.dt).filter(|dt| *dt > 0.0),
            "error": standing.error,
            "error_with_spot_checks": standing.worst,
            "resolved": standing.is_resolved,
            "rank": standing.rank,
            "diverges_at": standing.diverges_at,
            "energy_drift": energy,
            "momentum_drift": momentum,
            "angular_momentum_drift": angular_momentum,
            "force_evaluations": entrant.force_evaluations,
            "step_seconds": entrant.step_seconds,
            "implicit_kick": entrant.has_implicit_kick,
            "divided_steps": entrant.divided_steps,
            "unmatched": entrant.strangers,
            "failure": entrant.failure.as_ref().map(Problem::to_string),
        })
    };
    let (reference, horizon) = (&board.reference, board.reference.horizon());
    json!({
        "solvers": board.entrants.iter().zip(board.standings()).map(solver).collect::<Value>(),
        "reference": {
            "starts_at": reference.span[0],
            "ends_at": reference.end(),
            "doubt": reference.doubt(horizon),
            "resolution": reference.resolution(horizon),
            "extent": reference.extent(),
            "failure": reference.failure.as_ref().map(Problem::to_string),
        },
        "verdict": board.verdict(),
        "notes": board.notes(),
    })
}

pub fn json(comparison: &Comparison) -> Value {
    let mut all = board(&comparison.board);
    all["time"] = json!(comparison.time);
    all["reference"]["runs"] = json!(comparison.reference_runs.each_ref().map(ToString::to_string));
    for (index, track) in comparison.tracks.iter().enumerate() {
        all["solvers"][index]["distances"] = json!(track.distances);
    }
    for (index, Sweep { rungs, order, stability, order_errors, .. }) in comparison.sweeps.iter().enumerate() {
        let rung = |rung: &Rung| {
            json!({
                "dt": rung.dt, "tolerance": rung.tolerance, "until": rung.until, "error": rung.error,
                "stable": rung.is_stable, "divided": rung.last().is_divided,
                "force_evaluations": rung.last().force_evaluations, "step_seconds": rung.last().step_seconds,
            })
        };
        let solver = &mut all["solvers"][index];
        solver["order"] = json!(order.as_ref().ok().map(|order| order.value));
        solver["order_dt"] = json!(order.as_ref().ok().map(|order| order.steps));
        solver["order_until"] = json!(order.as_ref().ok().map(|order| order.until));
        solver["order_errors"] = json!(order_errors);
        solver["largest_stable_dt"] = json!(stability.step());
        solver["stability_limit_found"] = json!(matches!(stability, Stability::UpTo(_)));
        solver["convergence"] = rungs.iter().map(rung).collect();
    }
    if let Some(Structure { solvers, route, .. }) = &comparison.structure {
        all["structure"] = json!({
            "forward_and_back": { "own_lab": route.is_own_lab, "time": route.time },
            "real_parts": Map::real_parts(),
            "imaginary_parts": Map::imaginary_parts(),
        });
        for (index, results) in solvers.iter().enumerate() {
            all["solvers"][index]["structure"] = structure(results);
        }
    }
    all
}

fn structure(results @ Results { reversal, patch, map, .. }: &Results) -> Value {
    json!({
        "forward_and_back": reversal.as_ref().ok().map(|reversal| reversal.miss()),
        "area_ratio": patch.as_ref().ok().map(|patch| patch.area_ratio()),
        "stability": map.iter().flatten().next().map(|map| {
            json!({ "undamped_limit": map.undamped, "critical_limit": map.critical, "growths": map.growths })
        }),
        "failure": results.failure().map(Problem::to_string),
    })
}

/// A row for each solver at its own step, and then one for each run of its sweep.
pub fn csv(comparison: &Comparison, dialect: Dialect) -> Result<Vec<u8>, Failure> {
    let mut rows = vec![COLUMNS.map(|(title, _)| title.to_string())];
    for solver in json(comparison)["solvers"].as_array().into_iter().flatten() {
        let sweep = solver["convergence"].as_array().into_iter().flatten().map(|run| (run, "convergence"));
        for (run, kind) in [(solver, "own step")].into_iter().chain(sweep) {
            let mut run = run.clone();
            (run["name"], run["run"]) = (solver["name"].clone(), json!(kind));
            rows.push(COLUMNS.map(|(_, key)| cell(&run[key])));
        }
    }
    dialect.to_csv(rows.into_iter().map(Vec::from))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text.clone()),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join("; "),
        number => number.to_string(),
    }
}
