//! The bundled assignments in Python, and the ways in which Python is handed in.

use crate::assignments::{Mistake, holds_on, named};
use crate::launch::*;

/// Every mistake that the assignment knows is made, by the starter or by one of `mistakes`.
fn holds(name: &str, mistakes: &[Mistake]) {
    if !has_python() {
        return;
    }
    let said = holds_on(&format!("{name}.py"), mistakes, &[3]);
    let assignment = forcelab_host::find_assignment(name.as_ref()).unwrap();
    for mistake in assignment.checks().iter().flat_map(|check| &check.mistakes) {
        assert!(said.contains(&mistake.hint), "nothing gets the hint: {}", mistake.hint);
    }
}

#[test]
#[ignore = "slow: it marks every known mistake"]
fn verlet() {
    let midpoint = "return x + (v + a*dt/2)*dt, v + acceleration(t + dt/2, x + v*dt/2, v)*dt\n    new_x =";
    holds(
        "verlet",
        &[
            (&[("(a + new_a)", "(a + a)")], "order 1.0, not 2: is the force taken at the new position"),
            (&[("dt**2/2", "dt**2")], "Has a·dt² its ½"),
            (&[("new_a)*dt/2", "new_a)*dt")], "two accelerations halved"),
            (&[("new_x =", midpoint)], "this is the midpoint method"),
        ],
    );
}

#[test]
#[ignore = "slow: it marks every known mistake"]
fn rk4() {
    holds(
        "rk4",
        &[
            (&[("2*k2[i] + 2*k3[i] + k4[i])/6", "k2[i] + k3[i] + k4[i])/4")], "are the weights 1, 2, 2, 1"),
            (&[("slope(dt, k3)", "slope(dt/2, k3)")], "half, half and a whole step"),
            (&[(")/6", ")/7")], "add up to 6"),
            (&[("stage_x, stage_v)", "stage_x, v)")], "each stage's own velocity"),
        ],
    );
}

#[test]
fn lennard_jones() {
    holds(
        "lennard-jones",
        &[
            (&[("24*epsilon", "-24*epsilon")], "wrong sign"),
            (&[("offset/r**2", "offset/r")], "r times too large"),
            (&[("(2*(sigma", "((sigma")], "one brings down 12"),
            (&[("sum(4*epsilon", "sum(8*epsilon")], "each pair counted once"),
        ],
    );
}

#[test]
#[ignore = "slow: it marks every known mistake"]
fn sphere_collisions() {
    holds(
        "sphere-collisions",
        &[
            (&[("a.mass, b.mass", "1, 1")], "only equal masses do"),
            (&[("a.restitution_with(b)", "0")], "they go on together"),
            (&[("a.restitution_with(b)", "1")], "pair's restitution"),
            (&[("if u > 0:", "if True:")], "already parting"),
        ],
    );
}

#[test]
fn boids_rules() {
    holds(
        "boids-rules",
        &[
            (&[("towards/max(count, 1)", "towards")], "Divide it by their number"),
            (&[("faster/max(count, 1)", "faster")], "Divide it by their number"),
            (&[("other is not bird and offset.norm() < sight", "offset.norm() < sight")], "counts itself"),
            (&[("< sight", "< 1e9")], "sees every bird"),
            (&[("bird.mass*", "")], "Multiply it by the bird's mass"),
            (&[("other.velocity - bird.velocity", "other.velocity")], "own velocity away"),
            (&[("away -=", "away +=")], "wrong sign"),
            (&[("offset.norm()**2", "offset.norm()")], "square of the distance"),
            (&[("< space", "< sight")], "Use `space`"),
        ],
    );
}

#[test]
fn double_well() {
    holds(
        "double-well",
        &[
            (&[("- 1)**2 for", "- 1) for")], "whole bracket is squared"),
            (&[("-4*depth", "4*depth")], "points downhill"),
            (
                &[("-4*depth", "-2*depth"), ("*body.position/a**2", "*body.position.unit()")],
                "chain rule also",
            ),
            (&[("*body.position/a**2", "*body.position*body.position.norm()/a**2")], "r times too large"),
        ],
    );
}

#[test]
fn drag_and_lift() {
    holds(
        "drag-and-lift",
        &[
            (&[("-b*v", "b*v")], "against the velocity"),
            (&[("-b*v.norm()*v", "-b*v")], "Multiply it by |v|."),
            (&[("-b*v.norm()*v", "[-b*abs(part)*part for part in v]")], "squared by itself"),
            (&[("fl.Vec(0, 0, 1).cross(v)", "v.cross(fl.Vec(0, 0, 1))")], "The order matters"),
            (&[("fl.Vec(0, 0, 1).cross(v)", "fl.Vec(0, v.norm(), 0)")], "points straight up"),
            (&[("c*v.norm()*", "c*")], "Multiply it by |v| too"),
        ],
    );
}

