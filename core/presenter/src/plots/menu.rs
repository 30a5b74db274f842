//! The quantities of a run, for a menu.

use forcelab_labfile::Flat;
use forcelab_sdk::BodyId;
use forcelab_sim::Probe;
use forcelab_wording::text;

use crate::playback::Run;
use crate::scene::bodies;

/// At most this many fixed bodies are listed, besides the selected one, and as many joints.
const MOST_LISTED: usize = 12;

/// Some quantities that belong together.
pub struct Group {
    /// What they are of.
    pub title: String,
    /// The name of each, and what people call it.
    pub quantities: Vec<[String; 2]>,
}

/// The readouts, the whole scene's quantities, each moving body's, each named joint's, and those of the fixed
/// bodies that are driven or selected.
pub fn quantities(run: &Run, selected: Option<BodyId>) -> Vec<Group> {
    let (lab, frame) = (&run.description, run.frame());
    let group = |title: String, names: Vec<String>| {
        let shown =
            names.into_iter().filter(|name| !lab.has_mystery() || Probe::new(name, lab, None).is_ok());
        Group { title, quantities: shown.map(|name| [name.clone(), lab.caption(&name)]).collect() }
    };
    // The hand is no part of the lab, and a plane scene has no use for z.
    let is_plane = lab.view.flat == Some(Flat::Side);
    let hand = lab.hand.filter(|_| !frame.is_handled).map(|index| lab.labels[index].as_str());
    let is_of_use = |part: &String| {
        let is_across = ["z", "vz", "az", "fz", "pz", "wx", "wy", "tx", "ty"].contains(&&**part)
            || (part.ends_with("_z") && !lab.couples.iter().any(|couple| part.starts_with(couple)));
        !(is_plane && is_across) && Some(part.split('_').next().unwrap_or_default()) != hand
    };
    let parts: Vec<_> = lab.body_quantities().concat().into_iter().filter(is_of_use).collect();
    let of = |name: &str| {
        group(lab.body_caption(name), parts.iter().map(|part| format!("{name}.{part}")).collect())
    };
    let mut groups = vec![
        group(text!(menu_readouts), lab.readout_quantities()),
        group(text!(menu_whole_scene), lab.scene_quantities()),
    ];
    groups.extend(bodies::listed(frame, selected).map(|view| of(&view.name)));
    for (joint, name) in
        frame.joints.iter().filter_map(|joint| Some((joint, joint.name.as_ref()?))).take(MOST_LISTED)
    {
        groups.push(group(lab.body_caption(name), lab.joint_quantities(joint)));
    }
    let driven = frame
        .fixed
        .iter()
        .filter(|view| view.body.is_driven() && Some(view.body.id) != selected)
        .take(MOST_LISTED);
    let fixed = driven.chain(frame.fixed.iter().filter(|view| Some(view.body.id) == selected));
    groups.extend(fixed.map(|view| of(&view.name)));
    groups.retain(|group| !group.quantities.is_empty());
    groups
}
