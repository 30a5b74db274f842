//! The most memory that a run holds at once.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

use crate::scenes::{Scene, bodies_of, run_until};
use crate::timing::Sheet;

/// The system's allocator, which counts only while it is asked to, so that it slows no other trial.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static IS_ON: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

fn count(change: isize) {
    if IS_ON.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// In MB: from reading the lab file to making a frame at `time`.
fn peak_of(scene: &Scene, time: f64) -> f64 {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_ON.store(true, Relaxed);
    let mut run = scene.start();
    run_until(&mut run, time);
    bodies_of(&mut run);
    IS_ON.store(false, Relaxed);
    PEAK.load(Relaxed) as f64 / 1e6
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
