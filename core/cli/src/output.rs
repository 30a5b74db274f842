//! Writing to the terminal.

use std::io::{ErrorKind, Write};

use forcelab_sim::Failure;
use forcelab_wording::{Message, Problem, problem};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a result to standard output. A reader that has had enough, as `head` does, is no fault.
pub fn print(text: &str) -> Result<(), Failure> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Run(problem!(cannot_print, error)))
        }
        _ => Ok(()),
    }
}

/// Writes a message to standard error.
pub fn tell(kind: &str, message: &impl std::fmt::Display) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(std::io::stderr(), "{kind}: {message}");
}

pub fn warn_of<'a>(warnings: impl IntoIterator<Item = &'a Problem>) {
    warnings.into_iter().for_each(|warning| tell("warning", warning));
}

/// Makes one problem of several, which is printed as one error after another.
pub fn all_of(problems: Vec<Problem>) -> Result<(), Problem> {
    if problems.is_empty() { Ok(()) } else { Err(Message::list(problems, "\nerror: ").into()) }
}

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar for marking, and the function that tells it how many pieces are done and what is being done.
pub fn marking_bar(pieces: usize) -> (ProgressBar, impl Fn(usize, &str) + Sync) {
    let bar = progress_bar(pieces as u64, "{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    (bar.clone(), move |done: usize, doing: &str| {
        bar.set_position(done as u64);
        bar.set_message(doing.to_string());
    })
}

/// Rows as indented text, with their columns lined up.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
