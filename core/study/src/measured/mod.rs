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

use forcelab_host::{Ending, Launch, Runner};
use forcelab_labfile::Series;
use forcelab_sim::{Failure, Probe};
use unicode_normalization::UnicodeNormalization;

pub use self::book::Book;

/// A text in lower case, with one spelling for signs that look alike.
fn plain(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase().replace('−', "-")
}

/// How far a run is from some readings.
#[derive(Clone, Debug)]
pub struct Residual {
    /// For each reading that was used: the run's time, the reading, and what the run gives.
    pub points: Vec<[f64; 3]>,
    /// The root of the mean of the squared differences.
    pub rms: f64,
    /// Its SI unit.
    pub unit: String,
}

/// Starts a run, and holds it against each reading up to the time `end`, at that reading's own time.
/// `goes_on` is asked before each whether the result is still wanted.
pub fn hold_against(
    series: &Series,
    runner: &mut dyn Runner,
    launch: &Launch,
    end: f64,
    goes_on: &dyn Fn() -> bool,
) -> Result<Residual, Failure> {
    let (lab, first) = runner.open(launch)?;
    let quantity = &series.quantity;
    let probe = Probe::new(quantity, &lab, lab.plugins.is_empty().then_some(&first))
        .map_err(|fault| Failure::Input(format!("readings cannot be matched to `{quantity}`. {fault}")))?;
    let mut points = Vec::new();
    let readings = series.readings.iter().map(|[time, value]| [time - series.start, *value]);
    for [time, value] in
        readings.filter(|[time, _]| (0.0..=end * (1.0 + 1e-12)).contains(time)).take_while(|_| goes_on())
    {
        let frame = runner.run_to(time, Ending::Glimpse)?.frame;
        if frame.is_over {
            break;
        }
        let own = probe.value(&frame);
        if own.is_nan() {
            return Err(Failure::Input(format!(
                "at t = {time} s the run has no `{quantity}`. Check the body's name."
            )));
        }
        points.push([time, value, own]);
    }
    if points.is_empty() {
        return Err(Failure::Input(
            "no reading falls within the run. Give the time on the file's clock at which the run starts."
                .into(),
        ));
    }
    let squares: f64 = points.iter().map(|[_, value, own]| (own - value).powi(2)).sum();
    Ok(Residual { rms: (squares / points.len() as f64).sqrt(), points, unit: probe.unit })
}
