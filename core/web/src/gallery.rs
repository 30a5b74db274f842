//! The gallery of labs, as cards in sections.

use std::collections::BTreeMap;

use emath::{Vec2, vec2};
use forcelab_labfile::{Document, decode};
use forcelab_presenter::coding::{Exercise, exercises};
use forcelab_presenter::scene::Projection;
use forcelab_presenter::screen::{Purpose, ShellRequest};
use forcelab_presenter::sharing::{SERVED_LABS, link_to_bundled, read_link};
use forcelab_presenter::theme::Room;
use forcelab_presenter::{Gallery, Quality, marks, theme};
use forcelab_session::{LabEntry, Launcher, Shelf, Task};
use forcelab_wording::{ENGLISH, Problem, text};
use web_sys::HtmlCanvasElement;

use crate::errands::site_file;
use crate::form::{Form, element};
use crate::icons::Icon;
use crate::paint::{Canvas, new_canvas};
use crate::stage::Stage;
use crate::{bridge, style};

const PICTURE: Vec2 = vec2(300.0, 180.0);

pub struct GalleryPage {
    /// The room that the pictures are drawn for.
    pub room: Room,
    model: Gallery,
    /// The links of the labs that `forcelab serve` has been given, until they are among the model's labs.
    fetching: Task<Result<Vec<u8>, Problem>>,
    /// Those links, by the index of their labs.
    served: BTreeMap<usize, String>,
    pictures: BTreeMap<usize, HtmlCanvasElement>,
    /// The one file has no Python, and so none of these.
    exercises: Vec<Exercise>,
    search: String,
}

impl GalleryPage {
    pub fn new(launcher: &Launcher) -> GalleryPage {
        GalleryPage {
            room: theme::room(),
            model: Gallery::new(launcher, None),
            fetching: Task::new(site_file(SERVED_LABS)),
            served: BTreeMap::new(),
            pictures: BTreeMap::new(),
            exercises: if bridge::address().is_empty() { Vec::new() } else { exercises() },
            search: String::new(),
        }
    }

    pub fn work(&mut self) -> bool {
        self.fetching.advance() | self.model.work()
    }

    /// Returns whether there is anything new to show.
    pub fn tick(&mut self, stage: &mut Stage) -> bool {
        let was_empty = self.model.labs.is_empty();
        let has_news = self.model.tick();
        if was_empty {
            return has_news;
        }
        // A page that is a file has no site to ask, and so has no served labs.
        let links = decode(&self.fetching.take().and_then(Result::ok).unwrap_or_default());
        links.lines().for_each(|link| _ = self.add_served(link));
        for preview in self.model.previews.drain(..) {
            let picture = preview.picture((PICTURE.x / PICTURE.y).into());
            let Some(((cast, mut view), canvas)) = picture.zip(Canvas::new(new_canvas(), PICTURE, 2.0))
            else {
                continue;
            };
            let projection = Projection::new(&view.camera, canvas.area);
            view.rescale(cast.lead, 0.0);
            stage.show(&canvas, &cast, &view, &projection, Quality::Plain);
            canvas
                .sheet(canvas.area, |sheet| marks::overlay(sheet, cast.lead, &view, &projection, Vec::new()));
            self.pictures.insert(preview.index, canvas.element);
        }
        has_news || !links.is_empty()
    }

    fn add_served(&mut self, link: &str) -> Option<()> {
        let source = read_link(link).ok()?.launch.lab;
        let (name, document) = (source.name().to_string(), Document::read("", &source.text()).ok()?);
        let known = self.model.labs.iter().find(|lab| lab.source == source).cloned();
        let (title, summary) =
            (document.title().unwrap_or(&name).into(), document.summary().unwrap_or("").into());
        self.served.insert(self.model.labs.len(), link.into());
        self.model.add_served(known.unwrap_or(LabEntry {
            name,
            source,
            title,
            summary,
            shelf: Shelf::Classics,
            translations: document.translations().unwrap_or_default(),
        }));
        Some(())
    }

    pub fn show(&mut self, form: &mut Form) -> Option<ShellRequest> {
        let request = form.add("header#masthead", |form| self.masthead(form));
        form.add("main#gallery", |form| {
            self.model.problems.iter().for_each(|problem| form.text("p.alarm", problem));
            let sections = self.model.found(&self.search);
            sections.iter().for_each(|(heading, labs)| self.section(form, heading, labs));
            if !self.python(form) && sections.is_empty() {
                form.text(
                    element("p.faint").with("role", "status"),
                    if self.model.labs.is_empty() { text!(starting) } else { text!(nothing_found) },
                );
            }
        });
        request
    }

    fn masthead(&mut self, form: &mut Form) -> Option<ShellRequest> {
        form.add("div.brand", |form| {
            form.text("h1#title", "Forcelab");
            form.text("p.faint", text!(gallery_motto));
        });
        form.add("div.row", |form| {
            let search = element("input#search").with("type", "search").with("placeholder", text!(search));
            let (search, typed) = form.control(search.named(text!(search)), "");
            typed.into_iter().for_each(|event| self.search = event.value);
            form.empty(search.with("value", &*self.search));
            let new = form.tool("button", Icon::Add, text!(new_scene)).then_some(ShellRequest::NewScene);
            let open = form.tool("button", Icon::Open, text!(open_a_file));
            style::manual_link(form);
            style::room_buttons(form);
            new.or(open.then_some(ShellRequest::Choose(Purpose::Open)))
        })
    }

    fn section(&self, form: &mut Form, heading: &str, labs: &[usize]) {
        form.add("section", |form| {
            form.text("h2", heading);
            form.add("div.cards", |form| labs.iter().for_each(|index| self.card(form, *index)));
        });
    }

    /// Adds the exercises in Python that fit the search, and returns whether there are any.
    fn python(&self, form: &mut Form) -> bool {
        let (heading, wanted) = (text!(shelf_python), self.search.to_lowercase());
        let fits = |Exercise { title, summary, .. }: &&Exercise| {
            let words = format!("{heading} {title} {summary}").to_lowercase();
            !self.model.labs.is_empty() && wanted.split_whitespace().all(|word| words.contains(word))
        };
        let found: Vec<_> = self.exercises.iter().filter(fits).collect();
        let card = |form: &mut Form, Exercise { title, summary, link }: &Exercise| {
            form.add(element("a.card").with("href", format!("#{link}")), |form| {
                form.text("h3", title);
                form.text("p", summary);
            })
        };
        if !found.is_empty() {
            form.add("section#exercises", |form| {
                form.text("h2", &heading);
                form.add("div.cards", |form| found.iter().for_each(|exercise| card(form, exercise)));
            });
        }
        !found.is_empty()
    }

    fn card(&self, form: &mut Form, index: usize) {
        let lab = &self.model.labs[index];
        let link = self.served.get(&index).cloned().unwrap_or_else(|| link_to_bundled(&lab.name));
        form.add(element("a.card").with("href", format!("#{link}")), |form| {
            let id = format!("picture-{index}");
            if let Some((picture, canvas)) =
                self.pictures.get(&index).and_then(|it| Some((it, Canvas::find(&id)?)))
            {
                canvas.copy(picture, canvas.area);
            }
            form.empty(element("canvas").with("id", id));
            let [title, summary] = self.model.texts(index);
            let is_english = !self.served.contains_key(&index) && !lab.translations.has(&lab.title);
            form.text(element("h3").in_language(is_english.then_some(ENGLISH)), title);
            form.text(element("p").in_language(is_english.then_some(ENGLISH)), summary);
        });
    }
}
