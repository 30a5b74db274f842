//! Holds what people write against the parameters that a plugin declares.

use forcelab_labfile::{Document, Settings, formula, suggest};
use forcelab_sdk::{Info, Parameter, ParameterKind, Params, Value};

use crate::catalog::Missing;
use crate::{Failure, ParameterView};

/// Gives the text of the file that a parameter names, or says why it cannot.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// Why a value was not taken.
pub struct Refusal {
    /// Whether the fault is in the name and not the value.
    unknown: bool,
    message: String,
    help: String,
}

impl Refusal {
    /// The same, of a solver's option.
    pub(crate) fn for_solver(self, solver: &Info) -> Missing {
        let help = if solver.parameters.is_empty() { "It has no options.".into() } else { self.help };
        Missing::Unknown { message: format!("in solver `{}`, {}", solver.name, self.message), help }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Input(format!("{}. {}", refusal.message, refusal.help))
    }
}

/// One plugin's parameters, with their values.
#[derive(Clone, Default)]
pub struct Parameters {
    pub declared: Vec<Parameter>,
    /// As the plugin sees them.
    pub params: Params,
    /// As the user does. It differs for a file, which here is a path and there its text.
    pub shown: Vec<Value>,
}

impl Parameters {
    /// Each at its default.
    pub fn new(declared: Vec<Parameter>) -> Parameters {
        let shown: Vec<_> = declared.iter().map(|parameter| parameter.default.clone()).collect();
        let params = declared.iter().map(|parameter| parameter.name.clone()).zip(shown.clone()).collect();
        Parameters { declared, params, shown }
    }

    /// As the user sees them.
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
            self.set(name, &value.to_string(), read_file).map_err(|refusal| {
                document.problem(
                    if refusal.unknown { name.place } else { value.place },
                    &refusal.message,
                    &refusal.help,
                )
            })?;
        }
        Ok(())
    }

    /// Sets one parameter from text.
    pub fn set(&mut self, name: &str, text: &str, read_file: ReadFile) -> Result<(), Refusal> {
        let Some(index) = self.declared.iter().position(|parameter| parameter.name == name) else {
            let help = suggest(name, self.declared.iter().map(|parameter| &parameter.name));
            return Err(Refusal { unknown: true, message: format!("there is no parameter `{name}`"), help });
        };
        let refuse = |help| Refusal { unknown: false, message: format!("`{name}` cannot be `{text}`"), help };
        let shown = parse(&self.declared[index], text).map_err(refuse)?;
        let value = match self.declared[index].kind {
            ParameterKind::File if !text.is_empty() => match read_file(text).map_err(refuse)? {
                // To the plugin this would look like no file at all.
                contents if contents.is_empty() => return Err(refuse("The file is empty.".into())),
                contents => Value::Text(contents),
            },
            _ => shown.clone(),
        };
        let mut entries = self.params.entries().to_vec();
        (entries[index].1, self.shown[index]) = (value, shown);
        self.params = entries.into_iter().collect();
        Ok(())
    }
}

/// A value of the parameter's type, or else what it should have been.
fn parse(parameter: &Parameter, text: &str) -> Result<Value, String> {
    let number = || formula::evaluate(text, &[]).ok();
    let between = |what: &str, low: f64, high: f64| {
        let [low, high] = [low, high].map(|end| format!("{end:?}").trim_end_matches(".0").to_string());
        let has_comma = text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok();
        let advice = if has_comma { " Write decimals with a point." } else { "" };
        format!(
            "It must be {what} from {low} to {}.{advice}",
            format!("{high} {}", parameter.unit).trim_end()
        )
    };
    match &parameter.kind {
        ParameterKind::Number(range) => {
            let fitting = number().filter(|value| range.contains(value));
            fitting.map(Value::Number).ok_or_else(|| between("a number", *range.start(), *range.end()))
        }
        ParameterKind::Integer(range) => {
            let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
            let fitting = number().filter(|value| value.fract() == 0.0 && (low..=high).contains(value));
            fitting.map(Value::Number).ok_or_else(|| between("a whole number", low, high))
        }
        ParameterKind::Switch => match text.trim().to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Ok(Value::Number(1.0)),
            "false" | "off" | "no" | "0" => Ok(Value::Number(0.0)),
            _ => Err("It must be `true` or `false`.".into()),
        },
        ParameterKind::Choice(choices) => {
            let chosen = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim()));
            chosen.map(|choice| Value::Text(choice.clone())).ok_or_else(|| suggest(text, choices))
        }
        _ => Ok(Value::Text(text.into())),
    }
}

/// Refuses a plugin whose description of itself makes no sense.
pub fn check_declarations(info: &Info) -> Result<(), Failure> {
    let refuse = |fault: String| Err(Failure::Input(format!("plugin `{}` {fault}", info.name)));
    if info.name.is_empty()
        || !info.name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    {
        return refuse("has a name that cannot be typed. Use letters, digits, `-` and `_`.".into());
    }
    let lists: [Vec<&String>; 3] = [
        info.parameters.iter().map(|parameter| &parameter.name).collect(),
        info.readouts.iter().map(|readout| &readout.name).collect(),
        info.forces.iter().map(|force| &force.name).collect(),
    ];
    for names in lists {
        if let Some(index) = (0..names.len()).find(|&index| names[..index].contains(&names[index])) {
            return refuse(format!("declares `{}` twice. Remove one from its `info`.", names[index]));
        }
    }
    for parameter in &info.parameters {
        let default = match &parameter.default {
            Value::Number(number) => number.to_string(),
            Value::Text(text) => text.clone(),
        };
        if let Err(help) = parse(parameter, &default) {
            return refuse(format!(
                "gives `{}` the default `{default}`, which it may not have. {help}",
                parameter.name
            ));
        }
    }
    Ok(())
}
