//! Each kind of plugin, held against physics.

use crate::launch::*;

pub const EXAMPLES: &str = r#"
import forcelab as fl

@fl.integrator("heun")
def step(t, x, v, dt, acceleration):
    a = acceleration(t, x, v)
    x1, v1 = x + v*dt, v + a*dt
    return x + (v + v1)*dt/2, v + (a + acceleration(t + dt, x1, v1))*dt/2

@fl.force("trap", k=4.0)
def trap(t, bodies, k):
    return [-k*body.position for body in bodies]

@trap.potential
def energy(t, bodies, k):
    return sum(k*body.position.norm()**2/2 for body in bodies)
"#;

pub const TRAPPED: &str = r#"(gravity: (0, 0, 0), dt: 0.002, duration: 1, forces: [Plugin(name: "trap", params: { "k": 18 })],
    bodies: [(name: "post", shape: Point, fixed: true), (name: "ball", shape: Point, mass: 2, position: (1, 0, 0))])"#;

/// A folder with a plugin, and the scene that it is tried in.
fn with(plugin: &str) -> Option<Folder> {
    has_python().then(|| Folder::new().with("a.py", plugin).with("a.ron", TRAPPED))
}

#[test]
fn integrator_has_its_true_order_with_joints_and_rotation_too() {
    let Some(folder) = with(EXAMPLES) else { return };
    let folder = folder.with("rk4.py", solution("rk4.py", &[]));
    for lab in ["orbit", "physical-pendulum"] {
        let command =
            format!("compare {lab} --plugin a.py --plugin rk4.py --solver heun,my-rk4 --time 0.2 --dt 0.02");
        let [heun, rk4] = each(&folder.run(&format!("{command} --converge --json")).json(), "order");
        near(heun, 2.0, 0.2);
        near(rk4, 4.0, 0.3);
    }
}

#[test]
fn integrator_is_charged_only_for_the_accelerations_that_it_asks_for() {
    let leapfrog = r#"
@fl.integrator("leapfrog")
def step(t, x, v, dt, acceleration):
    v += acceleration(t + dt/2, x + v*dt/2, v)*dt
    return x + v*dt, v
"#;
    let Some(folder) = with(&format!("{EXAMPLES}{leapfrog}")) else { return };
    for (solver, count) in [("heun", 200), ("leapfrog", 100)] {
        let run = folder.run(&format!("run orbit --plugin a.py --solver {solver} --steps 100 --json")).json();
        assert_eq!(run["force_evaluations"], count);
    }
}

#[test]
fn force_has_its_arrow_and_energy_under_any_solver() {
    let Some(folder) = with(EXAMPLES) else { return };
    // ω = √(k/m) = 3. Under `heun`, Python is called while it waits for an acceleration.
    for solver in ["rk4", "heun", "verlet"] {
        let run = folder.run(&format!("run a.ron --plugin a.py --solver {solver} --json")).json();
        let ball = &run["bodies"][1];
        near(vector(&ball["position"]).x, 3_f64.cos(), 1e-5);
        near(vector(&ball["forces"]["trap"]).x, -18.0 * 3_f64.cos(), 1e-3);
        assert_eq!(ball["interactions"][0]["label"], "trap");
        near(run["energy"]["end"].as_f64().unwrap(), 9.0, 1e-4);
    }
    // Verlet needs one evaluation a step only if the force is known to depend on the position alone.
    let run = folder.run("run a.ron --plugin a.py --solver verlet --json").json();
    assert!(run["force_evaluations"].as_u64().unwrap() <= 501, "{run}");
}

#[test]
fn force_may_depend_on_the_time_and_the_velocity() {
    // 2·dv/dt = 2t − 2v from rest gives v = t − 1 + e^(−t).
    let laws = [
        "[fl.Vec(2*t, 0, 0) - 2*body.velocity for body in bodies]",
        "[(2*t - 2*bodies[0].velocity.x, 0, 0)]",
    ];
    for law in laws {
        let Some(folder) = with(&EXAMPLES.replace("[-k*body.position for body in bodies]", law)) else {
            return;
        };
        let run = folder.run("run a.ron --plugin a.py --solver verlet --json").json();
        near(vector(&run["bodies"][1]["velocity"]).x, (-1_f64).exp(), 1e-6);
    }
}

