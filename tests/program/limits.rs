//! Past a limit comes a refusal, before the memory or the time is spent.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use base64::Engine;
use forcelab_presenter::sharing::{read_link, split_language};
use serde_json::json;

use crate::hand_ins::hand_in;
use crate::launch::*;

/// On Linux, every process of this command gets 10 s of processor and 1 GB of data.
fn under_the_cap(folder: &Folder, program: &Path) -> Command {
    if !cfg!(target_os = "linux") {
        return folder.command_of(program, "");
    }
    let mut shell = folder.command_of("sh".as_ref(), "-c");
    shell.arg("ulimit -t 10; ulimit -d 1000000; exec \"$0\" \"$@\"").arg(program);
    shell
}

/// Runs Forcelab under the cap. Its worker gets 300 MB.
fn capped(folder: &Folder, arguments: &str) -> Said {
    Said::by(under_the_cap(folder, PROGRAM.as_ref()).args(arguments.split(' ')).args(["--memory", "300"]))
}

/// For what no command reaches: the calling test runs itself again under the cap, and does its `work` there.
fn capped_test(work: impl FnOnce()) {
    const IS_CAPPED: &str = "FORCELAB_TEST_IS_CAPPED";
    if std::env::var_os(IS_CAPPED).is_some() {
        return work();
    }
    let (folder, test) = (Folder::new(), std::thread::current());
    let mut command = under_the_cap(&folder, &std::env::current_exe().unwrap());
    let said = Said::by(command.args(["--exact", test.name().unwrap()]).env(IS_CAPPED, "1"));
    assert!(said.status == 0 && said.out.contains("1 passed"), "{}{}", said.out, said.err);
}

#[test]
fn file_that_holds_too_much_is_refused() {
    let list = |name: &str, item: &str, count| format!("({name}: [{}])", item.repeat(count));
    let region = "(count: 150000, size: (1, 1, 1), body: (shape: Point))";
    let texts: String = (0..1_000_000).map(|number| format!("\"{number}\": \"\",")).collect();
    let phrases: String = (0..2000).map(|number| format!("\"{number}\": \"a\",")).collect();
    let languages: String = (100..1000).map(|region| format!("\"es-{region}\": {{{phrases}}},")).collect();
    let long = "a".repeat(10_001);
    let cases = [
        (" ".repeat((64 << 20) + 1), "larger than 64 MB"),
        (format!("(params: {{\"a\": {}", "[".repeat(5_000_000)), "more than 64 deep"),
        (format!("(dt: \"{}\")", "(".repeat(5_000_000)), "more than 64 deep"),
        (list("bodies", "(shape: Point),", 4_000_000), "more than 200000 items in its `bodies`"),
        (list("forces", "Drag(),\n", 4_000_000), "more than 200000 items in its `forces`"),
        (list("checks", "(),", 4_000_000), "more than 2000 items in its `checks`"),
        (format!("(texts: {{{texts}}})"), "more than 2000 items in its `texts`"),
        (
            list("regions", "(count: 1e12, size: (1, 1, 1), body: (shape: Point))", 1),
            "more than 200000 bodies",
        ),
        (
            format!("(regions: [{region}], scenes: {{\"a\": (regions: [{region}])}})"),
            "more than 200000 bodies",
        ),
        (format!("(translations: {{{languages}}})"), "more than 20000 items in its `translations`"),
        (format!("(translations: {{\"es\": {{\"a\": \"{long}\"}}}})"), "more than 10000 characters"),
    ];
    for (text, words) in cases {
        let said = capped(&Folder::new().with("big.ron", text), "check big.ron");
        said.fails(2, &["big.ron", words]);
        assert!(said.err.len() < 2000, "{words}");
    }
}

#[test]
fn run_of_too_many_steps_is_refused() {
    let folder = Folder::new().with("slow.ron", "(dt: 1e-300, bodies: [(shape: Point)])");
    for arguments in [
        "run slow.ron",
        "run orbit --time 1e12 --csv table.csv",
        "run orbit --steps 20000000000",
        "compare orbit --solver euler@1e-10",
    ] {
        capped(&folder, arguments).fails(2, &["steps, and the most is 1e10"]);
    }
    assert!(!folder.path("table.csv").exists());
}

