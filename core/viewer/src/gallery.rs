//! The gallery of labs, as cards in sections.

use std::collections::HashMap;

use egui::{Align2, Color32, Rect, RichText, Sense, Stroke, TextEdit, TextureHandle, Ui, pos2, vec2};
use egui_file_dialog::FileDialog;
use forcelab_presenter::screen::Purpose;
use forcelab_presenter::{Gallery, Quality, theme};
use forcelab_session::Launcher;
use forcelab_wording::{Problem, problem, text};

use crate::events::Events;
use crate::languages;
use crate::pane::Pane;
use crate::{Start, files, picture, style};

const PICTURE: [u32; 2] = [284, 170];
const CAPTION_HEIGHT: f32 = 100.0;

pub struct GalleryPanel {
    pub model: Gallery,
    /// Each lab's picture, by its index, once that has been drawn.
    pictures: HashMap<usize, TextureHandle>,
    pane: Option<Pane>,
    dialog: Option<FileDialog>,
    search: String,
}

impl GalleryPanel {
    /// `refusal` says why a file that was asked for is not shown instead.
    pub fn new(launcher: &Launcher, refusal: Option<&Problem>) -> GalleryPanel {
        let pane = Pane::new(PICTURE, Quality::Smooth).ok();
        GalleryPanel {
            model: Gallery::new(launcher, refusal),
            pictures: HashMap::new(),
            pane,
            dialog: None,
            search: String::new(),
        }
    }

    /// Whether a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    /// Returns what was chosen, if anything was.
    pub fn show(&mut self, ui: &mut Ui, launcher: &Launcher, events: &Events) -> Option<Start> {
        let chosen = self.sections(ui, events);
        let answer = self.dialog.as_mut().and_then(|dialog| files::answer(dialog, ui.ctx()));
        self.dialog.take_if(|_| answer.is_some());
        let start = match &answer.unwrap_or(events.dropped.clone())[..] {
            [] => return chosen,
            [path] => Start::of_file(launcher, path),
            _ => Err(problem!(several_files).into()),
        };
        match start {
            Ok(start) => return Some(start),
            Err(failure) => self.model.problems = vec![failure.problem().located()],
        }
        None
    }

    fn sections(&mut self, ui: &mut Ui, events: &Events) -> Option<Start> {
        self.draw_previews(ui);
        let mut chosen = None;
        egui::CentralPanel::default().frame(egui::Frame::new().fill(theme::paper()).inner_margin(32)).show(
            ui,
            |ui| {
                ui.horizontal(|ui| self.toolbar(ui, events, &mut chosen));
                let motto = text!(gallery_motto);
                ui.label(RichText::new(motto).size(theme::scaled(18.0)).color(theme::faint()));
                self.model
                    .problems
                    .iter()
                    .for_each(|problem| drop(ui.colored_label(theme::alarm(), problem)));
                ui.add_space(16.0);
                egui::ScrollArea::vertical().id_salt(&self.search).auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(20.0, 20.0);
                    self.model.first_in_sight = None;
                    let sections = self.model.found(&self.search);
                    if sections.is_empty() && !self.model.labs.is_empty() {
                        ui.weak(text!(nothing_found));
                    }
                    for (heading, labs) in &sections {
                        ui.label(RichText::new(heading).size(theme::scaled(26.0)).color(theme::accent()));
                        ui.horizontal_wrapped(|ui| {
                            for index in labs {
                                let lab = &self.model.labs[*index];
                                let card = card(ui, self.model.texts(*index), self.pictures.get(index));
                                if ui.is_rect_visible(card.rect) {
                                    self.model.first_in_sight.get_or_insert(*index);
                                }
                                if card.clicked() {
                                    chosen = Some(Start::lab(lab.source.clone()));
                                }
                            }
                        });
                    }
                });
            },
        );
        chosen
    }

    fn toolbar(&mut self, ui: &mut Ui, events: &Events, chosen: &mut Option<Start>) {
        ui.label(RichText::new("Forcelab").size(theme::scaled(38.0)).color(theme::accent()));
        ui.add_space(24.0);
        if ui.button(text!(new_scene)).on_hover_text("Ctrl+N").clicked()
            || (events.was_pressed("N", true) && self.dialog.is_none())
        {
            *chosen = Some(Start::empty_scene());
        }
        if ui.button(text!(open_a_file)).on_hover_text("Ctrl+O").clicked() || events.was_pressed("O", true) {
            self.dialog = Some(files::dialog(Purpose::Open, None, ""));
        }
        ui.add(
            TextEdit::singleline(&mut self.search)
                .hint_text(text!(search))
                .desired_width(theme::scaled(200.0))
                .margin(6),
        );
        let mut room = theme::room();
        ui.checkbox(&mut room.projector, text!(projector)).on_hover_text("Ctrl+P");
        ui.checkbox(&mut room.dark, text!(dark)).on_hover_text("Ctrl+D");
        style::set_room(ui.ctx(), room);
        languages::menu(ui, None);
    }

    fn draw_previews(&mut self, ui: &Ui) {
        for preview in self.model.previews.drain(..) {
            let aspect = f64::from(PICTURE[0]) / f64::from(PICTURE[1]);
            let Some(((cast, view), pane)) = preview.picture(aspect).zip(self.pane.as_mut()) else {
                continue;
            };
            let image = egui::ColorImage::from_rgb(
                PICTURE.map(|side| side as usize),
                &picture::draw(pane, &cast, view, false),
            );
            self.pictures
                .insert(preview.index, ui.ctx().load_texture("preview", image, egui::TextureOptions::LINEAR));
        }
    }
}

fn card(ui: &mut Ui, [title, summary]: [String; 2], picture: Option<&TextureHandle>) -> egui::Response {
    let picture_size = vec2(PICTURE[0] as f32, PICTURE[1] as f32) * theme::scaled(100.0) / 100.0;
    let (rect, response) =
        ui.allocate_exact_size(picture_size + vec2(0.0, theme::scaled(CAPTION_HEIGHT)), Sense::click());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, top) = (ui.painter_at(rect), Rect::from_min_size(rect.min, picture_size));
    match picture {
        Some(texture) => painter.image(
            texture.id(),
            top,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        ),
        None => painter.rect_filled(top, 0.0, theme::sky()),
    };
    // A long title gets smaller type, so that it stays on its card.
    let width = painter.layout_no_wrap(title.clone(), style::font(21.0), theme::ink()).size().x;
    let font = style::font(21.0 * ((rect.width() - 28.0) / width).clamp(0.6, 1.0));
    let title =
        painter.text(top.left_bottom() + vec2(14.0, 10.0), Align2::LEFT_TOP, title, font, theme::ink());
    let summary = painter.layout(summary, style::font(14.0), theme::faint(), rect.width() - 28.0);
    painter.galley(title.left_bottom() + vec2(0.0, 5.0), summary, theme::faint());
    let edge = if response.hovered() || response.has_focus() {
        Stroke::new(3.0, theme::accent())
    } else {
        Stroke::new(1.0, theme::rule())
    };
    painter.rect_stroke(rect, 3.0, edge, egui::StrokeKind::Inside);
    response
}
