//! The plugins that have been loaded, and the labs that can be opened with them.

use std::path::Path;
use std::rc::Rc;

use forcelab_labfile::{Document, suggest};
use forcelab_sdk::abi::EntryFunction;
use forcelab_sim::{Catalog, Failure, Maker};
use forcelab_wording::{Problem, problem};

use crate::python::{Declaration, Interpreter, Script};
use crate::{LabEntry, LabSource, Listing, PluginEntry, Shelf, abi, labs, python, reserved};

/// A hash of the sources that decide a run's result. The build script works it out.
const BUILD: u64 = include!(concat!(env!("OUT_DIR"), "/build.rs"));

/// The plugins of a session.
#[derive(Default)]
pub struct Plugins {
    /// Why any installed libraries had to be passed over.
    pub warnings: Vec<Problem>,
    pub(crate) catalog: Catalog,
    /// Each plugin, and whether it is one of the bundled ones.
    loaded: Vec<(PluginEntry, bool)>,
    /// What the plugins in Python have declared.
    declared: Vec<Declaration>,
}

impl Plugins {
    /// Adds the plugins behind an entry point, which is in the library at `path` or else linked in. A
    /// plugin replaces any earlier one of its kind and name.
    pub fn add(
        &mut self,
        entry: EntryFunction,
        path: Option<&Path>,
        is_bundled: bool,
    ) -> Result<(), Failure> {
        let makers = abi::makers(entry, self.catalog.faults())?;
        makers.into_iter().try_for_each(|maker| self.add_one(maker, path, is_bundled))
    }

    /// Adds the plugins of the script at `path`. With no interpreter they are those that it is known to declare,
    /// which can then be listed but not run.
    pub fn add_script(
        &mut self,
        script: &Script,
        path: &Path,
        interpreter: Option<Rc<dyn Interpreter>>,
    ) -> Result<(), Failure> {
        let loaded =
            interpreter.as_deref().map(|interpreter| python::load(interpreter, script)).transpose()?;
        for plugin in loaded.unwrap_or_else(|| script.declared.clone()) {
            self.declared.push(plugin.clone());
            let maker = python::maker(plugin, interpreter.clone(), self.catalog.faults().clone());
            self.add_one(maker, Some(path), false)?;
        }
        Ok(())
    }

    fn add_one(&mut self, maker: Maker, path: Option<&Path>, is_bundled: bool) -> Result<(), Failure> {
        let (kind, name) = (maker.kind().to_string(), self.catalog.add(maker)?);
        self.loaded.retain(|(known, _)| (&known.name, &known.kind) != (&name, &kind));
        let path = path.map(|path| path.display().to_string());
        self.loaded.push((PluginEntry { name, kind, path }, is_bundled));
        Ok(())
    }

    /// Reads a lab's file. A file that names a plugin builds on the bundled lab of that name.
    pub(crate) fn document(&self, lab: &LabSource) -> Result<Document, Failure> {
        let name = match lab {
            LabSource::File { name, text, .. } => {
                let document = Document::read(name, text)?;
                let plugin = document.plugin().filter(|name| !self.replaces_lab(name));
                let base = plugin.and_then(|name| labs::bundled(name)).transpose()?;
                return Ok(document.built_on(base));
            }
            LabSource::Named(name) | LabSource::Plugin(name) => name,
        };
        if let (LabSource::Named(_), Some(document)) = (lab, labs::bundled(name)) {
            Ok(document?)
        } else if self.catalog.labs().any(|lab| lab.name == *name) {
            Ok(Document::read(&format!("{name}.ron"), &lab.text())?)
        } else {
            Err(problem!(unknown_lab, suggestion = suggest(name, self.lab_names()), name).into())
        }
    }

    /// Lists everything that can be chosen by name.
    pub(crate) fn listing(&self, fingerprint: fn(&Path) -> u64) -> Result<Listing, Failure> {
        let mut labs: Vec<_> =
            self.lab_names().into_iter().map(|name| self.lab_entry(name)).collect::<Result<_, _>>()?;
        // The lessons are numbered, and the tenth comes after the ninth.
        let number = |lab: &LabEntry| lab.name.split('-').find_map(|part| part.parse::<u32>().ok());
        labs.sort_by_key(|lab| (lab.shelf, number(lab).filter(|_| lab.shelf == Shelf::Lessons)));
        // A bundled plugin is built from the same sources, whether it is a library or linked in.
        let builds = self.loaded.iter().map(|(plugin, is_bundled)| {
            let own = plugin.path.as_ref().filter(|_| !is_bundled);
            (plugin.name.clone(), own.map_or(BUILD, |path| fingerprint(path.as_ref())))
        });
        Ok(Listing {
            labs,
            solvers: self.catalog.solvers().map(Into::into).collect(),
            plugins: self.loaded.iter().map(|(plugin, _)| plugin.clone()).collect(),
            builds: [(String::new(), BUILD)].into_iter().chain(builds).collect(),
            warnings: self.warnings.clone(),
            declared: self.declared.clone(),
        })
    }

    fn lab_entry(&self, name: String) -> Result<LabEntry, Failure> {
        let source =
            if self.replaces_lab(&name) { LabSource::Plugin } else { LabSource::Named }(name.clone());
        let document = self.document(&source)?;
        let plugin =
            self.catalog.labs().find(|lab| document.plugin().is_some_and(|plugin| plugin.value == lab.name));
        let title = document.title().or(plugin.map(|lab| lab.title.as_str())).unwrap_or(&name).to_string();
        let summary = document.summary().or(plugin.map(|lab| lab.summary.as_str())).unwrap_or("").to_string();
        let shelf = match plugin {
            _ if !document.compare()?.is_empty() => Shelf::Comparisons,
            Some(_) => Shelf::Plugins,
            None if name.starts_with("lesson-") => Shelf::Lessons,
            None => Shelf::Classics,
        };
        let plugins = Vec::from_iter(plugin.map(|plugin| plugin.name.clone()));
        let translations = self.catalog.translations(&plugins, document.translations()?)?;
        let translations = translations.only_of([&*title, &summary, document.topic().unwrap_or_default()]);
        Ok(LabEntry { name, source, title, summary, shelf, translations })
    }

    /// The bundled labs come first, and then the lab plugins that have no file.
    fn lab_names(&self) -> Vec<String> {
        let mut names: Vec<_> = labs::bundled_names().collect();
        names.sort();
        let others = self.catalog.labs().map(|lab| lab.name.clone()).filter(|name| !names.contains(name));
        [names.clone(), others.collect()].concat()
    }

    /// Whether the user has a lab plugin to which a bundled lab of this name yields.
    fn replaces_lab(&self, name: &str) -> bool {
        let is_users = |(plugin, is_bundled): &(PluginEntry, bool)| {
            !is_bundled && plugin.kind == "lab" && plugin.name == name
        };
        !reserved::is_lab(name) && self.loaded.iter().any(is_users)
    }
}
