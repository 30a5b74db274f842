//! Marks the hand-ins of a lesson.

use forcelab_grading::lesson::{Class, Tally};
use forcelab_grading::{HandedIn, Wanted, Whose};
use forcelab_host::marking::Disk;
use forcelab_host::{Draft, read_bytes};
use forcelab_labfile::lesson::Lesson;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};
use pollster::FutureExt;
use serde_json::{Value, json};

use super::results::{as_json, make_folder, text, write_feedback};
use crate::arguments::Grade;
use crate::output::{print, warn_of};

pub fn grade(launcher: &Launcher, lesson: Lesson, arguments: &Grade) -> Result<(), Failure> {
    Class::check(&lesson)?;
    if arguments.autograder.is_some() || arguments.gradescope.is_some() || arguments.seed.is_some() {
        return Err(Failure::Input(problem!(options_are_for_assignments)));
    }
    let disk = Disk::new()?;
    let handed_in = HandedIn::gather(&disk, &arguments.paths, Wanted::HandIn, Whose::WholeClass)?;
    let [table, page] =
        [&arguments.csv, &arguments.html].map(|path| path.as_deref().map(Draft::new).transpose());
    let (table, page) = (table?, page?);
    let mut class = Class::mark(lesson, &handed_in);
    if class.marked.is_empty() {
        warn_of(&class.notes);
        return Err(Failure::Input(problem!(no_hand_in_found)));
    }
    let roster =
        arguments.roster.as_deref().map(|path| read_bytes(path).map(|bytes| (path, bytes))).transpose()?;
    let (column, dialect) = (arguments.column.as_deref(), arguments.spreadsheet.dialect());
    let gradebook = class.gradebook(launcher, roster, column, dialect).block_on()?;

    warn_of(&class.notes);
    print(&if arguments.json {
        json_of(&class).to_string()
    } else {
        text(&class.scheme, &[], &class.marked)
    })?;
    table.map(|table| table.finish(&gradebook)).transpose()?;
    page.map(|page| page.finish(class.summary().as_bytes())).transpose()?;
    let Some(folder) = &arguments.feedback else { return Ok(()) };
    make_folder(folder)?;
    write_feedback(folder, &class.scheme, &class.marked)
}

fn json_of(class: &Class) -> Value {
    let question = |Tally { heading, counts, written }| {
        let counts = counts.into_iter().map(|(answer, pupils)| json!({ "answer": answer, "pupils": pupils }));
        let written = written.into_iter().map(|[name, text]| json!({ "name": name, "text": text }));
        json!({ "question": heading, "counts": counts.collect::<Value>(), "written": written.collect::<Value>() })
    };
    let mut all = as_json(&class.scheme, &[], &class.marked);
    all["questions"] = class.tallies().into_iter().map(question).collect();
    all["notes"] = class.notes.iter().map(Problem::to_string).collect();
    all
}
