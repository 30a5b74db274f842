//! Everything that reads bytes from outside, as a function that must return whatever it is given.
//! Each goes on to use what it has read, as the program would.

mod classroom;
mod python;

use std::cell::RefCell;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use forcelab_grading::Starter;
use forcelab_labfile::{Assignment, Document, Language, decode};
use forcelab_session::{
    Between, Ending, Environment, LabSource, Launch, Plugins, Progress, Reply, Request, Session, wire,
};
use forcelab_sim::{Description, Failure, Frame, Options, Probe};
use forcelab_study::measured::Book;
use forcelab_wording::Problem;

pub struct Reader {
    pub name: &'static str,
    /// Returns whether the bytes were accepted.
    pub read: fn(&[u8]) -> bool,
    /// Sound inputs to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
}

pub const READERS: [Reader; 12] = [
    Reader { name: "lab", read: lab, samples: || [files("labs", ""), files(FROZEN, "lab")].concat() },
    Reader { name: "assignment", read: assignment, samples: || files("labs/assignments", "") },
    Reader { name: "recording", read: recording, samples: unpacked_recordings },
    Reader { name: "letters", read: letters, samples: || files(SAMPLES, "letters") },
    Reader { name: "measured", read: measured, samples: || files(SAMPLES, "measured") },
    Reader { name: "roster", read: classroom::roster, samples: || files(SAMPLES, "roster") },
    Reader { name: "messages", read: messages, samples: conversations },
    Reader { name: "link", read: classroom::link, samples: classroom::links },
    Reader { name: "hand_in", read: classroom::hand_in, samples: classroom::hand_ins },
    Reader { name: "typed", read: classroom::typed, samples: || lines(SAMPLES, "typed") },
    Reader {
        name: "translations",
        read: classroom::translations,
        samples: || files(SAMPLES, "translations"),
    },
    Reader { name: "python", read: python::conversation, samples: || files(SAMPLES, "python") },
];

const FROZEN: &str = "tests/frozen/format-1";
const SAMPLES: &str = "tests/fuzz/samples";
const RECORDING: &[u8] = b"Forcelab recording, format 1\n";

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(forcelab_host::session(&[], |_| {}).unwrap());
    static SCRATCH: tempfile::TempDir = tempfile::tempdir().unwrap();
}

/// The contents of the files in a folder whose names begin with `start`, in the order of their names.
fn files(folder: &str, start: &str) -> Vec<Vec<u8>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder).read_dir().unwrap();
    let wanted = entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
    let mut paths: Vec<_> = wanted.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.into_iter().map(|path| std::fs::read(path).unwrap()).collect()
}

/// Each line of the files in a folder whose names begin with `start`.
fn lines(folder: &str, start: &str) -> Vec<Vec<u8>> {
    decode(&files(folder, start).concat()).lines().map(Vec::from).collect()
}

fn saved(bytes: &[u8]) -> PathBuf {
    let path = SCRATCH.with(|folder| folder.path().join("input"));
    std::fs::write(&path, bytes).unwrap();
    path
}

fn ask(request: Request) -> Option<Reply> {
    SESSION.with_borrow_mut(|session| ask_of(session, request))
}

/// A plugin's panic is caught at the boundary, but is a fault all the same.
fn ask_of(session: &mut Session, request: Request) -> Option<Reply> {
    let answer = session.ask(request);
    assert!(!matches!(&answer, Err(Failure::Run(why)) if why.to_string().contains("panicked")), "{answer:?}");
    answer.map_err(show).ok()
}

/// What the program does with a failure.
fn show(failure: Failure) {
    let problem = failure.problem();
    std::hint::black_box((problem.brief(), problem.located()));
}

/// A session with no plugins but these, and no files.
fn session_of(plugins: Plugins) -> Session {
    let read_file = |_: &LabSource, path: &str| Err(Problem::verbatim(path));
    Session::new(plugins, Environment { clock: || Duration::ZERO, read_file, fingerprint: |_| 0 })
}

fn file(text: String) -> Launch {
    Launch {
        lab: LabSource::File { name: "lab.ron".into(), folder: PathBuf::new(), text },
        options: Options::default(),
    }
}

fn advance(until: f64) -> Request {
    Request::Advance {
        commands: Vec::new(),
        until,
        ending: Ending::Exactly,
        budget: Duration::ZERO,
        between: Between::every(1),
    }
}

