//! The plugin labs, and the boundary that they are called through.

use std::path::Path;
use std::rc::Rc;

use forcelab_rapier::Native;
use forcelab_sdk::{Body, Lab, Vec3};
use forcelab_session::{Ending, LabSource, Launch};
use forcelab_sim::{Catalog, Drawing, Frame, Maker, Options, Simulation};
use pollster::FutureExt;

use crate::scenes::{DT, bodies_of, run_until, start};
use crate::timing::{Sheet, in_turn, seconds, together};

fn options(dt: Option<f64>, values: &[(&str, &str)]) -> Options {
    let set = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Options { dt, set, ..Options::default() }
}

/// A bundled lab, whose plugin is called directly.
fn direct(lab: &str, options: &Options) -> Simulation {
    fn maker<T: Lab + Default + 'static>() -> Maker {
        Maker::Lab(Rc::new(|| Ok(Box::new(T::default()))))
    }
    let mut catalog = Catalog::default();
    for maker in [
        maker::<forcelab_boids::Boids>(),
        maker::<forcelab_spray::Spray>(),
        maker::<forcelab_magnets::Magnets>(),
    ] {
        catalog.add(maker).expect("the plugin is sound");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../labs/{lab}.ron"));
    start(&std::fs::read_to_string(path).expect("the lab is bundled"), options, &catalog)
}

fn frame(run: &mut Simulation) -> Frame {
    run.frame().expect("the run goes on")
}

pub fn boids(sheet: &mut Sheet) {
    // The lab shortens a large flock's sight, so that a boid has about as many neighbours in any.
    sheet.heading("Boids at one density, for 1 s");
    let step_of = |count: &str| {
        let mut run = direct("boids", &options(Some(DT), &[("count", count)]));
        seconds(|| run_until(&mut run, 1.0)) * DT
    };
    let [few, many] = in_turn([&mut || step_of("1000"), &mut || step_of("10000")]);
    let growth = many.over(few);
    sheet.target(growth.best <= 12.0, format!("{few} a step for 1000, {many} for 10000: {growth}"), "12×");
}

fn droplets_of(run: &mut Simulation) -> Vec<Vec3> {
    let dots = frame(run).drawings.into_iter().flat_map(|drawing| match drawing {
        Drawing::Dots(dots) => dots,
        _ => Vec::new(),
    });
    dots.map(|dot| Vec3::from(dot.center.map(f64::from))).collect()
}

pub fn droplets(sheet: &mut Sheet) {
    const BORN_A_STEP: usize = 100;
    const STEPS: usize = 20;
    sheet.heading("20000 droplets. Rapier's are balls that pass through each other, as ours do");
    let flowing = || {
        let mut run = direct("spray", &options(Some(DT), &[("rate", "6000"), ("lifetime", "3.34")]));
        run_until(&mut run, 4.0);
        run
    };
    // The oldest droplets come first, so a step later each is `BORN_A_STEP` places nearer the front.
    let mut run = flowing();
    let (room, before) = (bodies_of(&mut run), droplets_of(&mut run));
    run_until(&mut run, 4.0 + DT);
    let ball = |(from, to): (&Vec3, Vec3)| {
        Body::sphere(0.002).with_mass(4e-5).with_restitution(0.15).at(to).with_velocity((to - from) / DT)
    };
    let balls: Vec<_> = before[BORN_A_STEP..].iter().zip(droplets_of(&mut run)).map(ball).collect();

    let [ours, theirs] = in_turn([
        &mut || {
            run = flowing();
            seconds(|| run_until(&mut run, 4.0 + STEPS as f64 * DT)) / STEPS as f64
        },
        &mut || {
            let bodies = balls.iter().chain(&room).copied();
            let mut native =
                Native::new(bodies, Vec3::y() * -9.81, DT).with_length_unit(0.004).without_mutual_contact();
            // Rapier's first step builds its trees, and is not timed.
            native.step();
            seconds(|| (0..STEPS).for_each(|_| native.step())) / STEPS as f64
        },
    ]);
    let (ratio, places) = (theirs.over(ours), droplets_of(&mut run));
    let finding =
        format!("{ours} a step for {}, Rapier {theirs} for {}: {ratio} its speed", places.len(), balls.len());
    sheet.target(ratio.best >= 20.0, finding, "20×");
    let is_in_a_wall =
        |place: &&Vec3| room.iter().any(|body| body.fixed && body.distance_to(**place).0 < -1e-6);
    let lost = places.iter().filter(is_in_a_wall).count();
    sheet.target(lost == 0, format!("{lost} of ours are inside a wall"), "none");
}

pub fn boundary(sheet: &mut Sheet) {
    const SLICES: usize = 20;
    sheet.heading("A lab in a worker, loaded from its library, beside the same lab called directly");
    let launcher = forcelab_host::launcher(env!("CARGO_BIN_EXE_forcelab").into());
    let labs = [
        ("magnets", ("autoplay", "true"), 120.0),
        ("spray", ("autoplay", "true"), 10.0),
        ("boids", ("count", "1000"), 5.0),
    ];
    for (lab, values, until) in labs {
        let launch = Launch { lab: LabSource::Named(lab.into()), options: options(None, &[values]) };
        let (mut are_alike, mut best) = (true, [[f64::INFINITY; SLICES]; 2]);
        // The difference is small, so the two take turns within each run, and make a frame each time.
        let [directly, in_worker] = together(|| {
            let (mut run, mut worker) =
                (direct(lab, &launch.options), launcher.start().expect("a worker starts"));
            worker.open(&launch).block_on().expect("the lab starts");
            let (mut totals, [mut here, mut there]) = ([0.0; 2], <[Frame; 2]>::default());
            for slice in 0..SLICES {
                let time = until * (slice + 1) as f64 / SLICES as f64;
                let times = [
                    seconds(|| {
                        run_until(&mut run, time);
                        here = frame(&mut run);
                    }),
                    seconds(|| {
                        there =
                            worker.run_to(time, Ending::Exactly).block_on().expect("the run goes on").frame
                    }),
                ];
                for ((total, best), time) in totals.iter_mut().zip(&mut best).zip(times) {
                    (*total, best[slice]) = (*total + time, best[slice].min(time));
                }
                are_alike &= here.hash() == there.hash();
            }
            totals
        });
        // The two may be on different cores, and seldom is either quiet for a whole run. So each
        // slice counts with its own best time.
        let (mut ratio, [here, there]) =
            (in_worker.over(directly), best.map(|best| best.iter().sum::<f64>()));
        ratio.best = there / here;
        sheet.target(ratio.best < 1.05, format!("{lab}: {there:.3} s beside {here:.3} s: {ratio}"), "1.05×");
        sheet.target(are_alike, format!("{lab}: both pass through the same states"), "the same bits");
    }
}
