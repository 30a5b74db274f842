//! The bundled lab files agree with their own formulas, wherever their sliders stand.

use forcelab_labfile::Document;
use forcelab_sim::{Control, Options};

use crate::rig::*;

/// Every lab that has a topic and is not a lesson.
fn labs() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../labs")).unwrap();
    let files = folder.flatten().map(|entry| entry.path()).filter(|path| path.is_file());
    let names = files.map(|path| path.file_stem().unwrap().display().to_string());
    let has_topic = |name: &String| Document::read("lab.ron", &text_of(name)).unwrap().topic().is_some();
    let labs: Vec<_> = names.filter(|name| !name.starts_with("lesson-")).filter(has_topic).collect();
    assert!(labs.len() >= 50, "{labs:?}");
    labs
}

/// Each readout must agree with its formula to a relative `tolerance`. Near zero the error is measured
/// against 1 in the readout's unit. If all that the lab expects in that unit is smaller, as the force on an
/// electron is, the error is measured against the largest expected value.
fn agrees(lab: &str, options: &Options, tolerance: f64) {
    let mut rig = Rig::new(&text_of(lab), options);
    let description = rig.simulation.description().clone();
    assert!(
        rig.frame.warnings.is_empty() && description.notes.contains("**Predict:**"),
        "{lab}: {:?}",
        rig.frame.warnings
    );
    let mut samples = Vec::new();
    for fraction in [0.13, 0.41, 0.93] {
        rig = rig.until(fraction * description.duration.min(5.0));
        assert!(rig.frame.expected.iter().any(Option::is_some));
        let values = rig.frame.readouts.iter().zip(&rig.frame.expected);
        for (readout, (&value, expected)) in description.readouts.iter().zip(values) {
            samples.extend(expected.map(|expected| (readout, value, expected)));
        }
    }
    // What holds only on average has a test of its own.
    samples.retain(|(readout, ..)| readout.name != "impact rate" && !readout.name.ends_with("(mean)"));
    for (readout, value, expected) in &samples {
        let alike = samples.iter().filter(|(other, ..)| other.unit == readout.unit);
        let largest = alike.map(|(.., expected)| expected.abs()).fold(0.0, f64::max);
        let scale = if largest == 0.0 { 1.0 } else { expected.abs().max(largest.min(1.0)) };
        assert!(
            (value - expected).abs() <= tolerance * scale,
            "{lab} {:?}, {}: {value} is not {expected}",
            options.set,
            readout.name
        );
    }
}

#[test]
fn each_lab_as_it_opens_agrees_to_one_percent() {
    labs().iter().for_each(|lab| agrees(lab, &Options::default(), 0.01));
}

#[test]
fn each_formula_holds_at_both_ends_of_each_slider() {
    for lab in &labs() {
        let opened = Rig::new(&text_of(lab), &Options::default()).simulation.description().clone();
        for slider in &opened.parameters {
            let ends = match slider.control {
                Control::Number { range, .. } => range,
                Control::Integer { range, .. } => range.map(f64::from),
                _ => panic!("{lab} has something other than a slider"),
            };
            for end in ends {
                let (solver, dt) = match lab.as_str() {
                    "gas" | "piston" | "brownian-motion" => ("verlet", opened.dt),
                    "three-body" | "orbit" => ("reference", 0.1),
                    _ => ("rk4", opened.dt.min(0.001)),
                };
                agrees(
                    lab,
                    &Options { set: vec![(slider.name.clone(), end.to_string())], ..options(solver, dt) },
                    0.01,
                );
            }
        }
    }
}

#[test]
fn gas_has_the_impact_rate_of_kinetic_theory() {
    let rig = run(&text_of("gas"), "verlet", 60.0, 1.0 / 60.0);
    near(rig.readout("impact rate") / rig.frame.expected[1].unwrap(), 1.0, 0.04);
    assert!(rig.drift() < 1e-12);
}

/// Chenciner and Montgomery (2000) give the period.
#[test]
fn figure_of_eight_closes() {
    near_vector(
        run(&text_of("three-body"), "rk4", 6.32591398, DT).body("a").position,
        [0.97000436, -0.24308753, 0.0],
        1e-6,
    );
}
