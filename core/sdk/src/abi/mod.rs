//! The C ABI between host and plugin. Authors use [`export!`](crate::export) and never see it.
//!
//! A library exports one function, `forcelab_entry`, which returns an [`Entry`]. The rules:
//!
//! - Everything is `repr(C)`. Text is UTF-8, as pointer and length, with no final zero.
//! - Whoever allocates frees. An argument is borrowed for the call. What a plugin returns stays
//!   its own, and is valid until the next call on that instance, but see [`Outcome`].
//! - All calls on one instance come from the thread that made it. None may unwind.
//! - A library is never unloaded.
//!
//! The layouts, the numbers and these rules are promised for good. The Rust names are not.
//!
//! # How it grows
//!
//! - A struct that starts with its `size` may gain fields. They go after its last byte of padding,
//!   so that the size changes. Each side reads the other's through [`Growing`], which copies the part
//!   that both have, and zeroes the rest.
//! - A new field that is zero or null means the same as one that is absent, because that is what
//!   old C source gives when it is built with a newer header.
//! - No other struct changes its size, as most lie in arrays or within others. A body has reserved
//!   room. So has a mounting, which is the second array that says more about each joint.
//! - A list of kinds may gain members. Unknown inputs and marks are skipped, and an unknown shape
//!   is a point. A backend is given only the shapes and joints that it declares. A host refuses a
//!   library with a kind of plugin or parameter that it does not know.

mod data;
mod export;
mod growth;
#[cfg(all(test, target_pointer_width = "64"))]
mod layout;
mod slice;
mod tables;

pub use data::*;
pub use growth::Growing;
pub use slice::{Slice, Text};
pub use tables::*;

pub use crate::shape::PackedShape;

/// The version of the ABI that this SDK speaks.
pub const VERSION: u32 = 1;

/// The function that a plugin library exports.
pub const ENTRY_SYMBOL: &str = "forcelab_entry";

/// The type of that function. It may be called any number of times.
pub type EntryFunction = unsafe extern "C" fn() -> *const Entry;

/// Makes this library a Forcelab plugin: `export!(lab: MyLab);`
///
/// The kinds are `lab`, `force`, `integrator` and `backend`, and each type must have
/// [`Default`]. One library may hold several: `export!(force: Trap, integrator: Heun);`
///
/// The plugins that come with Forcelab are also linked into it, so they need an entry point each,
/// which `export!(as forcelab_entry_NAME; lab: MyLab);` gives them. The host looks for no other
/// such name.
#[macro_export]
macro_rules! export {
    (as $entry:ident; $($kind:ident: $plugin:ty),+ $(,)?) => {
        /// The entry point through which Forcelab finds this library's plugins.
        #[unsafe(no_mangle)]
        pub extern "C" fn $entry() -> *const $crate::abi::Entry {
            const PLUGINS: &[*const $crate::abi::Plugin] = &[$(&$crate::abi::Plugin::$kind::<$plugin>()),+];
            const ENTRY: &$crate::abi::Entry = &$crate::abi::Entry::new(PLUGINS);
            ENTRY
        }
    };
    ($($kind:ident: $plugin:ty),+ $(,)?) => {
        $crate::export!(as forcelab_entry; $($kind: $plugin),+);
    };
}
