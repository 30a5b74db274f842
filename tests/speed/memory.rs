//! The most memory that a run holds at once.

use crate::allocator;
use crate::scenes::{Scene, bodies_of, run_until};
use crate::timing::Sheet;

/// The most that some work holds at once, in MB.
pub fn peak_during(work: impl FnOnce()) -> f64 {
    allocator::counting(work);
    allocator::megabytes()[1]
}

/// The peak in MB, from reading the lab file to making a frame at `time`.
fn peak_of(scene: &Scene, time: f64) -> f64 {
    peak_during(|| {
        let mut run = scene.start();
        run_until(&mut run, time);
        bodies_of(&mut run);
    })
}

pub fn peak(sheet: &mut Sheet) {
    sheet.heading("Memory at its peak");
    for (name, scene) in [("gas", Scene::gas as fn(usize) -> Scene), ("pile", Scene::pile)] {
        let [small, long, large] =
            [(10, 2.0), (10, 20.0), (22, 2.0)].map(|(side, time)| peak_of(&scene(side), time));
        // A list doubles when it is full, so it may be up to twice as long as it needs to be.
        let finding = format!("{name}: {small:.1} MB for 1000 balls, {large:.1} MB for 10648");
        sheet.target(large < 2.0 * 10.648 * small, finding, "in step with their number");
        sheet.target(
            long < 1.1 * small,
            format!("{name}: {long:.1} MB for 1000 in a run 10 times as long"),
            "no more",
        );
    }
}
