//! An [`Info`] laid out for the host to read.

use crate::abi::{RawForceLabel, RawInfo, RawParameter, RawValue, Slice, Text};
use crate::{Info, Parameter, ParameterKind};

/// Owns everything that its [`RawInfo`] points at. All of that is on the heap, so it stays put
/// when this moves.
pub(super) struct Description {
    pub info: Info,
    raw: Vec<RawInfo>,
    _parameters: Vec<RawParameter>,
    _choices: Vec<Vec<Text>>,
    _keys: Vec<[Text; 3]>,
    _readouts: Vec<[Text; 2]>,
    _forces: Vec<RawForceLabel>,
    _translations: Vec<[Text; 3]>,
}

impl Description {
    pub fn new(info: Info) -> Self {
        let (parameters, choices): (Vec<_>, Vec<_>) = info.parameters.iter().map(lay_out).unzip();
        let keys: Vec<_> =
            info.keys.iter().map(|key| [&key.name, &key.keys, &key.help].map(Text::from)).collect();
        let readouts: Vec<_> =
            info.readouts.iter().map(|readout| [&readout.name, &readout.unit].map(Text::from)).collect();
        let forces: Vec<_> = info
            .forces
            .iter()
            .map(|force| RawForceLabel { name: (&force.name).into(), depends: force.depends })
            .collect();
        let translations: Vec<_> =
            info.translations.iter().map(|texts| texts.each_ref().map(Text::from)).collect();
        let raw = vec![RawInfo {
            size: size_of::<RawInfo>(),
            name: (&info.name).into(),
            title: (&info.title).into(),
            summary: (&info.summary).into(),
            notes: (&info.notes).into(),
            parameters: Slice::new(&parameters),
            keys: Slice::new(&keys),
            readouts: Slice::new(&readouts),
            forces: Slice::new(&forces),
            supports: info.supports,
            without_solver: info.without_solver,
            translations: Slice::new(&translations),
        }];
        Description {
            info,
            raw,
            _parameters: parameters,
            _choices: choices,
            _keys: keys,
            _readouts: readouts,
            _forces: forces,
            _translations: translations,
        }
    }

    pub fn raw(&self) -> *const RawInfo {
        self.raw.as_ptr()
    }
}

/// A parameter, and the list of choices that it points at.
fn lay_out(parameter: &Parameter) -> (RawParameter, Vec<Text>) {
    let mut choices = Vec::new();
    let (kind, range) = match &parameter.kind {
        ParameterKind::Number(range) => (RawParameter::NUMBER, [*range.start(), *range.end()]),
        ParameterKind::Integer(range) => {
            (RawParameter::INTEGER, [*range.start(), *range.end()].map(f64::from))
        }
        ParameterKind::Switch => (RawParameter::SWITCH, [0.0, 1.0]),
        ParameterKind::Choice(words) => {
            choices.extend(words.iter().map(Text::from));
            (RawParameter::CHOICE, [0.0; 2])
        }
        ParameterKind::Text => (RawParameter::TEXT, [0.0; 2]),
        ParameterKind::File => (RawParameter::FILE, [0.0; 2]),
    };
    let raw = RawParameter {
        value: RawValue::new(&parameter.name, &parameter.default),
        kind,
        restarts: parameter.restarts,
        range,
        choices: Slice::new(&choices),
        unit: (&parameter.unit).into(),
        help: (&parameter.help).into(),
    };
    (raw, choices)
}
