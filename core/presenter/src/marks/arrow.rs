//! One arrow on the screen.

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2};

use super::patch::Patch;
use super::{Mark, Sheet, Stroke};
use crate::scene::forces::Fictitious;
use crate::theme;

/// An arrow longer than this many points is cut short, and dashed to say so.
pub const LONGEST: f32 = 260.0;

/// Each kind of arrow has a head of its own, so that colour is not the only sign.
#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Solid,
    Hollow,
    Diamond,
    Double,
    Barred,
    Ringed,
    /// The open heads are for velocity, momentum and acceleration, which are not forces.
    Open,
    TwiceOpen,
    BarredOpen,
}

/// How one kind of arrow is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    pub stroke: Stroke,
    pub head: Head,
    /// The lengths of a dash and of a gap, for a component of another arrow or for a fictitious force.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn new(width: f32, color: Color32, head: Head) -> Pen {
        Pen { stroke: Stroke::new(theme::thick(width), color), head, dashes: None }
    }

    /// Makes a pen for each force label.
    pub fn for_forces(labels: &[String], width: f32) -> Vec<Pen> {
        let heads = [Head::Solid, Head::Hollow, Head::Diamond, Head::Barred, Head::Double, Head::Ringed];
        let pen = |style: usize| Pen::new(width, theme::palette(style), heads[style % heads.len()]);
        theme::force_styles(labels).into_iter().map(pen).collect()
    }

    pub fn for_velocity(width: f32) -> Pen {
        Pen::new(0.7 * width, theme::velocity(), Head::Open)
    }

    pub fn for_acceleration(width: f32) -> Pen {
        Pen::new(0.7 * width, theme::acceleration(), Head::BarredOpen)
    }

    pub fn for_momentum(width: f32) -> Pen {
        Pen::new(0.7 * width, theme::momentum(), Head::TwiceOpen)
    }

    pub fn for_torque() -> Pen {
        Pen::new(3.5, theme::torque(), Head::Solid)
    }

    pub fn for_fictitious(kind: Fictitious, width: f32) -> Pen {
        let color = theme::palette([7, 9, 6, 8][kind as usize]);
        Pen { dashes: Some([7.0, 4.0]), ..Pen::new(width, color, Head::Hollow) }
    }

    pub fn dotted(self) -> Pen {
        Pen {
            stroke: Stroke { width: 0.6 * self.stroke.width, ..self.stroke },
            dashes: Some([4.0, 4.0]),
            ..self
        }
    }
}

/// Draws an arrow from `tail`. Its tip is exactly at the end of `vector`.
pub fn arrow(sheet: &mut Sheet, tail: Pos2, vector: Vec2, Pen { stroke, head, dashes }: Pen) {
    let length = vector.length();
    if !(2.0..f32::INFINITY).contains(&length) {
        return;
    }
    let along = vector / length;
    let tip = tail + along * length.min(LONGEST);
    let size = (5.0 + 2.6 * stroke.width).min(0.7 * length);
    let (neck, back) = (tip - along * size, along * size);
    let barb = along.rot90() * (0.5 * size).max(0.8 * stroke.width);
    let mut point = vec![tip, neck - barb, neck + barb];
    if head == Head::Diamond {
        point = vec![tip, neck + 0.2 * back - 0.8 * barb, neck - 0.6 * back, neck + 0.2 * back + 0.8 * barb];
    }
    let is_open = matches!(head, Head::Open | Head::TwiceOpen | Head::BarredOpen);
    let shaft = [tail, if is_open { tip - along } else { neck + along }];

    // A pale edge keeps a thick arrow clear against any background.
    if stroke.width > 2.0 && dashes.is_none() {
        let edge = theme::paper().gamma_multiply(0.92);
        sheet.segment([tail, neck], Stroke::new(stroke.width + 3.0, edge));
        if !is_open {
            sheet.polygon(point.clone(), edge, Stroke::new(3.0, edge));
        }
    }
    let dashes = dashes.or((length > LONGEST).then_some([12.0, 7.0]));
    sheet.marks.push(Mark::Segment { ends: shaft, stroke, dashes });
    let thin = Stroke { width: (0.6 * stroke.width).max(1.2), ..stroke };
    let chevron = |shift: Vec2| vec![neck - barb - shift, tip - along - shift, neck + barb - shift];
    match head {
        _ if length <= 2.0 * size => {}
        Head::Double => sheet.polygon(
            point.iter().map(|corner| *corner - 0.8 * back).collect(),
            stroke.color,
            Stroke::NONE,
        ),
        Head::Barred | Head::BarredOpen => {
            sheet.segment([-1.0, 1.0].map(|side| neck - 0.35 * back + side * barb), thin)
        }
        Head::Ringed => sheet.ring(neck - 0.5 * back, 0.42 * size, thin),
        Head::TwiceOpen => sheet.line(chevron(0.7 * back), stroke),
        _ => {}
    }
    match head {
        Head::Hollow => sheet.polygon(point, theme::paper(), thin),
        _ if is_open => sheet.line(chevron(Vec2::ZERO), stroke),
        _ => sheet.polygon(point, stroke.color, Stroke::NONE),
    }
}

