//! Downloads and rosters of Canvas and Moodle. The work is a lab file, so that nothing is compiled.

use serde_json::{Value, json};

use crate::grading::{model, scores};
use crate::launch::*;

const ASSIGNMENT: &str = r#"(title: "Throw", kind: LabFile, checks: [
    (name: "falls", points: 1, time: 2, expect: [Value(of: "ball.ay", is: -9.81)]),
    (name: "back", points: 3, time: 2, expect: [Value(of: "ball.y", is: 0, within: 1e-3)], hint: "is v < g?")])"#;

/// `RIGHT` earns 4 points, and `WRONG` earns 1.
const RIGHT: &[u8] = br#"(bodies: [(name: "ball", shape: Point, velocity: (0, 9.81, 0))])"#;
const WRONG: &[u8] = br#"(bodies: [(name: "ball", shape: Point)])"#;

const CANVAS: [(&str, &[u8]); 7] = [
    ("onestudent_11_901_scene.ron", RIGHT),
    ("onestudent_11_902_report.pdf", b""),
    ("onestudent_11_text.html", b"<p>Here it is.</p>"),
    ("twöstudent_LATE_12_903_scene.ron.txt", WRONG),
    ("threestudent_13_904_report.pdf", b""),
    ("threestudent_14_905_scene-1.ron", RIGHT),
    ("threestudent_14_906_first try.ron", WRONG),
];

const CANVAS_ROSTER: &str = include_str!("../fuzz/samples/roster-canvas.csv");

const MOODLE: [(&str, &[u8]); 5] = [
    ("Student One_501_assignsubmission_file/scene.ron", RIGHT),
    ("Student One_501_assignsubmission_file/report.pdf", b""),
    ("Student One_501_assignsubmission_onlinetext/onlinetext.html", b"<p>Here it is.</p>"),
    ("Student Twö_502_assignsubmission_file_/scene.ron.txt", WRONG),
    ("Student Three_503_assignsubmission_onlinetext/onlinetext.html", b"<p>Sorry.</p>"),
];

const MOODLE_WORKSHEET: &str = include_str!("../fuzz/samples/roster-moodle-worksheet.csv");

/// The download both as `class.zip` and unpacked in `class`.
fn class(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new().with("a.ron", ASSIGNMENT).with("class.zip", zipped(files));
    files.iter().fold(folder, |folder, (name, bytes)| folder.with(&format!("class/{name}"), bytes))
}

/// Each row's name, ID, lateness and score.
#[track_caller]
fn rows(folder: &Folder, paths: &str) -> Value {
    let result = folder.run(&format!("grade a.ron {paths} --json")).json();
    let row = |marked: &Value| json!([marked["name"], marked["id"], marked["late"], marked["score"]]);
    result["submissions"].as_array().unwrap().iter().map(row).collect()
}

fn column(folder: &Folder, heading: &str) -> Vec<String> {
    let table = folder.table("marks.csv");
    let index = table[0].iter().position(|own| own == heading).unwrap();
    table[1..].iter().map(|row| row[index].clone()).collect()
}

#[test]
fn canvas_student_has_one_row_with_their_id_and_lateness() {
    let folder = class(&CANVAS);
    let wanted = json!([
        ["onestudent", "11", false, 4.0],
        ["threestudent", "13", false, 0.0],
        ["threestudent", "14", false, 4.0],
        ["twöstudent", "12", true, 1.0],
    ]);
    let each_file = CANVAS.map(|(name, _)| format!("class/{}", name.replace(' ', "~"))).join(" ");
    for paths in ["class.zip --csv marks.csv", "class", &each_file] {
        assert_eq!(rows(&folder, paths), wanted, "{paths}");
    }
    assert_eq!(
        [column(&folder, "id"), column(&folder, "late")],
        [["11", "13", "14", "12"], ["false", "false", "false", "true"]]
    );
    assert!(column(&folder, "feedback")[2].contains("Several pieces"));
}

#[test]
fn moodle_student_has_one_row_with_or_without_folders() {
    let names = MOODLE.map(|(name, _)| name.replace("_/", "/").replace('/', "_"));
    let flat = Vec::from_iter(names.iter().zip(MOODLE).map(|(name, (_, bytes))| (name.as_str(), bytes)));
    let wanted = json!([
        ["Student One", "501", null, 4.0],
        ["Student Three", "503", null, 0.0],
        ["Student Twö", "502", null, 1.0]
    ]);
    for folder in [class(&MOODLE), class(&flat)] {
        assert_eq!([&rows(&folder, "class.zip"), &rows(&folder, "class")], [&wanted; 2]);
    }
}

