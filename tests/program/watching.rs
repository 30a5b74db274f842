//! `forcelab watch`, in the real window.
#![cfg(all(feature = "viewer", target_os = "linux"))]

use serde_json::Value;

use crate::desktop::Desktop;
use crate::launch::*;

/// A new crate, and the window that watches it.
fn watched(name: &str, kind: &str) -> Option<(Folder, Desktop)> {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("new {name} {kind}")).status, 0);
    // The first build is slow, and `watch` shares it with `grade`.
    folder.run(&format!("grade verlet {name}"));
    let desktop = Desktop::open(&format!("watch {} --json", folder.path(name).display()))?;
    desktop.wait_for("running..-.build.1.-");
    Some((folder, desktop))
}

fn copies() -> usize {
    let files = std::env::temp_dir().read_dir().unwrap().flatten();
    files.filter(|file| file.file_name().to_string_lossy().starts_with("forcelab-watched-")).count()
}

#[test]
#[ignore = "slow: it compiles fifty times"]
fn fifty_reloads_each_run_the_new_code_and_leak_nothing() {
    let Some((mut folder, desktop)) = watched("reloaded", "") else { return };
    let (source, before) = (folder.read("reloaded/src/lib.rs"), (desktop.open_files(), copies()));
    desktop.xdotool("key p");
    for number in 1..=50 {
        let titled =
            source.replace(r#"new("reloaded")"#, &format!(r#"new("reloaded").title("edit {number}")"#));
        folder = folder.with("reloaded/src/lib.rs", titled);
        desktop.wait_for(&format!("^edit.{number}..verlet,.paused..-.build.[0-9]"));
    }
    desktop.xdotool("sleep 1");
    assert_eq!(desktop.workers().len(), 1);
    assert!(desktop.open_files() <= before.0 + 3 && copies() <= before.1 + 1);
    desktop.quit();
    assert!(copies() < before.1);
}

#[test]
fn last_good_build_runs_on_through_an_error_and_settings_outlive_crashes_and_reloads() {
    let Some((folder, desktop)) = watched("mended", "") else { return };
    let source = folder.read("mended/src/lib.rs");
    // Open the sliders, and go to the number beside the slider for the height of the drop.
    desktop.keys("F2 Tab Tab");
    desktop.enter("5");

    let folder = folder.with("mended/src/lib.rs", source.replace("Ok(())", "Okay"));
    desktop.wait_for("running..-.build.failed");
    let folder =
        folder.with("mended/src/lib.rs", source.replace("Ok(())", "assert!(world.time < 0.1); Ok(())"));
    desktop.wait_for("stopped..-.build.2");
    desktop.xdotool("key p");
    let _folder = folder.with("mended/src/lib.rs", source.replace("\"ball\"", "\"pebble\""));
    desktop.wait_for("paused..-.build.3");
    let summary: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert!(
        summary["bodies"][0]["name"] == "pebble" && summary["readouts"]["height"].as_f64().unwrap() > 4.5,
        "{summary}"
    );
}

#[test]
fn solver_opens_beside_the_reference() {
    let Some((folder, desktop)) = watched("method", "--assignment verlet") else { return };
    desktop.wait_for("my-verlet...reference");
    let folder = folder.with("method/src/lib.rs", solution("verlet.rs", &[]));
    desktop.wait_for("running..-.build.2");
    desktop.xdotool("sleep 3");
    let result: Value = serde_json::from_str(&desktop.quit()).unwrap();
    // Nothing but `grade` has built the SDK.
    assert!(!folder.path("method/Cargo.lock").exists());
    assert!(
        each::<2>(&result, "error")[0] < 0.005 && each::<2>(&result, "force_evaluations")[0] > 10.0,
        "{result}"
    );
}

#[test]
fn crate_with_a_manifest_of_its_own_is_built_by_cargo() {
    let Some((folder, desktop)) = watched("extended", "") else { return };
    let manifest = folder.read("extended/Cargo.toml").replace("edition", "description = \"Mine\"\nedition");
    let source = folder.read("extended/src/lib.rs");
    let titled =
        source.replace(r#"new("extended")"#, r#"new("extended").title(env!("CARGO_PKG_DESCRIPTION"))"#);
    let other = Folder::new();
    assert_eq!(other.run("new extended").status, 0);
    let other = other.with("extended/Cargo.toml", &manifest);
    // Cargo's first build is slow, and other tests may hold its lock.
    other.command_of("cargo".as_ref(), "build --manifest-path extended/Cargo.toml").output().unwrap();
    let _folder = folder.with("extended/Cargo.toml", manifest).with("extended/src/lib.rs", titled);
    desktop.wait_for("^Mine..verlet,.running");
}

#[test]
fn python_is_run_again_at_each_save_and_an_endless_loop_gives_way_to_its_mending() {
    if !has_python() {
        return;
    }
    let Some((folder, desktop)) = watched("snake", "--assignment verlet --language python") else { return };
    desktop.wait_for("my-verlet...reference");
    let folder = folder.with("snake/plugin.py", solution("verlet.py", &[("new_a =", "new_a")]));
    desktop.wait_for("running..-.build.failed");
    let folder = folder
        .with("snake/plugin.py", solution("verlet.py", &[("    a =", "    while True: pass\n    a =")]));
    desktop.wait_for("running..-.building");
    let _folder = folder.with("snake/plugin.py", solution("verlet.py", &[]));
    desktop.wait_for("running..-.build.2");
    desktop.xdotool("sleep 3");
    let result: Value = serde_json::from_str(&desktop.quit()).unwrap();
    assert!(
        each::<2>(&result, "error")[0] < 0.005 && each::<2>(&result, "force_evaluations")[0] > 10.0,
        "{result}"
    );
}
