//! Holds what people write against the parameters that a plugin declares.

use forcelab_labfile::{Document, Settings, formula, suggest};
use forcelab_sdk::{Info, Parameter, ParameterKind, Params, Value};
use forcelab_wording::{Argument, Message, Place, Problem, message, problem};

use crate::{Failure, ParameterView};

/// Gives the text of the file that a parameter names, or says why it cannot.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<String, Problem>;

/// One plugin's parameters, with their values.
#[derive(Clone, Default)]
pub struct Parameters {
    pub declared: Vec<Parameter>,
    /// The values as the plugin sees them.
    pub params: Params,
    /// The values as the user sees them. For a file this is its path, where the plugin is given its text.
    pub shown: Vec<Value>,
}

impl Parameters {
    /// Gives each of the declared parameters its default value.
    pub fn new(declared: Vec<Parameter>) -> Parameters {
        let shown: Vec<_> = declared.iter().map(|parameter| parameter.default.clone()).collect();
        let params = declared.iter().map(|parameter| parameter.name.clone()).zip(shown.clone()).collect();
        Parameters { declared, params, shown }
    }

    /// The parameters as the user sees them.
    pub fn views(&self) -> Vec<ParameterView> {
        self.declared
            .iter()
            .zip(&self.shown)
            .map(|(parameter, value)| ParameterView::new(parameter, value))
            .collect()
    }

    /// Takes the values that a lab file gives.
    pub fn set_from_file(
        &mut self,
        document: &Document,
        settings: &Settings,
        read_file: ReadFile,
    ) -> Result<(), Failure> {
        for (name, value) in &settings.0 {
            self.set(name, &value.to_string(), read_file).map_err(|problem| {
                let is_declared = self.declared.iter().any(|parameter| parameter.name == name.value);
                document.locate(if is_declared { value.place } else { name.place }, problem)
            })?;
        }
        Ok(())
    }

    /// Sets one parameter from text.
    pub fn set(&mut self, name: &str, text: &str, read_file: ReadFile) -> Result<(), Problem> {
        let Some(index) = self.declared.iter().position(|parameter| parameter.name == name) else {
            let suggestion = suggest(name, self.declared.iter().map(|parameter| &parameter.name));
            return Err(problem!(unknown_parameter, name, suggestion).at(Place::Setting(name.into())));
        };
        let refuse =
            |remedy: Message| problem!(bad_setting, name, text, remedy).at(Place::Setting(name.into()));
        let shown = parse(&self.declared[index], text).map_err(refuse)?;
        let value = match self.declared[index].kind {
            ParameterKind::File if !text.is_empty() => {
                match read_file(text).map_err(|why| refuse(why.to_message()))? {
                    // To the plugin this would look like no file at all.
                    contents if contents.is_empty() => return Err(refuse(message!(setting_file_empty))),
                    contents => Value::Text(contents),
                }
            }
            _ => shown.clone(),
        };
        let mut entries = self.params.entries().to_vec();
        (entries[index].1, self.shown[index]) = (value, shown);
        self.params = entries.into_iter().collect();
        Ok(())
    }
}

/// A value of the parameter's type, or else what it should have been.
fn parse(parameter: &Parameter, text: &str) -> Result<Value, Message> {
    let number = || formula::evaluate(text, &[]).ok();
    let between = |what: Message, low: f64, high: f64| {
        let [low, high] = [low, high].map(|end| format!("{end:?}").trim_end_matches(".0").to_string());
        let has_comma = text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok();
        let high = format!("{high} {}", parameter.unit);
        let range = message!(setting_range, high = high.trim_end(), what, low);
        if has_comma { message!(setting_with_comma, range) } else { range }
    };
    match &parameter.kind {
        ParameterKind::Number(range) => {
            let fitting = number().filter(|value| range.contains(value));
            fitting
                .map(Value::Number)
                .ok_or_else(|| between(message!(setting_number), *range.start(), *range.end()))
        }
        ParameterKind::Integer(range) => {
            let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
            let fitting = number().filter(|value| value.fract() == 0.0 && (low..=high).contains(value));
            fitting.map(Value::Number).ok_or_else(|| between(message!(setting_integer), low, high))
        }
        ParameterKind::Switch => match text.trim().to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok(Value::Number(1.0)),
            "false" | "off" | "no" | "0" => Ok(Value::Number(0.0)),
            _ => Err(message!(setting_switch)),
        },
        ParameterKind::Choice(choices) => {
            let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
            chosen.map(|choice| Value::Text(choice.clone())).ok_or_else(|| suggest(text, choices))
        }
        _ => Ok(Value::Text(text.into())),
    }
}

/// Refuses a plugin whose description of itself makes no sense.
pub fn check_declarations(info: &Info) -> Result<(), Problem> {
    let plugin = &info.name;
    if info.name.is_empty()
        || !info.name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    {
        return Err(problem!(plugin_name_unusable, plugin));
    }
    let lists: [Vec<&String>; 3] = [
        info.parameters.iter().map(|parameter| &parameter.name).collect(),
        info.readouts.iter().map(|readout| &readout.name).collect(),
        info.forces.iter().map(|force| &force.name).collect(),
    ];
    for names in lists {
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            return Err(problem!(declared_twice, name = names[index], plugin));
        }
    }
    for parameter in &info.parameters {
        let default = match &parameter.default {
            Value::Number(number) => number.to_string(),
            Value::Text(text) => text.clone(),
        };
        if let Err(help) = parse(parameter, &default) {
            return Err(problem!(plugin_default_wrong, name = parameter.name, plugin, default, help));
        }
    }
    Ok(())
}
