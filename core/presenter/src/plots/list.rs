//! The plots that the user has set up.

use forcelab_labfile::{Model, Plot, Trials};
use forcelab_wording::text;

use super::Figure;
use super::curves::Curves;
use crate::measured::Measured;
use crate::numbers::{round_below, rounded};
use crate::playback::{Playback, Run};
use crate::theme;

/// At most this many plots stand side by side. The rest are reached through the side panel.
const MOST_SHOWN: usize = 3;

/// A lab's plots, with their numbers.
#[derive(Default)]
pub struct Plots {
    /// What each plot shows.
    pub list: Vec<Plot>,
    /// The index of the plot that the side panel sets up.
    pub current: usize,
    curves: Vec<Curves>,
}

/// The plots of a lab that has none of its own.
fn usual() -> Vec<Plot> {
    let plot =
        |names: &[&str]| Plot { y: names.iter().map(|name| name.to_string()).collect(), ..Plot::default() };
    vec![plot(&["kinetic", "potential", "energy", "lost"]), plot(&["px", "py", "pz"])]
}

impl Plots {
    /// The lab's own plots, or else the usual ones. Those could tell a mystery, so then it is where a body is.
    pub(crate) fn new(run: &Run) -> Plots {
        let (lab, bodies) = (&run.description, run.frame().moving.iter());
        let places = bodies.flat_map(|view| ["x", "y"].map(|axis| format!("{}.{axis}", view.name)));
        let list = match &lab.desk.plots[..] {
            [] if lab.has_mystery() => {
                vec![Plot { y: places.filter(|name| lab.reveals(name)).take(2).collect(), ..Plot::default() }]
            }
            [] => usual(),
            own => own.into(),
        };
        Plots { list, ..Plots::default() }
    }

    /// The plots that a lab file needs to list.
    pub(crate) fn to_save(&self) -> Vec<Plot> {
        if self.list == usual() { Vec::new() } else { self.list.clone() }
    }

    /// Makes a plot the current one. It replaces the usual plots if those are all that there is.
    pub(crate) fn add(&mut self, plot: Plot) {
        self.list = self.to_save();
        self.current = self.list.iter().position(|known| *known == plot).unwrap_or_else(|| {
            self.list.push(plot);
            self.list.len() - 1
        });
    }

    /// A plot of a quantity against time. It is a new one, unless a plot has that quantity already.
    pub(crate) fn in_time(&self, quantity: &String) -> Plot {
        let known = self.list.iter().find(|plot| plot.is_against_time() && plot.y.contains(quantity));
        known.cloned().unwrap_or(Plot { y: vec![quantity.clone()], ..Plot::default() })
    }

    /// The indices of the plots that stand in a panel of this width. The current plot is among them.
    pub fn shown(&self, width: f32) -> std::ops::Range<usize> {
        let count = self.list.len().min(MOST_SHOWN).min((width / theme::scaled(270.0)) as usize).max(1);
        let first = (self.current + 1).min(self.list.len()).saturating_sub(count);
        first..first + count
    }

    /// Sets a plot's range from the two ends of a drag. They are rounded to about two points of the screen,
    /// each of which is `grain` along the x axis.
    pub fn drag_range(&mut self, index: usize, ends: [f64; 2], grain: f64) {
        let [from, to] = ends.map(|x| rounded(x, round_below(2.0 * grain)));
        self.list[index].range = Some([from.min(to), from.max(to)]);
    }

    /// Brings a plot's numbers up to date.
    pub(crate) fn figure<'a>(
        &'a mut self,
        index: usize,
        playback: &'a Playback,
        trials: &Trials,
        measured: &'a Measured,
    ) -> Option<Figure<'a>> {
        let (run, plot) = (playback.run()?, self.list.get(index)?);
        let focus = playback.comparison().map_or(0, |comparison| 1 + comparison.focus as u64);
        let revision = [playback.runs_begun, focus, run.reel.revision()];
        self.curves.resize_with(self.list.len(), Curves::default);
        self.curves[index].update(plot, run, trials, revision, playback.is_playing());
        let all = measured.series.iter().enumerate();
        let own = all.filter(|(_, series)| plot.is_against_time() && plot.y.contains(&series.quantity));
        let measured = own.map(|(index, series)| (series, measured.points(index))).collect();
        Some(Figure { plot, curves: &self.curves[index], run, measured })
    }
}

/// What people call a model that is fitted to a curve.
pub fn fit_name(model: Option<Model>) -> String {
    match model {
        None => text!(fit_none),
        Some(Model::Line) => text!(fit_line),
        Some(Model::Parabola) => text!(fit_parabola),
        Some(Model::Sine) => text!(fit_sine),
        Some(Model::Exponential) => text!(fit_exponential),
    }
}