#[test]
fn solver_takes_options_and_a_backend_refuses_by_name_what_it_lacks() {
    let leaky = r#"import forcelab as fl
@fl.backend("leaky", keeps=1.0)
def step(t, balls, walls, dt, forces, keeps):
    for ball in balls:
        ball.position = (keeps*ball.position.x, 0, 0)
"#;
    let Some(folder) = with(&format!("{EXAMPLES}{leaky}")) else { return };
    let run = folder.run("run a.ron --plugin a.py --solver leaky:keeps=0.5 --steps 3 --json").json();
    assert_eq!(vector(&run["bodies"][1]["position"]).x, 0.125);
    folder.run("run pendulum --plugin a.py --solver leaky").fails(2, &["leaky", "Rod"]);
}

#[test]
fn lab_builds_a_scene_and_runs_its_rules() {
    let lab = r#"import random
import forcelab as fl

@fl.lab("kite", wind=2.0, count=fl.slider(3, 1, 9, whole=True), readouts={"left": "", "luck": ""})
class Kite:
    """A sail in the wind."""

    def start(self, world):
        self.sail = world.add("sail", fl.sphere(0.1, mass=4, position=(0, 0, 5), color="red"))
        self.specks = [world.add("speck", fl.point(position=(i, 0, 0))) for i in range(self.count)]
        hook = world.add("hook", fl.point(position=(0, 9, -3), fixed=True))
        world.rod(hook, world.add("bob", fl.point(position=(0, 8, -3))))
        world.readout("luck", random.random())

    def update(self, world):
        if self.specks and world.time > 0.1:
            world.remove(self.specks.pop())
            self.sail.velocity.z += 1
        world.readout("left", len(self.specks))

    def forces(self, world):
        return [fl.Vec(self.wind if body is self.sail else 0, 0, 0) for body in world.bodies]

    def potential(self, world):
        return -self.wind*self.sail.position.x

    def draw(self, world, canvas):
        canvas.label(self.sail.position, "sail")
"#;
    let Some(folder) = with(lab) else { return };
    let run = |more: &str| folder.run(&format!("run kite --plugin a.py --time 1 --json {more}")).json();
    let (first, other) = (run("--set wind=8 --set count=5"), run("--seed 77"));
    let [sail, _, bob] = &first["bodies"].as_array().unwrap()[..] else { panic!("{first}") };
    assert!((vector(&sail["velocity"]) - forcelab_sdk::vec3(2.0, -9.81, 5.0)).norm() < 1e-9, "{first}");
    near(vector(&bob["position"]).y, 8.0, 1e-9);
    assert_eq!(first["readouts"]["left"], 0.0);
    let luck = |run: &serde_json::Value| run["readouts"]["luck"].as_f64().unwrap();
    assert!(luck(&first) == luck(&run("")) && luck(&first) != luck(&other));
    assert!(folder.run("list --plugin a.py").out.contains("A sail in the wind."));
}

#[test]
fn every_starter_runs_in_its_scene() {
    let Some(folder) = with("") else { return };
    for (kind, lab) in [
        ("lab", "lab"),
        ("force", "force/scene.ron"),
        ("integrator", "integrator/scene.ron --solver integrator"),
        ("backend", "backend/scene.ron --solver backend"),
    ] {
        assert_eq!(folder.run(&format!("new {kind} --kind {kind} --language python")).status, 0);
        assert!(!folder.path(&format!("{kind}/Cargo.toml")).exists());
        let run = folder.run(&format!("run {lab} --plugin {kind}/plugin.py --time 0.5 --json")).json();
        let energy = |when: &str| run["energy"][when].as_f64().unwrap();
        near(energy("end") / energy("start"), 1.0, 0.05);
    }
}

#[test]
fn users_lab_wins_over_an_assignment_that_was_bundled_later() {
    let lab = include_str!("../../../labs/starters/lab.py").replace("my-plugin", "double-well");
    let Some(folder) = with(&lab.replace("fl.plane()", "fl.plain()")) else { return };
    folder.run("check double-well --plugin a.py").fails(2, &["plain"]);
}
