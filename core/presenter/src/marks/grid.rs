//! What a flat view adds: a grid with its coordinates, and the planes that it sees edge on.

use emath::{Align2, pos2, vec2};
use forcelab_labfile::Flat;
use forcelab_sdk::Vec3;
use forcelab_sim::{Frame, figures};

use super::{Sheet, Stroke};
use crate::numbers::round_below;
use crate::scene::{Projection, View, bodies};
use crate::theme;

/// The grid's lines are at most this many points apart.
const PITCH: f32 = 130.0;

pub fn draw(sheet: &mut Sheet, frame: &Frame, view: &View, projection: &Projection) {
    let Some(side) = view.flat() else { return };
    draw_planes(sheet, frame, view, projection);
    let (rect, focus) = (projection.rect, view.camera.focus());
    let grain = projection.grain(focus);
    let step = round_below(f64::from(theme::scaled(PITCH)) * grain);
    for (axis, is_across) in [(0, true), (if side == Flat::Top { 2 } else { 1 }, false)] {
        let reach = f64::from(if is_across { rect.width() } else { rect.height() }) * grain / 2.0;
        let first = ((focus[axis] - reach) / step).ceil();
        for value in (0..200)
            .map(|index| (first + f64::from(index)) * step)
            .take_while(|value| *value <= focus[axis] + reach)
        {
            let Some(place) = projection.point(focus + Vec3::ith(axis, value - focus[axis])) else {
                continue;
            };
            let stroke =
                Stroke::new(1.0, theme::faint().gamma_multiply(if value == 0.0 { 0.7 } else { 0.28 }));
            let (ends, at, anchor) = match is_across {
                true => (
                    [rect.top(), rect.bottom()].map(|y| pos2(place.x, y)),
                    vec2(3.0, -2.0),
                    Align2::LEFT_BOTTOM,
                ),
                false => (
                    [rect.left(), rect.right()].map(|x| pos2(x, place.y)),
                    vec2(-3.0, -1.0),
                    Align2::RIGHT_BOTTOM,
                ),
            };
            sheet.segment(ends, stroke);
            // The labels of the two axes would meet in the corner.
            if ends[1].distance(rect.right_bottom()) < theme::scaled(if is_across { 50.0 } else { 20.0 }) {
                continue;
            }
            let name = if value == 0.0 { format!("{} = ", ["x", "y", "z"][axis]) } else { String::new() };
            sheet.text(
                ends[1] + at,
                anchor,
                &format!("{name}{} m", figures::plain(value)),
                13.0,
                theme::faint(),
            );
        }
    }
}

fn draw_planes(sheet: &mut Sheet, frame: &Frame, view: &View, projection: &Projection) {
    let (rect, focus) = (projection.rect, view.camera.focus());
    let planes = frame
        .fixed
        .iter()
        .map(|view| &view.body)
        .filter(|body| body.shape().is_endless() && bodies::is_visible(body));
    for plane in planes {
        let (foot, normal) = bodies::foot(plane, focus);
        let (Some(middle), true) = (projection.point(foot), normal.dot(&view.camera.axes()[2]).abs() < 1e-6)
        else {
            continue;
        };
        let out = projection.vector(foot, normal) * (rect.size().length() + middle.distance(rect.center()));
        let line = [middle - out.rot90(), middle + out.rot90()];
        let fill =
            theme::color(plane.look.color.0).gamma_multiply(if theme::room().dark { 0.25 } else { 0.5 });
        sheet.polygon(vec![line[0], line[1], line[1] - out, line[0] - out], fill, Stroke::NONE);
        let color = if Some(plane.id) == view.selected { theme::accent() } else { theme::faint() };
        sheet.segment(line, Stroke::new(theme::thick(2.0), color));
    }
}
