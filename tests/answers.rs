//! Prints the book's table of exact answers: `cargo run --release --example answers`.
//!
//! Each classic lab that has formulas is run for 95% of its duration, on our engine and on Rapier.

use forcelab_session::{LabSource, Launch, Server, Shelf, Worker};
use forcelab_sim::figures::significant;
use forcelab_sim::{Description, Failure, Frame, Options};
use pollster::FutureExt;

fn run(worker: &mut Worker, lab: &str, solver: Option<&str>) -> Result<(Description, Frame), Failure> {
    let options = Options { solver: solver.map(String::from), ..Options::default() };
    let (description, _) = worker.open(&Launch { lab: LabSource::Named(lab.into()), options }).block_on()?;
    // Just short of the end, which for some labs is the very instant of an impact.
    let frame =
        worker.run_to(0.95 * description.duration, forcelab_session::Ending::Exactly).block_on()?.frame;
    Ok((description, frame))
}

fn main() -> Result<(), Failure> {
    let mut worker = Worker::new(Server::new(forcelab_host::session(&[], |_| {})));
    println!("| lab | t (s) | quantity | exact | ours | Rapier |\n| --- | ---: | --- | ---: | ---: | ---: |");
    for lab in worker.list().block_on()?.labs.into_iter().filter(|lab| lab.shelf == Shelf::Classics) {
        let (description, ours) = run(&mut worker, &lab.name, None)?;
        let rapier = run(&mut worker, &lab.name, Some("rapier")).ok().map(|(_, frame)| frame);
        for (index, readout) in description.readouts.iter().enumerate() {
            let Some(exact) = ours.expected[index] else { continue };
            // Among atoms and electrons, a tiny value is no rounding error.
            let floor = if description.duration > 1e-3 { 1e-9 } else { 0.0 };
            let show = |value: f64| significant(if value.abs() < floor { 0.0 } else { value }, 6);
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
