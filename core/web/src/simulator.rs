//! The worker's end of a link: a session with the bundled plugins.

use std::time::Duration;

use forcelab_session::{BUNDLED, Environment, Plugins, Server, Session};
use forcelab_wording::{problem, text};
use wasm_bindgen::prelude::*;

use crate::bridge::{now, report_crash};
use crate::link::MEGABYTES;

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
    /// Loads the plugins.
    pub fn start() -> Simulator {
        let mut plugins = Plugins::default();
        let loaded = BUNDLED.iter().try_for_each(|plugin| plugins.add(plugin.entry, None, true));
        // Nothing can catch a panic here, so only the hook can tell of it. Loading a plugin has installed
        // the SDK's hook, which would keep the message for a catcher, and this one replaces that.
        std::panic::set_hook(Box::new(|panic| report_crash(&panic.to_string())));
        Simulator(Server::new(loaded.map(|()| Session::new(plugins, BROWSER))))
    }

    /// Answers one request.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        self.0.answer(request)
    }

    /// The words for running out of memory. Rust then aborts with no panic, and can word nothing more.
    #[wasm_bindgen(js_name = outOfMemory)]
    pub fn out_of_memory() -> String {
        text!(death_by_memory, megabytes = MEGABYTES)
    }
}
