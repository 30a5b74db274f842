//! How the cost of opening a file grows with its size.

use forcelab_labfile::Assignment;
use forcelab_session::{LabSource, Launch, Request};
use forcelab_sim::Options;
use forcelab_study::measured::Book;

use crate::memory::peak_during;
use crate::timing::{Sheet, in_turn, seconds};

/// A kind of file: its name, how many items a large but realistic file has, its text for any number of items,
/// and how it is opened.
type Kind = (&'static str, usize, fn(usize) -> String, fn(&str));

const KINDS: [Kind; 5] = [
    ("bodies and springs", 10_000, chain, open_lab),
    ("sliders and readouts", 200, sliders, open_lab),
    ("checks of an assignment", 200, assignment, |text| {
        drop(Assignment::read("", text).expect("it is sound"))
    }),
    ("letters", 2_000, letters, open_lab),
    ("rows of measured data", 100_000, readings, open_table),
];

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn chain(count: usize) -> String {
    let bodies =
        each(count, |n| format!("(name: \"b{n}\", shape: Sphere(radius: 0.1), position: ({n}.5, 1, 0)),\n"));
    let springs =
        each(count - 1, |n| format!("Spring(between: (\"b{n}\", \"b{}\"), stiffness: 20),\n", n + 1));
    format!("(bodies: [{bodies}], forces: [{springs}])")
}

fn sliders(count: usize) -> String {
    let sliders = each(count, |n| format!("(name: \"s{n}\", value: 1, range: (0, 2)),\n"));
    let readouts = each(count, |n| format!("(name: \"r{n}\", value: \"2*s{n}\"),\n"));
    format!("(sliders: [{sliders}], readouts: [{readouts}])")
}

fn assignment(count: usize) -> String {
    let scenes = each(count, |n| format!("\"s{n}\": (bodies: [(shape: Point)]),\n"));
    let checks =
        each(count, |n| format!("(name: \"c{n}\", points: 1, scene: \"s{n}\", expect: [Order(is: 2)]),\n"));
    format!("(title: \"\", kind: Integrator, scenes: {{{scenes}}}, checks: [{checks}])")
}

fn letters(count: usize) -> String {
    let lines = each(count, |n| format!("A {} {} {}\n", n % 30, n / 30 % 30, n / 900));
    format!("(plugin: \"boids\", params: {{\"letters\": \"flock\"}}, files: {{\"flock\": \"{lines}\"}})")
}

fn readings(count: usize) -> String {
    "t (s),y (m)\n".to_string() + &each(count, |n| format!("{n}.25,{}.5\n", n % 7))
}

fn open_lab(text: &str) {
    let lab = LabSource::File { name: String::new(), folder: Default::default(), text: text.into() };
    let mut session = forcelab_host::session(&[], |_| {}).expect("the plugins load");
    session.ask(Request::Open(Launch { lab, options: Options::default() }, None)).expect("the lab starts");
}

fn open_table(text: &str) {
    let book = Book::new(String::new(), forcelab_session::tables_in(text.as_bytes()));
    book.and_then(|book| book.series("y", "ball.y", "m")).expect("the table is sound");
}

/// A file ten times as large may cost 20 times as much, as lists double and caches fill. Quadratic growth
/// would cost 100 times.
pub fn growth(sheet: &mut Sheet) {
    sheet.heading("Opening a large file, and one ten times as large");
    for (name, usual, text, open) in KINDS {
        let texts = [usual, 10 * usual].map(text);
        let [small, large] =
            in_turn([&mut || seconds(|| open(&texts[0])), &mut || seconds(|| open(&texts[1]))]);
        let [less, more] = texts.each_ref().map(|text| peak_during(|| open(text)));
        let (growth, size) = (large.over(small), texts[0].len() / 1000);
        let finding = format!(
            "{usual} {name} ({size} kB): {small}, then {large}: {growth}; {less:.1}, then {more:.1} MB"
        );
        sheet.target(growth.best < 20.0 && more < 20.0 * less, finding, "20×");
    }
}
