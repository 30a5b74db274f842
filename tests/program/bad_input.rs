//! Wrong input gets one message, with its cause and its remedy, and status 2.

use std::process::Command;

use crate::launch::*;

#[test]
fn unknown_names_and_impossible_values() {
    let cases: &[(&str, &[&str])] = &[
        ("run magnet", &["no lab called `magnet`", "`magnets`"]),
        ("run nowhere.ron", &["nowhere.ron", "Check the path"]),
        ("run magnets --solver rappier", &["no solver called `rappier`", "`rapier`"]),
        ("run magnets --set mazesize=3", &["no parameter `mazesize`", "`maze_size`"]),
        ("run magnets --set maze_size=1000", &["`1000`", "from 2 to 40"]),
        ("run magnets --set drag=NaN", &["`NaN`", "from 0 to 1 kg/s"]),
        ("run magnets --set autoplay=maybe", &["`true` or `false`"]),
        ("run magnets --set autoplay", &["NAME=VALUE"]),
        (
            "run magnets --set north_balls=0 --set south_balls=0 --set neutral_balls=0",
            &["no balls", "at least 1"],
        ),
        ("run magnets --dt 0", &["--dt", "more than zero"]),
        ("run magnets --time -1", &["--time", "not negative"]),
        ("run magnets --csv no/such/folder.csv", &["folder.csv", "Choose a folder"]),
    ];
    cases.iter().for_each(|(arguments, words)| forcelab(arguments).fails(2, words));
}

#[test]
fn broken_lab_file_is_shown_with_its_line_and_column() {
    let folder = Folder::new().with("ramp.ron", "\u{feff}(\r\n    dt: 0.01,\r\n    gravty: (0, 0, 0),\r\n)");
    folder.run("run ramp.ron").fails(2, &["ramp.ron:3:5", "gravty: (0, 0, 0)", "`gravity`"]);
}

#[test]
fn a_file_that_is_no_library() {
    let folder = Folder::new().with("notes.so", "not a library at all");
    folder.run("list --plugin notes.so").fails(2, &["notes.so", "not a library", "cdylib"]);
    folder.run("run magnets --plugin missing.so").fails(2, &["missing.so", "cdylib"]);
}

fn library_from(source: &str) -> Folder {
    let folder = Folder::new().with("lib.rs", source);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition=2024", "--crate-type=cdylib", "-o"])
        .arg(folder.path("made.dll"))
        .arg(folder.path("lib.rs"));
    assert!(rustc.status().unwrap().success());
    folder
}

#[test]
fn a_library_that_is_no_plugin() {
    library_from("")
        .run("list --plugin made.dll")
        .fails(2, &["made.dll", "not a Forcelab plugin", "export!"]);
}

#[test]
fn a_plugin_with_another_abi_version() {
    let folder =
        library_from(r#"#[unsafe(no_mangle)] pub extern "C" fn forcelab_entry() -> &'static u32 { &99 }"#);
    folder
        .run("run magnets --plugin made.dll")
        .fails(2, &["made.dll", "version 99", "version 1", "Build it again"]);
}

#[test]
fn a_half_written_library() {
    let whole = std::fs::read(specimens()).unwrap();
    Folder::new()
        .with("half.dll", &whole[..whole.len() / 4])
        .run("list --plugin half.dll")
        .fails(2, &["cannot use half.dll"]);
}

#[test]
fn a_broken_installed_library_is_passed_over_with_a_warning() {
    let name = format!("installed/broken{}", std::env::consts::DLL_SUFFIX);
    let said = Folder::new().with(&name, "rubbish").run("run magnets --steps 1 --json");
    assert_eq!(said.json()["steps"], 1);
    assert!(said.err.starts_with("warning: cannot use") && said.err.contains("broken"));
}

#[test]
fn no_result_is_written_over_what_is_read_or_over_anybodys_work() {
    let (lab, class) = ("(bodies: [(name: \"a\", shape: Point)])", zipped(&[("a.rs", b"")]));
    let files: [(&str, &[u8]); 5] = [
        ("lab.txt", lab.as_bytes()),
        ("other.RON", lab.as_bytes()),
        ("data.csv", b"t,y\n0,0\n1,1\n"),
        ("class/a.rs", b"// mine"),
        ("class.zip", &class),
    ];
    let folder = files.iter().fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    for _ in 0..2 {
        assert_eq!(folder.run("run lab.txt --time 0.1 --csv out.csv --record out.rec").status, 0);
    }
    let cases = [
        ("run lab.txt --csv class/../lab.txt", "this command reads"),
        ("run lab.txt --measured data.csv --match y=a.y --csv data.csv", "this command reads"),
        ("run lab.txt --csv new.csv --record ./new.csv", "`--csv` writes as well"),
        ("run lab.txt --csv out.rec", "work"),
        ("open lab.txt --record other.RON", "work"),
        ("compare lab.txt --html other.RON", "work"),
        ("grade verlet --csv class/a.rs class", "work"),
        ("grade verlet --autograder class.zip", "work"),
    ];
    for (command, why) in cases {
        folder.run(command).fails(2, &["would replace", why]);
    }
    folder.run("run out.rec").fails(2, &["`forcelab replay`"]);
    assert!(files.iter().all(|(name, bytes)| std::fs::read(folder.path(name)).unwrap() == *bytes));
}

#[test]
fn setting_with_a_decimal_comma_is_told_of_the_point() {
    forcelab("run lesson-3-second-law --set left_mass=1,5").fails(2, &["from 1 to 5 kg", "with a point"]);
}
