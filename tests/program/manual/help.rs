//! What `--help` says that there is.

use std::collections::BTreeMap;

use super::pages::is_placeholder;
use super::require;
use crate::launch::*;

/// Each command's help. The program's own is under the empty name.
pub struct Help(BTreeMap<String, String>);

impl Help {
    pub fn new() -> Help {
        let top = forcelab("--help").out;
        let rows = top.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = rows.map_while(|row| row.split_whitespace().next()).chain([""]);
        Help(names.map(|name| (name.into(), forcelab(&format!("help {name}")).out)).collect())
    }

    pub fn has_command(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether these arguments only show how a command is written, or only name one that needs more.
    pub fn is_synopsis(&self, arguments: &[&str]) -> bool {
        let needs_more =
            |help: &String| help.lines().any(|line| line.starts_with("Usage:") && line.contains('<'));
        arguments.iter().any(|word| is_placeholder(word))
            || matches!(arguments, [name] if self.0.get(*name).is_some_and(needs_more))
    }

    /// The command exists, and has these flags.
    pub fn check(&self, arguments: &[&str]) -> Result<(), String> {
        let name = arguments.first().copied().filter(|word| !word.starts_with('-')).unwrap_or("");
        check_flags(arguments, self.0.get(name).ok_or(format!("there is no command `{name}`"))?)
    }

    /// The help of all the commands together.
    pub fn all(&self) -> String {
        self.0.values().cloned().collect()
    }
}

/// Each flag among the words is one that the help declares, and does not only mention.
pub fn check_flags(words: &[&str], help: &str) -> Result<(), String> {
    let declared: Vec<_> = help
        .lines()
        .flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')))
        .map(|flag| flag.trim_end_matches([',', '.']))
        .collect();
    let flags = words.iter().map(|word| word.trim_matches(['[', ']'])).filter(|word| word.starts_with('-'));
    flags
        .map(|flag| flag.split('=').next().unwrap())
        .try_for_each(|flag| require(declared.contains(&flag), format!("`--help` has no `{flag}`")))
}
