//! Follows the manual from its first page to its last, typing each command and pasting each piece of Rust.

use std::collections::HashSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use super::help::{Help, check_flags};
use super::pages::*;
use super::{require, tools};
use crate::launch::*;

/// Words that start a phrase in backticks, and are not programs. Any other is taken for one.
const NOT_PROGRAMS: [&str; 14] =
    ["a", "ball.speed", "energy", "ice", "k", "let", "linker", "lx", "m", "mass", "px", "sin", "speed", "y"];

/// Where Rust is pasted into the starter: the last words in backticks before the block, the line that
/// they mean, and whether it goes after that line.
const PLACES: [(&str, &str, bool); 3] = [
    (".readout", ".readout(", true),
    ("/// Runs before each step.", "/// Runs before each step.", false),
    ("update", "fn update(", true),
];

#[test]
fn every_command_runs_and_all_pasted_rust_compiles() {
    let mut reader = Reader::new();
    check_each(|page, item| reader.follow(page, item));
    assert!(!reader.has_pasted, "no `cargo` command compiles the last Rust that is pasted");
}

struct Reader {
    help: Help,
    folder: Folder,
    page: PathBuf,
    /// Where `cd` has led. Each page starts in `folder`.
    here: PathBuf,
    last_code: String,
    /// Whether there is Rust that has not been compiled yet.
    has_pasted: bool,
    /// The phrases in backticks that have been checked. Prose repeats them, and each is checked once.
    seen: HashSet<String>,
}

impl Reader {
    fn new() -> Reader {
        // The files that the manual takes the reader to have.
        let hand_in = r#"<script type="application/json" id="forcelab-hand-in">
            {"format": 1, "lesson": "lesson-3-second-law", "pupil": "Pupil A", "answers": []}</script>"#;
        let folder = Folder::new()
            .with("handed-in.zip", zipped(&[("work.html", hand_in.as_bytes())]))
            .with("video.txt", "t\ty\n0\t2\n0.2\t1.80\n0.4\t1.22\n")
            .with("submissions/ada.rs", solution("verlet.rs", &[]))
            .with("class/grace.rs", solution("verlet.rs", &[]));
        Reader {
            help: Help::new(),
            here: folder.path(""),
            folder,
            page: PathBuf::new(),
            last_code: String::new(),
            has_pasted: false,
            seen: HashSet::new(),
        }
    }

