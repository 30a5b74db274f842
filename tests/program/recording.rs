//! `--record`, `replay`, and going back in time.

use std::time::Duration;

use forcelab_session::{Between, Ending, LabSource, Launch, Progress, Reply, Request, Worker};
use forcelab_sim::{Action, Command, Options};
use forcelab_study::timeline::{Journal, Recording, Reel};
use pollster::FutureExt;
use serde_json::Value;

use crate::launch::*;

/// All of a summary that does not depend on the machine's speed or on how it was got.
fn state(mut summary: Value) -> Value {
    summary.as_object_mut().unwrap().retain(|key, _| !["step_seconds", "stored"].contains(&key.as_str()));
    summary
}

#[test]
fn replay_gives_the_state_that_was_recorded_bit_for_bit() {
    let runs = [
        "double-pendulum --time 7.77 --set upper_angle=100",
        "gas --time 1 --seed 5 --solver rapier@1/60:substeps=2",
        "lesson-2-range",
        "magnets --set autoplay=true --time 3",
        "spray --set autoplay=true --time 1",
        "orbit --steps 0",
    ];
    for arguments in runs {
        let folder = Folder::new();
        let recorded = state(folder.run(&format!("run {arguments} --record a~run.rec --json")).json());
        let said = folder.run("replay a~run.rec --json");
        assert_eq!((&said.json()["stored"], said.err.as_str()), (&false.into(), ""), "{arguments}");
        assert_eq!(state(said.json()), recorded, "{arguments}");
        assert_eq!(state(folder.run(&format!("run {arguments} --json")).json()), recorded, "{arguments}");
    }
}

#[test]
fn recording_needs_no_other_file() {
    let lab = r#"(plugin: "boids", params: { "letters": "mine.txt" })"#;
    let folder = Folder::new().with("lab.ron", lab).with("mine.txt", "A 0 1 0\nB 1 1 0\n");
    let recorded = folder.run("run lab.ron --time 1 --record run.rec --json").json();
    let elsewhere = Folder::new().with("run.rec", std::fs::read(folder.path("run.rec")).unwrap());
    drop(folder);
    let replayed = elsewhere.run("replay run.rec --json").json();
    assert_eq!((&replayed["hash"], &replayed["stored"]), (&recorded["hash"], &false.into()));
}

