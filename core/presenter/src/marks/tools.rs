//! The ruler, the protractor and the centre of mass.

use std::f32::consts::FRAC_PI_2;

use emath::{Align2, Pos2, Vec2, vec2};
use forcelab_sdk::{Rotation, Vec3};
use forcelab_sim::Frame;
use forcelab_sim::figures::{fixed, significant};

use super::{Sheet, Stroke};
use crate::numbers::round_below;
use crate::scene::{Projection, View};
use crate::theme;

/// The ruler's reading.
pub fn length_text([from, to]: [[f64; 3]; 2]) -> String {
    format!("{} m", significant((Vec3::from(to) - Vec3::from(from)).norm(), 4))
}

/// The protractor's reading.
pub fn angle_text(points: [[f64; 3]; 3]) -> String {
    let [first, corner, second] = points.map(Vec3::from);
    format!("{}°", fixed((first - corner).angle(&(second - corner)).to_degrees(), 1))
}

pub fn draw(sheet: &mut Sheet, frame: &Frame, view: &View, projection: &Projection) {
    view.tools.ruler.and_then(|ends| ruler(sheet, ends, projection));
    view.tools.protractor.and_then(|points| protractor(sheet, points, projection));
    if let Some(place) = frame
        .center_of_mass()
        .filter(|_| view.tools.center_of_mass && !view.has_mystery)
        .and_then(|center| projection.point(center))
    {
        let radius = theme::scaled(9.0);
        sheet.circle(place, radius, theme::paper(), Stroke::new(1.5, theme::ink()));
        for start in [0.0, 2.0] {
            let arc = (0..=6_u8)
                .map(|part| place + radius * Vec2::angled((start + f32::from(part) / 6.0) * FRAC_PI_2));
            sheet.polygon([place].into_iter().chain(arc).collect(), theme::ink(), Stroke::NONE);
        }
    }
}

fn line(sheet: &mut Sheet, points: Vec<Pos2>) {
    sheet.line(points.clone(), Stroke::new(theme::thick(2.0) + 3.0, theme::paper().gamma_multiply(0.8)));
    sheet.line(points, Stroke::new(theme::thick(2.0), theme::ink()));
}

fn ruler(sheet: &mut Sheet, ends: [[f64; 3]; 2], projection: &Projection) -> Option<()> {
    let [from, to] = ends.map(Vec3::from);
    let (start, end, length) = (projection.point(from)?, projection.point(to)?, (to - from).norm());
    let across = (end - start).normalized().rot90();
    line(sheet, vec![start, end]);
    let step = round_below(length * (25.0 / f64::from(start.distance(end))).clamp(0.005, 1.0));
    for mark in (0..=500).take_while(|mark| f64::from(*mark) * step < length) {
        let place = projection.point(from.lerp(&to, f64::from(mark) * step / length))?;
        sheet.segment(
            [place, place + across * if mark % 5 == 0 { 11.0 } else { 6.0 }],
            Stroke::new(1.5, theme::ink()),
        );
    }
    sheet.card(
        start.lerp(end, 0.5) - across * theme::scaled(24.0),
        Align2::CENTER_CENTER,
        &length_text(ends),
        17.0,
        theme::ink(),
    );
    Some(())
}

fn protractor(sheet: &mut Sheet, points: [[f64; 3]; 3], projection: &Projection) -> Option<()> {
    let [first, corner, second] = points.map(Vec3::from);
    let middle = projection.point(corner)?;
    line(sheet, vec![projection.point(first)?, middle, projection.point(second)?]);
    sheet.card(middle + vec2(0.0, 14.0), Align2::CENTER_TOP, &angle_text(points), 17.0, theme::ink());
    let (turn, spoke) = (
        Rotation::rotation_between(&(first - corner), &(second - corner))?,
        (first - corner).try_normalize(0.0)?,
    );
    let arc = (0..=24).map(|part| {
        projection
            .point(corner + turn.powf(f64::from(part) / 24.0) * spoke * (48.0 * projection.grain(corner)))
    });
    line(sheet, arc.collect::<Option<_>>()?);
    Some(())
}