#[test]
fn sweep_of_too_many_trials_is_refused() {
    let values = ["5"; 101].join(",");
    capped(&Folder::new(), &format!("run lesson-2-range --sweep speed={values} --sweep angle={values}"))
        .fails(2, &["more than 10000 trials"]);
}

/// A workbook with a piece of text replaced, wherever it is.
fn changed(workbook: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut zip = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let files = Vec::from_iter((0..zip.len()).filter_map(|index| {
        let entry = zip.by_index(index).unwrap();
        Some((entry.name().unwrap().to_string(), std::io::read_to_string(entry).ok()?.replace(old, new)))
    }));
    zipped(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_bytes()))))
}

#[test]
fn measured_data_with_too_many_cells_is_refused() {
    let repeated = |rows: u32, text: &str| {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="90"
               office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        );
        changed(include_bytes!("workbooks/throw.ods"), "</table:table>", &row)
    };
    let cases = [
        // One value at the far end of a sheet.
        (changed(include_bytes!("../fuzz/samples/measured-workbook.xlsx"), "B4", "CA1000000"), "too large"),
        (include_bytes!("workbooks/far-corner.xls").into(), "too large"),
        // One cell that stands for many, and for a few that are long.
        (repeated(1_000_000, "a"), "too large"),
        (repeated(1000, &"a".repeat(100_000)), "too large"),
        (zipped(&[("data.csv", &vec![b'1'; 65 << 20])]), "too large"),
        (("t,y\n".to_string() + &"1,1\n".repeat(15_000_000)).into(), "5000000 cells"),
    ];
    for (bytes, words) in cases {
        let folder = Folder::new().with("data", bytes);
        capped(&folder, "run projectile --measured data --match y=t").fails(2, &["data", words]);
    }
}

#[test]
fn too_many_letters_are_refused() {
    let cases = [("A 1 2 3\n".repeat(20_001), "only 20000"), (",".repeat(20_000_000), "larger than 4 MB")];
    for (text, words) in cases {
        capped(&Folder::new().with("flock", text), "run boids --set letters=flock").fails(2, &[words]);
    }
}

#[test]
fn recording_that_unpacks_to_too_much_is_refused() {
    // In CBOR: a map whose `description` has a list of `labels`, which has no end. Each 0x60 is an empty text.
    let start = b"\xbf\x6bdescription\xbf\x66labels\x9f";
    for (megabytes, words) in [(100, "more than 300 MB of memory"), (2100, "over 2 GB")] {
        let first_line = b"Forcelab recording, format 1\n".to_vec();
        let mut packer = flate2::write::GzEncoder::new(first_line, flate2::Compression::fast());
        packer.write_all(start).unwrap();
        (0..megabytes).for_each(|_| packer.write_all(&vec![0x60; 1 << 20]).unwrap());
        let folder = Folder::new().with("big.rec", packer.finish().unwrap());
        capped(&folder, "replay big.rec --json").fails(2, &["big.rec", words]);
    }
}

#[test]
fn student_whose_zip_holds_too_much_is_refused() {
    let names = Vec::from_iter((0..20_001).map(|name| name.to_string()));
    // Each inner ZIP is within the limit by itself.
    let inner = zipped(&[("film", &vec![0; 200_000_000])]);
    let folder = Folder::new()
        .with("large/student.zip", zipped(&[("a.zip", &inner), ("b.zip", &inner), ("c.zip", &inner)]))
        .with("many.zip", zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &[][..])))));
    for path in ["large", "many.zip"] {
        let result = capped(&folder, &format!("grade hole-stage {path} --seed 1 --json")).json();
        assert!(result.to_string().contains("more than 500 MB or 20000 files"), "{result}");
    }
}

