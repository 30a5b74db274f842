//! The commands that help with setting up. `.ci/try` tries the archive and `cargo install`.

use crate::launch::*;

fn line<'a>(said: &'a Said, subject: &str) -> &'a str {
    assert_eq!(said.status, 0, "{}", said.err);
    said.out.lines().find(|line| line.starts_with(subject)).unwrap()
}

#[test]
fn version_is_the_packages() {
    assert_eq!(forcelab("--version").out, concat!("forcelab ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = forcelab(&format!("completions {shell}")).out;
        assert!(
            script.contains("compare") && script.contains("converge") && !script.contains("Serve one"),
            "{shell}"
        );
    }
}

#[test]
fn doctor_finds_the_linker_the_folders_and_a_broken_plugin() {
    let folder = Folder::new().with(&format!("installed/broken{}", std::env::consts::DLL_SUFFIX), "rubbish");
    let said = folder.run("doctor");
    assert!(line(&said, "Rust").contains("linker works") && line(&said, "Simulation").contains(" ok "));
    assert!(line(&said, "Plugins").contains("PROBLEM") && line(&said, "Plugins").contains("broken"));
    assert!(said.out.contains(&folder.path("installed").display().to_string()));
}

#[test]
fn doctor_says_how_to_get_rust() {
    let said = Said::by(Folder::new().command("doctor").env("PATH", "nowhere").env_remove("RUSTC"));
    assert!(line(&said, "Rust").contains("rustup.rs"));
}

#[test]
#[cfg(target_os = "linux")]
fn doctor_says_how_to_get_a_linker() {
    let sysroot = Said::by(std::process::Command::new("rustc").arg("--print=sysroot")).out;
    let said = Said::by(Folder::new().command("doctor").env("PATH", format!("{}/bin", sysroot.trim())));
    assert!(line(&said, "Rust").contains("cannot link") && line(&said, "Rust").contains("gcc"));
}

#[test]
fn file_by_itself_is_opened_and_a_labs_name_gets_a_tip() {
    // With a wrong solver, so that no window opens.
    let words = if cfg!(feature = "viewer") { (2, "no solver called") } else { (1, "cannot draw") };
    Folder::new().with("my lab.ron", "(solver: \"none such\")").run("my~lab.ron").fails(words.0, &[words.1]);
    forcelab("orbit").fails(2, &["forcelab open LAB"]);
}

#[test]
fn in_a_checkout_every_bundled_plugin_comes_from_its_library() {
    assert!(line(&forcelab("doctor"), "Plugins").ends_with("from libraries, 0 linked in"));
}