#[test]
fn class_with_one_usable_file_keeps_its_students_names() {
    assert_eq!(rows(&class(&CANVAS[..1]), "class.zip"), json!([["onestudent", "11", false, 4.0]]));
    assert_eq!(rows(&class(&[CANVAS[0], CANVAS[4]]), "class.zip").as_array().unwrap().len(), 2);
    assert_eq!(rows(&class(&MOODLE[..3]), "class.zip"), json!([["Student One", "501", null, 4.0]]));
}

#[test]
fn teachers_own_names_with_numbers_are_not_taken_for_canvas() {
    let folder =
        class(&[("lab_2026_10_a.ron", RIGHT), ("lab_2026_10_b.ron", WRONG), ("c/scene.ron.txt", RIGHT)]);
    let result = folder.run("grade a.ron class --json").json();
    assert_eq!(scores(&result), [("c", 4.0), ("lab_2026_10_a", 4.0), ("lab_2026_10_b", 1.0)]);
}

#[test]
fn source_files_that_canvas_has_renamed_find_each_other() {
    let folder = Folder::new()
        .with("class/onestudent_11_901_lib-1.rs", "mod method;")
        .with("class/onestudent_11_902_method.rs", model())
        .with("class/twostudent_12_903_work.zip", zipped(&[("verlet/src/lib.rs", model().as_bytes())]))
        .with("class/twostudent_12_904_report.pdf", "");
    let result = folder.run("grade verlet class --seed 1 --json").json();
    assert_eq!(scores(&result), [("onestudent", 10.0), ("twostudent", 10.0)]);
}

#[test]
fn results_that_lie_in_the_download_are_not_work_the_next_time() {
    let folder = class(&CANVAS);
    let paths = "class --csv class/marks.csv --feedback class/feedback";
    assert_eq!(rows(&folder, paths), rows(&folder, paths));
    assert!(folder.names_in("class/feedback").contains(&"threestudent_14.txt".into()));
}

#[test]
fn canvas_gradebook_comes_back_with_one_column_of_marks_on_its_own_scale() {
    let folder = class(&CANVAS).with("roster.csv", CANVAS_ROSTER);
    let said = folder.run("grade a.ron class.zip --roster roster.csv --csv marks.csv");
    let wanted = "Student,ID,SIS User ID,SIS Login ID,Section,Throw (77)\n    Points Possible,,,,,10.00\n\
        \"One, Student\",11,s11,one,A,10\n\"Twö, Student\",12,s12,two,A,2.5\n\"Three, Student\",13,s13,three,A,0\n\
        \"Three, Student\",14,s14,three2,B,10\n\"Absent, Student\",15,s15,absent,B,0\n\
        \"Excused, Student\",16,s16,excused,B,EX\n\"Marked, Student\",17,s17,marked,B,7.00\n";
    assert_eq!(folder.read("marks.csv"), wanted);
    assert!(
        said.status == 0 && said.err.contains("no work was found from Student Absent. They get 0."),
        "{}",
        said.err
    );

    assert_eq!(
        folder.run("grade a.ron class.zip --roster roster.csv --csv marks.csv --column Essay").status,
        0
    );
    assert_eq!(column(&folder, "Essay (76)")[..3], ["20.00", "20", "5"]);
}

#[test]
fn nobody_gets_zero_for_absence_while_some_work_has_found_no_row() {
    let folder = class(&[CANVAS[0], ("stranger_99_907_scene.ron", RIGHT)]).with("roster.csv", CANVAS_ROSTER);
    let said = folder.run("grade a.ron class --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Throw (77)")[1..4], ["10", "", ""]);
    assert!(said.err.contains("`stranger` matches no one student"), "{}", said.err);
}

#[test]
fn moodle_worksheet_comes_back_whole_with_marks_and_comments() {
    let folder = class(&MOODLE).with("roster.csv", MOODLE_WORKSHEET);
    let result = rows(&folder, "class.zip --roster roster.csv --csv marks.csv");
    assert_eq!([&result[0][2], &result[2][2]], [false, true]);
    assert_eq!(column(&folder, "Grade"), ["100", "25", "0", "0"]);
    let comments = column(&folder, "Feedback comments");
    assert!(
        comments[1].starts_with("See me.<br>Forcelab: 1 of 4") && comments[1].ends_with("is v &lt; g?"),
        "{comments:?}"
    );

    let others =
        |name: &str| Vec::from_iter(folder.table(name).iter().map(|row| [&row[..4], &row[5..9]].concat()));
    assert_eq!(others("marks.csv"), others("roster.csv"));

    // The next export holds these comments, and they are not said twice.
    let folder = Folder::with(class(&MOODLE), "roster.csv", folder.read("marks.csv"));
    rows(&folder, "class.zip --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Feedback comments"), comments);
}

