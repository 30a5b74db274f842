//! The C header against the Rust side, and plugins that are built with it.

use std::mem::offset_of;

use forcelab_sdk::abi::*;
use forcelab_sdk::hosting::{Conditions, Mark, MarkKind, Section};
use forcelab_sdk::prelude::*;

use crate::launch::*;

const EXAMPLE: &str = include_str!("../../core/sdk/examples/trap.c");

/// A folder with `plugin.so` in it, unless there is no C compiler.
fn built(source: &str) -> Option<Folder> {
    built_with(include_str!("../../core/sdk/include/forcelab.h"), source)
}

pub fn built_with(header: &str, source: &str) -> Option<Folder> {
    let folder = Folder::new().with("plugin.c", source).with("forcelab.h", header);
    let flags = "-std=c11 -Wall -Wextra -Wpedantic -Werror -shared -fPIC plugin.c -o plugin.so";
    let Ok(output) = folder.command_of("cc".as_ref(), flags).output() else {
        skip("it needs a C compiler called `cc`");
        return None;
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(folder)
}

/// The number inside a constant whose field is private.
fn number_in(constant: impl std::fmt::Debug) -> usize {
    format!("{constant:?}").chars().filter(char::is_ascii_digit).collect::<String>().parse().unwrap()
}

#[test]
fn header_has_the_layout_and_the_constants_of_the_rust_side() {
    let mut facts: Vec<(String, usize)> = Vec::new();
    macro_rules! layouts {
        ($($rust:ty as $c:ident { $($field:ident)* })+) => {$(
            facts.push((format!("sizeof({})", stringify!($c)), size_of::<$rust>()));
            $(facts.push((format!("offsetof({}, {})", stringify!($c), stringify!($field)), offset_of!($rust, $field)));)*
        )+};
    }
    layouts! {
        Text as FlText { start len }
        Outcome as FlOutcome { status message }
        Vec3 as FlVec3 {}
        Rotation as FlRotation {}
        BodyId as FlBodyId {}
        Material as FlMaterial {}
        Look as FlLook { color pattern }
        Body as FlBody { position rotation velocity spin mass charge inertia_factor material look id fixed }
        RawBodies as FlBodies { all moving slots }
        RawScene as FlScene { size time bodies }
        RawForceLabel as FlForceLabel { name depends }
        RawValue as FlValue { name is_text number text }
        RawParameter as FlParameter { value kind restarts range choices unit help }
        [Text; 3] as FlKey {}
        [Text; 2] as FlReadout {}
        RawInfo as FlInfo { size name title summary notes parameters keys readouts forces supports without_solver translations }
        ForceTable as FlForceTable { size forces potential }
        RawState as FlState { t x v }
        SystemTable as FlSystem { size host acceleration kick drift }
        IntegratorTable as FlIntegratorTable { size step }
        Joint as FlJoint { kind between length over impulses pulls }
        Contact as FlContact { between point normal depth normal_impulse friction_impulse impacts }
        StepTable as FlStep { size host time dt bodies moving joints depends layout_revision force_revision forces report warn mountings loads drive motor curve }
        BackendTable as FlBackendTable { size step }
        Drag as FlDrag { linear quadratic }
        Conditions as FlConditions { time dt seed gravity drag }
        Flight as FlFlight { from to times }
        Hit as FlHit { flight body time point normal velocity }
        WorldTable as FlWorld { size host conditions bodies bodies_mut add remove set_readout load_scene text peek_scene name_in locate sweep add_joint remove_joint find_joint hull }
        PackedShape as FlShape {}
        Mounting as FlMounting { anchors frames limits friction radius has_motor is_one_sided is_broken coordinate angular_impulses torques friction_impulse friction_force reserved }
        RawJointPlan as FlJointPlan { size kind has_at has_limits has_motor is_one_sided between at axis over length limits friction motor through }
        RawInput as FlInput { size kind name vectors body }
        Mark as FlMark { kind color at vector rotation size text }
        LabTable as FlLabTable { size start input update draw save restore }
        Plugin as FlPlugin { size create destroy set_params lab force integrator backend }
        Entry as FlEntry { version size plugins }
    }
    macro_rules! constants {
        ($($prefix:literal $owner:ty: $($name:ident)+;)+) => {$($(
            facts.push((format!("{}{}", $prefix, stringify!($name)), number_in(<$owner>::$name)));
        )+)+};
    }
    constants! {
        "FL_" Outcome: DONE REFUSED PANICKED;
        "FL_" Pattern: PLAIN OCTANTS TILES BRICKS BOARDS WINDOWS CUSTOM;
        "FL_ON_" Depends: POSITION VELOCITY TIME ROTATION;
        "FL_" Features: SPHERES PLANES FIXED_BOXES MOVING_BOXES FRICTION STATIC_FRICTION RODS ROPES PULLEYS;
        "FL_" Features: CYLINDERS WEDGES HULLS DRIVEN PLANAR TORQUES ANCHORS HINGES RAILS BALL_JOINTS WELDS SPOOLS TRACKS;
        "FL_" RawParameter: NUMBER INTEGER SWITCH CHOICE FILE;
        "FL_" JointKind: ROD ROPE PULLEY HINGE RAIL BALL WELD SPOOL TRACK;
        "FL_" Section: SCENES TEXTS;
        "FL_" RawInput: KEY_DOWN KEY_UP POINTER CLICK CAMERA RELEASE SELECT;
        "FL_" MarkKind: LINE RING DISC BLOCK LABEL HOTSPOT STATUS BANNER DOT DART TILE FORCE NORMAL RECORD;
    }
    let others = [
        ("FL_VERSION", VERSION as usize),
        ("FL_GROUNDS", number_in(Features::GROUND)),
        ("FL_ANY_TEXT", RawParameter::TEXT as usize),
    ];
    facts.extend(others.map(|(name, value)| (name.to_string(), value)));

    let asserts: String =
        facts.iter().map(|(c, rust)| format!("_Static_assert({c} == {rust}, \"{c}\");\n")).collect();
    built(&format!("#include \"forcelab.h\"\n{asserts}"));
}

#[test]
fn example_force_gives_its_motion_and_energy() {
    let Some(folder) = built(EXAMPLE) else { return };
    let lab = r#"(gravity: (0, 0, 0), bodies: [(shape: Point, position: (1, 0, 0))], forces: [Plugin(name: "c-trap", params: { "k": 4 })])"#;
    let summary =
        folder.with("lab.ron", lab).run("run lab.ron --plugin plugin.so --solver rk4 --time 1 --json").json();
    near(vector(&summary["bodies"][0]["position"]).x, 2_f64.cos(), 1e-9);
    assert_eq!(summary["energy"]["start"], 2.0);
}

#[test]
fn lab_integrator_and_backend_in_c_make_every_call_with_todays_header_and_the_first() {
    let source = include_str!("../frozen/release-0.1/every_kind.c");
    built(source).into_iter().for_each(makes_every_call);
    built_with(include_str!("../frozen/release-0.1/forcelab.h"), source)
        .into_iter()
        .for_each(makes_every_call);
}

pub fn makes_every_call(folder: Folder) {
    let folder = folder
        .with("lab.ron", r#"(plugin: "c-lab", gravity: (0, -8, 0), scenes: { "a": (bodies: [(shape: Plane(normal: (0, 1, 0)))]) })"#)
        .with("bad.ron", "(plugin: \"c-lab\",\ntexts: { \"bad\": \"xyz\" })");
    // The ball falls for 1 s, and leaves the floor at half of 8 m/s.
    let summary = folder.run("run lab.ron --plugin plugin.so --solver c-leapfrog --time 1.25 --json").json();
    near(vector(&summary["bodies"][1]["velocity"]).y, 4.0 - 8.0 * 0.25, 1e-9);
    near(summary["readouts"]["hit"].as_f64().unwrap(), 4.5, 1e-9);
    assert_eq!(
        (&summary["readouts"]["count"], vector(&summary["bodies"][1]["forces"]["gravity"]).y),
        (&2.0.into(), -16.0)
    );

    let said = folder.run("run lab.ron --plugin plugin.so --solver c-euler --dt 0.25 --steps 2 --json");
    assert_eq!(vector(&said.json()["bodies"][1]["position"]).y, 4.25 - 2.0 * 0.25);
    assert!(
        said.json()["contacts"][0]["depth"] == 0.125
            && said.json()["impacts"] == 2
            && said.err.contains("a warning from C")
    );
    folder.run("run bad.ron --plugin plugin.so").fails(2, &["this is bad", "bad.ron:2:19", "Mend it."]);
}

#[test]
fn library_of_another_version_or_half_written_is_explained_and_marked() {
    let Some(folder) = built(&EXAMPLE.replace("{ FL_VERSION,", "{ 99,")) else { return };
    let whole = std::fs::read(specimens()).unwrap();
    let folder =
        folder.with("half.so", &whole[..whole.len() / 2]).with("empty.so", "").with("windows.dll", "MZ\0\0");
    let causes = [
        ("plugin.so", "version 99"),
        ("half.so", "build"),
        ("empty.so", "not a library"),
        ("windows.dll", "built for Windows"),
    ];
    for (library, cause) in causes {
        folder.run(&format!("run orbit --plugin {library}")).fails(2, &[library, cause]);
        let marked = &folder.run(&format!("grade lennard-jones {library} --json")).json()["submissions"][0];
        assert!(marked["score"] == 0.0 && marked["problem"].as_str().unwrap().contains(cause), "{marked}");
    }
}
