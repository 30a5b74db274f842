//! What the plugins of the open lab have printed.

use forcelab_session::Log;

/// A panel shows this many of the last lines, and this many bytes of each.
const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

/// The end of the log.
pub struct Printed {
    log: Log,
    /// The log's count when the lab was opened.
    first: usize,
    /// The log's count at the last tick.
    seen: usize,
}

impl Printed {
    pub(super) fn new(log: &Log) -> Printed {
        Printed { log: log.clone(), first: log.count(), seen: log.count() }
    }

    /// Returns whether more has been printed.
    pub(super) fn tick(&mut self) -> bool {
        std::mem::replace(&mut self.seen, self.log.count()) != self.seen
    }

    /// The last lines, if anything has been printed since the lab was opened.
    pub fn text(&self) -> Option<String> {
        let text = (self.seen > self.first).then(|| self.log.text())?;
        let mut lines: Vec<_> = text
            .lines()
            .rev()
            .take(MOST_LINES)
            .map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)])
            .collect();
        lines.reverse();
        Some(lines.join("\n"))
    }
}
