//! What `forcelab run` prints when the run is over. Scripts depend on the JSON's names.

use forcelab_sdk::{JointKind, Vec3};
use forcelab_session::Progress;
use forcelab_sim::figures::{reading, significant};
use forcelab_sim::{BodyView, ContactView, Control, Description, Interaction, JointView, Occurrence};
use serde_json::{Map, Value, json};

use crate::output::columns;

/// The text summary shows this many bodies, and as many events.
const BODIES_SHOWN: usize = 12;

pub fn json(description: &Description, Progress { frame, step_seconds, .. }: &Progress) -> Value {
    let (start, end) = (frame.statistics.start, frame.totals);
    let (labels, bodies) = (&description.labels, frame.bodies_in_order());
    // The user's hand is the last label, and is listed only once it has been used.
    let known = description.hand.filter(|_| !frame.is_handled).unwrap_or(labels.len());
    let interaction = |Interaction { label, by, force, point, torque, .. }| json!({ "label": labels[label], "by": by, "force": force, "point": point, "torque": torque });
    let body = |(BodyView { name, body, forces, .. }, interactions): (&&BodyView, Vec<Interaction>)| {
        let forces: Map<_, _> =
            labels[..known].iter().cloned().zip(forces.iter().map(|force| json!(force))).collect();
        json!({
            "name": name, "position": body.position, "rotation": body.rotation,
            "velocity": body.velocity, "spin": body.spin, "forces": forces,
            "interactions": interactions.into_iter().map(interaction).collect::<Value>(),
        })
    };
    let contact = |ContactView { between, point, normal, force, depth, .. }: &ContactView| json!({ "between": between, "point": point, "normal": normal, "force": force, "depth": depth });
    let joint = |joint @ JointView { name, between: [a, b], forces, torques, .. }: &JointView| {
        // A track has only one body.
        let first = Some(a).filter(|_| joint.kind() != JointKind::TRACK);
        json!({ "name": name, "between": [json!(first), json!(b)], "force": forces[1], "torque": torques[1] })
    };
    let names = description.readouts.iter().map(|readout| readout.name.clone());
    let readouts =
        |values: &[f64]| names.clone().zip(values.iter().map(|value| json!(value))).collect::<Map<_, _>>();
    let event = |Occurrence { name, time, readouts: values, .. }: &Occurrence| json!({ "name": name, "time": time, "readouts": readouts(values) });
    json!({
        "solver": frame.solver,
        "dt": description.dt,
        "steps": frame.steps,
        "time": frame.time,
        "energy": { "start": start.energy(), "end": end.energy(), "max_drift": frame.statistics.max_drift, "lost": frame.statistics.lost, "work": frame.statistics.work },
        "momentum": { "start": start.momentum, "end": end.momentum },
        "angular_momentum": { "start": start.angular_momentum, "end": end.angular_momentum },
        "impacts": frame.statistics.impacts,
        "bodies": bodies.iter().zip(frame.interactions(labels, &bodies)).map(body).collect::<Value>(),
        "joints": frame.joints.iter().map(joint).collect::<Value>(),
        "contacts": frame.contacts.iter().map(contact).collect::<Value>(),
        "expected": names.clone().zip(&frame.expected).filter_map(|(name, value)| Some((name, json!((*value)?)))).collect::<Map<_, _>>(),
        "readouts": readouts(&frame.readouts),
        "events": frame.events.iter().map(event).collect::<Value>(),
        "hash": format!("{:016x}", frame.hash()),
        "force_evaluations": frame.statistics.force_evaluations,
        "step_seconds": step_seconds,
    })
}

/// A parameter's value.
pub fn value_of(control: &Control) -> Value {
    match control {
        Control::Number { value, .. } => json!(value),
        Control::Integer { value, .. } => json!(value),
        Control::Switch(on) => json!(on),
        Control::Choice { value, .. } | Control::Text(value) => json!(value),
    }
}

pub fn text(description: &Description, Progress { frame, step_seconds, .. }: &Progress) -> String {
    let number = |value: f64| significant(value, 6);
    let vector =
        |vector: Vec3| format!("({})", vector.data.0[0].map(|value| significant(value, 4)).join(", "));
    let (start, end) = (frame.statistics.start, frame.totals);
    let heading = format!(
        "{}: {} s{} in {} steps, with {} impacts (computed in {} s)",
        description.title,
        reading(frame.time, 6),
        if description.solvers.is_empty() { String::new() } else { format!(" on {}", frame.solver) },
        frame.steps,
        frame.statistics.impacts,
        significant(*step_seconds, 2),
    );
    let totals = [
        ["", "start", "end"].map(String::from),
        ["energy (J)".into(), number(start.energy()), number(end.energy())],
        ["momentum (kg·m/s)".into(), vector(start.momentum), vector(end.momentum)],
    ];
    let readouts = description.show_readouts(frame, 6).into_iter().map(|(name, value, expected)| {
        [name.to_string(), value]
            .into_iter()
            .chain(expected.map(|expected| format!("expected: {expected}")))
            .collect()
    });

    let moving = frame.bodies_in_order().into_iter().filter(|view| !view.body.fixed).take(BODIES_SHOWN);
    let mut bodies = vec![["body", "position (m)", "velocity (m/s)"].map(String::from).to_vec()];
    bodies.extend(
        moving
            .map(|view| vec![view.name.to_string(), vector(view.body.position), vector(view.body.velocity)]),
    );
    if frame.moving.len() > BODIES_SHOWN {
        bodies.push(vec![format!("and {} more: see --json", frame.moving.len() - BODIES_SHOWN)]);
    }
    let events = frame
        .events
        .iter()
        .take(BODIES_SHOWN)
        .map(|event| vec![event.name.clone(), format!("at {} s", number(event.time))]);
    let more = (frame.events.len() > BODIES_SHOWN)
        .then(|| vec![format!("and {} more: see --json", frame.events.len() - BODIES_SHOWN)]);
    let parts = [
        format!("{heading}\n"),
        columns(readouts),
        columns(events.chain(more)),
        columns(totals.map(Vec::from)),
        columns(bodies.into_iter().filter(|_| !frame.moving.is_empty())),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
