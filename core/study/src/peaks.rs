//! The record highs of a quantity. They answer "how large so far?" and "when did it first pass
//! this?" for any time or level, in little memory.

/// Past this many, records that differ by under `CLOSE` of their value are merged.
const MANY: usize = 1024;
const CLOSE: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    /// The times of the sample before it, and of its own.
    pub times: [f64; 2],
    pub value: f64,
    /// The value of the sample before it.
    before: f64,
}

impl Peak {
    /// When the straight line between the two samples passes a `level`.
    pub fn time_of(&self, level: f64) -> f64 {
        let fraction =
            if self.before <= level { (level - self.before) / (self.value - self.before) } else { 1.0 };
        self.times[0] + (self.times[1] - self.times[0]) * fraction
    }
}

#[derive(Clone, Debug, Default)]
pub struct Peaks {
    records: Vec<Peak>,
    /// The time and the value of the latest sample.
    last: Option<[f64; 2]>,
}

impl Peaks {
    pub fn add(&mut self, time: f64, value: f64) {
        let [earlier, before] = self.last.replace([time, value]).unwrap_or([time, value]);
        let count = self.records.len();
        match &mut self.records[..] {
            [.., last] if value <= last.value => {}
            [.., older, last] if count > MANY && value < (1.0 + CLOSE) * older.value => {
                (last.times[1], last.value) = (time, value);
            }
            _ => self.records.push(Peak { times: [earlier, time], value, before }),
        }
    }

    /// The largest value up to and including `time`, if there was any.
    pub fn largest_by(&self, time: f64) -> Option<f64> {
        self.records[..self.records.partition_point(|record| record.times[1] <= time)]
            .last()
            .map(|record| record.value)
    }

    pub fn first_above(&self, level: f64) -> Option<Peak> {
        self.records.get(self.records.partition_point(|record| record.value <= level)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_climb_is_kept_in_little_memory_and_still_brackets_a_crossing() {
        let mut peaks = Peaks::default();
        (0..100_000)
            .map(f64::from)
            .for_each(|time| peaks.add(time, if time < 90_000.0 { time } else { 0.0 }));
        let [before, after] = peaks.first_above(50_000.5).unwrap().times;
        assert!(peaks.records.len() < 7000 && before <= 50_000.0 && (50_001.0..50_051.0).contains(&after));
        assert!((peaks.first_above(50_000.5).unwrap().time_of(50_000.5) - 50_000.5).abs() < 1e-9);
        assert_eq!((peaks.largest_by(1e9), peaks.first_above(9e4)), (Some(89_999.0), None));
    }
}
