//! What can be dragged in a scene, and the points of a lab file's joints among those things.

use forcelab_labfile::edit::{Part, Source};
use forcelab_labfile::formula::evaluate;
use forcelab_sdk::{Body, BodyId, Shape, Vec3, vec3};
use forcelab_sim::Description;

/// Only this many joints and springs have handles.
const MOST: usize = 100;

/// Something that the pointer can take hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The point of the ruler or the protractor with this index.
    Tool(usize),
    /// A body itself.
    Body(BodyId),
    /// The tip of its velocity.
    Velocity(BodyId),
    /// The corner or the rim by which it is resized.
    Size(BodyId),
    /// The point of a joint with this index: a pulley, a hinge, or a point of a track.
    Point(usize),
}

/// A point of a joint. It may stand in the file several times, as a pulley's two points do while they are one.
#[derive(Clone)]
pub(super) struct Point {
    pub part: Part,
    pub place: Vec3,
    pub paths: Vec<String>,
    /// The names of the bodies from which strings run to it.
    pub tied: Vec<String>,
    /// The name of the body that takes it along.
    pub carrier: Option<String>,
}

/// The points of a file's joints and springs.
pub(super) fn points(source: &Source, lab: &Description) -> Vec<Point> {
    let sliders = lab
        .parameters
        .iter()
        .filter_map(|slider| Some((slider.name.clone(), slider.control.text().parse().ok()?)));
    let sliders: Vec<_> = sliders.collect();
    let place_at = |item: &Source, path: &str| {
        let [x, y, z] =
            [0, 1, 2].map(|axis| evaluate(&item.shown(&format!("{path}/{axis}"))?, &sliders).ok());
        Some(vec3(x?, y?, z?))
    };
    let (bodies, mut points) = (source.items("bodies"), Vec::<Point>::new());
    let items = |list| {
        source
            .items(list)
            .into_iter()
            .take(MOST)
            .enumerate()
            .map(move |(index, item)| (Part { list, index }, item))
    };
    for (part, item) in items("joints").chain(items("forces")) {
        let end = |end: usize| item.shown(&format!("between/{end}"));
        // Each has its path, the body that is tied to it, the body that carries it, and a body that may stand on it.
        let own: Vec<(String, _, _, _)> = match item.variant("").unwrap_or_default() {
            "Track" => {
                let of_point = |index| (format!("through/{index}"), None, None, item.shown("on"));
                (0..item.items("through").len().min(MOST)).map(of_point).collect()
            }
            "Hinge" | "Ball" | "Weld" | "Spool" => vec![("at".into(), None, end(1), end(0))],
            _ => [0, 1]
                .into_iter()
                .flat_map(|side| {
                    [
                        (format!("over/{side}"), end(side), None, None),
                        (format!("at/{side}"), None, end(side), None),
                    ]
                })
                .collect(),
        };
        for (path, tied, carrier, standing) in own {
            let Some(place) = place_at(&item, &path) else { continue };
            let mut point =
                Point { part, place, paths: vec![part.path(&path)], tied: Vec::from_iter(tied), carrier };
            // A hinge's anchor goes with the hinge, and the point where a body starts on its track with that body.
            let stands = |body: &Source| {
                let may_follow = item.variant("") == Some("Track") || body.variant("shape") == Some("Point");
                body.shown("name") == standing
                    && may_follow
                    && place_at(body, "position").unwrap_or_default() == place
            };
            if let Some(index) = standing.as_ref().and_then(|_| bodies.iter().position(stands)) {
                point.paths.push(format!("bodies/{index}/position"));
                point.carrier = point.carrier.or(standing);
            }
            match points.last_mut().filter(|last| last.part == part && last.place == place) {
                Some(twin) => {
                    twin.paths.append(&mut point.paths);
                    twin.tied.append(&mut point.tied);
                }
                None => points.push(point),
            }
        }
    }
    points
}

/// How far along each side of a box or a wedge its centre is, and those sides.
pub(super) fn sides(shape: Shape) -> Option<(f64, Vec3)> {
    match shape {
        Shape::Box { size } => Some((1.0 / 2.0, size)),
        Shape::Wedge { size } => Some((1.0 / 3.0, size)),
        _ => None,
    }
}

/// Where the handle is by which a body is resized, if it has one.
pub(super) fn size_handle(body: &Body) -> Option<Vec3> {
    match body.shape() {
        Shape::Sphere { radius } | Shape::Cylinder { radius, .. } => {
            Some(body.position + vec3(-0.6, 0.8, 0.0) * radius)
        }
        shape => sides(shape)
            .map(|(part, size)| body.position + body.rotation * (size * (1.0 - part)).xy().push(0.0)),
    }
}
