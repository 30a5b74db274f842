//! `--measured` and `--match`.

use crate::launch::*;
use crate::running::THROW;

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    zipped(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))))
}

/// Checks that the readings agree with the run, and returns how many rows were used.
#[track_caller]
fn rows_that_agree(folder: &Folder, arguments: &str) -> u64 {
    let measured = &folder.run(&format!("run lab.ron --json --measured {arguments}")).json()["measured"];
    near(measured["rms"].as_f64().unwrap(), 0.0, 1e-12);
    measured["rows"].as_u64().unwrap()
}

#[test]
fn readings_are_held_against_the_run_at_their_own_times() {
    // The ball is thrown up at 4 m/s. The readings are 3 cm above it, 4 cm below, and on it.
    let row = |(time, off): (f64, f64)| {
        format!("{};{}\r\n", 1e3 * time, 100.0 * (4.0 * time - 4.905 * time * time + off)).replace('.', ",")
    };
    let rows: String = [(0.1234, 0.03), (0.5, -0.04), (1.5, 0.0)].map(row).concat();
    let folder = Folder::new()
        .with("lab.ron", THROW)
        .with("data.csv", format!("Wurf\r\n\r\nZeit (ms);Höhe (cm)\r\n{rows}"));
    for (time, rows) in [(2, 3.0_f64), (1, 2.0)] {
        let summary = folder
            .run(&format!("run lab.ron --measured data.csv --match Höhe==ball.y --time {time} --json"))
            .json();
        near(summary["measured"]["rms"].as_f64().unwrap(), 0.05 / rows.sqrt(), 1e-12);
        assert_eq!(
            (&summary["measured"]["rows"].as_f64(), &summary["hash"]),
            (&Some(rows), &folder.run(&format!("run lab.ron --time {time} --json")).json()["hash"])
        );
    }
    let refusals: [(&str, &[&str]); 4] = [
        ("Höhe==ball.vy", &["data.csv", "into m/s"]),
        ("Höhe=ball.y", &["no body called `ball`", "`=ball`"]),
        ("Höhe==ball.height", &["has no `height`"]),
        ("Höhe==ball.y --time 0.1", &["no reading falls"]),
    ];
    refusals.into_iter().for_each(|(matched, words)| {
        folder.run(&format!("run lab.ron --measured data.csv --match {matched}")).fails(2, words)
    });
}

#[test]
fn whole_phyphox_export_is_read_and_a_column_in_two_tables_is_asked_about() {
    let export = zip_of(&[
        ("Position.csv", "\"Time (s)\",\"x (m)\",\"Value (m)\"\n0,0,0\n1E0,3E0,-9.05E-1"),
        ("Speed.csv", "\"Time (s)\",\"Value (km/h)\"\n0,10.8\n0.5,10.8\n1,10.8"),
        ("meta/time.csv", "\"event\",\"experiment time\",\"system time\"\n\"START\",0,1.7E9"),
    ]);
    let folder =
        Folder::new().with("lab.ron", THROW).with("export.zip", &export).with("cut.zip", &export[..90]);
    assert_eq!(rows_that_agree(&folder, "export.zip --match x==ball.x"), 2);
    assert_eq!(rows_that_agree(&folder, "export.zip --match Speed/Value==ball.vx"), 3);
    folder
        .run("run lab.ron --measured export.zip --match Value==ball.y")
        .fails(2, &["Position/Value", "Speed/Value"]);
    folder.run("run lab.ron --measured cut.zip --match x==ball.x").fails(2, &["cut.zip", "damaged"]);
}

#[test]
fn workbook_is_read_and_its_clock_may_start_late() {
    let text = |cell: &str, text: &str| format!(r#"<c r="{cell}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let row = |(row, time, x): (u8, f64, f64)| {
        format!(r#"<row r="{row}"><c r="B{row}"><v>{time}</v></c><c r="C{row}"><v>{x}</v></c></row>"#)
    };
    let sheet = format!(
        r#"<worksheet><sheetData><row r="2">{}{}</row>{}</sheetData></worksheet>"#,
        text("B2", "t / s"),
        text("C2", "x / cm"),
        [(3, 6.5, 0.0), (4, 7.0, 0.0), (5, 7.5, 150.0), (7, 8.25, 375.0)].map(row).concat()
    );
    let workbook = zip_of(&[
        (
            "_rels/.rels",
            r#"<Relationships><Relationship Id="w" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
        ),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Run" sheetId="1" r:id="s"/></sheets></workbook>"#,
        ),
        (
            "xl/_rels/workbook.xml.rels",
            r#"<Relationships><Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/></Relationships>"#,
        ),
        ("xl/worksheets/sheet1.xml", &sheet),
    ]);
    let folder = Folder::new().with("lab.ron", THROW).with("data.xlsx", workbook);
    assert_eq!(rows_that_agree(&folder, "data.xlsx --match x==ball.x --measured-start 7"), 3);
}

