//! The bar above the scene, and those below it: a game's keys, the transport, and what is drawn.

use forcelab_presenter::playback::{Playback, Run, State};
use forcelab_presenter::screen::{Group, Keystroke, Page, Screen, ShellRequest};
use forcelab_wording::{text, words};

use super::tools::open_tool;
use crate::form::{Form, element};
use crate::icons::Icon;
use crate::{bridge, style};

/// The timeline has this many stops.
const MOMENTS: f64 = 500.0;

/// Returns whether the user wants to share the lab. A lab that runs Python has the `title` of its task, and cannot
/// be shared.
pub fn heading(form: &mut Form, screen: &mut Screen, title: Option<String>) -> bool {
    if form.tool(element("button#back").help(text!(back_to_gallery)), Icon::Back, text!(to_labs)) {
        screen.requests.push(ShellRequest::Gallery);
    }
    let own = screen.playback.run().map_or("Forcelab".into(), Run::title);
    form.text(
        element("h1#title").in_language(screen.language_of_lab().as_deref()),
        title.clone().unwrap_or(own),
    );
    skip_buttons(form, screen);
    let has_started = screen.view.is_some();
    form.add(element("nav.choice").named(text!(the_tools)), |form| {
        for (group, icon) in Group::ALL.into_iter().zip([Icon::Measure, Icon::Compare, Icon::Build]) {
            let button = element("button").pressed(screen.layout.page.group() == Some(group));
            let button = button.with("id", format!("{group:?}")).enabled(screen.can_open(group));
            if form.tool(button, icon, group.title()) {
                screen.toggle_group(group);
                bridge::focus_soon("tool");
            }
        }
    });
    let shares =
        title.is_none() && form.tool(element("button").enabled(has_started), Icon::Share, text!(share));
    style::room_buttons(form);
    screen.layout.shows_help |= form.icon_button(Icon::Help, text!(help));
    shares
}

/// These are seen only while they have the focus.
fn skip_buttons(form: &mut Form, screen: &mut Screen) {
    for (title, id) in [(text!(skip_to_scene), "scene"), (text!(skip_to_guide), "guide")] {
        form.button("button.skip", title).then(|| bridge::focus_soon(id));
    }
    form.button("button.skip", text!(describe_scene)).then(|| open_tool(screen, Page::Words));
}

/// A button for each of the lab's keys, for those who have no keyboard. It counts for as long as it is held.
pub fn game_keys(form: &mut Form, screen: &mut Screen) {
    let Some(lab) = screen.playback.run().map(|run| &run.description).filter(|lab| !lab.keys.is_empty())
    else {
        return;
    };
    let keys: Vec<_> =
        lab.keys.iter().map(|key| (key.clone(), [&key.name, &key.help].map(|text| lab.say(text)))).collect();
    form.add(element("div#keys").with("role", "group").named(text!(game_keys)), |form| {
        for (key, name, [title, help]) in
            keys.iter().filter_map(|(key, texts)| Some((key, key.keys.first()?, texts)))
        {
            let button = element("button.held").help(&**help);
            let (button, event) = form.control(button, &format!("key {}", key.name));
            form.add(button, |form| {
                form.text("kbd", name);
                form.words(words(title));
            });
            if let Some(event) = event {
                let (name, down) = (name.clone(), !event.is_final);
                screen.answer_key(&Keystroke { name, down, command: false, shift: false });
            }
        }
    });
}

