//! What the page's script calls: once in each frame, and whenever the user or a worker has done something.

use std::rc::Rc;

use forcelab_presenter::coding::Coding;
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::preferences::Switch;
use forcelab_presenter::screen::{EMPTY_SCENE, Purpose, ShellRequest};
use forcelab_presenter::sharing::read_link;
use forcelab_presenter::theme;
use forcelab_presenter::theme::Room;
use forcelab_session::{LabSource, Launcher};
use forcelab_wording::{Language, Problem, problem, text};
use wasm_bindgen::prelude::*;

use crate::bridge::File;
use crate::errands::{Errand, Outcome};
use crate::form::{Event, Form};
use crate::gallery::GalleryPage;
use crate::lab::Lab;
use crate::preferences::Preferences;
use crate::sound_table::SoundTable;
use crate::stage::Stage;
use crate::storage::LocalStorage;
use crate::{bridge, errands, link, style};

/// While a lab plays, its panels are written this many seconds apart. The scene is drawn in every frame.
const PANEL_INTERVAL: f64 = 0.08;

/// A longer frame than this, in seconds, means that the tab was hidden. The lab has waited meanwhile.
const LONGEST_FRAME: f64 = 1.0;

/// Where the user is going, and the link that leads there.
struct Destination {
    /// With no lab, it is the gallery.
    lab: Option<Box<Lab>>,
    link: String,
}

impl Destination {
    fn lab(playback: Playback, link: String) -> Destination {
        Destination { lab: Some(Box::new(Lab::new(playback, None))), link }
    }

    /// The scene stands still until the student's text is run.
    fn editor(launcher: &Launcher, coding: Coding) -> Destination {
        let (mut playback, link) = (Playback::new(launcher, coding.setup()), coding.link());
        playback.toggle_pause();
        Destination { lab: Some(Box::new(Lab::new(playback, Some(coding)))), link }
    }
}

/// The whole page.
#[wasm_bindgen]
pub struct App {
    launcher: Launcher,
    stage: Stage,
    /// The lab that is open. With none, the gallery shows.
    lab: Option<Lab>,
    gallery: Option<GalleryPage>,
    /// The link of what is shown, without its language.
    link: String,
    preferences: Preferences,
    /// The chart that is open as a table and a tone.
    sound_table: Option<SoundTable>,
    errands: Vec<Errand>,
    /// Where the user goes once the unsaved work has been dealt with.
    leaving: Option<Destination>,
    /// A file or a link that could not be used.
    trouble: Option<Problem>,
    /// How many more frames must be drawn whole. A new canvas can be painted only in the frame after it comes.
    frames_owed: u8,
    /// Whether a control has been used since the last frame, and whether that frame left the scene as it was.
    has_acted: bool,
    has_skipped_scene: bool,
    /// The seconds for which the panels have been out of date, if they are.
    staleness: Option<f64>,
    /// The tree that the script has.
    tree: String,
}

#[wasm_bindgen]
impl App {
    /// Opens what a link leads to. `languages` are the tags of those that the browser asks for.
    pub fn start(link: &str, languages: Vec<String>) -> App {
        std::panic::set_hook(Box::new(|panic| {
            bridge::report_crash(&text!(page_crashed, cause = panic.to_string()));
        }));
        let mut preferences = Preferences::new(languages);
        let (link, wrong_language) = preferences.follow_link(link);
        // The first worker starts up while WebGL does.
        let launcher = link::launcher();
        let (first, trouble) = match destination(&launcher, &link) {
            Ok(first) => (first.lab, wrong_language),
            Err(problem) => (None, Some(problem)),
        };
        App {
            lab: first.map(|lab| *lab),
            stage: Stage::new(),
            launcher,
            gallery: None,
            link,
            preferences,
            sound_table: None,
            errands: Vec::new(),
            leaving: None,
            trouble,
            frames_owed: 2,
            has_acted: false,
            has_skipped_scene: false,
            staleness: None,
            tree: String::new(),
        }
    }

