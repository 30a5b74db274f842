//! Hidden checks, `check --solution`, feedback files, and the quantities that a check may use.

use crate::grading::{by_name, scores};
use crate::launch::*;

/// The answer is in a hidden check, in a comment, and in a scene that only that check uses.
const SECRET: &str = r#"(title: "Trap", kind: Force, plugin: "trap",
    scenes: {
        "open": (sliders: [(name: "k", value: 2, range: (1, 9))], gravity: (0, 0, 0), duration: 0.1,
            bodies: [(name: "b", shape: Point, position: (1, 0, 0))], forces: [Plugin(name: "trap", params: { "k": "k" })]),
        "secret scene": (sliders: [(name: "k", value: 2, range: (1, 9))], gravity: (0, 0, 0),
            bodies: [(shape: Point, position: (0, 2, 0))], forces: [Plugin(name: "trap", params: { "k": "k" })]),
    },
    checks: [
        // The secret is Hooke's law.
        (name: "law", points: 3, hidden: true, scene: "secret scene", time: 0, expect: [Force(own: "-k*x")], hint: "a secret hint."),
        (name: "inward", points: 1, scene: "open", expect: [Value(of: "b.vx", at_most: -0.01)], hint: "does it pull?"),
    ])"#;

const SPRING: &str = include_str!("../../labs/starters/force.rs");

#[test]
fn students_copy_lacks_the_hidden_checks_and_gives_a_verdict_on_the_others() {
    let folder = Folder::new().with("a.ron", SECRET).with("mine.rs", SPRING);
    assert_eq!(folder.run("new work --assignment a.ron").status, 0);
    for file in walkdir::WalkDir::new(folder.path("work")).into_iter().flatten() {
        let text = std::fs::read_to_string(file.path()).unwrap_or_default();
        assert!(!text.contains("secret") && !text.contains("\"-k*x\""), "{file:?}");
    }
    let own = folder.run("grade work/assignment.ron mine.rs --json").json();
    assert_eq!(scores(&own), [("mine", 1.0)]);
    assert_eq!(own["withheld"], serde_json::json!([{ "name": "law", "max_score": 3.0 }]));
    assert!(
        folder
            .run("grade work/assignment.ron mine.rs")
            .out
            .contains("hidden checks, for more points: law (3)")
    );

    // A teacher who picks up the wrong copy is told.
    assert!(folder.run("grade work/assignment.ron mine.rs --csv marks.csv").err.contains("student's copy"));
    folder.run("check work/assignment.ron --solution mine.rs").fails(2, &["student's copy"]);

    let whole = folder.run("grade a.ron mine.rs --json --gradescope results.json").json();
    assert_eq!(scores(&whole), [("mine", 4.0)]);
    let results: serde_json::Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!([0, 1].map(|test| &results["tests"][test]["visibility"]), ["after_published", "visible"]);

    assert_eq!(folder.run("new variant --assignment a.ron --with-hidden").status, 0);
    assert_eq!(folder.read("variant/assignment.ron"), SECRET);
}

#[test]
fn students_copy_of_lennard_jones_has_no_formula_of_the_force() {
    let folder = Folder::new().with("mine.rs", solution("lennard-jones.rs", &[]));
    assert_eq!(folder.run("new work --assignment lennard-jones").status, 0);
    assert!(!folder.read("work/assignment.ron").contains("24*"));
    let marked = &folder.run("grade work/assignment.ron mine.rs --json").json()["submissions"][0];
    assert!(marked["score"] == 4.0 && marked["max_score"] == 4.0, "{marked}");
}

/// A lab file, so that nothing is compiled. A throw at g·t/2 is back after t.
const THROW: &str = r#"(title: "Throw", kind: LabFile, starter: "(bodies: [(name: \"ball\", shape: Point)])", checks: [
    (name: "falls", points: 1, time: 2, expect: [Value(of: "ball.ay", is: -9.81)]),
    (name: "back", points: 4, time: 2, expect: [Value(of: "ball.y", is: 0, within: 1e-3)], hint: "how fast must it leave?")])"#;

const RIGHT: &str = r#"(bodies: [(name: "ball", shape: Point, velocity: (0, 9.81, 0))])"#;

