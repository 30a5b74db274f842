//! The gallery. Each picture is drawn from the lab itself, so a new plugin has one at once.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use egui::{Align2, Color32, Rect, RichText, Sense, Stroke, TextureHandle, Ui, pos2, vec2};
use forcelab_host::{Ending, LabEntry, LabSource, Launch, Launcher, Listing, Reply, Request, Runner};
use forcelab_sim::{Failure, Options};

use crate::cast::{Cast, Ghost};
use crate::pane::Pane;
use crate::picture;
use crate::playback::Run;
use crate::theme::{self, ACCENT, ALARM, FAINT, INK, PAPER, RULE, SKY};
use crate::view::{Layers, View};

const PICTURE: [u32; 2] = [284, 170];
const CAPTION_HEIGHT: f32 = 100.0;

/// What the thread that prepares the gallery sends.
enum Arrival {
    Listing(Result<Listing, Failure>),
    /// A moment of the lab with this index, on each solver that it shows.
    Preview(usize, Vec<Run>),
}

struct Card {
    lab: LabEntry,
    /// The moment to draw, until it has been drawn.
    preview: Vec<Run>,
    picture: Option<TextureHandle>,
}

pub struct Gallery {
    cards: Vec<Card>,
    problems: Vec<String>,
    arrivals: Receiver<Arrival>,
    pane: Option<Pane>,
}

impl Gallery {
    pub fn new(launcher: &Launcher) -> Gallery {
        let (launcher, (sender, arrivals)) =
            (Launcher { log: Default::default(), ..launcher.clone() }, mpsc::channel());
        std::thread::spawn(move || prepare(&launcher, &sender));
        Gallery { cards: Vec::new(), problems: Vec::new(), arrivals, pane: Pane::new(PICTURE, true).ok() }
    }

    /// Returns whether there is anything new to show.
    pub fn tick(&mut self) -> bool {
        let Ok(arrival) = self.arrivals.try_recv() else { return false };
        match arrival {
            Arrival::Listing(Ok(Listing { labs, warnings, .. })) => {
                self.cards =
                    labs.into_iter().map(|lab| Card { lab, preview: Vec::new(), picture: None }).collect();
                self.problems = warnings;
            }
            Arrival::Listing(Err(failure)) => self.problems.push(failure.to_string()),
            Arrival::Preview(index, runs) => self.cards[index].preview = runs,
        }
        true
    }

    /// Returns the name of the lab that was chosen, if one was.
    pub fn show(&mut self, ui: &mut Ui) -> Option<String> {
        self.draw_previews(ui);
        let mut chosen = None;
        egui::CentralPanel::default().frame(egui::Frame::new().fill(PAPER).inner_margin(32)).show(ui, |ui| {
            ui.label(RichText::new("Forcelab").size(38.0).color(ACCENT));
            ui.label(
                RichText::new("Choose a lab. Every arrow in it is a force that the solver really applied.")
                    .size(18.0)
                    .color(FAINT),
            );
            self.problems.iter().for_each(|problem| drop(ui.colored_label(ALARM, problem)));
            ui.add_space(16.0);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(20.0, 20.0);
                for shelf in self.cards.chunk_by(|a, b| a.lab.compares == b.lab.compares) {
                    if shelf[0].lab.compares {
                        ui.label(RichText::new("Which solver is right?").size(26.0).color(ACCENT));
                    }
                    ui.horizontal_wrapped(|ui| {
                        shelf
                            .iter()
                            .filter(|card| card.show(ui))
                            .for_each(|card| chosen = Some(card.lab.name.clone()));
                    });
                }
            });
        });
        chosen
    }

    fn draw_previews(&mut self, ui: &Ui) {
        for card in &mut self.cards {
            let runs = std::mem::take(&mut card.preview);
            let Some((run, pane)) = runs.last().zip(self.pane.as_mut()) else { continue };
            let ghosts = runs
                .iter()
                .enumerate()
                .filter(|_| card.lab.compares)
                .map(|(index, run)| Ghost::of_solver(index, run));
            let cast = Cast { lead: run, is_solid: !card.lab.compares, ghosts: ghosts.collect() };
            let layers = Layers { normals: false, ..Layers::wanted_by(run) };
            let mut view = View::new(run, layers, f64::from(PICTURE[0]) / f64::from(PICTURE[1]));
            view.arrow_size = 0.35;
            let image = egui::ColorImage::from_rgb(
                PICTURE.map(|side| side as usize),
                &picture::draw(pane, &cast, view, false),
            );
            card.picture = Some(ui.ctx().load_texture(&card.lab.name, image, egui::TextureOptions::LINEAR));
        }
    }
}

impl Card {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let picture_size = vec2(PICTURE[0] as f32, PICTURE[1] as f32);
        let (rect, response) =
            ui.allocate_exact_size(picture_size + vec2(0.0, CAPTION_HEIGHT), Sense::click());
        let (painter, top) = (ui.painter_at(rect), Rect::from_min_size(rect.min, picture_size));
        match &self.picture {
            Some(texture) => painter.image(
                texture.id(),
                top,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            ),
            None => painter.rect_filled(top, 0.0, SKY),
        };
        let title = painter.text(
            top.left_bottom() + vec2(14.0, 10.0),
            Align2::LEFT_TOP,
            &self.lab.title,
            theme::font(21.0),
            INK,
        );
        let summary = painter.layout(self.lab.summary.clone(), theme::font(14.0), FAINT, rect.width() - 28.0);
        painter.galley(title.left_bottom() + vec2(0.0, 5.0), summary, FAINT);
        let edge = if response.hovered() || response.has_focus() {
            Stroke::new(3.0, ACCENT)
        } else {
            Stroke::new(1.0, RULE)
        };
        painter.rect_stroke(rect, 3.0, edge, egui::StrokeKind::Inside);
        response.clicked()
    }
}

/// Lists the labs, and runs each for a moment. A lab that cannot start simply has no picture.
fn prepare(launcher: &Launcher, sender: &Sender<Arrival>) -> Option<()> {
    let listing = launcher.start().and_then(|mut worker| worker.list());
    sender.send(Arrival::Listing(listing.clone())).ok()?;
    for (index, lab) in listing.ok()?.labs.into_iter().enumerate() {
        let launch = Launch { lab: LabSource::Named(lab.name), options: Options::default() };
        let Ok(run) = preview(launcher, &launch) else { continue };
        let compared =
            run.description.compare.iter().flat_map(|solver| preview(launcher, &launch.on(solver)));
        let runs = if lab.compares { compared.collect() } else { vec![run] };
        sender.send(Arrival::Preview(index, runs)).ok()?;
    }
    Some(())
}

fn preview(launcher: &Launcher, launch: &Launch) -> Result<Run, Failure> {
    let mut worker = launcher.start()?;
    let (description, frame) = worker.open(launch)?;
    let mut run = Run::new(description, frame);
    // A lab that shows trails needs time to draw them.
    let end = if run.description.view.trails { 0.8 * run.description.duration } else { 0.6 * run.pace() };
    for frame in 1..=60 {
        let until = end.min(5.0 * run.pace() * run.description.view.speed) * f64::from(frame) / 60.0;
        let request = Request::Advance {
            commands: Vec::new(),
            until,
            ending: Ending::Before,
            budget: Duration::from_millis(5),
        };
        let Ok(Reply::Advanced(progress)) = worker.ask(request) else { break };
        run.advance(*progress);
    }
    Ok(run)
}
