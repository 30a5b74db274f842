//! Refuses to write a result over somebody's work.
//!
//! One slip is enough: in `grade verlet --csv class/*.rs`, the shell makes the first student's file
//! the table's name.

use std::path::{Path, PathBuf};

use forcelab_grading::gradescope;
use forcelab_grading::lesson::Worksheet;
use forcelab_host::{is_recording, is_same_file, locate, read_text};
use forcelab_session::{LabSource, Launch, Launcher};
use forcelab_sim::{Description, Failure, SolverChoice};
use forcelab_wording::{Message, message, problem};
use pollster::FutureExt;

use crate::arguments::{Arguments, Command};

/// The endings of files that people write or hand in.
const WORK: [&str; 14] =
    ["ron", "rs", "py", "ipynb", "c", "h", "toml", "zip", "so", "dll", "dylib", "xls", "xlsx", "ods"];

/// The files that a command is to write, each with the option that names it.
pub struct Outputs<'a>(Vec<(&'static str, &'a Path)>);

impl Outputs<'_> {
    /// The outputs of a command. They are refused if two are the same file, or if one is also an input or looks
    /// like somebody's work.
    pub fn of(arguments: &Arguments) -> Result<Outputs<'_>, Failure> {
        let (inputs, outputs) = files_of(arguments);
        outputs.spare(inputs)?;
        for (index, &(option, path)) in outputs.0.iter().enumerate() {
            if let Some((other, _)) = outputs.0[..index].iter().find(|(_, other)| is_same_file(path, other)) {
                return Err(refusal(option, path, message!(output_is_written_twice, other)));
            } else if path.is_file() && is_work(option, path) {
                return Err(refusal(option, path, message!(output_is_work)));
            }
        }
        Ok(outputs)
    }

    /// Refuses the outputs if one of them is among these inputs.
    pub fn spare(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Failure> {
        for input in inputs {
            if let Some((option, path)) = self.existing().find(|(_, path)| is_same_file(path, input.as_ref()))
            {
                return Err(refusal(option, path, message!(output_is_input)));
            }
        }
        Ok(())
    }

    /// Refuses the outputs if one of them is a file that a running lab's parameters name.
    pub fn spare_files_of(&self, source: &LabSource, lab: &Description) -> Result<(), Failure> {
        self.spare(lab.files.iter().map(|(path, _)| locate(source, path)))
    }

    /// As `spare_files_of`, but before a run. Only a lab's plugins know which parameters are files, so the lab is
    /// set up to find out.
    pub fn spare_parameters(&self, launcher: &Launcher, launch: &Launch) -> Result<(), Failure> {
        if self.existing().next().is_none() {
            return Ok(());
        }
        // The hand-written engine can start every scene. A lab that cannot start is reported by the command.
        let opened = launcher.quiet().try_out(&launch.on(&SolverChoice::named("verlet"))).block_on();
        opened.map_or(Ok(()), |(lab, _)| self.spare_files_of(&launch.lab, &lab))
    }

    fn existing(&self) -> impl Iterator<Item = &(&'static str, &Path)> {
        self.0.iter().filter(|(_, path)| path.is_file())
    }
}

fn refusal(option: &str, path: &Path, why: Message) -> Failure {
    Failure::Input(problem!(output_would_replace, path, option, why))
}

/// Whether a file looks like somebody's work. An option may replace the kind of file that it writes itself.
fn is_work(option: &str, path: &Path) -> bool {
    if is_recording(path) {
        return option != "--record";
    }
    if read_text(path).is_ok_and(|text| Worksheet::is_in(&text)) {
        return true;
    }
    let ending = path.extension().unwrap_or_default();
    WORK.iter().any(|known| ending.eq_ignore_ascii_case(known))
        && !(option == "--autograder" && std::fs::File::open(path).is_ok_and(gradescope::is_autograder))
}

/// What a command reads, and what it writes.
fn files_of(Arguments { command, workers, .. }: &Arguments) -> (Vec<&PathBuf>, Outputs<'_>) {
    let (inputs, outputs): (Vec<_>, Vec<_>) = match command {
        Some(Command::Open(open)) => (
            [&open.lab.lab].into_iter().chain(&open.readings.measured).collect(),
            vec![("--record", open.record.as_ref())],
        ),
        Some(Command::Run(run)) => (
            [&run.lab.lab].into_iter().chain(&run.readings.measured).collect(),
            vec![("--csv", run.csv.as_ref()), ("--record", run.record.as_ref())],
        ),
        Some(Command::Compare(compare)) => (
            vec![&compare.lab.lab],
            vec![
                ("--html", compare.html.as_ref()),
                ("--csv", compare.csv.as_ref()),
                ("--trajectories", compare.trajectories.as_ref()),
                ("--energies", compare.energies.as_ref()),
            ],
        ),
        Some(Command::Grade(grade)) => (
            [&grade.assignment].into_iter().chain(&grade.paths).chain(&grade.roster).collect(),
            vec![
                ("--csv", grade.csv.as_ref()),
                ("--html", grade.html.as_ref()),
                ("--gradescope", grade.gradescope.as_ref()),
                ("--autograder", grade.autograder.as_ref()),
            ],
        ),
        Some(Command::Shot(shot)) => (vec![&shot.lab.lab], vec![("--output", Some(&shot.output))]),
        Some(Command::Share(share)) => (vec![&share.lab.lab], vec![("--output", Some(&share.output))]),
        _ => Default::default(),
    };
    let given = outputs.into_iter().filter_map(|(option, path)| Some((option, path?.as_path())));
    (inputs.into_iter().chain(&workers.plugin).collect(), Outputs(given.collect()))
}
