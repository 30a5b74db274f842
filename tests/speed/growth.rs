//! How the cost of a step grows with the number of forces on single bodies, and of events.

use forcelab_sim::{Catalog, Options};

use crate::scenes::{run_until, start};
use crate::timing::{Sheet, in_turn, seconds};

/// A kind of item: its name, how many the smaller scene has, the list that holds it, and its text for one
/// body.
type Kind = (&'static str, usize, &'static str, fn(usize) -> String);

const KINDS: [Kind; 4] = [
    ("pushes", 1000, "forces", |n| format!("Push(on: \"b{n}\", force: (1, 0, 0)),")),
    ("drags", 1000, "forces", |n| format!("Drag(on: \"b{n}\", linear: 0.1),")),
    ("events", 200, "events", |n| format!("(name: \"e{n}\", when: Zero(\"b{n}.y - 5\")),")),
    ("readouts", 200, "readouts", |n| format!("(name: \"r{n}\", value: \"b{n}.y - 5\"),")),
];

/// The seconds that 120 steps take.
fn time_of(list: &str, item: fn(usize) -> String, count: usize) -> f64 {
    let bodies: String =
        (0..count).map(|n| format!("(name: \"b{n}\", shape: Point, position: ({n}, 0, 0)),")).collect();
    let text = format!("(bodies: [{bodies}], {list}: [{}])", (0..count).map(item).collect::<String>());
    let mut simulation = start(&text, &Options::default(), &Catalog::default());
    seconds(|| run_until(&mut simulation, 0.5))
}

/// Ten times as many items may cost 20 times as much, as caches fill. Quadratic growth would cost 100 times.
pub fn per_body(sheet: &mut Sheet) {
    sheet.heading("120 steps with one of these for each body, and with ten times as many bodies");
    for (name, count, list, item) in KINDS {
        let [few, many] =
            in_turn([&mut || time_of(list, item, count), &mut || time_of(list, item, 10 * count)]);
        let growth = many.over(few);
        sheet.target(growth.best < 20.0, format!("{count} {name}: {few}, then {many}: {growth}"), "20×");
    }
}
