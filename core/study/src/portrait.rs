//! The runs of a comparison in phase space: the path of one body, and Poincaré sections.

use std::collections::VecDeque;

use forcelab_sdk::Vec3;
use forcelab_sim::{Description, Frame, Occurrence, Probe};
use forcelab_wording::text;

use crate::picture::{Curve, Picture, Scale, Style, bounds};
use crate::snapshot::{Identity, identity};
use crate::table::with_unit;

/// A section keeps this many of each run's latest points.
const MOST_CROSSINGS: usize = 2000;

/// For each solver, and then for the reference, some positions with their velocities.
#[derive(Clone, Debug)]
struct Cloud(Vec<VecDeque<[Vec3; 2]>>);

/// Where some runs have been in phase space.
#[derive(Clone, Debug)]
pub struct Portrait {
    /// The body that is followed.
    body: Option<Identity>,
    path: Cloud,
    /// How many of the latest points of each path are kept.
    most: usize,
    /// The name of each event that gives a section, with its points.
    sections: Vec<(String, Cloud)>,
    /// The lab's first plot that is not against time. If there is one, the sections have its axes.
    plot: Option<[(String, Probe); 2]>,
}

impl Portrait {
    /// Follows the last body of the `first` frame, which is the lower bob or the end of a chain. There are so many
    /// `solvers`, and the reference is the run after them.
    pub fn new(lab: &Description, first: &Frame, solvers: usize, most: usize) -> Portrait {
        let probe = |name: &String| {
            let probe = Probe::new(name, lab, Some(first)).ok()?;
            Some((with_unit(name, &probe.unit), probe))
        };
        let mut plots = lab.desk.plots.iter().filter(|plot| !plot.trials && !plot.is_against_time());
        let empty = Cloud(vec![VecDeque::new(); solvers + 1]);
        let mut portrait = Portrait {
            body: None,
            sections: lab.sections.iter().map(|name| (name.clone(), empty.clone())).collect(),
            path: empty,
            most,
            plot: plots.find_map(|plot| Some([probe(&plot.x)?, probe(plot.y.first()?)?])),
        };
        portrait.follow(first, None);
        portrait
    }

    /// Follows the body of a `frame` whose `order` is `wanted`, or else its last body.
    pub fn follow(&mut self, frame: &Frame, wanted: Option<u64>) {
        let body =
            frame.moving.iter().max_by_key(|view| (Some(view.order) == wanted, view.order)).map(identity);
        if body.is_some() && body != self.body {
            self.body = body;
            let sections = self.sections.iter_mut().filter(|_| self.plot.is_none()).map(|(_, cloud)| cloud);
            sections.chain([&mut self.path]).for_each(|cloud| cloud.0.iter_mut().for_each(VecDeque::clear));
        }
    }

    fn state_in(&self, frame: &Frame) -> Option<[Vec3; 2]> {
        let (order, name) = self.body.as_ref()?;
        let view = frame.moving.iter().find(|view| view.order == *order && view.name == *name)?;
        Some([view.body.position, view.body.velocity])
    }

    /// Adds a frame to a run's path.
    pub fn add(&mut self, run: usize, frame: &Frame) {
        let state = self.state_in(frame);
        self.path.add(run, state, self.most);
    }

    /// Adds those of a run's events that are points of a section.
    pub fn add_crossings(&mut self, run: usize, events: &[Occurrence]) {
        for (name, frame) in events.iter().filter_map(|event| Some((&event.name, event.crossing.as_ref()?))) {
            let plotted = |axes: &[(String, Probe); 2]| {
                axes.each_ref().map(|(_, probe)| Vec3::x() * probe.value(frame))
            };
            let state = self.plot.as_ref().map(plotted).or_else(|| self.state_in(frame));
            let sections = self.sections.iter_mut().filter(|(own, _)| own == name);
            sections.for_each(|(_, cloud)| cloud.add(run, state, MOST_CROSSINGS));
        }
    }

    /// The titles of the axes, for the body's motion along one axis of space.
    fn titles(&self, axis: usize) -> [String; 2] {
        let (name, letter) = (self.body.as_ref().map_or("", |(_, name)| name), ["x", "y", "z"][axis]);
        [with_unit(&format!("{name}.{letter}"), "m"), with_unit(&format!("{name}.v{letter}"), "m/s")]
    }