    /// Lets `seconds` pass, and draws. Gives the tree of the panels as JSON, if that has changed.
    pub fn frame(&mut self, seconds: f64) -> Option<String> {
        let seconds = if seconds > LONGEST_FRAME { 0.0 } else { seconds };
        self.work();
        if self.stage.keep_alive() {
            self.gallery = None;
            self.wake();
        }
        let has_news = match &mut self.lab {
            Some(lab) => {
                let has_news = lab.tick(seconds);
                // The scene can take long to draw, so a control gets a frame of its own in which to answer.
                let is_answering = std::mem::take(&mut self.has_acted) && !self.has_skipped_scene;
                self.has_skipped_scene = is_answering;
                let must_draw = has_news || self.frames_owed > 0;
                (!is_answering && lab.draw(&mut self.stage, seconds, must_draw)) || has_news
            }
            None => {
                self.gallery.take_if(|gallery| gallery.room != theme::room());
                self.gallery.get_or_insert_with(|| GalleryPage::new(&self.launcher)).tick(&mut self.stage)
            }
        };
        self.staleness = self.staleness.map(|old| old + seconds).or(has_news.then_some(0.0));
        if self.frames_owed == 0 && self.staleness.is_none_or(|staleness| staleness < PANEL_INTERVAL) {
            return None;
        }
        let tree = self.pass(None).to_json();
        (self.frames_owed, self.staleness) = (self.frames_owed.saturating_sub(1), None);
        if tree == self.tree {
            return None;
        }
        // The layout may change, and then the canvases must be painted again at their new sizes.
        self.staleness = Some(0.0);
        self.tree.clone_from(&tree);
        Some(tree)
    }

    /// Goes on with whatever was waiting for a worker or for the browser.
    pub fn work(&mut self) {
        match (&mut self.lab, &mut self.gallery) {
            (Some(lab), _) => self.frames_owed = self.frames_owed.max(2 * u8::from(lab.work())),
            (None, Some(gallery)) => _ = gallery.work(),
            (None, None) => {}
        }
        let finished: Vec<_> = self.errands.extract_if(.., |errand| !errand.advance()).collect();
        for outcome in finished.into_iter().filter_map(|mut errand| errand.take()) {
            match (outcome, &mut self.lab) {
                (Ok(Outcome::Opened(playback)), _) => self.leave(Destination::lab(*playback, String::new())),
                (Ok(Outcome::Assignment(coding)), _) => {
                    self.leave(Destination::editor(&self.launcher, *coding))
                }
                (Ok(Outcome::Python(text)), Some(Lab { code: Some(code), .. })) => {
                    code.coding.type_text(text)
                }
                (Ok(Outcome::Python(_)), _) => self.trouble = Some(problem!(python_needs_the_editor)),
                (Ok(Outcome::Chosen(files)), _) => self.open_files(files),
                (Ok(Outcome::HandIns(files)), Some(lab)) => lab.screen.mark_files(files),
                (Ok(Outcome::Pictures(pictures)), Some(lab)) => self.errands.push(lab.hand_in(&pictures)),
                (Ok(Outcome::Readings(book)), Some(lab)) => lab.screen.open_readings(book),
                (Ok(Outcome::Saved(path)), Some(lab)) => lab.screen.notices.tell(text!(saved, path)),
                (Err(failure), _) => self.trouble = Some(failure.problem()),
                _ => {}
            }
            self.wake();
        }
    }

    /// Has everything drawn again.
    pub fn wake(&mut self) {
        self.frames_owed = 2;
    }

    /// Takes in what the user has done to a control.
    pub fn act(&mut self, control: String, value: String, is_final: bool) {
        self.pass(Some(Event { control, value, is_final }));
        // A value that was refused must be put back, even though the tree is as before.
        self.tree.clear();
        self.has_acted = true;
        self.work();
        self.wake();
    }

