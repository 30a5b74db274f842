//! The worker's end of a link: a session with the bundled plugins, and perhaps with a student's Python.

use std::rc::Rc;
use std::time::Duration;

use forcelab_session::python::{Interpreter, Script, program};
use forcelab_session::{BUNDLED, Environment, Plugins, Server, Session, wire};
use forcelab_wording::{Problem, problem, text};
use wasm_bindgen::prelude::*;

use crate::bridge::{Python, now, report_crash};
use crate::link::MEGABYTES;

/// Python may use this many MB, which a Chromebook can spare.
const PYTHON_MEGABYTES: u32 = 500;

const BROWSER: Environment = Environment {
    clock: || Duration::from_secs_f64(now()),
    read_file: |_, path| Err(problem!(file_is_not_enclosed, path)),
    fingerprint: |_| 0,
};

/// What `page/worker.ts` holds.
#[wasm_bindgen]
pub struct Simulator(Server);

#[wasm_bindgen]
impl Simulator {
    /// Loads the plugins, and those of a script. Without `python` the script's can only be listed.
    pub fn start(script: Option<Vec<u8>>, python: Option<Python>) -> Simulator {
        let mut plugins = Plugins::default();
        let loaded = BUNDLED.iter().try_for_each(|plugin| plugins.add(plugin.entry, None, true));
        // Nothing can catch a panic here, so only the hook can tell of it. Loading a plugin has installed
        // the SDK's hook, which would keep the message for a catcher, and this one replaces that.
        std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
        let add_script = |bytes: Vec<u8>| {
            let (script, python) = (wire::decode::<Script>(&bytes)?, python.map(|it| Rc::new(it) as _));
            plugins.add_script(&script, script.name.as_ref(), python)
        };
        let loaded = loaded.and_then(|()| script.map_or(Ok(()), add_script));
        Simulator(Server::new(loaded.map(|()| Session::new(plugins, BROWSER))))
    }

    /// Answers one request.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.answer(request)
    }

    /// The text that gives Python the package.
    #[wasm_bindgen(js_name = pythonProgram)]
    pub fn python_program() -> String {
        program()
    }

    /// How much memory Python may use.
    #[wasm_bindgen(js_name = pythonMegabytes)]
    pub fn python_megabytes() -> u32 {
        PYTHON_MEGABYTES
    }

    /// The words for running out of memory. Rust then aborts with no panic, and can word nothing more.
    #[wasm_bindgen(js_name = outOfMemory)]
    pub fn out_of_memory() -> String {
        text!(death_by_memory, megabytes = MEGABYTES)
    }
}

impl Interpreter for Python {
    fn call(&self, request: &[u8], serve: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, Problem> {
        Ok(Python::call(self, request.into(), &mut |question| serve(&question)))
    }
}
