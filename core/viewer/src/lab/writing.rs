//! Writes the files that a screen can be saved as.

use std::path::Path;

use forcelab_host::{Draft, read_site};
use forcelab_presenter::classroom::Picture;
use forcelab_presenter::screen::{Purpose, Screen};
use forcelab_presenter::sharing::offline_file;
use forcelab_sim::Failure;
use forcelab_wording::{problem, text};
use pollster::FutureExt;

use super::plots;
use crate::picture;

pub fn write(screen: &mut Screen, purpose: Purpose, path: &Path) -> Result<(), Failure> {
    let draft = Draft::new(path)?;
    draft.finish(&match purpose {
        Purpose::Recording => screen.playback.recording().block_on()?.to_bytes(),
        Purpose::PlotPicture => plot(screen, screen.plots.current)?.png,
        Purpose::HandIn => {
            let pictures = pictures(screen);
            screen.hand_in(&pictures)?.into_bytes()
        }
        Purpose::Share { practice } => {
            let (link, site) =
                (screen.link(screen.is_own_lab() && !screen.has_mystery(), practice)?, read_site()?);
            let read = async |name: &str| site.get(name).cloned().ok_or(problem!(offline_page_damaged));
            offline_file(&link, read).block_on()?.into_bytes()
        }
        _ => screen.export(purpose)?,
    })?;
    screen.notices.tell(text!(saved, path));
    Ok(())
}

fn plot(screen: &mut Screen, index: usize) -> Result<Picture, Failure> {
    let title = screen.playback.run().map(|run| run.title()).unwrap_or_default();
    let figure = screen.figure(index).ok_or(problem!(no_plot))?;
    Ok(Picture { caption: figure.caption(), png: plots::to_png(&title, &figure)? })
}

/// Those of a hand-in. One that cannot be made is left out, because the answers matter more.
fn pictures(screen: &mut Screen) -> Vec<Picture> {
    let scene =
        screen.cast(0).zip(screen.view.clone()).and_then(|(cast, view)| picture::of_scene(&cast, view).ok());
    let scene = scene.map(|png| Picture { caption: screen.scene_caption(), png });
    scene.into_iter().chain(screen.plots_to_hand_in().flat_map(|index| plot(screen, index))).collect()
}
