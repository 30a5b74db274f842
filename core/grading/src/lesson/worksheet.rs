//! One pupil's work on one lesson. It is kept on their device, and it is the block of data in their hand-in.

use forcelab_labfile::{Plot, Trials};
use forcelab_wording::{Problem, problem};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// The newest format of a worksheet.
const FORMAT: u32 = 1;

/// What stands before and after the block of data in a hand-in.
const BLOCK: [&str; 2] = [r#"<script type="application/json" id="forcelab-hand-in">"#, "</script>"];

/// An answer may have this many characters.
pub const LONGEST_ANSWER: usize = 5000;

/// A pupil's name may have this many characters.
pub const LONGEST_NAME: usize = 100;

/// The block of data may have this many bytes.
const LARGEST_DATA: usize = 16 << 20;

/// As in a lab file, there may be this many rows of trials, and this many items in each of the other lists.
const MOST_ROWS: usize = 200_000;
const MOST_ITEMS: usize = 2_000;

/// The table of trials may have this many cells, empty ones included.
const MOST_CELLS: usize = 5_000_000;

/// The lists of a worksheet without their contents, so that counting them takes no memory.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Lengths {
    answers: Vec<IgnoredAny>,
    columns: Vec<IgnoredAny>,
    rows: Vec<IgnoredAny>,
    plots: Option<Vec<IgnoredAny>>,
}

impl Lengths {
    fn check(self) -> Result<(), Problem> {
        let lists = [
            ("answers", self.answers.len(), MOST_ITEMS),
            ("columns", self.columns.len(), MOST_ITEMS),
            ("rows", self.rows.len(), MOST_ROWS),
            ("plots", self.plots.unwrap_or_default().len(), MOST_ITEMS),
        ];
        if let Some((list, _, most)) = lists.into_iter().find(|(_, length, most)| length > most) {
            return Err(problem!(list_too_long, most, list));
        }
        if self.rows.len() * self.columns.len() > MOST_CELLS {
            return Err(problem!(too_many_cells, most_cells = MOST_CELLS));
        }
        Ok(())
    }
}

/// All that a pupil has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Worksheet {
    format: u32,
    /// The lesson's `id`.
    pub lesson: String,
    /// The name as the pupil has typed it.
    pub pupil: String,
    answers: Vec<Answer>,
    /// Whether the lab has been played, so that the predictions can no longer be changed.
    #[serde(default)]
    pub is_locked: bool,
    /// Counts the changes, so that the later of two copies can be told.
    #[serde(default)]
    pub edits: u64,
    #[serde(default)]
    columns: Vec<[String; 2]>,
    /// JSON has no NaN, so a cell with no value is null.
    #[serde(default)]
    rows: Vec<Vec<Option<f64>>>,
    /// The plots that the pupil has set up, unless they are still the lab's own.
    #[serde(default)]
    pub plots: Option<Vec<Plot>>,
    /// In a hand-in, the link that opens the pupil's copy of the lesson. Marking never uses it.
    #[serde(default)]
    pub link: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Answer {
    /// The question's words.
    ask: String,
    text: String,
}

impl Worksheet {
    /// An empty worksheet.
    pub fn new(lesson: &str, pupil: &str) -> Worksheet {
        Worksheet { format: FORMAT, lesson: lesson.into(), pupil: pupil.into(), ..Worksheet::default() }
    }

    /// What has been typed or chosen for the question with these words.
    pub fn answer(&self, ask: &str) -> &str {
        self.answers.iter().find(|answer| answer.ask == ask).map_or("", |answer| &answer.text)
    }

    /// Gives a question its answer.
    pub fn set_answer(&mut self, ask: &str, text: &str) {
        self.answers.retain(|answer| answer.ask != ask);
        let text: String = text.chars().take(LONGEST_ANSWER).collect();
        self.answers.extend((!text.is_empty()).then(|| Answer { ask: ask.into(), text }));
    }

    /// The words of each question that has an answer.
    pub fn answered(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().map(|answer| answer.ask.as_str())
    }

    /// The pupil's table of trials.
    pub fn trials(&self) -> Trials {
        let row = |row: &Vec<Option<f64>>| row.iter().map(|cell| cell.unwrap_or(f64::NAN)).collect();
        Trials { columns: self.columns.clone(), rows: self.rows.iter().map(row).collect() }
    }

    /// Replaces the pupil's table of trials.
    pub fn set_trials(&mut self, trials: &Trials) {
        let row =
            |row: &Vec<f64>| row.iter().map(|cell| Some(*cell).filter(|cell| cell.is_finite())).collect();
        (self.columns, self.rows) = (trials.columns.clone(), trials.rows.iter().map(row).collect());
    }

    /// Keeps only what marking needs, because a whole class's worksheets are held at once.
    pub(super) fn for_marking(self) -> Worksheet {
        Worksheet { columns: Vec::new(), rows: Vec::new(), plots: None, link: String::new(), ..self }
    }

    /// Takes from another copy whatever this one lacks.
    pub fn fill_from(&mut self, other: &Worksheet) {
        for Answer { ask, text } in &other.answers {
            if self.answer(ask).is_empty() {
                self.set_answer(ask, text);
            }
        }
        if self.rows.is_empty() {
            self.set_trials(&other.trials());
        }
        self.plots = self.plots.take().or_else(|| other.plots.clone());
        self.is_locked |= other.is_locked;
    }

    /// As JSON that has no `<`, so that it can stand in a web page whatever the pupil has written.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a worksheet is plain data").replace('<', "\\u003c")
    }

    /// Reads what [`to_json`](Self::to_json) has written.
    pub fn from_json(text: &str) -> Result<Worksheet, Problem> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        if text.len() > LARGEST_DATA {
            return Err(problem!(hand_in_too_large, megabytes = LARGEST_DATA >> 20));
        }
        let damaged = |error: serde_json::Error| problem!(hand_in_damaged, error = error.to_string());
        let Version { format } = serde_json::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            return Err(problem!(hand_in_too_new, newer = format, format = FORMAT));
        }
        serde_json::from_str::<Lengths>(text).map_err(damaged)?.check()?;
        let sheet: Worksheet = serde_json::from_str(text).map_err(damaged)?;
        let is_within = |text: &str, most: usize| text.chars().nth(most).is_none();
        let fits = is_within(&sheet.pupil, LONGEST_NAME)
            && sheet.answers.iter().all(|answer| is_within(&answer.text, LONGEST_ANSWER));
        if fits {
            Ok(sheet)
        } else {
            Err(problem!(hand_in_too_long, answer = LONGEST_ANSWER, name = LONGEST_NAME))
        }
    }

    /// The block of data of a hand-in.
    pub(super) fn to_block(&self) -> String {
        [BLOCK[0], &self.to_json(), BLOCK[1]].concat()
    }

    /// Whether a text is meant as a hand-in.
    pub fn is_in(text: &str) -> bool {
        text.contains(BLOCK[0])
    }

    /// Reads the block of data in a hand-in, and nothing else of it.
    pub fn in_hand_in(text: &str) -> Result<Worksheet, Problem> {
        let (_, rest) = text.split_once(BLOCK[0]).ok_or_else(|| problem!(not_a_hand_in))?;
        Worksheet::from_json(rest.split_once(BLOCK[1]).map_or(rest, |(block, _)| block))
    }
}
