//! Planets and star clusters, beside REBOUND if the Python that `FORCELAB_PYTHON` names, or `python3`, has it.

use std::f64::consts::TAU;
use std::process::{Command, Stdio};

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::{Catalog, Frame, Options};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::memory::peak_during;
use crate::scenes::{run_until, start};
use crate::timing::{Sheet, in_turn, seconds};

const YEAR: f64 = 365.25 * 86400.0;
const SOFTENING: f64 = 0.01;

/// REBOUND's step in a cluster. It is so short that the forces which it leaves are those of the start.
const TICK: f64 = 1e-9;

/// REBOUND's answer to a task with the bodies of a frame, if it is installed.
fn rebound(mut task: Value, frame: &Frame) -> Option<Value> {
    let body = |body: &forcelab_sdk::Body| {
        Vec::from_iter([body.mass].iter().chain(&body.position).chain(&body.velocity).copied())
    };
    task["bodies"] = frame.moving.iter().map(|view| body(&view.body)).collect();
    let mut python = Command::new(std::env::var_os("FORCELAB_PYTHON").unwrap_or("python3".into()));
    python.args(["-c", include_str!("with_rebound.py")]).env("OMP_NUM_THREADS", "1");
    let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    serde_json::to_writer(std::io::BufWriter::new(child.stdin.take()?), &task).ok()?;
    serde_json::from_slice(&child.wait_with_output().ok()?.stdout).ok()
}

fn number(answer: &Value, name: &str) -> f64 {
    answer[name].as_f64().expect("the answer has that number")
}

fn vectors(answer: &Value, name: &str) -> Vec<Vec3> {
    serde_json::from_value(answer[name].clone()).expect("the answer has those vectors")
}

/// The seconds that a run takes from `from` to `until`, on one thread, and its last frame.
fn timed(text: &str, solver: &str, [from, until]: [f64; 2]) -> (f64, Frame) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    pool.install(|| {
        let mut run =
            start(text, &Options { solver: Some(solver.into()), ..Options::default() }, &Catalog::default());
        run_until(&mut run, from);
        (seconds(|| run_until(&mut run, until)), run.frame().expect("the run goes on"))
    })
}

pub fn planets(sheet: &mut Sheet) {
    sheet.heading("The outer planets for 1,000 years");
    let (lab, span) = (include_str!("../../labs/outer-planets.ron"), [0.0, 1000.0 * YEAR]);
    let first = timed(lab, "reference", [0.0; 2]).1;
    let theirs = |more: Value| {
        let mut task = json!({ "g": 6.6743e-11, "dt": 100.0 * 86400.0, "time": span[1] });
        task.as_object_mut()?.extend(more.as_object()?.clone());
        rebound(task, &first)
    };
    let places = |frame: &Frame| Vec::from_iter(frame.moving.iter().map(|view| view.body.position));
    let apart = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| (a - b).norm()).fold(0.0, f64::max);
    let energy_error = |frame: &Frame| (frame.energy_change() / frame.totals.energy()).abs();
    // IAS15 chooses all its own steps, and with so long a dt the reference does too.
    let reference = format!("reference@{}", span[1]);
    let [exact, mapped] = [&reference, "wisdom-holman"].map(|solver| timed(lab, solver, span).1);
    let tasks = [
        json!({ "integrator": "ias15" }),
        json!({ "integrator": "whfast" }),
        json!({ "integrator": "whfast", "safe_mode": 0 }),
    ];
    let [Some(ias15), Some(whfast)] = [0, 1].map(|task| theirs(tasks[task].clone())) else {
        let [slow, fast] =
            in_turn([&mut || timed(lab, &reference, span).0, &mut || timed(lab, "wisdom-holman", span).0]);
        return sheet.note(format!("reference {slow}, wisdom-holman {fast}. REBOUND is not installed"));
    };
    let time_of = |task: usize| number(&theirs(tasks[task].clone()).expect("it ran before"), "seconds");
    let [of_reference, of_ias15, of_map, of_whfast, of_unsafe] = in_turn([
        &mut || timed(lab, &reference, span).0,
        &mut || time_of(0),
        &mut || timed(lab, "wisdom-holman", span).0,
        &mut || time_of(1),
        &mut || time_of(2),
    ]);
    sheet.note(format!("REBOUND {}", ias15["version"]));
    let ratio = of_reference.over(of_ias15);
    sheet.target(
        ratio.best <= 1.0,
        format!("reference {of_reference}, IAS15 {of_ias15}: {ratio} its time"),
        "1×",
    );
    let (own, other) = (energy_error(&exact), number(&ias15, "energy_error"));
    // Both are rounding errors, which differ by a few times from one start to the next.
    let gap = apart(&places(&exact), &vectors(&ias15, "positions"));
    let finding = format!("energy off by {own:.1e}, and by {other:.1e} on IAS15. They end {gap:.1} m apart");
    sheet.target(own < 1e-14, finding, "rounding: 1e-14");

    let ratio = of_map.over(of_whfast);
    sheet.target(
        ratio.best <= 2.0,
        format!("wisdom-holman {of_map}, WHFast {of_whfast}: {ratio} its time"),
        "2×",
    );
    sheet
        .note(format!("WHFast with no state between steps {of_unsafe}: {} its time", of_map.over(of_unsafe)));
    let [own, other] =
        [places(&mapped), vectors(&whfast, "positions")].map(|ends| apart(&ends, &places(&exact)));
    sheet.target(
        own <= 1.01 * other,
        format!("positions off by {own:.3e} m, and by {other:.3e} m on WHFast"),
        "the same",
    );
}

