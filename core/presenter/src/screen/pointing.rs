//! A pointer that is moved by keys or by buttons. Whatever a mouse can click or drag in the scene, this can too.
//!
//! It jumps from one thing to the next, and says what it is on, so that it can be used without sight.

use emath::{Pos2, Vec2};
use forcelab_sdk::Vec3;
use forcelab_sim::Drawing;
use forcelab_wording::{sentence, text};

use super::cursor::{ARROW_KEYS, Cursor, Target};
use super::{Drag, HeldKeys, Pointer, Screen};
use crate::editor::Handle;
use crate::marks::{Sheet, Stroke, angle_text, length_text};
use crate::numbers::round_below;
use crate::playback::Run;
use crate::scene::{Projection, View, bodies};
use crate::{narration, theme, tools};

/// A step is the largest round length that takes at most this many points of the screen.
const STEP: f64 = 30.0;
/// A key that is held repeats after the first number of seconds, and then after each of the second.
const REPEAT: [f64; 2] = [0.5, 0.08];
/// The new place is announced once the pointer has rested for this many seconds.
const REST: f64 = 0.4;

/// The centres of a game's hotspots. One that covers the whole scene is no place to jump to.
fn spots<'a>(run: &'a Run, view: &'a View) -> impl Iterator<Item = Vec3> {
    run.seen().drawings.iter().filter_map(|drawing| match *drawing {
        Drawing::Hotspot { center, radius } if radius < view.size() / 2.0 => Some(center),
        _ => None,
    })
}

impl Screen {
    fn first_pane(&self) -> Option<Projection> {
        Some(Projection::new(&self.view.as_ref()?.camera, *self.steering.panes.first()?))
    }

    /// The hotspots, each body followed by its own handles, and then the other handles.
    fn targets(&self) -> Vec<(Target, Pos2)> {
        let (Some(run), Some(view), Some(pane)) = (self.playback.run(), &self.view, self.first_pane()) else {
            return Vec::new();
        };
        let spots = spots(run, view).enumerate().map(|(index, center)| (Target::Spot(index), center));
        let mut targets =
            Vec::from_iter(spots.filter_map(|(spot, center)| Some((spot, pane.point(center)?))));
        let mut handles = self.handles(&pane);
        let edited =
            run.seen().fixed.iter().filter(|own| self.layout.is_editing() && self.editor.has_body(own.order));
        for body in bodies::listed(run.seen(), view.selected).chain(edited).map(|own| &own.body) {
            let is_own = |(handle, _): &mut (Handle, Pos2)| {
                [Handle::Velocity(body.id), Handle::Size(body.id)].contains(handle)
            };
            let itself = pane.point(body.position).map(|place| (Handle::Body(body.id), place));
            let all = itself.into_iter().chain(handles.extract_if(.., is_own));
            targets.extend(all.map(|(handle, place)| (Target::Handle(handle), place)));
        }
        targets.extend(handles.into_iter().map(|(handle, place)| (Target::Handle(handle), place)));
        targets
    }

    /// Brings the pointer to the next thing, or with `is_back` to the previous one. A body is selected.
    pub fn point_at_next(&mut self, is_back: bool) {
        let last = self.cursor.map(|cursor| cursor.target);
        self.put_cursor_away();
        let mut targets = self.targets();
        is_back.then(|| targets.reverse());
        let after = targets.iter().position(|(target, _)| Some(*target) == last).map_or(0, |index| index + 1);
        let Some(&(target, place)) = targets.get(after).or(targets.first()) else {
            return self.narrator.answer(text!(cursor_has_nothing));
        };
        let (origin, has_pressed, held_for, until_announced) = Default::default();
        self.cursor = Some(Cursor {
            target,
            is_on_target: true,
            place,
            origin,
            has_pressed,
            held_for,
            until_announced,
        });
        if let (Target::Handle(Handle::Body(id)), Some(view)) = (target, &mut self.view) {
            view.selected = Some(id);
            self.layout.is_editing().then(|| self.note_selection());
        }
        self.announce_cursor(true);
    }

    /// What [`toggle_hold`](Self::toggle_hold) would do, for its button. It does nothing while the pointer is away.
    pub fn hold_title(&self) -> Option<String> {
        Some(match self.cursor? {
            Cursor { origin: Some(_), .. } => text!(cursor_let_go),
            Cursor { target: Target::Spot(_), is_on_target: true, .. } => text!(cursor_click),
            _ => text!(cursor_hold),
        })
    }