#[test]
fn recording_from_another_plugin_says_so_and_gives_its_stored_frames() {
    let folder = Folder::new();
    let recorded = state(
        folder.run("run orbit --plugin SPECIMENS --solver heun --time 1 --record run.rec --json").json(),
    );
    let other = folder.path("").join(specimens().file_name().unwrap());
    std::fs::write(&other, [std::fs::read(specimens()).unwrap(), vec![0]].concat()).unwrap();
    let cases = [
        (String::new(), "the plugin `heun`, which is not loaded"),
        (format!("--plugin {}", other.display()), "another build of the plugin `heun`"),
    ];
    for (plugin, words) in cases {
        let said = folder.run(&format!("replay run.rec --json {plugin}"));
        assert!(said.err.contains(words) && said.json()["stored"] == true, "{}", said.err);
        assert_eq!(state(said.json()), recorded);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn another_executable_from_the_same_sources_works_a_recording_out_again() {
    let folder = Folder::new();
    let recorded = state(folder.run("run cradle --time 1 --record run.rec --json").json());
    // A shell writes the copy, because a file that this process has just written may be too busy to run.
    let script = format!("cp '{PROGRAM}' other && echo >> other && ./other replay run.rec --json");
    let said = Said::by(folder.command_of("sh".as_ref(), "-c").arg(script));
    assert!(said.err.is_empty() && said.json()["stored"] == false, "{}", said.err);
    assert_eq!(state(said.json()), recorded);
}

#[test]
fn recording_from_other_sources_says_so_and_gives_its_stored_frames() {
    let said = crate::frozen::frozen().run("replay recording-scene.rec --json");
    assert!(said.err.contains("another build of Forcelab") && said.json()["stored"] == true, "{}", said.err);
}

#[test]
fn damaged_or_foreign_file_is_refused() {
    let folder = Folder::new();
    assert_eq!(folder.run("run pendulum --time 2 --record run.rec").status, 0);
    let whole = std::fs::read(folder.path("run.rec")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 4;
    let cases: [(&[u8], &str); 6] = [
        (&whole[..whole.len() - 3], "damaged"),
        (&whole[..40], "damaged"),
        (&flipped, "damaged"),
        (b"Forcelab recording, format 3\n", "newer Forcelab"),
        (b"(bodies: [])", "not a recording"),
        (b"", "not a recording"),
    ];
    for (bytes, words) in cases {
        Folder::new().with("bad.rec", bytes).run("replay bad.rec --json").fails(2, &["bad.rec", words]);
    }
}

/// Gives a command, if there is one, and runs on, as the window does.
fn advance(worker: &mut Worker, journal: &mut Journal, command: Option<Command>, until: f64) -> Progress {
    let (commands, budget) = (Vec::from_iter(command), Duration::from_secs(10));
    journal.commands.extend_from_slice(&commands);
    worker
        .ask(Request::Advance { commands, until, ending: Ending::Before, budget, between: Between::Nothing })
        .block_on()
        .unwrap();
    worker.run_to(until, Ending::Before).block_on().unwrap()
}

#[test]
fn run_goes_back_to_the_very_state_and_its_new_branch_replays() {
    let launcher = launcher_with_specimens();
    // The fountain cannot save itself, and so has no checkpoints.
    for (lab, solver, key) in
        [("hole", "verlet", "left"), ("hole", "rapier", "left"), ("fountain", "verlet", "throw")]
    {
        let options = Options { solver: Some(solver.into()), ..Options::default() };
        let launch = Launch { lab: LabSource::Named(lab.into()), options };
        let press = |time, down| Some(Command { time, action: Action::Key { name: key.into(), down } });
        let (mut worker, mut journal) = (launcher.start().unwrap(), Journal::new(launch.clone(), None));
        let (description, first) = worker.open(&launch).block_on().unwrap();
        let early = advance(&mut worker, &mut journal, press(0.25, true), 0.5).frame;
        advance(&mut worker, &mut journal, press(0.75, false), 1.0);
        let Ok(Reply::Checkpoint(checkpoint)) = worker.ask(Request::Checkpoint).block_on() else { panic!() };
        journal.save(&checkpoint);
        let late = advance(&mut worker, &mut journal, None, 1.5).frame;
        let unchanged = advance(&mut worker, &mut journal, None, 2.0).frame;

        let (_, back) = journal.clone().go_back_to(early.time, &mut worker).block_on().unwrap();
        assert_eq!((back.frame.time, back.frame.hash()), (early.time, early.hash()), "{lab} {solver}");
        let (_, back) = journal.go_back_to(late.time, &mut worker).block_on().unwrap();
        // A checkpoint has no contact caches, so from one the state is only as near as the solver's tolerance.
        for (got, want) in back.frame.moving.iter().zip(&late.moving) {
            near((got.body.position - want.body.position).norm(), 0.0, 1e-3);
        }

        let last = advance(&mut worker, &mut journal, press(late.time, true), 2.0).frame;
        assert!(last.fixed != unchanged.fixed || last.hash() != unchanged.hash(), "{lab}");
        let mut reel = Reel::new(first, Reel::BOUND);
        reel.add(last.clone());
        let replay = Recording::new(&launcher, description, journal, reel, last.time)
            .block_on()
            .unwrap()
            .replay(&launcher)
            .block_on()
            .unwrap();
        assert_eq!((replay.doubt, replay.last.frame.hash()), (None, last.hash()), "{lab} {solver}");
    }
}

#[test]
fn recording_does_not_hide_the_bundled_lab_that_it_is_named_after() {
    let folder = Folder::new();
    let recorded = folder.run("run pendulum --time 0.1 --record pendulum --json").json();
    assert_eq!(folder.run("run pendulum --time 0.1 --json").json()["hash"], recorded["hash"]);
}

#[test]
#[cfg(unix)]
fn lab_from_a_pipe_is_not_used_up_by_the_look_for_a_recording() {
    let script = format!(
        "echo '(gravity: (0, -8, 0), bodies: [(shape: Point)])' | '{PROGRAM}' run /dev/stdin --time 1 --json"
    );
    let summary = Said::by(Folder::new().command_of("sh".as_ref(), "-c").arg(script)).json();
    near(vector(&summary["bodies"][0]["position"]).y, -4.0, 1e-9);
}
