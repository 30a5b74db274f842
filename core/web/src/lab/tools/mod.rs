//! The panel of the tool that is open. Each tool has a file.

mod build;
mod class;
mod compare;
mod data;
mod fields;
mod free_body;
mod instruments;
mod motion;
mod plots;
mod text;
mod trials;
mod words;

use forcelab_presenter::screen::{Page, Screen};

pub use self::text::mark_of;
use crate::bridge;
use crate::form::{Form, element};
use crate::icons::Icon;

#[derive(Default)]
pub struct ToolPanel {
    /// The component that the table of bodies shows. With none, it shows sizes.
    table_axis: Option<usize>,
}

/// Opens a tool from elsewhere on the page, and takes the keyboard there.
pub fn open_tool(screen: &mut Screen, page: Page) {
    screen.open_page(page);
    bridge::focus_soon("contents");
}

impl ToolPanel {
    pub fn show(&mut self, form: &mut Form, screen: &mut Screen) {
        let Some(group) = screen.layout.page.group() else { return };
        let (page, title) = (screen.layout.page, group.title());
        let panel = element(if page == Page::Text { "section#tool.wide" } else { "section#tool" });
        form.add(panel.named(title.clone()), |form| {
            form.scope("tool", |form| {
                let is_closed = form.add("div.heading", |form| {
                    form.text("h2", &title);
                    form.icon_button(Icon::Close, forcelab_wording::text!(close))
                });
                let tabs = group.pages().iter().map(|page| (*page, page.title()));
                let chosen =
                    (tabs.len() > 1).then(|| form.add("div#tabs", |form| form.choice(title, &page, tabs)));
                form.add(
                    element("div#contents").with("role", "group").named(page.title()).with("tabindex", 0),
                    |form| self.page(form, screen),
                );
                is_closed.then(|| bridge::focus_soon(&format!("{group:?}")));
                chosen
                    .flatten()
                    .or(is_closed.then_some(Page::Notes))
                    .into_iter()
                    .for_each(|page| screen.open_page(page));
            })
        });
    }

    fn page(&mut self, form: &mut Form, screen: &mut Screen) {
        let (Some(run), Some(view)) = (screen.playback.run(), &mut screen.view) else { return };
        match screen.layout.page {
            Page::FreeBody => free_body::show(form, run, view),
            Page::Compare => compare::show(form, screen),
            Page::Edit => build::scene(form, screen),
            Page::Questions => build::questions(form, screen),
            Page::Class => class::show(form, screen),
            Page::Text => text::show(form, screen),
            Page::Plots => plots::show(form, screen),
            Page::Table => motion::show(form, run, view, &mut self.table_axis),
            Page::Trials => trials::show(form, screen),
            Page::Tools => instruments::show(form, run, view),
            Page::Data => data::show(form, screen),
            Page::Words => words::show(form, screen),
            Page::Notes | Page::Settings => {}
        }
    }
}
