//! CSV. That of `run` has one row per sampled frame, and is written as the run goes.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use forcelab_sdk::BodyId;
use forcelab_sim::{Description, Failure, Frame};
use forcelab_study::table::{as_text, heading};

const MOTION: [&str; 6] = ["x (m)", "y (m)", "z (m)", "vx (m/s)", "vy (m/s)", "vz (m/s)"];

pub struct Table {
    path: PathBuf,
    writer: csv::Writer<File>,
    /// The bodies that have columns: those that moved at the start.
    bodies: Vec<BodyId>,
    last_step: Option<u64>,
}

impl Table {
    /// Writes the header, and the row for the start.
    pub fn create(path: &Path, description: &Description, first: &Frame) -> Result<Table, Failure> {
        let writer = csv::Writer::from_path(path).map_err(|error| {
            Failure::Input(format!(
                "cannot write {}: {error}. Choose a folder that exists and can be written to.",
                path.display()
            ))
        })?;
        let moving: Vec<_> = first.bodies_in_order().into_iter().filter(|view| !view.body.fixed).collect();
        let readouts = description.readouts.iter().map(|readout| heading(&readout.name, &readout.unit));
        let motion =
            moving.iter().flat_map(|view| MOTION.map(|quantity| format!("{}.{quantity}", view.name)));
        let header = ["t (s)", "energy (J)"].map(String::from).into_iter().chain(readouts).chain(motion);

        let bodies = moving.iter().map(|view| view.body.id).collect();
        let mut table = Table { path: path.to_path_buf(), writer, bodies, last_step: None };
        table.writer.write_record(header.map(as_text)).map_err(|error| table.failed(error))?;
        table.add(first)?;
        Ok(table)
    }

    /// Adds a row, unless this step has one. The cells of a body that has gone are left empty.
    pub fn add(&mut self, frame: &Frame) -> Result<(), Failure> {
        if self.last_step.replace(frame.steps) == Some(frame.steps) {
            return Ok(());
        }
        let present: HashMap<_, _> = frame.moving.iter().map(|view| (view.body.id, &view.body)).collect();
        let motion = self.bodies.iter().flat_map(|id| {
            let body = present.get(id);
            (0..6).map(move |column| body.map(|body| [body.position, body.velocity][column / 3][column % 3]))
        });
        let numbers =
            [frame.time, frame.totals.energy()].into_iter().chain(frame.readouts.iter().copied()).map(Some);
        let row =
            numbers.chain(motion).map(|number| number.map_or(String::new(), |number| format!("{number:?}")));
        self.writer.write_record(row).map_err(|error| self.failed(error))
    }

    pub fn finish(mut self, last: &Frame) -> Result<(), Failure> {
        self.add(last)?;
        self.writer.flush().map_err(|error| self.failed(error))
    }

    fn failed(&self, error: impl std::fmt::Display) -> Failure {
        Failure::Run(format!(
            "cannot write {}: {error}. Check that the disk is not full.",
            self.path.display()
        ))
    }
}
