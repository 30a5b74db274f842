//! Joints, torques and driven bodies through the ABI, in recordings and in comparisons.

use forcelab_sdk::vec3;

#[cfg(unix)]
use crate::c_plugins::built_with;
use crate::launch::*;

const MILL: &str = r#"(plugin: "mill", bodies: [(name: "hook", shape: Point, fixed: true, position: (5, 1, 0)),
    (name: "weight", shape: Point, position: (5, 0, 0))], joints: [Rope(name: "rope", between: ("hook", "weight"))])"#;

/// A bead is on its track until the rope that holds it back is cut.
const CUT: &str = r#"(duration: 1, bodies: [(name: "hook", shape: Point, fixed: true, position: (-0.8, 0.6, 0)), (name: "bead", shape: Point)],
    joints: [Track(on: "bead", through: [(-4, 3, 0), (8, -6, 0)]), Rope(name: "rope", between: ("hook", "bead"))],
    events: [(name: "cut", when: Zero("t - 0.301"), then: [Cut("rope")])])"#;

#[test]
fn lab_plugin_adds_hulls_joints_and_torques_and_removes_a_joint_of_the_file() {
    let folder = Folder::new().with("lab.ron", MILL);
    let summary = folder.run("run lab.ron --plugin SPECIMENS --solver rk4 --time 3 --json").json();
    // Each cube has I = 1, so the angular momentum of 2·t is shared from the weld on.
    near(vector(&summary["bodies"][4]["spin"]).z, 3.0, 1e-8);
    near(summary["energy"]["lost"]["impacts"].as_f64().unwrap(), 1.0, 1e-8);
    near(vector(&summary["bodies"][1]["velocity"]).y, -9.81, 1e-8);
    let clutch = &summary["joints"][2];
    assert_eq!(clutch["name"], "clutch");
    near(vector(&clutch["torque"]).z, 1.0, 1e-6);

    folder.run("run lab.ron --plugin SPECIMENS --set fault=axis").fails(2, &["mill", "`axis`"]);
    folder.run("run lab.ron --plugin SPECIMENS --set fault=twice").fails(1, &["mill", "`clutch` already"]);
}

#[test]
fn backend_plugin_is_told_of_motors_curves_torques_and_driven_bodies() {
    let lab = r#"(bodies: [(name: "hand", shape: Point, motion: ("t^2", 0, 0)), (name: "wheel", shape: Sphere(radius: 1)), (name: "bead", shape: Point)],
        joints: [Hinge(between: ("hand", "wheel"), at: (0, 0, 0), motor: "10*t"), Track(on: "bead", x: "s", y: "s^3", range: (-1, 9))],
        forces: [Torque(on: "wheel", torque: (0, 0, "hand.x"))])"#;
    let summary = Folder::new()
        .with("lab.ron", lab)
        .run("run lab.ron --plugin SPECIMENS --solver puppet --time 2 --json")
        .json();
    near(vector(&summary["bodies"][1]["spin"]).z, 24.0, 1e-9);
    near((vector(&summary["bodies"][2]["position"]) - vec3(2.0, 8.0, 0.0)).norm(), 0.0, 1e-9);
    near(vector(&summary["bodies"][2]["velocity"]).x, 4.0, 1e-9);
}

