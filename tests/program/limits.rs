//! Past a limit comes a refusal, before the memory or the time is spent.

use std::io::{Cursor, Write};

use crate::launch::*;

/// The worker gets 300 MB. On Linux, every process also gets 10 s of processor and 1 GB of data.
fn capped(folder: &Folder, arguments: &str) -> Said {
    let arguments = format!("{arguments} --memory 300");
    if !cfg!(target_os = "linux") {
        return folder.run(&arguments);
    }
    let mut shell = folder.command_of("sh".as_ref(), "-c");
    shell.args(["ulimit -t 10; ulimit -d 1000000; exec \"$0\" \"$@\"", PROGRAM]).args(arguments.split(' '));
    Said::by(&mut shell)
}

#[test]
fn file_that_holds_too_much_is_refused() {
    let list = |name: &str, item: &str, count| format!("({name}: [{}])", item.repeat(count));
    let region = "(count: 150000, size: (1, 1, 1), body: (shape: Point))";
    let texts: String = (0..1_000_000).map(|number| format!("\"{number}\": \"\",")).collect();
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
    // Each of these is within the limit by itself.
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
    // The first four of them come to over 1 GB.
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
