//! Catches a plugin's panic. It has to be caught in here: the host has its own copy of the
//! standard library, which cannot catch this one's.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::Result;
use crate::abi::{Outcome, Text};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `call`, and turns its error or panic into an [`Outcome`].
pub(super) fn guard(call: impl FnOnce() -> Result) -> Outcome {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);

    let was_guarded = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| call().map_err(|error| error.to_string())));
    GUARDED.set(was_guarded);

    let status = match result {
        Ok(Ok(())) => return Outcome { status: Outcome::DONE, message: Text::default() },
        Ok(Err(message)) => {
            MESSAGE.set(message);
            Outcome::REFUSED
        }
        Err(_) => Outcome::PANICKED,
    };
    Outcome { status, message: MESSAGE.with_borrow(|message| message.into()) }
}

/// Only a panic hook is told the file and line. Panics outside a guard are left as they were.
fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !GUARDED.get() {
            return previous(panic);
        }
        let payload = panic.payload();
        let text = payload.downcast_ref::<&str>().copied();
        let text = text.or(payload.downcast_ref::<String>().map(String::as_str)).unwrap_or("no message");
        MESSAGE.set(match panic.location() {
            Some(place) => format!("{text} (at {place})"),
            None => text.to_string(),
        });
    }));
}
