//! The gallery. Each picture is drawn from the lab itself, so a new plugin has one at once.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use egui::{Align2, Color32, Rect, RichText, Sense, Stroke, TextureHandle, Ui, pos2, vec2};
use egui_file_dialog::FileDialog;
use forcelab_host::{Ending, LabEntry, Launch, Launcher, Listing, Reply, Request, Runner, Shelf};
use forcelab_sim::{Failure, Options};

use crate::app::Start;
use crate::cast::{Cast, Ghost};
use crate::events::Events;
use crate::files::{self, Opening};
use crate::pane::Pane;
use crate::picture;
use crate::playback::Run;
use crate::quality::Quality;
use crate::theme;
use crate::view::{Layers, View};
use crate::wording::located;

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
    dialog: Option<FileDialog>,
}

impl Gallery {
    /// `refusal` says why a file that was asked for is not shown instead.
    pub fn new(launcher: &Launcher, refusal: Option<&str>) -> Gallery {
        let (launcher, (sender, arrivals)) =
            (Launcher { log: Default::default(), ..launcher.clone() }, mpsc::channel());
        std::thread::spawn(move || prepare(&launcher, &sender));
        Gallery {
            cards: Vec::new(),
            problems: Vec::from_iter(refusal.map(located)),
            arrivals,
            dialog: None,
            pane: Pane::new(PICTURE, Quality::Smooth).ok(),
        }
    }

    /// Returns whether there is anything new to show.
    pub fn tick(&mut self) -> bool {
        let Ok(arrival) = self.arrivals.try_recv() else { return false };
        match arrival {
            Arrival::Listing(Ok(Listing { labs, warnings, .. })) => {
                self.cards =
                    labs.into_iter().map(|lab| Card { lab, preview: Vec::new(), picture: None }).collect();
                self.problems.extend(warnings);
            }
            Arrival::Listing(Err(failure)) => self.problems.push(failure.to_string()),
            Arrival::Preview(index, runs) => self.cards[index].preview = runs,
        }
        true
    }

    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    /// Returns what was chosen, if anything was.
    pub fn show(&mut self, ui: &mut Ui, launcher: &Launcher, events: &Events) -> Option<Start> {
        let chosen = self.shelves(ui, events);
        let answer = self.dialog.as_mut().and_then(|dialog| files::answer(dialog, ui.ctx()));
        self.dialog.take_if(|_| answer.is_some());
        let Some(path) = answer.flatten().or(events.dropped.first().cloned()) else { return chosen };
        self.problems = vec![match files::open(launcher, &path) {
            Ok(Opening::Screen(start)) => return Some(start),
            Ok(Opening::Readings) => format!(
                "{} is not a lab file or a recording. For measured data, open a lab first.",
                path.display()
            ),
            Err(failure) => located(&failure.to_string()),
        }];
        None
    }

