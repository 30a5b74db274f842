//! Starts the program, and reads what it says.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use forcelab_session::Launcher;
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_forcelab");

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The library of `tests/specimens`.
pub fn specimens() -> PathBuf {
    forcelab_host::library_near(Path::new(PROGRAM).parent().unwrap(), "forcelab-specimens").unwrap()
}

/// Starts workers that load the library of `tests/specimens`.
pub fn launcher_with_specimens() -> Launcher {
    Launcher { plugins: vec![specimens()], ..forcelab_host::launcher(PROGRAM.into()) }
}

/// A model solution, with each pair's first text replaced by its second.
#[track_caller]
pub fn solution(file: &str, changes: &[(&str, &str)]) -> String {
    let text = std::fs::read_to_string(root().join("tests/solutions").join(file)).unwrap();
    changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{file} has no {old}");
        text.replace(old, new)
    })
}

/// A ZIP of these names and contents.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An empty folder to work in, with no display and none of the user's own plugins.
pub struct Folder(TempDir, PathBuf);

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap(), PROGRAM.into())
    }

    /// Sends this folder's commands to another build of Forcelab.
    pub fn using(self, program: &Path) -> Folder {
        Folder(self.0, program.into())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The cells of a CSV file, with those of its header.
    pub fn table(&self, name: &str) -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_path(self.path(name));
        reader.unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The sorted names of the files in a subfolder.
    pub fn names_in(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// The arguments are split at spaces. `~` stands for a space, and `SPECIMENS` for that library.
    pub fn command_of(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        for word in arguments.split_whitespace() {
            command.arg(if word == "SPECIMENS" { specimens() } else { word.replace('~', " ").into() });
        }
        command.current_dir(self.0.path()).env("FORCELAB_PLUGINS", self.path("installed"));
        // The window's title is in the system's language.
        command.env("XDG_DATA_HOME", self.path("data")).env("LANGUAGE", "en");
        // All the tests share one build of the SDK.
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR"));
        command.env("FORCELAB_CACHE", shared.join("cache")).env("CARGO_TARGET_DIR", shared.join("crates"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.command_of(&self.1, arguments)
    }

    pub fn run(&self, arguments: &str) -> Said {
        Said::by(&mut self.command(arguments))
    }
}

pub fn forcelab(arguments: &str) -> Said {
    Folder::new().run(arguments)
}

/// Lowers a command's priority. A window that another test is working must keep up with its clicks.
#[cfg(target_os = "linux")]
fn give_way(command: &mut Command) {
    unsafe extern "C" {
        safe fn nice(increment: std::ffi::c_int) -> std::ffi::c_int;
    }
    let lower = || {
        nice(15);
        Ok(())
    };
    // SAFETY: `nice` takes no lock and allocates nothing.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, lower) };
}

impl Said {
    pub fn by(command: &mut Command) -> Said {
        #[cfg(target_os = "linux")]
        give_way(command);
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Said { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        self.json_despite(0)
    }

    /// The JSON that was printed by a command that must end with this `status`.
    #[track_caller]
    pub fn json_despite(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    /// There is one message, with all of these words, and no result and no panic of our own.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        let errors = self.err.lines().filter(|line| line.starts_with("error:")).count();
        let is_clear =
            words.iter().all(|words| self.err.contains(words)) && !self.err.contains("panicked at");
        assert!(
            (self.status, errors, self.out.as_str(), is_clear) == (status, 1, "", true),
            "status {}, {words:?}:\n{}",
            self.status,
            self.err
        );
    }
}

/// One number of each solver in a comparison.
#[track_caller]
pub fn each<const N: usize>(comparison: &Value, key: &str) -> [f64; N] {
    let number = |solver: &Value| solver[key].as_f64().unwrap_or_else(|| panic!("no {key} in {solver}"));
    comparison["solvers"].as_array().unwrap().iter().map(number).collect::<Vec<_>>().try_into().unwrap()
}

#[track_caller]
pub fn near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} within {tolerance}");
}

pub fn vector(value: &Value) -> forcelab_sdk::Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

/// Says that a test cannot run here. In CI it must be able to.
pub fn skip(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_string();
    assert!(std::env::var_os("CI").is_none(), "{test} may not skip in CI: {why}");
    // Written directly, because the test harness hides what a passing test prints.
    let _ = writeln!(std::io::stderr(), "SKIPPED {test}: {why}");
}

/// Whether there is a graphics adapter. If not, the test is skipped.
#[cfg(feature = "viewer")]
pub fn has_adapter() -> bool {
    let lacking =
        forcelab("shot magnets --time 0 --size 200x200 -o probe.png").err.contains("no graphics adapter");
    if lacking {
        skip("it needs a graphics adapter (on Debian: mesa-vulkan-drivers)");
    }
    !lacking
}

/// Whether there is a Python for plugins. If not, the test is skipped.
pub fn has_python() -> bool {
    forcelab_host::find_python().inspect_err(|why| skip(&why.to_string())).is_ok()
}
