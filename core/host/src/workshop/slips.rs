//! Plain hints for the slips that someone who knows Python, or a handout's notation, makes in Rust.

use forcelab_wording::{Message, message};
use serde_json::Value;

/// The hint for one of rustc's errors, if it is of a usual kind.
pub fn hint(error: &Value) -> Option<Message> {
    let words = error["message"].as_str()?;
    let mut spans = error["spans"].as_array()?.iter();
    let line = spans.find(|span| span["is_primary"] == true)?["text"][0]["text"].as_str()?;
    let rendered = error["rendered"].as_str()?;
    let mixes_numbers =
        rendered.contains("integer") && ["f64", "float"].iter().any(|it| rendered.contains(it));
    Some(match error["code"]["code"].as_str()? {
        "E0614" if line.contains("**") => message!(slip_power),
        "E0599" | "E0689" if words.contains("`pow`") => message!(slip_power),
        "E0277" | "E0369" if words.contains(" ^ ") || words.contains("`^`") => message!(slip_power),
        "E0277" | "E0308" if mixes_numbers || words.contains("{integer}") => message!(slip_integer),
        "E0382" | "E0507" if rendered.contains("Matrix") => message!(slip_moved),
        _ => return None,
    })
}
