//! The bundled assignments, and the files that teachers write.

use serde_json::Value;

use crate::launch::*;

/// Changes to the model solution, and words of the hint that they should earn.
pub type Mistake<'a> = (&'a [(&'a str, &'a str)], &'a str);

pub fn named<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["submissions"].as_array().unwrap().iter().find(|submission| submission["name"] == name).unwrap()
}

/// The starter scores under a quarter, the model gets everything, and each mistake gets its hint.
fn holds(file: &str, mistakes: &[Mistake]) {
    holds_on(file, mistakes, &[1, 2]);
}

/// As `holds`, on the given seeds. Returns all that the marking said.
pub fn holds_on(file: &str, mistakes: &[Mistake], seeds: &[u64]) -> String {
    let (assignment, extension) = file.split_once('.').unwrap();
    let (language, mut said) = (if extension == "py" { "python" } else { "rust" }, String::new());
    let mut folder = Folder::new().with(&format!("class/model.{extension}"), solution(file, &[]));
    for (number, (changes, _)) in mistakes.iter().enumerate() {
        folder = folder.with(&format!("class/{number}.{extension}"), solution(file, changes));
    }
    assert_eq!(
        folder.run(&format!("new class/starter --assignment {assignment} --language {language}")).status,
        0
    );
    assert_eq!(folder.run("check class/starter/assignment.ron").status, 0);

    for seed in seeds {
        let result = folder.run(&format!("grade {assignment} class --seed {seed} --json")).json();
        let (model, starter) = (named(&result, "model"), named(&result, "starter"));
        assert!(model["score"] == 10.0 && model["max_score"] == 10.0, "{model}");
        assert!(starter["problem"].is_null() && starter["score"].as_f64().unwrap() < 2.5, "{starter}");
        for (number, (_, hint)) in mistakes.iter().enumerate() {
            let marked = named(&result, &number.to_string());
            assert!(
                marked["score"].as_f64().unwrap() < 10.0 && marked["checks"].to_string().contains(hint),
                "{hint}: {marked}"
            );
        }
        said += &result.to_string();
    }
    said
}

#[test]
fn verlet() {
    holds(
        "verlet.rs",
        &[
            (&[("(a + new)", "(&a + &a)")], "order 1.0, not 2: is the force taken at the new position"),
            (&[("(dt * dt / 2.0)", "(dt * dt)")], "Has a·dt² its ½"),
            (&[("(a + new) * (dt / 2.0)", "(a + new) * dt")], "two accelerations halved"),
        ],
    );
}

#[test]
fn rk4() {
    holds(
        "rk4.rs",
        &[
            (&[("[1.0 / 6.0, 2.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]", "[0.25; 4]")], "are the weights 1, 2, 2, 1"),
            (&[("slope(dt, &k3)", "slope(dt / 2.0, &k3)")], "half, half and a whole step"),
            (&[("* h), &stage)", "* h), &v)")], "each stage's own velocity"),
        ],
    );
}

#[test]
fn lennard_jones() {
    holds(
        "lennard-jones.rs",
        &[
            (&[("24.0 * epsilon", "-24.0 * epsilon")], "wrong sign"),
            (&[("/ (r * r)", "/ r")], "r times too large"),
            (&[("4.0 * epsilon * (six", "8.0 * epsilon * (six")], "each pair counted once"),
            (&[("forces[j] += push;", "")], "equal and opposite"),
        ],
    );
}

#[test]
fn sphere_collisions() {
    holds(
        "sphere-collisions.rs",
        &[
            (&[("(a.mass, b.mass)", "(1.0, 1.0)")], "only equal masses do"),
            (&[("(1.0 + e) * closing", "2.0 * closing")], "pair's restitution"),
            (
                &[(
                    "outer_radius() && closing > 0.0 {\n                    let e",
                    "outer_radius() {\n                    let e",
                )],
                "already parting",
            ),
        ],
    );
}

