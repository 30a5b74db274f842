//! How finely the scene is drawn, which follows how quickly this machine draws it.

/// A frame that takes longer than the first number of seconds is too slow, and one under the second number
/// has time to spare. On a screen that shows 60 frames a second, the quickest frame takes 0.017 s.
const FRAME_SECONDS: [f64; 2] = [0.05, 0.02];

/// A quality is judged by at least this many frames, and this many seconds of drawing.
const SAMPLE: (usize, f64) = (7, 1.5);

/// A worse picture is kept only if a frame then takes less than this fraction of the time.
const WORTHWHILE: f64 = 0.75;

/// How finely the scene is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// There are no shadows, and fewer pixels. Arrows and text stay sharp.
    Coarse,
    /// There are shadows, and all the pixels.
    Plain,
    /// Edges are also anti-aliased.
    Smooth,
}

/// Lowers the quality while frames are slow, and raises it again when they are quick.
pub struct Governor {
    /// The quality for the next frame.
    pub quality: Quality,
    best: Quality,
    /// The time of each frame at this quality since it was last judged.
    times: Vec<f64>,
    /// While this quality is on trial, this holds the quality before it and the time of a frame there.
    before: Option<(Quality, f64)>,
    /// How many times longer a plain frame took than a coarse one, when both were last seen.
    saving: f64,
    /// The first number counts the samples that must pass before the next trial. The second is the wait after
    /// the next failure. Each failure doubles it, so that the picture does not flicker.
    wait: (u32, u32),
}

impl Governor {
    /// Starts at the best quality that this machine may have.
    pub fn new(best: Quality) -> Governor {
        Governor {
            quality: best,
            best,
            times: Vec::new(),
            before: None,
            saving: f64::INFINITY,
            wait: (0, 20),
        }
    }

    /// Takes in how long a frame took.
    pub fn note(&mut self, seconds: f64) {
        self.times.push(seconds);
        if self.times.len() >= SAMPLE.0 && self.times.iter().sum::<f64>() >= SAMPLE.1 {
            self.times.sort_by(f64::total_cmp);
            self.judge(self.times[self.times.len() / 2]);
            self.times.clear();
        }
    }

    fn judge(&mut self, typical: f64) {
        let [slow, quick] = FRAME_SECONDS;
        if let Some((old, old_time)) = self.before.take() {
            let has_failed = match self.quality {
                _ if self.quality > old => typical > slow,
                // Smooth edges are little missed.
                Quality::Plain => false,
                _ => {
                    self.saving = old_time / typical;
                    typical > WORTHWHILE * old_time
                }
            };
            if has_failed {
                (self.quality, self.wait) = (old, (self.wait.1, self.wait.1.saturating_mul(2)));
            }
        } else if self.wait.0 > 0 {
            self.wait.0 -= 1;
        } else {
            let next = match self.quality {
                Quality::Smooth if typical > slow => Quality::Plain,
                Quality::Plain if typical > slow => Quality::Coarse,
                Quality::Plain if typical < quick => self.best,
                // A weak machine's frames are never quick, but plain ones may now be quick enough.
                Quality::Coarse if typical < quick.max(slow / self.saving) => Quality::Plain,
                same => same,
            };
            self.before = (next != self.quality).then_some((self.quality, typical));
            self.quality = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten minutes on a machine whose frames take these times at each quality. Returns the quality
    /// that was used longest, and how often it changed.
    fn on_machine(governor: &mut Governor, times: [f64; 3]) -> (Quality, usize) {
        let (mut spent, mut changes) = ([0.0; 3], 0);
        while spent.iter().sum::<f64>() < 600.0 {
            let quality = governor.quality;
            governor.note(times[quality as usize]);
            spent[quality as usize] += times[quality as usize];
            changes += usize::from(governor.quality != quality);
        }
        let all = [Quality::Coarse, Quality::Plain, Quality::Smooth];
        (all.into_iter().find(|quality| spent[*quality as usize] > 570.0).unwrap(), changes)
    }

    #[test]
    fn quality_falls_only_as_far_as_helps_and_does_not_flicker() {
        for (times, wanted) in [
            ([0.017, 0.017, 0.017], Quality::Smooth),
            ([0.017, 0.017, 0.08], Quality::Plain),
            ([0.04, 0.09, 0.1], Quality::Coarse),
            ([0.09, 0.1, 0.3], Quality::Plain),
        ] {
            let (quality, changes) = on_machine(&mut Governor::new(Quality::Smooth), times);
            assert!(quality == wanted && changes <= 12, "{times:?}: {quality:?}, {changes} changes");
        }
    }

    #[test]
    fn quality_returns_when_the_scene_gets_lighter() {
        for lighter in [[0.017; 3], [0.028, 0.042, 0.1]] {
            let mut governor = Governor::new(Quality::Plain);
            assert_eq!(on_machine(&mut governor, [0.12, 0.2, 0.9]).0, Quality::Coarse);
            assert_eq!(on_machine(&mut governor, lighter).0, Quality::Plain);
        }
    }
}
