//! What comes in front of the scene: the help, and the news that the run cannot go on.

use egui::{Align2, Grid, RichText, Ui, Window};
use forcelab_presenter::playback::{Offer, Playback, State};
use forcelab_presenter::screen::{HelpTable, Screen, Shell, ShellRequest};
use forcelab_presenter::{screen, theme};
use forcelab_wording::{problem, sentence, text};

use super::controls::button;

pub fn show(ui: &Ui, screen: &mut Screen) {
    let dialog = |name: &str| {
        let frame = egui::Frame::window(ui.style()).inner_margin(20);
        Window::new(name)
            .frame(frame)
            .title_bar(false)
            .resizable(false)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
    };
    if let Some(why) = screen.playback.failure().map(|problem| sentence(&problem.to_string())) {
        dialog("stopped").fixed_size([620.0, 0.0]).show(ui.ctx(), |ui| stopped(ui, screen, why));
    } else if let State::Waiting(waiting) = screen.playback.state() {
        let waiting = waiting.clone();
        dialog("offer")
            .fixed_size([620.0, 0.0])
            .show(ui.ctx(), |ui| offer(ui, &mut screen.playback, waiting));
    } else if screen.layout.shows_help {
        let width = theme::scaled(1060.0).min(ui.ctx().content_rect().width() - 60.0);
        dialog("help").min_width(width).max_width(width).show(ui.ctx(), |ui| help(ui, screen));
    }
}

fn stopped(ui: &mut Ui, screen: &mut Screen, why: String) {
    ui.label(RichText::new(text!(has_stopped)).heading().color(theme::alarm()));
    ui.label(RichText::new(why).size(theme::scaled(17.0)));
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if ui.button(format!("⟲ {}", text!(reset_with_key))).clicked() {
            screen.playback.restart();
        }
        if ui.button(text!(back_to_gallery)).clicked() {
            screen.requests.push(ShellRequest::Gallery);
        }
    });
}

fn offer(ui: &mut Ui, playback: &mut Playback, Offer { lack, able }: Offer) {
    ui.label(RichText::new(text!(offer_heading)).heading().color(theme::accent()));
    let problem = problem!(offer, lack);
    ui.label(RichText::new(problem.brief()).size(theme::scaled(17.0)));
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        for solver in able {
            let title = playback.run().map_or(solver.title.clone(), |run| run.description.say(&solver.title));
            if button(ui, title, solver.summary) {
                playback.choose_solver(solver.name);
            }
        }
    });
}

fn help(ui: &mut Ui, screen: &mut Screen) {
    let table = |ui: &mut Ui, HelpTable { heading, rows }| {
        ui.label(RichText::new(&heading).heading());
        let grid = Grid::new(heading).min_col_width(90.0).max_col_width(theme::scaled(330.0));
        grid.min_row_height(20.0).spacing([12.0, 3.0]).show(ui, |ui| {
            for [keys, help] in rows {
                ui.label(RichText::new(keys).color(theme::accent()));
                ui.label(help);
                ui.end_row();
            }
        });
        ui.add_space(8.0);
    };
    let ([left, right], height) =
        (screen::help(screen.playback.run(), Shell::Window), ui.ctx().content_rect().height() - 130.0);
    egui::ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| left.into_iter().for_each(|keys| table(ui, keys)));
            ui.add_space(24.0);
            ui.vertical(|ui| right.into_iter().for_each(|keys| table(ui, keys)));
        })
    });
    screen.layout.shows_help &= !ui.button(text!(close)).clicked();
}