    /// Takes hold of what the pointer is on, or lets go. A game's hotspot is clicked.
    pub fn toggle_hold(&mut self) {
        let Some(mut cursor) = self.cursor else { return };
        if cursor.origin.is_some() {
            self.let_go();
            return self.narrator.answer(text!(cursor_has_let_go));
        }
        let under = self.handle_at(cursor.place).filter(|_| !cursor.is_on_target);
        (cursor.target, cursor.is_on_target) =
            under.map_or((cursor.target, cursor.is_on_target), |handle| (Target::Handle(handle), true));
        cursor.has_pressed = self.is_game() && !matches!(cursor.target, Target::Handle(Handle::Tool(_)));
        match (cursor.target, cursor.is_on_target) {
            (Target::Spot(_), true) => self.narrator.answer(text!(cursor_has_clicked)),
            (_, false) if !cursor.has_pressed => self.narrator.answer(text!(cursor_has_nothing)),
            _ => {
                cursor.origin = Some(cursor.place);
                self.narrator.answer(if cursor.has_pressed {
                    text!(cursor_presses)
                } else {
                    text!(cursor_holds)
                });
            }
        }
        self.cursor = Some(cursor);
    }

    fn let_go(&mut self) {
        let ended = self.cursor.and_then(|cursor| self.dragged_by(&cursor, false));
        ended.zip(self.first_pane()).into_iter().for_each(|(drag, pane)| self.drag(&drag, &pane));
        if let Some(cursor) = &mut self.cursor {
            (cursor.origin, cursor.is_on_target) = (None, cursor.is_on_target || ended.is_some());
        }
    }

    /// In a game the bodies cannot be dragged, and the game itself follows the pointer.
    fn dragged_by(&self, cursor: &Cursor, is_held: bool) -> Option<Drag> {
        cursor.drag(is_held).filter(|drag| !self.is_game() || matches!(drag.handle, Handle::Tool(_)))
    }

    /// Lets go, and hides the pointer.
    pub(super) fn put_cursor_away(&mut self) {
        self.let_go();
        self.cursor = None;
    }

    /// Moves the pointer one step in a direction on the screen. A step that `is_fine` is a tenth as long.
    pub fn move_cursor(&mut self, direction: Vec2, is_fine: bool) {
        let (Some(pane), Some(view), Some(cursor)) = (self.first_pane(), &self.view, &mut self.cursor) else {
            return;
        };
        let grain = pane.grain(view.camera.focus());
        let step = round_below(STEP * grain) / grain / if is_fine { 10.0 } else { 1.0 };
        let room = pane.rect.union(emath::Rect::from_pos(cursor.place));
        cursor.place = room.clamp(cursor.place + direction * step as f32);
        (cursor.is_on_target, cursor.until_announced) = (false, Some(REST));
    }

    /// What the mouse has done, with this pointer in its place if it is out. A press of the mouse puts it away.
    pub(super) fn with_cursor(&mut self, mouse: &Pointer, keys: Option<&HeldKeys>, seconds: f64) -> Pointer {
        if !mouse.presses.is_empty() || !mouse.drags.is_empty() {
            self.put_cursor_away();
        }
        keys.into_iter().for_each(|keys| self.repeat_arrows(keys, seconds));
        let Some(mut cursor) = self.cursor else { return mouse.clone() };
        if cursor.is_on_target {
            let now = self.targets().into_iter().find(|(target, _)| *target == cursor.target);
            cursor.place = now.map_or(cursor.place, |(_, place)| place);
            cursor.origin = cursor.origin.map(|_| cursor.place);
        }
        let presses =
            Vec::from_iter(std::mem::take(&mut cursor.has_pressed).then_some((cursor.place, false)));
        self.cursor = Some(cursor);
        Pointer {
            place: Some(cursor.place),
            origin: Some(cursor.place),
            is_down: cursor.origin.is_some(),
            drags: Vec::from_iter(self.dragged_by(&cursor, true)),
            is_playing_finger: true,
            presses,
            ..mouse.clone()
        }
    }

