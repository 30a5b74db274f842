//! How long a large class's hand-ins take to mark.

use std::process::Command;

use forcelab_grading::lesson::{Picture, Worksheet, report};
use forcelab_labfile::Document;
use forcelab_session::LabSource;

use crate::timing::{Sheet, in_turn, seconds};

const LESSON: &str = "lesson-3-second-law";
const PUPILS: usize = 300;

/// Each hand-in has this many bytes of pictures, which is more than the scene and six plots come to.
const PICTURES: usize = 500_000;

/// The real program marks files on disk, and writes all that it can. The baseline only reads them.
pub fn hand_ins(sheet: &mut Sheet) {
    let lesson = Document::read("", &LabSource::Named(LESSON.into()).text()).and_then(|lab| lab.lesson());
    let (lesson, folder) = (lesson.expect("it is bundled"), tempfile::tempdir().expect("there is a disk"));
    let pictures = [Picture { caption: String::new(), png: vec![0; PICTURES] }];
    let write = |number: usize| {
        let mut work = Worksheet::new(&lesson.id, &format!("Pupil {number}"));
        for question in &lesson.questions {
            let value =
                question.answer.as_ref().and_then(|answer| lesson.value_for(answer, &work.pupil).ok());
            let answer = value.map(|value| value.to_string()).or(question.answer.clone());
            work.set_answer(&question.ask, &answer.unwrap_or("In words. ".repeat(30)));
        }
        let path = folder.path().join(format!("{number}.html"));
        std::fs::write(&path, report(&lesson, &work, &pictures)).expect("there is room");
        path
    };
    let (paths, mut full_marks) = (Vec::from_iter((0..PUPILS).map(write)), 0);
    let mut grade = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forcelab"));
        command.current_dir(&folder).args(["grade", LESSON]).args(&paths);
        command.args(["--json", "--csv", "marks.csv", "--html", "class.html", "--feedback", "notes"]);
        let printed = command.output().expect("the program starts").stdout;
        let result: serde_json::Value = serde_json::from_slice(&printed).unwrap_or_default();
        let marked = result["submissions"].as_array().into_iter().flatten();
        full_marks = marked.filter(|pupil| pupil["score"] == pupil["max_score"]).count();
    };
    let read = || paths.iter().for_each(|path| drop(std::fs::read(path)));
    let [marking, reading] = in_turn([&mut || seconds(&mut grade), &mut || seconds(read)]);
    sheet.heading("Marking a lesson");
    let finding = format!(
        "{PUPILS} hand-ins: {marking}, and {reading} only to read them; {full_marks} have full marks"
    );
    sheet.target(marking.best() < 30.0 && full_marks == PUPILS, finding, "30 s");
}
