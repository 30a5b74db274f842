//! What passes between a teacher and a class: links, translations, answers, hand-ins and rosters.

use std::hint::black_box;
use std::io::{Cursor, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use forcelab_grading::lesson::{Class, Worksheet, read_measure, report};
use forcelab_grading::{HandedIn, Memory, Wanted, Whose};
use forcelab_labfile::lesson::{Lesson, for_pupils};
use forcelab_labfile::{Document, decode};
use forcelab_presenter::sharing::{read_link, split_language};
use forcelab_session::{Launcher, Plugins, Server, Worker};
use forcelab_study::table::Dialect;
use forcelab_wording::Language;
use pollster::FutureExt;

use super::{SAMPLES, files, lines, run, session_of, show};

const LESSON: &str = include_str!("../../frozen/hand-in-1/lesson.ron");
const HAND_IN: &str = include_str!("../samples/hand-in.html");

/// Whatever follows the first line is packed and added to the link, because the checksum of a packed lab would
/// turn nearly every change away.
pub fn link(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
    let mut link = decode(parts.next().unwrap_or_default());
    if let Some(lab) = parts.next() {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
        packer.write_all(lab).unwrap();
        BASE64_URL_SAFE_NO_PAD.encode_string(packer.finish().unwrap(), &mut link);
    }
    let (language, rest) = split_language(&link);
    let language = language.map_err(|problem| show(problem.into())).ok().flatten();
    language.unwrap_or_else(Language::english).during(|| {
        read_link(&rest).map_err(|problem| show(problem.into())).is_ok_and(|setup| run(setup.launch))
    })
}

pub fn links() -> Vec<Vec<u8>> {
    let others = [
        "lang=es-MX&lab=lesson-1-falling&for=pupils&seed=3".into(),
        format!("lang=ar&v=1&name=mass.ron&for=practice&set.mass=3&file=\n{LESSON}"),
        format!("v=1&solver=rk4,rapier&dt=1/100&file=\n{}", include_str!("../../frozen/link-1/lab.ron")),
    ];
    [lines("tests/frozen/link-1", "links.txt"), others.map(Vec::from).into()].concat()
}

/// A lesson is shown in each of its languages, and so is the pupils' copy of it.
pub fn translations(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let read =
        |text: &str| Document::read("", text).and_then(|file| Ok((file.untranslated()?, file.lesson()?)));
    let Ok((languages, own)) = read(&text).map_err(|problem| show(problem.into())) else { return false };
    let asked = |lesson: &Lesson| {
        Vec::from_iter(lesson.questions.iter().map(|question| lesson.translations.say(&question.ask)))
    };
    for (tag, _) in languages {
        Language::new(&tag).unwrap().during(|| {
            let (_, copy) = read(&for_pupils(&text, false).unwrap()).unwrap();
            black_box((asked(&own), asked(&copy), report(&copy, &Worksheet::default(), &[])));
            black_box(["3 of 4 home. Press G.", "One.\n\nball 2", ""].map(|text| own.translations.say(text)));
        });
    }
    true
}

/// Any typed answer that is accepted must be a finite number that reads back as itself.
pub fn typed(bytes: &[u8]) -> bool {
    let read = |unit: &&str| {
        let value = read_measure(&decode(bytes), unit).map_err(|problem| show(problem.into()));
        value.map(|value| assert_eq!(read_measure(&format!("{value:e} {unit}"), unit), Ok(value))).is_ok()
    };
    ["", "kg", "m/s²", "°", "1/s"].iter().filter(|unit| read(unit)).count() > 0
}

/// The class of one pupil, who has handed in these bytes.
fn class_of(bytes: &[u8]) -> Class {
    // The rosters have a column of this title.
    let lesson = Lesson { title: "Throw".into(), ..Document::read("", LESSON).unwrap().lesson().unwrap() };
    let storage = Memory::with([("work.html", bytes.into())]);
    let paths = ["work.html".into()];
    Class::mark(lesson, &HandedIn::gather(&storage, &paths, Wanted::HandIn, Whose::WholeClass).unwrap())
}

/// The worker is in this process, so that a panic in it is seen.
fn gradebook(class: &mut Class, roster: Option<Vec<u8>>) -> bool {
    let launcher = Launcher::new(Default::default(), |_| {
        Ok(Worker::new(Server::new(Ok(session_of(Plugins::default())))))
    });
    let file = roster.map(|bytes| ("roster".as_ref(), bytes));
    let is_made = class.gradebook(&launcher, file, None, Dialect::Excel).block_on().map_err(show).is_ok();
    black_box(class.summary());
    is_made
}

/// The teacher marks the hand-in, and its pupil opens it again and hands it in once more.
pub fn hand_in(bytes: &[u8]) -> bool {
    let mut class = class_of(bytes);
    assert!(gradebook(&mut class, None));
    assert!(class.marked.iter().all(|marked| (0.0..=marked.most()).contains(&marked.score().unwrap())));
    if let Ok(sheet) = Worksheet::in_hand_in(&decode(bytes)) {
        black_box(read_link(&sheet.link).is_ok());
        assert_eq!(Worksheet::in_hand_in(&report(&class.lesson, &sheet, &[])), Ok(sheet));
    }
    !class.marked.is_empty()
}

/// Sample hand-ins, each cut off after its block of data, because nothing after that block is read.
pub fn hand_ins() -> Vec<Vec<u8>> {
    let start = |page: &Vec<u8>| decode(page).split_inclusive("</script>").next().unwrap().into();
    let pages = [files("tests/frozen/hand-in-1", "window"), files(SAMPLES, "hand-in")].concat();
    pages.iter().map(start).collect()
}

/// The XML of a sheet is put into a workbook, whose checksums would turn nearly every change away.
pub fn roster(bytes: &[u8]) -> bool {
    let file = if bytes.starts_with(b"<") { workbook_of(bytes) } else { bytes.into() };
    gradebook(&mut class_of(HAND_IN.as_bytes()), Some(file))
}

fn workbook_of(sheet: &[u8]) -> Vec<u8> {
    let mut old =
        zip::ZipArchive::new(Cursor::new(include_bytes!("../samples/measured-workbook.xlsx"))).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let unpacked =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let (mut entry, mut contents) = (old.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut contents).unwrap();
        let name = entry.name().unwrap();
        new.start_file(&name, unpacked).unwrap();
        new.write_all(if name.ends_with("sheet1.xml") { sheet } else { &contents }).unwrap();
    }
    new.finish().unwrap().into_inner()
}
