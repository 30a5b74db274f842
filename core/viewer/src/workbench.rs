//! `forcelab watch`: each good build goes to the lab, and each bad one is shown over it.

use std::time::Duration;

use egui::{Align2, RichText, ScrollArea, Ui};
use forcelab_host::{Tryout, Watch, Watched};
use forcelab_presenter::playback::Setup;
use forcelab_presenter::theme;
use forcelab_sim::SolverChoice;
use forcelab_wording::text;

use crate::lab::Lab;

pub struct Workbench {
    watch: Watch,
    is_building: bool,
    /// Why the latest build cannot be run.
    trouble: Option<String>,
    /// How many good builds there have been.
    builds: u64,
    /// The solvers of the last good build. The user's own choice is kept until these change.
    solvers: Vec<SolverChoice>,
}

impl Workbench {
    pub fn new(watch: Watch) -> Workbench {
        Workbench { watch, is_building: true, trouble: None, builds: 0, solvers: Vec::new() }
    }

    /// The workbench's part of the window's title.
    pub fn state(&self) -> String {
        match &self.trouble {
            _ if self.is_building => text!(state_building),
            Some(_) => text!(state_build_failed),
            None => text!(state_build, number = self.builds),
        }
    }

    /// Returns whether there is anything new to show.
    pub fn tick(&mut self, open: &mut Option<Lab>) -> bool {
        let Some(news) = self.watch.news(Duration::ZERO) else { return false };
        self.is_building = matches!(news, Watched::Building);
        match news {
            Watched::Building => {}
            Watched::Broken(why) => self.trouble = Some(why.to_string()),
            Watched::Built(tryout) => {
                let Tryout { launcher, lab, solvers } = *tryout;
                (self.trouble, self.builds) = (None, self.builds + 1);
                let has_other_solvers = std::mem::replace(&mut self.solvers, solvers.clone()) != solvers;
                launcher.log.clear();
                if let Some(open) = open {
                    open.filing.reread(&lab);
                    open.screen.reload(launcher, lab, has_other_solvers.then_some(solvers));
                } else {
                    let setup = Setup { compared: solvers, ..Setup::of(lab) };
                    *open = Some(Lab::new(&launcher, setup));
                }
            }
        }
        true
    }

    /// `is_alone` says that no build has run yet.
    pub fn show(&self, ui: &mut Ui, is_alone: bool) {
        if is_alone {
            ui.painter().rect_filled(ui.max_rect(), 0.0, theme::sky());
        }
        let heading = match (&self.trouble, self.is_building, is_alone) {
            (_, true, true) => RichText::new(text!(building_first)),
            (_, true, false) => RichText::new(text!(building)),
            (Some(_), _, true) => RichText::new(text!(cannot_run_yet)).color(theme::alarm()),
            (Some(_), _, false) => RichText::new(text!(last_good_build)).color(theme::alarm()),
            (None, ..) => return,
        };
        let room = ui.ctx().content_rect().size();
        egui::Area::new("workbench".into())
            .order(egui::Order::Tooltip)
            .anchor(Align2::LEFT_TOP, [12.0, 56.0])
            .show(ui.ctx(), |ui| {
                egui::Frame::window(ui.style()).inner_margin(12).show(ui, |ui| {
                    ui.set_max_width(0.68 * room.x);
                    ui.add(egui::Label::new(heading.size(theme::scaled(18.0))).extend());
                    if let Some(trouble) = self.trouble.as_ref().filter(|_| !self.is_building) {
                        let text = RichText::new(&trouble[..trouble.floor_char_boundary(20_000)])
                            .monospace()
                            .size(theme::scaled(13.0));
                        let height = room.y * if is_alone { 0.8 } else { 0.4 };
                        ScrollArea::vertical()
                            .max_height(height)
                            .min_scrolled_height(height)
                            .show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
                    }
                });
            });
    }
}
