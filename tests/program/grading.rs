//! What students hand in, what their code does, and what comes out.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::launch::*;

const STEP: &str = "state.t += dt;";

pub fn model() -> String {
    solution("verlet.rs", &[])
}

/// The model solution, with the code of `fault` run in each step.
pub fn with_fault(fault: &str) -> String {
    solution("verlet.rs", &[(STEP, &format!("{STEP} if std::hint::black_box(true) {{ {fault} }}"))])
}

pub fn by_name(result: &Value) -> BTreeMap<&str, &Value> {
    result["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|marked| (marked["name"].as_str().unwrap(), marked))
        .collect()
}

pub fn scores(result: &Value) -> Vec<(&str, f64)> {
    by_name(result).into_iter().map(|(name, marked)| (name, marked["score"].as_f64().unwrap())).collect()
}

#[test]
fn each_fault_costs_only_its_own_marks_and_is_named() {
    let sleeper = r#"let child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
        std::fs::write(format!("child-{}", child.id()), "").unwrap(); std::process::abort()"#;
    let faults = [
        ("panic", "panic!(\"oh\\x1b[2J no\")", "oh[2J no (at src/lib.rs:"),
        ("segfault", "unsafe { (8 as *mut u8).write_volatile(1) }", "segmentation fault"),
        ("abort", "std::process::abort()", "aborted"),
        ("exit", "std::process::exit(0)", "ended itself"),
        (
            "overflow",
            "fn down(n: u64) -> u64 { std::hint::black_box(down(std::hint::black_box(n))) + 1 } down(0);",
            "stack overflowed",
        ),
        ("loop", "loop { std::hint::spin_loop() }", "endless loop"),
        (
            "memory",
            "loop { std::mem::forget(std::hint::black_box(vec![1_u8; 1 << 20])) }",
            "more than its 150 MB",
        ),
        ("nan", "state.v[0] = f64::NAN", "finite"),
        ("flood", "loop { println!(\"{}\", \"flood\".repeat(1000)) }", "endless loop"),
        ("broken", "let x: u8 = \"text\";", "does not compile:\\nerror[E0308]"),
        ("sleeper", sleeper, "aborted"),
    ];
    let assignment = include_str!("../../labs/assignments/verlet.ron")
        .replace("kind:", "seconds: 4, megabytes: 150, kind:");
    let folder = Folder::new()
        .with("a.ron", assignment)
        .with("class/model.rs", model())
        .with("class/talker.rs", with_fault("println!(\"step\")"));
    let faults = &faults[..faults.len() - usize::from(cfg!(windows))];
    let folder = faults
        .iter()
        .fold(folder, |folder, (name, fault, _)| folder.with(&format!("class/{name}.rs"), with_fault(fault)));

    let said = folder.run("grade a.ron class --seed 1 --json");
    let (result, is_quiet) = (said.json(), said.err.is_empty());
    let marked = by_name(&result);
    assert!(
        is_quiet && marked["model"]["score"] == 10.0 && marked["talker"]["score"] == 10.0,
        "{}{result}",
        said.err
    );
    for (name, _, cause) in faults {
        assert!(
            marked[name]["score"] == 0.0 && marked[name]["checks"][0].to_string().contains(cause),
            "{}",
            marked[name]
        );
    }
    if cfg!(target_os = "linux") {
        let names = folder.names_in("").into_iter();
        let children: Vec<_> =
            names.filter_map(|name| Some(name.strip_prefix("child-")?.to_string())).collect();
        // A process that has been ended, but not yet collected, has no command line.
        let lives = |child: &String| {
            std::fs::read(format!("/proc/{child}/cmdline")).is_ok_and(|line| line.starts_with(b"sleep"))
        };
        assert!(!children.is_empty() && !children.iter().any(lives));
    }
}

#[test]
fn work_is_found_in_whatever_form_it_comes_and_named_after_its_file_or_folder() {
    let (right, wrong) = (model(), include_str!("../../labs/starters/integrator.rs"));
    // Every crate has the same name, and a manifest and build script that must not be used.
    let manifest =
        "[package]\nname = \"same\"\nedition = \"2021\"\n[dependencies]\nabsent = { path = \"/nowhere\" }";
    let utf16: Vec<u8> = format!("\u{feff}{}", right.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mac = zipped(&[
        ("work/verlet/src/lib.rs", right.as_bytes()),
        ("work/verlet/forcelab-sdk/src/lib.rs", b"junk"),
        ("work/verlet/target/debug/libsame.so", b"junk"),
        ("__MACOSX/work/._lib.rs", b"junk"),
        ("../../escaped.rs", b"junk"),
    ]);
    let folder = Folder::new()
        .with("class/mac.ZIP", &mac)
        .with("class/windows.zip", zipped(&[("verlet\\src\\lib.rs", wrong.as_bytes())]))
        .with("class/twice zipped.zip", zipped(&[("inner.zip", &mac), ("report.pdf", b"")]))
        .with("class/nested/deep/er/Cargo.toml", manifest)
        .with("class/nested/deep/er/build.rs", "fn main() { loop {} }")
        .with("class/nested/deep/er/src/lib.rs", "mod method; pub fn gen() {}")
        .with("class/nested/deep/er/src/method.rs", &right)
        .with("class/lone/lib.rs", wrong)
        .with("class/lone/notes.docx", "")
        .with("class/=é wide.rs", utf16)
        .with("class/lone.rs", &right)
        .with("class/library.so", std::fs::read(specimens()).unwrap())
        .with("class/force.rs", include_str!("../../labs/starters/force.rs"))
        .with("class/empty/notes.txt", "")
        .with("class/torn.zip", &mac[..mac.len() / 2])
        .with("class/essay.pdf", "")
        .with("class/index.html", "")
        .with("class/.DS_Store", "");
    let said = folder.run("grade verlet class --seed 1 --json --csv marks.csv");
    let result = said.json();
    // The library's first integrator is Heun's, which is second order but drifts.
    let wanted = [
        ("=é wide", 10.0),
        ("empty", 0.0),
        ("essay", 0.0),
        ("force", 0.0),
        ("library", 8.0),
        ("lone", 0.0),
        ("lone (2)", 10.0),
        ("mac", 10.0),
        ("nested", 10.0),
        ("torn", 0.0),
        ("twice zipped", 10.0),
        ("windows", 0.0),
    ];
    assert_eq!(scores(&result), wanted, "{result}");
    for (name, problem) in
        [("empty", "nothing to mark"), ("force", "no integrator"), ("torn", "ZIP cannot be read")]
    {
        assert!(by_name(&result)[name]["problem"].as_str().unwrap().contains(problem));
    }
    assert!(
        by_name(&result)["windows"]["problem"].is_null()
            && said.err.contains("index.html")
            && !said.err.contains("DS_Store")
    );

    let table = folder.read("marks.csv");
    assert!(
        table.starts_with("name,score,max_score,falls exactly,")
            && table.contains("\n'=é wide,10,10,2,3,2,3,,"),
        "{table}"
    );
}

#[test]
fn class_in_a_zip_keeps_its_names_and_one_student_keeps_theirs() {
    let (right, crate_of) = (model(), |text: &str| zipped(&[("verlet/src/lib.rs", text.as_bytes())]));
    let folder = Folder::new()
        .with(
            "all.zip",
            zipped(&[
                ("export/a.zip", &crate_of(&right)),
                ("export/b/lib.rs", b""),
                ("export/c/notes.txt", b""),
            ]),
        )
        .with(
            "d.zip",
            zipped(&[("verlet/src/lib.rs", right.as_bytes()), ("report.pdf", b""), ("pictures/a.png", b"")]),
        )
        .with("e/src/lib.rs", &right);
    let result = folder.run("grade verlet all.zip d.zip e/src/lib.rs --seed 1 --json").json();
    assert_eq!(scores(&result), [("a", 10.0), ("b", 0.0), ("c", 0.0), ("d", 10.0), ("e", 10.0)]);
}

#[test]
fn no_student_and_no_second_version_goes_unmentioned() {
    let folder = [
        "spilt/src/lib.rs",
        "spilt/a/lib.rs",
        "spilt/b/lib.rs",
        "spilt/b/lib (1).rs",
        "spilt/c/report.pdf",
        "deep/grades.csv",
        "deep/week 1/d/lib.rs",
        "deep/week 1/e/lib.rs",
        "deep/week 1/f/work.tar.gz",
        "own/src/lib.rs",
        "own/tests/more.rs",
        "own/pictures/a.png",
    ]
    .into_iter()
    .fold(Folder::new(), |folder, name| folder.with(name, ""));
    let names = |path: &str| {
        by_name(&folder.run(&format!("grade verlet {path} --seed 1 --json")).json())
            .into_keys()
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        [names("spilt"), names("deep"), names("own")],
        ["a, b, b/lib (1), c, spilt", "d, e, f", "own"]
    );
}

#[test]
#[cfg(unix)]
fn teachers_links_are_followed_and_a_students_circles_are_not() {
    let folder = Folder::new().with("elsewhere/a/lib.rs", "").with("class/b/work/lib.rs", "");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("../elsewhere/a", "class/a");
    (0..9).for_each(|number| link("..", &format!("class/b/up{number}")));
    assert_eq!(scores(&folder.run("grade verlet class --seed 1 --json").json()), [("a", 0.0), ("b", 0.0)]);
}

#[test]
#[cfg(target_os = "linux")]
fn source_that_fills_the_compilers_memory_costs_only_its_own_marks() {
    let folder = Folder::new()
        .with("class/model.rs", model())
        .with("class/huge.rs", model() + "#[unsafe(no_mangle)] static TABLE: [u8; 3 << 30] = [1; 3 << 30];");
    let result = folder.run("grade verlet class --seed 1 --json").json();
    assert_eq!(scores(&result), [("huge", 0.0), ("model", 10.0)]);
    assert!(by_name(&result)["huge"].to_string().contains("memory"), "{result}");
}

#[test]
fn only_the_crates_that_the_assignment_lists_can_be_used() {
    let assignment = include_str!("../../labs/assignments/verlet.ron")
        .replace("kind:", r#"crates: { "rustc-hash": "2" }, kind:"#);
    let folder = Folder::new()
        .with("a.ron", assignment)
        .with("mine.rs", with_fault("rustc_hash::FxHashSet::<u8>::default();"));
    assert_eq!(scores(&folder.run("grade a.ron mine.rs --seed 1 --json").json()), [("mine", 10.0)]);
    assert_eq!(scores(&folder.run("grade verlet mine.rs --seed 1 --json").json()), [("mine", 0.0)]);
}

/// Unpacks the autograder in `a.zip` and runs it, as Gradescope does.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub fn run_autograder(folder: &Folder) {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path("a.zip")).unwrap()).unwrap();
    zip.extract(folder.path("source")).unwrap();
    std::fs::rename(folder.path("source/run_autograder"), folder.path("run_autograder")).unwrap();
    // A file that has just been written may be too busy to run, while another test is starting a process.
    assert!(
        (0..3).any(|_| Said::by(&mut folder.command_of("bash".as_ref(), "./run_autograder")).status == 0)
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn autograder_for_gradescope_marks_a_submission() {
    let folder = Folder::new()
        .with("submission/lib.rs", solution("verlet.rs", &[("(a + new)", "(&a + &a)")]))
        .with("results/.keep", "");
    assert_eq!([0, 0].map(|_| folder.run("grade verlet --autograder a.zip").status), [0, 0]);
    run_autograder(&folder);
    assert!(folder.read("source/setup.sh").starts_with("#!"));

    let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
    let test = &results["tests"][1];
    assert!(results["score"] == 2.0 && results["tests"][0]["status"] == "passed", "{results}");
    assert!(
        test["score"] == 0.0
            && test["max_score"] == 3.0
            && test["output"].as_str().unwrap().contains("new position")
    );
}

#[test]
fn what_lies_beside_a_students_work_takes_nothing_from_it_and_is_mentioned() {
    let class = zipped(&[
        ("a.pdf", b""),
        ("a.rs", b""),
        ("b/src/lib.rs", b""),
        ("b/build.rs", b""),
        ("b/lib.rs", b""),
        ("b/final.zip", b""),
        ("c/", b""),
    ]);
    let folder = Folder::new().with("class.zip", class).with("spilt/src/lib.rs", "").with("spilt/d.rs", "");
    let said = folder.run("grade verlet class.zip spilt --seed 1 --json");
    let result = said.json();
    assert_eq!(Vec::from_iter(by_name(&result).into_keys()), ["a", "b", "c", "d", "spilt"]);
    assert!(by_name(&result)["a"]["problem"].as_str().unwrap().contains("export!"), "{result}");
    let warnings = said.err.replace('\\', "/");
    let named: Vec<_> = warnings.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
    assert_eq!(named, ["a", "class/b/final.zip", "class/b/lib.rs"]);
}
