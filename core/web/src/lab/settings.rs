//! The controls that are made from a lab's parameters.

use forcelab_presenter::screen::{Screen, Stops};
use forcelab_sim::figures::{plain, reading};
use forcelab_sim::{Control, Description, ParameterView};
use forcelab_wording::{text, words};

use crate::form::{Form, element};

pub fn show(form: &mut Form, screen: &mut Screen) {
    let Some(lab) = screen.playback.run().map(|run| &run.description) else { return };
    let (parameters, mut changes) = (&lab.parameters, Vec::new());
    let is_mixed = parameters.iter().any(|parameter| !parameter.restarts);
    for restarts in [false, true] {
        let mut group = parameters.iter().filter(|parameter| parameter.restarts == restarts).peekable();
        if restarts && is_mixed && group.peek().is_some() {
            form.text("p.faint.small", text!(settings_restart));
        }
        for current in group {
            let mut edited = screen.settings.shown(current);
            let row = element("div.setting").help(lab.say(&current.help));
            let outcome =
                form.scope(&current.name, |form| form.add(row, |form| control(form, lab, &mut edited)));
            changes.extend(outcome.map(|is_final| (current.clone(), edited, is_final)));
        }
    }
    for (current, edited, is_final) in changes {
        screen.settings.change(&mut screen.playback, &current, edited, !is_final);
    }
}

/// If the value has been changed, returns whether its control has been let go.
fn control(
    form: &mut Form,
    lab: &Description,
    ParameterView { name, unit, help, control, .. }: &mut ParameterView,
) -> Option<bool> {
    let (title, help) = (words(&lab.say(name)), lab.say(help));
    if let Control::Switch(is_on) = control {
        return form.checkbox("label.check", title, is_on).then_some(true);
    }
    form.text("span", &title);
    match control {
        Control::Number { value, range } => {
            let (new, is_final) =
                number(form, title, [unit, &help], *value, reading(*value, 3), Stops::across(*range))?;
            *value = new.clamp(range[0], range[1]);
            Some(is_final)
        }
        Control::Integer { value, range } => {
            let (new, is_final) =
                number(form, title, [unit, &help], (*value).into(), value.to_string(), Stops::whole(*range))?;
            *value = (new.round() as i32).clamp(range[0], range[1]);
            Some(is_final)
        }
        Control::Choice { value, choices } => {
            *value =
                form.select(title, value, choices.iter().map(|choice| (choice.clone(), lab.say(choice))))?;
            Some(true)
        }
        Control::Text(text) => {
            *text = form.field("input.wide", title, text)?;
            Some(true)
        }
        Control::Switch(_) => None,
    }
}

/// A slider, and a field for an exact value.
fn number(
    form: &mut Form,
    title: String,
    [unit, help]: [&str; 2],
    value: f64,
    shown: String,
    stops: Stops,
) -> Option<(f64, bool)> {
    let slider = element("input").with("aria-valuetext", format!("{shown} {unit}")).described(help);
    let dragged = form.slider(slider, title.clone(), stops.ends(), stops.position(value));
    let typed = form.add("span.value", |form| {
        let typed = form.scope("typed", |form| form.number_field(text!(exact_value, name = title), &shown));
        form.text("bdi", unit);
        typed
    });
    let dragged = dragged.map(|(position, is_final)| (stops.value(position), is_final));
    let [low, high] = stops.ends().map(|end| stops.value(end));
    if typed.is_some_and(|typed| typed < low || typed > high) {
        form.objection = Some(text!(typed_is_outside, title, low = plain(low), high = plain(high)));
    }
    dragged.or(typed.map(|typed| (typed, true)))
}