    /// Goes where the address now leads.
    pub fn follow(&mut self, link: &str) {
        let (link, wrong_language) = self.preferences.follow_link(link);
        let trouble = destination(&self.launcher, &link).map(|destination| self.leave(destination)).err();
        self.trouble = trouble.or(wrong_language);
        self.wake();
    }

    /// Opens an array of files that have been dropped on the page.
    #[wasm_bindgen(js_name = takeFiles)]
    pub fn take_files(&mut self, files: &JsValue) {
        self.open_files(errands::files_in(files));
    }

    /// Follows the system's choice of a dark theme.
    #[wasm_bindgen(js_name = setDark)]
    pub fn set_dark(&mut self, dark: bool) {
        theme::set_room(Room { dark, ..theme::room() });
        self.wake();
    }

    /// Follows the system's wishes for more contrast and for less motion.
    #[wasm_bindgen(js_name = setAccess)]
    pub fn set_access(&mut self, contrast: bool, reduced_motion: bool) {
        self.preferences.follow_system(contrast, reduced_motion);
        self.wake();
    }

    /// Whether a key with no Ctrl counts while the scene does not have the focus.
    #[wasm_bindgen(js_name = hasSingleKeys)]
    pub fn has_single_keys(&self) -> bool {
        self.preferences.switches.is_on(Switch::SingleKeys)
    }

    /// The tag of the language that the controls are in.
    pub fn language(&self) -> String {
        Language::chosen().catalogue.tag.into()
    }

    /// The way in which that language runs.
    pub fn direction(&self) -> String {
        if Language::chosen().is_right_to_left { "rtl" } else { "ltr" }.into()
    }

    /// Takes in a key that no control wants. Returns whether a lab is open to take it.
    pub fn key(&mut self, code: &str, key: &str, down: bool, command: bool, shift: bool) -> bool {
        self.lab.iter_mut().for_each(|lab| lab.key(code, key, down, command, shift));
        self.answer_requests(None);
        self.work();
        self.wake();
        self.lab.is_some()
    }

    /// Another tab has changed what the browser keeps.
    pub fn reread(&mut self) {
        self.lab.iter_mut().flat_map(|lab| &mut lab.code).for_each(|code| code.coding.reread());
        self.wake();
    }

    /// The page has lost the keyboard.
    pub fn blur(&mut self) {
        self.lab.iter_mut().for_each(Lab::release_keys);
    }

    /// Takes in a pointer's event over the scene.
    pub fn point(&mut self, event: &web_sys::PointerEvent) {
        self.lab.iter_mut().for_each(|lab| lab.scene.point(&mut lab.screen, event));
    }

    /// Takes in a turn of the wheel over the scene.
    pub fn scroll(&mut self, amount: f32) {
        self.lab.iter_mut().for_each(|lab| lab.scene.scroll(&mut lab.screen, amount));
    }

    /// Whether closing the page would lose work.
    #[wasm_bindgen(js_name = hasUnsavedWork)]
    pub fn has_unsaved_work(&self) -> bool {
        self.lab.as_ref().is_some_and(Lab::has_unsaved_work)
    }

    /// What the browser's tab says.
    pub fn title(&self) -> String {
        let run = self.lab.as_ref().and_then(|lab| lab.screen.playback.run());
        run.map_or("Forcelab".into(), |run| format!("{} - Forcelab", run.title()))
    }
}

impl App {
    fn pass(&mut self, event: Option<Event>) -> Form {
        let mut form = Form::new(event);
        let request = form.add(style::root(), |form| {
            let request = match (&mut self.lab, &mut self.gallery) {
                (Some(lab), _) => {
                    lab.show(form, &mut self.errands);
                    lab.announce(form, self.preferences.switches.is_on(Switch::Announcements));
                    None
                }
                (None, gallery) => gallery.as_mut().and_then(|gallery| gallery.show(form)),
            };
            self.dialogs(form);
            request
        });
        self.answer_requests(request);
        form
    }

    fn open_files(&mut self, files: Vec<File>) {
        if !files.is_empty() {
            self.errands.push(errands::open(&self.launcher, files, self.lab.as_ref().map(|lab| &lab.screen)));
        }
    }

