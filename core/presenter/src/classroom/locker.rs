//! Where a pupil's work is kept between visits.

use std::rc::Rc;

use forcelab_grading::lesson::Worksheet;
use forcelab_labfile::lesson::pupil_key;
use forcelab_wording::{Problem, problem};

/// Texts that outlast the screen: a browser's local storage, or a folder. An error gives the system's own words.
pub trait Locker {
    /// The text that has this key, if there is one.
    fn read(&self, key: &str) -> Result<Option<String>, String>;

    /// Replaces that text, or with none removes it.
    fn write(&self, key: &str, text: Option<&str>) -> Result<(), String>;
}

/// The part of a locker that holds one lesson's work. People's work lies under these keys, so they must not change.
pub(super) struct Drawer<'a> {
    pub locker: &'a Rc<dyn Locker>,
    pub lesson: &'a str,
}

impl Drawer<'_> {
    fn sheet_key(&self, pupil: &str) -> String {
        format!("forcelab work\n{}\n{}", self.lesson, pupil_key(pupil))
    }

    fn pupil_key(&self) -> String {
        format!("forcelab pupil\n{}", self.lesson)
    }

    /// The name of the pupil who last worked on this lesson here.
    pub fn last_pupil(&self) -> Result<Option<String>, Problem> {
        self.locker.read(&self.pupil_key()).map_err(cannot_keep)
    }

    pub fn set_last_pupil(&self, pupil: Option<&str>) -> Result<(), Problem> {
        self.locker.write(&self.pupil_key(), pupil).map_err(cannot_keep)
    }

    pub fn sheet(&self, pupil: &str) -> Result<Option<Worksheet>, Problem> {
        let text = self.locker.read(&self.sheet_key(pupil)).map_err(cannot_keep)?;
        text.map(|text| Worksheet::from_json(&text).map_err(|why| cannot_keep(why.to_string()))).transpose()
    }

    pub fn set_sheet(&self, pupil: &str, sheet: Option<&Worksheet>) -> Result<(), Problem> {
        self.locker
            .write(&self.sheet_key(pupil), sheet.map(Worksheet::to_json).as_deref())
            .map_err(cannot_keep)
    }
}

fn cannot_keep(cause: String) -> Problem {
    problem!(cannot_keep_work, cause)
}
