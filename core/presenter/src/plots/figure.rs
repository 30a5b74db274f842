//! One of the user's plots, with its caption.

use forcelab_labfile::{Plot, Series};
use forcelab_sim::Failure;
use forcelab_study::bounds;
use forcelab_study::fit::Fit;
use forcelab_study::table::Dialect;
use forcelab_wording::text;

use super::curves::{Column, Curves};
use super::thinning::{corners, fewer};
use super::{Axis, Chart, Dashes, Marker, Trace};
use crate::playback::Run;
use crate::theme;

/// A plot whose numbers are up to date.
pub struct Figure<'a> {
    /// What the user has asked to see.
    pub plot: &'a Plot,
    pub(super) curves: &'a Curves,
    pub(super) run: &'a Run,
    /// Each series of readings in the plot, with what the run gives at their times.
    pub(super) measured: Vec<(&'a Series, &'a [[f64; 3]])>,
}

impl Figure<'_> {
    /// The name of each curve. A unit that all share is given only after the last.
    pub fn names(&self) -> Vec<String> {
        let ys = &self.curves.columns[1..];
        let has_one_unit = ys.iter().all(|y| y.unit == ys[0].unit);
        let name = |(index, y): (usize, &Column)| {
            if has_one_unit && index + 1 < ys.len() { y.caption.clone() } else { y.heading() }
        };
        ys.iter().enumerate().map(name).collect()
    }

    /// Says what the x axis shows.
    pub fn against(&self) -> String {
        text!(plot_against, x = self.curves.columns[0].heading())
    }

    /// Says what the whole plot shows.
    pub fn caption(&self) -> String {
        format!("{} {}", self.names().join("; "), self.against())
    }

    /// Whether the plot has readings in it.
    pub fn has_readings(&self) -> bool {
        !self.measured.is_empty()
    }

    /// The slope, the area and the fit in words, or else why a curve cannot be drawn.
    pub fn findings(&self) -> Result<&[String], String> {
        match &self.curves.fault {
            Some(fault) => Err(fault.to_string().replace('`', "\"")),
            None => Ok(&self.curves.findings),
        }
    }

    /// The least and the greatest x of the first curve.
    pub fn extent(&self) -> [f64; 2] {
        bounds(self.curves.points(0).map(|[x, _]| x)).unwrap_or_default()
    }

    /// The plot's numbers as a CSV file.
    pub fn to_csv(&self) -> Result<Vec<u8>, Failure> {
        Dialect::Excel.to_csv(self.curves.cells())
    }

    /// The curves, the readings, the fit, and the marks of the range and of the present time.
    pub fn chart(&self) -> Chart {
        let color = theme::accent().gamma_multiply(0.13);
        let mut traces =
            Vec::from_iter(self.plot.range.map(|range| Trace::Band { range, color, label: String::new() }));
        traces.extend((0..self.curves.columns.len() - 1).map(|curve| self.curve(curve)));
        for (series, own) in &self.measured {
            let readings: Vec<_> =
                series.readings.iter().map(|[time, value]| [time - series.start, *value]).collect();
            let own: Vec<_> = own.iter().map(|[time, _, own]| [*time, *own]).collect();
            let pale = theme::palette(0).gamma_multiply(0.5);
            traces.extend([
                Trace::Markers {
                    points: fewer(&readings),
                    color: theme::ink(),
                    radius: theme::thick(3.5),
                    marker: Marker::Ring,
                },
                Trace::Line {
                    points: fewer(&own),
                    color: pale,
                    width: theme::thick(1.5),
                    dashes: Dashes::None,
                },
            ]);
        }
        traces.extend(self.curves.fit.as_ref().map(|fit| self.fitted(fit)));
        let time = self.run.frame().time;
        if self.plot.is_against_time() && self.points(0).any(|[x, _]| x > time) {
            traces.push(Trace::Vertical {
                x: time,
                color: theme::accent(),
                width: 1.5,
                dashes: Dashes::None,
            });
        }
        Chart { axes: [Axis::Plain; 2], include: self.bounds(), traces, series: self.series() }
    }

    fn series(&self) -> Vec<super::Series> {
        let x = self.curves.columns[0].heading();
        let series = |name: String, mut points: Vec<[f64; 2]>| {
            self.plot.trials.then(|| points.sort_by(|[a, _], [b, _]| a.total_cmp(b)));
            super::Series { headings: [x.clone(), name.clone()], name, points }
        };
        let curves = self.curves.columns[1..].iter().enumerate();
        let readings = self.measured.iter().map(|(own, _)| {
            let points = own.readings.iter().map(|[time, value]| [time - own.start, *value]);
            series(format!("{}: {}", text!(plot_measured), own.name), points.collect())
        });
        curves
            .map(|(curve, y)| series(y.heading(), self.curves.points(curve).collect()))
            .chain(readings)
            .collect()
    }

    /// The points of a curve. Beside readings, a run that goes on for longer is cut off.
    fn points(&self, curve: usize) -> impl Iterator<Item = [f64; 2]> {
        let ends =
            self.measured.iter().filter_map(|(series, _)| Some(series.readings.last()?[0] - series.start));
        let end = ends.reduce(f64::max).filter(|end| *end > 0.0).map_or(f64::INFINITY, |end| 1.1 * end);
        self.curves.points(curve).filter(move |[x, _]| *x <= end)
    }

    fn curve(&self, curve: usize) -> Trace {
        let (points, color): (Vec<_>, _) = (self.points(curve).collect(), theme::palette(curve));
        if self.plot.trials {
            return Trace::Markers {
                points,
                color,
                radius: theme::thick(4.5),
                marker: Marker::of_curve(curve).0,
            };
        }
        Trace::Line {
            points: corners(&fewer(&points)),
            color,
            width: theme::thick(2.0),
            dashes: Dashes::of_curve(curve),
        }
    }

    fn fitted(&self, fit: &Fit) -> Trace {
        let [low, high] = self.plot.range.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let xs = || self.points(0).map(|[x, _]| x).filter(|x| (low..=high).contains(x));
        let (low, high) = (xs().fold(f64::INFINITY, f64::min), xs().fold(f64::NEG_INFINITY, f64::max));
        let xs = (0..=600).map(|part| low + (high - low) * f64::from(part) / 600.0);
        let points = corners(&xs.map(|x| [x, fit.at(x)]).collect::<Vec<_>>());
        Trace::Line { points, color: theme::ink(), width: theme::thick(1.5), dashes: Dashes::Dashed(10.0) }
    }

    /// The y axis is never so short that rounding error looks like change.
    fn bounds(&self) -> [Vec<f64>; 2] {
        let (curves, lab, recent) = (&self.curves.columns[1..], &self.run.description, &self.run.recent);
        let values = (0..curves.len()).flat_map(|curve| self.points(curve).map(|[_, y]| y));
        let highest = values.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let least = match curves.first().map(|y| y.unit.as_str()) {
            Some("kg·m/s") => 1e-2 * recent.largest_momentum,
            Some("J") => 1e-3 * (recent.energy_range[1] - recent.energy_range[0]),
            _ if highest.abs() < 1e-11 * lab.pace().min(1.0) => 1e-3,
            _ => 0.0,
        };
        let least = least.max(1e-3 * highest.abs());
        let (mut xs, mut ys) = (Vec::new(), vec![highest - least, highest + least]);
        // One point has no extent of its own.
        if !self.has_readings() && self.curves.columns[0].values.len() < 2 {
            xs.extend([0.0, lab.pace()]);
            ys.extend([0.0, if highest == 0.0 { 1.0 } else { highest }]);
        }
        if !self.has_readings() && self.plot.is_against_time() && lab.view.pause {
            xs.extend([0.0, lab.duration]);
        }
        [xs, ys]
    }
}
