//! What a plugin says about itself. The host makes the controls, help and legend from it.

use crate::{Depends, Features, Parameter};

/// A plugin's name, and all that it declares.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The name in lab files and on the command line, such as `"lennard-jones"`.
    #[doc(hidden)]
    pub name: String,
    /// The name for people.
    #[doc(hidden)]
    pub title: String,
    /// One sentence for the gallery or the solver menu.
    #[doc(hidden)]
    pub summary: String,
    /// Markdown, shown beside a lab.
    #[doc(hidden)]
    pub notes: String,
    /// Its settings.
    #[doc(hidden)]
    pub parameters: Vec<Parameter>,
    /// The keys that a lab listens to.
    #[doc(hidden)]
    pub keys: Vec<Key>,
    /// The numbers that a lab reports.
    #[doc(hidden)]
    pub readouts: Vec<Readout>,
    /// The forces that a lab or a force plugin applies.
    #[doc(hidden)]
    pub forces: Vec<ForceLabel>,
    /// What a backend can simulate.
    #[doc(hidden)]
    pub supports: Features,
    /// Whether a lab follows rules of its own, and uses no solver.
    #[doc(hidden)]
    pub without_solver: bool,
    /// Whether a built-in solver is only for scenes with one dominant mass.
    #[doc(hidden)]
    pub is_planetary: bool,
    /// For each: a language's tag, one of the plugin's texts, and its translation.
    #[doc(hidden)]
    pub translations: Vec<[String; 3]>,
}

/// A key that a lab listens to.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// What arrives in [`Input::Key`](crate::Input::Key).
    pub name: String,
    /// The keys that send it, as [`Info::key`] takes them.
    pub keys: String,
    /// What it does, for the help.
    pub help: String,
}

/// A number that a lab reports.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    /// Its name.
    pub name: String,
    /// Its unit, as [`Info::readout`] takes it.
    pub unit: String,
}

/// One kind of force, with its own arrow and colour.
#[derive(Clone, Debug, PartialEq)]
pub struct ForceLabel {
    /// Its name in the legend.
    pub name: String,
    /// What it is a function of.
    pub depends: Depends,
}

impl Info {
    /// A plugin that so far declares only its name: the one in lab files and on the command line,
    /// such as `"lennard-jones"`.
    pub fn new(name: &str) -> Self {
        Info { name: name.into(), title: name.into(), ..Info::default() }
    }

    /// Sets the name for people.
    pub fn title(self, title: &str) -> Self {
        Info { title: title.into(), ..self }
    }

    /// Sets the one sentence for the gallery or the solver menu.
    pub fn summary(self, summary: &str) -> Self {
        Info { summary: summary.into(), ..self }
    }

    /// Sets the notes that are shown beside a lab, in Markdown.
    pub fn notes(self, notes: &str) -> Self {
        Info { notes: notes.into(), ..self }
    }

    /// Declares a parameter.
    pub fn parameter(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Declares several parameters, in order.
    pub fn parameters(mut self, parameters: impl IntoIterator<Item = Parameter>) -> Self {
        self.parameters.extend(parameters);
        self
    }

    /// Declares a key, such as `.key("forward", "W Up", "Drive forward")`.
    ///
    /// The `name` arrives in [`Input::Key`](crate::Input::Key). The `keys` that send it have spaces
    /// between, and are characters, or `Up`, `Down`, `Left`, `Right`, `Space` or `Enter`. A key with
    /// the name of a switch parameter flips that switch, and sends no input.
    pub fn key(mut self, name: &str, keys: &str, help: &str) -> Self {
        self.keys.push(Key { name: name.into(), keys: keys.into(), help: help.into() });
        self
    }

    /// Declares a number that a lab reports. The unit may be empty. With the unit `"yes/no"` the
    /// window shows 1 and 0 as words.
    pub fn readout(mut self, name: &str, unit: &str) -> Self {
        self.readouts.push(Readout { name: name.into(), unit: unit.into() });
        self
    }

    /// Declares a force, with its own arrow and colour, and what it is a function of.
    pub fn force(mut self, name: &str, depends: Depends) -> Self {
        self.forces.push(ForceLabel { name: name.into(), depends });
        self
    }

    /// Translates the plugin's texts into a language, as in `.translations("es", &[("speed", "rapidez")])`.
    ///
    /// Each text is given in its own words: a title, a paragraph of the notes, a name, a help, or something that is
    /// drawn. `{}` stands for a part that varies, as in `("{} left", "quedan {}")`. The plugin itself goes on using
    /// the original words, so a run is the same in every language.
    pub fn translations(mut self, language: &str, phrases: &[(&str, &str)]) -> Self {
        self.translations.extend(phrases.iter().map(|&(text, new)| [language, text, new].map(String::from)));
        self
    }

    /// Declares that a lab follows rules of its own, and not Newton's. No solver runs, no body
    /// moves by itself, and the window says so.
    pub fn without_solver(self) -> Self {
        Info { without_solver: true, ..self }
    }

    /// Declares the kinds of joint that a lab may add after its start, such as `Features::WELDS`, so that their
    /// forces get their place in the legend.
    pub fn adds_joints(self, kinds: Features) -> Self {
        self.supports(kinds)
    }

    /// Declares what a backend can simulate. A scene that needs more is refused by name.
    pub fn supports(self, supports: Features) -> Self {
        Info { supports, ..self }
    }
}
