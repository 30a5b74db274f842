//! Everything that can be chosen by name: labs, forces and solvers.

use std::cell::RefCell;
use std::rc::Rc;

use forcelab_engine::geometry::{Touch, touches};
use forcelab_engine::{Engine, integrators};
use forcelab_labfile::suggest;
use forcelab_rapier::Rapier;
use forcelab_sdk::{Backend, Body, Contact, Force, Info, Integrator, Lab};
use forcelab_wording::{Language, Message, Problem, Translations, message, problem};

use crate::Failure;

/// The names that no plugin may give its solver: the built-in ones of release 0.1. The list never
/// grows. A solver that is built in later yields to a plugin of its name, which may be older.
pub const RESERVED_SOLVERS: [&str; 10] = [
    "rapier",
    "euler",
    "symplectic-euler",
    "backward-euler",
    "midpoint",
    "verlet",
    "rk4",
    "yoshida4",
    "dopri5",
    "reference",
];

type Make<T> = Rc<dyn Fn() -> Result<Box<T>, Failure>>;

/// Makes instances of one plugin.
#[derive(Clone)]
#[expect(missing_docs, reason = "one for each of the SDK's traits")]
pub enum Maker {
    Lab(Make<dyn Lab>),
    Force(Make<dyn Force>),
    Integrator(Make<dyn Integrator>),
    Backend(Make<dyn Backend>),
}

impl Maker {
    /// The word for this kind of plugin.
    pub fn kind(&self) -> &'static str {
        match self {
            Maker::Lab(_) => "lab",
            Maker::Force(_) => "force",
            Maker::Integrator(_) => "integrator",
            Maker::Backend(_) => "backend",
        }
    }
}

/// Where a plugin's crash is noted. Forces and integrators have no way to return an error, so
/// the step runs out with that plugin doing nothing, and the simulation then looks here.
#[derive(Clone, Default)]
pub struct Faults(Rc<RefCell<Option<Problem>>>);

impl Faults {
    /// Notes a crash, unless an earlier one is waiting.
    pub fn report(&self, problem: Problem) {
        self.0.borrow_mut().get_or_insert(problem);
    }

    /// Fails with the crash that was noted, if there was one.
    pub fn check(&self) -> Result<(), Failure> {
        self.0.take().map_or(Ok(()), |problem| Err(Failure::Run(problem)))
    }
}

/// The built-in solvers, and the plugins that have been added.
#[derive(Clone)]
pub struct Catalog {
    labs: Shelf<dyn Lab>,
    forces: Shelf<dyn Force>,
    solvers: Shelf<dyn Backend>,
    faults: Faults,
}

/// The things of one kind.
struct Shelf<T: ?Sized>(Vec<(Info, Make<T>)>);

impl<T: ?Sized> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Shelf(self.0.clone())
    }
}

impl<T: ?Sized> Shelf<T> {
    fn put(&mut self, info: Info, make: Make<T>) {
        self.0.retain(|(known, _)| known.name != info.name);
        self.0.push((info, make));
    }

    fn infos(&self) -> impl Iterator<Item = &Info> {
        self.0.iter().map(|(info, _)| info)
    }

    fn make(&self, kind: Message, name: &str) -> Result<Box<T>, Missing> {
        match self.0.iter().find(|(info, _)| info.name == name) {
            Some((_, make)) => make().map_err(Missing::Broken),
            None => {
                let suggestion = suggest(name, self.infos().map(|info| &info.name));
                Err(Missing::Unknown(problem!(unknown_plugin, kind, name, suggestion)))
            }
        }
    }
}

/// Why a name gave nothing.
pub(crate) enum Missing {
    Unknown(Problem),
    Broken(Failure),
}

impl From<Missing> for Failure {
    fn from(missing: Missing) -> Failure {
        match missing {
            Missing::Unknown(problem) => Failure::Input(problem),
            Missing::Broken(failure) => failure,
        }
    }
}

