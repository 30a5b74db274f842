//! Our renderer beside kiss3d's stock material.

use std::cell::RefCell;

use forcelab_viewer::Easel;
use image::RgbImage;

use crate::scenes::Scene;
use crate::timing::{Sheet, Times, in_turn, seconds};

/// The fraction of the pixels that differ from the background.
fn covered(picture: &RgbImage) -> f64 {
    let sky = picture.get_pixel(0, 0);
    picture.pixels().filter(|pixel| *pixel != sky).count() as f64 / picture.pixels().len() as f64
}

pub fn balls(sheet: &mut Sheet) {
    // kiss3d cannot start again once its last surface has gone.
    let mut used = Vec::new();
    for (count, is_instanced) in [(200, false), (5000, true)] {
        sheet.heading(format!(
            "Drawing {count} balls at 1280×720: ours with shadows and arrows, kiss3d's with neither"
        ));
        let mut run = Scene::cloud(count).start();
        let frame = run.frame().expect("the lab starts");
        let easel = match Easel::new(run.description().clone(), frame, is_instanced) {
            Ok(easel) => RefCell::new(easel),
            Err(why) => return sheet.target(false, why, "a graphics adapter"),
        };
        // The first picture of each kind compiles its shaders.
        let [_, our_share, stock_share] =
            [Easel::bare, Easel::ours, Easel::stock].map(|draw| covered(&draw(&mut easel.borrow_mut())));
        let time = |draw: fn(&mut Easel) -> RgbImage| seconds(|| drop(draw(&mut easel.borrow_mut())));
        let [bare, ours, stock] =
            in_turn([&mut || time(Easel::bare), &mut || time(Easel::ours), &mut || time(Easel::stock)]);

        // On a graphics card the difference can be lost in the noise.
        let above_bare = |times: Times| Times(times.0.map(|time| (time - bare.best()).max(1e-6)));
        let (ours, stock) = (above_bare(ours), above_bare(stock));
        let ratio = stock.over(ours);
        let finding = format!("{ours} above a bare picture's {bare}, kiss3d {stock}: {ratio} its speed");
        sheet.target(ratio.best >= 10.0, finding, "10×");
        let finding = format!(
            "ours covers {:.0}% of the picture, kiss3d's {:.0}%",
            100.0 * our_share,
            100.0 * stock_share
        );
        sheet.target(our_share >= stock_share, finding, "no less");
        if !easel.borrow().is_software() {
            sheet.note("this is a graphics card, and the target is for a software renderer");
        }
        used.push(easel);
    }
}
