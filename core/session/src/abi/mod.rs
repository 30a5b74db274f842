//! The host's side of the ABI: it dresses a plugin's tables as the SDK's safe traits.
//!
//! SAFETY, for the whole module: a plugin is trusted to keep the rules in
//! [`forcelab_sdk::abi`], so its tables are valid for ever, and what it returns is valid until
//! the next call. Nothing can enforce that on native code, which is why this runs in a worker.

mod callbacks;
mod instance;
mod proxies;

use std::rc::Rc;

use forcelab_sdk::abi::{Entry, EntryFunction, Growing, Plugin, VERSION};
use forcelab_sim::{Failure, Faults, Maker};
use forcelab_wording::problem;

use self::instance::{Instance, malformed};
use self::proxies::Proxy;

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
                return Err(Failure::Input(problem!(plugin_other_abi, other, version = VERSION)));
            }
        }
    };
    // SAFETY: see the module's note.
    plugins.iter().map(|plugin| unsafe { maker(*plugin, faults.clone()) }.ok_or_else(malformed)).collect()
}

/// The maker of one plugin. There is none if a table is missing or too short, or if the plugin is of a kind
/// that is newer than this host.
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
