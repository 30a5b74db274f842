//! Links, and the one file.

use std::io::Write;

use base64::Engine;
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::screen::Screen;
use forcelab_presenter::sharing::{link_to, offline_file, read_link};
use forcelab_session::LabSource;
use pollster::FutureExt;

use crate::shell::*;

const FROZEN: &str = include_str!("../../../../tests/frozen/link-1/links.txt");

fn follow(link: &str) -> Screen {
    let mut screen = screen_of(Playback::new(&launcher(), read_link(link).unwrap()));
    settle(&mut screen);
    screen
}

fn link_of(screen: &Screen) -> String {
    link_to(screen.playback.setup(), &screen.playback.run().unwrap().description, false).unwrap()
}

fn refusal(link: &str) -> String {
    read_link(link).err().unwrap_or_else(|| panic!("{link} was read")).brief()
}

#[test]
fn links_of_version_1_open_whole() {
    let [ramp, orbit, own] =
        FROZEN.lines().map(|link| read_link(link).unwrap()).collect::<Vec<_>>().try_into().ok().unwrap();
    assert_eq!(ramp.launch.lab, LabSource::Named("ramp".into()));
    assert_eq!(ramp.launch.options.solver.as_deref(), Some("rk4"));
    assert_eq!(ramp.launch.options.set, [("angle".into(), "20".into())]);

    let solvers: Vec<_> = orbit.compared.iter().map(ToString::to_string).collect();
    assert_eq!(solvers, ["euler", "rapier@1/60:substeps=8"]);
    assert_eq!((orbit.launch.options.dt, orbit.launch.options.seed), (Some(0.01), Some(7)));

    assert_eq!(own.launch.lab.name(), "Größe 1.ron");
    assert_eq!(own.launch.lab.text(), include_str!("../../../../tests/frozen/link-1/lab.ron"));
    let mut screen = follow(FROZEN.lines().last().unwrap());
    wait(&mut screen, 1.0);
    near(body(&screen, "ball").velocity.y, -4.0 * screen.playback.time(), 1e-9);
}

#[test]
fn link_opens_the_lab_as_it_was_set_up() {
    for link in FROZEN.lines() {
        let (first, second) = (follow(link), follow(&link_of(&follow(link))));
        let parts = |screen: &Screen| (screen.playback.setup().launch.clone(), screen.playback.solvers());
        assert_eq!(parts(&first), parts(&second));
    }
    // A lab's own comparison is not spelt out.
    assert_eq!(link_of(&follow("lab=chaos")), "lab=chaos");
}

#[test]
fn link_does_not_tell_the_folder_of_its_file() {
    let lab = LabSource::File {
        name: "/home/private/a.ron".into(),
        folder: "/home/private".into(),
        text: FALL.into(),
    };
    let link = link_to(&Setup::of(lab), &Default::default(), false).unwrap();
    assert!(link.starts_with("v=1&name=a.ron&file="), "{link}");
}

#[test]
fn link_that_is_cut_short_or_changed_is_refused() {
    let link = FROZEN.lines().last().unwrap();
    let start = link.find("file=").unwrap() + 5;
    for end in start..link.len() {
        assert!(refusal(&link[..end]).contains("damaged or cut short"), "{end}");
    }
    let changed = format!("{}AAAA{}", &link[..start + 100], &link[start + 104..]);
    assert!(refusal(&changed).contains("damaged"));
}

#[test]
fn wrong_link_names_its_fault() {
    for (link, words) in [
        ("v=2&lab=ramp&later=1", "version 2"),
        ("v=one&lab=ramp", "\"one\""),
        ("lab=ramp&solvr=rk4", "\"solver\""),
        ("solver=rk4", "must name one lab"),
        ("lab=ramp&file=eJwDAAAAAAE", "must name one lab"),
        ("lab=ramp&dt=-1", "\"dt\""),
        ("lab=ramp&seed=x", "\"seed\""),
        ("lab=ramp&solver=a,b,c,d,e", "at most 4"),
    ] {
        assert!(refusal(link).contains(words), "{link}: {}", refusal(link));
    }
}

#[test]
fn short_link_cannot_stand_for_a_huge_file() {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..65).for_each(|_| packer.write_all(&vec![b' '; 1 << 20]).unwrap());
    let packed = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    assert!(refusal(&format!("file={packed}")).contains("larger than 64 MB"));
}

#[test]
fn nothing_in_a_link_becomes_markup_in_the_one_file() {
    let mut setup = Setup::of(LabSource::Named("\"><script>".into()));
    setup.launch.options.set.push(("'<".into(), "&quot;".into()));
    let link = link_to(&setup, &Default::default(), false).unwrap();
    let made_from = |page: &'static str| {
        let read = async |name: &str| Ok(if name == "m.bin" { "Man" } else { page }.into());
        offline_file(&link, read).block_on()
    };
    let page = made_from(r#"<meta name="forcelab-link" content=""><link id="module" href="m.bin">"#).unwrap();
    assert_eq!(["<", ">", "\"", "'", "&"].map(|sign| page.matches(sign).count()), [2, 2, 8, 0, 1]);
    assert!(page.ends_with(r#"href="data:;base64,TWFu">"#));
    assert!(made_from("<head></head>").is_err());
}
