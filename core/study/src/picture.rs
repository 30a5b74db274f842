//! A picture of a comparison, as curves of points. The report and both shells draw the same ones.

/// Some curves between two axes.
#[derive(Clone, Debug)]
pub struct Picture {
    /// What it shows, in words that can stand without the axes' titles.
    pub title: String,
    /// The axis across, and the axis up.
    pub axes: [Scale; 2],
    /// Each is drawn over the ones before it.
    pub curves: Vec<Curve>,
}

/// One axis.
#[derive(Clone, Debug)]
pub struct Scale {
    /// The quantity, with its unit.
    pub title: String,
    /// Whether equal lengths are equal factors.
    pub is_logarithmic: bool,
    /// The values that are in view. With none, the axis spans the curves.
    pub range: Option<[f64; 2]>,
}

/// The points of one run.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The index of its solver. The reference has none.
    pub solver: Option<usize>,
    /// Its points, in order.
    pub points: Vec<[f64; 2]>,
    /// How they are drawn.
    pub style: Style,
}

/// How a curve's points are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// They are joined.
    Line,
    /// Each is a small dot.
    Dots,
    /// They are joined, and each has a marker.
    Both,
    /// Each two are the ends of one faint line, and together those shade an area.
    Hatch,
}

impl Scale {
    pub(crate) fn linear(title: String, range: Option<[f64; 2]>) -> Scale {
        Scale { title, is_logarithmic: false, range }
    }

    pub(crate) fn logarithmic(title: String) -> Scale {
        Scale { title, is_logarithmic: true, range: None }
    }

    /// Where a value lies along the axis: the value itself, or its power of ten.
    pub fn place(&self, value: f64) -> f64 {
        if self.is_logarithmic { forcelab_sdk::libm::log10(value) } else { value }
    }

    fn shows(&self, value: f64) -> bool {
        self.place(value).is_finite() && self.range.is_none_or(|[low, high]| (low..=high).contains(&value))
    }
}

impl Style {
    /// A line, unless the points are so far apart that a line between them would mislead. `jumps` are the
    /// distances between them, and `size` is that of the picture.
    pub fn of_samples(jumps: impl ExactSizeIterator<Item = f64>, size: f64) -> Style {
        let count = jumps.len();
        let is_strobed = 4 * jumps.filter(|jump| *jump > 0.12 * size).count() > count.max(20);
        if is_strobed { Style::Dots } else { Style::Line }
    }
}

impl Picture {
    /// The same picture with only one solver, and the reference.
    pub fn only(&self, solver: usize) -> Picture {
        let curves = self.curves.iter().filter(|curve| curve.solver.is_none_or(|own| own == solver));
        Picture { title: self.title.clone(), axes: self.axes.clone(), curves: curves.cloned().collect() }
    }

    /// The unbroken stretches of a curve that are in view, each as its [places](Scale::place) on the axes.
    pub fn stretches(&self, curve: &Curve) -> Vec<Vec<[f64; 2]>> {
        let [across, up] = &self.axes;
        let placed =
            |points: &[[f64; 2]]| points.iter().map(|[x, y]| [across.place(*x), up.place(*y)]).collect();
        match curve.style {
            Style::Hatch => curve.points.chunks(2).map(placed).collect(),
            _ => {
                let shown = curve.points.split(|[x, y]| !(across.shows(*x) && up.shows(*y)));
                shown.filter(|points| !points.is_empty()).map(placed).collect()
            }
        }
    }
}

/// The least and the greatest of some values, if any is finite.
pub fn bounds(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| [value; 2]).reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}
