//! The scene in words, and the buttons that move the pointer without a drag.

use forcelab_presenter::narration::{of_chosen_body, of_scene};
use forcelab_presenter::screen::Screen;
use forcelab_wording::text;

use super::free_body::choose_body;
use crate::form::{Form, element};

pub fn show(form: &mut Form, screen: &mut Screen) {
    let (Some(run), Some(view)) = (screen.playback.run(), &mut screen.view) else { return };
    form.text("h3", text!(words_scene));
    if screen.playback.comparison().is_some() {
        form.text("p", text!(said_body, body = text!(solver), facts = run.frame().solver));
    }
    list(form, "ul#there", of_scene(run, view));
    form.text("h3", text!(words_body));
    choose_body(form, run, view);
    list(form, "ul#chosen", of_chosen_body(run, view));
    form.text("h3", text!(words_happenings));
    let happenings: Vec<_> = screen.narrator.happenings().map(String::from).collect();
    list(form, "ul#happened", if happenings.is_empty() { vec![text!(no_events)] } else { happenings });
    cursor(form, screen);
}

fn list(form: &mut Form, list: &'static str, lines: Vec<String>) {
    form.add(list, |form| lines.into_iter().for_each(|line| form.text("li", line)));
}

fn cursor(form: &mut Form, screen: &mut Screen) {
    form.text("h3", text!(cursor));
    form.text("p.faint.small", text!(cursor_help));
    form.add("div.row.compact", |form| {
        for (title, is_back) in [(text!(cursor_previous), true), (text!(cursor_next), false)] {
            form.button("button", title).then(|| screen.point_at_next(is_back));
        }
    });
    let title = screen.hold_title();
    form.add("div.row.compact", |form| {
        let titles = [text!(cursor_left), text!(cursor_right), text!(cursor_up), text!(cursor_down)];
        let (button, is_out) = (element("button#hold").enabled(title.is_some()), title.is_some());
        form.button(button, title.unwrap_or(text!(cursor_hold))).then(|| screen.toggle_hold());
        let way = form.add("span.arrows", |form| form.arrow_buttons(titles, is_out));
        way.into_iter().for_each(|way| screen.move_cursor(way, false));
    });
}
