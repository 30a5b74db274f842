//! Choosing the solvers of a comparison.

use forcelab_presenter::playback::MOST_SOLVERS;
use forcelab_presenter::screen::{Lineup, Purpose, Screen, ShellRequest};
use forcelab_presenter::{as_in_a_field, as_in_a_file, theme};
use forcelab_sim::figures::plain;
use forcelab_sim::{Control, Description, SolverChoice};
use forcelab_study::step_text;
use forcelab_wording::{text, words};

use crate::form::{Form, element};
use crate::icons::Icon;

pub fn show(form: &mut Form, screen: &mut Screen) {
    screen.lineup.follow(&screen.playback);
    let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
    let (may_remove, mut index) = (screen.lineup.solvers.len() > 2, 0);
    screen.lineup.solvers.retain_mut(|choice| {
        index += 1;
        !form.scope(index, |form| {
            form.add(
                element("div.box").with("role", "group").named(text!(solver_number, number = index)),
                |form| solver(form, lab, index - 1, choice, may_remove),
            )
        })
    });
    let has_room = screen.lineup.solvers.len() < MOST_SOLVERS;
    if form.tool(element("button").enabled(has_room), Icon::Add, text!(add_solver)) {
        screen.lineup.add();
    }
    form.add("div.row", |form| {
        let button = if screen.lineup.is_edited() { "button.primary" } else { "button" };
        if form.button(button, text!(from_the_start)) {
            screen.playback.start_with(screen.lineup.solvers.clone());
        }
        if form.button(element("button").help(text!(split_these_help)), text!(split_here)) {
            screen.split_here();
        }
    });
    if screen.playback.comparison().is_some() {
        form.add("div.row", |form| {
            for (title, purpose) in Purpose::of_comparison() {
                let is_clicked = form.button(element("button").help(text!(export_series_help)), title);
                screen.requests.extend(is_clicked.then_some(ShellRequest::Choose(purpose)));
            }
        });
    }
    if let Some(comparison) = screen.playback.comparison_mut().filter(|it| !it.board().reference.is_over())
        && form.button(element("button").help(text!(drop_reference_help)), text!(drop_reference))
    {
        comparison.drop_reference();
    }
}

/// Returns whether the solver is to be removed.
fn solver(
    form: &mut Form,
    lab: &Description,
    index: usize,
    choice: &mut SolverChoice,
    may_remove: bool,
) -> bool {
    let is_unwanted = form.add("div.row.tight", |form| {
        form.swatch(theme::solver_color(index));
        let all = lab.solvers.iter().map(|solver| (solver.name.clone(), lab.say(&solver.title)));
        if let Some(name) = form.select(text!(solver_number, number = index + 1), &choice.name, all) {
            *choice = SolverChoice { dt: choice.dt.clone(), ..SolverChoice::named(&name) };
        }
        may_remove && form.icon_button(Icon::Close, text!(remove_solver))
    });
    form.add("div.row", |form| {
        let step = option(form, "dt".into(), &text!(solver_step_help), step_text(lab.lab_dt), &choice.dt);
        step.into_iter().for_each(|step| choice.dt = as_in_a_file(&step));
        let solver = lab.solvers.iter().find(|solver| solver.name == choice.name);
        for known in solver.into_iter().flat_map(|solver| &solver.options) {
            let given =
                choice.options.iter().find(|(name, _)| *name == known.name).map_or("", |(_, value)| value);
            let (title, default) = (words(&known.name), known.control.text());
            let value = match &known.control {
                Control::Choice { choices, .. } => {
                    form.add(element("label.inline").help(&*known.help), |form| {
                        form.text("span.faint", &title);
                        let all = choices.iter().map(|name| (name.clone(), name.clone()));
                        form.select(title, if given.is_empty() { &default } else { given }, all)
                    })
                }
                _ => option(form, title, &known.help, default.parse().map_or(default, plain), given),
            };
            value.into_iter().for_each(|value| Lineup::set_option(choice, known, &value));
        }
    });
    is_unwanted
}

/// A field that stands for its default while it is empty.
fn option(form: &mut Form, title: String, help: &str, default: String, given: &str) -> Option<String> {
    form.add(element("label.inline").help(help), |form| {
        form.text("span.faint", &title);
        form.field(element("input.number").with("placeholder", default), title, &as_in_a_field(given))
    })
}
