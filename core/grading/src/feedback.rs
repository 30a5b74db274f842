//! A text file for each student, with their marks and what to mend.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use forcelab_sim::figures::plain;
use forcelab_wording::{message, text};
use zip::write::SimpleFileOptions;

use crate::storage::numbered_names;
use crate::{Marked, Scheme};

/// Every feedback file starts with this, so that a later search does not take the file for somebody's work.
const HEADING: &str = "Forcelab feedback: ";

/// A file's name keeps this many characters of the student's name.
const LONGEST_NAME: usize = 50;

/// The name and text of each student's file. No two names are the same, even where case does not count.
pub fn files(scheme: &Scheme, marked: &[Marked]) -> Vec<(String, String)> {
    let mut taken = HashSet::new();
    let file = |marked: &Marked| {
        let stem = [Some(&*marked.name), marked.id()]
            .into_iter()
            .flatten()
            .map(safe_stem)
            .collect::<Vec<_>>()
            .join("_");
        let free = numbered_names(&stem).find(|name| taken.insert(name.to_lowercase()));
        (format!("{}.txt", free.unwrap_or_default()), text(scheme, marked))
    };
    marked.iter().map(file).collect()
}

/// A name as any system allows it in the name of a file.
pub fn safe_stem(name: &str) -> String {
    let safe = |sign: char| if sign.is_alphanumeric() || " -()".contains(sign) { sign } else { '_' };
    name.chars().take(LONGEST_NAME).map(safe).collect()
}

/// All the files in one ZIP.
pub fn zipped(scheme: &Scheme, marked: &[Marked]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files(scheme, marked) {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether a text is that of a feedback file.
pub fn is_feedback(text: &str) -> bool {
    text.starts_with(HEADING)
}

fn text(scheme: &Scheme, marked: &Marked) -> String {
    let mut paragraphs =
        vec![HEADING.to_string() + &text!(feedback_heading, title = scheme.title, name = marked.name)];
    if let Some(score) = marked.score() {
        let earned = text!(feedback_score, score = plain(score), most = plain(marked.most()));
        paragraphs.push(if marked.is_late() == Some(true) { text!(feedback_late, earned) } else { earned });
    }
    if marked.trouble.is_some() || marked.problem.is_some() {
        paragraphs.extend(marked.remarks());
    } else {
        paragraphs.extend(marked.choice.clone());
        paragraphs.extend(marked.checks.iter().map(|mark| {
            let verdict = if mark.passed { message!(check_passed) } else { message!(check_failed) };
            let (score, points) = (plain(mark.score()), plain(mark.points));
            let heading = text!(feedback_check, name = mark.name, verdict, score, points);
            format!("{heading}\n{}", mark.message).replace('\n', "\n    ")
        }));
    }
    paragraphs.extend(scheme.seed.map(|seed| text!(drawn_with_seed, seed)));
    paragraphs.join("\n\n") + "\n"
}