#[test]
fn class_whose_zip_holds_too_much_in_all_is_cut_short() {
    let names = Vec::from_iter((0..20).map(|name| format!("{name}.zip")));
    let each = zipped(&[("film", &vec![0; 260_000_000])]);
    let class = zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &each[..]))));
    let result =
        capped(&Folder::new().with("class.zip", class), "grade hole-stage class.zip --seed 1 --json");
    let rows = result.json_despite(1)["submissions"].as_array().unwrap().clone();
    let unmarked = rows.iter().filter(|row| row["score"].is_null());
    let refused = unmarked.filter(|row| row["problem"].as_str().unwrap().contains("too much in all"));
    // The first four students' ZIPs come to over 1 GB.
    assert_eq!((rows.len(), refused.count()), (20, 16));
}

#[test]
fn roster_that_holds_too_much_is_refused() {
    for text in ["a,1,b\n".repeat(50_001), ",".repeat(5_000_001)] {
        let text = format!("Student,ID,Section\n{text}");
        let folder = Folder::new().with("roster.csv", text).with("a.ron", "()");
        capped(&folder, "grade hole-stage a.ron --roster roster.csv --csv marks.csv")
            .fails(2, &["more than 50000 rows"]);
    }
}

#[test]
fn roster_of_a_lesson_or_in_a_workbook_is_refused_too() {
    let rows = "<row><c><v>1</v></c></row>".repeat(50_001) + "</sheetData>";
    let workbook = include_bytes!("../fuzz/samples/measured-workbook.xlsx");
    for roster in [changed(workbook, "</sheetData>", &rows), "a,1,b\n".repeat(50_001).into()] {
        let folder = lesson().with("roster", roster);
        capped(&folder, "grade lesson.ron in --roster roster --csv marks.csv")
            .fails(2, &["more than 50000 rows"]);
    }
}

#[test]
fn table_of_too_many_times_is_refused() {
    for option in ["--trajectories", "--energies"] {
        let folder = Folder::new();
        capped(&folder, &format!("compare orbit --solver euler --time 2 --every 1e-6 {option} table.csv"))
            .fails(2, &["over 1000000 times"]);
        assert!(!folder.path("table.csv").exists());
    }
}

/// A lesson, and a folder with one sound hand-in.
fn lesson() -> Folder {
    let lesson = include_str!("../frozen/hand-in-1/lesson.ron");
    Folder::new().with("lesson.ron", lesson).with("in/sound.html", hand_in("Student One", "1", ""))
}

/// A hand-in with more fields at the start of its data.
fn hand_in_with(pupil: &str, fields: &str) -> String {
    hand_in(pupil, "1", "").replacen('{', &format!("{{{fields},"), 1)
}

/// A JSON field whose list has `count` copies of `item`.
fn field(name: &str, item: &str, count: usize) -> String {
    format!("\"{name}\":[{}{item}]", format!("{item},").repeat(count - 1))
}

