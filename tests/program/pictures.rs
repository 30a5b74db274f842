//! `shot`, and what happens when nothing can be drawn.

use image::RgbImage;

use crate::launch::*;

/// A blue ball that rests on a floor, under a push that is twice its weight.
const PRESSED: &str = r##"(forces: [Push(on: "ball", force: (0, -19.62, 0))], bodies: [(shape: Plane(normal: (0, 1, 0))),
    (name: "ball", shape: Sphere(radius: 0.1), position: (0, 0.1, 0), color: "#0000ff")])"##;

fn shot(more: &str) -> RgbImage {
    let folder = Folder::new().with("lab.ron", PRESSED);
    let said = folder.run(&format!("shot lab.ron --time 0.5 -o out.png {more}"));
    assert_eq!(said.status, 0, "{}", said.err);
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

/// The highest and lowest rows, away from the legend, of the longest stretch that has a colour. An
/// arrow's name is a shorter one.
fn rows_of(picture: &RgbImage, is_wanted: impl Fn([u8; 3]) -> bool) -> Option<(f64, f64)> {
    let rows: Vec<_> =
        (0..picture.height()).filter(|y| (400..880).any(|x| is_wanted(picture[(x, *y)].0))).collect();
    let longest = rows.chunk_by(|a, b| b - a < 3).max_by_key(|stretch| stretch.len())?;
    Some((longest[0].into(), longest[longest.len() - 1].into()))
}

#[test]
fn arrows_are_drawn_to_one_scale_and_only_when_asked_for() {
    if !has_adapter() {
        return;
    }
    let (bare, with_forces) = (shot(""), shot("--show forces"));
    let is = |rgb: u32| move |pixel: [u8; 3]| pixel == rgb.to_be_bytes()[1..];
    let (gravity, normal) = (is(0x0b5cad), is(0x009e73));
    assert_eq!((bare.dimensions(), rows_of(&bare, normal)), ((1280, 720), None));

    let (top, bottom) = rows_of(&bare, |[red, _, blue]| red < 60 && blue > 110).unwrap();
    let center = (top + bottom) / 2.0;
    // The normal force acts at the bottom of the ball, and the weight at its centre.
    let up = bottom - rows_of(&with_forces, normal).unwrap().0;
    let down = rows_of(&with_forces, gravity).unwrap().1 - center;
    // The normal force bears the weight and the push. A tip is too fine for its last pixels.
    assert!(((up + 2.5) / (down + 2.5) - 3.0).abs() < 0.2, "{up} up and {down} down");
}

#[test]
fn failed_shot_leaves_the_old_picture_alone() {
    let folder = Folder::new().with("old.png", "precious");
    folder.run("shot magnet -o old.png").fails(2, &["`magnets`"]);
    folder.run("shot magnets -o no/folder/new.png").fails(2, &["new.png", "Choose a folder"]);
    assert_eq!(std::fs::read(folder.path("old.png")).unwrap(), b"precious");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn no_adapter_and_no_display_are_explained() {
    let folder = Folder::new();
    let mut command = folder.command("shot magnets -o out.png");
    for drivers in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(drivers, folder.path("none.json"));
    }
    Said::by(&mut command).fails(1, &["no graphics adapter", "mesa-vulkan-drivers"]);
    folder.run("open magnets").fails(1, &["no display", "forcelab run"]);
    folder.run("open magnets --solver none").fails(2, &["no solver"]);
}

#[test]
fn run_that_fails_before_anything_is_drawn_gives_only_its_message() {
    if has_adapter() {
        forcelab("shot orbit --time 1e30 -o orbit.png").fails(2, &["steps"]);
    }
}
