//! Runs forward, turns every velocity round, and runs for as long again. A method that is *time-reversible*
//! retraces its steps to within rounding, however wrong they were.

use forcelab_sdk::Shape;
use forcelab_session::{Between, Ending, Launch, Launcher};
use forcelab_sim::{Action, Command, Failure, Frame, SolverChoice};
use forcelab_wording::text;

use super::pendulum;
use crate::picture::{Curve, Picture, Scale, Style};
use crate::snapshot::Snapshot;

/// A lab is run forward for at most this many of its steps, and for fewer if it has many bodies.
const MOST_STEPS: f64 = 2400.0;

/// The way out and the way back are compared at this many times, or at every step if those are fewer.
const SAMPLES: f64 = 60.0;

/// The reference must come back to within this fraction of how far it went.
const RETURNED: f64 = 1e-10;

/// Where the solvers are run forward and back.
#[derive(Clone, Debug)]
pub struct Route {
    /// Whether it is the lab that is being compared, and not the pendulum.
    pub is_own_lab: bool,
    /// How long the way out is, in s.
    pub time: f64,
    /// How far the lab's true motion goes from its start, in m. It is not measured for the pendulum.
    pub(super) reach: Option<f64>,
    launch: Launch,
}

/// How one solver has come back.
#[derive(Clone, Debug)]
pub struct Reversal {
    /// Times since the turn, each with the distance between the way back and the way out, in m.
    gaps: Vec<[f64; 2]>,
    /// How far it went from its start, in m.
    reach: f64,
    /// Whether its bodies were points or balls that touched nothing, and had no joints.
    is_free: bool,
}

impl Reversal {
    /// How far from its start it has ended, in m.
    pub fn miss(&self) -> f64 {
        self.gaps.last().map_or(0.0, |[_, gap]| *gap)
    }
}

impl Route {
    /// The lab itself, if the reference comes back in it. With friction, a magnetic field or a drive the true
    /// motion does not, and in chaos it does only from a short way. The engine's care of contacts, joints and
    /// turning bodies is not reversible for every method, and would be blamed on the method.
    pub(super) async fn choose(launcher: &Launcher, launch: &Launch) -> Route {
        let reference = SolverChoice::named("reference");
        if let Ok((lab, first)) = launcher.try_out(&launch.on(&reference)).await {
            let steps = (MOST_STEPS * 8.0 / first.moving.len().max(8) as f64).max(16.0);
            for time in [1.0, 0.25].map(|part| part * lab.duration.min(steps * lab.lab_dt)) {
                let route = Route { is_own_lab: true, time, reach: None, launch: launch.without_events() };
                match route.run(launcher, &reference).await {
                    Ok(way) if way.is_free && way.miss() < RETURNED * way.reach => {
                        return Route { reach: Some(way.reach), ..route };
                    }
                    _ => {}
                }
            }
        }
        Route {
            is_own_lab: false,
            time: 10.0,
            reach: None,
            launch: pendulum::launch(&[[1.0, 0.0]], &reference),
        }
    }

    /// The turn comes at the end of a whole step.
    pub(super) async fn run(&self, launcher: &Launcher, solver: &SolverChoice) -> Result<Reversal, Failure> {
        let solver = if self.is_own_lab { solver.clone() } else { solver.with_dt(pendulum::STEP) };
        let mut worker = launcher.start()?;
        let dt = worker.open(&self.launch.on(&solver)).await?.0.dt;
        let steps = (self.time / dt).round().max(1.0);
        let (turn, count) = (steps * dt, steps.min(SAMPLES));
        let out: Vec<f64> =
            (0..count as u32).map(|sample| (steps * f64::from(sample) / count).round() * dt).collect();
        let times = out.iter().copied().chain(out.iter().rev().map(|time| 2.0 * turn - time)).collect();
        let (commands, mut seen) = (vec![Command { time: turn, action: Action::Reverse }], Vec::new());
        let mut is_free = true;
        let mut note = |frame: Frame| {
            is_free &= frame.contacts.is_empty()
                && frame.joints.is_empty()
                && frame.statistics.impacts == 0
                && frame
                    .moving
                    .iter()
                    .all(|view| matches!(view.body.shape(), Shape::Point | Shape::Sphere { .. }));
            seen.push(Snapshot::of(&frame));
        };
        worker.run_with(commands, 2.0 * turn, Ending::Before, Between::At(times), &mut note).await?;

        let (out, back) = seen.split_at(seen.len() / 2);
        let gap = |(out, back): (&Snapshot, &Snapshot)| Some([back.time - turn, back.distance(out)?]);
        Ok(Reversal {
            gaps: out.iter().rev().zip(back).filter_map(gap).collect(),
            reach: out.iter().filter_map(|snapshot| snapshot.distance(&out[0])).fold(0.0, f64::max),
            is_free,
        })
    }
}

/// How far some solvers' ways back are from their ways out. Each solver comes with its index.
pub fn picture<'a>(reversals: impl Iterator<Item = (usize, &'a Reversal)>) -> Picture {
    let curves = reversals.map(|(solver, Reversal { gaps, reach, .. })| {
        // A gap of nothing has no logarithm, so it is drawn as the rounding error.
        let points = gaps.iter().map(|[time, gap]| [*time, gap.max(f64::EPSILON * reach / 4.0)]).collect();
        Curve { solver: Some(solver), points, style: Style::Line }
    });
    Picture {
        title: text!(chart_reversal),
        axes: [Scale::linear(text!(axis_time_back), None), Scale::logarithmic(text!(axis_distance))],
        curves: curves.collect(),
    }
}
