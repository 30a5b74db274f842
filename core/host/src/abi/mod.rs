//! The host's side of the ABI: it dresses a plugin's tables as the SDK's safe traits.
//!
//! SAFETY, for the whole module: a plugin is trusted to keep the rules in
//! [`forcelab_sdk::abi`], so its tables are valid for ever, and what it returns is valid until
//! the next call. Nothing can enforce that on native code, which is why this runs in a worker.

mod callbacks;
mod instance;
mod proxies;

use std::path::Path;
use std::rc::Rc;

use forcelab_sdk::abi::{Entry, EntryFunction, Growing, Plugin, VERSION};
use forcelab_sim::{Failure, Faults, Maker};

use self::instance::Instance;
use self::proxies::Proxy;

/// Loads a library for good, and finds the first of `symbols` in it.
pub fn open(path: &Path, symbols: &[String]) -> Result<EntryFunction, Failure> {
    let remedy = format!(
        "Give the .{} file that `cargo build` makes from a `cdylib` crate.",
        std::env::consts::DLL_EXTENSION
    );
    // The system would look for a bare file name in its own folders, and not here.
    let path = path.canonicalize().map_err(|error| Failure::Input(format!("{error}. {remedy}")))?;
    let mut start = [0; 4];
    let is_read = std::fs::File::open(&path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
        .is_ok();
    if let Some(system) = crate::platform::other_system(&start).filter(|_| is_read) {
        return Err(Failure::Input(format!(
            "it was built for {system}, and a library runs only on the system that it was built for. Use its source instead."
        )));
    }
    // SAFETY: loading runs the library's own start-up code: see the module's note.
    let library = unsafe { libloading::Library::new(&path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
        let cause = cause.replace(&format!("{}: ", path.display()), "");
        Failure::Input(format!("it is not a library for this system ({cause}). {remedy}"))
    })?;
    // Unloading would crash later, in the destructors of the library's thread-local values.
    let library = Box::leak(Box::new(library));
    // SAFETY: the ABI fixes the type of a function with one of these names.
    let entry =
        symbols.iter().find_map(|symbol| unsafe { library.get::<EntryFunction>(symbol.as_str()) }.ok());
    entry.map(|entry| *entry).ok_or(Failure::Input(
        "it is a library, but not a Forcelab plugin: it has no `forcelab_entry`. Its source needs a \
         line `export!(KIND: MyType);`, where KIND is lab, force, integrator or backend."
            .into(),
    ))
}

/// A maker for each plugin behind an entry point.
pub fn makers(entry: EntryFunction, faults: &Faults) -> Result<Vec<Maker>, Failure> {
    // SAFETY: see the module's note. Every version of `Entry` starts with its version, and
    // nothing else is read until that is known to be ours.
    let plugins = unsafe {
        let entry = entry();
        if entry.is_null() {
            return Err(malformed());
        }
        match entry.cast::<u32>().read() {
            VERSION => Entry::copy_from(entry).ok_or_else(malformed)?.plugins.get(),
            other => {
                return Err(Failure::Input(format!(
                    "it was built for version {other} of the plugin ABI, but this Forcelab speaks version \
                     {VERSION}. Build it again with this Forcelab's SDK."
                )));
            }
        }
    };
    // SAFETY: see the module's note.
    plugins.iter().map(|plugin| unsafe { maker(*plugin, faults.clone()) }.ok_or_else(malformed)).collect()
}

fn malformed() -> Failure {
    Failure::Input("its tables are missing or too short, or it needs a newer Forcelab. Build it again with this Forcelab's SDK.".into())
}

/// There is none if a table is missing or too short, or the plugin is of a kind that is newer than this host.
unsafe fn maker(plugin: *const Plugin, faults: Faults) -> Option<Maker> {
    // SAFETY: see the module's note.
    let plugin = Rc::new(unsafe { Plugin::copy_from(plugin) }?);
    let Plugin { lab, force, integrator, backend, .. } = *plugin;
    let new = move || Instance::new(plugin.clone(), faults.clone());
    // SAFETY: see the module's note.
    unsafe {
        Some(if !lab.is_null() {
            let table = (Growing::copy_from(lab)?, Growing::copy_from(force)?);
            Maker::Lab(Rc::new(move || Ok(Box::new(Proxy { instance: new()?, table }))))
        } else if !force.is_null() {
            let table = Growing::copy_from(force)?;
            Maker::Force(Rc::new(move || Ok(Box::new(Proxy { instance: new()?, table }))))
        } else if !integrator.is_null() {
            let table = Growing::copy_from(integrator)?;
            Maker::Integrator(Rc::new(move || Ok(Box::new(Proxy { instance: new()?, table }))))
        } else {
            let table = Growing::copy_from(backend)?;
            Maker::Backend(Rc::new(move || Ok(Box::new(Proxy { instance: new()?, table }))))
        })
    }
}
