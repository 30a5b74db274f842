//! The quantities of a run, for a menu.

use forcelab_sdk::BodyId;
use forcelab_wording::text;

use crate::playback::Run;
use crate::scene::bodies;

/// At most this many fixed bodies are listed, besides the selected one, and as many joints.
const MOST_LISTED: usize = 12;

/// Some quantities that belong together.
pub struct Group {
    /// What they are of.
    pub title: String,
    /// What the full name of each starts with.
    pub prefix: String,
    /// The rest of each name, in rows.
    pub rows: Vec<Vec<String>>,
}

/// The readouts, the whole scene's quantities, each moving body's, each named joint's, and those of the fixed
/// bodies that are driven or selected.
pub fn quantities(run: &Run, selected: Option<BodyId>) -> Vec<Group> {
    let (lab, frame) = (&run.description, run.frame());
    let plain = |title, names: Vec<String>, width| Group {
        title,
        prefix: String::new(),
        rows: names.chunks(width).map(Vec::from).collect(),
    };
    let of = |name: &str, rows| Group { title: name.into(), prefix: format!("{name}."), rows };
    let mut groups = vec![
        plain(text!(menu_readouts), lab.readout_quantities(), 2),
        plain(text!(menu_whole_scene), lab.scene_quantities(), 3),
    ];
    groups.extend(bodies::listed(frame, selected).map(|view| of(&view.name, lab.body_quantities())));
    for (joint, name) in
        frame.joints.iter().filter_map(|joint| Some((joint, joint.name.as_ref()?))).take(MOST_LISTED)
    {
        let parts = lab.joint_quantities(joint).iter().map(|full| full[name.len() + 1..].into()).collect();
        groups.push(of(name, vec![parts]));
    }
    let driven = frame
        .fixed
        .iter()
        .filter(|view| view.body.is_driven() && Some(view.body.id) != selected)
        .take(MOST_LISTED);
    let fixed = driven.chain(frame.fixed.iter().filter(|view| Some(view.body.id) == selected));
    groups.extend(fixed.map(|view| of(&view.name, lab.body_quantities())));
    groups.retain(|group| group.rows.iter().any(|row| !row.is_empty()));
    groups
}
