//! A student's Python that goes wrong, and a machine that has none.

use super::kinds::{EXAMPLES, TRAPPED};
use crate::launch::*;

const RETURN: &str = "return x + (v + v1)*dt/2, v + (a + acceleration(t + dt, x1, v1))*dt/2";
const FORCES: &str = "return [-k*body.position for body in bodies]";
const RUN: &str = "run a.ron --plugin mine.py --solver heun";

fn changed(old: &str, new: &str) -> Folder {
    assert!(EXAMPLES.contains(old));
    Folder::new().with("mine.py", EXAMPLES.replace(old, new)).with("a.ron", TRAPPED)
}

#[test]
fn fault_is_shown_at_the_students_own_line_in_plain_words() {
    let cases: [(&str, &str, i32, &[&str]); 27] = [
        ("dt, acceleration):", "dt, acceleration)", 2, &["mine.py:5:", "SyntaxError"]),
        ("    x1, v1", "      x1, v1", 2, &["mine.py:7:", "IndentationError"]),
        ("\"heun\"", "“heun”", 2, &["mine.py:4:", "invalid character"]),
        ("as fl", "as fl, vpython7", 2, &["mine.py:2:", "No module named 'vpython7'"]),
        ("(\"heun\")", "", 2, &["mine.py:", "needs a name"]),
        ("@", "#", 2, &["no plugin in it", "@fl.integrator"]),
        ("x + v*dt", "x + v*dT", 1, &["mine.py:7:", "NameError", "dT"]),
        ("x + v*dt", "x + v*v", 1, &["mine.py:7:", "a.dot(b)"]),
        ("x + v*dt", "x + dt", 1, &["mine.py:7:", "not a number"]),
        ("a = acceleration(t, x, v)", "a = acceleration(x, v)", 1, &["mine.py:6:", "acceleration() missing"]),
        ("a = acceleration(t, x, v)", "a = acceleration(x, v, t)", 1, &["mine.py:6:", "must be a number"]),
        ("dt, acceleration):", "dt):", 1, &["mine.py:5:", "takes 4 positional arguments"]),
        (RETURN, "pass", 1, &["mine.py:5:", "`return x, v`", "nothing (None)"]),
        (RETURN, "return x", 1, &["`return x, v`", "one vector"]),
        (RETURN, "return x, list(v)[1:]", 1, &["the new v must have 3 components, but has 2"]),
        (RETURN, "return 1.5, v", 1, &["the new x must be a vector", "the number 1.5"]),
        (RETURN, "return x, v*float('nan')", 1, &["the new v is not a number (NaN)"]),
        (FORCES, "return -k*bodies[0].position", 1, &["mine.py:11:", "a list of 1", "one vector"]),
        (FORCES, "return []", 1, &["a list of 1", "a list of 0"]),
        (FORCES, "return [-k]", 1, &["force on body 0 must be a vector", "the number -18"]),
        (FORCES, "return [fl.Vec((-1)**0.5, 0, 0)]", 1, &["complex number"]),
        (FORCES, "return trap(t, bodies, k)", 1, &["mine.py:12:", "calls itself"]),
        (FORCES, "input('k?')", 1, &["mine.py:12:", "cannot call input()"]),
        (FORCES, "return k^2", 1, &["mine.py:12:", "x**2"]),
        (FORCES, "bodies[0].position.x = 2; return [(0, 0, 0)]", 1, &["`trap` has changed a body"]),
        (FORCES, "bodies[0].velocity += (1, 0, 0); return [(0, 0, 0)]", 1, &["`trap` has changed a body"]),
        (FORCES, "exit()", 1, &["mine.py:12:", "called exit()"]),
    ];
    for (old, new, status, words) in cases.into_iter().filter(|_| has_python()) {
        let said = changed(old, new).run(RUN);
        said.fails(status, words);
        assert!(!said.err.contains("Traceback") && !said.err.contains("<forcelab"), "{}", said.err);
    }
}

