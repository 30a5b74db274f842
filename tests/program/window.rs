//! The window, end to end.

use forcelab_sdk::vec3;
use serde_json::Value;

use crate::desktop::Desktop;
use crate::launch::*;

#[test]
fn key_switches_a_ring_and_menu_swaps_the_solver_while_running() {
    let Some(desktop) =
        Desktop::open("open magnets --json --set north_balls=1 --set south_balls=0 --set neutral_balls=0")
    else {
        return;
    };
    desktop.wait_for("verlet,.running");
    desktop.xdotool("key minus");
    desktop.click(79, 704);
    desktop.click(60, 315);
    desktop.wait_for("rapier,.running");
    desktop.xdotool("sleep 1 key p");
    desktop.wait_for("rapier,.paused");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();

    let ball = |summary: &Value| {
        summary["bodies"].as_array().unwrap().iter().find(|body| body["name"] == "north 1").unwrap().clone()
    };
    let (start, end) = (ball(&forcelab("run magnets --steps 0 --json").json()), ball(&summary));
    assert_eq!(summary["solver"], "rapier");
    assert!((vector(&end["position"]) - vector(&start["position"])).norm() > 0.05);

    // The camera looks at the middle cell, whose ring is now south, 0.8 m up.
    let to_ring = vec3(0.0, 0.8, 0.0) - vector(&end["position"]);
    let pull = to_ring.normalize() * 8.988e9 * 60e-6 * 1e-6 / to_ring.norm_squared();
    assert!((vector(&end["forces"]["coulomb"]) - pull).norm() < 1e-9, "{end}");
}

#[test]
fn reset_and_single_steps_while_paused() {
    let Some(desktop) = Desktop::open("open magnets --json") else { return };
    desktop.wait_for("running");
    desktop.xdotool("key p");
    desktop.wait_for("paused");
    desktop.xdotool("key r key period key period key period key b");
    desktop.wait_for("rk4,.paused");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert_eq!(summary["steps"], 3);
}

#[test]
fn window_outlives_its_worker_and_restarts_it() {
    let Some(desktop) = Desktop::open("open magnets") else { return };
    desktop.wait_for("running");
    let [worker] = &desktop.workers()[..] else { panic!("there is not exactly one worker") };
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -KILL {worker}")])
            .status()
            .unwrap()
            .success()
    );
    desktop.wait_for("stopped");

    desktop.xdotool("key r");
    desktop.wait_for("running");
    desktop.xdotool("key b");
    desktop.wait_for("rk4,.running");
    let workers = desktop.workers();
    assert!(workers.len() == 1 && workers[0] != *worker);
    desktop.quit();
    assert!(!std::path::Path::new("/proc").join(&workers[0]).exists());
}

#[test]
fn gallery_opens_a_lab_and_takes_the_user_back() {
    let Some(desktop) = Desktop::open("") else { return };
    // The first card is the first lesson, which waits for Play.
    desktop.repeat_until("Falling.*paused", || desktop.click(200, 300));
    desktop.xdotool("key q");
    desktop.wait_for("^Forcelab$");
    assert_eq!(desktop.quit(), "");
}

#[test]
fn mouse_drags_the_hole() {
    let Some(desktop) = Desktop::open("open hole --json") else { return };
    desktop.wait_for("running");
    desktop.xdotool("mousemove 450 330 sleep 1 mousedown 1 mousemove 180 330 sleep 5 mouseup 1 sleep 1");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    let ground = summary["bodies"].as_array().unwrap().iter().find(|body| body["name"] == "ground").unwrap();
    assert!(vector(&ground["position"]).x < -2.0, "{ground}");
}

#[test]
fn run_waits_at_what_its_solver_lacks_and_goes_on_with_another() {
    let folder = Folder::new().with(
        "lab.ron",
        r#"(plugin: "hole", solver: "simple", scenes: {
            "ball": (bodies: [(shape: Sphere(radius: 0.2), position: (0, 0.2, 0))]),
            "box": (bodies: [(shape: Box(size: (1, 1, 1)), position: (3, 0.5, 0))]),
        })"#,
    );
    let Some(desktop) = Desktop::open(&format!("open {} --json", folder.path("lab.ron").display())) else {
        return;
    };
    desktop.wait_for("simple,.waiting");
    desktop.xdotool("key b");
    desktop.wait_for("rapier,.running");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert_eq!([&summary["readouts"]["stage"], &summary["readouts"]["swallowed"]], [2.0, 1.0]);
}

