//! How much a file may hold. It is counted before the file is read, so that a refusal costs little.

use std::collections::HashMap;

use forcelab_wording::problem;

use crate::Place;
use crate::fault::Fault;
use crate::tokens::words;

/// Brackets may nest this deep.
const DEEPEST: usize = 64;

/// A file may have this many bodies, counting those of its regions, discs, chains and scenes. It may have as many
/// forces, and as many joints.
pub(crate) const MOST_BODIES: usize = 200_000;

/// How many items a file may have in all its lists of one name.
fn most_in(list: &str) -> usize {
    match list {
        "readings" => 2_000_000,
        "bodies" | "forces" | "joints" | "rows" => MOST_BODIES,
        "translations" => 20_000,
        _ => 2_000,
    }
}

/// A bracket that has not been closed yet.
struct Open<'a> {
    /// The field whose list or map it starts, or "".
    list: &'a str,
    /// Whether the next token starts an item.
    awaits_item: bool,
}

/// Refuses a text that nests too deep, or whose lists are too long.
pub(crate) fn check(text: &str) -> Result<(), Fault> {
    let (mut open, mut counts, mut field, mut last) = (Vec::<Open>::new(), HashMap::new(), "", "");
    for token in words(text) {
        let refuse = |problem| Err(Fault { place: Place::of(token), problem, is_of_syntax: false });
        if let Some(Open { list, awaits_item }) = open.last_mut().filter(|open| !open.list.is_empty())
            && std::mem::replace(awaits_item, token == ",")
            && !matches!(token, "]" | "}")
        {
            let count = counts.entry(*list).or_insert(0);
            *count += 1;
            if *count > most_in(list) {
                return refuse(problem!(list_too_long, most = most_in(list), list));
            }
        }
        match token {
            "(" | "[" | "{" if open.len() == DEEPEST => {
                return refuse(problem!(brackets_too_deep, deepest = DEEPEST));
            }
            "(" => open.push(Open { list: "", awaits_item: false }),
            // The phrases of all the languages are counted together.
            "{" if open.last().is_some_and(|outer| outer.list == "translations") => {
                open.push(Open { list: "translations", awaits_item: true });
            }
            "[" | "{" => open.push(Open { list: std::mem::take(&mut field), awaits_item: true }),
            ")" | "]" | "}" => drop(open.pop()),
            ":" => field = last,
            _ => {}
        }
        last = token;
    }
    Ok(())
}
