//! Solvers against the reference, from start to end. They run one after another, so that none
//! slows another's clock.

use forcelab_session::{Ending, Launch, Launcher, Worker, check_length};
use forcelab_sim::{Description, Failure, Frame, SolverChoice};
use forcelab_wording::{Problem, problem, text};

use crate::rung::Course;
use crate::schedule::{Visit, schedule};
use crate::snapshot::Snapshot;
use crate::structure::Structure;
use crate::{Entrant, Portrait, Reference, Scoreboard, Sweep, Track, Watcher, of_solver};

/// What is compared, unless the user or the lab file says.
const USUAL: [&str; 5] = ["euler", "symplectic-euler", "verlet", "rk4", "rapier"];

/// What to compare.
pub struct Plan {
    /// The lab.
    pub launch: Launch,
    /// The solvers to compare. If there are none, the lab file's solvers are compared, or else the usual
    /// ones.
    pub solvers: Vec<SolverChoice>,
    /// The time to compare up to, in s. With none, it is the lab's duration.
    pub time: Option<f64>,
    /// Whether to vary each solver's step as well.
    pub sweeps: bool,
    /// Whether to test what each solver preserves.
    pub tests_structure: bool,
    /// Whether to find the lab's Poincaré sections.
    pub finds_sections: bool,
}

/// The result of a [`Plan`].
pub struct Comparison {
    /// The lab.
    pub description: Description,
    /// How long the runs were, in s.
    pub time: f64,
    /// How each solver did at its own step.
    pub board: Scoreboard,
    /// The two runs of the reference.
    pub reference_runs: [SolverChoice; 2],
    /// The course of the reference's better run.
    pub(crate) reference_track: Track,
    /// Each entrant's paths and distances.
    pub tracks: Vec<Track>,
    /// Each entrant's runs at many steps, if those were asked for.
    pub sweeps: Vec<Sweep>,
    /// The time up to which the sweeps' costs are compared, in s.
    pub costs_until: f64,
    /// The runs in phase space.
    pub(crate) portrait: Portrait,
    /// What each entrant preserves, if that was asked for.
    pub structure: Option<Structure>,
    /// What the entrants warned of.
    pub warnings: Vec<Problem>,
}

/// A solver's worker, with its step and first frame.
type Opened = (Worker, f64, Frame);

/// Starts a run. A solver that lacks something gives [`Failure::Solver`].
async fn open(launcher: &Launcher, launch: &Launch) -> Result<Opened, Failure> {
    let mut worker = launcher.start()?;
    let (lab, first) = worker.open_at(&launch.without_events(), None).await?;
    Ok((worker, lab.dt, first))
}

/// Refuses a lab that there is no sense in comparing.
pub(crate) fn check_has_solver(lab: &Description) -> Result<(), Failure> {
    let refusal = problem!(nothing_to_compare, title = lab.title);
    if lab.solvers.is_empty() { Err(Failure::Input(refusal)) } else { Ok(()) }
}

impl Plan {
    /// Makes the comparison. A solver that fails is marked, and is no error.
    pub async fn run(&self, launcher: &Launcher, watcher: Watcher<'_>) -> Result<Comparison, Failure> {
        let (description, first) =
            launcher.try_out(&self.launch.on(&SolverChoice::named("reference"))).await?;
        check_has_solver(&description)?;
        let time = self.time.unwrap_or(description.duration);
        if time == 0.0 {
            return Err(Failure::Input(problem!(no_time_to_compare)));
        }
        let choices = [self.solvers.clone(), description.compare.clone()]
            .into_iter()
            .find(|choices| !choices.is_empty());
        let choices = choices.unwrap_or(USUAL.map(SolverChoice::named).to_vec());
        let mut runs = Vec::new();
        for choice in &choices {
            match open(launcher, &self.launch.on(choice)).await {
                Err(wrong @ Failure::Input(_)) => return Err(wrong),
                opened => runs.push(opened),
            }
        }
        runs.iter().flatten().try_for_each(|(_, dt, _)| check_length(time, *dt))?;
        let shortest = runs.iter().flatten().map(|(_, dt, _)| *dt).reduce(f64::min).unwrap_or(description.dt);

        let mut comparison = Comparison {
            time,
            board: Scoreboard {
                reference: Reference::new(&first),
                entrants: Vec::new(),
                has_tree: description.has_tree,
            },
            reference_runs: Reference::runs(&description, shortest),
            reference_track: Track::default(),
            tracks: Vec::new(),
            sweeps: Vec::new(),
            costs_until: 0.0,
            portrait: Portrait::new(&description, &first, choices.len(), usize::MAX),
            structure: None,
            warnings: first.warnings,
            description,
        };
        // Shares of the work: the reference, the runs, the sweeps, the sections, and the tests of structure.
        let has_sections = self.finds_sections && !comparison.description.sections.is_empty();
        let count = choices.len() as f64;
        let share = |is_wanted: bool, share: f64| if is_wanted { share * count } else { 0.0 };
        let shares = [
            4.0,
            count,
            share(self.sweeps, 12.0),
            share(has_sections, 3.0),
            share(self.tests_structure, 2.0),
        ];
        let mut tell = |phase: usize, done: f64, doing: &str| {
            watcher(
                (shares[..phase].iter().sum::<f64>() + done * shares[phase]) / shares.iter().sum::<f64>(),
                doing,
            )
        };

        let mut truth = Vec::new();
        let mut of_reference = |done, doing: &str| tell(0, done, doing);
        let followed = comparison
            .follow_reference(launcher, &self.launch, choices.len(), &mut truth, &mut of_reference)
            .await;
        followed.unwrap_or_else(|failure| comparison.board.reference.fail(failure.problem()));
        truth.retain(|snapshot| snapshot.time <= comparison.board.reference.horizon());
        for ((choice, run), before) in choices.iter().zip(runs).zip((0..).map(f64::from)) {
            comparison
                .enter(choice, run, &truth, &mut |done, doing| tell(1, (before + done) / count, doing))
                .await;
        }
        if self.sweeps {
            let Scoreboard { reference, entrants, .. } = &comparison.board;
            let course = Course { launcher, launch: &self.launch, reference, truth: &truth };
            (comparison.sweeps, comparison.costs_until) = course
                .sweep_all(&comparison.description, entrants, &mut |done, doing| tell(2, done, doing))
                .await;
        }
        if has_sections {
            comparison.find_sections(launcher, &self.launch, &mut |done, doing| tell(3, done, doing)).await;
        }
        if self.tests_structure {
            let mut of_tests = |done, doing: &str| tell(4, done, doing);
            comparison.structure = Some(Structure::of(launcher, &self.launch, &choices, &mut of_tests).await);
        }
        Ok(comparison)
    }
}

