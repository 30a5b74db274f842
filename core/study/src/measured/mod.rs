//! Holds a run against readings from a real experiment.
//!
//! - A `book` is a file, with one or more tables in it.
//! - A `sheet` is one table, and gives a column's readings.
//! - `cells` parts its lines, `header` says what each column is, and `units` converts them.

mod book;
mod cells;
mod header;
mod sheet;
mod units;

use forcelab_labfile::Series;
use forcelab_session::{Ending, Launch, Worker};
use forcelab_sim::{Failure, Probe};
use forcelab_wording::problem;

pub use self::book::Book;

/// How far a run is from some readings.
#[derive(Clone, Debug)]
pub struct Residual {
    /// For each reading that was used: the run's time, the reading, and what the run gives.
    pub points: Vec<[f64; 3]>,
    /// The root of the mean of the squared differences.
    pub rms: f64,
    /// The quantity's SI unit.
    pub unit: String,
}

/// Starts a run, and holds it against each reading up to the time `end`, at that reading's own time.
pub async fn hold_against(
    series: &Series,
    worker: &mut Worker,
    launch: &Launch,
    end: f64,
) -> Result<Residual, Failure> {
    let (lab, first) = worker.open(launch).await?;
    let quantity = &series.quantity;
    let probe = Probe::new(quantity, &lab, lab.plugins.is_empty().then_some(&first))
        .map_err(|fault| Failure::Input(problem!(readings_do_not_match, quantity, fault)))?;
    let mut points = Vec::new();
    let readings = series.readings.iter().map(|[time, value]| [time - series.start, *value]);
    for [time, value] in readings.filter(|[time, _]| (0.0..=end * (1.0 + 1e-12)).contains(time)) {
        let frame = worker.run_to(time, Ending::Glimpse).await?.frame;
        if frame.is_over {
            break;
        }
        let own = probe.value(&frame);
        if own.is_nan() {
            return Err(Failure::Input(problem!(run_lacks_quantity, time, quantity)));
        }
        points.push([time, value, own]);
    }
    if points.is_empty() {
        return Err(Failure::Input(problem!(no_reading_in_run)));
    }
    let squares: f64 = points.iter().map(|[_, value, own]| (own - value).powi(2)).sum();
    Ok(Residual { rms: (squares / points.len() as f64).sqrt(), points, unit: probe.unit })
}
