//! Goes through one submission's checks. Whatever it does costs only its own marks.

use std::collections::BTreeMap;
use std::env::consts::DLL_EXTENSION;
use std::fs::File;
use std::path::Path;
use std::rc::Rc;

use forcelab_host::{Compiler, LabSource, Launch, Launcher, Runner, read_text};
use forcelab_labfile::assignment::Check;
use forcelab_labfile::{Document, Kind};
use forcelab_sim::{Failure, SolverChoice};

use super::film::{self, Breakdown, Film};
use super::handed_in::{Submission, Work, is_clutter};
use super::measure::{Attempt, Finding};
use super::paper::{Paper, Trial, run_key};
use super::{Mark, Marked};

/// After this many runs that used up their time, the rest are not tried.
const MOST_SLOW_RUNS: usize = 2;

/// A message is cut to this many characters.
const LONGEST: usize = 2000;

/// An error is the grader's own trouble, which must not be held against the student.
pub fn mark(paper: &Paper, submission: &Submission, compiler: Option<&Compiler>) -> Result<Marked, Failure> {
    let trouble = |error: std::io::Error| {
        Failure::Run(format!("cannot mark {}: {error}. Check that the disk is not full.", submission.name))
    };
    let folder = tempfile::tempdir().map_err(trouble)?;
    let script = match &submission.work {
        Work::Source { root, edition, is_alone } => {
            let compiler = compiler.expect("a pile with source in it has a compiler");
            copy_source(root, *is_alone, &folder.path().join("src"))
                .map_err(trouble)?
                .and_then(|()| compiler.compile(folder.path(), edition))
                .and_then(|library| Script::of_library(paper, &library))
        }
        Work::Library(path) => {
            let copy = folder.path().join("submission").with_extension(DLL_EXTENSION);
            std::fs::copy(path, &copy)
                .map_err(|error| format!("it cannot be read: {error}"))
                .and_then(|_| Script::of_library(paper, &copy))
        }
        Work::LabFile(path) => Script::of_lab_file(paper, path),
        Work::Unusable(why) => Err(why.clone()),
    };

    let (problem, mut script) = (script.as_ref().err().map(|why| tidy(why)), script);
    let mark = |(check, trials): (&Check, &Vec<Trial>)| {
        let finding =
            script.as_mut().map_err(|why| why.clone()).and_then(|script| script.check(check, trials));
        Mark {
            name: check.name.value.clone(),
            passed: finding.is_ok(),
            points: *check.points,
            message: tidy(&finding.unwrap_or_else(|why| why)),
        }
    };
    Ok(Marked {
        name: tidy(&submission.name),
        problem,
        checks: paper.assignment.checks().iter().zip(&paper.trials).map(mark).collect(),
    })
}

/// Text from a student, made safe for a terminal.
fn tidy(text: &str) -> String {
    text.chars().filter(|sign| *sign == '\n' || !sign.is_control()).take(LONGEST).collect()
}

/// Copies a crate's source, in UTF-8 whatever it was saved in. The inner error is the student's.
fn copy_source(root: &Path, is_alone: bool, to: &Path) -> std::io::Result<Result<(), String>> {
    let from = root.parent().unwrap_or(root);
    let tree = walkdir::WalkDir::new(from)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !(entry.file_type().is_dir() && is_clutter(entry.file_name())));
    let others = tree
        .flatten()
        .take(if is_alone { 0 } else { usize::MAX })
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path);
    let named = others.filter_map(|path| Some((to.join(path.strip_prefix(from).ok()?), path)));
    for (copy, original) in named.chain([(to.join("lib.rs"), root.into())]) {
        std::fs::create_dir_all(copy.parent().unwrap_or(to))?;
        if original == root || original.extension().is_some_and(|extension| extension == "rs") {
            match read_text(&original) {
                Ok(text) => std::fs::write(copy, text)?,
                Err(why) => return Ok(Err(why)),
            }
        } else {
            match File::open(&original) {
                Ok(mut file) => std::io::copy(&mut file, &mut File::create(copy)?)?,
                Err(error) => return Ok(Err(format!("cannot read {}: {error}", original.display()))),
            };
        }
    }
    Ok(Ok(()))
}

/// A submission that is ready to run.
struct Script<'a> {
    paper: &'a Paper,
    launcher: Launcher,
    role: Role,
    films: BTreeMap<String, Result<Rc<Film>, Breakdown>>,
}

/// How it takes part in a scene.
enum Role {
    Solver(SolverChoice),
    /// A lab or a force, under the name that the student gave it.
    Named(String),
    Scene(LabSource),
}

