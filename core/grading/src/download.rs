//! The names that learning platforms give to the files and folders in a class's download.
//!
//! | platform | name |
//! | --- | --- |
//! | Canvas, a file | `name_[LATE_]userid_fileid_original`, or `[LATE_]anon_id_fileid_original` |
//! | Canvas, a text or a link | `name_[LATE_]userid_text.html`, or the same with `link.html` |
//! | Moodle, a folder | `Full Name_id_assignsubmission_file` or `…_onlinetext`, perhaps with a final `_` |
//! | Moodle, with no folders | `Full Name_id_assignsubmission_file_original` |
//!
//! The sources are Canvas's `lib/content_zipper.rb` and Moodle's `mod/assign/classes/downloader.php`.

use std::collections::HashSet;
use std::path::Path;

/// A learning platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Platform {
    Canvas,
    Moodle,
}

/// Who handed something in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sender {
    /// The platform on which the work was handed in.
    pub platform: Platform,
    /// The name as the download gives it. It may be a group's name.
    pub name: String,
    /// Canvas's user ID, or Moodle's number of the participant or group.
    pub id: String,
    /// Whether the work was late. Only Canvas's download says so.
    pub is_late: Option<bool>,
}

/// What the name of one file or folder says.
#[derive(Debug, PartialEq)]
pub struct Item {
    pub sender: Sender,
    /// Canvas's number of the file, or nothing.
    pub file_id: String,
    /// The name that the student gave the file. There is none for what was typed into the platform.
    pub original: Option<String>,
}

impl Item {
    pub fn of(path: &Path, is_folder: bool) -> Option<Item> {
        let name = path.file_name()?.to_string_lossy();
        of_moodle(&name).or_else(|| of_canvas(&name).filter(|_| !is_folder))
    }
}

/// Whether Canvas named these files. A teacher's `lab_2026_10_ada.rs` and `lab_2026_10_bo.rs` look
/// like Canvas's names, but would then have the same student and the same file number.
pub fn are_canvas_files<'a>(items: impl IntoIterator<Item = &'a Item>) -> bool {
    let mut seen = HashSet::new();
    let kind = |item: &'a Item| item.original.as_ref().and_then(|name| Path::new(name).extension());
    items
        .into_iter()
        .all(|item| item.file_id.is_empty() || seen.insert((&item.sender.id, &item.file_id, kind(item))))
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn of_moodle(name: &str) -> Option<Item> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    // Students who are in no group hand in as one that has no number.
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_id(id)).unwrap_or((owner, ""));
    let (kind, original) = rest.split_once('_').unwrap_or((rest, ""));
    let sender = Sender { platform: Platform::Moodle, name: name.into(), id: id.into(), is_late: None };
    Some(Item { sender, file_id: String::new(), original: (kind == "file").then(|| original.into()) })
}

fn of_canvas(name: &str) -> Option<Item> {
    let parts: Vec<_> = name.split('_').collect();
    let is_late = |part: &&str| part.eq_ignore_ascii_case("late");
    (1..parts.len()).find_map(|at| {
        let (before, id) = (&parts[..at], parts[at]);
        let (file_id, original) = match parts[at + 1..] {
            ["text.html" | "link.html"] => ("", None),
            [file_id, _, ..] if is_id(file_id) => (file_id, Some(parts[at + 2..].join("_"))),
            _ => return None,
        };
        let (name, is_late) = match before {
            ["anon"] | ["LATE", "anon"] => (format!("anon {id}"), at == 2),
            _ if !is_id(id) => return None,
            [name @ .., last] if is_late(last) && at > 1 => (name.join("_"), true),
            name => (name.join("_"), false),
        };
        let sender = Sender { platform: Platform::Canvas, name, id: id.into(), is_late: Some(is_late) };
        Some(Item { sender, file_id: file_id.into(), original })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platforms_names_give_the_student_and_the_file() {
        let cases = [
            ("müllerjo_12_345_lib-1.rs", "müllerjo", "12", Some(false), Some("lib-1.rs")),
            ("de_vries_LATE_12_345_a_7_8_b.zip", "de_vries", "12", Some(true), Some("a_7_8_b.zip")),
            ("late_12_345_lib.rs", "late", "12", Some(false), Some("lib.rs")),
            ("2001_12_345_lib.rs", "2001", "12", Some(false), Some("lib.rs")),
            ("a_LATE_12_text.html", "a", "12", Some(true), None),
            ("LATE_anon_x7Yq2_345_lib.rs", "anon x7Yq2", "x7Yq2", Some(true), Some("lib.rs")),
            ("Jo Müller_12_assignsubmission_file", "Jo Müller", "12", None, Some("")),
            ("Jo Müller_12_assignsubmission_file_", "Jo Müller", "12", None, Some("")),
            ("Jo Müller_12_assignsubmission_file_my_lib.rs", "Jo Müller", "12", None, Some("my_lib.rs")),
            ("Jo Müller_12_assignsubmission_onlinetext", "Jo Müller", "12", None, None),
        ];
        for (file, name, id, is_late, original) in cases {
            let item = Item::of(file.as_ref(), false).unwrap();
            let got = (&*item.sender.name, &*item.sender.id, item.sender.is_late, item.original.as_deref());
            assert_eq!(got, (name, id, is_late, original), "{file}");
        }
        for file in ["lib.rs", "a_1_lib.rs", "a_2026_01_b.rs", "a_1_2.rs"] {
            assert_eq!(Item::of(file.as_ref(), false), None, "{file}");
        }
    }
}