impl Comparison {
    /// Runs the reference for as long as it is of use, and keeps its snapshots in `truth`. It is the `run` after the solvers.
    async fn follow_reference(
        &mut self,
        launcher: &Launcher,
        launch: &Launch,
        run: usize,
        truth: &mut Vec<Snapshot>,
        watcher: Watcher<'_>,
    ) -> Result<(), Failure> {
        let (mut best, _, first) = open(launcher, &launch.on(&self.reference_runs[0])).await?;
        let (mut loose, ..) = open(launcher, &launch.on(&self.reference_runs[1])).await?;
        let (reference, track) = (&mut self.board.reference, &mut self.reference_track);
        track.add(&first);
        self.portrait.add(run, &first);
        for (time, visit) in schedule(self.time) {
            watcher(time / self.time, &text!(the_reference));
            let frame = best.run_to(time, ending(visit)).await?.frame;
            if track.add(&frame) {
                self.portrait.add(run, &frame);
            }
            if visit == Visit::Look {
                reference.survey(&frame);
                continue;
            }
            let doubt = reference.check(&frame, &loose.run_to(frame.time, Ending::Glimpse).await?.frame);
            track.distances.extend(doubt.filter(|_| visit == Visit::Check).map(|doubt| [frame.time, doubt]));
            truth.push(Snapshot::of(&frame));
            if reference.is_over() {
                break;
            }
        }
        Ok(())
    }

    async fn enter(
        &mut self,
        choice: &SolverChoice,
        run: Result<Opened, Failure>,
        truth: &[Snapshot],
        watcher: Watcher<'_>,
    ) {
        let (mut entrant, mut track) = (Entrant::new(choice, 0.0), Track::default());
        let follow = async {
            let (mut worker, dt, first) = run?;
            entrant.dt = dt;
            track.add(&first);
            track.energy_errors.push([0.0; 2]);
            self.portrait.add(self.tracks.len(), &first);
            let mut truth = truth.iter();
            for (time, visit) in schedule(self.time) {
                watcher(time / self.time, &choice.to_string());
                let progress = worker.run_to(time, ending(visit)).await?;
                let (frame, truth) =
                    (&progress.frame, (visit != Visit::Look).then(|| truth.next()).flatten());
                if track.add(frame) {
                    self.portrait.add(self.tracks.len(), frame);
                    let error =
                        self.board.reference.energy_error(frame, truth.map(|truth| truth.energy_change));
                    // The even checks may fall in step with the motion, and would then draw a drift that is not there.
                    let is_wanted =
                        visit != Visit::Check || self.board.reference.energy_error(frame, None).is_none();
                    track.energy_errors.extend(error.filter(|_| is_wanted).map(|error| [frame.time, error]));
                }
                let own = frame.warnings.iter().filter(|warning| !first.warnings.contains(warning));
                self.warnings.extend(own.map(|warning| of_solver(choice, warning)));
                entrant.charge(&progress);
                let distance = (visit != Visit::Look).then(|| entrant.score(frame, truth)).flatten();
                if let Some(distance) = distance.filter(|_| visit == Visit::Check) {
                    entrant.checks.add(time, distance);
                    track.distances.push([time, distance]);
                }
            }
            Ok(())
        };
        entrant.failure = follow.await.err().map(Failure::problem);
        self.board.entrants.push(entrant);
        self.tracks.push(track);
    }

    /// Runs each solver once more with its events, whose timing would have slowed the run that was scored. The
    /// reference goes on past its horizon, because a section shows where a motion can go, and not when.
    async fn find_sections(&mut self, launcher: &Launcher, launch: &Launch, watcher: Watcher<'_>) {
        const SLICES: u32 = 100;
        let solvers = self.board.entrants.iter().map(|entrant| &entrant.choice);
        let choices: Vec<_> = solvers.chain(&self.reference_runs[..1]).collect();
        for (run, choice) in choices.iter().enumerate() {
            let Ok(mut worker) = launcher.start() else { continue };
            let mut is_running = worker.open(&launch.on(choice).with_sections()).await.is_ok();
            for done in (1..=SLICES).map(|slice| f64::from(slice) / f64::from(SLICES)) {
                if is_running {
                    watcher((run as f64 + done) / choices.len() as f64, &choice.to_string());
                    // The scoreboard already tells of a run that stops.
                    let progress = worker.run_to(done * self.time, Ending::Before).await;
                    is_running =
                        progress.map(|it| self.portrait.add_crossings(run, &it.frame.events)).is_ok();
                }
            }
        }
    }
}

fn ending(visit: Visit) -> Ending {
    if visit == Visit::Look { Ending::Before } else { Ending::Glimpse }
}