    fn follow(&mut self, page: &Page, item: &Item) -> Result<bool, String> {
        if self.page != page.path {
            (self.page, self.here) = (page.path.clone(), self.folder.path(""));
        }
        match item {
            Item::Code(code) => {
                self.last_code = code.clone();
                if self.seen.insert(code.clone()) {
                    self.read(code).map_err(|fault| format!("`{code}`: {fault}"))?;
                }
            }
            Item::Block { language, text } if language == "sh" => {
                for line in text.lines() {
                    self.type_in(line).map_err(|fault| format!("`{line}`: {fault}"))?;
                }
            }
            Item::Block { language, text } if language == "rust" && !is_include(text) => self.paste(text)?,
            // A file, whose first line is a command that ends in its name.
            Item::Block { language, text } if language == "text" && text.starts_with("# forcelab ") => {
                let command = &text.lines().next().unwrap()[2..];
                std::fs::write(self.here.join(command.rsplit(['=', ' ']).next().unwrap()), text).unwrap();
                self.type_in(command)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// One line of an `sh` block.
    fn type_in(&mut self, line: &str) -> Result<(), String> {
        let (command, remark) = line.split_once(" #").unwrap_or((line, ""));
        let is_in_crate = self.here.join("Cargo.toml").exists();
        match split(command)[..] {
            [] => Ok(()),
            ["cd", ".."] => require(self.here.pop(), "there is no such folder"),
            ["cd", folder] => {
                self.here.push(folder);
                require(self.here.is_dir(), "there is no such folder")
            }
            ["cargo", "run", "--release"] => self.forcelab(&[]),
            ["forcelab", ref arguments @ ..] | ["cargo", "run", "--release", "--", ref arguments @ ..] => {
                self.forcelab(arguments)
            }
            ["cargo", command @ ("build" | "test")] if is_in_crate => {
                self.has_pasted = false;
                let said = self.run("cargo", &[command]);
                require(said.status == 0 && !said.err.contains("warning"), said.out + &said.err)
            }
            ref words => {
                // A benchmark's remark may offer other trials.
                let others = remark.strip_prefix(" or ").filter(|_| words.contains(&"bench"));
                others.into_iter().flat_map(|list| list.split(", ")).try_for_each(tools::check_trial)?;
                tools::check(words)
            }
        }
    }

    /// What stands in backticks, which may be a command, a synopsis, a flag, or none of those.
    fn read(&self, code: &str) -> Result<(), String> {
        let words = split(code);
        // The shell's part of a line that loads completions is left out.
        if let Some((_, shell)) = code.split_once("forcelab completions ").filter(|_| !code.contains("SHELL"))
        {
            return self.forcelab(&["completions", shell.split([' ', ')']).next().unwrap()]);
        }
        match words[..] {
            ["forcelab", ref arguments @ ..]
            | ["time", "forcelab", ref arguments @ ..]
            | ["cargo", "run", "--release", "--", ref arguments @ ..] => {
                if self.help.is_synopsis(arguments) {
                    self.help.check(arguments)
                } else {
                    self.forcelab(arguments)
                }
            }
            ["--no-default-features"] => check_flags(&words, &tools::cargo_help("build")),
            [flag, ..] if flag.starts_with("--") => check_flags(&words, &self.help.all()),
            [command, _, ..] if self.help.has_command(command) => self.help.check(&words),
            [script, ..] if script.starts_with(".ci/") => tools::check(&words),
            [first, _, ..] if is_program(first) => tools::check(&words),
            _ => require(!code.contains("forcelab "), "nothing tests a command of this kind"),
        }
    }

    fn forcelab(&self, arguments: &[&str]) -> Result<(), String> {
        self.help.check(arguments)?;
        // These commands need the built site, and `tests/program/sharing.rs` tries them.
        if matches!(arguments, ["share" | "serve", ..]) {
            return Ok(());
        }
        let opens_window = match arguments {
            [] | ["open" | "watch", ..] => true,
            ["replay", ..] => !arguments.contains(&"--json"),
            _ => false,
        };
        let is_shot = arguments.first() == Some(&"shot");
        #[cfg(feature = "viewer")]
        // Only on Linux can the display be taken away. Elsewhere a window would open, and wait.
        if (opens_window && !cfg!(target_os = "linux")) || (is_shot && !has_adapter()) {
            return Ok(());
        }
        let refusal = if cfg!(feature = "viewer") {
            opens_window.then_some("there is no display")
        } else {
            (opens_window || is_shot).then_some("without its `viewer` feature")
        };

        let said = self.run(PROGRAM, arguments);
        let went_well = match refusal {
            // The gallery does what it can without a window.
            Some(words) => said.status == i32::from(!arguments.is_empty()) && said.err.contains(words),
            None => said.status == 0 && !said.err.contains("warning:"),
        };
        require(went_well, format!("status {}\n{}", said.status, said.err))
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Said {
        // The tests share one `target`, and each system names its libraries in its own way.
        let translate =
            |word: &&str| match word.strip_prefix("target/debug/lib").and_then(|it| it.strip_suffix(".so")) {
                Some(name) => {
                    format!("{}/crates/debug/{DLL_PREFIX}{name}{DLL_SUFFIX}", env!("CARGO_TARGET_TMPDIR"))
                }
                None => word.to_string(),
            };
        let mut command = self.folder.command_of(Path::new(program), "");
        Said::by(command.args(arguments.iter().map(translate)).current_dir(&self.here))
    }

    fn paste(&mut self, rust: &str) -> Result<(), String> {
        let place = PLACES.iter().find(|place| place.0 == self.last_code);
        let (_, mark, is_after) = place.ok_or("this Rust is no include, and has no place in the starter")?;
        let path = self.here.join("src/lib.rs");
        let source = std::fs::read_to_string(&path).map_err(|_| "there is no crate to paste this into")?;
        let mut lines: Vec<_> = source.split_inclusive('\n').collect();
        let line =
            lines.iter().position(|line| line.contains(mark)).ok_or(format!("the starter has no {mark}"))?;
        lines.insert(line + usize::from(*is_after), rust);
        std::fs::write(path, lines.concat()).unwrap();
        self.has_pasted = true;
        Ok(())
    }
}

fn is_include(rust: &str) -> bool {
    rust.lines().all(|line| line.starts_with("{{#include ") && line.contains(".rs") && line.ends_with("}}"))
}

fn is_program(word: &str) -> bool {
    let is_plain = |sign: char| sign.is_ascii_lowercase() || sign.is_ascii_digit() || "-_./".contains(sign);
    word.chars().all(is_plain) && word.contains(char::is_alphabetic) && !NOT_PROGRAMS.contains(&word)
}

/// Splits at spaces that are not in quotes, and takes the quotes off a word that is wholly in them.
fn split(command: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let words = command.split(|sign| {
        is_quoted ^= ['"', '\''].contains(&sign);
        sign == ' ' && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.trim_matches(['"', '\''])).collect()
}
