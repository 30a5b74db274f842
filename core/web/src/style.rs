//! Gives the style sheet the theme's colours, and has the buttons that change the theme and the language.

use forcelab_presenter::theme;
use forcelab_wording::text;

use crate::bridge;
use crate::form::{Element, Form, element};
use crate::icons::Icon;
use crate::paint::css;

/// The element that holds the whole page.
pub fn root() -> Element {
    let colors = [
        ("ink", theme::ink()),
        ("faint", theme::faint()),
        ("accent", theme::accent()),
        ("alarm", theme::alarm()),
        ("paper", theme::paper()),
        ("rule", theme::rule()),
        ("edge", theme::edge()),
        ("sky", theme::sky()),
    ];
    let variables: String = colors.map(|(name, color)| format!("--{name}: {}; ", css(color))).concat();
    let (scheme, size) = (if theme::room().dark { "dark" } else { "light" }, theme::scaled(15.0) / 16.0);
    element("div#page").with("style", format!("{variables}color-scheme: {scheme}; font-size: {size}rem"))
}

pub fn room_buttons(form: &mut Form) {
    let mut room = theme::room();
    let button = |title: String, is_on| element("button.bare").help(title).pressed(is_on);
    let projector = button(text!(projector), room.projector).with("id", "projector");
    room.projector ^= form.tool(projector, Icon::Projector, text!(projector));
    room.dark ^= form.tool(button(text!(dark), room.dark), Icon::Theme, text!(dark));
    theme::set_room(room);
    form.wants_preferences |=
        form.tool(element("button#globe.bare").help(text!(preferences)), Icon::Globe, text!(preferences));
}

/// The link to the manual, if the site has one. It opens apart, so that no work is left behind.
pub fn manual_link(form: &mut Form) {
    let link = |address: String| {
        element("a.manual").with("href", address).with("target", "_blank").with("hreflang", "en")
    };
    bridge::manual().into_iter().for_each(|address| form.text(link(address), text!(manual)));
}
