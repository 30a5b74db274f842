//! The client's end of a link.

use std::time::Duration;

use forcelab_sim::{Checkpoint, Command, Description, Failure, Frame, SolverChoice};
use forcelab_wording::Problem;

use crate::task::yield_now;
use crate::wire::Inbox;
use crate::{Between, Ending, Launch, Listing, Progress, Reply, Request, out_of_turn, wire};

/// An `async fn` lets its link wait this long for an answer each time that it is polled.
const WAIT: Duration = Duration::from_millis(2);

/// A long run is asked for in slices of this much wall time, so that a worker that hangs can be told from
/// one that is merely busy.
const SLICE: Duration = Duration::from_millis(500);

/// Carries bytes to one worker and back. Dropping the link ends the worker.
pub trait Link {
    /// Sends a request. No other is sent until this one has been answered.
    fn send(&mut self, bytes: Vec<u8>);

    /// Gives the answer if it has come, or says how the worker has ended. A link may wait for the answer
    /// for as long as `wait`, which is a few milliseconds at most. A link that cannot wait ignores it.
    fn poll(&mut self, wait: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)>;
}

/// What ended a worker or a compiler, as far as that decides who is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// It ended itself.
    Exit,
    /// It crashed or aborted.
    Crash,
    /// It crashed while it was loading a plugin's library.
    BadLibrary,
    /// It had used up its processor time.
    OutOfTime,
    /// It was stopped because it gave no answer in time.
    Timeout,
    /// A user or the system killed it.
    Killed,
}

/// A simulation that runs apart from its caller. The worker is ended when this is dropped.
pub struct Worker {
    link: Box<dyn Link>,
    inbox: Inbox,
    is_busy: bool,
    requests: u64,
    death: Option<Death>,
}

impl Worker {
    /// Takes charge of the worker at the other end of a link.
    pub fn new(link: impl Link + 'static) -> Worker {
        Worker { link: Box::new(link), inbox: Inbox::default(), is_busy: false, requests: 0, death: None }
    }

    /// Sends a request without waiting. Send no other until it has been answered.
    pub fn send(&mut self, request: Request) {
        (self.is_busy, self.requests) = (true, self.requests + 1);
        self.link.send(wire::encode(&request));
    }

    /// Whether a request has had no answer yet.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// The number of the request that has had no answer yet. While that stays the same, the worker is silent.
    pub fn awaited(&self) -> Option<u64> {
        self.is_busy.then_some(self.requests)
    }

    /// How the worker ended, once an answer has told of that.
    pub fn death(&self) -> Option<Death> {
        self.death
    }

    /// The answer to the last request, if it has come. `wait` is as for [`Link::poll`].
    pub fn answer(&mut self, wait: Duration) -> Option<Result<Reply, Failure>> {
        let received = self.is_busy.then(|| self.link.poll(wait).transpose())??;
        self.is_busy = false;
        Some(match received {
            Ok(bytes) => self.inbox.read(&bytes),
            Err((death, problem)) => {
                self.death = Some(death);
                Err(if death == Death::BadLibrary { Failure::Input(problem) } else { Failure::Run(problem) })
            }
        })
    }

    /// Sends a request, and gives its answer.
    pub async fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        self.send(request);
        loop {
            yield_now().await;
            if let Some(answer) = self.answer(WAIT) {
                return answer;
            }
        }
    }

    /// Lists everything that can be chosen by name.
    pub async fn list(&mut self) -> Result<Listing, Failure> {
        let Reply::Listed(listing) = self.ask(Request::List).await? else { return Err(out_of_turn()) };
        Ok(listing)
    }

    /// Starts a run at its beginning. A solver that lacks something is wrong input.
    pub async fn open(&mut self, launch: &Launch) -> Result<(Description, Frame), Failure> {
        self.open_at(launch, None).await.map_err(Failure::refusal)
    }

    /// Starts a run at a checkpoint, or else at its beginning. A solver that lacks something gives
    /// [`Failure::Solver`].
    pub async fn open_at(
        &mut self,
        launch: &Launch,
        checkpoint: Option<Box<Checkpoint>>,
    ) -> Result<(Description, Frame), Failure> {
        match self.ask(Request::Open(launch.clone(), checkpoint)).await? {
            Reply::Opened(opened) => Ok(*opened),
            _ => Err(out_of_turn()),
        }
    }

    /// A solver's [growth in a step](forcelab_sim::growth_in_a_step) at some points of the complex plane.
    pub async fn growths(
        &mut self,
        solver: &SolverChoice,
        points: Vec<[f64; 2]>,
    ) -> Result<Vec<f64>, Failure> {
        let count = points.len();
        match self.ask(Request::Growths(solver.clone(), points)).await? {
            Reply::Growths(growths) if growths.len() == count => Ok(growths),
            _ => Err(out_of_turn()),
        }
    }

    /// Runs to a time, however long it takes. The frame has all the warnings and events on the way.
    pub async fn run_to(&mut self, until: f64, ending: Ending) -> Result<Progress, Failure> {
        self.run_with(Vec::new(), until, ending, Between::Nothing, &mut drop).await
    }

    /// Gives some commands, and then runs to a time as [`run_to`](Self::run_to) does. `seen` gets the
    /// frames that are wanted in `between`, without their warnings and events.
    pub async fn run_with(
        &mut self,
        mut commands: Vec<Command>,
        until: f64,
        ending: Ending,
        mut between: Between,
        seen: &mut dyn FnMut(Frame),
    ) -> Result<Progress, Failure> {
        let (mut warnings, mut events) = (Vec::new(), Vec::new());
        loop {
            let commands = std::mem::take(&mut commands);
            let request =
                Request::Advance { commands, until, ending, budget: SLICE, between: between.clone() };
            let Reply::Advanced(mut progress) = self.ask(request).await? else { return Err(out_of_turn()) };
            for frame in progress.between.iter_mut().chain([&mut progress.frame]) {
                warnings.append(&mut frame.warnings);
                events.append(&mut frame.events);
            }
            if let Between::At(times) = &mut between {
                times.drain(..progress.between.len().min(times.len()));
            }
            progress.between.drain(..).for_each(&mut *seen);
            if progress.arrived {
                (progress.frame.warnings, progress.frame.events) = (warnings, events);
                return Ok(*progress);
            }
        }
    }
}
