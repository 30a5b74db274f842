//! A lab as a link, and as one file that runs offline.
//!
//! A link is what follows the `#` of the page's address, so no server sees it. It is written as a web form
//! is: `lab=ramp&solver=rk4&set.angle=20`. A lab that is not bundled travels in it whole, as `file=` and
//! the lab file's text in zlib and then base64url. People keep links, so version 1 must always open.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use forcelab_grading::lesson::Worksheet;
use forcelab_labfile::edit::Source;
use forcelab_labfile::lesson::for_pupils;
use forcelab_labfile::{decode, suggest};
use forcelab_session::{LARGEST_FILE, LabSource, Launch, Launcher};
use forcelab_sim::{Description, Options, SolverChoice};
use forcelab_wording::{Language, Problem, problem, text};

use crate::playback::{MOST_SOLVERS, Playback, Setup};
use crate::read_number;

/// The newest version of a link. A link that gives none has version 1.
const VERSION: u32 = 1;

/// A link may have this many bytes, and this many parts between its ampersands.
const LONGEST_LINK: usize = 8 << 20;
const MOST_PARTS: usize = 10_000;

const KEYS: [&str; 10] = ["lab", "for", "file", "name", "solver", "dt", "seed", "set.NAME", "v", "lang"];

/// The site's file that lists the labs of `forcelab serve`, a link to a line.
pub const SERVED_LABS: &str = "labs.txt";

/// The site's file from which the one file is made. It lacks only a link and the WebAssembly module.
const OFFLINE_PAGE: &str = "offline.txt";

