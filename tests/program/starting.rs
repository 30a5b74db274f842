//! `forcelab new`, and the crates that it makes.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use crate::launch::*;

#[test]
fn each_kind_of_starter_builds_passes_its_test_and_runs() {
    let folder = Folder::new();
    let kinds = [
        ("lab", "new-lab", false),
        ("force", "new-force", false),
        ("integrator", "new-integrator", true),
        ("backend", "new-backend", true),
    ];
    for (kind, name, is_solver) in kinds {
        assert_eq!(folder.run(&format!("new {name} --kind {kind}")).status, 0);
        assert!((25..=40).contains(&folder.read(&format!("{name}/src/lib.rs")).lines().count()));
        for command in ["test", "build"] {
            let said = Said::by(
                &mut folder
                    .command_of("cargo".as_ref(), &format!("{command} --manifest-path {name}/Cargo.toml")),
            );
            assert!(
                said.status == 0
                    && !said.err.contains("warning")
                    && (command == "build" || said.out.contains("1 passed")),
                "{}{}",
                said.out,
                said.err
            );
        }
        let lock = folder.read(&format!("{name}/Cargo.lock"));
        assert!(!lock.contains("rapier") && !lock.contains("kiss3d"));

        let library = format!(
            "{}/crates/debug/{DLL_PREFIX}{}{DLL_SUFFIX}",
            env!("CARGO_TARGET_TMPDIR"),
            name.replace('-', "_")
        );
        let (lab, solver) = (
            if kind == "lab" { name.into() } else { format!("{name}/scene.ron") },
            if is_solver { name } else { "verlet" },
        );
        let summary = Said::by(
            folder.command(&format!("run {lab} --solver {solver} --time 1 --json --plugin")).arg(library),
        )
        .json();
        assert!(summary["solver"] == solver && summary["bodies"].as_array().unwrap().len() >= 2);
    }
}

#[test]
fn any_folder_gives_a_usable_name_and_nothing_is_overwritten() {
    let folder = Folder::new().with("taken/essay.txt", "precious").with("clone/.gitignore", "mine");
    for (path, name) in [
        ("Mön~2!", "m-n-2"),
        ("euler", "my-euler"),
        ("3d", "my-3d"),
        ("deep/er/test", "my-test"),
        ("clone", "clone"),
    ] {
        assert_eq!(folder.run(&format!("new {path} --kind integrator")).status, 0);
        assert!(
            folder
                .read(&format!("{}/src/lib.rs", path.replace('~', " ")))
                .contains(&format!("Info::new(\"{name}\")"))
        );
    }
    folder.run("new taken").fails(2, &["nothing is overwritten"]);
    folder.run("new taken/essay.txt").fails(2, &["nothing is overwritten"]);
    folder.run("new other --assignment rk5").fails(2, &["`rk4`"]);
    assert!(
        folder.read("taken/essay.txt") == "precious"
            && folder.read("clone/.gitignore") == "mine"
            && !folder.path("other").exists()
    );
    assert_eq!(forcelab("list --json").json()["assignments"].as_array().unwrap().len(), 9);
}
