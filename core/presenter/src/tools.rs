//! Putting the ruler, the protractor and the strobe into a scene, and dragging their handles.

use emath::{Pos2, Rect, Vec2};
use forcelab_labfile::Tools;
use forcelab_sdk::Vec3;

use crate::marks::{Sheet, Stroke};
use crate::numbers::round_below;
use crate::playback::Run;
use crate::scene::{Projection, View, bodies, strobe};
use crate::theme;

/// A tool's handle snaps to a body's centre, or to a plane, that is within this many points.
const SNAP: f32 = 10.0;

/// A round place in the middle of the view, and a round step along each of the two axes that are seen best.
fn middle(view: &View) -> [Vec3; 3] {
    let (reach, [right, up, _]) = (round_below(0.2 * view.camera.distance), view.camera.axes());
    let [right, up] = [right, up].map(|axis| Vec3::ith(axis.iamax(), axis[axis.iamax()].signum() * reach));
    [view.camera.focus().map(|coordinate| (coordinate / reach * 10.0).round() * reach / 10.0), right, up]
}

/// The ends of a ruler that is put into this view.
pub fn new_ruler(view: &View) -> [[f64; 3]; 2] {
    let [middle, right, _] = middle(view);
    [middle - right / 2.0, middle + right / 2.0].map(Into::into)
}

/// The points of a protractor that is put into this view.
pub fn new_protractor(view: &View) -> [[f64; 3]; 3] {
    let [middle, right, up] = middle(view);
    let corner = middle + up * 0.3;
    [corner + right, corner, corner + (right + up) * 0.7].map(Into::into)
}

/// The time between the flashes of a strobe that is switched on in this run.
pub fn new_strobe(run: &Run) -> f64 {
    round_below(0.11 * run.description.pace())
}

/// Draws a round grip that can be dragged, and that is filled while it `is_active`.
pub(crate) fn draw_handle(sheet: &mut Sheet, place: Pos2, is_active: bool) {
    let fill = if is_active { theme::accent() } else { theme::paper() };
    sheet.circle(place, theme::scaled(7.0), fill.gamma_multiply(0.7), Stroke::new(2.0, theme::accent()));
}

/// The area in which a handle can be grabbed.
pub(crate) fn handle_area(place: Pos2) -> Rect {
    Rect::from_center_size(place, Vec2::splat(2.0 * theme::scaled(7.0) + 8.0))
}

/// The points of the ruler and the protractor.
pub(crate) fn points(tools: &Tools) -> impl Iterator<Item = Vec3> {
    tools.ruler.iter().flatten().chain(tools.protractor.iter().flatten()).map(|point| Vec3::from(*point))
}

/// Moves the one of those points that has this `index` to the `pointer`.
pub(crate) fn drag(run: &Run, view: &mut View, projection: &Projection, index: usize, pointer: Pos2) {
    let (strobe, is_flat) = (view.tools.strobe, view.camera.is_flat);
    let mut points = view.tools.ruler.iter_mut().flatten().chain(view.tools.protractor.iter_mut().flatten());
    let Some(point) = points.nth(index) else { return };
    let Some(free) = projection.dragged((*point).into(), pointer) else { return };
    let bodies = || run.seen().bodies().map(|view| &view.body).filter(|body| bodies::is_visible(body));
    let flashes = strobe.map_or(Vec::new(), |interval| strobe::flashes(run, interval));
    let centers =
        bodies().chain(&flashes).filter(|body| !body.shape().is_endless()).map(|body| body.position);
    let miss = |target: &Vec3| projection.point(*target).map_or(SNAP, |place| place.distance(pointer));
    let nearest = centers.min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|center| miss(center) < SNAP);
    // In a flat view only the two coordinates that are seen are measured.
    let center = nearest.and_then(|center| match is_flat {
        true => projection.dragged(free, projection.point(center)?).map(|seen| {
            seen.zip_zip_map(&center, &free, |seen, own, free| if seen == free { free } else { own })
        }),
        false => Some(center),
    });
    let mut feet = bodies().filter(|body| body.shape().is_endless()).map(|plane| bodies::foot(plane, free).0);
    let foot = || feet.find(|foot| (foot - free).norm() < f64::from(SNAP) * projection.grain(free));
    *point = center.or_else(foot).unwrap_or(free).into();
}
