//! One curve of a chart as a table, as a sentence and as a tone, for those who cannot see the chart.

use forcelab_sim::figures::plain;
use forcelab_study::bounds;
use forcelab_wording::text;

/// A table has at most this many rows.
const MOST_ROWS: usize = 51;
/// A tone has this many notes, which glide into each other.
const NOTES: usize = 400;
/// The bottom of the chart has the first of these frequencies, in Hz, and the top has the second.
const PITCHES: [f64; 2] = [220.0, 880.0];

/// The numbers of one curve, neither thinned nor cut off.
#[derive(Clone)]
pub struct Series {
    /// What the curve is called.
    pub name: String,
    /// What its two columns are called, with their units.
    pub headings: [String; 2],
    /// Its points, in their order.
    pub points: Vec<[f64; 2]>,
}

impl Series {
    /// How many seconds a tone lasts.
    pub const TONE_SECONDS: f64 = 4.0;

    /// The cells of points that are evenly spread through the curve, from its first to its last.
    pub fn rows(&self) -> Vec<[String; 2]> {
        let (all, count) = (self.points.len(), self.points.len().min(MOST_ROWS));
        let point = |row: usize| self.points[row * (all - 1) / (count - 1).max(1)];
        (0..count).map(|row| point(row).map(plain)).collect()
    }

    /// Says how many of the points the rows have, if they do not have all.
    pub fn omission(&self) -> Option<String> {
        (self.points.len() > MOST_ROWS).then(|| text!(data_rows, count = MOST_ROWS, all = self.points.len()))
    }

    /// Says where the curve starts and ends, and where it is least and greatest.
    pub fn summary(&self) -> String {
        let by_height = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        let all = || self.points.iter();
        let points =
            [all().next(), all().next_back(), all().min_by(by_height), all().rev().max_by(by_height)];
        match points.map(|point| point.map(|point| point.map(plain))) {
            [_, _, Some([_, value]), Some([_, high])] if value == high => text!(data_is_level, value),
            [Some([_, first]), Some([_, last]), Some([low_at, low]), Some([high_at, high])] => {
                text!(data_summary, first, last, low, low_at, high, high_at)
            }
            _ => text!(data_is_empty),
        }
    }

    /// The frequency of each note in Hz. Equal steps up the chart are equal musical intervals. The chart shows the
    /// curve's `height` for each value, and always has the heights in `include` in view.
    pub(super) fn tone(&self, height: impl Fn(f64) -> f64, include: &[f64]) -> Vec<f32> {
        let points =
            Vec::from_iter(self.points.iter().map(|&[x, y]| [x, height(y)]).filter(|[_, y]| y.is_finite()));
        let (Some([first, _]), Some([last, _])) = (points.first(), points.last()) else { return Vec::new() };
        let [low, high] =
            bounds(points.iter().map(|[_, y]| *y).chain(include.iter().copied())).unwrap_or_default();
        // A curve that doubles back, as in phase space, is followed from point to point.
        let goes_one_way = last > first && points.is_sorted_by(|a, b| a[0] <= b[0]);
        let note = |note: usize| {
            let part = (note as f64 + 0.5) / NOTES as f64;
            let index = match first + part * (last - first) {
                x if goes_one_way => points.windows(2).position(|pair| 2.0 * x < pair[0][0] + pair[1][0]),
                _ => Some((part * points.len() as f64) as usize),
            };
            let level = if high > low {
                (points[index.unwrap_or(points.len() - 1)][1] - low) / (high - low)
            } else {
                0.5
            };
            (PITCHES[0] * (PITCHES[1] / PITCHES[0]).powf(level)) as f32
        };
        (0..NOTES).map(note).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// y = 4·x·(2 − x) from 0 to 2, which is greatest at x = 1.
    fn parabola(count: u32) -> Series {
        let points = (0..=count).map(|step| 2.0 * f64::from(step) / f64::from(count));
        Series {
            name: "y".into(),
            headings: Default::default(),
            points: points.map(|x| [x, 4.0 * x * (2.0 - x)]).collect(),
        }
    }

    #[test]
    fn table_has_real_points_from_the_first_to_the_last() {
        let rows = parabola(1000).rows();
        assert_eq!([&rows[0], &rows[25], &rows[50]], [&["0", "0"], &["1", "4"], &["2", "0"]]);
        assert_eq!(parabola(2).rows().len(), 3);
        assert!(
            parabola(1000).summary().ends_with("Its least value is 0, at 0. Its greatest value is 4, at 1.")
        );
    }

    #[test]
    fn tone_rises_two_octaves_from_the_least_value_to_the_greatest() {
        let tone = parabola(1000).tone(|y| y, &[]);
        // At x = 0.5 the curve is three quarters of the way up, which is an octave and a half.
        for (note, wanted) in [(0, 220.0), (100, 220.0 * 2_f32.powf(1.5)), (200, 880.0), (399, 220.0)] {
            assert!((tone[note] / wanted - 1.0).abs() < 0.01, "{note}: {}", tone[note]);
        }
    }

    #[test]
    fn rounding_error_is_not_heard() {
        let noise = Series { points: vec![[0.0, 1.0], [1.0, 1.0 + 1e-15]], ..parabola(1) };
        assert!(noise.tone(|y| y, &[0.999, 1.001]).iter().all(|note| (note - 440.0).abs() < 0.01));
    }
}
