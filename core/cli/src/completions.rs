//! `forcelab completions`.

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use forcelab_sim::Failure;

use crate::arguments::Arguments;
use crate::output::print;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // The generators would offer a hidden command too.
    let all = Arguments::command();
    let mut shown = Command::new("forcelab")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|command| !command.is_hide_set()).cloned());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut shown, "forcelab", &mut script);
    print(&String::from_utf8_lossy(&script))
}