#[test]
fn worksheet_that_a_european_spreadsheet_has_saved_again_gives_the_same_marks() {
    let mut saved = csv::WriterBuilder::new().delimiter(b';').flexible(true).from_writer(Vec::new());
    let rows =
        Folder::new().with("roster.csv", MOODLE_WORKSHEET.replace("100.00", "\"10,00\"")).table("roster.csv");
    [vec!["Week 3".into()]]
        .into_iter()
        .chain(rows)
        .chain([vec!["Mean".into()]])
        .for_each(|row| saved.write_record(row).unwrap());
    let folder = class(&MOODLE).with("roster.csv", saved.into_inner().unwrap());
    assert_eq!(folder.run("grade a.ron class --roster roster.csv --csv marks.csv").status, 0);
    assert_eq!(column(&folder, "Grade"), ["10", "2,5", "0", "0"]);
}

#[test]
fn roster_whose_numbers_and_brackets_are_spelled_otherwise_gives_the_same_marks() {
    let canvas =
        CANVAS_ROSTER.replace("(77)", "（77）").replace(",11,", ",11.0,").replace(",10.00,", ",１Ｅ+02,");
    let folder = class(&CANVAS).with("roster.csv", canvas);
    let said = folder.run("grade a.ron class.zip --roster roster.csv --csv marks.csv");
    assert_eq!(said.status, 0, "{}", said.err);
    // The first two students have 4 points and 1 out of 4, and the column is out of 100.
    assert_eq!(column(&folder, "Throw （77）")[1..3], ["100", "25"]);
    assert_eq!(column(&folder, "ID")[1..3], ["11", "12"]);
}

#[test]
fn moodle_gradebook_is_matched_by_name() {
    let folder =
        class(&MOODLE).with("roster.csv", include_str!("../fuzz/samples/roster-moodle-gradebook.csv"));
    rows(&folder, "class --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Assignment: Throw (Real)"), ["4", "1", "0", "0"]);
    assert_eq!(column(&folder, "Email address")[3], "absent@example.org");
}

#[test]
fn roster_that_does_not_fit_is_refused_before_any_marking() {
    let folder = class(&CANVAS)
        .with("canvas.csv", CANVAS_ROSTER)
        .with("moodle.csv", MOODLE_WORKSHEET.replace("Student ", "Pupil "))
        .with("blank.csv", MOODLE_WORKSHEET.replacen("100.00", "", 1))
        .with("own.csv", "name,mark,remark\na,1,b\n");
    let cases = [
        ("own.csv --csv marks.csv", "is not Canvas's gradebook"),
        ("blank.csv --csv marks.csv", "no maximum grade"),
        ("moodle.csv --csv marks.csv", "none of those who handed in"),
        ("canvas.csv --csv marks.csv --column Thrwo", "no column `Thrwo`"),
        ("canvas.csv --csv marks.csv --column Current~Score", "works out"),
        ("canvas.csv --csv canvas.csv", "this command reads"),
    ];
    for (arguments, words) in cases {
        folder.run(&format!("grade a.ron class --roster {arguments}")).fails(2, &[words]);
    }
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn worksheet_whose_numbers_are_other_students_gives_them_no_marks() {
    let shifted = MOODLE_WORKSHEET.replace("501", "599").replace("504", "501");
    let folder = class(&MOODLE).with("roster.csv", shifted);
    let said = folder.run("grade a.ron class --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Grade"), ["", "25", "0", ""]);
    assert!(said.err.contains("`Student One` matches no one student"), "{}", said.err);
}

#[test]
fn student_who_handed_in_after_the_download_gets_no_zero_and_a_changed_mark_is_told() {
    let roster = MOODLE_WORKSHEET.replacen(",,100.00", ",80.00,100.00", 1);
    let folder = class(&MOODLE[..3]).with("roster.csv", roster);
    let said = folder.run("grade a.ron class --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Grade"), ["100", "", "", "0"]);
    assert!(
        said.err.contains("Student Twö, who has handed in")
            && said.err.contains("Student One (80.00 to 100)")
    );
}

#[test]
fn work_from_elsewhere_is_matched_by_name_unless_it_comes_in_several_versions() {
    let files = [("Student One/assignment.ron", RIGHT), ("two/report.pdf", b""), ("s14.pdf", b"")];
    let folder = class(&files).with("roster.csv", CANVAS_ROSTER);
    assert_eq!(folder.run("grade a.ron class.zip --roster roster.csv --csv marks.csv").status, 0);
    assert_eq!(column(&folder, "Throw (77)")[1..5], ["10", "0", "0", "0"]);

    let folder = folder.with("class/s13.ron", WRONG).with("class/s13/scene.ron", RIGHT);
    let said = folder.run("grade a.ron class --roster roster.csv --csv marks.csv");
    assert_eq!(column(&folder, "Throw (77)")[1..5], ["10", "0", "", "0"]);
    assert!(said.err.contains("`s13 (2)` matches no one student"), "{}", said.err);
}
