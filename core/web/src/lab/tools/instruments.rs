//! The flat views, the body to follow, and the measuring tools.

use forcelab_labfile::{Components, Flat};
use forcelab_presenter::marks::{angle_text, length_text};
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{View, bodies};
use forcelab_presenter::screen::Stops;
use forcelab_presenter::tools;
use forcelab_wording::text;

use crate::form::{Form, element};
use crate::icons::Icon;

pub fn show(form: &mut Form, run: &Run, view: &mut View) {
    let (ruler, protractor) = (tools::new_ruler(view), tools::new_protractor(view));
    let tools = &mut view.tools;
    form.add("div.heading", |form| {
        form.presence(text!(ruler), &mut tools.ruler, || ruler);
        form.text("strong", tools.ruler.map(length_text).unwrap_or_default());
    });
    tools.ruler.iter_mut().for_each(|ends| coordinates(form, [text!(ruler_from), text!(ruler_to)], ends));
    form.add("div.heading", |form| {
        form.presence(text!(protractor), &mut tools.protractor, || protractor);
        form.text("strong", tools.protractor.map(angle_text).unwrap_or_default());
    });
    let names = [text!(protractor_arm), text!(protractor_corner), text!(protractor_other_arm)];
    if let Some(points) = &mut tools.protractor {
        coordinates(form, names, points);
    }
    form.checkbox("label.check", text!(stopwatch), &mut tools.stopwatch);
    form.add("div.row", |form| {
        form.presence(text!(strobe), &mut tools.strobe, || tools::new_strobe(run));
        if let Some(interval) = &mut tools.strobe {
            form.words(text!(strobe_every));
            form.number(text!(strobe_every), interval);
            *interval = interval.max(run.description.dt);
            form.words("s");
        }
    });
    if !view.has_mystery {
        form.checkbox("label.check", text!(energy_bars), &mut tools.energy_bars);
        form.checkbox("label.check", text!(centre_of_mass), &mut tools.center_of_mass);
    }

    form.text("h3", text!(components));
    let ways = [
        (None, text!(components_off)),
        (Some(Components::Axes), "x y z".into()),
        (Some(Components::Surface), text!(components_surface)),
    ];
    tools.components = form.choice(text!(components), &tools.components, ways).unwrap_or(tools.components);
    form.text("h3", text!(arrow_size));
    let stops = Stops::across([0.05, 30.0]);
    let dragged = form.slider("input", text!(arrow_size), stops.ends(), stops.position(view.arrow_size));
    view.arrow_size = dragged.map_or(view.arrow_size, |(position, _)| stops.value(position));
    form.text("h3", text!(view));
    form.add("div.row", |form| camera(form, run, view));
    form.add("div.arrows", |form| {
        let titles = [text!(view_left), text!(view_right), text!(view_up), text!(view_down)];
        form.arrow_buttons(titles, true).into_iter().for_each(|way| view.nudge(way));
        for (icon, title, is_in) in [(Icon::Add, text!(zoom_in), true), (Icon::Less, text!(zoom_out), false)]
        {
            form.tool(element("button.bare.edged").help(&*title), icon, title).then(|| view.zoom(is_in));
        }
    });
    forces(form, run, view);
}

/// A checkbox for each force does what a click on the legend does.
fn forces(form: &mut Form, run: &Run, view: &mut View) {
    let switches = view.force_switches(run);
    if !switches.is_empty() {
        form.text("h3", text!(shown_forces));
        form.add(element("div.row").with("role", "group").named(text!(shown_forces)), |form| {
            for (label, caption, mut is_on) in switches {
                form.scope(&label, |form| form.checkbox("label.check", caption, &mut is_on))
                    .then(|| view.toggle_force(&label));
            }
        });
    }
}

fn camera(form: &mut Form, run: &Run, view: &mut View) {
    let sides =
        [(None, text!(view_3d)), (Some(Flat::Side), text!(view_side)), (Some(Flat::Top), text!(view_top))];
    form.choice(text!(view), &view.flat(), sides).into_iter().for_each(|side| view.set_flat(side));
    let names = bodies::listed(run.frame(), view.selected).map(|body| body.name.to_string());
    let all = [(String::new(), text!(follow))]
        .into_iter()
        .chain(names.map(|name| (name.clone(), text!(follow_body, name = run.description.say(&name)))));
    match form.select(text!(follow), view.follow.as_deref().unwrap_or_default(), all) {
        Some(name) if name.is_empty() => view.stop_following(run),
        Some(name) => view.follow = Some(name),
        None => {}
    }
}

/// Fields for a tool's points, for users who have no mouse or want exact places.
fn coordinates<const N: usize>(form: &mut Form, names: [String; N], points: &mut [[f64; 3]; N]) {
    for (name, point) in names.iter().zip(points) {
        form.add("div.point", |form| {
            form.text("span.faint", name);
            ["x", "y", "z"]
                .iter()
                .zip(point)
                .for_each(|(axis, value)| _ = form.number(format!("{name} {axis}"), value));
        });
    }
}