    fn answer_requests(&mut self, own: Option<ShellRequest>) {
        let asked = self.lab.as_mut().map(|lab| std::mem::take(&mut lab.screen.requests));
        for request in asked.into_iter().flatten().chain(own) {
            match (request, &mut self.lab) {
                (ShellRequest::Gallery, _) => self.leave(Destination { lab: None, link: String::new() }),
                (ShellRequest::NewScene, _) => {
                    let playback =
                        Playback::new(&self.launcher, Setup::of(LabSource::Named(EMPTY_SCENE.into())));
                    self.leave(Destination::lab(playback, format!("lab={EMPTY_SCENE}")));
                }
                (
                    ShellRequest::Choose(purpose @ (Purpose::Open | Purpose::Readings | Purpose::HandIns)),
                    _,
                ) => self.errands.push(errands::choose(purpose == Purpose::HandIns)),
                (ShellRequest::Choose(purpose), Some(lab)) => self.errands.push(lab.save(purpose)),
                (ShellRequest::Save, Some(lab)) => self.errands.push(lab.save_work()),
                (_, None) => {}
            }
        }
    }

    /// Goes there, unless there is unsaved work to ask about.
    fn leave(&mut self, destination: Destination) {
        if self.has_unsaved_work() { self.leaving = Some(destination) } else { self.go(destination) }
    }

    fn go(&mut self, Destination { lab, link }: Destination) {
        self.preferences.show_link(&link);
        bridge::focus_soon("title");
        self.sound_table = None;
        (self.lab, self.link, self.trouble) = (lab.map(|lab| *lab), link, None);
        self.stage.start_afresh();
    }

    fn dialogs(&mut self, form: &mut Form) {
        self.sound_table = form.chart_asked_for.take().map(SoundTable::new).or(self.sound_table.take());
        self.sound_table.take_if(|table| table.show(form));
        let lab = self.lab.as_ref().and_then(|lab| lab.screen.playback.run()).map(|run| &run.description);
        self.preferences.show(form, lab, &self.link);
        if let Some(problem) = &self.trouble {
            let mut is_read = false;
            let is_closed = form.dialog("dialog#trouble", text!(did_not_work), |form| {
                form.text("p.problem", problem.located());
                is_read = form.add("div.row", |form| form.button("button.primary", text!(ok)));
            });
            self.trouble.take_if(|_| is_read || is_closed);
        } else if let Some(lab) = self.lab.as_mut().filter(|_| self.leaving.is_some()) {
            let mut answers = [false; 3];
            let is_closed = form.dialog("dialog#leaving", text!(save_first), |form| {
                form.text("p", text!(work_has_changed));
                let buttons = [
                    ("button.primary", text!(save)),
                    ("button", text!(do_not_save)),
                    ("button", text!(cancel)),
                ];
                answers =
                    form.add("div.row", |form| buttons.map(|(button, title)| form.button(button, title)));
            });
            let [saves, discards, cancels] = answers;
            if saves {
                self.errands.extend(lab.screen.has_unsaved_work(false).then(|| lab.save(Purpose::Lab)));
                self.errands.extend(
                    lab.has_unsaved_work().then(|| lab.code.as_mut().map(|code| code.save())).flatten(),
                );
            }
            match self.leaving.take_if(|_| saves || discards || cancels || is_closed) {
                // A lab that could not be saved stays open.
                Some(destination) if discards || !self.has_unsaved_work() => self.go(destination),
                Some(_) => self.preferences.show_link(&self.link),
                None => {}
            }
        }
    }
}

fn destination(launcher: &Launcher, link: &str) -> Result<Destination, Problem> {
    Ok(match Coding::of_link(link, Rc::new(LocalStorage))? {
        Some(coding) => Destination::editor(launcher, coding),
        None if link.is_empty() => Destination { lab: None, link: String::new() },
        None => Destination::lab(Playback::new(launcher, read_link(link)?), link.into()),
    })
}