pub fn transport(form: &mut Form, screen: &mut Screen) {
    let playback = &mut screen.playback;
    form.add("div#transport", |form| {
        let (icon, title) =
            if playback.is_playing() { (Icon::Pause, text!(pause)) } else { (Icon::Play, text!(play)) };
        if form.tool(element("button#play.primary").help("P"), icon, title) {
            playback.toggle_pause();
        }
        if form.tool(element("button").help(text!(reset_help)), Icon::Reset, text!(reset)) {
            playback.restart();
        }
        let is_a_game = playback.run().is_some_and(|run| !run.description.plugins.is_empty());
        if is_a_game && form.tool(element("button").help(text!(new_game_help)), Icon::Dice, text!(new_game)) {
            playback.new_game();
        }
        form.add("div#timeline", |form| timeline(form, playback));
        form.text("span#time", playback.time_text());
        let speeds = playback.speeds().map(|speed| (speed.to_string(), Playback::speed_title(speed)));
        let chosen = form.select(text!(speed_menu), &playback.speed().to_string(), speeds);
        chosen.and_then(|speed| speed.parse().ok()).into_iter().for_each(|speed| playback.set_speed(speed));
    });
}

fn timeline(form: &mut Form, playback: &mut Playback) {
    if form.icon_button(Icon::StepBack, text!(step_back_help)) {
        playback.step_through_frames(-1);
    }
    let ([first, last], time) = (playback.span(), playback.time());
    let position = if last > first { (MOMENTS * (time - first) / (last - first)).round() } else { 0.0 };
    let slider = element("input").enabled(last > first).help(text!(timeline_help));
    if let Some((new, is_final)) = form.slider(
        slider.with("aria-valuetext", playback.time_text()),
        text!(timeline),
        [0.0, MOMENTS],
        position,
    ) {
        playback.seek(if new == MOMENTS { last } else { first + (last - first) * new / MOMENTS });
        // Each press of a key moves at least one frame.
        if !is_final && (new - position).abs() == 1.0 && playback.time() == time {
            playback.step_through_frames((new - position) as isize);
        }
    }
    if form.icon_button(Icon::Step, text!(step_forward_help)) {
        playback.step();
    }
}

pub fn layers(form: &mut Form, screen: &mut Screen) {
    let shows_plots = screen.shows_plots();
    let Screen { view: Some(view), layout, playback, .. } = screen else { return };
    form.add(element("div#layers").with("role", "group").named(text!(the_layers)), |form| {
        for (title, is_on) in playback.run().map(|run| view.switches(run)).unwrap_or_default() {
            form.checkbox("label.check", title, is_on);
        }
        let is_compared = playback.comparison().is_some();
        let plots =
            if is_compared && !shows_plots { &mut layout.shows_charts } else { &mut layout.shows_plots };
        let layers = [(text!(layer_legend), &mut layout.shows_legend), (text!(page_plots), plots)];
        for (title, is_on) in
            layers.into_iter().chain(is_compared.then_some((text!(ghosts), &mut layout.shows_ghosts)))
        {
            form.checkbox("label.check", title, is_on);
        }
        form.add("div.row.end", |form| {
            resume(form, playback);
            solver(form, playback);
        });
    });
}

fn resume(form: &mut Form, playback: &mut Playback) {
    let is_rewinding = matches!(playback.state(), State::Rewinding { .. });
    let title = if is_rewinding { text!(going_back) } else { text!(resume) };
    if playback.is_looking_back()
        && playback.comparison().is_none()
        && form.button(element("button#resume").help(text!(resume_help)), title)
    {
        playback.resume_playing();
    }
}

fn solver(form: &mut Form, playback: &mut Playback) {
    let Some(run) = playback.run() else { return };
    if run.description.solvers.is_empty() {
        form.text("span.faint", text!(no_solver));
    } else if playback.comparison().is_none() {
        let solvers = run
            .description
            .solvers
            .iter()
            .map(|solver| (solver.name.clone(), run.description.say(&solver.title)));
        let chosen = form.add("label.inline", |form| {
            form.text("span.faint", text!(solver));
            form.select(text!(solver), &run.frame().solver, solvers)
        });
        chosen.into_iter().for_each(|name| playback.choose_solver(name));
    } else if form.button(element("button").help(text!(end_comparison_help)), text!(end_comparison)) {
        playback.end_comparison();
    }
}