/// A Plummer sphere of 1 kg and 1 m, cut off at 20 m, as a lab file.
fn cluster(count: usize, opening: f64) -> String {
    let mut random = Pcg64::seed_from_u64(1);
    let mut star = || {
        let radius = ((0.996 * random.random::<f64>()).powf(-2.0 / 3.0) - 1.0).powf(-0.5);
        let (z, angle) = (random.random_range(-1.0..1.0_f64), TAU * random.random::<f64>());
        let across = (1.0 - z * z).sqrt();
        let [x, y, z] = (radius * vec3(across * angle.cos(), across * angle.sin(), z)).into();
        format!("(shape: Point, mass: {}, position: ({x}, {y}, {z})),", 1.0 / count as f64)
    };
    let stars: String = (0..count).map(|_| star()).collect();
    format!(
        "(dt: 0.001, gravity: (0, 0, 0), forces: [Gravitation(g: 1, softening: {SOFTENING}, opening: {opening})], bodies: [{stars}])"
    )
}

fn accelerations(frame: &Frame) -> Vec<Vec3> {
    frame.moving.iter().map(|view| view.forces[0] / view.body.mass).collect()
}

pub fn tree(sheet: &mut Sheet) {
    const STARS: usize = 20_000;
    sheet.heading(
        "One step of a Plummer sphere of 20,000 bodies, with an rms error of at most 0.5% in the forces",
    );
    let first = timed(&cluster(STARS, 0.0), "verlet", [0.0; 2]).1;
    let exact = accelerations(&first);
    let error = |found: Vec<Vec3>| {
        let squares = found
            .iter()
            .zip(&exact)
            .map(|(found, exact)| (found - exact).norm_squared() / exact.norm_squared());
        (squares.sum::<f64>() / STARS as f64).sqrt()
    };
    let widest = |error: &dyn Fn(f64) -> Option<f64>| {
        let angles = (10..=50).rev().map(|fiftieths| f64::from(fiftieths) / 50.0);
        angles.map_while(|angle| Some((angle, error(angle)?))).find(|(_, error)| *error <= 0.005)
    };
    let own =
        widest(&|angle| Some(error(accelerations(&timed(&cluster(STARS, angle), "verlet", [0.0; 2]).1))));
    let (angle, own_error) = own.expect("a narrow angle is accurate");
    // The second step is timed, because the first has the forces at its start to find as well.
    let step = |lab: &str| timed(lab, "verlet", [0.001, 0.002]).0;
    let (few, many) = (cluster(STARS, angle), cluster(10 * STARS, angle));

    let theirs = |opening: f64| {
        let task = json!({ "g": 1, "integrator": "leapfrog", "dt": TICK, "time": TICK, "opening": opening,
            "softening": SOFTENING, "root_size": 41 });
        rebound(task, &first)
    };
    match widest(&|angle| Some(error(vectors(&theirs(angle)?, "accelerations")))) {
        None => sheet.note("REBOUND is not installed"),
        Some((their_angle, their_error)) => {
            let [ours, rebound] = in_turn([&mut || step(&few), &mut || {
                number(&theirs(their_angle).expect("it ran before"), "seconds")
            }]);
            let ratio = rebound.over(ours);
            sheet.target(
                ratio.best >= 2.0,
                format!("{ours}, REBOUND's tree {rebound}: {ratio} its speed"),
                "2×",
            );
            sheet.note(format!(
                "its opening angle is {their_angle}, with an error of {:.2}%",
                100.0 * their_error
            ));
        }
    }
    sheet.note(format!("our opening angle is {angle}, with an error of {:.2}%", 100.0 * own_error));
    let [small, large] = in_turn([&mut || step(&few), &mut || step(&many)]);
    let growth = large.over(small);
    sheet.target(
        growth.best <= 15.0,
        format!("ten times the bodies: {small}, then {large}: {growth}"),
        "15×",
    );
    let [small, large] = [&few, &many].map(|lab| peak_during(|| _ = step(lab)));
    let finding = format!("memory at its peak: {small:.1} MB, then {large:.1} MB: {:.2}×", large / small);
    sheet.target(large <= 11.0 * small, finding, "11×");
}
