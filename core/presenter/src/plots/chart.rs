//! A plot as series of points, ready for any plotting library.

use ecolor::Color32;
use forcelab_sim::figures::plain;

use super::Series;
use crate::theme;

/// Axes, and what is drawn between them.
#[derive(Clone, Default)]
pub struct Chart {
    /// How the x axis and the y axis are labelled.
    pub axes: [Axis; 2],
    /// The x values and the y values that must be in view, whatever the traces are.
    pub include: [Vec<f64>; 2],
    /// Each trace is drawn over the ones before it.
    pub traces: Vec<Trace>,
    /// The numbers of each curve.
    pub series: Vec<Series>,
}

impl Chart {
    /// The frequency in Hz of each note of the tone of the series with this index.
    pub fn tone(&self, series: usize) -> Vec<f32> {
        let height = |value: f64| if self.axes[1] == Axis::Powers { value.log10() } else { value };
        self.series.get(series).map_or(Vec::new(), |series| series.tone(height, &self.include[1]))
    }
}

/// How an axis is labelled.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Axis {
    /// The labels are plain numbers.
    #[default]
    Plain,
    /// The labels are times in seconds.
    Time,
    /// The values are exponents, and the labels are whole powers of ten.
    Powers,
}

/// One thing that is drawn in a chart. Widths and radii are in points.
#[derive(Clone)]
#[expect(missing_docs, reason = "the fields have the usual names")]
pub enum Trace {
    /// A line through some points.
    Line { points: Vec<[f64; 2]>, color: Color32, width: f32, dashes: Dashes },
    /// A marker at each point.
    Markers { points: Vec<[f64; 2]>, color: Color32, radius: f32, marker: Marker },
    /// A line from top to bottom.
    Vertical { x: f64, color: Color32, width: f32, dashes: Dashes },
    /// A thin line from side to side.
    Horizontal { y: f64, color: Color32 },
    /// A shaded range of x.
    Band { range: [f64; 2], color: Color32, label: String },
}

/// The pattern of a line.
#[derive(Clone, Copy)]
pub enum Dashes {
    /// The line is unbroken.
    None,
    /// Each dash is this many points long.
    Dashed(f32),
    /// The dots are this many points apart.
    Dotted(f32),
}

/// The shape that marks a point.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "each is called what it is")]
pub enum Marker {
    Disc,
    Ring,
    Square,
    Diamond,
    Triangle,
}

impl Dashes {
    /// Curves differ in their dashes as well as in their colour.
    pub fn of_curve(curve: usize) -> Dashes {
        match curve % 4 {
            0 => Dashes::None,
            1 => Dashes::Dashed(theme::thick(9.0)),
            2 => Dashes::Dotted(theme::thick(7.0)),
            _ => Dashes::Dashed(theme::thick(4.0)),
        }
    }
}

impl Marker {
    /// The marker of a curve of trials, and the sign that stands for it in a key.
    pub fn of_curve(curve: usize) -> (Marker, &'static str) {
        [(Marker::Disc, "●"), (Marker::Square, "■"), (Marker::Diamond, "◆"), (Marker::Triangle, "▲")]
            [curve % 4]
    }
}

impl Axis {
    /// The label at a value.
    pub fn label(self, value: f64) -> String {
        match self {
            Axis::Plain => plain(value),
            Axis::Time => format!("{} s", plain(value)),
            Axis::Powers => format!("1e{}", value + 0.0),
        }
    }

    /// Gives two to five round values between the bounds, and the step between them.
    pub fn ticks(self, low: f64, high: f64) -> (Vec<f64>, f64) {
        let power = 10_f64.powf(((high - low) / 5.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
        let step = steps.into_iter().find(|step| 5.0 * step >= high - low).unwrap_or(10.0 * power);
        let values = (0..6).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        (
            values.filter(|value| *value <= high && (self != Axis::Powers || value.fract() == 0.0)).collect(),
            step,
        )
    }
}
