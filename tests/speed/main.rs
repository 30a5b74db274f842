//! Times Forcelab beside its baselines, and checks its accuracy in the same run.
//!
//! `cargo bench --bench speed` runs every trial, and `-- gas pile` only those. The exit status is
//! 1 if a target is missed.

mod allocator;
mod course;
mod crowds;
#[cfg(feature = "viewer")]
mod drawing;
mod forces;
mod growth;
mod hard_scenes;
mod labs;
mod loading;
mod marking;
mod memory;
mod n_body;
mod python;
mod scenes;
mod timing;

use std::process::ExitCode;

use crate::timing::Sheet;

type Trial = (&'static str, fn(&mut Sheet));

const TRIALS: &[Trial] = &[
    ("gas", crowds::gas),
    ("pile", crowds::pile),
    ("boxes", crowds::boxes),
    ("pyramid", crowds::pyramid),
    ("joints", hard_scenes::joints),
    ("real-time", hard_scenes::real_time),
    ("course", course::labs),
    ("pairs", forces::all_pairs),
    ("typed", forces::typed_pairs),
    ("kepler", forces::kepler),
    ("planets", n_body::planets),
    ("tree", n_body::tree),
    ("boids", labs::boids),
    ("droplets", labs::droplets),
    ("boundary", labs::boundary),
    ("memory", memory::peak),
    ("growth", growth::per_body),
    ("loading", loading::growth),
    ("marking", marking::hand_ins),
    ("python", python::plugins),
    #[cfg(feature = "viewer")]
    ("drawing", drawing::balls),
];

fn main() -> ExitCode {
    // SAFETY: no other thread has been started yet.
    unsafe { forcelab_host::prepare_environment(None) };
    // Cargo adds `--bench`.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<&str> = TRIALS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: there is no trial `{unknown}`. There are: {}.", names.join(", "));
        return ExitCode::from(2);
    }
    println!("Each time is the best of five runs. After a ratio come the least and greatest of the five.");
    let mut sheet = Sheet::default();
    for (_, trial) in
        TRIALS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        trial(&mut sheet);
    }
    println!("\nTargets missed: {}", sheet.missed);
    ExitCode::from(u8::from(sheet.missed > 0))
}