#[test]
#[ignore = "slow: it marks every known mistake"]
fn bouncing_balls() {
    let moves_first = "ball.position += ball.velocity*dt\n        ball.velocity += force";
    holds(
        "bouncing-balls",
        &[
            (&[("force/ball.mass", "force")], "Divide the force by the mass"),
            (&[("ball.mass*dt", "ball.mass")], "acceleration times dt"),
            (
                &[("ball.position += ball.velocity*dt", ""), ("ball.velocity += force", moves_first)],
                "old velocity",
            ),
            (&[("force/ball.mass", "fl.Vec(0, -10, 0)")], "not its weight alone"),
            (&[("ball.restitution_with(wall)", "1")], "Use the restitution"),
            (
                &[("+= (1 + ball.restitution_with(wall))*u*n", "*= -ball.restitution_with(wall)")],
                "whole velocity",
            ),
            (&[("< ball.radius", "< 0")], "sinks in to its centre"),
            (&[(" and u > 0", "")], "already leaving"),
        ],
    );
}

#[test]
fn python_is_found_however_it_is_saved_and_other_scripts_are_no_work() {
    if !has_python() {
        return;
    }
    let right = solution("drag-and-lift.py", &[]);
    let wide: Vec<_> = format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plot = "import forcelab as fl\nprint(fl.run('orbit').summary)\n";
    let package = "import forcelab\n@cache\ndef f(): pass\n";
    let files: [(&str, &[u8]); 2] =
        [("work/plugin.py", right.as_bytes()), ("work/venv/lib/a.py", package.as_bytes())];
    let folder = Folder::new()
        .with("class/windows.py", format!("\u{feff}# Größe\n{right}").replace('\n', "\r\n"))
        .with("class/wide.py", wide)
        .with("class/renamed.py.txt", &right)
        .with("class/random.py", &right)
        .with("class/folder/plugin.py", &right)
        .with("class/folder/plot.py", plot)
        .with("class/zipped.zip", zipped(&files))
        .with("class/notebook.ipynb", "{}")
        .with("class/broken.py", right.replace("drag, lift =", "drag, lift"));
    let result = folder.run("grade drag-and-lift class --json").json();
    assert_eq!(result["submissions"].as_array().unwrap().len(), 8, "{result}");
    for name in ["windows", "wide", "renamed", "random", "folder", "zipped"] {
        assert_eq!(named(&result, name)["score"], 10.0, "{result}");
    }
    let broken = named(&result, "broken")["problem"].as_str().unwrap();
    assert!(
        broken.contains("broken.py:6:") && broken.contains("SyntaxError") && !broken.contains("tmp"),
        "{broken}"
    );
    assert_eq!(named(&result, "notebook")["score"], 0.0);

    assert_eq!(folder.run("check drag-and-lift --solution class/random.py --seeds 2").status, 0);
}

#[test]
fn canvas_names_on_python_files_count_as_on_other_work() {
    if !has_python() {
        return;
    }
    let right = solution("drag-and-lift.py", &[]);
    let folder = Folder::new()
        .with("canvas/submissions/onestudent_LATE_11_901_plugin.py", &right)
        .with("own/lab_2026_10_a.py", &right)
        .with("own/b.py", &right)
        .with("own/c.py", &right);
    let result = folder.run("grade drag-and-lift canvas --json").json();
    let marked = named(&result, "onestudent");
    assert!(marked["id"] == "11" && marked["late"] == true, "{result}");
    let result = folder.run("grade drag-and-lift own --json").json();
    assert_eq!(named(&result, "lab_2026_10_a")["score"], 10.0, "{result}");
}

#[test]
fn assignment_with_only_a_starter_in_rust_says_so() {
    let own = r#"(title: "", kind: Integrator, starter: "fn", scenes: { "a": () },
        checks: [(name: "a", points: 1, scene: "a", expect: [Value(of: "t", is: 1)])])"#;
    let folder = Folder::new().with("a.ron", own);
    folder
        .run("new work --assignment a.ron --language python")
        .fails(2, &["no starter in Python", "python_starter"]);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn autograder_for_gradescope_marks_python() {
    if !has_python() {
        return;
    }
    let folder = Folder::new()
        .with("submission/plugin.py", solution("drag-and-lift.py", &[]))
        .with("results/.keep", "");
    assert_eq!(folder.run("grade drag-and-lift --autograder a.zip").status, 0);
    crate::grading::run_autograder(&folder);
    assert!(folder.read("results/results.json").starts_with(r#"{"score":10.0"#));
    assert!(folder.read("source/setup.sh").contains("python3"));
}
