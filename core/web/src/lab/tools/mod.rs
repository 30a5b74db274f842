//! The panel of the tool that is open. Each tool has a file.

mod build;
mod compare;
mod data;
mod free_body;
mod instruments;
mod motion;
mod plots;
mod trials;

use forcelab_presenter::screen::{Page, Screen};
use forcelab_wording::text;

use crate::form::{Form, element};
use crate::icons::Icon;

/// The pages of the group for measuring.
pub const MEASURING: [Page; 6] =
    [Page::Tools, Page::FreeBody, Page::Plots, Page::Table, Page::Trials, Page::Data];

#[derive(Default)]
pub struct ToolPanel {
    /// The component that the table of bodies shows. With none, it shows sizes.
    table_axis: Option<usize>,
}

impl ToolPanel {
    pub fn show(&mut self, form: &mut Form, screen: &mut Screen) {
        let (page, title) = match screen.layout.page {
            Page::Edit => (Page::Edit, text!(group_build)),
            Page::Compare => (Page::Compare, text!(group_compare)),
            page => (page, text!(group_measure)),
        };
        let panel = element(if page == Page::Edit { "section#tool.wide" } else { "section#tool" });
        form.add(panel.named(title.clone()), |form| {
            form.scope("tool", |form| {
                let is_closed = form.add("div.heading", |form| {
                    form.text("h2", &title);
                    form.icon_button(Icon::Close, text!(close))
                });
                let tabs = MEASURING.map(|page| (page, page.title()));
                let chosen = MEASURING
                    .contains(&page)
                    .then(|| form.add("div#tabs", |form| form.choice(title, &page, tabs)));
                form.add(element("div#contents").with("tabindex", 0), |form| self.page(form, screen));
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
            Page::Edit => build::show(form, screen),
            Page::Plots => plots::show(form, screen),
            Page::Table => motion::show(form, run, view, &mut self.table_axis),
            Page::Trials => trials::show(form, screen),
            Page::Tools => instruments::show(form, run, view),
            Page::Data => data::show(form, screen),
            Page::Notes | Page::Settings => {}
        }
    }
}
