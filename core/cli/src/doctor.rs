//! `forcelab doctor`: what works on this machine, and how to mend what does not.

use std::env::consts::{ARCH, OS};

use forcelab_host::{find_python, plugin_folders, try_toolchain};
use forcelab_session::{Launcher, Listing};
use forcelab_sim::Failure;
use forcelab_wording::{Message, problem};
use pollster::FutureExt;

use crate::launching::demonstration;
use crate::output::print;
use crate::window;

/// Prints each finding. Labs need no graphics, Rust or Python, so the command fails only if no lab can run.
pub fn doctor(launcher: &Launcher) -> Result<(), Failure> {
    let (version, abi) = (env!("CARGO_PKG_VERSION"), forcelab_sdk::abi::VERSION);
    print(&format!("Forcelab {version} for {OS} on {ARCH}, with plugin ABI {abi}"))?;
    let listing = try_a_lab(launcher);
    let labs = listing.as_ref().map(|listing| format!("{} labs, and a worker runs", listing.labs.len()));
    finding("Simulation", labs.map_err(Failure::to_string))?;
    finding("Graphics", window::adapter().map_err(|why| why.to_string()))?;
    let toolchain =
        try_toolchain().map_err(|why| format!("{why}\nOnly writing and marking plugins in Rust need it."));
    finding("Rust", toolchain.map(|version| format!("{version}, and its linker works")))?;
    let python = find_python().map_err(|why| format!("{why}\nOnly plugins in Python need it."));
    finding("Python", python.map(|found| format!("{} at {}", found.version, found.program.display())))?;
    if let Ok(Listing { plugins, warnings, .. }) = &listing {
        let linked = plugins.iter().filter(|plugin| plugin.path.is_none()).count();
        let counts = format!("{} from libraries, {linked} linked in", plugins.len() - linked);
        finding(
            "Plugins",
            if warnings.is_empty() { Ok(counts) } else { Err(Message::list(warnings, "\n").to_string()) },
        )?;
    }
    print("\nPlugins are looked for in:")?;
    for folder in plugin_folders() {
        print(&format!("  {}{}", folder.display(), if folder.is_dir() { "" } else { " (not there yet)" }))?;
    }
    listing.map(drop).map_err(|_| Failure::Run(problem!(simulation_did_not_start)))
}

fn try_a_lab(launcher: &Launcher) -> Result<Listing, Failure> {
    let mut worker = launcher.start()?;
    let listing = worker.list().block_on()?;
    worker.open(&demonstration()).block_on()?;
    Ok(listing)
}

fn finding(subject: &str, result: Result<String, String>) -> Result<(), Failure> {
    let (verdict, text) = result.map_or_else(|why| ("PROBLEM", why), |what| ("ok", what));
    print(&format!("{subject:12}{verdict:9}{}", text.replace('\n', &format!("\n{:21}", ""))))
}