#[test]
fn boids_rules() {
    holds(
        "boids-rules.rs",
        &[
            (&[("towards / count.max(1.0)", "towards")], "Divide it by their number"),
            (&[("other.velocity - bird.velocity", "other.velocity")], "own velocity away"),
            (&[("away -=", "away +=")], "wrong sign"),
        ],
    );
}

#[test]
fn double_well() {
    holds("double-well.rs", &[(&[("-4.0 * depth", "4.0 * depth")], "points downhill")]);
}

#[test]
fn drag_and_lift() {
    holds("drag-and-lift.rs", &[(&[("Vec3::z().cross(&v)", "v.cross(&Vec3::z())")], "The order matters")]);
}

#[test]
fn bouncing_balls() {
    holds("bouncing-balls.rs", &[(&[("force / ball.mass", "force")], "Divide the force by the mass")]);
}

#[test]
fn usual_slips_in_rust_get_a_plain_hint_ahead_of_the_compilers_text() {
    let slips = [
        ("&a * (dt * dt / 2.0)", "1/2 * &a * dt * dt", "1/2 is 0"),
        ("dt * dt / 2.0", "dt * dt / 2", "1/2 is 0"),
        ("dt * dt / 2.0", "dt**2 / 2.0", "x.powi(2)"),
        ("dt * dt / 2.0", "dt.pow(2) / 2.0", "x.powi(2)"),
        ("dt * dt / 2.0", "(dt ^ 2.0) / 2.0", "x.powi(2)"),
        ("&a * (dt", "a * (dt", "Put & before"),
        ("&state.v * dt", "state.v * dt", "Put & before"),
    ];
    let mut folder = Folder::new().with("class/other.rs", solution("verlet.rs", &[("let new", "let nwe")]));
    for (number, (old, new, _)) in slips.iter().enumerate() {
        folder = folder.with(&format!("class/{number}.rs"), solution("verlet.rs", &[(old, new)]));
    }
    let result = folder.run("grade verlet class --json").json();
    for (number, (.., hint)) in slips.iter().enumerate() {
        let problem = named(&result, &number.to_string())["problem"].as_str().unwrap();
        assert!(problem.split("error[E").next().unwrap().contains(hint), "{problem}");
    }
    assert!(!named(&result, "other").to_string().contains("hint:"), "{result}");
}

#[test]
fn hole_stage() {
    holds(
        "hole-stage.ron",
        &[
            (&[("(shape: Sphere(radius: 0.77)", "// ")], "`bodies` is 7, not at least 8"),
            (&[("0.3)", "0.25)")], "of the same size"),
            (&[("0.77", "1.6")], "never grows enough"),
            (
                &[("radius: 0.", "radius: 0.1"), ("dt:", "params: { \"start_radius\": 0.15 }, dt:")],
                "everything fits",
            ),
        ],
    );
}

