//! The text that is being edited, with undo and redo.

use forcelab_labfile::edit::Source;

/// Undo keeps at most this many bytes of earlier texts.
const UNDO_BYTES: usize = 64_000_000;

pub struct History {
    pub source: Source,
    /// The texts to go back to, and the texts to go forward to again.
    stacks: [Vec<Source>; 2],
}

impl History {
    pub const EMPTY: History = History { source: Source(String::new()), stacks: [Vec::new(), Vec::new()] };

    pub fn push(&mut self, new: Source) {
        let ([undo, redo], most) = (&mut self.stacks, (UNDO_BYTES / new.0.len()).max(1));
        undo.push(std::mem::replace(&mut self.source, new));
        undo.drain(..undo.len().saturating_sub(most));
        redo.clear();
    }

    pub fn can_go(&self, forward: bool) -> bool {
        !self.stacks[usize::from(forward)].is_empty()
    }

    /// Goes one text back, or `forward`. Returns false if there is none.
    pub fn go(&mut self, forward: bool) -> bool {
        let from = usize::from(forward);
        // A change that was refused has left the text as it was.
        while self.stacks[from].pop_if(|text| *text == self.source).is_some() {}
        let Some(source) = self.stacks[from].pop() else { return false };
        self.stacks[1 - from].push(std::mem::replace(&mut self.source, source));
        true
    }
}
