//! The page of one lab: the scene, with its panels around it. Each panel keeps only what the browser needs.
//! All else is in the presenter's [`Screen`].

mod bars;
mod dialogs;
mod guide;
mod plots;
mod quantities;
mod scene;
mod scores;
mod settings;
mod sharing;
mod tools;

use std::path::Path;

use forcelab_presenter::playback::Playback;
use forcelab_presenter::screen::{Page, Purpose, Screen};
use forcelab_sim::Failure;
use forcelab_wording::problem;

use self::scene::Scene;
use self::sharing::ShareDialog;
use self::tools::ToolPanel;
use crate::errands::Errand;
use crate::form::Form;
use crate::input::Keys;
use crate::stage::Stage;
use crate::{bridge, errands};

pub struct Lab {
    pub screen: Screen,
    pub scene: Scene,
    keys: Keys,
    tools: ToolPanel,
    sharing: Option<ShareDialog>,
}

impl Lab {
    pub fn new(playback: Playback) -> Lab {
        let (scene, keys, tools) = Default::default();
        Lab { screen: Screen::new(playback), scene, keys, tools, sharing: None }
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
        match self.keys.stroke(code, key, down) {
            Some(stroke) if stroke.name == "V" && down && !command => bridge::toggle_full_screen(),
            Some(stroke) => self.screen.answer_key(&stroke),
            None => {}
        }
    }

    pub fn release_keys(&mut self) {
        self.keys.release_all().iter().for_each(|stroke| self.screen.answer_key(stroke));
    }

    pub fn show(&mut self, form: &mut Form, errands: &mut Vec<Errand>) {
        let Lab { screen, scene, tools, sharing, .. } = self;
        if form.add("header#heading", |form| bars::heading(form, screen)) {
            *sharing = Some(ShareDialog::new(screen));
        }
        let has_tool = screen.view.is_some() && !matches!(screen.layout.page, Page::Notes | Page::Settings);
        form.add(if has_tool { "main#lab.with-tool" } else { "main#lab" }, |form| {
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
            guide::show(form, screen);
        });
        form.objection.take().into_iter().for_each(|objection| screen.notices.tell(objection));
        dialogs::show(form, screen);
        let name = file_name(screen, "html");
        sharing.take_if(|dialog| {
            dialog.show(form, screen, &mut |link| {
                errands.push(errands::save(name.clone(), errands::offline_page(link)))
            })
        });
    }

    /// Hands a file to the browser.
    pub fn save(&mut self, purpose: Purpose) -> Errand {
        let screen = &mut self.screen;
        let (name, no_plot) = (file_name(screen, purpose.dialog().1.unwrap_or_default()), problem!(no_plot));
        let contents: Result<Vec<u8>, Failure> = match purpose {
            Purpose::Recording => {
                let recording = screen.playback.recording();
                return errands::save(name, async { Ok(recording.await?.to_bytes()) });
            }
            Purpose::PlotPicture => return errands::save(name, plots::to_png(screen)),
            Purpose::Trials => screen.trials.to_csv(),
            Purpose::PlotTable => {
                screen.figure(screen.plots.current).map_or(Err(no_plot.into()), |it| it.to_csv())
            }
            _ => {
                let text = screen.lab_file();
                text.iter().for_each(|_| screen.mark_saved());
                text.map(String::into_bytes).map_err(Failure::from)
            }
        };
        errands::save(name, std::future::ready(contents))
    }
}

fn file_name(screen: &Screen, extension: &str) -> String {
    let own = Path::new(screen.playback.setup().launch.lab.name());
    format!("{}.{extension}", own.file_stem().unwrap_or_default().display())
}
