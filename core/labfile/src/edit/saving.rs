//! Writing the view and the desk into a lab file. What has not changed is left as it was written.

use serde::Serialize;

use super::{INDENT, Source, number, quoted, vector};
use crate::{Desk, Document, FORMAT, View};

/// A value as RON, on one line.
fn written(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(0);
    crate::spanned::options().to_string_pretty(value, style).expect("plain data can always be written")
}

/// A value as RON on one line, without the fields that have their defaults.
fn sparse<T: Serialize + Default>(value: &T) -> String {
    let (mut own, usual) = (Source(written(value)), Source(written(&T::default())));
    for index in (0..usual.items("").len()).rev().map(|index| index.to_string()) {
        if own.get(&index) == usual.get(&index) {
            own.remove(&index);
        }
    }
    own.0
}

fn list(items: impl Iterator<Item = String>, depth: usize) -> Option<String> {
    let indent = INDENT.repeat(depth);
    let lines: String = items.map(|item| format!("\n{indent}{INDENT}{item},")).collect();
    (!lines.is_empty()).then(|| format!("[{lines}\n{indent}]"))
}

fn fields_of(view: &View) -> [(&'static str, Option<String>); 26] {
    let switch = |on: bool| Some(on.to_string());
    [
        ("center", view.frame.map(|[center, _]| vector(center))),
        ("size", view.frame.map(|[_, size]| vector(size))),
        ("from", view.from.map(vector)),
        ("zoom", Some(number(view.zoom))),
        ("camera", view.camera.map(|points| format!("({})", points.map(vector).join(", ")))),
        ("flat", view.flat.as_ref().map(written)),
        ("follow", view.follow.as_deref().map(quoted)),
        ("select", view.select.as_deref().map(quoted)),
        ("forces", switch(view.forces)),
        ("contacts", switch(view.contacts)),
        ("velocities", switch(view.velocities)),
        ("momenta", switch(view.momenta)),
        ("arrow_size", Some(number(view.arrow_size))),
        ("trails", switch(view.trails)),
        // A reader of format 1 does not know these, so they are left out while they have their defaults.
        ("accelerations", view.accelerations.then(|| true.to_string())),
        ("torques", view.torques.then(|| true.to_string())),
        ("masses", view.masses.then(|| true.to_string())),
        ("swept", view.swept.as_ref().map(written)),
        ("frame", view.carrier.as_deref().map(quoted)),
        ("riding", (!view.riding).then(|| false.to_string())),
        ("plots", switch(view.plots)),
        ("pause", switch(view.pause)),
        ("wait", switch(view.wait)),
        ("ghosts", switch(view.ghosts)),
        ("speed", Some(number(view.speed))),
        ("hide", (!view.hide.is_empty()).then(|| written(&view.hide))),
    ]
}

impl Source {
    /// Puts copies of the files that its parameters name into it, so that it needs no other file.
    pub fn enclose(&mut self, files: &[(String, String)]) {
        let files: std::collections::BTreeMap<_, _> =
            files.iter().map(|(path, text)| (quoted(path), quoted(text))).collect();
        let entries: Vec<_> = files.iter().map(|(path, text)| format!("{path}: {text}")).collect();
        self.put("files", (!files.is_empty()).then(|| format!("{{ {} }}", entries.join(", "))).as_deref());
    }

    /// Makes the file's view `new`, where it now means `old`. Write the desk first.
    pub fn write_view(&mut self, old: &View, new: &View) {
        // Unless the view says otherwise, the plots are open if there are any.
        let plots =
            if self.get("view/plots").is_some() { old.plots } else { !self.items("plots").is_empty() };
        if old == new && plots == new.plots {
            return;
        }
        // A file with no view may have its plugin's, which it loses by having any of its own.
        let own = View { plots, ..if self.get("view").is_some() { old.clone() } else { View::default() } };
        for ((field, was), (_, value)) in fields_of(&own).into_iter().zip(fields_of(new)) {
            if was != value {
                self.put(&format!("view/{field}"), value.as_deref());
            }
        }
    }

    /// The lowest `format` that holds the file.
    pub fn lowest_format(&self) -> u32 {
        Document::read("", &self.0).map_or(FORMAT, |document| document.lowest_format())
    }

    /// Makes the file's desk `new`, where it now is `old`.
    pub fn write_desk(&mut self, old: &Desk, new: &Desk) {
        if old.plots != new.plots {
            self.put("plots", list(new.plots.iter().map(sparse), 1).as_deref());
        }
        if old.tools != new.tools {
            self.put("tools", Some(sparse(&new.tools).as_str()).filter(|tools| *tools != "()"));
        }
        if old.trials != new.trials {
            let table = |rows| format!("(columns: {}, rows: {rows})", written(&new.trials.columns));
            self.put("trials", list(new.trials.rows.iter().map(written), 1).map(table).as_deref());
        }
        if old.measured != new.measured {
            self.put("measured", list(new.measured.iter().map(written), 1).as_deref());
        }
    }
}
