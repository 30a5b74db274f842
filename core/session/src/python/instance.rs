//! One live instance of a plugin in Python.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use forcelab_sdk::{Body, Params, Value};
use forcelab_sim::Faults;
use forcelab_wording::{Problem, message};
use serde::Serialize;
use serde_json::{Map, json};

use super::declaration::Declaration;
use super::message::{Answer, Interpreter, Serve, exchange, garbled};
use super::outline::Outline;

pub struct Instance {
    pub declared: Rc<Declaration>,
    /// An integrator's parameters, which do not come with each of its steps.
    pub params: Params,
    /// Whether an integrator's next step comes with the acceleration at its start.
    pub is_primed: Cell<bool>,
    interpreter: Rc<dyn Interpreter>,
    number: u32,
    faults: Faults,
    /// The parameters and the bodies that Python has.
    sent: RefCell<(Option<Params>, Vec<Outline>)>,
    /// After a fault, Python is not called again.
    fault: RefCell<Option<Problem>>,
}

/// A call of one of the plugin's methods.
pub struct Call<'a> {
    pub method: &'static str,
    pub params: &'a Params,
    pub bodies: &'a [Body],
    pub numbers: Vec<f64>,
    /// Any further fields of the head.
    pub fields: Map<String, serde_json::Value>,
}

/// A call that is ready to be sent, and so no longer borrows the bodies.
#[derive(Serialize)]
pub struct Request {
    #[serde(rename = "do")]
    method: &'static str,
    plugin: usize,
    instance: u32,
    #[serde(skip)]
    numbers: Vec<f64>,
    #[serde(flatten)]
    fields: Map<String, serde_json::Value>,
}

impl Instance {
    pub fn new(declared: Rc<Declaration>, interpreter: Rc<dyn Interpreter>, faults: Faults) -> Instance {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let (number, (params, is_primed, sent, fault)) =
            (COUNT.fetch_add(1, Ordering::Relaxed), Default::default());
        Instance { declared, params, is_primed, interpreter, number, faults, sent, fault }
    }

    pub fn has(&self, method: &str) -> bool {
        self.declared.methods.iter().any(|own| own == method)
    }

    /// Adds the parameters and the bodies' outlines to a call, unless Python has them already.
    pub fn request(&self, Call { method, params, bodies, numbers, mut fields }: Call) -> Request {
        let (sent_params, outlines) = &mut *self.sent.borrow_mut();
        if !sent_params.replace(params.clone()).is_some_and(|sent| sent.is_clone_of(params)) {
            let entry = |(name, value): &(String, Value)| match value {
                Value::Number(number) => (name.clone(), json!(number)),
                Value::Text(text) => (name.clone(), json!(text)),
            };
            fields.insert("parameters".into(), params.entries().iter().map(entry).collect());
        }
        let is_same = |(body, sent): (&Body, &Outline)| Outline::of(body) == *sent;
        if bodies.len() != outlines.len() || !bodies.iter().zip(&*outlines).all(is_same) {
            *outlines = bodies.iter().map(Outline::of).collect();
            fields.insert("bodies".into(), json!(outlines));
        }
        Request { method, plugin: self.declared.index, instance: self.number, numbers, fields }
    }

    /// Has the next call carry every outline, because a lab has changed Python's list of bodies.
    pub fn forget_bodies(&self) {
        self.sent.borrow_mut().1.clear();
    }

    /// Sends a request, and gives its answer to `take`, which gives nothing if the answer does not fit. Any fault
    /// is noted among the simulation's faults, which it looks at before it uses a result.
    pub fn send<T>(
        &self,
        request: Request,
        serve: Serve,
        take: impl FnOnce(Answer, &[f64]) -> Option<T>,
    ) -> Option<T> {
        let earlier = self.fault.borrow().clone();
        let outcome = earlier.map_or(Ok(()), Err).and_then(|()| {
            exchange(&*self.interpreter, &request, &request.numbers, serve)
                .and_then(|(answer, numbers)| take(answer, &numbers).ok_or_else(garbled))
                .map_err(|problem| self.own(problem))
        });
        outcome.map_err(|problem| self.faults.report(self.fault.borrow_mut().insert(problem).clone())).ok()
    }

    /// Notes a fault that is found on this side.
    pub fn fail(&self, problem: Problem) {
        self.faults.report(self.own(problem));
    }

    fn own(&self, problem: Problem) -> Problem {
        problem.within(|error| message!(plugin_failed, plugin = self.declared.name, error))
    }
}
