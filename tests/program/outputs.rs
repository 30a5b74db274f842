//! Every output spares the old file and the inputs, and every table is safe in a spreadsheet.

use forcelab_host::Draft;

use crate::launch::*;

/// Each command that writes a file, up to that file's name.
const WRITERS: [&str; 6] = [
    "run boids --time 0.2 --csv",
    "run boids --time 0.2 --record",
    "run boids --time 0.1 --sweep cohesion=1,2 --csv",
    "compare boids --solver euler --time 0.05 --csv",
    "compare boids --solver euler --time 0.05 --html",
    "grade hole-stage work.ron --seed 1 --csv",
];

fn folder() -> Folder {
    Folder::new().with("work.ron", "()").with("letters.txt", "A 0 1 0\nB 1 1 0\n")
}

/// Runs a command in a shell, after a piece of script.
#[cfg(unix)]
fn in_a_shell(folder: &Folder, before: &str, arguments: &str) -> Said {
    Said::by(folder.command_of("sh".as_ref(), "-c").arg(format!("{before} '{PROGRAM}' {arguments}")))
}

#[test]
fn file_that_cannot_be_finished_leaves_the_old_one_and_nothing_else() {
    let folder = Folder::new().with("lab.ron", "old");
    let draft = Draft::new(&folder.path("lab.ron")).unwrap();
    assert_eq!(folder.read("lab.ron"), "old");
    drop(draft);

    let mut permissions = folder.path("lab.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("lab.ron"), permissions).unwrap();
    for (name, words) in
        [("lab.ron", "read-only"), ("", "is a folder"), ("none/lab.ron", "folder that exists")]
    {
        assert!(
            Draft::new(&folder.path(name)).is_err_and(|failure| failure.to_string().contains(words)),
            "{name}"
        );
    }
    assert_eq!((folder.read("lab.ron").as_str(), folder.names_in("").len()), ("old", 1));
}

/// A limit on the size of files fails a write, as a full disk does.
#[test]
#[cfg(unix)]
fn disk_that_fills_is_reported_and_the_old_file_stays() {
    for writer in WRITERS {
        let folder = folder().with("out/old", "old");
        let said = in_a_shell(&folder, "trap '' XFSZ; ulimit -f 0;", &format!("{writer} out/old"));
        assert!(said.status == 1 && said.err.contains("disk is not full"), "{writer}: {}", said.err);
        assert_eq!((folder.read("out/old").as_str(), folder.names_in("out").len()), ("old", 1), "{writer}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn interrupted_run_leaves_the_old_file_and_nothing_else() {
    for (option, signal) in [("csv", "INT"), ("csv", "KILL"), ("record", "INT"), ("record", "KILL")] {
        let folder = Folder::new().with("out/old", "old");
        let mut run = folder.command(&format!("run pendulum --time 1e6 --{option} out/old")).spawn().unwrap();
        let is_writing = || {
            let mut open = std::fs::read_dir(format!("/proc/{}/fd", run.id())).unwrap().flatten();
            open.any(|file| file.path().read_link().is_ok_and(|path| path.starts_with(folder.path("out"))))
        };
        let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
        assert!((0..3000).any(|_| (pause(), is_writing()).1));
        Said::by(folder.command_of("sh".as_ref(), "-c").arg(format!("kill -{signal} {}", run.id())));
        // A shell may have started these tests with Ctrl+C ignored.
        pause();
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success());
        assert_eq!((folder.read("out/old").as_str(), folder.names_in("out").len()), ("old", 1));
    }
}

#[test]
fn input_is_spared_under_any_of_its_names() {
    let folder = folder().with("lab.ron", r#"(plugin: "boids", params: { "letters": "letters.txt" })"#);
    std::fs::hard_link(folder.path("letters.txt"), folder.path("link.txt")).unwrap();
    std::fs::hard_link(folder.path("lab.ron"), folder.path("lab.txt")).unwrap();
    let before = ["letters.txt", "lab.ron"].map(|name| folder.read(name));
    for writer in &WRITERS[..5] {
        let in_file = writer.replace("boids", "lab.ron");
        for arguments in [
            format!("{writer} letters.txt --set letters=letters.txt"),
            format!("{writer} link.txt --set letters=./letters.txt"),
            format!("{in_file} letters.txt"),
            format!("{in_file} lab.txt"),
        ] {
            folder.run(&arguments).fails(2, &["this command reads"]);
        }
    }
    folder.run("run boids --sweep letters=letters.txt --csv link.txt").fails(2, &["this command reads"]);
    assert_eq!(["letters.txt", "lab.ron"].map(|name| folder.read(name)), before);
}

#[test]
fn source_in_python_or_c_is_not_replaced() {
    for name in ["mine.py", "mine.ipynb", "mine.c", "mine.h", "MINE.PY"] {
        let folder = folder().with(name, "old");
        for writer in WRITERS {
            folder.run(&format!("{writer} {name}")).fails(2, &["would replace", name, "work"]);
        }
        assert_eq!(folder.read(name), "old");
    }
}

#[test]
#[cfg(unix)]
fn pipe_is_written_to_and_stays_a_pipe() {
    use std::os::unix::fs::FileTypeExt;
    for writer in WRITERS {
        let folder = folder();
        let said = in_a_shell(&folder, "mkfifo pipe; cat pipe > got &", &format!("{writer} pipe && wait"));
        assert_eq!(said.status, 0, "{writer}: {}", said.err);
        let [pipe, got] = ["pipe", "got"].map(|name| folder.path(name).metadata().unwrap());
        assert!(pipe.file_type().is_fifo() && got.len() > 50, "{writer}");
    }
}

#[test]
#[cfg(unix)]
fn table_may_go_to_standard_output_wherever_that_leads() {
    let (folder, arguments) =
        (Folder::new().with("log", "earlier\n"), "run orbit --time 0.1 --csv /dev/stdout");
    let piped = folder.run(arguments).out;
    assert!(piped.starts_with("t (s),energy (J),"));
    assert_eq!(in_a_shell(&folder, "", &format!("{arguments} >> log")).status, 0);
    let lines = |text: &str| text.lines().count();
    assert!(
        folder.read("log").starts_with("earlier\nt (s),") && lines(&folder.read("log")) == lines(&piped) + 1
    );
}

#[test]
#[cfg(unix)]
fn link_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new().with("real.csv", "old");
    std::fs::set_permissions(folder.path("real.csv"), std::fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.csv", folder.path("link.csv")).unwrap();
    assert_eq!(folder.run("run orbit --time 0.1 --csv link.csv").status, 0);
    assert!(folder.path("link.csv").is_symlink() && folder.read("real.csv").starts_with("t (s)"));
    assert_eq!(folder.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn run_that_fails_keeps_its_rows_only_if_they_replace_nothing() {
    let lab = r#"(dt: 0.1, gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: 1e6, length: 0)],
        bodies: [(name: "a", shape: Point), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    let folder = Folder::new().with("lab.ron", lab).with("old.csv", "old");
    assert_eq!(
        ["old", "new"].map(|name| folder.run(&format!("run lab.ron --time 99 --csv {name}.csv")).status),
        [1, 1]
    );
    assert!(folder.read("old.csv") == "old" && folder.table("new.csv").len() > 2);
}

#[test]
fn repeated_heading_is_renamed_in_its_place_and_no_cell_is_a_formula() {
    let lab = r#"(readouts: [(name: "energy", value: "1", unit: "J"), (name: "a;=1+1", value: "2"), (name: "g", value: "3", unit: "m/s²")])"#;
    let folder = Folder::new().with("lab.ron", lab);
    assert_eq!(folder.run("run lab.ron --steps 0 --csv t.csv").status, 0);
    let wanted = "t (s),energy (J),readout.energy (J),\"a;'=1+1\",g (m/s²)\n0.0,0.0,1.0,2.0,3.0\n";
    assert_eq!(folder.read("t.csv"), wanted);
}

#[test]
fn no_bundled_lab_repeats_a_heading() {
    let folder = Folder::new();
    for lab in forcelab("list --json").json()["labs"].as_array().unwrap() {
        assert_eq!(
            folder.run(&format!("run {} --steps 0 --csv t.csv", lab["name"].as_str().unwrap())).status,
            0
        );
        let header = folder.table("t.csv").swap_remove(0);
        assert_eq!(std::collections::HashSet::<_>::from_iter(&header).len(), header.len(), "{lab}");
    }
}

#[test]
fn only_a_table_for_excel_has_a_byte_order_mark() {
    let folder = folder();
    for writer in WRITERS.iter().filter(|writer| writer.ends_with("--csv")) {
        let [plain, marked] = ["", "--excel"].map(|flag| {
            assert_eq!(folder.run(&format!("{writer} t.csv {flag}")).status, 0);
            folder.read("t.csv").lines().next().unwrap().to_string()
        });
        assert_eq!(marked.strip_prefix('\u{feff}'), Some(&*plain), "{writer}");
    }
}
