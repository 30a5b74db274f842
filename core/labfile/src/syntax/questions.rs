//! What a lab file can say in its `questions`.

use serde::Deserialize;

use super::setting::{Name, Number};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub ask: Name,
    #[serde(default)]
    pub choices: Vec<Name>,
    #[serde(default)]
    pub predict: bool,
    pub unit: Option<Name>,
    pub answer: Option<Number>,
    pub within: Option<Number>,
    pub points: Option<Number>,
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mistake {
    pub answer: Number,
    pub hint: String,
}
