//! A text file for each student, with their marks and what to mend.

use std::collections::HashSet;
use std::path::Path;

use forcelab_host::read_text;
use forcelab_sim::figures::plain;

use super::{Marked, Paper};

/// How each of these files starts, by which it is told from somebody's work.
const HEADING: &str = "Forcelab feedback: ";

/// A file's name keeps this many characters of the student's.
const LONGEST_NAME: usize = 50;

/// The name and text of each student's file. No two names are the same, even where case does not count.
pub fn files(paper: &Paper, marked: &[Marked]) -> Vec<(String, String)> {
    let mut taken = HashSet::new();
    let file = |marked: &Marked| {
        let safe = |text: &str| -> String {
            text.chars()
                .take(LONGEST_NAME)
                .map(|sign| if sign.is_alphanumeric() || " -()".contains(sign) { sign } else { '_' })
                .collect()
        };
        let stem =
            [Some(&*marked.name), marked.id()].into_iter().flatten().map(safe).collect::<Vec<_>>().join("_");
        let numbered = (2..).map(|number| format!("{stem} ({number})"));
        let free = [stem.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        (format!("{}.txt", free.unwrap_or_default()), text(paper, marked))
    };
    marked.iter().map(file).collect()
}

/// Whether a text is that of such a file.
pub fn is_feedback(text: &str) -> bool {
    text.starts_with(HEADING)
}

/// Whether a path is a folder of such files, and so no student's.
pub(super) fn fills(path: &Path) -> bool {
    let is_ours = |entry: std::fs::DirEntry| {
        entry.path().extension() == Some("txt".as_ref())
            && read_text(&entry.path()).is_ok_and(|text| is_feedback(&text))
    };
    let mut entries = path.read_dir().into_iter().flatten().flatten().peekable();
    entries.peek().is_some() && entries.all(is_ours)
}

fn text(paper: &Paper, marked: &Marked) -> String {
    let lateness = if marked.is_late() == Some(true) { " The work was handed in late." } else { "" };
    let mut paragraphs = vec![format!("{HEADING}{}\nFor {}", paper.assignment.title(), marked.name)];
    if let Some(score) = marked.score() {
        paragraphs.push(format!("You earned {} of {} points.{lateness}", plain(score), plain(marked.most())));
    }
    if marked.trouble.is_some() || marked.problem.is_some() {
        paragraphs.extend(marked.remarks());
    } else {
        paragraphs.extend(marked.choice.clone());
        paragraphs.extend(marked.checks.iter().map(|mark| {
            let verdict = if mark.passed { "passed" } else { "failed" };
            let (score, points) = (plain(mark.score()), plain(mark.points));
            format!(
                "{}: {verdict}, {score} of {points}\n    {}",
                mark.name,
                mark.message.replace('\n', "\n    ")
            )
        }));
    }
    paragraphs.push(format!("The scenes were drawn with seed {}.\n", paper.seed));
    paragraphs.join("\n\n")
}
