//! The page of one lab: the scene, with its panels around it. Each panel keeps only what the browser needs.
//! All else is in the presenter's [`Screen`].

mod bars;
mod code;
mod dialogs;
mod guide;
mod plots;
mod quantities;
mod questions;
mod scene;
mod scores;
mod settings;
mod sharing;
mod tools;

use std::rc::Rc;

use forcelab_presenter::classroom::Picture;
use forcelab_presenter::coding::Coding;
use forcelab_presenter::playback::Playback;
use forcelab_presenter::screen::{Purpose, Screen};
use forcelab_session::Task;
use forcelab_sim::Failure;

use self::code::CodePanel;
use self::guide::Guide;
use self::scene::Scene;
use self::sharing::ShareDialog;
use self::tools::ToolPanel;
use crate::errands::{Errand, Outcome};
use crate::form::{Form, element};
use crate::input::Keys;
use crate::paint::laid_out;
use crate::stage::Stage;
use crate::storage::LocalStorage;
use crate::{bridge, errands};

pub struct Lab {
    pub screen: Screen,
    pub scene: Scene,
    /// The editor, if the lab runs a student's Python.
    pub code: Option<CodePanel>,
    keys: Keys,
    tools: ToolPanel,
    guide: Guide,
    sharing: Option<ShareDialog>,
}

impl Lab {
    pub fn new(playback: Playback, coding: Option<Coding>) -> Lab {
        let (scene, keys, tools, guide) = Default::default();
        let (screen, code) = (Screen::new(playback, Rc::new(LocalStorage)), coding.map(CodePanel::new));
        Lab { screen, scene, code, keys, tools, guide, sharing: None }
    }

    /// Goes on with whatever was waiting for a worker. Returns whether the editor has news.
    pub fn work(&mut self) -> bool {
        self.screen.work();
        self.code.as_mut().is_some_and(|code| code.coding.work(&mut self.screen))
    }

    /// Whether leaving would lose work.
    pub fn has_unsaved_work(&self) -> bool {
        self.screen.has_unsaved_work(false)
            || self.code.as_ref().is_some_and(|code| code.coding.would_be_lost())
    }

    /// Saves the Python if there is any, and otherwise the lab.
    pub fn save_work(&mut self) -> Errand {
        match &mut self.code {
            Some(code) => code.save(),
            None => self.save(Purpose::Lab),
        }
    }

    /// Lets `seconds` pass. Returns whether anything may have changed.
    pub fn tick(&mut self, seconds: f64) -> bool {
        self.screen.tick(seconds) | self.keys.any_held()
    }

    /// Draws the scene if it `has_changed`, or if the pointer may change it. Returns whether it has drawn.
    pub fn draw(&mut self, stage: &mut Stage, seconds: f64, has_changed: bool) -> bool {
        self.scene.draw(&mut self.screen, stage, &self.keys, seconds, has_changed)
    }

    pub fn key(&mut self, code: &str, key: &str, down: bool, command: bool, shift: bool) {
        (self.keys.command, self.keys.shift) = (command, shift);
        if let Some(panel) = self.code.as_mut().filter(|_| command && key == "Enter") {
            if down {
                panel.coding.run(&self.screen);
            }
            return;
        }
        match self.keys.stroke(code, key, down) {
            Some(stroke) if stroke.name == "V" && down && !command => bridge::toggle_full_screen(),
            Some(stroke) => {
                self.screen.answer_key(&stroke);
                // The pointer's other keys would go to the control that has the focus.
                (stroke.name == "E" && down && !command).then(|| bridge::focus_soon("scene"));
            }
            None => {}
        }
    }

    pub fn release_keys(&mut self) {
        self.keys.release_all().iter().for_each(|stroke| self.screen.answer_key(stroke));
    }

    pub fn show(&mut self, form: &mut Form, errands: &mut Vec<Errand>) {
        let Lab { screen, scene, code, tools, guide, sharing, .. } = self;
        let title = code.as_ref().map(|code| code.coding.title());
        if form.add("header#heading", |form| bars::heading(form, screen, title)) {
            *sharing = Some(ShareDialog::new(screen));
        }
        let has_tool = screen.view.is_some() && screen.layout.page.group().is_some();
        let main = match (has_tool, code.is_some()) {
            (false, false) => "main#lab",
            (true, false) => "main#lab.with-tool",
            (false, true) => "main#lab.with-code",
            (true, true) => "main#lab.with-tool.with-code",
        };
        form.add(main, |form| {
            code.iter_mut().for_each(|code| code.show(form, screen, errands));
            form.add("div#middle", |form| {
                scene.show(form, screen);
                bars::game_keys(form, screen);
                bars::transport(form, screen);
                bars::layers(form, screen);
                plots::show(form, screen);
                scores::show(form, screen);
            });
            if has_tool {
                tools.show(form, screen);
            }
            guide.show(form, screen);
        });
        form.objection.take().into_iter().for_each(|objection| screen.notices.tell(objection));
        dialogs::show(form, screen);
        let name = screen.file_name(Purpose::Share { practice: false }, None);
        sharing.take_if(|dialog| {
            dialog.show(form, screen, &mut |link| {
                errands.push(errands::save(name.clone(), errands::offline_page(link)))
            })
        });
    }

    /// The region whose changes a screen reader speaks. It is always there, and is empty unless it `is_on`.
    pub fn announce(&self, form: &mut Form, is_on: bool) {
        let (number, words) = self.screen.narrator.announcement();
        form.add(element("div#announcer.unseen").with("role", "status"), |form| {
            is_on.then(|| form.text(element("p").with("id", format!("said-{number}")), words))
        });
    }

    /// Hands a file to the browser.
    pub fn save(&mut self, purpose: Purpose) -> Errand {
        let screen = &mut self.screen;
        let name = screen.file_name(purpose, None);
        match purpose {
            Purpose::Recording => {
                let recording = screen.playback.recording();
                errands::save(name, async { Ok(recording.await?.to_bytes()) })
            }
            Purpose::PlotPicture => errands::save(name, plots::to_png(screen, screen.plots.current)),
            Purpose::HandIn => self.take_pictures(),
            _ => {
                let contents = screen.export(purpose);
                (contents.is_ok() && purpose == Purpose::Lab).then(|| screen.mark_saved());
                errands::save(name, std::future::ready(contents))
            }
        }
    }

    /// A picture that the browser will not make is left out, because the answers matter more.
    fn take_pictures(&mut self) -> Errand {
        let screen = &mut self.screen;
        let scene = laid_out("scene").map(|(canvas, _)| (screen.scene_caption(), canvas));
        let indices = screen.plots_to_hand_in();
        let plot = |index| Some((screen.figure(index)?.caption(), plots::to_png(screen, index)));
        let plots: Vec<_> = indices.filter_map(plot).collect();
        Task::new(async move {
            let mut pictures = Vec::new();
            if let Some((caption, canvas)) = scene {
                pictures
                    .extend(bridge::to_png(&canvas).await.map(|png| Picture { caption, png: png.to_vec() }));
            }
            for (caption, png) in plots {
                pictures.extend(png.await.map(|png| Picture { caption, png }));
            }
            Ok(Outcome::Pictures(pictures))
        })
    }

    /// Hands the pupil's work to the browser, with these pictures.
    pub fn hand_in(&mut self, pictures: &[Picture]) -> Errand {
        let contents = self.screen.hand_in(pictures).map(String::into_bytes).map_err(Failure::from);
        errands::save(self.screen.file_name(Purpose::HandIn, None), std::future::ready(contents))
    }
}
