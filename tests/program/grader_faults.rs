//! A fault of the grader, of the assignment or of the machine is never a student's zero.

use crate::grading::{by_name, model, scores, with_fault};
use crate::launch::*;

/// An assignment that needs only one short run.
const FALL: &str = r#"(title: "Fall", kind: Integrator, trials: 1, seconds: 1,
    scenes: { "a": (duration: 1, bodies: [(name: "ball", shape: Point)]) },
    checks: [(name: "falls", points: 1, scene: "a", expect: [Value(of: "ball.y", is: "-9.81*t^2/2")])])"#;

#[test]
fn cargo_may_keep_each_crate_in_a_folder_of_its_own() {
    let (folder, cache) = (Folder::new().with("mine.rs", model()), "cache-by-crate");
    let mut command = folder.command("grade verlet mine.rs --seed 1 --json");
    command.env("FORCELAB_CACHE", std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(cache));
    command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
    assert_eq!(scores(&Said::by(&mut command).json()), [("mine", 10.0)]);
}

#[test]
fn bundled_library_is_found_in_either_of_cargos_layouts() {
    let file = format!("{}forcelab_a_b{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    for place in ["deps", "build/forcelab-a-b/0123abcd/out", "plugins", "."] {
        let folder = Folder::new().with(&format!("{place}/{file}"), place);
        let found = forcelab_host::library_near(&folder.path(""), "forcelab-a-b").unwrap();
        assert_eq!(std::fs::read_to_string(found).unwrap(), place);
    }
}

#[test]
fn starter_that_does_not_compile_is_the_assignments_error_unless_it_says_so() {
    let with = |more: &str| FALL.replace("trials:", &format!("starter: \"fn gap(\", {more} trials:"));
    let folder = Folder::new()
        .with("broken.ron", with(""))
        .with("gaps.ron", with("starter_compiles: false,"))
        .with("mine.rs", model())
        .with("marks.csv", "old");
    folder.run("grade broken.ron mine.rs --csv marks.csv").fails(2, &["starter", "nothing was marked"]);
    assert_eq!(folder.read("marks.csv"), "old");
    assert_eq!(scores(&folder.run("grade gaps.ron mine.rs --json").json()), [("mine", 1.0)]);
}

#[test]
#[cfg(target_os = "linux")]
fn machine_that_has_lost_its_linker_marks_nobody() {
    let folder = Folder::new().with("a.ron", FALL).with("mine.rs", model());
    assert_eq!(scores(&folder.run("grade a.ron mine.rs --json").json()), [("mine", 1.0)]);
    let sysroot = Said::by(std::process::Command::new("rustc").arg("--print=sysroot")).out;
    let mut command = folder.command("grade a.ron mine.rs --json --gradescope results.json");
    Said::by(command.env("PATH", format!("{}/bin", sysroot.trim())))
        .fails(1, &["nothing was marked", "doctor"]);
    assert!(!folder.path("results.json").exists());
}

/// To the grader, a plugin that sleeps is like one that waits its turn on a busy machine.
#[test]
fn time_spent_waiting_costs_no_marks_and_time_spent_working_does() {
    let once = |work: &str| {
        with_fault(&format!(
            "static ONCE: std::sync::Once = std::sync::Once::new(); ONCE.call_once(|| {work});"
        ))
    };
    let folder = Folder::new()
        .with("a.ron", FALL)
        .with("class/waits.rs", once("std::thread::sleep(std::time::Duration::from_secs(3))"))
        .with("class/works.rs", once("loop { std::hint::spin_loop() }"));
    let result = folder.run("grade a.ron class --json").json();
    assert_eq!(scores(&result), [("waits", 1.0), ("works", 0.0)]);
    assert!(by_name(&result)["works"].to_string().contains("1 s of processor time"), "{result}");
}

/// The kernel ends a process in this way when the machine is out of memory.
#[test]
#[cfg(unix)]
fn work_that_is_killed_from_outside_has_no_score_and_the_rest_of_the_class_has() {
    let kill = r#"std::process::Command::new("sh").args(["-c", "kill -KILL $PPID"]).status().unwrap();"#;
    let folder = Folder::new()
        .with("a.ron", FALL)
        .with("class/lucky.rs", model())
        .with("class/unlucky.rs", with_fault(kill));
    let said = folder.run("grade a.ron class --json --csv marks.csv");
    let result = said.json_despite(1);
    assert!(by_name(&result)["unlucky"]["score"].is_null() && said.err.contains("unlucky was not marked"));
    let table = folder.table("marks.csv");
    assert_eq!([&table[1][..2], &table[2][..2]], [["lucky", "1"], ["unlucky", ""]]);
}

#[test]
fn teachers_misspelling_is_no_students_zero_but_a_name_that_was_asked_for_is() {
    let assignment = |more: &str, of: &str| {
        format!(
            r#"(title: "Fall", kind: LabFile, handout: "Add a readout `heights`.",
                starter: "(sliders: [(name: \"height\", value: 1, range: (0, 2))], bodies: [(name: \"ball\", shape: Point)])",
                checks: [(name: "a", points: 1, time: 0, {more} expect: [Value(of: "{of}", at_most: 9)])])"#
        )
    };
    let with = |more, of| {
        let folder = Folder::new().with("a.ron", assignment(more, of));
        assert_eq!(folder.run("new work --assignment a.ron").status, 0);
        folder
    };
    let slips =
        [("", "enrgy"), ("", "ball.vyy"), ("", "bal.y"), ("", "hieght"), (r#"set: { "heigt": 1 },"#, "t")];
    for (more, of) in slips {
        let folder = with(more, of);
        assert!(folder.run("check a.ron").err.contains("may be a slip for"), "{of}");
        assert!(folder.run("grade a.ron work --json").json_despite(1)["submissions"][0]["score"].is_null());
    }
    assert!(with(r#"until: "bal.y","#, "t").run("check a.ron").err.contains("slip for `ball`"));
    assert_eq!(scores(&with("", "heights").run("grade a.ron work --json").json()), [("work", 0.0)]);
    with("", "sqrt(-1)").run("grade a.ron work").fails(2, &["a.ron:3:", "gives no number"]);
}

#[test]
fn until_that_gives_no_number_does_not_end_the_run() {
    // The root is no number for the first second. The run ends at the first look after that.
    let assignment = r#"(title: "Fall", kind: LabFile, checks: [(name: "a", points: 1, time: 3,
        until: "sqrt(t - 1)", expect: [Value(of: "t", at_least: 1, at_most: 1.2)])])"#;
    let work = r#"(bodies: [(name: "ball", shape: Point)])"#;
    let folder = Folder::new().with("a.ron", assignment).with("work.ron", work);
    assert_eq!(scores(&folder.run("grade a.ron work.ron --json").json()), [("work", 1.0)]);
}
