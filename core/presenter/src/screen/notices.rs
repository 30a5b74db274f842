//! The message that stands over the scene for a while.

use forcelab_wording::problem;

use crate::playback::Playback;

/// A notice stays for this many seconds.
const SECONDS: f64 = 8.0;

/// A message for the user.
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether it is a warning or a refusal.
    pub is_bad: bool,
    seconds_left: f64,
    is_new: bool,
}

/// The one notice that is shown, if there is one.
#[derive(Default)]
pub struct Notices(Option<Notice>);

impl Notices {
    /// The notice that is shown.
    pub fn current(&self) -> Option<&Notice> {
        self.0.as_ref()
    }

    /// The words of the notice that is shown, the first time that they are asked for.
    pub(super) fn take_new(&mut self) -> Option<&str> {
        let notice = self.0.as_mut()?;
        std::mem::take(&mut notice.is_new).then_some(&notice.text)
    }

    /// Shows good news, or a hint.
    pub fn tell(&mut self, text: String) {
        self.0 = Some(Notice { text, is_bad: false, seconds_left: SECONDS, is_new: true });
    }

    /// Takes in what the playback has to say, and lets `seconds` pass. A warning goes when the run that it
    /// was about does. Returns whether a notice has come or gone without any news from a worker.
    pub(super) fn tick(&mut self, playback: &mut Playback, is_new_run: bool, seconds: f64) -> bool {
        self.0.take_if(|notice| notice.is_bad && (is_new_run || playback.failure().is_some()));
        let is_newly_stuck = playback.is_stuck() && self.0.is_none() && playback.notices.is_empty();
        if is_newly_stuck {
            playback.notices.push(problem!(not_answering));
        }
        if !playback.notices.is_empty() {
            let lines: Vec<_> = playback.notices.drain(..).map(|problem| problem.brief()).collect();
            self.0 =
                Some(Notice { text: lines.join("\n"), is_bad: true, seconds_left: SECONDS, is_new: true });
        }
        self.0.iter_mut().for_each(|notice| notice.seconds_left -= seconds);
        self.0.take_if(|notice| notice.seconds_left < 0.0).is_some() || is_newly_stuck
    }
}
