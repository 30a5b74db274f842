//! The queue of what is going to happen during a flight, in order of time.
//!
//! An event gives its bodies new paths, which makes their other events stale and adds new ones. The
//! other bodies are not touched: each keeps its own clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The pair meets.
    Impact,
    /// A rope between the pair comes taut. This is its linkage, and its place among the links.
    Snap(usize, usize),
    /// A body comes to the end of a path that had to be short. The event's pair names that body twice.
    PathEnds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    /// The bits of the time, which for a positive number sort as the number does.
    time_bits: u64,
    pub kind: Kind,
    pub pair: [usize; 2],
    /// How often each body had changed its path when this was foreseen.
    versions: [u32; 2],
}

impl Event {
    pub fn time(&self) -> f64 {
        f64::from_bits(self.time_bits)
    }
}

#[derive(Default)]
pub struct Events {
    queue: BinaryHeap<Reverse<Event>>,
    /// For each moving body, how often it has changed its path.
    versions: Vec<u32>,
    /// For each pair, how many of its events have left it as slow as it came, or at rest.
    stalls: FxHashMap<[usize; 2], Stalls>,
    /// The bodies that each moving body has been found to pass close to, as linked lists: where each list
    /// starts, and then each entry with the place of the next.
    heads: Vec<Option<u32>>,
    partners: Vec<(usize, Option<u32>)>,
}

/// The events of one pair that did not part it.
#[derive(Clone, Copy, Default)]
pub struct Stalls {
    pub count: u32,
    /// Whether the last of these events found nothing closing, as at a graze or a seam.
    pub was_false_alarm: bool,
}

impl Events {
    /// Starts on a flight of this many moving bodies.
    pub fn begin(&mut self, moving: usize) {
        self.queue.clear();
        self.stalls.clear();
        self.versions.resize(moving, 0);
        self.heads.clear();
        self.heads.resize(moving, None);
        self.partners.clear();
    }

    /// Notes that a pair may touch on its present paths.
    pub fn note_close(&mut self, [a, b]: [usize; 2]) {
        for (body, other) in [(a, b), (b, a)] {
            if let Some(head) = self
                .heads
                .get_mut(body)
                .filter(|head| !list(&self.partners, **head).any(|known| known == other))
            {
                self.partners.push((other, head.replace(self.partners.len() as u32)));
            }
        }
    }

    /// Every body that may be touching a moving body.
    pub fn partners(&self, body: usize) -> impl Iterator<Item = usize> {
        list(&self.partners, self.heads[body])
    }

    pub fn push(&mut self, time: f64, kind: Kind, pair: [usize; 2]) {
        // Adding zero turns −0 into 0.
        self.queue.push(Reverse(Event {
            time_bits: (time + 0.0).to_bits(),
            kind,
            pair,
            versions: self.versions_of(pair),
        }));
    }

    /// The next event that is not stale.
    pub fn pop(&mut self) -> Option<Event> {
        loop {
            let Reverse(event) = self.queue.pop()?;
            if event.versions == self.versions_of(event.pair) {
                return Some(event);
            }
        }
    }

    /// Makes all of a body's events stale.
    pub fn cancel(&mut self, body: usize) {
        self.versions[body] = self.versions[body].wrapping_add(1);
    }

    fn versions_of(&self, pair: [usize; 2]) -> [u32; 2] {
        pair.map(|body| self.versions.get(body).copied().unwrap_or(0))
    }

    pub fn note_stall(&mut self, pair: [usize; 2], was_false_alarm: bool) {
        let stalls = self.stalls.entry(pair).or_default();
        *stalls = Stalls { count: stalls.count + 1, was_false_alarm };
    }

    #[inline]
    pub fn stalls(&self, pair: [usize; 2]) -> Stalls {
        if self.stalls.is_empty() {
            Stalls::default()
        } else {
            self.stalls.get(&pair).copied().unwrap_or_default()
        }
    }
}

fn list(entries: &[(usize, Option<u32>)], head: Option<u32>) -> impl Iterator<Item = usize> {
    let entry = |place: Option<u32>| place.map(|place| entries[place as usize]);
    std::iter::successors(entry(head), move |(_, next)| entry(*next)).map(|(body, _)| body)
}