#[test]
fn workbooks_that_libreoffice_saved_are_read() {
    for bytes in [&include_bytes!("workbooks/throw.ods")[..], include_bytes!("workbooks/throw.xls")] {
        let folder = Folder::new().with("lab.ron", THROW).with("data", bytes);
        assert_eq!(rows_that_agree(&folder, "data --match x==ball.x"), 3);
    }
}

#[test]
fn column_is_read_against_its_own_clock_and_found_by_its_runs_name() {
    // The ball rises at 4 − 9.81·t, and moves along x at 3 m/s.
    let lift = "Time (s)\tAltitude (m)\tTime (velocity) (s)\tVelocity (m/s)\n0\t0\t0.1\t3.019\n1\t-0.905\t0.5\t-0.905\n";
    let runs =
        "Time (s) slow,Position (m) slow,Time (s) fast try 2,Position (m) fast try 2\n0,0,0.5,1.5\n1,1,1,3\n";
    let folder = Folder::new().with("lab.ron", THROW).with("lift.csv", lift).with("runs.csv", runs);
    assert_eq!(rows_that_agree(&folder, "lift.csv --match Velocity==ball.vy"), 2);
    assert_eq!(rows_that_agree(&folder, "lift.csv --match Altitude==ball.y"), 2);
    assert_eq!(rows_that_agree(&folder, "runs.csv --match fast~try~2/Position==ball.x"), 2);
}

#[test]
fn angle_may_be_in_degrees_and_is_not_taken_for_radians_in_silence() {
    // Half a turn a second makes 45° in a quarter of a second.
    let lab = r#"(bodies: [(name: "b", shape: Sphere(radius: 1), spin: (0, 0, "pi"))])"#;
    let with = |table: &str| Folder::new().with("lab.ron", lab).with("turn.csv", table);
    let matched = "turn.csv --match angle=b.angle";
    for heading in ["angle (deg)", "angle [°]", "angle_deg", "angle in degrees"] {
        assert_eq!(rows_that_agree(&with(&format!("t,{heading}\n0,0\n0.25,45")), matched), 2, "{heading}");
    }
    assert_eq!(rows_that_agree(&with("t,angle\n0,0°\n0.25,45°"), matched), 2);
    let bare = with("t,angle\n0,0\n0.25,45");
    assert_eq!(rows_that_agree(&bare, &format!("{matched} --measured-unit deg")), 2);
    assert!(bare.run(&format!("run lab.ron --measured {matched}")).err.contains("as deg or rad"));
}

#[test]
fn user_may_state_a_unit_and_is_warned_of_a_spin_that_has_none() {
    // Half a turn a second.
    let lab = r#"(bodies: [(name: "b", shape: Sphere(radius: 1), spin: (0, 0, "pi"))])"#;
    let folder =
        Folder::new().with("lab.ron", lab).with("video.txt", "t\tω\tx (cm)\n0\t180\t0\n500\t180\t0\n");
    let spin = "video.txt --match ω=b.wz";
    assert_eq!(rows_that_agree(&folder, &format!("{spin} --measured-unit deg/s --measured-unit t=ms")), 2);
    let warnings = |more: &str| folder.run(&format!("run lab.ron --measured {spin} {more}")).err;
    assert!(
        warnings("").contains("Tracker writes degrees")
            && !warnings("--measured-unit rad/s").contains("Tracker")
    );
    for (unit, words) in [("furlongs", "not a unit"), ("x=mm", "is in cm"), ("m", "into rad/s")] {
        folder.run(&format!("run lab.ron --measured {spin} --measured-unit {unit}")).fails(2, &[words]);
    }
}

#[test]
fn russian_and_chinese_exports_open_in_their_old_encodings() {
    // `Время (с);Путь (см)` in Windows-1251, and `时间(秒),距离(厘米)` in GBK.
    let russian = b"\xc2\xf0\xe5\xec\xff (\xf1);\xcf\xf3\xf2\xfc (\xf1\xec)\r\n0;0\r\n0,5;150\r\n";
    let chinese = b"\xca\xb1\xbc\xe4(\xc3\xeb),\xbe\xe0\xc0\xeb(\xc0\xe5\xc3\xd7)\r\n0,0\r\n0.5,150\r\n";
    for (bytes, column) in [(&russian[..], "Путь"), (chinese, "距离")] {
        let folder = Folder::new().with("lab.ron", THROW).with("data.csv", bytes);
        assert_eq!(rows_that_agree(&folder, &format!("data.csv --match {column}==ball.x")), 2);
    }
    // `t (с);x (м)` has too few letters to go by.
    let folder = Folder::new().with("lab.ron", THROW).with("data.csv", b"t (\xf1);x (\xec)\n0;0\n");
    folder.run("run lab.ron --measured data.csv --match x==ball.x").fails(2, &["save it as UTF-8"]);
}
