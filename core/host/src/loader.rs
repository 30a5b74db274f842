//! Loads plugin libraries, and files of Python, into a session.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use forcelab_sdk::abi::{ENTRY_SYMBOL, EntryFunction};
use forcelab_session::python::{Interpreter, Script, is_python};
use forcelab_session::{BUNDLED, Environment, Plugins, Session};
use forcelab_sim::Failure;
use forcelab_wording::{Problem, message, problem};

use crate::python::Python;
use crate::{locate, platform, read_text, search};

const DESKTOP: Environment =
    Environment { clock, read_file: |lab, path| read_text(&locate(lab, path)), fingerprint };

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A hash of a library's bytes. A library that cannot be read gets a random one, so that it matches no other.
fn fingerprint(path: &Path) -> u64 {
    let Ok(bytes) = std::fs::read(path) else { return RandomState::new().hash_one(path) };
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&bytes);
    hasher.finish()
}

/// Makes a session in this process with the bundled plugins, then the installed ones, and then `extra`.
/// `loading` is told of each library first, in case that crashes.
pub fn session(extra: &[PathBuf], mut loading: impl FnMut(&Path)) -> Result<Session, Failure> {
    let python =
        extra.iter().any(|path| is_python(path)).then(Python::start).transpose().map_err(Failure::Run)?;
    let python = python.map(|python| Rc::new(python) as Rc<dyn Interpreter>);
    let mut load = |plugins: &mut Plugins, path: &Path, is_bundled: bool| {
        loading(path);
        if is_python(path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into();
            let script = Script { name, text: read_text(path)?, declared: Vec::new() };
            return plugins
                .add_script(&script, path, python.clone())
                .map_err(|failure| failure.map(of(path)));
        }
        let added =
            open(path).map_err(Failure::Input).and_then(|entry| plugins.add(entry, Some(path), is_bundled));
        added.map_err(|failure| failure.map(of(path)))
    };

    // A library that the user did not ask for must not stop every lab from running.
    let mut plugins = Plugins::default();
    for plugin in BUNDLED {
        match search::library_of(plugin).map(|path| load(&mut plugins, &path, true)) {
            Some(Ok(())) => continue,
            Some(Err(failure)) => plugins.warnings.push(failure.problem()),
            None => {}
        }
        plugins.add(plugin.entry, None, true)?;
    }
    for path in search::installed() {
        if let Err(failure) = load(&mut plugins, &path, false) {
            plugins.warnings.push(failure.problem());
        }
    }
    extra.iter().try_for_each(|path| load(&mut plugins, path, false))?;
    Ok(Session::new(plugins, DESKTOP))
}

/// Says which plugin's file a problem is with.
fn of(path: &Path) -> impl FnOnce(Problem) -> Problem {
    move |why| why.within(|cause| message!(cannot_use, name = path, cause))
}

/// Loads a library for good, and finds its entry point.
fn open(path: &Path) -> Result<EntryFunction, Problem> {
    let remedy = message!(give_a_library, ending = std::env::consts::DLL_EXTENSION);
    // The system would look for a bare file name in its own folders, and not here.
    let path = path.canonicalize().map_err(|error| Problem::verbatim(error).with_remedy(remedy.clone()))?;
    let mut start = [0; 4];
    let is_read = std::fs::File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    if let Some(system) = platform::other_system(&start).filter(|_| is_read) {
        return Err(problem!(library_of_other_system, system));
    }
    // SAFETY: loading runs the library's own start-up code. Nothing can make native code safe, which is
    // why this runs in a worker.
    let library = unsafe { libloading::Library::new(&path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
        problem!(not_a_library, cause = cause.replace(&format!("{}: ", path.display()), ""), remedy)
    })?;
    // Unloading would crash later, in the destructors of the library's thread-local values.
    let library = Box::leak(Box::new(library));
    let of_bundled = BUNDLED.iter().map(|plugin| format!("{ENTRY_SYMBOL}_{}", plugin.name.replace('-', "_")));
    let mut symbols = [ENTRY_SYMBOL.to_string()].into_iter().chain(of_bundled);
    // SAFETY: the ABI fixes the type of a function with one of these names.
    let entry = symbols.find_map(|symbol| unsafe { library.get::<EntryFunction>(symbol.as_str()) }.ok());
    entry.map(|entry| *entry).ok_or(problem!(not_a_plugin))
}
