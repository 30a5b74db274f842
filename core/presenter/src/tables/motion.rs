//! The readouts, each body's motion, and the events.

use forcelab_sdk::Vec3;
use forcelab_sim::figures::significant;
use forcelab_sim::{BodyView, Occurrence};
use forcelab_wording::{text, words};

use crate::playback::Run;
use crate::scene::{View, bodies};

/// This many of the latest events are listed.
const MOST_EVENTS: usize = 12;

/// The name and the value of each readout, and the textbook's value if the lab gives one.
pub fn readouts(run: &Run) -> Vec<(String, String, Option<String>)> {
    let rows = run.description.show_readouts(run.frame(), 4).into_iter();
    rows.map(|(name, value, expected)| (words(&run.description.say(name)), value, expected)).collect()
}

/// The headings, and then each body's name, mass, velocity, momentum and kinetic energy. Vectors are shown
/// by their component along `axis`, or by their size if there is none.
pub fn motion(run: &Run, view: &View, axis: Option<usize>) -> Vec<[String; 5]> {
    let (frame, totals) = (run.frame(), run.frame().totals);
    let part = |vector: Vec3| axis.map_or(vector.norm(), |axis| vector[axis]);
    let mass: f64 = frame.moving.iter().map(|view| view.body.mass).sum();
    // A value below its column's floor is rounding error.
    let (momentum, [low, high]) = (run.recent.largest_momentum, run.recent.energy_range);
    let floors = [0.0, 1e-9 * momentum / mass, 1e-9 * momentum, 1e-12 * (high - low)];
    let row = |name: String, values: [f64; 4]| {
        let [m, v, p, kinetic] = std::array::from_fn(|column| {
            significant(if values[column].abs() < floors[column] { 0.0 } else { values[column] }, 4)
        });
        [name, m, v, p, kinetic]
    };
    let kinetic = text!(column_kinetic) + "\nJ";
    let mut rows = vec![["", "m\nkg", "v\nm/s", "p\nkg·m/s", &kinetic].map(String::from)];
    for BodyView { name, body, .. } in bodies::listed(frame, view.selected) {
        let values = [body.mass, part(body.velocity), part(body.velocity * body.mass), body.kinetic_energy()];
        let [velocity, momentum] =
            [bodies::VELOCITY, bodies::MOMENTUM].map(|parts| parts[axis.map_or(0, |axis| axis + 1)]);
        let mut cells = row(run.description.say(name), values);
        for (cell, part) in cells[1..].iter_mut().zip(["mass", velocity, momentum, "kinetic"]) {
            if !run.description.reveals_any(name, &[part]) {
                *cell = "?".into();
            }
        }
        rows.push(cells);
    }
    if frame.moving.len() > 1 && !run.description.has_mystery() {
        rows.push(row(
            text!(all_bodies),
            [mass, part(totals.momentum / mass), part(totals.momentum), totals.kinetic],
        ));
    }
    rows
}

/// An event that has happened.
pub struct Event {
    /// Its name and its time.
    pub text: String,
    /// The readouts at that time, one to a line.
    pub readouts: String,
}

/// The latest events up to the time that is shown.
pub fn events(run: &Run) -> Vec<Event> {
    let past = &run.reel.events[..run.reel.events.partition_point(|event| event.time <= run.frame().time)];
    let event = |Occurrence { name, time, readouts, .. }: &Occurrence| {
        let values = run.description.readouts.iter().zip(readouts).enumerate();
        let values =
            values.filter(|(index, _)| run.description.reveals_readout(*index)).map(|(_, pair)| pair);
        let lines: Vec<_> = values
            .map(|(readout, value)| {
                format!("{}: {}", run.description.say(&readout.name), readout.show(*value, 5))
            })
            .collect();
        Event {
            text: text!(event_at, time = significant(*time, 6), name = run.description.say(name)),
            readouts: lines.join("\n"),
        }
    };
    past[past.len().saturating_sub(MOST_EVENTS)..].iter().map(event).collect()
}
