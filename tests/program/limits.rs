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
fn measured_data_with_too_many_cells_is_refused() {
    // One value at the far end of a sheet.
    let mut old =
        zip::ZipArchive::new(Cursor::new(include_bytes!("../fuzz/samples/measured-workbook.xlsx"))).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let entry = old.by_index(index).unwrap();
        new.start_file(entry.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(std::io::read_to_string(entry).unwrap().replace("B4", "CA1000000").as_bytes()).unwrap();
    }
    let table = "t,y\n".to_string() + &"1,1\n".repeat(15_000_000);
    for (bytes, words) in [(new.finish().unwrap().into_inner(), "too large"), (table.into(), "5000000 cells")]
    {
        let folder = Folder::new().with("data", bytes);
        capped(&folder, "run projectile --measured data --match y=t").fails(2, &[words]);
    }
}
