//! Holds a run against readings from a real experiment.

mod sheet;
mod units;

use std::path::Path;

use forcelab_host::{Ending, Launch, Runner, read_text};
use forcelab_labfile::assignment::OF_A_BODY;
use forcelab_labfile::suggest;
use forcelab_sim::Failure;

use self::sheet::Sheet;
use self::units::Dimension;
use crate::grading::formulas::Names;

/// One column of a file, matched to a body's quantity.
pub struct Measured {
    /// Such as `ball.y`.
    quantity: String,
    dimension: Dimension,
    /// Times and values, in SI units.
    readings: Vec<[f64; 2]>,
}

/// How far a run is from the readings.
pub struct Residual {
    /// How many were used.
    pub rows: usize,
    /// The root of the mean of the squared differences.
    pub rms: f64,
    /// Its SI unit.
    pub unit: &'static str,
}

impl Measured {
    /// Reads a file's column, as the quantity `BODY.QUANTITY`.
    pub fn read(path: &Path, column: &str, quantity: &str) -> Result<Measured, Failure> {
        let dimension =
            match quantity.rsplit_once('.').map(|(_, kind)| kind).filter(|kind| OF_A_BODY.contains(kind)) {
                Some("x" | "y" | "z") => Dimension::Length,
                Some("ax" | "ay" | "az") => Dimension::Acceleration,
                Some(_) => Dimension::Speed,
                None => {
                    return Err(Failure::Input(format!(
                        "`{quantity}` is not a body's quantity. Write one as `ball.y`, with any of {}.",
                        OF_A_BODY.join(" ")
                    )));
                }
            };
        let readings = Sheet::read(&read_text(path).map_err(Failure::Input)?)
            .and_then(|sheet| sheet.readings(column, dimension));
        let readings =
            readings.map_err(|why| Failure::Input(format!("cannot use {}: {why}", path.display())))?;
        Ok(Measured { quantity: quantity.into(), dimension, readings })
    }

    /// Starts a run, and holds it against each reading up to the time `end`, at that reading's own time.
    pub fn hold_against(
        &self,
        runner: &mut dyn Runner,
        launch: &Launch,
        end: f64,
    ) -> Result<Residual, Failure> {
        let readings =
            &self.readings[..self.readings.partition_point(|[time, _]| *time <= end * (1.0 + 1e-12))];
        if readings.is_empty() {
            return Err(Failure::Input(
                "no reading falls within the run. The file's times must count from the run's start.".into(),
            ));
        }
        let (lab, _) = runner.open(launch)?;
        let mut squares = 0.0;
        for &[time, value] in readings {
            let frame = runner.run_to(time, Ending::Glimpse)?.frame;
            let missing = || {
                let body = self.quantity.rsplit_once('.').map_or("", |(body, _)| body);
                Failure::Input(format!(
                    "at t = {time} s there is no body `{body}`. {}",
                    suggest(body, frame.bodies().map(|view| &*view.name))
                ))
            };
            squares +=
                (Names::new(&lab, &frame).of_a_body(&self.quantity).ok_or_else(missing)? - value).powi(2);
        }
        Ok(Residual {
            rows: readings.len(),
            rms: (squares / readings.len() as f64).sqrt(),
            unit: self.dimension.si_unit(),
        })
    }
}