/// Writes a few letters just beyond an arrow's tip, unless that place is `taken`.
pub fn note(sheet: &mut Sheet, tail: Pos2, vector: Vec2, text: &str, color: Color32, taken: &mut Vec<Rect>) {
    if text.is_empty() || vector.length() < 2.0 {
        return;
    }
    let area = beyond(
        tail + vector.normalized() * vector.length().min(LONGEST),
        vector.normalized(),
        sheet.size_of(text, 13.0),
    );
    if is_free(area, taken) {
        write(sheet, area, text, color, taken);
    }
}

/// An arrow's name. Names are written after all the arrows, so that no arrow crosses one.
pub struct Name {
    pub tail: Pos2,
    pub vector: Vec2,
    pub text: String,
    pub color: Color32,
}

impl Name {
    /// The room that its arrow takes.
    pub fn shaft(&self) -> Patch {
        Patch::around(
            &[self.tail, self.tail + self.vector.normalized() * self.vector.length().min(LONGEST)],
            3.0,
        )
    }

    /// Writes it on the sheet near its arrow, in a place that is not `taken`. That is the first of those which
    /// cover the fewest `things`.
    pub fn write(&self, sheet: &mut Sheet, things: &[Patch], taken: &mut Vec<Rect>) {
        let Name { tail, vector, ref text, color } = *self;
        if text.is_empty() || vector.length() < 2.0 {
            return;
        }
        let (size, along, length) =
            (sheet.size_of(text, 13.0), vector.normalized(), vector.length().min(LONGEST));
        let beside = |(part, side): (f32, f32)| {
            beyond(tail + along * (length * part) + along.rot90() * (6.0 * side), along.rot90() * side, size)
        };
        let sides = [0.85, 0.55, 0.25].into_iter().flat_map(|part| [(part, 1.0), (part, -1.0)]).map(beside);
        let inside = |area: Rect| {
            area.translate(
                (sheet.area.min - area.min).max(Vec2::ZERO) + (sheet.area.max - area.max).min(Vec2::ZERO),
            )
        };
        let is_on_sheet = |area: &Rect| sheet.area.expand2(Vec2::new(size.x / 2.0, 0.0)).contains_rect(*area);
        let further = [20.0, 45.0].map(|gap| beyond(tail + along * (length + gap), along, size));
        let places = [beyond(tail + along * length, along, size)].into_iter().chain(sides).chain(further);
        let free = places.filter(is_on_sheet).map(inside).filter(|area| is_free(*area, taken));
        if let Some(area) = free.min_by_key(|area| Patch::count_under(area.shrink(2.0), things)) {
            write(sheet, area, text, color, taken);
        }
    }
}

/// The place for a text of this `size` just beyond a `point`, in a `direction`.
fn beyond(point: Pos2, direction: Vec2, size: Vec2) -> Rect {
    Align2::CENTER_CENTER.anchor_size(point + direction * 3.0 + direction * size / 2.0, size)
}

fn is_free(area: Rect, taken: &[Rect]) -> bool {
    !taken.iter().any(|other| other.intersects(area.expand2(Vec2::new(5.0, -2.0))))
}

fn write(sheet: &mut Sheet, area: Rect, text: &str, color: Color32, taken: &mut Vec<Rect>) {
    sheet.fill(area.expand2(Vec2::new(2.0, 0.0)), 3.0, theme::paper().gamma_multiply(0.85));
    sheet.text(area.min, Align2::LEFT_TOP, text, 13.0, color);
    taken.push(area);
}