#[test]
#[cfg(unix)]
fn backend_of_the_first_release_refuses_each_new_thing_by_name() {
    let (header, source) = (
        include_str!("../frozen/release-0.1/forcelab.h"),
        include_str!("../frozen/release-0.1/every_kind.c"),
    );
    let Some(mut folder) = built_with(header, source) else { return };
    let two = r#"bodies: [(name: "a", shape: Sphere(radius: 1)), (name: "b", shape: Sphere(radius: 1), position: (3, 0, 0))]"#;
    let cases = [
        ("bodies: [(shape: Cylinder(radius: 1, length: 1))]".to_string(), "`Cylinder`"),
        ("bodies: [(shape: Point, motion: (0, \"t\", 0))]".into(), "driven bodies"),
        (format!("planar: true, {two}"), "`planar`"),
        (format!("{two}, forces: [Torque(torque: (0, 0, 1))]"), "torques"),
        (format!(r#"{two}, joints: [Weld(between: ("a", "b"))]"#), "`Weld`"),
        (
            format!(r#"{two}, events: [(name: "e", when: Impact("a", "b"), then: [Join("a", "b")])]"#),
            "`Weld`",
        ),
    ];
    for (lab, thing) in cases {
        folder = folder.with("lab.ron", format!("({lab})"));
        folder
            .run("run lab.ron --plugin plugin.so --solver c-euler")
            .fails(2, &["`c-euler`", thing, "`verlet`"]);
    }
}

#[test]
#[cfg(unix)]
fn lab_in_c_makes_a_hull_and_drives_it_on_a_hinge() {
    let source = r#"#include "forcelab.h"
        static const FlInfo INFO = { .size = sizeof INFO, .name = FL_TEXT("c-mill") };
        static FlOutcome create(void **self, const FlInfo **info) { *self = 0; *info = &INFO; return (FlOutcome){0}; }
        static void destroy(void *self) { (void)self; }
        static FlOutcome set(void *self, FlValues values) { (void)self; (void)values; return (FlOutcome){0}; }
        static FlOutcome start(void *self, const FlWorld *world) {
            FlVec3 points[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
            FlBody body = { .rotation.w = 1, .mass = 1, .inertia_factor = 1, .fixed = true };
            FlJointPlan plan = { .size = sizeof plan, .kind = FL_HINGE, .has_at = true, .axis.z = 1, .has_motor = true, .motor = 2 };
            FlOutcome outcome = {0};
            (void)self;
            plan.between[0] = world->add(world->host, (FlText)FL_TEXT("post"), &body);
            body.fixed = false;
            if (!world->hull((FlVectors){points, 4}, &body.shape, &body.position) || fl_hull(&body.shape)->vertices.len != 4) return (FlOutcome){FL_REFUSED, FL_TEXT("no hull")};
            plan.between[1] = world->add(world->host, (FlText)FL_TEXT("pyramid"), &body);
            outcome.status = world->add_joint(world->host, (FlText)FL_TEXT("pin"), &plan, &outcome.message) ? FL_DONE : FL_REFUSED;
            return outcome;
        }
        static FlOutcome update(void *self, const FlWorld *world) { (void)self; (void)world; return (FlOutcome){0}; }
        static FlOutcome input(void *self, const FlWorld *world, const FlInput *it) { (void)it; return update(self, world); }
        static FlOutcome draw(void *self, const FlScene *scene, FlMarks *marks, FlText *text) { (void)scene; (void)marks; (void)text; return update(self, 0); }
        static FlOutcome save(void *self, FlBytes *saved) { (void)saved; return update(self, 0); }
        static FlOutcome restore(void *self, FlBytes saved) { (void)saved; return update(self, 0); }
        static FlOutcome forces(void *self, const FlScene *scene, FlVectors out) { (void)scene; (void)out; return update(self, 0); }
        static FlOutcome potential(void *self, const FlScene *scene, double *energy) { (void)scene; *energy = 0; return update(self, 0); }
        static const FlLabTable LAB = { sizeof LAB, start, input, update, draw, save, restore };
        static const FlForceTable FORCE = { sizeof FORCE, forces, potential };
        static const FlPlugin PLUGIN = { sizeof PLUGIN, create, destroy, set, &LAB, &FORCE, 0, 0 };
        static const FlPlugin *const PLUGINS[] = { &PLUGIN };
        static const FlEntry ENTRY = { FL_VERSION, sizeof ENTRY, { PLUGINS, 1 } };
        const FlEntry *forcelab_entry(void) { return &ENTRY; }
    "#;
    let Some(folder) = built_with(include_str!("../../core/sdk/include/forcelab.h"), source) else { return };
    let summary = folder.run("run c-mill --plugin plugin.so --time 1 --json").json();
    let (sine, cosine) = 2_f64.sin_cos();
    near(
        (vector(&summary["bodies"][1]["position"]) - vec3(cosine - sine, cosine + sine, 1.0)).norm(),
        0.0,
        1e-9,
    );
}

#[test]
fn recording_keeps_a_place_on_a_track_and_a_cut_rope() {
    let folder = Folder::new().with("lab.ron", CUT);
    let summary = folder.run("run lab.ron --record run.flr --json").json();
    near(vector(&summary["bodies"][1]["position"]).norm(), 0.3 * 9.81 * 0.699 * 0.699, 1e-9);
    assert_eq!(summary["joints"].as_array().unwrap().len(), 1);
    assert!(summary["joints"][0]["between"][0].is_null());
    let replay = folder.run("replay run.flr --json").json();
    assert_eq!(
        (&replay["hash"], &replay["stored"], &replay["joints"]),
        (&summary["hash"], &false.into(), &summary["joints"])
    );
}

#[test]
fn comparison_keeps_an_event_that_acts_even_between_the_steps_of_its_solvers() {
    let comparison =
        Folder::new().with("lab.ron", CUT).run("compare lab.ron --solver rk4@0.07,euler --json").json();
    // After the cut the acceleration is constant, for which RK4 is exact, and Euler is out by a·t·dt/2.
    let [exact, euler] = each(&comparison, "error");
    near(exact, 0.0, 1e-8);
    near(euler, 0.6 * 9.81 * 0.699 / 480.0, 1e-4);
}