#[test]
fn check_shows_that_the_solution_earns_everything_and_the_starter_little() {
    let folder = Folder::new()
        .with("a.ron", THROW)
        .with("easy.ron", THROW.replace("points: 4", "points: 3"))
        .with("right.ron", RIGHT)
        .with("wrong.ron", RIGHT.replace("9.81", "9"));
    let said = folder.run("check a.ron --solution right.ron");
    assert!(
        said.status == 0
            && said.out.contains("On 20 seeds the solution earns all 5 points, and the starter at most 1.")
    );
    for (arguments, words) in [
        ("a.ron --solution wrong.ron", "solution earns 1 of 5"),
        ("easy.ron --solution right.ron", "not under a quarter"),
    ] {
        let said = folder.run(&format!("check {arguments} --seeds 2"));
        assert!(said.status == 2 && said.err.contains(words), "{}", said.err);
    }
}

#[test]
fn check_finds_a_solution_that_fails_on_only_some_seeds() {
    // After 0.1 s the speed is k/10, which is enough only in the upper half of k's range.
    let assignment =
        SECRET.replace("at_most: -0.01", "at_most: -0.5").replace("scenes: {", "trials: 1, scenes: {");
    let folder = Folder::new().with("a.ron", assignment).with("mine.rs", SPRING);
    let said = folder.run("check a.ron --solution mine.rs");
    let row = said.out.lines().find(|line| line.contains("inward")).unwrap();
    let passes: u32 = row.split_whitespace().nth(2).unwrap().parse().unwrap();
    assert!(said.status == 2 && (1..20).contains(&passes), "{}", said.out);
}

#[test]
#[ignore = "`.ci/full` runs it"]
fn every_bundled_assignment_is_fair_on_twenty_seeds() {
    for entry in root().join("tests/solutions").read_dir().unwrap().flatten() {
        let name = entry.path().file_stem().unwrap().to_string_lossy().into_owned();
        let said = Said::by(Folder::new().command(&format!("check {name} --solution")).arg(entry.path()));
        assert_eq!(said.status, 0, "{}{}", said.out, said.err);
    }
}

#[test]
fn each_student_gets_a_feedback_file_that_replaces_only_earlier_feedback() {
    let folder = Folder::new()
        .with("a.ron", THROW)
        .with("class/right.ron", RIGHT)
        .with("class/slow.ron", RIGHT.replace("9.81", "9"))
        .with("class/torn.ron", "(bodies: [")
        .with("notes/slow.txt", "The teacher's own.");
    for _ in 0..2 {
        let result = folder.run("grade a.ron class --seed 7 --json --feedback class/feedback").json();
        assert_eq!(by_name(&result).len(), 3);
    }
    assert_eq!(folder.names_in("class/feedback"), ["right.txt", "slow.txt", "torn.txt"]);
    let text = |name: &str| folder.read(&format!("class/feedback/{name}.txt"));
    let wanted = ["1 of 5 points", "falls: passed", "back: failed", "how fast must it leave?", "seed 7"];
    assert!(wanted.iter().all(|words| text("slow").contains(words)), "{}", text("slow"));
    assert!(
        text("right").contains("5 of 5")
            && text("torn").contains("torn.ron:1:")
            && !text("torn").contains("slow")
    );

    let said = folder.run("grade a.ron class --feedback notes");
    assert!(said.status == 2 && said.err.contains("is not feedback"));
    assert_eq!(folder.read("notes/slow.txt"), "The teacher's own.");
}

#[test]
fn check_may_use_every_quantity_that_a_readout_can() {
    // After 2 s, a ball of 2 kg that was dropped from the origin.
    let quantities = [
        ("energy", "0"),
        ("potential", "-2*9.81^2*2"),
        ("potential.gravity", "-2*9.81^2*2"),
        ("ball.kinetic", "2*9.81^2*2"),
        ("ball.py", "-2*9.81*2"),
        ("ball.gravity", "2*9.81"),
        ("ball.force", "2*9.81"),
    ];
    let check = |(of, is): (&str, &str)| {
        format!(r#"(name: "{of}", points: 1, scene: "a", expect: [Value(of: "{of}", is: "{is}")]),"#)
    };
    let assignment = format!(
        r#"(title: "Fall", kind: Integrator, trials: 1, checks: [{}],
            scenes: {{ "a": (duration: 2, bodies: [(name: "ball", shape: Point, mass: 2)]) }})"#,
        quantities.map(check).concat()
    );
    let folder = Folder::new().with("a.ron", assignment).with("mine.rs", solution("verlet.rs", &[]));
    let result = folder.run("grade a.ron mine.rs --json").json();
    assert_eq!(scores(&result), [("mine", 7.0)], "{result}");
}
