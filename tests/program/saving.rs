//! Saving a lab, and opening it again.

use forcelab_labfile::edit::{Part, Source, number, quoted, vector};
use forcelab_labfile::{Components, Desk, Flat, Model, Plot, Series, Tools, View};
use forcelab_sdk::Vec3;
use forcelab_session::{Ending, LabSource, Launch};
use forcelab_sim::{Control, Description, Frame, Options};
use pollster::FutureExt;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::launch::*;

const NAMES: [&str; 6] = ["Würfel", "a \"b\" \\ c", "x, (y) // z", "球", "bodies", "/* t"];

fn any_vector(random: &mut Pcg64) -> Vec3 {
    Vec3::from_fn(|_, _| random.random_range(-3.0..3.0))
}

/// One of the changes that the editor makes. The lab may refuse it.
fn edit(source: &mut Source, random: &mut Pcg64) {
    let names: Vec<_> = source.items("bodies").iter().filter_map(|body| body.shown("name")).collect();
    let body = Part { list: "bodies", index: random.random_range(0..source.items("bodies").len().max(1)) };
    let pair = [(); 2].map(|_| quoted(names.choose(random).map_or("", |name| name))).join(", ");
    // A plane through a region could leave its bodies no room, and such a run takes minutes.
    let shapes = [
        "Sphere(radius: 0.1)",
        "Box(size: (0.3, 0.2, 0.2))",
        "Point, fixed: true",
        "Plane(normal: (0, 1, 0))",
    ];
    let shape = shapes[..if source.items("regions").is_empty() { 4 } else { 2 }].choose(random).unwrap();
    match random.random_range(0..if names.is_empty() { 1 } else { 9 }) {
        0..=2 => drop(source.add_named(
            "bodies",
            "new",
            &format!("shape: {shape}, position: {}", vector(any_vector(random))),
        )),
        3 => source.set(&body.path("velocity"), &vector(any_vector(random))),
        4 => source.set(&body.path(["mass", "friction"].choose(random).unwrap()), &number(random.random())),
        5 => drop(source.push("forces", &format!("Spring(between: ({pair}), stiffness: \"10*pi\")"))),
        6 => drop(
            source.push("joints", &format!("{}(between: ({pair}))", ["Rod", "Rope"].choose(random).unwrap())),
        ),
        7 => source.rename(body, NAMES.choose(random).unwrap()),
        _ => drop(source.delete(body)),
    }
}

/// One of the changes that are made beside the file.
fn choose(options: &mut Options, lab: &Description, random: &mut Pcg64) {
    match (random.random_range(0..6), lab.parameters.choose(random)) {
        (0, _) => {
            let with_step = format!("rk4@{}/70", 240.0 * lab.lab_dt);
            options.solver =
                ["rapier:substeps=3", &with_step, "euler"].choose(random).map(|name| name.to_string())
        }
        (1, _) => options.dt = Some(lab.lab_dt * random.random_range(0.5..2.0)),
        (2, _) => options.seed = Some(random.random()),
        (_, Some(parameter)) => {
            let value = match &parameter.control {
                Control::Number { range: [low, high], .. } => random.random_range(*low..=*high).to_string(),
                Control::Integer { value, range: [low, _] } => random.random_range(*low..=*value).to_string(),
                Control::Switch(on) => (!on).to_string(),
                other => other.text(),
            };
            options.set.push((parameter.name.clone(), value));
        }
        _ => {}
    }
}

fn any_desk(random: &mut Pcg64) -> Desk {
    let range = random.random_bool(0.5).then(|| [-random.random::<f64>(), random.random()]);
    let plot =
        Plot { y: vec!["kinetic".into(), "2*px".into()], range, fit: Some(Model::Sine), ..Plot::default() };
    let tools = Tools {
        ruler: random.random_bool(0.5).then(|| [any_vector(random).into(), any_vector(random).into()]),
        strobe: random.random_bool(0.5).then_some(1e-7),
        components: random.random_bool(0.5).then_some(Components::Surface),
        energy_bars: random.random(),
        ..Tools::default()
    };
    let name = NAMES.choose(random).unwrap().to_string();
    let series = Series {
        name: name.clone(),
        quantity: "px".into(),
        start: -0.1,
        readings: vec![[0.0, random.random()]],
    };
    let mut desk = Desk {
        plots: vec![plot; random.random_range(0..3)],
        tools,
        measured: vec![series],
        ..Desk::default()
    };
    desk.trials.columns = vec![[name, "m/s²".into()]];
    desk.trials.rows = vec![vec![random.random::<f64>() * 1e-300], vec![]];
    desk
}

fn any_view(own: &View, random: &mut Pcg64) -> View {
    View {
        camera: random.random_bool(0.5).then(|| [any_vector(random), any_vector(random)]),
        flat: *[None, Some(Flat::Side), Some(Flat::Top)].choose(random).unwrap(),
        forces: random.random(),
        momenta: random.random(),
        plots: random.random(),
        arrow_size: random.random_range(0.1..30.0),
        ..own.clone()
    }
}

#[test]
fn any_scene_that_is_saved_opens_as_the_same_run_with_the_same_view_and_desk() {
    let mut worker = forcelab_host::launcher(PROGRAM.into()).start().unwrap();
    let bundled = worker.list().block_on().unwrap().labs.into_iter().map(|lab| lab.name);
    let names: Vec<_> = bundled.chain(std::iter::repeat_n("empty".into(), 20)).collect();
    for (seed, name) in names.iter().cycle().take(4 * names.len()).enumerate() {
        let random = &mut Pcg64::seed_from_u64(seed as u64);
        let mut launch = Launch { lab: LabSource::Named(name.clone()), options: Options::default() };
        let mut lab = worker.open(&launch).block_on().unwrap().0;
        for _ in 0..12 {
            let mut changed = launch.clone();
            // The pieces are of everyday size. Tied to one of them, a lab of atoms takes minutes to run.
            if random.random_bool(0.6) && lab.plugins.is_empty() && lab.pace() == 1.0 {
                let mut source = Source(launch.lab.text());
                edit(&mut source, random);
                changed.lab = launch.lab.with_text(source.0);
            } else {
                choose(&mut changed.options, &lab, random);
            }
            if let Ok((description, _)) = worker.open(&changed).block_on() {
                (launch, lab) = (changed, description);
            }
        }

        let (view, desk) = (any_view(&lab.view, random), any_desk(random));
        let text = launch.saved(&lab, &lab.compare, &view, &desk);
        let saved = Launch { lab: launch.lab.with_text(text.clone()), options: Options::default() };
        let [(_, before), (opened, after)] = [&launch, &saved].map(|launch| {
            let (opened, _) =
                worker.open(launch).block_on().unwrap_or_else(|failure| panic!("{failure}\n{text}"));
            let last = worker.run_to(40.0 * lab.dt, Ending::Exactly).block_on();
            // A frame lists the impacts since the one before, and the wall clock decides when that was.
            (opened, last.map(|last| Frame { impacts: Vec::new(), ..last.frame }))
        });
        assert_eq!(format!("{before:?}"), format!("{after:?}"), "seed {seed}:\n{text}");
        assert_eq!(
            (&opened.view, &opened.desk, &opened.notes),
            (&view, &desk, &lab.notes),
            "seed {seed}:\n{text}"
        );
        assert_eq!(saved.saved(&opened, &opened.compare, &view, &desk), text, "seed {seed}");
    }
}
