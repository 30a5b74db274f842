//! All that was done to a run, so that any moment of it can be reached again.

use forcelab_session::{Between, Ending, Launch, Progress, Worker, out_of_turn};
use forcelab_sim::{Checkpoint, Command, Description, Failure};

use super::thinning::thin;

/// The checkpoints take at most this many bytes.
const BOUND: usize = 64_000_000;

/// A checkpoint is taken after this many seconds of stepping.
const WORK_BETWEEN: f64 = 1.0;

/// A run's start, its commands, and short cuts to later moments.
#[derive(Clone, Debug)]
pub struct Journal {
    /// The launch that the run was opened with.
    pub origin: Launch,
    /// Where it began, if that was in the middle of another run.
    pub base: Option<Box<Checkpoint>>,
    /// The commands, in the order in which they were given.
    pub commands: Vec<Command>,
    saves: Vec<Save>,
    /// The wall time spent stepping, in s, after which the next checkpoint is wanted.
    next_save: f64,
}

#[derive(Clone, Debug)]
struct Save {
    /// What makes the run itself do what a restored one does.
    swap: Command,
    /// How many commands had been given.
    commands: usize,
    /// A checkpoint, packed.
    bytes: std::sync::Arc<[u8]>,
}

impl Journal {
    /// Starts the journal of a run that has just been opened.
    pub fn new(origin: Launch, base: Option<Box<Checkpoint>>) -> Journal {
        Journal { origin, base, commands: Vec::new(), saves: Vec::new(), next_save: WORK_BETWEEN }
    }

    /// Whether it is time for a checkpoint, when the run has stepped for this long. If so, one must
    /// be given to [`save`](Self::save).
    pub fn wants_checkpoint(&mut self, step_seconds: f64) -> bool {
        let is_due = step_seconds >= self.next_save;
        self.next_save = if is_due { step_seconds + WORK_BETWEEN } else { self.next_save };
        is_due
    }

    /// Keeps a checkpoint that was taken after all the commands so far.
    pub fn save(&mut self, checkpoint: &Checkpoint) {
        let Some((swap, bytes)) = checkpoint.swap().zip(postcard::to_stdvec(checkpoint).ok()) else {
            // The lab cannot save itself, so there is no short cut.
            self.next_save = f64::INFINITY;
            return;
        };
        self.saves.push(Save { swap, commands: self.commands.len(), bytes: bytes.into() });
        let weigh = |saves: &[Save]| saves.iter().map(|save| save.bytes.len()).sum();
        if weigh(&self.saves) > BOUND {
            thin(&mut self.saves, BOUND, |save| save.swap.time, weigh);
        }
    }

    /// Forgets what came after `time`, and takes a new run there.
    ///
    /// Restoring a checkpoint rebuilds the backend. That is entered as a command, so that the
    /// journal still gives the same run from its start.
    pub async fn go_back_to(
        &mut self,
        time: f64,
        worker: &mut Worker,
    ) -> Result<(Description, Progress), Failure> {
        self.commands.retain(|command| command.time <= time);
        // A checkpoint at that very time might be of a run that an event has ended.
        self.saves.retain(|save| save.swap.time < time);
        self.next_save = WORK_BETWEEN;
        let (start, done) = match self.saves.last_mut() {
            Some(save) => {
                self.commands.insert(save.commands, save.swap.clone());
                save.commands += 1;
                (Some(postcard::from_bytes(&save.bytes).map_err(|_| out_of_turn())?), save.commands)
            }
            None => (self.base.clone(), 0),
        };
        self.play(worker, start, done, time, Ending::Before).await
    }

    /// Runs from `start` to the time `until`, with the commands after the first `done`. The last frame has
    /// all the events on the way.
    pub(super) async fn play(
        &self,
        worker: &mut Worker,
        start: Option<Box<Checkpoint>>,
        done: usize,
        until: f64,
        ending: Ending,
    ) -> Result<(Description, Progress), Failure> {
        let (lab, _) = worker.open_at(&self.origin, start).await?;
        Ok((
            lab,
            worker
                .run_with(self.commands[done..].to_vec(), until, ending, Between::Nothing, &mut drop)
                .await?,
        ))
    }
}
