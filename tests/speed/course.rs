//! The labs of a course, each as it opens.

use forcelab_labfile::Document;
use forcelab_sim::{Catalog, Options};

use crate::scenes::{run_until, start};
use crate::timing::{Sheet, in_turn, seconds};

/// A lab with more moving bodies than this is a crowd.
const FEW: usize = 30;

pub fn labs(sheet: &mut Sheet) {
    sheet.heading("Each lab that has a topic, for its duration or for 10 s of playing");
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../labs")).expect("the labs are there");
    let mut paths: Vec<_> =
        folder.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    paths.sort();
    for path in paths {
        let text = std::fs::read_to_string(&path).expect("a bundled lab is text");
        if Document::read("lab.ron", &text).is_ok_and(|document| document.topic().is_none()) {
            continue;
        }
        let (mut played, mut bodies) = (0.0, 0);
        let [times] = in_turn([&mut || {
            let mut run = start(&text, &Options::default(), &Catalog::default());
            let (pace, duration) = (run.description().pace(), run.description().duration);
            let time = seconds(|| run_until(&mut run, duration.min(10.0 * pace)));
            (played, bodies) = (run.time() / pace, run.frame().expect("the run goes on").moving.len());
            time
        }]);
        let (speed, least) = (played / times.best(), if bodies > FEW { 1.0 } else { 10.0 });
        let name = path.file_stem().unwrap_or_default().display();
        sheet.target(speed >= least, format!("{name}: {speed:.0} times real time"), &format!("{least}×"));
    }
}
