//! New joints, forces, sliders, readouts and events, with first values that suit the scene.

use forcelab_labfile::edit::{Part, Source, number, quoted, vector};
use forcelab_sdk::{Shape, Vec3, vec3};
use forcelab_sim::figures::with_point;
use forcelab_sim::{BodyView, Frame};
use forcelab_wording::text;

use super::pieces::Room;
use super::snapping::Guides;
use crate::numbers::rounded;
use crate::scene::View;

/// A part other than a body that can be added to a scene.
pub struct Addition {
    /// What its button or its item in a menu says.
    pub title: String,
    /// Whether it joins or holds bodies, and so has a button of its own.
    pub is_link: bool,
    /// Its text in the lab file. There is none while the scene lacks the bodies that it needs.
    pub text: Option<String>,
    list: &'static str,
    /// What its name starts with. A force or a joint has no name.
    name: &'static str,
    /// The name and the place of a new anchor that it needs.
    anchor: Option<(String, Vec3)>,
}

impl Addition {
    pub(super) fn add_to(&self, source: &mut Source) -> Option<Part> {
        let (list, text) = (self.list, self.text.as_ref()?);
        if let Some((name, place)) = &self.anchor {
            source.add_named(
                "bodies",
                name,
                &format!(r#"shape: Point, fixed: true, position: {}, color: "dimgray""#, vector(*place)),
            );
        }
        Some(if self.name.is_empty() {
            Part { list, index: source.push(list, text) }
        } else {
            source.add_named(list, self.name, text)
        })
    }
}

/// The bodies that a new part may use, with the likeliest first: those that move, and of those the selected one
/// and then the latest; then anchors; then the rest.
fn candidates<'a>(source: &Source, selected: Option<Part>, start: &'a Frame) -> Vec<&'a BodyView> {
    let names: Vec<_> = source.items("bodies").iter().map(|body| body.shown("name")).collect();
    let is_named = |view: &&BodyView| names.get(view.order as usize).is_some_and(Option::is_some);
    let mut bodies: Vec<_> = start.bodies().filter(is_named).collect();
    bodies.sort_by_key(|view| {
        let is_selected = selected == Some(Part { list: "bodies", index: view.order as usize });
        (
            view.body.fixed,
            !is_selected,
            view.body.fixed && view.body.shape() != Shape::Point,
            u64::MAX - view.order,
        )
    });
    bodies
}

/// Lists the additions.
pub fn additions(source: &Source, selected: Option<Part>, start: &Frame, view: &View) -> Vec<Addition> {
    let bodies = candidates(source, selected, start);
    let first = bodies.first().map(|view| &*view.name);
    let formula = |part: &str| Some(quoted(&format!("{}.{part}", first?)));
    let target = bodies
        .iter()
        .skip(1)
        .filter(|view| view.body.shape() != Shape::Point)
        .min_by_key(|view| !view.body.shape().is_endless());
    let impact = first
        .zip(target)
        .map(|(first, other)| format!("when: Impact({}, {})", quoted(first), quoted(&other.name)));
    let others = [
        (
            text!(add_push),
            "forces",
            "",
            first.map(|name| format!("Push(on: {}, force: (1, 0, 0))", quoted(name))),
        ),
        (text!(add_drag), "forces", "", Some("Drag(linear: 0.1)".into())),
        (text!(add_gravitation), "forces", "", Some("Gravitation()".into())),
        (text!(add_coulomb), "forces", "", Some("Coulomb()".into())),
        (text!(add_field), "forces", "", Some("Field(magnetic: (0, 0, 1))".into())),
        (text!(add_slider), "sliders", "value", Some("value: 1, range: (0, 10)".into())),
        (
            text!(add_readout),
            "readouts",
            "reading",
            formula("speed").map(|value| format!("value: {value}, unit: \"m/s\"")),
        ),
        (text!(add_gate), "events", "gate", formula("x - 1").map(|value| format!("when: Zero({value})"))),
        (text!(add_impact), "events", "impact", impact),
    ];
    let others = others.map(|(title, list, name, text)| Addition {
        title,
        is_link: false,
        text,
        list,
        name,
        anchor: None,
    });
    let links = Links { source, start, bodies: &bodies, selected, room: Room::of(view) };
    let links = [
        (text!(add_rope), "joints", links.line("Rope", |_| String::new())),
        (text!(add_rod), "joints", links.line("Rod", |_| String::new())),
        // With a length of its own, a spring is stretched when its body is dragged.
        (
            text!(add_spring),
            "forces",
            links.line("Spring", |length| format!(", stiffness: 20, length: {}", with_point(length, 3))),
        ),
        (text!(add_pulley), "joints", links.pulley()),
        (text!(add_hinge), "joints", links.hinge()),
        (text!(add_track), "joints", links.track()),
    ];
    let link = |(title, list, plan): (String, &'static str, Option<Plan>)| {
        let (text, anchor) = plan.unzip();
        Addition { title, is_link: true, text, list, name: "", anchor: anchor.flatten() }
    };
    links.into_iter().map(link).chain(others).collect()
}