    fn repeat_arrows(&mut self, keys: &HeldKeys, seconds: f64) {
        let is_held = |key: &str| keys.has_arrows && (keys.is_held)(key) && self.lab_key(key).is_none();
        let way =
            ARROW_KEYS.iter().filter(|(key, _)| is_held(key)).fold(Vec2::ZERO, |sum, (_, way)| sum + *way);
        let Some(cursor) = &mut self.cursor else { return };
        // One slow frame must not turn a tap into two.
        cursor.held_for = if way == Vec2::ZERO { 0.0 } else { cursor.held_for + seconds.min(REPEAT[1]) };
        if cursor.held_for > REPEAT[0] {
            cursor.held_for -= REPEAT[1];
            self.move_cursor(way, keys.shift);
        }
    }

    /// Lets `seconds` pass. Returns whether the pointer's new place has been announced.
    pub(super) fn tick_cursor(&mut self, seconds: f64) -> bool {
        let Some(Cursor { until_announced, .. }) = &mut self.cursor else { return false };
        until_announced.iter_mut().for_each(|left| *left -= seconds);
        until_announced.take_if(|left| *left <= 0.0).map(|_| self.announce_cursor(false)).is_some()
    }

    /// Says what the pointer is on. A body that it `has_jumped` to is described in full.
    fn announce_cursor(&mut self, has_jumped: bool) {
        let words = self.cursor_in_words(has_jumped);
        words.into_iter().for_each(|words| self.narrator.answer(sentence(&words)));
    }

    fn cursor_in_words(&self, has_jumped: bool) -> Option<String> {
        let (run, view, pane, cursor) =
            (self.playback.run()?, self.view.as_ref()?, self.first_pane()?, self.cursor?);
        let body = |id| run.seen().bodies().find(|own| own.body.id == id);
        let at = |thing: String, point: Vec3| {
            text!(cursor_on, thing, place = narration::coordinates(view, point, |_| true))
        };
        // The pointer moves in a plane through the thing that it was last on.
        let last = match cursor.target {
            Target::Handle(Handle::Body(id) | Handle::Size(id)) => body(id).map(|own| own.body.position),
            Target::Spot(index) => spots(run, view).nth(index),
            Target::Handle(_) => None,
        };
        let under = pane.dragged(
            last.filter(|_| !run.description.has_mystery()).unwrap_or(view.camera.focus()),
            cursor.place,
        );
        if !cursor.is_on_target && self.dragged_by(&cursor, true).is_none() {
            return Some(at(text!(cursor), under?));
        }
        Some(match cursor.target {
            Target::Spot(index) => at(text!(cursor_spot, number = index + 1), spots(run, view).nth(index)?),
            Target::Handle(Handle::Body(id)) => {
                let lines = narration::of_body(run, view, body(id)?);
                lines[..if has_jumped { lines.len() } else { 1 }].join(" ")
            }
            Target::Handle(Handle::Velocity(id)) => {
                let name = run.description.body_caption(&body(id)?.name);
                let facts = narration::of_velocity(run, view, body(id)?).join(" ");
                format!("{}: {facts}", text!(quantity_of, what = text!(quantity_velocity), body = name))
            }
            Target::Handle(Handle::Tool(index)) => {
                let ruler =
                    view.tools.ruler.filter(|_| index < 2).map(|ends| (text!(ruler), length_text(ends)));
                let (body, facts) =
                    ruler.or(view.tools.protractor.map(|it| (text!(protractor), angle_text(it))))?;
                let place =
                    at(text!(cursor_tool, number = index + 1), tools::points(&view.tools).nth(index)?);
                format!("{place} {}", text!(said_body, body, facts))
            }
            Target::Handle(Handle::Size(_)) => at(text!(cursor_editor, number = 1), under?),
            Target::Handle(Handle::Point(index)) => at(text!(cursor_editor, number = index + 1), under?),
        })
    }

    /// Draws the pointer as a ring with a cross, which is filled while it holds.
    pub(super) fn mark_cursor(&self, sheet: &mut Sheet) {
        let Some(Cursor { place, origin, .. }) = self.cursor else { return };
        let radius = theme::scaled(13.0);
        origin.into_iter().for_each(|_| sheet.disc(place, radius, theme::accent().gamma_multiply(0.4)));
        for stroke in [Stroke::new(5.0, theme::paper()), Stroke::new(2.5, theme::ink())] {
            sheet.ring(place, radius - stroke.width / 2.0, stroke);
            for (_, way) in ARROW_KEYS {
                sheet.segment([place + way * 0.5 * radius, place + way * 1.6 * radius], stroke);
            }
        }
    }
}
