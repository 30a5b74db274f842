//! Finds what is wrong with an assignment, before any student's work is run.

use std::collections::{HashMap, HashSet};

use forcelab_wording::{Problem, problem};

use super::{Assignment, Check, Formula, GRADEBOOK_COLUMNS, Kind, Test};
use crate::{Document, Place, Spanned, formula, suggest};

type Checked = Result<(), Problem>;

/// The names that a scene gives itself.
struct Names {
    sliders: Vec<String>,
    readouts: Vec<String>,
}

impl Assignment {
    pub(super) fn check(&self) -> Checked {
        let file = &self.file;
        let needs_a_name = matches!(self.kind(), Kind::Lab | Kind::Force);
        self.require(
            file.plugin.is_some() || !needs_a_name,
            file.kind.place,
            problem!(assignment_needs_plugin),
        )?;
        for (name, version) in &file.crates.0 {
            let has_only = |text: &str, signs: &str| {
                !text.is_empty()
                    && text.chars().all(|sign| sign.is_ascii_alphanumeric() || signs.contains(sign))
            };
            self.require(
                has_only(name, "-_")
                    && has_only(version, ".=^~*-+")
                    && !version.starts_with(char::is_alphabetic),
                name.place.to(version.place),
                problem!(not_a_crate),
            )?;
        }
        let whole =
            |number: &Option<Spanned<u32>>| number.as_ref().map(|number| (f64::from(**number), number.place));
        let seconds = file.seconds.as_ref().map(|seconds| (**seconds, seconds.place));
        for (given, [low, high]) in [
            (whole(&file.trials), [1.0, 100.0]),
            (seconds, [0.1, 3600.0]),
            (whole(&file.megabytes), [100.0, 1e6]),
        ] {
            let Some((value, place)) = given else { continue };
            self.require((low..=high).contains(&value), place, problem!(out_of_range, low, high))?;
        }
        self.require(
            !self.checks().is_empty() || !file.withheld.0.is_empty(),
            file.checks.place,
            problem!(no_checks),
        )?;
        let mut scenes = HashMap::new();
        for (name, scene) in &file.scenes.0 {
            // Only a message needs the lines before the scene, so they are put in only for one.
            let names = self.names_in(name, self.source.text_at(scene.place));
            scenes.insert(name.as_str(), names.or_else(|_| self.names_in(name, &self.text_in_place(scene)))?);
        }
        let mut seen = HashSet::new();
        for check @ Check { name, .. } in self.checks() {
            self.require(seen.insert(name.as_str()), name.place, problem!(check_name_twice))?;
            self.require(
                !GRADEBOOK_COLUMNS.contains(&name.as_str()),
                name.place,
                problem!(check_name_is_column),
            )?;
            self.check_one(check, &scenes)?;
        }
        Ok(())
    }

    fn require(&self, holds: bool, place: Place, problem: Problem) -> Checked {
        if holds { Ok(()) } else { Err(self.locate(place, problem)) }
    }

    /// Checks a scene, and finds its names, unless a lab plugin may add its own.
    fn names_in(&self, scene: &Spanned<String>, text: &str) -> Result<Option<Names>, Problem> {
        let document = Document::read(self.name(), text)?;
        let sliders = document.slider_defaults()?;
        let blueprint = document.build(&sliders, None)?;

        let is_used = match self.kind() {
            Kind::Lab => document.plugin().map(|name| name.as_str()) == self.plugin(),
            Kind::Force => blueprint.laws.iter().any(
                |law| matches!(&law.kind, crate::LawKind::Plugin { name, .. } if Some(name.as_str()) == self.plugin()),
            ),
            _ => true,
        };
        let plugin = self.plugin().unwrap_or_default();
        let problem = match self.kind() {
            Kind::Lab => problem!(scene_without_lab, plugin),
            _ => problem!(scene_without_force, plugin),
        };
        self.require(is_used, scene.place, problem)?;

        let sliders = sliders.into_iter().map(|(name, _)| name).collect();
        let readouts = blueprint.readouts.iter().map(|readout| readout.name.value.clone()).collect();
        Ok(document.plugin().is_none().then_some(Names { sliders, readouts }))
    }

    fn check_one(&self, check: &Check, scenes: &HashMap<&str, Option<Names>>) -> Checked {
        let Check { name, points, time, .. } = check;
        self.require(points.is_finite() && **points >= 0.0, points.place, problem!(negative_points))?;
        time.iter().try_for_each(|time| {
            self.require(time.is_finite() && **time >= 0.0, time.place, problem!(negative_time))
        })?;
        self.require(!check.expect.is_empty(), name.place, problem!(check_expects_nothing))?;
        let names = match (&check.scene, self.kind()) {
            (Some(scene), Kind::LabFile) => {
                return self.require(false, scene.place, problem!(lab_file_is_own_scene));
            }
            (None, Kind::LabFile) => None,
            (Some(scene), _) => match scenes.get(scene.as_str()) {
                Some(names) => names.as_ref(),
                None => {
                    let suggestion = suggest(scene, self.file.scenes.0.iter().map(|(name, _)| &name.value));
                    return self.require(false, scene.place, problem!(unknown_scene, scene, suggestion));
                }
            },
            (None, _) => {
                return self.require(false, name.place, problem!(check_lacks_scene));
            }
        };
        if let Some(Names { sliders, .. }) = names
            && let Some((setting, _)) = check.set.0.iter().find(|(name, _)| !sliders.contains(name))
        {
            return self.require(
                false,
                setting.place,
                problem!(scene_lacks_slider, suggestion = suggest(setting, sliders)),
            );
        }
        check.tests().try_for_each(|test| self.check_test(test))?;
        check.formulas().iter().try_for_each(|(formula, local)| self.check_formula(formula, names, local))
    }

    fn check_test(&self, test: &Spanned<Test>) -> Checked {
        let needs = |holds: bool, problem| self.require(holds, test.place, problem);
        let within = match &test.value {
            Test::Order { within, .. } => *within,
            Test::Conserves { within, .. } | Test::Follows { within, .. } => Some(*within),
            Test::Force { own, each, within, .. } | Test::Potential { own, each, within, .. } => {
                needs(own.is_some() || each.is_some(), problem!(test_lacks_formula))?;
                *within
            }
            Test::Value { is, within, at_least, at_most, .. } => {
                needs([is, at_least, at_most].iter().any(|it| it.is_some()), problem!(value_is_unbounded))?;
                *within
            }
        };
        let is_solver = matches!(self.kind(), Kind::Integrator | Kind::Backend);
        let wants_a_reference = matches!(test.value, Test::Order { .. } | Test::Follows { .. });
        needs(is_solver || !wants_a_reference, problem!(reference_needs_solver))?;
        needs(within.is_none_or(|within| within > 0.0 && within.is_finite()), problem!(within_not_positive))
    }

    /// Only a simulation can say which other names there are, so the grader checks those.
    fn check_formula(&self, written: &Formula, names: Option<&Names>, local: &[&str]) -> Checked {
        let broken = |fault: Problem| self.locate(written.place, problem!(formula_broken, fault));
        let formula = formula::Formula::parse(&written.to_string()).map_err(broken)?;
        let is_taken = |name: &String| {
            names.is_some_and(|names| names.sliders.contains(name) || names.readouts.contains(name))
        };
        match formula.variables().iter().find(|name| local.contains(&name.as_str()) && is_taken(name)) {
            Some(name) => Err(broken(problem!(name_is_quantity, name))),
            None => Ok(()),
        }
    }
}
