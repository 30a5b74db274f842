//! Python's messages, from an interpreter that only repeats what a sample says.
//!
//! Each line of a sample is the name of a call, a space, and a message. The last line with that name is the call's
//! answer, and any earlier ones are its questions. A message that starts with `{` is a head and then numbers in
//! words, and is given its true length, so that damage reaches what is inside. Any other is sent as it stands.

use std::rc::Rc;

use forcelab_session::python::{Interpreter, Script};
use forcelab_session::{LabSource, Launch, Plugins, Reply, Request};
use forcelab_sim::{Options, SolverChoice};
use forcelab_wording::{Language, Problem};

use super::{advance, ask_of, file, look_at, session_of, show};

/// One ball above a floor.
const BODIES: &str = r#"bodies: [(name: "ball", shape: Sphere(radius: 0.1), position: (0, 1, 0)),
    (name: "floor", shape: Plane(normal: (0, 1, 0)), fixed: true)]"#;

struct Mock(Vec<u8>);

impl Interpreter for Mock {
    fn call(&self, request: &[u8], serve: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, Problem> {
        let (length, rest) = request.split_first_chunk().unwrap();
        let head: serde_json::Value =
            serde_json::from_slice(&rest[..u32::from_le_bytes(*length) as usize]).unwrap();
        let start = format!("{} ", head["do"].as_str().unwrap());
        let lines =
            self.0.split(|byte| *byte == b'\n').filter_map(|line| line.strip_prefix(start.as_bytes()));
        let mut messages: Vec<_> = lines.map(message).collect();
        let answer = messages.pop().ok_or_else(|| Problem::verbatim("Python has ended"))?;
        messages.iter().for_each(|question| drop(serve(question)));
        Ok(answer)
    }
}

fn message(line: &[u8]) -> Vec<u8> {
    let Some(end) = line.iter().rposition(|byte| *byte == b'}').filter(|_| line[0] == b'{') else {
        return line.into();
    };
    let (head, words) = (&line[..=end], String::from_utf8_lossy(&line[end + 1..]));
    let numbers = words.split(' ').filter_map(|word| word.parse().ok()).flat_map(f64::to_le_bytes);
    (head.len() as u32).to_le_bytes().into_iter().chain(head.iter().copied()).chain(numbers).collect()
}

/// Loads the plugins, lists them, and takes a few steps with each. A fault that Python reports counts as
/// accepted.
pub fn conversation(bytes: &[u8]) -> bool {
    let mut plugins = Plugins::default();
    let mock = Rc::new(Mock(bytes.into()));
    if let Err(failure) = plugins.add_script(&Script::default(), "mine.py".as_ref(), Some(mock)) {
        show(failure.clone());
        return failure.problem().excerpt().is_some();
    }
    let mut session = session_of(plugins);
    let Some(Reply::Listed(listing)) = ask_of(&mut session, Request::List) else { return false };
    listing.plugins.iter().all(|plugin| {
        let name = &plugin.name;
        let launch = match &*plugin.kind {
            "lab" => Launch { lab: LabSource::Plugin(name.clone()), options: Options::default() },
            "force" => file(format!("({BODIES}, forces: [Plugin(name: {name:?})])")),
            _ => file(format!("({BODIES})")).on(&SolverChoice::named(name)),
        };
        let Some(Reply::Opened(opened)) = ask_of(&mut session, Request::Open(launch, None)) else {
            return false;
        };
        let (lab, first) = *opened;
        look_at(&lab, &first);
        std::hint::black_box(Language::new("es").unwrap().during(|| lab.translations.say(&lab.title)));
        let Some(Reply::Advanced(progress)) = ask_of(&mut session, advance(3.0 * lab.dt)) else {
            return false;
        };
        look_at(&lab, &progress.frame);
        true
    })
}