#[test]
fn hand_in_that_holds_too_much_is_refused_and_the_others_are_marked() {
    let (name, column) = ("Student Two", r#"["",""]"#);
    let answers = format!("\"answers\":[{}", r#"{"ask":"","text":""},"#.repeat(1998));
    let table = field("columns", column, 2000) + "," + &field("rows", "[]", 2501);
    let cases = [
        (hand_in(name, "1", "") + &" ".repeat(64 << 20), "larger than 64 MB"),
        (hand_in_with(name, &field("rows", "[1]", 15_000_000)), "more than 16 MB of data"),
        (hand_in_with(name, &field("rows", "[1]", 4_000_000)), "more than 200000 items in its `rows`"),
        (hand_in_with(name, &field("columns", column, 2001)), "more than 2000 items in its `columns`"),
        (hand_in_with(name, &field("plots", r#"{"x":"t"}"#, 2001)), "more than 2000 items in its `plots`"),
        (hand_in(name, "1", "").replace("\"answers\":[", &answers), "more than 2000 items in its `answers`"),
        (hand_in_with(name, &table), "more than 5000000 cells"),
        (hand_in(&"a".repeat(101), "1", ""), "a name of over 100"),
        (hand_in(name, &"1".repeat(5001), ""), "an answer of over 5000"),
    ];
    for (text, words) in cases {
        let result = capped(&lesson().with("in/large.html", text), "grade lesson.ron in --json").json();
        assert!(result["notes"].to_string().contains(words), "{words}: {}", result["notes"]);
        assert_eq!(result["submissions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn class_of_the_largest_hand_ins_is_marked() {
    // The trials of each hand-in would take 128 MB, if they were kept.
    let rows = format!("\"rows\":[[{}1]]", "1,".repeat(8_000_000));
    let add = |folder: Folder, number| {
        folder.with(&format!("in/{number}.html"), hand_in_with(&format!("Student {number}"), &rows))
    };
    let result = capped(&(0..6).fold(lesson(), add), "grade lesson.ron in --json").json();
    assert_eq!((result["submissions"].as_array().unwrap().len(), &result["notes"]), (7, &json!([])));
}

#[test]
fn longest_typed_answers_are_marked() {
    let answers = ["1 ".repeat(2500), format!("1 {}", "m".repeat(4998)), "½".repeat(5000), "(".repeat(5000)];
    let add = |folder: Folder, (number, answer): (usize, &String)| {
        folder.with(&format!("in/{number}.html"), hand_in(&format!("Student {number}"), answer, ""))
    };
    let result = capped(&answers.iter().enumerate().fold(lesson(), add), "grade lesson.ron in --json").json();
    let unreadable = result["questions"][1]["counts"][3]["pupils"].clone();
    assert_eq!((unreadable, &result["notes"]), (json!(answers.len()), &json!([])));
}

#[test]
fn link_that_holds_too_much_is_refused() {
    capped_test(|| {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        (0..200).for_each(|_| packer.write_all(&vec![b' '; 1 << 20]).unwrap());
        let packed = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
        let cases = [
            ("&".repeat(100_000_000), "longer than 8 MB"),
            (format!("lab=ramp&name={}", "a".repeat(8 << 20)), "longer than 8 MB"),
            (format!("lab=ramp{}", "&seed=1".repeat(10_000)), "more than 10000 parts"),
            (format!("lab=ramp&solver={}rk4", "rk4,".repeat(2_000_000)), "at most 4 solvers"),
            (format!("file={packed}"), "larger than 64 MB"),
        ];
        for (link, words) in cases {
            let refusal = read_link(&split_language(&link).1).err().unwrap().brief();
            assert!(refusal.contains(words), "{words}: {refusal}");
        }
        assert!(read_link(&format!("lab=ramp{}", "&seed=1".repeat(9_999))).is_ok());
    });
}

#[test]
fn message_from_python_that_is_too_large_is_refused() {
    let lab = "import forcelab as fl\nLONG = 'a'*(64 << 20)\n@fl.lab('mine')\nclass Mine:\n";
    let start = "    def start(self, world):";
    // The long text is sent in a declaration, a question and an answer.
    let cases = [
        (format!("    __doc__ = LONG\n{start} pass"), 2),
        (format!("{start} world.add(LONG, fl.point())"), 1),
        (format!("{start} pass\n    def draw(self, world, canvas): canvas.status(LONG)"), 1),
    ];
    for (methods, status) in cases.into_iter().filter(|_| has_python()) {
        let folder = Folder::new().with("mine.py", format!("{lab}{methods}\n"));
        // Python itself needs more than 300 MB to write such a message.
        let arguments = "run mine --plugin mine.py --steps 1 --memory 900".split(' ');
        Said::by(under_the_cap(&folder, PROGRAM.as_ref()).args(arguments))
            .fails(status, &["a message from Python is larger than 64 MB"]);
    }
}

#[test]
fn dropped_hand_ins_that_come_to_too_much_are_refused_before_they_are_read() {
    capped_test(|| {
        let marking = forcelab_presenter::classroom::Marking::default();
        assert!(marking.check_room(500_000_000).is_ok());
        assert!(marking.check_room(500_000_001).is_err_and(|why| why.brief().contains("500 MB")));
    });
}