    fn shelves(&mut self, ui: &mut Ui, events: &Events) -> Option<Start> {
        self.draw_previews(ui);
        let (mut chosen, mut wanted) = (None, None);
        egui::CentralPanel::default().frame(egui::Frame::new().fill(theme::paper()).inner_margin(32)).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new("Forcelab").size(theme::scaled(38.0)).color(theme::accent()));
                    ui.add_space(24.0);
                    if ui.button("New scene").on_hover_text("Ctrl+N").clicked()
                        || (events.was_pressed("N", true) && self.dialog.is_none())
                    {
                        chosen = Some(files::empty_scene());
                    }
                    if ui.button("Open a file…").on_hover_text("Ctrl+O").clicked()
                        || events.was_pressed("O", true)
                    {
                        self.dialog = Some(files::dialog("Open a lab file or a recording", None, None));
                    }
                    let shelves = [("Lessons", Shelf::Lessons), ("Comparisons", Shelf::Comparisons)];
                    wanted = shelves
                        .into_iter()
                        .filter(|(name, _)| ui.button(*name).clicked())
                        .fold(None, |_, (_, shelf)| Some(shelf));
                    let mut room = theme::room();
                    ui.checkbox(&mut room.projector, "Projector").on_hover_text("Ctrl+P");
                    ui.checkbox(&mut room.dark, "Dark").on_hover_text("Ctrl+D");
                    theme::set_room(ui.ctx(), room);
                });
                ui.label(
                    RichText::new(
                        "Choose a lab. Every arrow in it is a force that the solver really applied.",
                    )
                    .size(theme::scaled(18.0))
                    .color(theme::faint()),
                );
                self.problems.iter().for_each(|problem| drop(ui.colored_label(theme::alarm(), problem)));
                ui.add_space(16.0);
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(20.0, 20.0);
                    for shelf in self.cards.chunk_by(|a, b| a.heading() == b.heading()) {
                        if let Some(heading) = shelf[0].heading() {
                            let label = ui.label(
                                RichText::new(heading).size(theme::scaled(26.0)).color(theme::accent()),
                            );
                            if wanted == Some(shelf[0].lab.shelf) {
                                label.scroll_to_me(Some(egui::Align::TOP));
                            }
                        }
                        ui.horizontal_wrapped(|ui| {
                            shelf
                                .iter()
                                .filter(|card| card.show(ui))
                                .for_each(|card| chosen = Some(files::lab(card.lab.source.clone())));
                        });
                    }
                });
            },
        );
        chosen
    }

    fn draw_previews(&mut self, ui: &Ui) {
        for card in &mut self.cards {
            let runs = std::mem::take(&mut card.preview);
            let Some((run, pane)) = runs.last().zip(self.pane.as_mut()) else { continue };
            let compares = card.lab.shelf == Shelf::Comparisons;
            let ghosts =
                runs.iter().enumerate().filter(|_| compares).map(|(index, run)| Ghost::of_solver(index, run));
            let cast = Cast { lead: run, is_solid: !compares, ghosts: ghosts.collect() };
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
    fn heading(&self) -> Option<&'static str> {
        match self.lab.shelf {
            Shelf::Plugins | Shelf::Classics => None,
            Shelf::Lessons => Some("Five lessons of 45 minutes"),
            Shelf::Comparisons => Some("Which solver is right?"),
        }
    }

    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let picture_size = vec2(PICTURE[0] as f32, PICTURE[1] as f32) * theme::scaled(100.0) / 100.0;
        let (rect, response) =
            ui.allocate_exact_size(picture_size + vec2(0.0, theme::scaled(CAPTION_HEIGHT)), Sense::click());
        let (painter, top) = (ui.painter_at(rect), Rect::from_min_size(rect.min, picture_size));
        match &self.picture {
            Some(texture) => painter.image(
                texture.id(),
                top,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            ),
            None => painter.rect_filled(top, 0.0, theme::sky()),
        };
        let title = painter.text(
            top.left_bottom() + vec2(14.0, 10.0),
            Align2::LEFT_TOP,
            &self.lab.title,
            theme::font(21.0),
            theme::ink(),
        );
        let summary =
            painter.layout(self.lab.summary.clone(), theme::font(14.0), theme::faint(), rect.width() - 28.0);
        painter.galley(title.left_bottom() + vec2(0.0, 5.0), summary, theme::faint());
        let edge = if response.hovered() || response.has_focus() {
            Stroke::new(3.0, theme::accent())
        } else {
            Stroke::new(1.0, theme::rule())
        };
        painter.rect_stroke(rect, 3.0, edge, egui::StrokeKind::Inside);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        response.clicked()
    }
}

/// Lists the labs, and runs each for a moment. A lab that cannot start simply has no picture.
fn prepare(launcher: &Launcher, sender: &Sender<Arrival>) -> Option<()> {
    let listing = launcher.start().and_then(|mut worker| worker.list());
    sender.send(Arrival::Listing(listing.clone())).ok()?;
    for (index, lab) in listing.ok()?.labs.into_iter().enumerate() {
        let launch = Launch { lab: lab.source, options: Options::default() };
        let Ok(run) = preview(launcher, &launch) else { continue };
        let compared =
            run.description.compare.iter().flat_map(|solver| preview(launcher, &launch.on(solver)));
        let runs = if lab.shelf == Shelf::Comparisons { compared.collect() } else { vec![run] };
        sender.send(Arrival::Preview(index, runs)).ok()?;
    }
    Some(())
}

fn preview(launcher: &Launcher, launch: &Launch) -> Result<Run, Failure> {
    let mut worker = launcher.start()?;
    let (description, frame) = worker.open(launch)?;
    let mut run = Run::new(description, frame);
    // A lab that shows trails needs time to draw them.
    let end = if run.description.view.trails {
        0.8 * run.description.duration
    } else {
        0.6 * run.description.pace()
    };
    for frame in 1..=60 {
        let until =
            end.min(5.0 * run.description.pace() * run.description.view.speed) * f64::from(frame) / 60.0;
        let request = Request::Advance {
            commands: Vec::new(),
            until,
            ending: Ending::Before,
            budget: Duration::from_millis(5),
            every: 0,
        };
        let Ok(Reply::Advanced(progress)) = worker.ask(request) else { break };
        run.advance(*progress);
    }
    Ok(run)
}
