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
    desktop.click(720, 22);
    desktop.click(680, 58);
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
    desktop.repeat_until("running", || desktop.click(200, 300));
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
