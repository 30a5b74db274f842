//! The table of trials.

use forcelab_presenter::screen::{Page, Purpose, Screen, ShellRequest};
use forcelab_presenter::tables::TrialTable;
use forcelab_sim::Description;
use forcelab_wording::text;

use super::motion;
use crate::form::{Form, element};
use crate::icons::Icon;

pub fn show(form: &mut Form, screen: &mut Screen) {
    form.add("div.row", |form| {
        if form.button(element("button.primary").help(text!(record_trial_help)), text!(record_trial)) {
            screen.record_trial();
        }
        let has_rows = !screen.trials.is_empty();
        if form.button(element("button").enabled(has_rows), text!(plot_trials)) {
            screen.add_plot(screen.trials.likely_plot());
            screen.open_page(Page::Plots);
        }
        if form.button(element("button").enabled(has_rows), text!(export_csv)) {
            screen.requests.push(ShellRequest::Choose(Purpose::Trials));
        }
    });
    if screen.trials.is_empty() {
        form.text("p.faint", text!(no_trials));
    } else if let Some(run) = screen.playback.run() {
        table(form, &run.description, &mut screen.trials);
    }
    if screen.trials.can_restore() && form.button("button", text!(restore_trial)) {
        screen.trials.restore();
    }
    screen.playback.run().into_iter().for_each(|run| motion::events(form, run));
}

fn table(form: &mut Form, lab: &Description, trials: &mut TrialTable) {
    let rows = trials.cells(lab);
    form.table(text!(page_trials), &[&[String::new()][..], &rows[0]].concat(), |form| {
        for (index, cells) in rows[1..].iter().enumerate() {
            if form.scope(index, |form| {
                form.row("tr", cells, |form| form.icon_button(Icon::Close, text!(delete_trial)))
            }) {
                trials.delete(index);
            }
        }
    });
}
