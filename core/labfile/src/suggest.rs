//! What to tell someone who has used a name that does not exist.

use forcelab_wording::{Message, message};

/// How many names a message lists in full.
const LISTED: usize = 24;

/// A known name that differs by one letter, or by two letters that have changed places.
pub fn one_slip_from(wrong: &str, known: impl IntoIterator<Item = String>) -> Option<String> {
    known.into_iter().find(|name| strsim::osa_distance(wrong, name) == 1)
}

/// Points to the nearest of the `known` names, and lists them all if they are few.
pub fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Message {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_string()).collect();
    let likeness = |name: &String| strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase());
    let nearest =
        known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.75);
    let names = Message::names(&known);
    match (nearest, known.len()) {
        (_, 0) => message!(suggest_nothing),
        (Some(name), 2..=LISTED) => message!(suggest_one_of_all, name, names),
        (Some(name), _) => message!(suggest_one, name),
        (None, ..=LISTED) => message!(suggest_all, names),
        (None, _) => message!(suggest_spelling),
    }
}
