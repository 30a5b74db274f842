//! The C ABI between host and plugin. Authors use [`export!`](crate::export) and never see it.
//!
//! A library exports one function, `forcelab_entry`, which returns an [`Entry`]. The rules:
//!
//! - Everything is `repr(C)`. Text is UTF-8, as pointer and length, with no final zero.
//! - Every table starts with its own size. Later versions only append to a table, and a reader
//!   uses only the part that both sides have. [`VERSION`] changes only if that cannot be kept.
//! - Whoever allocates frees. An argument is borrowed for the call. What a plugin returns stays
//!   its own, and is valid until the next call on that instance.
//! - All calls come from one thread. None may unwind.
//! - A library is never unloaded.

mod data;
mod export;
mod tables;

pub use data::*;
pub use tables::*;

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
            const PLUGINS: &[&$crate::abi::Plugin] = &[$(&$crate::abi::Plugin::$kind::<$plugin>()),+];
            const ENTRY: &$crate::abi::Entry = &$crate::abi::Entry::new(PLUGINS);
            ENTRY
        }
    };
    ($($kind:ident: $plugin:ty),+ $(,)?) => {
        $crate::export!(as forcelab_entry; $($kind: $plugin),+);
    };
}
