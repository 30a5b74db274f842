//! What a plugin in Python says about itself.

use forcelab_sdk::{Depends, Features, Info, Parameter};
use serde::{Deserialize, Serialize};

/// One plugin of a script. `_declaration` in the package's `_interpreter.py` writes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declaration {
    /// Its place among the plugins of its interpreter.
    pub(super) index: usize,
    pub(super) kind: Kind,
    pub(super) name: String,
    /// Its docstring.
    notes: String,
    parameters: Vec<Setting>,
    labels: Vec<String>,
    /// The name and the unit of each readout.
    readouts: Vec<(String, String)>,
    /// The name of each key input, and the keys that send it.
    keys: Vec<(String, String)>,
    /// Each entry has a language, a text and its translation.
    translations: Vec<[String; 3]>,
    /// The optional methods that the plugin defines. The others are not called.
    pub(super) methods: Vec<String>,
    uses_time: bool,
    pub(super) uses_velocity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Lab,
    Force,
    Integrator,
    Backend,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Setting {
    name: String,
    kind: SettingKind,
    /// The default is this, or else the `text`.
    default: f64,
    text: String,
    range: [f64; 2],
    unit: String,
    restarts: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SettingKind {
    Number,
    Integer,
    Switch,
    Text,
}

impl Declaration {
    pub(super) fn info(&self) -> Info {
        let summary = self.notes.lines().next().unwrap_or_default();
        let mut info = Info::new(&self.name).summary(summary).notes(&self.notes);
        info = info.parameters(self.parameters.iter().map(Setting::parameter));
        let only_if = |holds: bool, depends| if holds { depends } else { Depends::NOTHING };
        let depends = Depends::POSITION
            | only_if(self.uses_time, Depends::TIME)
            | only_if(self.uses_velocity, Depends::VELOCITY);
        info = self.labels.iter().fold(info, |info, label| info.force(label, depends));
        info = self.readouts.iter().fold(info, |info, (name, unit)| info.readout(name, unit));
        info = self.keys.iter().fold(info, |info, (name, keys)| info.key(name, keys, name));
        info.translations.clone_from(&self.translations);
        if self.kind == Kind::Backend { info.supports(Features::SPHERES | Features::PLANES) } else { info }
    }
}

impl Setting {
    fn parameter(&self) -> Parameter {
        let Setting { name, default, range: [least, most], .. } = self;
        let parameter = match self.kind {
            SettingKind::Number => Parameter::number(name, *default, *least..=*most),
            SettingKind::Integer => Parameter::integer(name, *default as i32, *least as i32..=*most as i32),
            SettingKind::Switch => Parameter::switch(name, *default != 0.0),
            SettingKind::Text => Parameter::text(name, &self.text),
        };
        if self.restarts { parameter.restarts() } else { parameter }.unit(&self.unit)
    }
}