#[test]
fn bundled_stages_earn_a_student_nothing() {
    let folder = Folder::new().with("mine.ron", r#"(plugin: "hole", scenes: {})"#);
    let marked = folder.run("grade hole-stage mine.ron --json").json()["submissions"][0].clone();
    assert!(marked["score"] == 0.0 && marked["problem"].as_str().unwrap().contains("of its own"), "{marked}");
}

#[test]
fn lab_file_with_no_plugin_is_marked_at_the_teachers_time() {
    let assignment = r#"(title: "Throw", kind: LabFile, checks: [(name: "back", points: 1, time: 2,
        expect: [Value(of: "ball.ay", is: -9.81), Value(of: "ball.y", is: 0, within: 1e-3)])])"#;
    // A throw at g·t/2 is back after t. The lazy submission stops the run before the ball has fallen.
    let folder = Folder::new()
        .with("a.ron", assignment)
        .with("class/right.ron", r#"(bodies: [(name: "ball", shape: Point, velocity: (0, 9.81, 0))])"#)
        .with(
            "class/lazy.ron",
            r#"(bodies: [(name: "ball", shape: Point)], events: [(name: "end", when: Zero("t - 0.001"), stop: true)])"#,
        )
        .with(
            "class/sly.ron",
            r#"(bodies: [(name: "ball", shape: Point)], readouts: [(name: "ball.y", value: "0")])"#,
        )
        .with("class/game.ron", r#"(plugin: "hole")"#);
    assert_eq!(folder.run("new class/starter --assignment a.ron").status, 0);
    let result = folder.run("grade a.ron class --json").json();
    assert_eq!(named(&result, "right")["score"], 1.0);
    for (name, words) in
        [("lazy", "is -19.62"), ("sly", "is -19.62"), ("starter", "is -19.62"), ("game", "no `plugin`")]
    {
        assert!(
            named(&result, name)["score"] == 0.0 && named(&result, name).to_string().contains(words),
            "{result}"
        );
    }
    let folder = folder.with("b.ron", assignment.replace("checks:", "plugin: \"hoel\", checks:"));
    folder.run("check b.ron").fails(2, &["no such lab", "`hole`"]);
}

#[test]
fn formula_that_gives_no_number_is_not_blamed_on_the_student() {
    for law in ["-k*x", "k*distance^2/2", "cos(sqrt(k)*t)"] {
        let folder = Folder::new()
            .with("mine.rs", include_str!("../../labs/starters/force.rs"))
            .with("a.ron", TRAP.replace(law, "sqrt(-k)"));
        assert!(folder.run("grade a.ron mine.rs").out.contains("Tell your teacher"));
    }
}

/// A teacher's own assignment, with a formula that is nowhere in our source.
const TRAP: &str = r#"(title: "Trap", kind: Force, plugin: "spring-trap", seed: 5,
    scenes: { "a": (sliders: [(name: "k", value: 2, range: (1, 9))], gravity: (0, 0, 0), duration: 1,
        bodies: [(name: "b", shape: Point, position: (1, 0, 0))], forces: [Plugin(name: "spring-trap", params: { "k": "k" })]) },
    checks: [(name: "law", points: 1.5, scene: "a", expect: [Force(own: "-k*x"), Potential(own: "k*distance^2/2")]),
        (name: "motion", points: 1, scene: "a", expect: [Value(of: "b.x", is: "cos(sqrt(k)*t)", within: 1e-4, when: Always)])])"#;

#[test]
fn teachers_variant_is_marked_on_scenes_that_a_table_of_answers_cannot_pass() {
    let starter = include_str!("../../labs/starters/force.rs");
    let folder = Folder::new()
        .with("trap.ron", TRAP)
        .with("class/right.rs", starter)
        .with("class/table.rs", starter.replace(r#"scene.params.number("k")"#, "{ let _ = scene; 2.0 }"));
    let result = folder.run("grade trap.ron class --json").json();
    assert_eq!(
        [
            &named(&result, "right")["score"],
            &named(&result, "table")["score"],
            &result["seed"].as_f64().into()
        ],
        [2.5, 0.0, 5.0]
    );
    let again = |seed| {
        named(&folder.run(&format!("grade trap.ron class --json --seed {seed}")).json(), "table")["checks"]
            .clone()
    };
    assert!(again(5) == named(&result, "table")["checks"] && again(6) != again(5));
}

#[test]
fn right_solver_passes_even_if_the_run_is_a_whole_number_of_periods_for_each_frame() {
    let assignment = r#"(title: "Spring", kind: Integrator, trials: 1, checks: [(name: "near", points: 1, scene: "a", expect: [Follows(within: 0.05)])],
        scenes: { "a": (duration: 60, gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: "4*pi^2", length: 0)],
            bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0), velocity: (0, 3, 0))]) })"#;
    let folder = Folder::new().with("a.ron", assignment).with("mine.rs", solution("verlet.rs", &[]));
    assert_eq!(folder.run("grade a.ron mine.rs --json").json()["submissions"][0]["score"], 1.0);
}

