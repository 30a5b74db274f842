//! The command line.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Parser, Subcommand, ValueEnum};
use forcelab_host::is_recording;
use forcelab_labfile::formula;
use forcelab_sim::SolverChoice;
use forcelab_study::table::Dialect;
use forcelab_wording::{Problem, problem, text};

/// A 3D physics lab for teaching. With no command, opens the gallery of labs.
#[derive(Parser)]
#[command(name = "forcelab", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub workers: Workers,
    /// Whether there was a file and no command, and so perhaps no terminal.
    #[arg(skip)]
    pub is_dropped_file: bool,
}

impl Arguments {
    /// A file by itself is opened, as when it is dropped on the program's icon.
    pub fn read() -> Arguments {
        let mut words: Vec<_> = std::env::args_os().collect();
        Arguments::try_parse_from(&words).unwrap_or_else(|mut error| {
            if error.kind() != ErrorKind::InvalidSubcommand {
                error.exit();
            } else if let Some(file) = words.get(1).map(PathBuf::from).filter(|path| path.is_file()) {
                words.insert(1, if is_recording(&file) { "replay" } else { "open" }.into());
                return Arguments { is_dropped_file: true, ..Arguments::parse_from(words) };
            }
            let tip = text!(tip_open);
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            error.exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a lab in the window
    Open(Open),
    /// List the labs, solvers, assignments and plugins
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a lab without a window
    Run(Run),
    /// Play a recording
    Replay(Replay),
    /// Hold solvers against a checked reference, and say which is right
    Compare(Compare),
    /// Draw one moment of a lab to a picture; this needs no display
    Shot(Shot),
    /// Write a lab as one web page that runs offline
    Share(Share),
    /// Serve the site, and perhaps some labs of your own, to a browser
    Serve(Serve),
    /// Start a plugin, or an assignment
    New(New),
    /// Show a plugin in the window, and build it again whenever it is saved
    Watch {
        /// The plugin's folder, or its file of Python
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// On leaving, print the last state as `open --json` does
        #[arg(long)]
        json: bool,
    },
    /// Mark students' work against an assignment, or hand-ins against a lesson
    Grade(Grade),
    /// Check lab files and assignments
    Check(Check),
    /// Report the graphics adapter, the plugin folders, and whether Rust and Python are ready for plugins
    Doctor,
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Serve one simulation over standard input and output
    #[command(hide = true)]
    Worker {
        /// End after using the processor for this long
        #[arg(long, value_name = "SECONDS")]
        processor_time: Option<f64>,
    },
}

#[derive(Args)]
pub struct Workers {
    /// Load a plugin library, or a file of Python; may be repeated
    #[arg(long, global = true, value_name = "PATH")]
    pub plugin: Vec<PathBuf>,
    /// Stop a simulation that has not answered for this long
    #[arg(long, global = true, value_name = "SECONDS", default_value = "20", value_parser = positive)]
    pub timeout: f64,
    /// Stop a simulation that takes more memory than this
    #[arg(long, global = true, value_name = "MB", default_value = "4000", value_parser = clap::value_parser!(u64).range(50..))]
    pub memory: u64,
    /// The most threads to use, or submissions to mark at once; the result does not depend on it
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<std::num::NonZeroUsize>,
}

/// Which lab, and how it is set up.
#[derive(Args)]
pub struct Lab {
    /// A bundled lab's name, or the path of a lab file
    pub lab: PathBuf,
    /// A solver from `forcelab list`, perhaps with its own step and options, as in
    /// rapier@1/60:substeps=8. `open`, `share` and `compare` take several, with commas between
    #[arg(long, value_delimiter = ',', value_name = "SOLVER")]
    pub solver: Vec<SolverChoice>,
    /// The length of a step in seconds, such as 0.01 or 1/240
    #[arg(long, value_parser = positive, allow_hyphen_values = true)]
    pub dt: Option<f64>,
    /// The source of the lab's randomness
    #[arg(long)]
    pub seed: Option<u64>,
    /// Set a parameter; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Draw a lesson's mystery values from this pupil's name
    #[arg(long, value_name = "NAME")]
    pub pupil: Option<String>,
}

#[derive(Args)]
pub struct Open {
    #[command(flatten)]
    pub lab: Lab,
    #[command(flatten)]
    pub room: Room,
    /// On leaving, write the run to a recording
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub readings: Readings,
    /// On leaving, print the last state as `run --json` does, or the scores as `compare --json` does
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub lab: Lab,
    /// End at exactly this simulated time [default: the lab's duration]
    #[arg(long, value_name = "SECONDS", value_parser = not_negative, allow_hyphen_values = true)]
    pub time: Option<f64>,
    /// End after this many steps
    #[arg(long, value_name = "N", conflicts_with = "time")]
    pub steps: Option<u64>,
    /// Write the readouts, the energy and each moving body's motion to a table
    #[arg(long, value_name = "FILE", group = "tables")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub spreadsheet: Spreadsheet,
    /// The simulated time between the table's rows [default: every step]
    #[arg(long, value_name = "SECONDS", value_parser = positive, allow_hyphen_values = true, requires = "csv")]
    pub every: Option<f64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write a recording, for `replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Run once for each value, and give a row for each; repeat it for every combination
    #[arg(long, value_name = "NAME=A,B,C", value_parser = assignment, conflicts_with_all = ["record", "every"])]
    pub sweep: Vec<(String, String)>,
    #[command(flatten)]
    pub readings: Readings,
    /// Use no worker, so that a debugger can stop inside a plugin
    #[arg(long)]
    pub in_process: bool,
}

/// How a table is written.
#[derive(Args)]
pub struct Spreadsheet {
    /// Start the table with a byte-order mark, without which Excel garbles m/s² and Müller
    #[arg(long, requires = "tables")]
    excel: bool,
}

impl Spreadsheet {
    pub fn dialect(&self) -> Dialect {
        if self.excel { Dialect::Excel } else { Dialect::Plain }
    }
}

/// Measured data.
#[derive(Args)]
pub struct Readings {
    /// Hold the run against this table of readings
    #[arg(long, value_name = "FILE", requires = "matched")]
    pub measured: Option<PathBuf>,
    /// The table's column, and what it is a measurement of, as in y=ball.y
    #[arg(long = "match", value_name = "COLUMN=BODY.QUANTITY", value_parser = assignment, requires = "measured")]
    pub matched: Option<(String, String)>,
    /// The time on the table's clock at which the run starts [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = finite, allow_hyphen_values = true, requires = "measured")]
    pub measured_start: Option<f64>,
    /// The unit of the matched column, as in deg/s, or of another, as in t=ms; may be repeated
    #[arg(long, value_name = "[COLUMN=]UNIT", requires = "measured")]
    pub measured_unit: Vec<String>,
}

/// How the window suits the room.
#[derive(Args, Default)]
pub struct Room {
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// Use large text and thick arrows
    #[arg(long)]
    pub projector: bool,
    /// Use the dark theme
    #[arg(long)]
    pub dark: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A file from `--record`, or from the window's File menu
    pub file: PathBuf,
    /// Use no window, and print what `run --json` prints
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub room: Room,
}

#[derive(Args)]
#[command(groups = ["series", "tables"].map(|name| clap::ArgGroup::new(name).multiple(true)))]
pub struct Compare {
    #[command(flatten)]
    pub lab: Lab,
    /// Compare up to this simulated time [default: the lab's duration]
    #[arg(long, value_name = "SECONDS", value_parser = positive, allow_hyphen_values = true)]
    pub time: Option<f64>,
    /// Vary each solver's step, to measure its order and its largest stable step
    #[arg(long)]
    pub converge: bool,
    /// Test what each solver preserves: run it forward and back, follow a patch of phase space, and map its stability
    #[arg(long)]
    pub structure: bool,
    /// Write a page with the paths, the errors and phase space; this implies --converge and --structure
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write a table with one row for each run
    #[arg(long, value_name = "FILE", group = "tables")]
    pub csv: Option<PathBuf>,
    /// Write a table of each body's place and velocity, on each solver and at each time
    #[arg(long, value_name = "FILE", groups = ["series", "tables"])]
    pub trajectories: Option<PathBuf>,
    /// Write a table of the energy and its error, on each solver and at each time
    #[arg(long, value_name = "FILE", groups = ["series", "tables"])]
    pub energies: Option<PathBuf>,
    /// The simulated time between the rows of those two tables [default: a thousandth of the run]
    #[arg(long, value_name = "SECONDS", value_parser = positive, allow_hyphen_values = true, requires = "series")]
    pub every: Option<f64>,
    #[command(flatten)]
    pub spreadsheet: Spreadsheet,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct New {
    /// A new or empty folder; the plugin is named after it
    pub folder: PathBuf,
    /// What kind of plugin
    #[arg(long, default_value = "lab")]
    pub kind: PluginKind,
    /// What to write it in
    #[arg(long, default_value = "rust", ignore_case = true)]
    pub language: PluginLanguage,
    /// Start this assignment: a bundled one's name, or a file
    #[arg(long, value_name = "NAME_OR_FILE", conflicts_with = "kind")]
    pub assignment: Option<PathBuf>,
    /// For teachers: keep the hidden checks in the copy of the assignment
    #[arg(long, requires = "assignment")]
    pub with_hidden: bool,
}

#[derive(Args)]
pub struct Check {
    /// Lab files and assignments, or bundled ones' names
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// Show that this work gets full marks in the assignment, and its starter under a quarter
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
    /// On how many seeds
    #[arg(long, value_name = "N", default_value = "20", requires = "solution", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    pub seeds: u64,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PluginKind {
    Lab,
    Force,
    Integrator,
    Backend,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PluginLanguage {
    Rust,
    Python,
}

#[derive(Args)]
pub struct Grade {
    /// An assignment or a lesson: a bundled one's name, or the path of its file
    pub assignment: PathBuf,
    /// Crates, files of Rust or Python, lab files, libraries or hand-ins, or ZIPs and folders of them
    #[arg(value_name = "PATH", required_unless_present = "autograder")]
    pub paths: Vec<PathBuf>,
    /// Draw the scenes from this, to repeat an earlier marking [default: a new one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write a table for a gradebook
    #[arg(long, value_name = "FILE", group = "tables")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub spreadsheet: Spreadsheet,
    /// Make --csv a file to import into the platform that exported this: Canvas's gradebook, or
    /// Moodle's grading worksheet or gradebook
    #[arg(long, value_name = "FILE", requires = "csv", conflicts_with = "gradescope")]
    pub roster: Option<PathBuf>,
    /// The roster's column for these marks [default: that of the assignment's title]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    pub column: Option<String>,
    /// Write a text file for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    /// For a lesson, write a page with the class's votes, common mistakes and written answers
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write one student's results.json for Gradescope
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Mark nothing, but write the ZIP that sets up Gradescope's autograder
    #[arg(long, value_name = "FILE.zip", conflicts_with_all = ["paths", "json", "csv", "feedback", "gradescope", "seed"])]
    pub autograder: Option<PathBuf>,
}

#[derive(Args)]
pub struct Shot {
    #[command(flatten)]
    pub lab: Lab,
    /// The simulated time to draw [default: the lab's duration]
    #[arg(long, value_name = "SECONDS", value_parser = not_negative, allow_hyphen_values = true)]
    pub time: Option<f64>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
    /// What to draw over the scene
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub show: Vec<Layer>,
    /// The picture's width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
}

#[derive(Args)]
pub struct Share {
    #[command(flatten)]
    pub lab: Lab,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    pub output: PathBuf,
    /// Keep a lesson's answers in it, so that each is marked at once
    #[arg(long)]
    pub practice: bool,
}

#[derive(Args)]
pub struct Serve {
    /// Lab files, or bundled labs' names, to put first in the gallery
    #[arg(value_name = "LAB")]
    pub labs: Vec<PathBuf>,
    /// Answer the other computers on this network too
    #[arg(long)]
    pub lan: bool,
    /// The port to listen on
    #[arg(long, default_value = "8000", value_parser = clap::value_parser!(u16).range(1..))]
    pub port: u16,
    /// Serve lessons with their answers, so that each answer is marked at once
    #[arg(long)]
    pub practice: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Layer {
    Forces,
    #[value(alias = "contacts")]
    Normals,
    Velocities,
    Accelerations,
    Momenta,
    Trails,
}

fn finite(text: &str) -> Result<f64, Problem> {
    Some(formula::evaluate(text, &[])?).filter(|value| value.is_finite()).ok_or(problem!(must_be_finite))
}

fn not_negative(text: &str) -> Result<f64, Problem> {
    match formula::evaluate(text, &[])? {
        value if value >= 0.0 && value.is_finite() => Ok(value),
        _ => Err(problem!(must_not_be_negative)),
    }
}

fn positive(text: &str) -> Result<f64, Problem> {
    match formula::evaluate(text, &[])? {
        value if value > 0.0 && value.is_finite() => Ok(value),
        _ => Err(problem!(must_be_positive)),
    }
}

fn assignment(text: &str) -> Result<(String, String), Problem> {
    let (name, value) = text.split_once('=').ok_or(problem!(must_be_assignment))?;
    Ok((name.trim().to_string(), value.to_string()))
}

fn size(text: &str) -> Result<[u32; 2], Problem> {
    let side = |text: &str| text.parse().ok().filter(|side| (200..=4096).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(problem!(must_be_size))
}
