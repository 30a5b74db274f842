//! What comes in front of the scene: the help, and the news that the run cannot go on.

use forcelab_presenter::playback::{Offer, Playback, State};
use forcelab_presenter::screen::{HelpTable, Screen, Shell, ShellRequest, help};
use forcelab_wording::{Problem, problem, text};

use crate::form::{Form, element};
use crate::style;

/// The news stands over the scene and blocks nothing else, so that the timeline and the text can be used.
pub fn news(form: &mut Form, screen: &mut Screen) {
    let card = element("div#news").with("role", "alert");
    if let Some(why) = screen.playback.failure().map(Problem::located) {
        form.add(card, |form| stopped(form, screen, why));
    } else if let State::Waiting(waiting) = screen.playback.state() {
        let waiting = waiting.clone();
        form.add(card, |form| offer(form, &mut screen.playback, waiting));
    }
}

fn stopped(form: &mut Form, screen: &mut Screen, why: String) {
    // A lab that has never run is seldom helped by a reset.
    let (heading, [reset, leave]) = match screen.view {
        Some(_) => (text!(has_stopped), ["button.primary", "button"]),
        None => (text!(did_not_work), ["button", "button.primary"]),
    };
    form.text("h2.alarm", heading);
    form.text("p.problem", why);
    form.add("div.row", |form| {
        if form.button(reset, text!(reset_with_key)) {
            screen.playback.restart();
        }
        if form.button(leave, text!(back_to_gallery)) {
            screen.requests.push(ShellRequest::Gallery);
        }
    });
}

fn offer(form: &mut Form, playback: &mut Playback, Offer { lack, able }: Offer) {
    form.text("h2", text!(offer_heading));
    form.text("p", problem!(offer, lack).brief());
    form.add("div.row", |form| {
        for solver in able {
            let title = playback.run().map_or(solver.title.clone(), |run| run.description.say(&solver.title));
            if form.button(element("button").help(solver.summary), title) {
                playback.choose_solver(solver.name);
            }
        }
    });
}

pub fn show(form: &mut Form, screen: &mut Screen) {
    let table = |form: &mut Form, HelpTable { heading, rows }| {
        form.text("h3", heading);
        form.add("dl", |form| {
            for [keys, help] in rows {
                form.text("dt", keys);
                form.text("dd", help);
            }
        });
    };
    let columns = |form: &mut Form| {
        for tables in help(screen.playback.run(), Shell::Page) {
            form.add("div", |form| tables.into_iter().for_each(|keys| table(form, keys)));
        }
    };
    if screen.layout.shows_help {
        let body = element("div.columns").with("tabindex", 0);
        screen.layout.shows_help = !form.dialog("dialog#help", text!(help), |form| {
            style::manual_link(form);
            form.add(body, columns)
        });
    }
}
