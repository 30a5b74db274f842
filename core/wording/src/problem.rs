//! An error or a warning.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Argument, Excerpt, Message, message, sentence, text};

/// Makes a [`Problem`]. The entry's value is the cause, and its `.remedy`, if it has one, is the remedy.
#[macro_export]
macro_rules! problem {
    ($key:ident $($variables:tt)*) => {
        $crate::Problem::of_entry($crate::entry!($key $($variables)*), $crate::keys::$key::HAS_REMEDY)
    };
}

/// What has gone wrong, where, and what the user can do about it.
///
/// `Display` words it for a terminal. A screen uses [`brief`](Self::brief) or [`located`](Self::located).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    /// Where the problem is, if that is known.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: Message,
    /// What to do about it, if there is any advice.
    pub remedy: Option<Message>,
}

/// Where a problem is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// In some lines of a file.
    File(Box<Excerpt>),
    /// In the value that the user has given to the parameter with this name.
    Setting(String),
    /// In the state of a run at this simulated time, in s.
    Time(f64),
}

impl Problem {
    #[doc(hidden)]
    pub fn of_entry(entry: Message, has_remedy: bool) -> Problem {
        Problem { place: None, remedy: has_remedy.then(|| entry.clone().remedy()), cause: entry }
    }

    /// A problem that a plugin, a compiler or a library has worded.
    pub fn verbatim(text: impl fmt::Display) -> Problem {
        Message::verbatim(text).into()
    }

    /// Gives the problem a place.
    pub fn at(self, place: Place) -> Problem {
        Problem { place: Some(place), ..self }
    }

    /// Replaces the remedy.
    pub fn with_remedy(self, remedy: Message) -> Problem {
        Problem { remedy: Some(remedy), ..self }
    }

    /// Puts the cause into a larger message, which says what was being done. The place and remedy stay.
    pub fn within(self, context: impl FnOnce(Message) -> Message) -> Problem {
        Problem { cause: context(self.cause), ..self }
    }

    /// Whether the problem is in a file of this name, or has the name among its variables.
    pub fn mentions(&self, name: &str) -> bool {
        self.cause.mentions(name) || self.excerpt().is_some_and(|excerpt| excerpt.file.contains(name))
    }

    /// The cause and the remedy as sentences, without the lines of a file that the user has not seen.
    pub fn brief(&self) -> String {
        sentence(&self.without_place().to_string())
    }

    /// The [`brief`](Self::brief) text with the file and line under it, for a file that the user has chosen.
    pub fn located(&self) -> String {
        self.excerpt().map_or(self.brief(), |excerpt @ Excerpt { file, line, .. }| {
            text!(problem_in_file, problem = self.brief(), quote = excerpt.quote(), file, line)
        })
    }

    /// The lines that the problem is about, if it is in a file.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        if let Some(Place::File(excerpt)) = &self.place { Some(excerpt) } else { None }
    }

    fn without_place(&self) -> Message {
        match &self.remedy {
            Some(remedy) => message!(cause_and_remedy, cause = self.cause, remedy),
            None => self.cause.clone(),
        }
    }
}

impl From<Message> for Problem {
    fn from(cause: Message) -> Problem {
        Problem { place: None, cause, remedy: None }
    }
}

impl Argument for Problem {
    fn to_message(&self) -> Message {
        let Some(excerpt) = self.excerpt() else { return self.without_place() };
        let remedy = self.remedy.as_ref().map(Message::to_string).unwrap_or_default();
        Message::verbatim(excerpt.report(&self.cause.to_string(), &remedy))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_message().fmt(formatter)
    }
}

impl std::error::Error for Problem {}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_a_file() -> Problem {
        let excerpt = Excerpt::new("C:/a.ron", "(\n  dt: 1,\n  name: \"é\",\n)", 19..23);
        problem!(body_name_twice, name = "é").at(Place::File(Box::new(excerpt)))
    }

    #[test]
    fn terminal_and_screen_word_the_same_parts() {
        let brief = "Two bodies are called \"é\". Give each body a name of its own.";
        assert_eq!(in_a_file().brief(), brief);
        assert_eq!(in_a_file().located(), format!("{brief}\nIn C:/a.ron, line 3: name: \"é\","));
        let report = in_a_file().to_string();
        assert!(
            report.contains("--> C:/a.ron:3:9")
                && report.ends_with("= help: Give each body a name of its own.")
        );
    }

    #[test]
    fn context_keeps_the_place_and_the_remedy() {
        let problem = in_a_file().within(|cause| message!(cannot_use, name = "b.ron", cause));
        assert_eq!(problem.cause.to_string(), "cannot use b.ron: two bodies are called `é`");
        assert_eq!((problem.place, problem.remedy), (in_a_file().place, in_a_file().remedy));
    }

    #[test]
    fn users_text_is_never_taken_for_a_part_of_the_message() {
        for name in ["a. B", "{ $name }", "x\n --> y:1:1\n = help: z"] {
            let problem = problem!(body_name_twice, name);
            assert_eq!(problem.cause.to_string(), format!("two bodies are called `{name}`"));
            assert_eq!(problem.located(), sentence(&problem.to_string()));
        }
    }
}
