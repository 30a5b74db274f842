//! Prints the book's table of exact answers: `cargo run --release --example answers`.
//!
//! Each bundled lab that has formulas is run for its duration, on our engine and on Rapier.

use forcelab_host::{LabSource, Launch, Runner, Session, Shelf};
use forcelab_sim::figures::significant;
use forcelab_sim::{Description, Failure, Frame, Options};

#[path = "../core/cli/src/bundled.rs"]
#[expect(dead_code, reason = "only the plugins are wanted")]
mod bundled;

fn run(session: &mut Session, lab: &str, solver: Option<&str>) -> Result<(Description, Frame), Failure> {
    let options = Options { solver: solver.map(String::from), ..Options::default() };
    let (description, _) = session.open(&Launch { lab: LabSource::Named(lab.into()), options })?;
    // Just short of the end, which for some labs is the very instant of an impact.
    let frame = session.run_to(0.95 * description.duration, forcelab_host::Ending::Exactly)?.frame;
    Ok((description, frame))
}

fn main() -> Result<(), Failure> {
    let mut session = Session::new(bundled::PLUGINS, &[], |_| {})?;
    println!("| lab | t (s) | quantity | exact | ours | Rapier |\n| --- | ---: | --- | ---: | ---: | ---: |");
    for lab in session.list()?.labs.into_iter().filter(|lab| lab.shelf == Shelf::Classics) {
        let (description, ours) = run(&mut session, &lab.name, None)?;
        let rapier = run(&mut session, &lab.name, Some("rapier")).ok().map(|(_, frame)| frame);
        for (index, readout) in description.readouts.iter().enumerate() {
            let Some(exact) = ours.expected[index] else { continue };
            let show = |value: f64| significant(if value.abs() < 1e-9 { 0.0 } else { value }, 6);
            // A formula that uses the body's own place has another value in each run.
            let cell = |frame: &Frame| match frame.expected[index].filter(|own| show(*own) != show(exact)) {
                Some(own) => format!("{} (for {})", show(frame.readouts[index]), show(own)),
                None => show(frame.readouts[index]),
            };
            let (name, time, theirs) =
                (&lab.name, significant(ours.time, 3), rapier.as_ref().map_or("cannot".into(), cell));
            println!(
                "| `{name}` | {time} | {} ({}) | {} | {} | {theirs} |",
                readout.name,
                readout.unit,
                show(exact),
                cell(&ours)
            );
        }
    }
    Ok(())
}