/// Makes the link that opens a lab as it is set up. `lab` describes its run. Every way of sharing comes through
/// here, and a lesson goes as the pupils' copy, which has its answers only for `practice`.
pub fn link_to(
    Setup { launch, compared }: &Setup,
    lab: &Description,
    practice: bool,
) -> Result<String, Problem> {
    let mut link = form_urlencoded::Serializer::new(String::new());
    let Options { solver, dt, seed, set, .. } = &launch.options;
    let is_bundled = matches!(launch.lab, LabSource::Named(_)) && lab.files.is_empty();
    if is_bundled {
        link.append_pair("lab", launch.lab.name());
        link.extend_pairs(lab.is_lesson.then_some(("for", if practice { "practice" } else { "pupils" })));
    } else {
        // The folders on the way to the file are nobody else's business.
        let name = Path::new(launch.lab.name()).file_name().unwrap_or_default().to_string_lossy();
        link.append_pair("v", &VERSION.to_string()).append_pair("name", &name);
    }
    let solvers = match &compared[..] {
        [] => solver.clone(),
        own if own == lab.compare && solver.is_none() => None,
        chosen => Some(chosen.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")),
    };
    let choices = [
        ("solver", solvers),
        ("dt", dt.map(|dt| dt.to_string())),
        ("seed", seed.map(|seed| seed.to_string())),
    ];
    link.extend_pairs(choices.into_iter().filter_map(|(key, value)| Some((key, value?))));
    link.extend_pairs(set.iter().map(|(name, value)| (format!("set.{name}"), value)));
    // The file comes last, so that its checksum tells if the link has been cut short.
    if !is_bundled {
        let mut source = Source(for_pupils(&launch.lab.text(), practice)?);
        source.enclose(&lab.files);
        link.append_pair("file", &pack(&source.0));
    }
    let link = link.finish();
    check_size(&link).map(|()| link)
}

fn check_size(link: &str) -> Result<(), Problem> {
    if link.len() > LONGEST_LINK || link.split('&').nth(MOST_PARTS).is_some() {
        return Err(problem!(link_too_long, megabytes = LONGEST_LINK >> 20, most_parts = MOST_PARTS));
    }
    Ok(())
}

/// The link to a bundled lab.
pub fn link_to_bundled(name: &str) -> String {
    form_urlencoded::Serializer::new(String::new()).append_pair("lab", name).finish()
}

/// The same link, which opens in a language. That comes first, because a lab file must stay last.
pub fn in_language(link: &str, language: &Language) -> String {
    format!("lang={}{}{link}", language.tag(), if link.is_empty() { "" } else { "&" })
}

/// Takes the language out of a link, and gives both. What is left may be empty, and then leads to the gallery.
pub fn split_language(link: &str) -> (Result<Option<Language>, Problem>, String) {
    // A link that is too long is left whole, for `read_link` to refuse.
    if check_size(link).is_err() {
        return (Ok(None), link.into());
    }
    let (tags, others): (Vec<_>, Vec<_>) = link.trim().split('&').partition(|part| part.starts_with("lang="));
    (tags.last().map(|part| Language::new(&part["lang=".len()..])).transpose(), others.join("&"))
}

/// Reads a link, without its `#`. Its language is for [`split_language`] to read.
pub fn read_link(link: &str) -> Result<Setup, Problem> {
    check_size(link)?;
    let pairs: Vec<_> = form_urlencoded::parse(link.trim().as_bytes()).collect();
    let value_of = |wanted: &str| pairs.iter().rfind(|(key, _)| key == wanted).map(|(_, value)| &**value);
    let wrong = |key: &str, value: &str| problem!(link_value_wrong, key, value);
    match value_of("v").map_or(Ok(VERSION), |value| value.parse().map_err(|_| wrong("v", value)))? {
        newer if newer > VERSION => return Err(problem!(link_too_new, newer, version = VERSION)),
        _ => {}
    }

    let (mut options, mut solvers) = (Options::default(), Vec::<SolverChoice>::new());
    for (key, value) in &pairs {
        match (&**key, key.strip_prefix("set.")) {
            (_, Some(name)) => options.set.push((name.into(), value.to_string())),
            ("solver", _) => {
                solvers = value.split(',').take(MOST_SOLVERS + 1).map(str::parse).collect::<Result<_, _>>()?
            }
            ("dt", _) => {
                options.dt = Some(read_number(value).filter(|dt| *dt > 0.0).ok_or(wrong(key, value))?)
            }
            ("seed", _) => options.seed = Some(value.parse().map_err(|_| wrong(key, value))?),
            (key, _) if KEYS.contains(&key) => {}
            (key, _) => return Err(problem!(link_key_unknown, suggestion = suggest(key, KEYS), key)),
        }
    }
    if solvers.len() > MOST_SOLVERS {
        return Err(problem!(too_many_solvers, most_solvers = MOST_SOLVERS));
    }
    let lab = match (value_of("lab"), value_of("file")) {
        (Some(name), None) if !name.is_empty() => LabSource::Named(name.into()),
        (None, Some(packed)) => {
            let name = value_of("name").unwrap_or("lab.ron").into();
            LabSource::File { name, folder: PathBuf::new(), text: unpack(packed)? }
        }
        _ => return Err(problem!(link_needs_one_lab)),
    };
    let lab = match value_of("for") {
        None => lab,
        Some(kind @ ("pupils" | "practice")) => match for_pupils(&lab.text(), kind == "practice")? {
            copy if copy == lab.text() => lab,
            copy => lab.with_text(copy),
        },
        Some(other) => return Err(wrong("for", other)),
    };
    let mut setup = Setup { launch: Launch { lab, options }, compared: Vec::new() };
    setup.choose(solvers);
    Ok(setup)
}

/// Starts the lesson in the text of a hand-in, so that its pupil can go on with it.
pub fn open_hand_in(launcher: &Launcher, text: &str) -> Result<Playback, Problem> {
    let sheet = Worksheet::in_hand_in(text)?;
    let mut setup = read_link(&sheet.link)?;
    setup.launch.options.pupil = Some(sheet.pupil.clone());
    let mut playback = Playback::new(launcher, setup);
    playback.brought = Some(sheet);
    Ok(playback)
}

/// Makes the one file that opens a link offline. `read` gives the site's file of a name.
pub async fn offline_file(
    link: &str,
    read: impl AsyncFn(&str) -> Result<Vec<u8>, Problem>,
) -> Result<String, Problem> {
    const LINK: &str = r#"<meta name="forcelab-link" content=""#;
    const MODULE: &str = r#"<link id="module" href=""#;
    let page = decode(&read(OFFLINE_PAGE).await?);
    let damaged = || problem!(offline_page_damaged);
    let (head, rest) = page.split_once(LINK).ok_or_else(damaged)?;
    let (middle, rest) = rest.split_once(MODULE).ok_or_else(damaged)?;
    let (name, tail) = rest.split_once('"').ok_or_else(damaged)?;
    let module = BASE64_STANDARD.encode(read(name).await?);
    // Of the signs that mean something in HTML, a link has only the ampersand.
    let link = link.replace('&', "&amp;");
    Ok(format!("{head}{LINK}{link}{middle}{MODULE}data:;base64,{module}\"{tail}"))
}

fn pack(text: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let bytes = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
    BASE64_URL_SAFE_NO_PAD.encode(bytes.expect("writing to memory does not fail"))
}

fn unpack(packed: &str) -> Result<String, Problem> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| problem!(link_damaged))?;
    let mut text = Vec::new();
    match ZlibDecoder::new(&bytes[..]).take(LARGEST_FILE + 1).read_to_end(&mut text) {
        Ok(0) | Err(_) => Err(problem!(link_damaged)),
        Ok(size) if size as u64 > LARGEST_FILE => {
            Err(problem!(file_too_large, most = LARGEST_FILE >> 20, path = text!(lab_in_link)))
        }
        Ok(_) => Ok(decode(&text)),
    }
}