#[test]
fn part_of_a_lab_that_would_do_nothing_is_refused() {
    let cases = [
        ("def update", "def Update", "named `update`"),
        ("def update", "def force", "named `forces`"),
        ("readouts=", "keys={'jump': 'Spacebar'}, readouts=", "key `Spacebar`"),
        ("readouts=", "gravity=1.6, readouts=", "never read"),
        ("world.add(\"floor\", fl.plane())", "world.rod(self.ball, (0, 2, 0))", "not a tuple of 3"),
    ];
    for (old, new, words) in cases.into_iter().filter(|_| has_python()) {
        let folder =
            Folder::new().with("a.py", include_str!("../../../labs/starters/lab.py").replace(old, new));
        let said = folder.run("run my-plugin --plugin a.py");
        assert!(said.status > 0 && said.err.contains(words), "{}", said.err);
    }
    changed("", "").run("run mine.py").fails(2, &["--plugin mine.py"]);
}

#[test]
fn lack_of_numpy_is_the_graders_fault() {
    if !has_python() {
        return;
    }
    let absent = "raise ModuleNotFoundError(\"No module named 'numpy'\")";
    let folder = changed("as fl", "as fl, numpy").with("modules/numpy.py", absent);
    let said = Said::by(
        folder.command("grade drag-and-lift mine.py --json").env("PYTHONPATH", folder.path("modules")),
    );
    assert!(said.json_despite(1)["submissions"][0]["score"].is_null() && said.err.contains("Install NumPy"));
}

#[test]
fn printing_goes_to_the_log_and_the_files_name_hides_nothing() {
    if !has_python() {
        return;
    }
    let noisy = "import os, random, sys\n    print('Größe', random.randint(7, 7)); sys.__stdout__.write('\\0'); os.write(1, b'\\2')\n    a =";
    let text = EXAMPLES.replacen("a =", noisy, 1);
    let names = ["random.py", "forcelab.py", "json.py", "my~work.PY"];
    let folder = Folder::new().with("a.ron", TRAPPED);
    let folder = names.iter().fold(folder, |folder, name| folder.with(&name.replace('~', " "), &text));
    for name in names {
        let said = folder.run(&format!("run a.ron --plugin {name} --solver heun --steps 3 --json"));
        assert!(said.json()["steps"] == 3 && said.err.contains("Größe 7"), "{}", said.err);
    }
}

#[test]
fn hang_or_runaway_ends_only_its_run_and_leaves_no_process() {
    let cases = [
        ("while True: pass", "--timeout 2", "no answer for 2 s"),
        ("kept = []\n    while True: kept.append('x'*10**6)", "--memory 300", "300 MB"),
        ("os._exit(3)", "", "Python has ended"),
        ("import ctypes; ctypes.string_at(0)", "", "plugin `trap` failed"),
    ];
    for (code, option, words) in cases.into_iter().filter(|_| has_python()) {
        let noted = format!("import os\n    open('process', 'w').write(str(os.getpid()))\n    {code}");
        let folder = changed(FORCES, &noted);
        folder.run(&format!("{RUN} {option}")).fails(1, &[words]);
        // A process that has ended but has not been collected has no command line.
        let is_gone = || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            std::fs::read(format!("/proc/{}/cmdline", folder.read("process"))).unwrap_or_default().is_empty()
        };
        assert!((0..250).any(|_| is_gone()), "{code}");
    }
}

#[test]
fn endless_loop_costs_its_author_the_marks_and_nobody_else() {
    if !has_python() {
        return;
    }
    let assignment = include_str!("../../../labs/assignments/drag-and-lift.ron")
        .replace("    scenes:", "seconds: 2, scenes:");
    let folder = Folder::new()
        .with("a.ron", assignment)
        .with(
            "class/a.py",
            solution("drag-and-lift.py", &[("    return", "    while True: pass\n    return")]),
        )
        .with("class/b.py", solution("drag-and-lift.py", &[]));
    let result = folder.run("grade a.ron class --json").json();
    let [slow, right] = &result["submissions"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(slow["score"] == 0.0 && slow.to_string().contains("2 s") && right["score"] == 10.0, "{result}");
}

#[test]
fn with_no_python_the_message_says_how_to_get_it_and_the_rest_works() {
    let folder = changed("", "");
    let without =
        |arguments: &str| Said::by(folder.command(arguments).env("PATH", "").env_remove("FORCELAB_PYTHON"));
    without(RUN).fails(1, &["Python 3.9 or later was not found", "Install it"]);
    without("grade verlet mine.py").fails(1, &["Install it"]);
    assert!(without("doctor").out.contains("Only plugins in Python need it"));
    assert_eq!(without("run orbit --steps 1").status, 0);
    Said::by(folder.command(RUN).env("FORCELAB_PYTHON", "no-such-python")).fails(1, &["no-such-python"]);
}
