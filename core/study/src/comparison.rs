//! Solvers against the reference, from start to end. They run one after another, so that none
//! slows another's clock.

use forcelab_sdk::Shape;
use forcelab_session::{Ending, Launch, Launcher, Worker, check_length};
use forcelab_sim::{Description, Failure, Frame, SolverChoice, labels};
use forcelab_wording::{Problem, problem, text};

use crate::schedule::{Visit, schedule};
use crate::snapshot::Snapshot;
use crate::sweep::Course;
use crate::{Entrant, Reference, Scoreboard, Sweep, Track, Watcher, of_solver};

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
}

/// The result.
pub struct Comparison {
    /// The lab.
    pub description: Description,
    /// How long the runs were, in s.
    pub time: f64,
    /// How each solver did at its own step.
    pub board: Scoreboard,
    /// The two runs of the reference.
    pub reference_runs: [SolverChoice; 2],
    /// The course of the better of those.
    pub(crate) reference_track: Track,
    /// Each entrant's paths and distances.
    pub tracks: Vec<Track>,
    /// Each entrant's runs at many steps, if those were asked for.
    pub sweeps: Vec<Sweep>,
    /// Whether the engine divides long steps in this lab, as it does for joints and for solids with edges.
    pub(crate) divides_steps: bool,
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
            board: Scoreboard { reference: Reference::new(&first), entrants: Vec::new() },
            reference_runs: Reference::runs(&description, shortest),
            reference_track: Track::default(),
            tracks: Vec::new(),
            sweeps: Vec::new(),
            divides_steps: !first.joints.is_empty()
                || description.labels.iter().any(|label| label == labels::TENSION)
                || first
                    .moving
                    .iter()
                    .any(|view| !matches!(view.body.shape(), Shape::Point | Shape::Sphere { .. })),
            warnings: first.warnings,
            description,
        };
        // Shares of the work: the reference, each run, and each sweep.
        let (count, shares) = (choices.len() as f64, [4.0, 1.0, if self.sweeps { 12.0 } else { 0.0 }]);
        let mut tell =
            |done: f64, doing: &str| watcher(done / (shares[0] + count * (shares[1] + shares[2])), doing);

        let mut truth = Vec::new();
        let followed = comparison
            .follow_reference(launcher, &self.launch, &mut truth, &mut |done, doing| {
                tell(done * shares[0], doing)
            })
            .await;
        followed.unwrap_or_else(|failure| comparison.board.reference.fail(failure.problem()));
        for ((choice, run), before) in choices.iter().zip(runs).zip((0..).map(f64::from)) {
            comparison
                .enter(choice, run, &truth, &mut |done, doing| tell(shares[0] + before + done, doing))
                .await;
        }

        truth.retain(|snapshot| snapshot.time <= comparison.board.reference.horizon());
        let course =
            Course { launcher, launch: &self.launch, reference: &comparison.board.reference, truth: &truth };
        for (entrant, before) in
            comparison.board.entrants.iter().zip((0..).map(f64::from)).filter(|_| self.sweeps)
        {
            let mut tell =
                |done: f64, doing: &str| tell(shares[0] + count + (before + done) * shares[2], doing);
            comparison.sweeps.push(course.sweep(entrant, &mut tell).await);
        }
        Ok(comparison)
    }
}

impl Comparison {
    /// Runs the reference for as long as it is of use, and keeps its snapshots in `truth`.
    async fn follow_reference(
        &mut self,
        launcher: &Launcher,
        launch: &Launch,
        truth: &mut Vec<Snapshot>,
        watcher: Watcher<'_>,
    ) -> Result<(), Failure> {
        let (mut best, _, first) = open(launcher, &launch.on(&self.reference_runs[0])).await?;
        let (mut loose, ..) = open(launcher, &launch.on(&self.reference_runs[1])).await?;
        let (reference, track) = (&mut self.board.reference, &mut self.reference_track);
        track.add(&first);
        for (time, visit) in schedule(self.time) {
            watcher(time / self.time, &text!(the_reference));
            let frame = best.run_to(time, ending(visit)).await?.frame;
            track.add(&frame);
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
            let (mut truth, horizon) = (truth.iter(), self.board.reference.horizon());
            for (time, visit) in schedule(self.time) {
                watcher(time / self.time, &choice.to_string());
                let progress = worker.run_to(time, ending(visit)).await?;
                track.add(&progress.frame);
                let own = progress.frame.warnings.iter().filter(|warning| !first.warnings.contains(warning));
                self.warnings.extend(own.map(|warning| of_solver(choice, warning)));
                let distance =
                    (visit != Visit::Look).then(|| entrant.score(&progress, truth.next())).flatten();
                if let Some(distance) = distance.filter(|_| visit == Visit::Check && time <= horizon) {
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
}

fn ending(visit: Visit) -> Ending {
    if visit == Visit::Look { Ending::Before } else { Ending::Glimpse }
}