    /// The body's velocity against its position, along the axis on which it has moved furthest. No speed under
    /// `crawl` fills the picture, or rest would look like motion.
    pub fn phase(&self, crawl: f64) -> Option<Picture> {
        let (axis, mut ranges) = self.path.view(1.0)?;
        ranges[1] = [ranges[1][0].min(-crawl), ranges[1][1].max(crawl)];
        let style = |points: &[[f64; 2]]| {
            let jump = |pair: &[[f64; 2]]| {
                let [x, y] =
                    [0, 1].map(|part| (pair[1][part] - pair[0][part]) / (ranges[part][1] - ranges[part][0]));
                x.abs().max(y.abs())
            };
            Style::of_samples(points.windows(2).map(jump), 1.2)
        };
        let [x, y] = self.titles(axis);
        Some(self.path.picture(text!(chart_phase, x, y), [x, y], (axis, ranges), &style))
    }

    /// A picture for each section that has been crossed.
    pub fn sections(&self) -> Vec<Picture> {
        let section = |(event, cloud): &(String, Cloud)| {
            // The true section of a closed orbit is one point, so how far a run is from it says nothing of a blow-up.
            let view @ (axis, _) = cloud.view(f64::INFINITY)?;
            let [x, y] =
                self.plot.clone().map_or_else(|| self.titles(axis), |axes| axes.map(|(title, _)| title));
            Some(cloud.picture(text!(chart_section, x, y, event), [x, y], view, &|_| Style::Dots))
        };
        self.sections.iter().filter_map(section).collect()
    }
}

impl Cloud {
    fn add(&mut self, run: usize, state: Option<[Vec3; 2]>, most: usize) {
        let points = &mut self.0[run];
        points.extend(state);
        points.drain(..points.len().saturating_sub(most));
    }

    /// The axis of space to show, and the ranges of position and of velocity along it. A run that blows up must
    /// not flatten the others, so the view goes no more than so many `widths` beyond the reference and a middling run.
    fn view(&self, widths: f64) -> Option<(usize, [[f64; 2]; 2])> {
        let range = |runs: &[usize], part: usize, axis: usize, [low, high]: [f64; 2]| {
            let values = runs.iter().flat_map(|&run| &self.0[run]).map(|point| point[part][axis]);
            bounds(values.filter(|value| (low..=high).contains(value)))
        };
        let width = |runs: &[usize], part: usize, axis: usize| {
            range(runs, part, axis, [f64::MIN, f64::MAX]).map_or(0.0, |[low, high]| high - low)
        };
        let mut runs: Vec<usize> = (0..self.0.len()).filter(|&run| !self.0[run].is_empty()).collect();
        let spread = |run: &usize| (0..3).map(|axis| width(&[*run], 1, axis)).sum::<f64>();
        runs.sort_by(|a, b| spread(a).total_cmp(&spread(b)));
        let typical = [runs[runs.len().checked_sub(1)? / 2], self.0.len() - 1];
        let judges = if widths.is_finite() { &typical[..] } else { &runs };
        let axis = Vec3::from_fn(|axis, _| width(judges, 0, axis)).imax();
        let near = |part: usize| {
            let [low, high] = range(&typical, part, axis, [f64::MIN, f64::MAX])?;
            let margin = widths * (high - low).max(f64::MIN_POSITIVE);
            let [low, high] = range(&runs, part, axis, [low - margin, high + margin])?;
            // Rounding error must not fill the picture.
            let least = 1e-3 * low.abs().max(high.abs());
            Some([low.min(high - least), high.max(low + least)])
        };
        Some((axis, [near(0)?, near(1)?]))
    }

    /// The reference is drawn first.
    fn picture(
        &self,
        title: String,
        [x, y]: [String; 2],
        (axis, [across, up]): (usize, [[f64; 2]; 2]),
        style: &dyn Fn(&[[f64; 2]]) -> Style,
    ) -> Picture {
        let solvers = self.0.len() - 1;
        let curve = |run: usize| {
            let points: Vec<_> = self.0[run].iter().map(|point| point.map(|part| part[axis])).collect();
            Curve { solver: (run < solvers).then_some(run), style: style(&points), points }
        };
        let curves = [solvers].into_iter().chain(0..solvers).map(curve).collect();
        Picture { title, axes: [Scale::linear(x, Some(across)), Scale::linear(y, Some(up))], curves }
    }
}
