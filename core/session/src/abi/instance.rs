//! One live instance of a plugin.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use forcelab_sdk::abi::{Growing, Opaque, Outcome, Plugin, RawInfo, RawParameter, RawValue, Slice};
use forcelab_sdk::{Info, Parameter, ParameterKind, Params, Result};
use forcelab_sim::{Failure, Faults};
use forcelab_wording::{problem, text};

/// The refusal of a plugin whose tables make no sense.
pub fn malformed() -> Failure {
    Failure::Input(problem!(plugin_tables_short))
}

pub struct Instance {
    pub info: Info,
    plugin: Rc<Plugin>,
    handle: Opaque,
    faults: Faults,
    /// The values that the plugin was last given.
    params: RefCell<Option<Params>>,
    panicked: Cell<bool>,
}

impl Instance {
    pub fn new(plugin: Rc<Plugin>, faults: Faults) -> Result<Instance, Failure> {
        let (mut handle, mut info) = (std::ptr::null_mut(), std::ptr::null());
        // SAFETY: see the note in `abi`.
        let info = unsafe {
            let outcome = (plugin.create)(&mut handle, &mut info);
            if outcome.status != Outcome::DONE {
                return Err(Failure::Run(problem!(plugin_failed_to_start, cause = outcome.message.read())));
            }
            RawInfo::copy_from(info).and_then(|info| read_info(&info))
        };
        let info = info.ok_or_else(malformed)?;
        Ok(Instance { info, plugin, handle, faults, params: RefCell::new(None), panicked: Cell::new(false) })
    }

    /// Calls into the plugin, unless it has panicked. A panic is noted among the faults, and
    /// an error that the plugin returns is returned.
    #[inline]
    pub fn call(&self, doing: &str, call: impl FnOnce(Opaque) -> Outcome) -> Result {
        if self.panicked.get() {
            return Err(text!(plugin_has_crashed).into());
        }
        let outcome = call(self.handle);
        if outcome.status == Outcome::DONE { Ok(()) } else { self.fail(doing, &outcome) }
    }

    #[cold]
    fn fail(&self, doing: &str, outcome: &Outcome) -> Result {
        // SAFETY: see the note in `abi`.
        let message = unsafe { outcome.message.read() };
        if outcome.status != Outcome::REFUSED {
            self.panicked.set(true);
            self.faults.report(problem!(plugin_panicked, plugin = self.info.name, doing, message));
        }
        Err(message.into())
    }

    /// Brings the plugin's parameters up to date, and then calls it.
    #[inline]
    pub fn call_with(&self, params: &Params, doing: &str, call: impl FnOnce(Opaque) -> Outcome) -> Result {
        self.set_params(params)?;
        self.call(doing, call)
    }

    /// Sends the parameters, unless the plugin has these already.
    #[inline]
    pub fn set_params(&self, params: &Params) -> Result {
        let has_them = self.params.borrow().as_ref().is_some_and(|sent| sent.is_clone_of(params));
        if has_them { Ok(()) } else { self.send(params) }
    }

    #[cold]
    fn send(&self, params: &Params) -> Result {
        let values: Vec<_> =
            params.entries().iter().map(|(name, value)| RawValue::new(name, value)).collect();
        // SAFETY: see the note in `abi`.
        self.call("set_params", |handle| unsafe { (self.plugin.set_params)(handle, Slice::new(&values)) })?;
        self.params.replace(Some(params.clone()));
        Ok(())
    }

    /// Keeps an error as the plugin's fault, for a caller that cannot take an error.
    #[inline]
    pub fn insist(&self, result: Result) {
        if let Err(error) = result {
            self.faults.report(problem!(plugin_failed, plugin = self.info.name, error = error.to_string()));
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: `create` made this handle, and it is not used again.
        unsafe { (self.plugin.destroy)(self.handle) }
    }
}

/// Copies a plugin's description, unless it has a kind of parameter that this version does not know.
unsafe fn read_info(raw: &RawInfo) -> Option<Info> {
    // SAFETY: see the note in `abi`.
    unsafe {
        let mut info = Info::new(&raw.name.read()).supports(raw.supports);
        (info.title, info.summary, info.notes) = (raw.title.read(), raw.summary.read(), raw.notes.read());
        info.without_solver = raw.without_solver;
        for parameter in raw.parameters.get() {
            info = info.parameter(read_parameter(parameter)?);
        }
        for [name, keys, help] in raw.keys.get() {
            info = info.key(&name.read(), &keys.read(), &help.read());
        }
        for [name, unit] in raw.readouts.get() {
            info = info.readout(&name.read(), &unit.read());
        }
        for force in raw.forces.get() {
            info = info.force(&force.name.read(), force.depends);
        }
        for [language, text, translation] in raw.translations.get() {
            info = info.translations(&language.read(), &[(&text.read(), &translation.read())]);
        }
        Some(info)
    }
}

unsafe fn read_parameter(raw: &RawParameter) -> Option<Parameter> {
    let [low, high] = raw.range;
    // SAFETY: see the note in `abi`.
    unsafe {
        let kind = match raw.kind {
            RawParameter::NUMBER => ParameterKind::Number(low..=high),
            RawParameter::INTEGER => ParameterKind::Integer(low as i32..=high as i32),
            RawParameter::SWITCH => ParameterKind::Switch,
            RawParameter::CHOICE => {
                ParameterKind::Choice(raw.choices.get().iter().map(|choice| choice.read()).collect())
            }
            RawParameter::TEXT => ParameterKind::Text,
            RawParameter::FILE => ParameterKind::File,
            _ => return None,
        };
        let (name, default) = raw.value.read();
        let mut parameter = Parameter::new(&name, kind, default);
        (parameter.unit, parameter.help, parameter.restarts) =
            (raw.unit.read(), raw.help.read(), raw.restarts);
        Some(parameter)
    }
}
