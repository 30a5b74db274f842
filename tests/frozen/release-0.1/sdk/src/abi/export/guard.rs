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
#[inline]
pub(super) fn guard(call: impl FnOnce() -> Result) -> Outcome {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);

    GUARDED.with(|guarded| {
        let was_guarded = guarded.replace(true);
        let attempt = || call().map_or_else(|error| refusal(&*error), |()| Outcome::DONE);
        let status = panic::catch_unwind(AssertUnwindSafe(attempt)).unwrap_or(Outcome::PANICKED);
        guarded.set(was_guarded);
        let is_done = status == Outcome::DONE;
        Outcome {
            status,
            message: if is_done { Text::default() } else { MESSAGE.with_borrow(|message| message.into()) },
        }
    })
}

#[cold]
fn refusal(error: &dyn std::error::Error) -> u32 {
    MESSAGE.set(error.to_string());
    Outcome::REFUSED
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