/// A link's text, and the new anchor that it needs, if it needs one.
type Plan = (String, Option<(String, Vec3)>);

/// What is needed to choose the bodies and the points of a new link.
struct Links<'a> {
    source: &'a Source,
    start: &'a Frame,
    bodies: &'a [&'a BodyView],
    selected: Option<Part>,
    room: Room,
}

impl Links<'_> {
    fn moving(&self, index: usize) -> Option<&BodyView> {
        self.bodies.get(index).copied().filter(|view| !view.body.fixed)
    }

    fn is_joined(&self, names: [&str; 2]) -> bool {
        let mut all = ["joints", "forces"].into_iter().flat_map(|list| self.source.items(list));
        all.any(|item| {
            names.iter().all(|name| {
                ["between/0", "between/1"].iter().any(|end| item.shown(end).as_deref() == Some(name))
            })
        })
    }

    fn new_anchor(&self, place: Vec3) -> (String, Vec3) {
        (self.source.free_name("bodies", "anchor"), place)
    }

    /// A line from the likeliest moving body to a selected anchor, or to another body that it is not yet joined to.
    /// Failing those, it gets an anchor above it. `more` gives the line's other fields from its length.
    fn line(&self, kind: &str, more: fn(f64) -> String) -> Option<Plan> {
        let own = self.moving(0)?;
        let is_selected =
            |view: &BodyView| self.selected == Some(Part { list: "bodies", index: view.order as usize });
        let ends =
            self.bodies[1..].iter().filter(|view| !view.body.fixed || view.body.shape() == Shape::Point);
        let other = ends
            .filter(|view| !self.is_joined([&own.name, &view.name]))
            .min_by_key(|view| !is_selected(view));
        let above = self.room.within(own.body.position + Vec3::y() * (5.0 * self.room.unit));
        let anchor = other.is_none().then(|| self.new_anchor(above));
        let (name, place) =
            other.map(|view| (view.name.to_string(), view.body.position)).or(anchor.clone())?;
        let more = more((place - own.body.position).norm());
        Some((format!("{kind}(between: ({}, {}){more})", quoted(&name), quoted(&own.name)), anchor))
    }

    /// The wheel goes where a string along one body's surface meets one straight above the other. Two bodies that
    /// both hang get a wheel each.
    fn pulley(&self) -> Option<Plan> {
        let (ends, mut guides) = ([self.moving(1)?, self.moving(0)?], Guides::default());
        ends.iter().for_each(|view| guides.add_string(self.start, &view.body));
        let places = ends.map(|view| view.body.position);
        let top = self.room.within(places[0].sup(&places[1]) + Vec3::y() * (5.0 * self.room.unit)).y;
        let is_sound =
            |wheel: &Vec3| places.iter().all(|place| (wheel - place).norm() > 0.1 * self.room.unit);
        let over = guides
            .crossings()
            .find(is_sound)
            .map_or(places.map(|place| vec3(place.x, top, place.z)), |wheel| [wheel; 2]);
        let [over, names] = [over.map(|point| self.written(point)), ends.map(|view| quoted(&view.name))]
            .map(|two| two.join(", "));
        Some((format!("Pulley(between: ({names}), over: ({over}))"), None))
    }

    /// A hinge through the body's centre, on a new anchor.
    fn hinge(&self) -> Option<Plan> {
        let own = self.moving(0).filter(|view| view.body.shape() != Shape::Point)?;
        let anchor = self.new_anchor(own.body.position);
        let (names, at) = ([&anchor.0, &*own.name].map(quoted).join(", "), vector(anchor.1));
        Some((format!("Hinge(between: ({names}), at: {at})"), Some(anchor)))
    }

    /// A valley that starts at the body, and goes towards the side of the view that has more room.
    fn track(&self) -> Option<Plan> {
        let (own, Room { unit, middle, .. }) = (self.moving(0)?, self.room);
        let (start, side) = (own.body.position, if own.body.position.x > middle.x { -1.0 } else { 1.0 });
        let corner = self.room.within(start + vec3(12.0 * side, -4.0, 0.0) * unit) - start;
        let points =
            [[-0.06, -0.25], [0.0, 0.0], [0.5, 1.0], [1.0, 0.0], [1.06, -0.25]].map(|[along, down]| {
                match along {
                    0.0 => vector(start),
                    _ => self.written(start + vec3(along * corner.x, down * corner.y.min(-unit), 0.0)),
                }
            });
        Some((format!("Track(on: {}, through: [{}])", quoted(&own.name), points.join(", ")), None))
    }

    fn written(&self, point: Vec3) -> String {
        format!(
            "({})",
            <[f64; 3]>::from(point).map(|part| number(rounded(part, 1e-10 * self.room.unit))).join(", ")
        )
    }
}
