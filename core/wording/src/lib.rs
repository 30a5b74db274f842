//! Errors, warnings and the text on a screen. All are worded by the catalogue of the chosen [`Language`], such
//! as `catalogue/en.ftl`, which is in the [Fluent](https://projectfluent.org) format. A lab's own texts are worded
//! by its [`Translations`].
//!
//! | macro | what it makes |
//! | --- | --- |
//! | [`problem!`] | A [`Problem`]: an error or a warning, with a place, a cause and a remedy |
//! | [`message!`] | A [`Message`]: a key and its variables, to be worded when it is shown |
//! | [`text!`] | A `String`, worded at once, for a label or a button |
//!
//! Each takes a key of the catalogue and then its variables, as `name` or `name = value`:
//!
//! ```
//! let problem = forcelab_wording::problem!(body_name_twice, name = "ball");
//! assert_eq!(problem.cause.to_string(), "two bodies are called `ball`");
//! assert_eq!(problem.to_string(), "two bodies are called `ball`. Give each body a name of its own.");
//! ```

mod catalogue;
mod direction;
mod excerpt;
mod language;
mod message;
mod problem;
mod prose;
mod tag;
mod translations;

pub use catalogue::Catalogue;
pub use excerpt::Excerpt;
pub use language::{ENGLISH, Language, list_of_numbers, with_decimal_mark};
pub use message::{Argument, Message};
pub use problem::{Place, Problem};
pub use prose::{LONGEST_MESSAGE, sentence, shortened, words};
pub use translations::{Translations, paragraphs, text_key};

#[doc(hidden)]
#[expect(non_camel_case_types, reason = "each type has the name of its key")]
pub mod keys {
    include!(concat!(env!("OUT_DIR"), "/keys.rs"));
}
