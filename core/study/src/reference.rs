//! The reference, which is checked and not trusted.
//!
//! It is run twice: at its best, and with a looser tolerance and a longer step. The distance
//! between the two runs is its *doubt*. Chaos makes that grow without limit, and so do contacts
//! that have no single answer. Once it is too large to judge by, there is no reference.

use std::collections::BTreeMap;

use forcelab_engine::geometry::Bounds;
use forcelab_sim::{Description, Frame, SolverChoice};
use forcelab_wording::Problem;

use crate::drift::Drifts;
use crate::peaks::Peaks;
use crate::snapshot::{Identity, Place, Snapshot, identity};

/// A solver has left the reference when it is this fraction of the motion's extent away.
pub const DIVERGED: f64 = 0.01;

/// The reference ends when its doubt is this fraction of the extent.
const DOUBTFUL: f64 = DIVERGED / 10.0;

/// The tolerance of the second run: 10,000 times that of the first.
const LOOSE: &str = "1e-11";

/// The bits of each velocity that the second run keeps in free flight. There both runs may be exact but for
/// rounding, and two errors of one size can agree by chance, which would hide them both.
const COARSE: &str = "44";

/// What is known of the true motion, and how well.
#[derive(Clone, Debug)]
pub struct Reference {
    /// When the comparison began, and the time of the latest check, in s.
    pub span: [f64; 2],
    /// Why its runs were stopped, if not because they parted.
    pub failure: Option<Problem>,
    /// Whether any of its bodies have touched.
    pub(crate) has_touched: bool,
    pub(crate) drifts: Drifts,
    /// The space that its bodies have moved in.
    pub(crate) room: Bounds,
    is_over: bool,
    /// How many impacts there had been before it began.
    first_impacts: u64,
    doubts: Peaks,
    /// The space that each body that is still there has moved in.
    paths: BTreeMap<Identity, Bounds>,
    /// The longest diagonal of any body's space.
    motion: f64,
    /// The least width of a moving body, and the diagonal of the scene at the start.
    grain: f64,
    size: f64,
}

fn diagonal(bounds: &Bounds) -> f64 {
    if bounds.high >= bounds.low { (bounds.high - bounds.low).norm() } else { 0.0 }
}

impl Reference {
    /// Its two runs, the better first, for judging solvers whose shortest step is `dt`.
    ///
    /// Free flight is as good at any step. But contact is solved step by step, so where there may
    /// be any, the reference must take shorter steps than the solvers that it judges.
    pub fn runs(lab: &Description, dt: f64) -> [SolverChoice; 2] {
        let steps = if lab.may_jolt {
            [dt / 4.0, dt / 2.0]
        } else {
            [4.0, 7.0].map(|times| times * dt.max(lab.lab_dt))
        };
        let best = SolverChoice::named("reference");
        let mut loose = SolverChoice { options: vec![("tolerance".into(), LOOSE.into())], ..best.clone() };
        loose.options.extend((!lab.may_jolt).then(|| ("bits".into(), COARSE.into())));
        [best.with_dt(steps[0]), loose.with_dt(steps[1])]
    }

    /// Begins with the first frame of its better run.
    pub fn new(first: &Frame) -> Reference {
        let solids = first.bodies().map(|view| &view.body).filter(|body| !body.shape().is_endless());
        let widths = first.moving.iter().map(|view| 2.0 * view.body.shape().inner_radius());
        let mut reference = Reference {
            span: [first.time; 2],
            failure: None,
            has_touched: false,
            drifts: Drifts::default(),
            room: Bounds::EMPTY,
            is_over: false,
            first_impacts: first.statistics.impacts,
            doubts: Peaks::default(),
            paths: BTreeMap::new(),
            motion: 0.0,
            grain: widths.reduce(f64::min).unwrap_or(0.0),
            size: diagonal(&solids.map(|body| Bounds::of(&body.into())).fold(Bounds::EMPTY, Bounds::join)),
        };
        reference.survey(first);
        reference.doubts.add(first.time, 0.0);
        reference
    }

