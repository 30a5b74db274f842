//! Tests of what a solver preserves, each with a number and a picture: `reversal` runs it forward and back,
//! `area` follows a patch of phase space, and `stability` maps where it is stable.

mod area;
mod pendulum;
mod reversal;
mod stability;

use forcelab_session::{Launch, Launcher};
use forcelab_sim::figures::{fixed, plain, significant};
use forcelab_sim::{Failure, SolverChoice};
use forcelab_wording::{Problem, message, text};

pub use self::area::Patch;
pub use self::reversal::{Reversal, Route};
pub use self::stability::Map;
pub(crate) use self::stability::examine;
use crate::table::BLANK;
use crate::{Picture, Watcher};

/// The results of the tests.
#[derive(Clone, Debug)]
pub struct Structure {
    /// The results of each solver.
    pub solvers: Vec<Results>,
    /// Where the solvers were run forward and back.
    pub route: Route,
    /// The patch as it truly moves.
    exact_patch: Option<Patch>,
}

/// One solver's result in each test, or why it has none.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each type says what it is")]
pub struct Results {
    pub choice: SolverChoice,
    pub reversal: Result<Reversal, Problem>,
    pub patch: Result<Patch, Problem>,
    /// The map of stability. An adaptive method has none.
    pub map: Result<Option<Map>, Problem>,
}

impl Results {
    /// Why it has missed a test, if it has.
    pub fn failure(&self) -> Option<&Problem> {
        self.reversal.as_ref().err().or(self.patch.as_ref().err()).or(self.map.as_ref().err())
    }
}

impl Structure {
    /// Tests some solvers. `launch` is the lab in which they are being compared.
    pub async fn of(
        launcher: &Launcher,
        launch: &Launch,
        choices: &[SolverChoice],
        watcher: Watcher<'_>,
    ) -> Structure {
        let launcher = &launcher.quiet();
        watcher(0.0, &text!(the_reference));
        let route = Route::choose(launcher, launch).await;
        let exact_patch = Patch::of(launcher, &SolverChoice::named("reference")).await.ok();
        let mut solvers = Vec::new();
        for choice in choices {
            watcher(
                solvers.len() as f64 / choices.len() as f64,
                &text!(progress_structure, solver = choice.name),
            );
            solvers.push(Results {
                choice: choice.clone(),
                reversal: route.run(launcher, choice).await.map_err(Failure::problem),
                patch: Patch::of(launcher, choice).await.map_err(Failure::problem),
                map: Map::of(launcher, choice).await.map_err(Failure::problem),
            });
        }
        Structure { solvers, route, exact_patch }
    }

    /// A header, and a row for each solver.
    pub fn table(&self) -> Vec<Vec<String>> {
        let limit = |limit: Option<f64>| match limit {
            Some(limit) => significant(limit, 3),
            None => text!(stable_at_least, dt = plain(stability::FURTHEST)),
        };
        let row = |Results { choice, reversal, patch, map }: &Results| {
            let cells = [
                reversal.as_ref().map(|reversal| significant(reversal.miss(), 2)),
                patch.as_ref().map(|patch| fixed(patch.area_ratio(), 6)),
                map.as_ref()
                    .map(|map| map.as_ref().map_or(text!(map_of_adaptive), |map| limit(map.undamped))),
                map.as_ref()
                    .map(|map| map.as_ref().map_or(text!(map_of_adaptive), |map| limit(map.critical))),
            ];
            [choice.to_string()].into_iter().chain(cells.map(|cell| cell.unwrap_or(BLANK.into()))).collect()
        };
        let header = vec![
            text!(heading_solver),
            text!(heading_return),
            text!(heading_area),
            text!(heading_undamped),
            text!(heading_critical),
        ];
        [header].into_iter().chain(self.solvers.iter().map(row)).collect()
    }

    /// What each test does.
    pub fn methods(&self) -> [String; 3] {
        let time = significant(self.route.time, 3);
        let reversal = match self.route.reach {
            Some(reach) => text!(method_of_reversal, time, reach = significant(reach, 2)),
            None => text!(method_of_reversal_on_pendulum, time, dt = pendulum::STEP),
        };
        [
            reversal,
            text!(method_of_area, time = area::TIMES[3], dt = pendulum::STEP),
            text!(method_of_stability),
        ]
    }

    /// For each solver that has missed a test, the first reason.
    pub fn remarks(&self) -> Vec<Problem> {
        let remark = |results: &Results| {
            let (name, why) = (results.choice.to_string(), results.failure()?.clone());
            Some(Problem { remedy: None, place: None, ..why }.within(|cause| {
                match results.reversal.is_err() && self.route.is_own_lab {
                    true => message!(reversal_was_missed, name, cause),
                    false => message!(test_was_missed, name, cause),
                }
            }))
        };
        self.solvers.iter().filter_map(remark).collect()
    }

    /// Each solver that has a result in one test, by its index.
    fn each<'a, T: 'a>(
        &'a self,
        test: fn(&Results) -> &Result<T, Problem>,
    ) -> impl Iterator<Item = (usize, &'a T)> {
        self.solvers
            .iter()
            .enumerate()
            .filter_map(move |(solver, results)| Some((solver, test(results).as_ref().ok()?)))
    }

    /// The pictures of the three tests. The last two are to be shown for [one solver](Picture::only) at a time.
    pub fn pictures(&self) -> [Picture; 3] {
        let patches = self.each(|results| &results.patch).map(|(solver, patch)| (Some(solver), patch));
        [
            reversal::picture(self.each(|results| &results.reversal)),
            area::picture(self.exact_patch.iter().map(|patch| (None, patch)).chain(patches)),
            stability::picture(
                self.each(|results| &results.map).filter_map(|(solver, map)| Some((solver, map.as_ref()?))),
            ),
        ]
    }
}