/// Both backends meet the same rim, because Rapier is lent the engine's geometry for it.
fn ground_contacts(ground: &Body, other: &Body, margin: f64) -> Vec<(u32, Contact)> {
    let contact = |Touch { point, normal, gap, feature }| {
        (feature, Contact { point, normal, depth: -gap, ..Contact::default() })
    };
    touches(&ground.into(), &other.into(), margin).into_iter().map(contact).collect()
}

impl Default for Catalog {
    fn default() -> Catalog {
        let mut solvers: Shelf<dyn Backend> = Shelf(Vec::new());
        solvers
            .put(Rapier::new(ground_contacts).info(), Rc::new(|| Ok(Box::new(Rapier::new(ground_contacts)))));
        for make in integrators::ENGINES {
            solvers.put(make().info(), Rc::new(|| Ok(Box::new(make()))));
        }
        Catalog { labs: Shelf(Vec::new()), forces: Shelf(Vec::new()), solvers, faults: Faults::default() }
    }
}

impl Catalog {
    /// Adds a plugin, in place of any earlier one of its kind and name. Returns the name.
    pub fn add(&mut self, maker: Maker) -> Result<String, Failure> {
        let info = match &maker {
            Maker::Lab(make) => make()?.info(),
            Maker::Force(make) => make()?.info(),
            Maker::Integrator(make) => Engine::new(make()?).info(),
            Maker::Backend(make) => make()?.info(),
        };
        crate::parameters::check_declarations(&info)?;
        translations_of(&info)?;
        let name = info.name.clone();
        match maker {
            Maker::Lab(make) => self.labs.put(info, make),
            Maker::Force(make) => self.forces.put(info, make),
            _ if RESERVED_SOLVERS.contains(&name.as_str()) => {
                return Err(Failure::Input(problem!(solver_name_is_taken, name)));
            }
            Maker::Integrator(make) => {
                self.solvers.put(info, Rc::new(move || Ok(Box::new(Engine::new(make()?)))))
            }
            Maker::Backend(make) => self.solvers.put(info, make),
        }
        Ok(name)
    }

    /// Where plugins' crashes are to be noted.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    /// The lab plugins.
    pub fn labs(&self) -> impl Iterator<Item = &Info> {
        self.labs.infos()
    }

    /// The translations for a lab file that uses these `plugins`. The file's own win over theirs.
    pub fn translations(&self, plugins: &[String], own: Translations) -> Result<Translations, Problem> {
        let used = self.forces.infos().chain(self.labs()).filter(|info| plugins.contains(&info.name));
        let mut all = Translations::default();
        for info in self.solvers.infos().chain(used) {
            all.extend(translations_of(info)?);
        }
        all.extend(own);
        Ok(all)
    }

    /// The solvers: Rapier, the engine with each integrator, and then the plugins.
    pub fn solvers(&self) -> impl Iterator<Item = &Info> {
        self.solvers.infos()
    }

    pub(crate) fn lab(&self, name: &str) -> Result<Box<dyn Lab>, Missing> {
        self.labs.make(message!(kind_lab_plugin), name)
    }

    pub(crate) fn force(&self, name: &str) -> Result<Box<dyn Force>, Missing> {
        self.forces.make(message!(kind_force_plugin), name)
    }

    pub(crate) fn solver(&self, name: &str) -> Result<Box<dyn Backend>, Missing> {
        self.solvers.make(message!(kind_solver), name)
    }
}

/// The translations that a plugin carries.
fn translations_of(plugin: &Info) -> Result<Translations, Problem> {
    let mut all = Translations::default();
    for [tag, text, translation] in &plugin.translations {
        let added = Language::new(tag).and_then(|language| all.add(&language, text, translation));
        added.map_err(|problem| problem.within(|cause| message!(cannot_use, name = plugin.name, cause)))?;
    }
    Ok(all)
}
