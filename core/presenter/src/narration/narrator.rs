//! What has just happened. All of it goes into a short list, and only a little of it is announced.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use forcelab_sdk::BodyId;
use forcelab_sim::Drawing;
use forcelab_sim::figures::significant;
use forcelab_wording::{sentence, text};

use super::phrases::is_at_rest;
use crate::playback::{Happening, Playback, Run};
use crate::scene::{View, bodies};

/// What the user has not asked for is announced at least this many seconds apart.
const PAUSE: f64 = 4.0;
/// An announcement has at most this many of the latest happenings.
const MOST_ANNOUNCED: usize = 2;
/// The same thing is told again only after this many seconds.
const REPEAT: f64 = 15.0;
/// A body has come to rest, or a game's text has settled, once it has stayed so for this many seconds.
const SETTLING: f64 = 1.5;
/// Among more moving bodies than this, only the selected body's impacts and stops are told.
const FEW: usize = 6;
/// The list keeps this many happenings.
const MOST_KEPT: usize = 12;

/// Keeps the list of happenings, and the words that a screen reader is to speak.
#[derive(Default)]
pub struct Narrator {
    /// The latest happening is the last.
    list: VecDeque<String>,
    waiting: Vec<String>,
    /// How many announcements there have been, and the last of them.
    announcement: (u64, String),
    /// The wall time in seconds, and the time from which the next happening may be announced.
    now: f64,
    next: f64,
    /// When each recent happening was last told.
    told: BTreeMap<String, f64>,
    /// When each body that has been moving was last seen to move.
    moved: BTreeMap<BodyId, f64>,
    /// A game's text, with the time at which it will have settled.
    status: (String, Option<f64>),
    was_playing: bool,
}

impl Narrator {
    /// What has happened lately, with the latest first.
    pub fn happenings(&self) -> impl Iterator<Item = &str> {
        self.list.iter().rev().map(String::as_str)
    }

    /// The last announcement with its number, so that the same words can be spoken twice.
    pub fn announcement(&self) -> (u64, &str) {
        (self.announcement.0, &self.announcement.1)
    }

    /// Announces the answer to something that the user has done, at once.
    pub(crate) fn answer(&mut self, words: String) {
        (self.announcement, self.next) = ((self.announcement.0 + 1, words), self.now + PAUSE);
    }

    /// Lists a notice, which stands over the scene only for a while.
    pub(crate) fn keep(&mut self, words: &str) {
        if self.list.back().is_none_or(|last| last != words) {
            self.list.push_back(words.into());
            self.list.drain(..self.list.len().saturating_sub(MOST_KEPT));
        }
    }

    /// Lets `seconds` pass. Returns whether there is a new announcement.
    pub(crate) fn tick(
        &mut self,
        playback: &mut Playback,
        view: &View,
        is_new_run: bool,
        seconds: f64,
    ) -> bool {
        let count = self.announcement.0;
        self.now += seconds;
        self.told.retain(|_, time| self.now - *time < REPEAT);
        if is_new_run && playback.starts > 1 {
            (self.list, self.waiting, self.told, self.moved) = Default::default();
            self.answer(text!(said_restarted));
        }
        let happened = playback.take_happenings();
        if let Some(run) = playback.run() {
            happened.into_iter().for_each(|happening| self.follow(run, view, happening));
            self.follow_texts(run);
            playback.is_playing().then(|| self.follow_stops(run, view));
        }
        self.follow_playing(playback);
        if self.now >= self.next && !self.waiting.is_empty() {
            let words = self.take_waiting().join(" ");
            self.answer(words);
        }
        self.announcement.0 != count
    }

    fn take_waiting(&mut self) -> Vec<String> {
        let mut all = std::mem::take(&mut self.waiting);
        all.split_off(all.len().saturating_sub(MOST_ANNOUNCED))
    }

    /// `gist` is the same for two happenings that differ only in their time.
    fn tell(&mut self, gist: String, words: String) {
        let words = sentence(&words);
        self.keep(&words);
        if !self.told.contains_key(&gist) {
            self.told.insert(gist, self.now);
            self.waiting.push(words);
        }
    }

    fn follow(&mut self, run: &Run, view: &View, happening: Happening) {
        let lab = &run.description;
        match happening {
            Happening::Event { name, time } => {
                let what = text!(said_event, name = lab.say(&name));
                self.tell(name, text!(said_at_time, time = significant(time, 3), what));
            }
            Happening::Impact(pair) => {
                let is_selected =
                    |name: &Arc<str>| view.selection(run.frame()).is_some_and(|own| own.name == *name);
                if run.frame().moving.len() <= FEW || pair.iter().any(is_selected) {
                    let [a, b] = pair.map(|name| lab.body_caption(&name));
                    let words = text!(said_impact, a, b);
                    self.tell(words.clone(), words);
                }
            }
        }
    }

    fn follow_stops(&mut self, run: &Run, view: &View) {
        let (lab, moving) = (&run.description, &run.seen().moving);
        let followed = moving.iter().filter(|own| moving.len() <= FEW || Some(own.body.id) == view.selected);
        for own in followed.filter(|own| lab.reveals_any(&own.name, &bodies::VELOCITY)) {
            if !is_at_rest(run, view, own.body.velocity) {
                self.moved.insert(own.body.id, self.now);
            } else if self.moved.get(&own.body.id).is_some_and(|time| self.now - time > SETTLING) {
                self.moved.remove(&own.body.id);
                let words = text!(said_came_to_rest, body = lab.body_caption(&own.name));
                self.tell(words.clone(), words);
            }
        }
    }

    /// A game's text is told when its words or its counts change, but not when only a clock or a measurement does.
    fn follow_texts(&mut self, run: &Run) {
        let texts = run.frame().drawings.iter().filter_map(|drawing| match drawing {
            Drawing::Status(text) | Drawing::Banner(text) => Some(text.as_str()),
            _ => None,
        });
        let texts: Vec<_> = texts.collect();
        let words = texts.iter().flat_map(|text| text.split(' '));
        let is_measured = |word: &&str| {
            word.split_once('.').is_some_and(|(_, rest)| rest.starts_with(|sign: char| sign.is_ascii_digit()))
        };
        let gist: String = words.filter(|word| !is_measured(word)).collect();
        if gist != self.status.0 {
            self.status = (gist, (!texts.is_empty()).then_some(self.now + SETTLING));
        } else if self.status.1.take_if(|time| self.now > *time).is_some() {
            let words = Vec::from_iter(texts.into_iter().map(|text| run.say_drawn(text))).join(" ");
            self.tell(words.clone(), words);
        }
    }

    /// A pause is told after whatever has led to it, and once the last frame has come. A short run can end within
    /// one tick, so a screen also calls this before it lets time pass.
    pub(crate) fn follow_playing(&mut self, playback: &Playback) {
        let is_playing = playback.is_playing();
        let is_unsettled = playback.is_starting() || (!is_playing && playback.is_awaiting_answer());
        if is_unsettled || std::mem::replace(&mut self.was_playing, is_playing) == is_playing {
            return;
        } else if is_playing {
            return self.answer(text!(said_playing));
        }
        // What was waiting has not happened yet at an earlier time.
        playback.is_looking_back().then(|| self.waiting.clear());
        let (time, mut words) = (playback.time_text(), self.take_waiting());
        let is_over = playback.run().is_some_and(|run| run.frame().is_over);
        words.push(if is_over { text!(said_ended, time) } else { text!(said_paused, time) });
        self.answer(words.join(" "));
    }
}
