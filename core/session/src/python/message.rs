//! The messages that pass between Forcelab and Python. The package's `_messages.py` is the other end.
//!
//! A message is the length of its head in four bytes, the head in JSON, and then any number of doubles. All are
//! little-endian. An empty head stands for `{}`. Every call gets one [`Answer`], and before that Python may ask
//! any number of [`Question`]s.

use std::collections::BTreeMap;

use forcelab_sdk::Vec3;
use forcelab_wording::{Excerpt, Message, Place, Problem, message, problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::declaration::Declaration;
use super::outline::NewBody;

/// A message from Python may have this many bytes. The motion of 200,000 bodies takes under a sixth of that.
const LARGEST_MESSAGE: usize = 64 << 20;

/// Carries messages to a Python that has the package, and back.
pub trait Interpreter {
    /// Gives the answer to a message. `serve` answers each question that comes first, and may itself make
    /// calls. An error says how the interpreter has ended.
    fn call(&self, request: &[u8], serve: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, Problem>;
}

/// The head of the answer to any call.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    fault: Option<Fault>,
    pub plugins: Vec<Declaration>,
    /// The bodies whose motion the numbers give.
    pub ids: Vec<u64>,
    pub readouts: BTreeMap<String, f64>,
    pub marks: Vec<Mark>,
    /// Whether a step did not begin by asking for the acceleration that it was sent.
    pub is_start_unused: bool,
}

/// What a lab has drawn.
#[derive(Deserialize)]
#[serde(tag = "mark", rename_all = "lowercase")]
pub enum Mark {
    Line { ends: [Vec3; 2], color: String },
    Label { at: Vec3, text: String, color: String },
    Status { text: String },
    Banner { text: String },
}

/// What Python may ask in the middle of a call.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Question {
    /// The numbers are t, x and v.
    Acceleration,
    /// The numbers are the time, and the motion of the moving bodies.
    Forces,
    /// The numbers are the new body's motion.
    Add {
        name: String,
        body: NewBody,
    },
    Remove {
        id: u64,
    },
    Join {
        between: [u64; 2],
        slackens: bool,
    },
}

/// Answers a question with a message, unless it makes no sense in this call.
pub type Serve<'a> = &'a mut dyn FnMut(Question, &[f64]) -> Option<Vec<u8>>;

/// An exception, or a wrong result.
#[derive(Deserialize)]
struct Fault {
    message: String,
    place: Option<Line>,
    /// The numbers of the lines whose calls led there, from the innermost.
    callers: Vec<u32>,
}

#[derive(Deserialize)]
struct Line {
    file: String,
    line: u32,
    text: String,
    /// A range of the text's bytes.
    marked: [usize; 2],
}

impl From<Fault> for Problem {
    fn from(Fault { message, place, callers }: Fault) -> Problem {
        let excerpt = place.map(|Line { file, line, text, marked: [start, end] }| {
            let mut excerpt = Excerpt::new(&file, &text, start.min(text.len())..end.min(text.len()));
            excerpt.line = line as usize;
            Place::File(Box::new(excerpt))
        });
        let called = || message!(python_called_from, lines = Message::list(&callers, ", "));
        Problem {
            place: excerpt,
            cause: Message::verbatim(message),
            remedy: (!callers.is_empty()).then(called),
        }
    }
}

/// A message that has only numbers.
pub fn plain(numbers: &[f64]) -> Vec<u8> {
    framed(&[], numbers)
}

/// A message that has only a head.
pub fn headed(head: &Value) -> Vec<u8> {
    framed(head.to_string().as_bytes(), &[])
}

fn framed(head: &[u8], numbers: &[f64]) -> Vec<u8> {
    let mut bytes = [&(head.len() as u32).to_le_bytes(), head].concat();
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes
}

fn decode<Head: DeserializeOwned>(bytes: &[u8]) -> Result<(Head, Vec<f64>), Problem> {
    if bytes.len() > LARGEST_MESSAGE {
        return Err(problem!(python_message_too_large, megabytes = LARGEST_MESSAGE >> 20));
    }
    let (length, rest) = bytes.split_first_chunk().ok_or_else(garbled)?;
    let (head, numbers) = rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(garbled)?;
    let head = serde_json::from_slice(if head.is_empty() { b"{}" } else { head }).map_err(|_| garbled())?;
    Ok((head, numbers.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect()))
}

/// Makes one call, and gives the head and the numbers of its answer.
pub fn exchange(
    interpreter: &dyn Interpreter,
    head: &impl Serialize,
    numbers: &[f64],
    serve: Serve,
) -> Result<(Answer, Vec<f64>), Problem> {
    let request = framed(&serde_json::to_vec(head).expect("a head has only texts for keys"), numbers);
    let mut bad_question = None;
    let answer = interpreter.call(&request, &mut |question| {
        let reply =
            decode(question).and_then(|(question, numbers)| serve(question, &numbers).ok_or_else(garbled));
        reply.unwrap_or_else(|problem| {
            bad_question.get_or_insert(problem);
            plain(&[])
        })
    })?;
    match bad_question.map_or_else(|| decode::<Answer>(&answer), Err)? {
        (Answer { fault: Some(fault), .. }, _) => Err(fault.into()),
        answer => Ok(answer),
    }
}

/// The problem of a message that makes no sense.
pub fn garbled() -> Problem {
    problem!(python_is_garbled)
}