    /// Takes note of where the better run has been.
    pub(crate) fn survey(&mut self, frame: &Frame) {
        let old = std::mem::take(&mut self.paths);
        for view in &frame.moving {
            let (id, here) = (identity(view), Bounds::at(Place::of(&view.body).corner(0)));
            let path = old.get(&id).map_or(here, |path| path.join(here));
            (self.motion, self.room) =
                (self.motion.max(diagonal(&path)), self.room.join(Bounds::at(view.body.position)));
            self.paths.insert(id, path);
        }
        self.drifts.add(frame);
        self.has_touched |= !frame.contacts.is_empty() || frame.statistics.impacts > self.first_impacts;
    }

    /// Holds the two runs against each other at one instant, and returns the doubt.
    pub fn check(&mut self, best: &Frame, loose: &Frame) -> Option<f64> {
        self.survey(best);
        let doubt = Snapshot::of(best).distance(&Snapshot::of(loose));
        self.doubts.add(best.time, doubt.unwrap_or(0.0));
        // The motion may yet fill the scene, and make light of a doubt that seems large now.
        self.is_over = doubt.is_some_and(|doubt| doubt > DOUBTFUL * self.extent().max(self.size));
        self.span[1] = best.time;
        doubt
    }

    /// Ends it at its latest check.
    pub(crate) fn fail(&mut self, why: Problem) {
        (self.failure, self.is_over) = (Some(why), true);
    }

    /// Whether there is no use in running it any further.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The diagonal of the box round the widest path of any body, in m. Where nothing moves by
    /// as much as a hundredth of the smallest body, it is that body's width.
    pub fn extent(&self) -> f64 {
        let extent = if self.motion < 0.01 * self.grain { self.grain } else { self.motion };
        extent.max(1e3 * self.rounding() / DOUBTFUL)
    }

    /// The last time at which it could be trusted, if it no longer can.
    pub fn end(&self) -> Option<f64> {
        let parting = self.doubts.first_above(DOUBTFUL * self.extent()).map(|peak| peak.times[0]);
        parting.or(self.is_over.then_some(self.span[1]))
    }

    /// The time up to which solvers can be judged.
    pub fn horizon(&self) -> f64 {
        self.end().unwrap_or(self.span[1])
    }

    /// The furthest that its two runs have been apart by `time`, in m.
    pub fn doubt(&self, time: f64) -> f64 {
        self.doubts.largest_by(time).unwrap_or(0.0)
    }

    /// The least error that means anything by `time`, in m. The doubt only estimates the
    /// reference's own error, so there is a margin.
    pub fn resolution(&self, time: f64) -> f64 {
        4.0 * self.doubt(time) + 1e3 * self.rounding()
    }

    /// The signed error of the energy in a solver's `frame`, in J: how much more it has grown than the
    /// reference's, whose growth by then is the `truth`. Where that is not known, there is an error only if the
    /// energy should have stayed the same.
    pub(crate) fn energy_error(&self, frame: &Frame, truth: Option<f64>) -> Option<f64> {
        let is_constant = match frame.time > self.horizon() {
            true => self.drifts.kept()[0] && self.horizon() > self.span[0],
            false => self.drifts.furthest[0] <= 1e-12 * self.drifts.scales[0],
        };
        truth.or(is_constant.then_some(0.0)).map(|truth| frame.energy_change() - truth)
    }

    /// A speed that is too slow to see, in a lab that plays at this `pace`.
    pub fn crawl(&self, pace: f64) -> f64 {
        1e-3 * self.extent() / pace
    }

    /// Whether its bodies move by more than a hair.
    pub(crate) fn has_moved(&self) -> bool {
        self.motion >= self.extent()
    }

    /// How far a body must stray from the reference's room for its run to count as unstable.
    pub(crate) fn leeway(&self) -> f64 {
        (2.0 * self.extent()).max(0.1 * self.size)
    }

    /// The rounding error of one position, in m.
    fn rounding(&self) -> f64 {
        if self.room.high >= self.room.low {
            f64::EPSILON * self.room.high.amax().max(self.room.low.amax())
        } else {
            0.0
        }
    }
}
