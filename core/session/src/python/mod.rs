//! Plugins in Python. This dresses messages to an interpreter as the SDK's traits, as `abi` does for a
//! library's tables. The package in the repository's `python` folder is the other end.
//!
//! - A shell supplies the [`Interpreter`], which has run the [`program`].
//! - Loading a [`Script`] gives a `declaration` of each plugin in it.
//! - `proxies` and `lab` turn each call of a trait into a `message`, which an `instance` sends.

mod declaration;
mod instance;
mod lab;
mod message;
mod outline;
mod proxies;
mod script;

use std::rc::Rc;

use forcelab_sim::{Failure, Faults, Maker};
use forcelab_wording::{Problem, problem};

pub use self::declaration::Declaration;
use self::declaration::Kind;
use self::instance::Instance;
pub use self::message::Interpreter;
pub use self::script::{Script, is_python};

macro_rules! modules {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../python/forcelab/", $name, ".py")))),*]
    };
}

/// The Python text that makes the package `forcelab` importable, so that nothing need be installed.
pub fn program() -> String {
    let [(_, boot), (_, root), modules @ ..] = modules!(
        "_boot",
        "__init__",
        "_checking",
        "_faults",
        "_instances",
        "_interpreter",
        "_messages",
        "_pipe",
        "_pyodide",
        "_shipping",
        "bodies",
        "notebook",
        "plugins",
        "vectors",
        "world"
    );
    let named = modules.into_iter().map(|(name, source)| (format!("forcelab.{name}"), source));
    // JSON's objects and strings are Python's too.
    let sources: serde_json::Value = named.chain([("forcelab".into(), root)]).collect();
    format!("{boot}\ninstall({sources})\n")
}

/// Runs a script, and gives what its plugins declare.
pub(crate) fn load(interpreter: &dyn Interpreter, script: &Script) -> Result<Vec<Declaration>, Failure> {
    let head = serde_json::json!({ "do": "load", "name": script.name, "text": script.text });
    let (answer, _) = message::exchange(interpreter, &head, &[], &mut |_, _| None)?;
    if answer.plugins.is_empty() { Err(problem!(python_has_no_plugin).into()) } else { Ok(answer.plugins) }
}

/// With no interpreter the plugin can be listed, but fails if it is run.
pub(crate) fn maker(
    declared: Declaration,
    interpreter: Option<Rc<dyn Interpreter>>,
    faults: Faults,
) -> Maker {
    let (kind, declared) = (declared.kind, Rc::new(declared));
    let interpreter = interpreter.unwrap_or_else(|| Rc::new(Absent));
    let new = move || Box::new(Instance::new(declared.clone(), interpreter.clone(), faults.clone()));
    match kind {
        Kind::Lab => Maker::Lab(Rc::new(move || Ok(new()))),
        Kind::Force => Maker::Force(Rc::new(move || Ok(new()))),
        Kind::Integrator => Maker::Integrator(Rc::new(move || Ok(new()))),
        Kind::Backend => Maker::Backend(Rc::new(move || Ok(new()))),
    }
}

struct Absent;

impl Interpreter for Absent {
    fn call(&self, _: &[u8], _: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, Problem> {
        Err(problem!(python_is_not_loaded))
    }
}