/// What the window and the tables do with a frame.
fn look_at(lab: &Description, frame: &Frame) {
    let of_scene = lab.potentials.iter().map(|label| format!("potential.{label}"));
    let of_bodies = frame.bodies().take(2).flat_map(|view| {
        lab.labels.iter().map(String::as_str).chain(["force"]).map(|label| format!("{}.{label}", view.name))
    });
    for name in of_scene.chain(of_bodies).chain(lab.readouts.iter().map(|readout| readout.name.clone())) {
        std::hint::black_box(Probe::new(&name, lab, None).map(|probe| probe.value(frame)).ok());
    }
    std::hint::black_box((frame.hash(), lab.show_readouts(frame, 4)));
}

fn lab(bytes: &[u8]) -> bool {
    run(file(decode(bytes)))
}

/// Opens a lab, looks at it, saves it, and takes a step.
fn run(launch: Launch) -> bool {
    let Some(Reply::Opened(opened)) = ask(Request::Open(launch.clone(), None)) else { return false };
    let (lab, first) = *opened;
    look_at(&lab, &first);
    // Whatever opens can be saved, and read again.
    let saved = launch.saved(&lab, &lab.compare, &lab.view, &lab.desk);
    assert_eq!(Document::read("saved.ron", &saved).err(), None);
    if first.moving.len() < 30 {
        ask(advance(lab.dt));
    }
    true
}

fn assignment(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    std::hint::black_box(Assignment::is_meant_by(&text));
    let parts = |it: Assignment| {
        (it.handout(), Starter::work_of(&it, Language::Python), it.first_scene(), it.for_students().unwrap())
    };
    Assignment::read("assignment.ron", &text).map(parts).is_ok()
}

/// The bytes are the contents of a recording before packing, because gzip's checksum would reject nearly
/// every change to a packed file.
fn recording(bytes: &[u8]) -> bool {
    let mut packer = flate2::write::GzEncoder::new(RECORDING.to_vec(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    let Ok(recording) = forcelab_host::read_recording(&saved(&packer.finish().unwrap()), 1000) else {
        return false;
    };
    recording.reel.frames().iter().for_each(|frame| look_at(&recording.description, frame));
    true
}

fn unpacked_recordings() -> Vec<Vec<u8>> {
    let unpack = |file: Vec<u8>| {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(&file[RECORDING.len()..]).read_to_end(&mut bytes).unwrap();
        bytes
    };
    files(FROZEN, "recording").into_iter().map(unpack).collect()
}

fn letters(bytes: &[u8]) -> bool {
    let set = vec![("letters".into(), saved(bytes).display().to_string())];
    let launch =
        Launch { lab: LabSource::Named("boids".into()), options: Options { set, ..Options::default() } };
    ask(Request::Open(launch, None)).is_some()
}

fn measured(bytes: &[u8]) -> bool {
    let Ok(book) = Book::new("input".into(), forcelab_session::tables_in(bytes)) else { return false };
    for (_, column) in book.columns().iter().take(8) {
        let Ok((series, _)) = book.series(column, "ball.y", "m") else { continue };
        assert!(series.readings.as_flattened().iter().all(|number| number.is_finite()));
        assert!(series.readings.is_sorted_by_key(|[time, _]| *time));
    }
    true
}

/// The bytes are read as a request, and then as a worker's answers, each of which follows its length.
fn messages(mut bytes: &[u8]) -> bool {
    let is_request = wire::decode::<Request>(bytes).is_ok();
    let (mut inbox, mut lab) = (wire::Inbox::default(), None);
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let answer;
        (answer, bytes) = rest.split_at(rest.len().min(u32::from_le_bytes(*length) as usize));
        match (inbox.read(answer), &lab) {
            (Ok(Reply::Opened(opened)), _) => look_at(lab.insert(opened.0), &opened.1),
            (Ok(Reply::Advanced(progress)), Some(lab)) => {
                let Progress { frame, between, .. } = *progress;
                between.iter().chain([&frame]).for_each(|frame| look_at(lab, frame));
            }
            (Err(failure), _) => show(failure),
            _ => {}
        }
    }
    is_request || lab.is_some()
}

fn conversations() -> Vec<Vec<u8>> {
    let both_sides = |lab: &str| {
        let launch = Launch { lab: LabSource::Named(lab.into()), options: Options::default() };
        let wrong = Launch { options: Options { dt: Some(-1.0), ..Options::default() }, ..launch.clone() };
        let requests =
            [Request::Open(launch, None), advance(0.01), Request::Checkpoint, Request::Open(wrong, None)];
        let (asked, mut answered) = (wire::encode(&requests[0]), Vec::new());
        for request in requests {
            let answer = wire::encode(&SESSION.with_borrow_mut(|session| session.ask(request)));
            answered.extend((answer.len() as u32).to_le_bytes().into_iter().chain(answer));
        }
        [asked, answered]
    };
    ["ramp", "atwood", "magnet-grid"].into_iter().flat_map(both_sides).collect()
}