/// The states of a comparison's panes, which must all be at one time.
fn panes_in_step(printed: &str) -> (Value, f64) {
    let result: Value = serde_json::from_str(printed).unwrap();
    let times: Vec<_> = result["solvers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|solver| solver["state"]["time"].as_f64().unwrap())
        .collect();
    assert!(times.iter().all(|time| *time == times[0]), "{times:?}");
    (result, times[0])
}

#[test]
fn running_lab_is_split_and_its_panes_stay_in_step() {
    let Some(desktop) = Desktop::open("open orbit --solver rk4@0.013 --json") else { return };
    desktop.wait_for("rk4,.running");
    desktop.xdotool("sleep 1.5 key k");
    desktop.wait_for("rk4...verlet,.running");
    assert_eq!(desktop.workers().len(), 2 + 2);
    desktop.xdotool("sleep 3");
    let (result, time) = panes_in_step(&desktop.quit());

    let split = result["reference"]["starts_at"].as_f64().unwrap();
    assert!(0.0 < split && split < time && each(&result, "dt") == [0.013, 1.0 / 240.0]);
    // Kepler's equation gives the place, for an eccentricity of 1/2. One step is over 2 mm.
    let anomaly = (0..60).fold(time, |anomaly: f64, _| time + 0.5 * anomaly.sin());
    let place = vec3(anomaly.cos() - 0.5, 0.75f64.sqrt() * anomaly.sin(), 0.0);
    for solver in result["solvers"].as_array().unwrap() {
        near((vector(&solver["state"]["bodies"][1]["position"]) - place).norm(), 0.0, 1e-3);
    }
}

#[test]
fn key_reaches_every_pane() {
    let Some(desktop) = Desktop::open("open hole --solver rapier@1/50,verlet --json") else { return };
    desktop.wait_for("rapier...verlet,.running");
    desktop.xdotool("sleep 1 keydown a sleep 2 keyup a sleep 2");
    let (result, _) = panes_in_step(&desktop.quit());
    let [first, second] = [0, 1].map(|pane| {
        let mut bodies = result["solvers"][pane]["state"]["bodies"].as_array().unwrap().iter();
        vector(&bodies.find(|body| body["name"] == "ground").unwrap()["position"])
    });
    // A command may wait for one step, at the start and at the end, while the hole does 3 m/s.
    assert!(first.x < -0.1 && (first - second).norm() < 2.0 * 3.0 / 50.0, "{first} and {second}");
}

#[test]
fn lesson_opens_as_a_comparison_which_outlives_a_blow_up_and_can_be_ended() {
    let Some(desktop) = Desktop::open("open stiff-spring --json") else { return };
    desktop.wait_for("verlet...rk4...backward-euler,.running");
    // Backward Euler and the reference's two runs are left.
    assert!((0..180).any(|_| desktop.xdotool("sleep 0.5").is_empty() && desktop.workers().len() == 1 + 2));
    desktop.repeat_until("spring..backward-euler,.running", || desktop.click(79, 377));
    assert_eq!(desktop.workers().len(), 1);
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert!(summary["solver"] == "backward-euler" && summary["time"].as_f64().unwrap() > 0.2);
}

#[test]
fn window_outlives_each_fault_of_a_plugin() {
    for fault in ["panic", "segfault", "abort", "exit", "overflow", "loop", "memory", "nan", "stale", "flood"]
    {
        let Some(desktop) = Desktop::open(&format!(
            "open faulty --plugin SPECIMENS --timeout 4 --memory 200 --set fault={fault}"
        )) else {
            return;
        };
        desktop.wait_for(if fault == "flood" { "running" } else { "stopped" });
        let workers = desktop.workers();
        desktop.quit();
        assert!(
            workers.len() == usize::from(fault == "flood")
                && workers.iter().all(|id| !std::path::Path::new("/proc").join(id).exists())
        );
    }
}

#[test]
fn window_opens_on_opengl_where_there_is_no_vulkan() {
    let hidden = [("VK_DRIVER_FILES", "/none"), ("VK_ICD_FILENAMES", "/none")];
    if !Said::by(Folder::new().command("doctor").envs(hidden)).out.contains(" on Gl") {
        return skip("it needs OpenGL (on Debian: libegl1 and libgl1-mesa-dri)");
    }
    let Some(desktop) = Desktop::open_with("open pendulum --json", &hidden) else { return };
    desktop.wait_for("running");
    let doctor = Said::by(desktop.command("doctor").envs(hidden)).out;
    let graphics = doctor.lines().find(|line| line.starts_with("Graphics")).unwrap();
    assert!(
        graphics.contains(" ok ") && graphics.contains(" on Gl") && !graphics.contains("no window"),
        "{doctor}"
    );
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert!(summary["steps"].as_u64() > Some(0));
}
