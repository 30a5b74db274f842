//! Tables that are written as a run goes. The table of `run --csv` has one row for each sampled frame.

use std::collections::HashMap;
use std::io::Write;

use forcelab_host::Draft;
use forcelab_sdk::BodyId;
use forcelab_sim::{Description, Failure, Frame};
use forcelab_study::table::{Dialect, as_text, distinct, heading, writer};
use forcelab_wording::problem;

use crate::output::tell;

const MOTION: [&str; 6] = ["x (m)", "y (m)", "z (m)", "vx (m/s)", "vy (m/s)", "vz (m/s)"];

pub struct Table {
    writer: csv::Writer<Draft>,
    /// The bodies that have columns: those that moved at the start.
    bodies: Vec<BodyId>,
    last_step: Option<u64>,
}

impl Table {
    /// Writes the header, and the row for the start.
    pub fn new(
        draft: Draft,
        dialect: Dialect,
        description: &Description,
        first: &Frame,
    ) -> Result<Table, Failure> {
        let moving: Vec<_> = first.bodies_in_order().into_iter().filter(|view| !view.body.fixed).collect();
        let readouts =
            description.readouts.iter().map(|readout| ("readout", heading(&readout.name, &readout.unit)));
        let motion = moving
            .iter()
            .flat_map(|view| MOTION.map(|quantity| ("body", as_text(format!("{}.{quantity}", view.name)))));
        let header = ["t (s)", "energy (J)"]
            .map(|title| ("run", title.into()))
            .into_iter()
            .chain(readouts)
            .chain(motion);

        let bodies = moving.iter().map(|view| view.body.id).collect();
        let mut table = Table { writer: begin(draft, dialect)?, bodies, last_step: None };
        add_row(&mut table.writer, distinct(header))?;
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
        add_row(&mut self.writer, row)
    }

    pub fn finish(self) -> Result<(), Failure> {
        finish(self.writer)
    }

    /// After a run that has failed, keeps its rows so far, unless they would replace an older file.
    pub fn salvage(self) {
        if self.writer.get_ref().replaces_a_file() {
            tell("note", &problem!(old_table_is_kept));
        } else if let Err(failure) = self.finish() {
            tell("warning", &failure);
        }
    }
}

/// Begins a table in a file.
pub fn begin(mut draft: Draft, dialect: Dialect) -> Result<csv::Writer<Draft>, Failure> {
    draft.write_all(dialect.start()).map_err(|error| draft.failure(&error))?;
    Ok(writer(draft))
}

pub fn add_row(
    table: &mut csv::Writer<Draft>,
    row: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<(), Failure> {
    table.write_record(row).map_err(|error| table.get_ref().failure(&error))
}

/// Puts a table's file in place.
pub fn finish(table: csv::Writer<Draft>) -> Result<(), Failure> {
    match table.into_inner() {
        Ok(draft) => draft.finish(&[]),
        Err(unfinished) => {
            let error = unfinished.error().to_string();
            Err(unfinished.into_inner().get_ref().failure(&error))
        }
    }
}
