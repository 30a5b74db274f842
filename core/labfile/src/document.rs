//! A lab file that has been read.

use std::ops::Range;

use forcelab_wording::{Excerpt, Problem, problem};
use serde::Deserialize;

use crate::fault::Fault;
use crate::spanned::parse;
use crate::syntax::{Body, File, Force};
use crate::tokens::words;
use crate::{FORMAT, Place, Settings, Spanned, limits, slips};

/// What a lab file says, with the text that it came from.
#[derive(Clone, Debug)]
pub struct Document {
    name: String,
    text: String,
    /// Where the text was while it was being read: see [`Place`].
    whole: Place,
    pub(crate) file: File,
    pub(crate) base: Option<Box<Document>>,
}

impl Document {
    /// Reads a lab file's text. `name` is what messages call the file.
    pub fn read(name: &str, text: &str) -> Result<Document, Problem> {
        let document = Document::unread(name, text);
        if text.trim().is_empty() {
            return Err(document.locate(Place::of(text), problem!(file_is_empty)));
        }
        Ok(Document { file: document.parse(text)?, ..document })
    }

    /// A document that has only its text so far. That is enough to show a place in a message.
    pub(crate) fn unread(name: &str, text: &str) -> Document {
        Document {
            name: name.into(),
            text: text.into(),
            whole: Place::of(text),
            file: File::default(),
            base: None,
        }
    }

    /// Reads the very `text` that this was made with, unless its `format` is too new.
    pub(crate) fn parse<'de, T: Deserialize<'de>>(&self, text: &'de str) -> Result<T, Problem> {
        let show = |fault: Fault| self.locate(fault.place, fault.problem);
        self.check_format(text)?;
        limits::check(text).map_err(show)?;
        parse(text).map_err(|fault| show(slips::behind(&fault, text).unwrap_or(fault)))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// All that was read.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn text_before(&self, place: Place) -> &str {
        &self.text[..place.start - self.whole.start]
    }

    /// Lets another file supply the `view` if this has none, and the `scenes` and `texts` if it
    /// has neither. So a file can name a plugin without repeating its levels.
    pub fn built_on(self, base: Option<Document>) -> Document {
        Document { base: base.map(Box::new), ..self }
    }

    /// Whether it has `scenes` or `texts` of its own, and so takes none from the file it is built on.
    pub fn has_levels(&self) -> bool {
        !(self.file.scenes.0.is_empty() && self.file.texts.0.is_empty())
    }

    /// The title, if the file has one.
    pub fn title(&self) -> Option<&str> {
        self.file.title.as_deref()
    }

    /// The sentence for the gallery, if the file has one.
    pub fn summary(&self) -> Option<&str> {
        self.file.summary.as_deref()
    }

    /// Its section of the gallery, if the file says.
    pub fn topic(&self) -> Option<&str> {
        self.file.topic.as_deref()
    }

    /// The notes, in Markdown, if the file has any.
    pub fn notes(&self) -> Option<&str> {
        self.file.notes.as_deref()
    }

    /// The lab plugin that the file names.
    pub fn plugin(&self) -> Option<&Spanned<String>> {
        self.file.plugin.as_ref()
    }

    /// The values that it gives that plugin's parameters.
    pub fn params(&self) -> &Settings {
        &self.file.params
    }

    /// The solver that the file names.
    pub fn solver(&self) -> Option<&Spanned<String>> {
        self.file.solver.as_ref()
    }

    /// The solvers that the file wants compared: none, or as many as the window can show.
    pub fn compare(&self) -> Result<&[Spanned<String>], Problem> {
        match &self.file.compare[..] {
            [place] | [_, _, _, _, place, ..] => Err(self.locate(place.place, problem!(comparison_size))),
            solvers => Ok(solvers),
        }
    }

    /// The quantities that are shown while there is a mystery, if the file lists them.
    pub fn revealed(&self) -> Option<&[Spanned<String>]> {
        self.file.reveal.as_deref()
    }

    /// The name of each body that has a caption, with that caption.
    pub fn captions(&self) -> Vec<[String; 2]> {
        let captioned = |body: &Body| Some([body.name.as_ref()?.value.clone(), body.caption.clone()?]);
        self.file.bodies.iter().filter_map(captioned).collect()
    }

    /// The force labels whose arrows start off.
    pub fn hidden(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.file.view.iter().flat_map(|view| &view.hide)
    }

    /// Every quantity of the run that its plots and measured data name.
    pub fn plotted(&self) -> impl Iterator<Item = Spanned<&str>> {
        let plots = self.file.plots.iter().filter(|plot| !plot.trials);
        let axes = plots.flat_map(|plot| plot.y.iter().chain([&plot.x]).map(|name| (name, plot.place)));
        let measured = self.file.measured.iter().map(|series| (&series.quantity, series.place));
        axes.chain(measured).map(|(name, place)| Spanned { value: name.as_str(), place })
    }

    /// The text of a file that a parameter names, if the lab file carries a copy of it.
    pub fn enclosed(&self, path: &str) -> Option<&str> {
        self.file.files.0.iter().find(|(known, _)| **known == path).map(|(_, text)| text.as_str())
    }

    /// Its text, with a lab or force plugin called by another name.
    pub fn with_plugin_renamed(&self, old: &str, new: &str) -> String {
        let forces = self
            .file
            .forces
            .iter()
            .filter_map(|force| if let Force::Plugin { name, .. } = force { Some(name) } else { None });
        let mut places: Vec<_> =
            forces.chain(self.plugin()).filter(|name| name.value == old).map(|name| name.place).collect();
        places.sort_by_key(|place| std::cmp::Reverse(place.start));
        let mut text = self.text.clone();
        for place in places {
            text.replace_range(self.span_of(place), &format!("\"{new}\""));
        }
        text
    }

    /// Gives a problem its place in this file.
    pub fn locate(&self, place: Place, problem: Problem) -> Problem {
        let span = self.span_of(place);
        problem.at(forcelab_wording::Place::File(Box::new(Excerpt::new(&self.name, &self.text, span))))
    }

    pub(crate) fn text_at(&self, place: Place) -> &str {
        &self.text[self.span_of(place)]
    }

    /// The bytes of the text that a place covers.
    fn span_of(&self, place: Place) -> Range<usize> {
        place.start - self.whole.start..place.end - self.whole.start
    }

    /// Refuses a `format` that is unknown or too new. A newer file may hold anything, so this is checked before the
    /// rest is read.
    fn check_format(&self, text: &str) -> Result<(), Problem> {
        let mut depth = 0;
        let mut outermost = words(text).filter(|word| {
            depth +=
                i64::from(matches!(*word, "(" | "[" | "{")) - i64::from(matches!(*word, ")" | "]" | "}"));
            depth == 1
        });
        let Some(written) = outermost.find(|word| *word == "format").and_then(|_| outermost.nth(1)) else {
            return Ok(());
        };
        let place = Place::of(written);
        match parse::<u64>(written).unwrap_or(0) {
            0 => Err(self.locate(place, problem!(unknown_format, written))),
            known if known <= FORMAT.into() => Ok(()),
            newer => Err(self.locate(place, problem!(format_too_new, newer, format = FORMAT))),
        }
    }
}