impl<'a> Script<'a> {
    fn new(paper: &'a Paper, launcher: Launcher, role: Role) -> Script<'a> {
        Script { paper, launcher, role, films: BTreeMap::new() }
    }

    fn of_library(paper: &'a Paper, library: &Path) -> Result<Script<'a>, String> {
        let plugins = paper.launcher.plugins.iter().cloned().chain([library.into()]).collect();
        let launcher = Launcher { plugins, log: Default::default(), ..paper.launcher.clone() };
        let listing = launcher.start().and_then(|mut worker| worker.list());
        let listing = listing
            .map_err(|failure| failure.to_string().replace(&library.display().to_string(), "the library"))?;
        let kind = format!("{:?}", paper.assignment.kind()).to_lowercase();
        let own = || {
            listing.plugins_of(library).filter(|plugin| plugin.kind == kind).map(|plugin| plugin.name.clone())
        };
        let name = own().find(|name| Some(name.as_str()) == paper.assignment.plugin()).or(own().next());
        let name =
            name.ok_or(format!("it has no {kind}. It needs a line such as `export!({kind}: Mine);`."))?;
        let is_solver = matches!(paper.assignment.kind(), Kind::Integrator | Kind::Backend);
        Ok(Script::new(
            paper,
            launcher,
            if is_solver { Role::Solver(SolverChoice::named(&name)) } else { Role::Named(name) },
        ))
    }

    fn of_lab_file(paper: &'a Paper, path: &Path) -> Result<Script<'a>, String> {
        let (name, text) =
            (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), read_text(path)?);
        let document = Document::read(&name, &text).map_err(|problem| problem.to_string())?;
        let wanted = paper.assignment.plugin();
        if document.plugin().map(|plugin| plugin.as_str()) != wanted {
            return Err(wanted.map_or("it must have no `plugin`.".into(), |wanted| {
                format!("it must have `plugin: \"{wanted}\"`.")
            }));
        }
        let starter = paper.assignment.starter().and_then(|text| Document::read(&name, &text).ok());
        if starter.is_some_and(|starter| starter.has_levels()) && !document.has_levels() {
            return Err("it must have `scenes` or `texts` of its own, as the starter has.".into());
        }
        Ok(Script::new(
            paper,
            paper.launcher.clone(),
            Role::Scene(LabSource::File { name, folder: path.parent().unwrap_or(path).into(), text }),
        ))
    }

    /// Every trial must pass. The first that does not gives the message.
    fn check(&mut self, check: &Check, trials: &[Trial]) -> Finding {
        trials.iter().try_fold(String::new(), |_, trial| {
            let launch = self.launch(trial);
            let film = self.film(check, &launch, None)?;
            let solver =
                if let Role::Solver(choice) = &self.role { choice.clone() } else { SolverChoice::default() };
            let film_at =
                &mut |dt| self.film(check, &launch.on(&solver.with_dt(dt)), Some(film.description.dt));
            let mut attempt = Attempt { trial, launch: &launch, film: &film, film_at };
            let findings: Result<Vec<_>, _> = check.expect.iter().map(|test| attempt.measure(test)).collect();
            findings.map(|findings| findings.join("; ")).map_err(|finding| {
                let mistake = check.mistakes.iter().find(|mistake| attempt.measure(&mistake.when).is_ok());
                match mistake.map_or(&check.hint, |mistake| &mistake.hint) {
                    hint if hint.is_empty() => finding,
                    hint => format!("{}: {hint}", finding.trim_end_matches('.')),
                }
            })
        })
    }

    fn launch(&self, trial: &Trial) -> Launch {
        let (text, options) = (trial.scene.as_deref().unwrap_or_default(), trial.options.clone());
        match &self.role {
            Role::Solver(choice) => Launch { lab: self.paper.source(text), options }.on(choice),
            Role::Named(name) => {
                let document = Document::read(self.paper.assignment.name(), text)
                    .expect("the assignment has been checked");
                Launch {
                    lab: self.paper.source(
                        &document
                            .with_plugin_renamed(self.paper.assignment.plugin().unwrap_or_default(), name),
                    ),
                    options,
                }
            }
            Role::Scene(lab) => Launch { lab: lab.clone(), options },
        }
    }

    fn film(&mut self, check: &Check, launch: &Launch, dt: Option<f64>) -> Result<Rc<Film>, String> {
        let slow: Vec<_> = self
            .films
            .values()
            .filter_map(|film| film.as_ref().err())
            .filter(|breakdown| breakdown.was_slow)
            .cloned()
            .collect();
        let shoot = || match slow.get(MOST_SLOW_RUNS - 1) {
            Some(breakdown) => Err(Breakdown {
                why: format!("not tried, because in earlier checks {}", breakdown.why),
                was_slow: false,
            }),
            None => film::shoot(&self.launcher, launch, check, dt).map(Rc::new),
        };
        self.films
            .entry(run_key(check, &launch.options))
            .or_insert_with(shoot)
            .clone()
            .map_err(|breakdown| breakdown.why)
    }
}
