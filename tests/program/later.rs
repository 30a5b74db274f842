//! Libraries that were built for release 0.1, in today's Forcelab and in one that has grown.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};

use crate::frozen::frozen;
use crate::launch::*;

const KINDS: [&str; 4] = ["lab", "force", "integrator", "backend"];

fn library(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// The frozen files, with each plugin built on the frozen SDK. Two more are called `rocket` and `boris`.
fn old_libraries(package: &str) -> Folder {
    let folder = frozen();
    let (lab, integrator) = (folder.read("lab.rs"), folder.read("integrator.rs"));
    let names = [&KINDS[..], &["rocket", "boris"]].concat();
    let example = |name: &&str| {
        format!("[[example]]\nname = '{package}_{name}'\npath = '{name}.rs'\ncrate-type = ['cdylib']\n")
    };
    let manifest = format!(
        "[package]\nname = '{package}'\nedition = '2024'\n[dependencies]\nforcelab-sdk.path = 'sdk'\n{}",
        names.iter().map(example).collect::<String>()
    );
    let release = root().join("tests/frozen/release-0.1");
    let sdk =
        walkdir::WalkDir::new(release.join("sdk")).into_iter().flatten().filter(|file| file.path().is_file());
    let folder = sdk.fold(folder, |folder, file| {
        let name = file.path().strip_prefix(&release).unwrap().to_str().unwrap();
        folder.with(&name.replace("manifest.toml", "Cargo.toml"), std::fs::read(file.path()).unwrap())
    });
    let folder = folder
        .with("Cargo.toml", manifest)
        .with("rocket.rs", lab.replace("frozen-lab", "rocket"))
        .with("boris.rs", integrator.replace("frozen-leapfrog", "boris"));
    let said = Said::by(&mut folder.command_of("cargo".as_ref(), "build --examples"));
    assert_eq!(said.status, 0, "{}", said.err);
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates/debug/examples");
    names.into_iter().fold(folder, |folder, name| {
        folder.with(&library(name), std::fs::read(built.join(library(&format!("{package}_{name}")))).unwrap())
    })
}

/// Between them, the four plugins call every table of the host.
fn each_earns_all_its_marks(folder: &Folder) {
    for kind in KINDS {
        let result = folder.run(&format!("grade assignment-{kind}.ron {} --json", library(kind))).json();
        let marked = &result["submissions"][0];
        assert!(marked["score"] == marked["max_score"] && marked["score"] != 0.0, "{kind}: {marked}");
    }
}

#[test]
fn libraries_built_on_the_first_sdk_work_today_and_keep_their_names() {
    let folder = old_libraries("today");
    each_earns_all_its_marks(&folder);

    // The built-in `boris` asks for the forces once in a step, and the user's leapfrog also at its start.
    let evaluations = |more: &str| {
        folder.run(&format!("run orbit --solver boris --steps 1 --json {more}")).json()["force_evaluations"]
            .clone()
    };
    assert_eq!([evaluations(""), evaluations(&format!("--plugin {}", library("boris")))], [1, 2]);
}

#[test]
fn reserved_solvers_are_those_of_the_first_release() {
    let names = frozen().read("names.txt");
    let solvers =
        names.lines().filter_map(|line| line.strip_prefix("solvers ")).filter(|name| !name.contains(' '));
    // `simple` is a plugin, and so could always be replaced.
    let mut reserved = [&forcelab_sim::RESERVED_SOLVERS[..], &["simple"]].concat();
    reserved.sort();
    assert_eq!(Vec::from_iter(solvers), reserved);
}

/// Builds a Forcelab in which every struct that may grow has two more fields, and which has another lab
/// `rocket`.
fn later_forcelab() -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("later");
    let read = |path: &str| std::fs::read_to_string(root().join(path)).unwrap();
    let growth = read("core/sdk/src/abi/growth.rs");
    let growing =
        growth.lines().filter(|line| line.ends_with(';')).filter_map(|line| line.split_once(" ends with "));
    let growing = Vec::from_iter(growing.map(|(name, _)| name.trim()));
    let abi = read("core/sdk/src/abi/data.rs") + &read("core/sdk/src/abi/tables.rs");
    assert_eq!(abi.matches("pub size: usize").count(), growing.len());

    let grown = |mut text: String, name: &&str| {
        if let Some(start) = text.find(&format!("pub struct {name} {{")) {
            let end = start + text[start..].find("\n}").unwrap();
            text.insert_str(end, "\npub later: [usize; 2],");
        }
        // The source fills in the `size` of each such struct in one of two ways.
        let sizes = [format!("size: size_of::<{name}>(),"), format!("{name} {{\n        size,")];
        sizes.iter().fold(text, |text, size| text.replace(size, &format!("{size} later: [7; 2],")))
    };
    let write = |path: &Path, text: &str| {
        std::fs::create_dir_all(home.join(path).parent().unwrap()).unwrap();
        std::fs::write(home.join(path), text).unwrap();
    };
    let parts = ["Cargo.toml", "Cargo.lock", "LICENSE-MIT", "core", "plugins", "python", "labs", "tests"];
    for file in parts.iter().flat_map(|part| walkdir::WalkDir::new(root().join(part))).flatten() {
        let Ok(text) = std::fs::read_to_string(file.path()) else { continue };
        let path = file.path().strip_prefix(root()).unwrap();
        let is_of_the_abi = path.iter().any(|part| part == "abi");
        write(path, &growing.iter().filter(|_| is_of_the_abi).fold(text, grown));
    }

    write("labs/rocket.ron".as_ref(), r#"(title: "Bundled", bodies: [(name: "bundled", shape: Point)])"#);

    let mut cargo = std::process::Command::new("cargo");
    cargo.args(["build", "--locked", "--package=forcelab", "--no-default-features"]).current_dir(&home);
    cargo.args([
        "--config=profile.dev.opt-level=0",
        "--config=profile.dev.debug=false",
        "--target-dir=target",
    ]);
    let said = Said::by(&mut cargo);
    assert_eq!(said.status, 0, "{}", said.err);
    home.join(format!("target/debug/forcelab{EXE_SUFFIX}"))
}

#[test]
#[ignore = "it builds Forcelab again, so `.ci/full` runs it"]
fn first_releases_plugins_work_in_a_later_forcelab_and_keep_their_names() {
    let later = later_forcelab();
    let folder = old_libraries("later").using(&later);
    each_earns_all_its_marks(&folder);
    #[cfg(unix)]
    {
        use crate::c_plugins::{built_with, makes_every_call};
        let built = built_with(&folder.read("forcelab.h"), &folder.read("every_kind.c"));
        built.into_iter().for_each(|folder| makes_every_call(folder.using(&later)));
    }

    let scene = r#"(plugin: "rocket", scenes: { "ground": () }, texts: { "motto": "Up." })"#;
    let folder = folder.with("scene.ron", scene);
    let title = |more: &str| {
        let listing = folder.run(&format!("list --json {more}")).json();
        let rockets = listing["labs"].as_array().unwrap().iter().filter(|lab| lab["name"] == "rocket");
        Vec::from_iter(rockets.map(|lab| lab["title"].clone()))
    };
    let plugin = format!("--plugin {}", library("rocket"));
    assert_eq!([title(""), title(&plugin)], [["Bundled"], ["Lift"]]);
    let first_body = |folder: &Folder, lab: &str| {
        folder.run(&format!("run {lab} --steps 1 --json")).json()["bodies"][0]["name"].clone()
    };
    assert_eq!(first_body(&folder, &format!("scene.ron {plugin}")), "ball");
    let folder = folder.with("rocket", r#"(bodies: [(name: "own", shape: Point)])"#);
    assert_eq!(first_body(&folder, "rocket"), "own");

    // The other way round, a plugin with larger tables runs today.
    let newer = forcelab_host::library_near(later.parent().unwrap(), "forcelab-magnets").unwrap();
    let run = "run magnets --set autoplay=true --time 1 --json";
    assert_eq!(
        Said::by(Folder::new().command(run).arg("--plugin").arg(newer)).json()["readouts"],
        forcelab(run).json()["readouts"]
    );
}