#[test]
fn lab_plugin_is_marked_by_its_bodies_and_readouts() {
    let assignment = r#"(title: "Drop", kind: Lab, plugin: "drop",
        scenes: { "a": (plugin: "drop", sliders: [(name: "h", value: 2, range: (2, 4))], params: { "drop": "h" }, duration: 0.5) },
        checks: [(name: "falls", points: 1, scene: "a", expect: [Value(of: "ball.y", is: "h - 9.81*t^2/2"), Value(of: "height", at_most: "h")]),
                 (name: "tells", points: 1, scene: "a", expect: [Value(of: "depth", is: 0)])])"#;
    let folder = Folder::new()
        .with("drop.ron", assignment)
        .with("mine.rs", include_str!("../../labs/starters/lab.rs"));
    let marked = folder.run("grade drop.ron mine.rs --json").json()["submissions"][0].clone();
    assert!(
        marked["score"] == 1.0 && marked["checks"][1]["message"].as_str().unwrap().contains("no readout"),
        "{marked}"
    );
}

#[test]
fn mistake_in_an_assignment_is_shown_with_its_line() {
    let cases: [(&str, &str, &[&str]); 17] = [
        ("\"motion\"", "\"score\"", &["a.ron:5:", "column of this name"]),
        ("of: \"b.x\"", "of: \"enrgy\"", &["a.ron:5:", "`energy`"]),
        ("\"-k*x\"", "\"-kk*x\"", &["a.ron:4:", "`kk` is not defined"]),
        ("\"k*distance^2/2\"", "\"k*x^2/2\"", &["a.ron:4:", "`x` is not defined"]),
        ("points: 1,", "points: -1,", &["a.ron:5:", "negative"]),
        ("points: 1,", "point: 1,", &["a.ron:5:", "`points`"]),
        ("1, scene: \"a\"", "1, scene: \"b\"", &["a.ron:5:", "no scene `b`"]),
        ("\"motion\"", "\"law\"", &["a.ron:5:", "two checks"]),
        ("within: 1e-4", "within: 0", &["a.ron:5:", "more than zero"]),
        ("Force(own: \"-k*x\")", "Order(is: 2)", &["a.ron:4:", "only a solver"]),
        ("shape: Point", "shape: Pont", &["a.ron:3:", "`Point`"]),
        ("plugin: \"spring-trap\"", "plugin: \"trap\"", &["a.ron:2:", "does not use"]),
        ("seed: 5", "crates: { \"rand\": \"1\\\"\\n[x]\" }", &["a.ron:1:", "not a crate"]),
        ("seed: 5", "crates: { \"rand\": \"latest\" }", &["a.ron:1:", "not a crate"]),
        ("points: 1,", "points: 1, set: { \"kk\": 1 },", &["a.ron:5:", "no such slider"]),
        ("sliders: [", "sliders: [(name: \"x\", value: 0, range: (0, 1)), ", &["a.ron:4:", "own quantity"]),
        ("seed: 5", "format: 3, more: 1", &["format 3", "newer"]),
    ];
    for (old, new, words) in cases {
        assert!(TRAP.contains(old));
        Folder::new().with("a.ron", TRAP.replace(old, new)).run("check a.ron").fails(2, words);
    }
    forcelab("grade verlett .").fails(2, &["`verlet`"]);
    forcelab("grade verlet nowhere").fails(2, &["nowhere"]);
}

#[test]
fn assignment_in_the_book_marks_what_it_says() {
    let sample = include_str!("../../book/src/assignments.md")
        .split("```ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let right = include_str!("../../labs/starters/force.rs")
        .replace("k * body.position;", "k * body.position.norm_squared() * body.position;");
    let folder = Folder::new().with("a.ron", sample).with("right.rs", right);
    assert_eq!(folder.run("new starter --assignment a.ron").status, 0);
    let result = folder.run("grade a.ron right.rs starter --json").json();
    assert!(
        named(&result, "right")["score"] == 5.0
            && named(&result, "starter").to_string().contains("still a plain spring"),
        "{result}"
    );
}
