//! Turns a frame into lists of instances.

use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{Cast, Ghost, Projection, View, bodies, strobe};
use forcelab_presenter::theme;
use forcelab_sdk::{Body, Color, Look, Pattern, Rotation, Shape, Vec3, vec3};
use forcelab_sim::{Dot, Drawing};
use forcelab_study::Style;

use crate::globals::DEPTHS;
use crate::instances::{Corner, Instance, Line};
use crate::letters;
use crate::meshes::MeshKind;

/// A round thing with a radius of fewer points than this gets a coarser mesh.
const SMALL: f64 = 9.0;

/// Among more moving bodies than this, a ball is painted on one triangle.
const MOST_MESHED: usize = 60;

/// A ball on one triangle is drawn as a circle about its centre. That is close to its true outline only if
/// the eye is more than this many radii away.
const FAR: f64 = 8.0;

/// A dot is drawn with a radius of at least this many points.
const SMALLEST_DOT: f64 = 1.0;

/// `LETTERS` in the shader: the first of the patterns that stand for a letter.
const LETTERS: u32 = 256;

/// All that is to be drawn, measured from the eye in units of the camera's distance.
pub struct DrawList<'a> {
    /// There is one list for each kind of mesh that is used, in the order in which they are drawn.
    pub opaque: Vec<(MeshKind, Vec<Instance>)>,
    pub translucent: Vec<(MeshKind, Vec<Instance>)>,
    pub lines: Vec<Line>,
    pub dots: Vec<Corner>,
    balls: Vec<Instance>,
    /// How many bodies move.
    moving: usize,
    /// Whether the scene is seen from a body, and so may turn as a whole.
    is_turning: bool,
    most_dots: usize,
    view: &'a View,
    projection: &'a Projection,
}

impl<'a> DrawList<'a> {
    pub fn new(cast: &Cast, view: &'a View, projection: &'a Projection, most_dots: usize) -> DrawList<'a> {
        let mut list = DrawList {
            opaque: Default::default(),
            translucent: Default::default(),
            lines: Vec::new(),
            dots: Vec::new(),
            balls: Vec::new(),
            moving: cast.lead.seen().moving.len(),
            is_turning: cast.lead.observer().is_some(),
            most_dots,
            view,
            projection,
        };
        let frame = cast.lead.seen();
        cast.ghosts.iter().for_each(|ghost| list.ghost(ghost));
        let solid = frame
            .bodies()
            .map(|view| &view.body)
            .filter(|body| bodies::is_visible(body) && (cast.is_solid || body.fixed));
        solid.for_each(|body| list.body(body, 1.0));
        for (index, drawing) in frame.drawings.iter().enumerate() {
            // A line that differs between the runs is one that moves: a rod, a rope or a spring.
            let twins = || {
                cast.ghosts
                    .iter()
                    .filter_map(|ghost| Some((ghost.run.seen().drawings.get(index)?, ghost.color)))
            };
            let moves = matches!(drawing, Drawing::Line { .. }) && twins().any(|(twin, _)| twin != drawing);
            if cast.is_solid || !moves {
                list.drawing(drawing);
            }
            for (twin, color) in twins().filter(|_| moves) {
                if let Drawing::Line { from, to, width, .. } = *twin {
                    list.line(from, to, width, color.0);
                }
            }
        }
        if cast.is_solid {
            list.trails(cast.lead, None);
            view.tools.strobe.into_iter().for_each(|interval| list.strobe(cast.lead, interval));
        }
        // The nearest balls come first, so that no work goes into what they hide.
        let depth = |ball: &Instance| ball.position.iter().map(|x| x * x).sum::<f32>();
        list.balls.sort_unstable_by(|a, b| depth(a).total_cmp(&depth(b)));
        list
    }

    /// Gives each ball of a crowd three times, once for each corner of its triangle. A software renderer
    /// is slow to start an instance.
    pub fn ball_corners(&self) -> Vec<Instance> {
        self.balls.iter().flat_map(|ball| [*ball; 3]).collect()
    }

    fn ghost(&mut self, &Ghost { run, color, scale }: &Ghost) {
        for body in run.seen().moving.iter().map(|view| view.body).filter(bodies::is_visible) {
            let pattern =
                if body.look.pattern == Pattern::CUSTOM { Pattern::PLAIN } else { body.look.pattern };
            self.body(&body.with_color(color).with_pattern(pattern), scale);
        }
        self.trails(run, Some(color));
    }

    fn strobe(&mut self, run: &Run, interval: f64) {
        for flash in strobe::flashes(run, interval) {
            self.body(&flash.with_color(flash.look.color.faded(0.45)).with_pattern(Pattern::PLAIN), 0.98);
        }
    }

    /// Each trail has its body's colour, unless one is given.
    fn trails(&mut self, run: &Run, color: Option<Color>) {
        for body in run.seen().moving.iter().map(|view| &view.body).filter(|_| self.view.layers.trails) {
            let Some(trail) = run.recent.trails.get(&body.id) else { continue };
            let (color, pieces) =
                (color.unwrap_or(body.look.color), || trail.iter().zip(trail.iter().skip(1)));
            if Style::of_samples(pieces().map(|(from, to)| (to - from).norm()), 0.6 * self.view.size())
                == Style::Dots
            {
                let dot = |place: &Vec3| Dot {
                    center: place.cast().into(),
                    radius: 2.0 * self.projection.grain(*place) as f32,
                    color: color.faded(1.0).0,
                };
                self.dots(&trail.iter().map(dot).collect::<Vec<_>>());
                continue;
            }
            for (index, (from, to)) in pieces().enumerate() {
                self.line(*from, *to, 2.5, color.faded(0.2 + 0.8 * index as f64 / trail.len() as f64).0);
            }
        }
    }

    fn body(&mut self, body: &Body, scale: f64) {
        match body.shape() {
            _ if body.look.pattern == Pattern::CUSTOM => {}
            Shape::Box { size } => {
                self.solid(MeshKind::Cube, body.position, body.rotation, size * (scale / 2.0), body.look)
            }
            Shape::Cylinder { radius, length } => {
                // Rounded, so that bodies which look alike share a mesh.
                let kind = MeshKind::Cylinder((bodies::bore(body) as f32 * 100.0).round() / 100.0);
                self.solid(
                    kind,
                    body.position,
                    body.rotation,
                    vec3(radius, radius, length / 2.0) * scale,
                    body.look,
                )
            }
            shape @ (Shape::Wedge { .. } | Shape::Hull(_)) => {
                let half_size = Vec3::repeat(scale * shape.outer_radius());
                self.solid(MeshKind::Faceted(shape), body.position, body.rotation, half_size, body.look)
            }
            Shape::Plane { .. } => self.sheet(body, 1.0),
            Shape::Ground { hole } => {
                // The wider sheet hides what falls down the shaft.
                self.sheet(body, 4.0);
                let lift = body.rotation * Vec3::y() * (2e-4 * self.view.camera.distance);
                let look = Look { pattern: Pattern::PLAIN, ..body.look };
                self.solid(MeshKind::Hole, body.position + lift, body.rotation, Vec3::repeat(hole), look);
            }
            _ => {
                let radius = scale * bodies::drawn_radius_among(body, self.moving, self.projection);
                let kind = if self.is_small(body.position, radius) {
                    MeshKind::SmallSphere
                } else {
                    MeshKind::Sphere
                };
                self.solid(kind, body.position, body.rotation, Vec3::repeat(radius), body.look);
            }
        }
    }

    /// Of an endless surface we draw the part that lies across the stage, times `spread`.
    fn sheet(&mut self, body: &Body, spread: f64) {
        let stage = &self.view.stage;
        let (center, normal) = bodies::foot(body, stage.center());
        let (rotation, half) = if self.is_turning || body.spin != Vec3::zeros() {
            // Its pattern turns with it, and it keeps its size as it does.
            (body.rotation * facing(body.rotation.inverse() * normal), Vec3::repeat(stage.width() / 2.0))
        } else {
            let rotation = facing(normal);
            (
                rotation,
                rotation.inverse().to_rotation_matrix().matrix().abs() * (stage.high - stage.low) / 2.0,
            )
        };
        self.solid(MeshKind::Sheet, center, rotation, half * spread, body.look);
    }

    fn drawing(&mut self, drawing: &Drawing) {
        let plain = |color| Look { color: Color(color), pattern: Pattern::PLAIN };
        match *drawing {
            Drawing::Line { from, to, width, color } => self.line(from, to, width, color),
            Drawing::Ring { center, axis, radius, color } => {
                let kind = if self.is_small(center, radius) { MeshKind::SmallRing } else { MeshKind::Ring };
                self.solid(kind, center, facing(axis), Vec3::repeat(radius), plain(color));
            }
            Drawing::Disc { center, axis, radius, color } => {
                self.solid(MeshKind::Disc, center, facing(axis), Vec3::repeat(radius), plain(color));
            }
            Drawing::Block { center, rotation, size, color } => {
                self.solid(MeshKind::Cube, center, rotation, size / 2.0, plain(color))
            }
            Drawing::Dart { center, reach, color } => {
                self.solid(
                    MeshKind::Dart,
                    center,
                    facing(reach),
                    vec3(0.45, 1.0, 0.45) * reach.norm(),
                    plain(color),
                );
            }
            Drawing::Tile { center, rotation, edge, letter, color } => {
                let look = Look {
                    color: Color(color).faded(1.0),
                    pattern: Pattern(LETTERS + letters::place_of(letter)),
                };
                self.solid(MeshKind::Tile, center, rotation, vec3(0.5, 0.5, 0.08) * edge, look);
            }
            Drawing::Dots(ref dots) => self.dots(dots),
            // The overlay has the rest.
            _ => {}
        }
    }

    /// A dot is the circle inside a triangle that faces the camera.
    fn dots(&mut self, dots: &[Dot]) {
        let [right, up, _] = self.view.camera.axes().map(|axis| axis / self.view.camera.distance);
        let corners = [2.0 * up, -up - right * 3_f64.sqrt(), -up + right * 3_f64.sqrt()];
        // Each dot of a sample has the volume of all the dots that it stands for.
        let stride = dots.len().div_ceil(self.most_dots).max(1);
        let swelling = (stride as f64).cbrt();
        for &Dot { center, radius, color } in dots.iter().step_by(stride) {
            let center = Vec3::from(center.map(f64::from));
            let radius = (swelling * f64::from(radius)).max(SMALLEST_DOT * self.projection.grain(center));
            let center = self.measured(center);
            self.dots.extend(
                corners.map(|corner| Corner { position: (center + corner * radius).cast().into(), color }),
            );
        }
    }

    fn is_small(&self, center: Vec3, radius: f64) -> bool {
        radius < SMALL * self.projection.grain(center)
    }

    fn measured(&self, point: Vec3) -> Vec3 {
        (point - self.view.camera.eye()) / self.view.camera.distance
    }

    fn solid(&mut self, kind: MeshKind, center: Vec3, rotation: Rotation, half_size: Vec3, look: Look) {
        let instance = Instance {
            position: self.measured(center).cast().into(),
            rotation: rotation.coords.cast().into(),
            half_size: (half_size / self.view.camera.distance).cast().into(),
            color: look.color.0,
            pattern: look.pattern.0,
        };
        let is_opaque = look.color.0[3] == u8::MAX;
        let is_ball = matches!(kind, MeshKind::Sphere | MeshKind::SmallSphere)
            && [Pattern::PLAIN, Pattern::OCTANTS].contains(&look.pattern);
        if self.moving > MOST_MESHED
            && is_opaque
            && is_ball
            && (center - self.view.camera.eye()).norm() > FAR * half_size.x
        {
            return self.balls.push(instance);
        }
        let lists = if is_opaque { &mut self.opaque } else { &mut self.translucent };
        match lists.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, instances)) => instances.push(instance),
            None => {
                let place = lists.partition_point(|(known, _)| known.rank() <= kind.rank());
                lists.insert(place, (kind, vec![instance]));
            }
        }
    }

    /// A line is widened on the screen, so any part behind the camera is cut off first.
    fn line(&mut self, from: Vec3, to: Vec3, width: f64, color: [u8; 4]) {
        let mut ends = [from, to].map(|end| self.measured(end));
        let depths = ends.map(|end| end.dot(&self.view.camera.axes()[2]) - DEPTHS[0]);
        let crossing = ends[0].lerp(&ends[1], depths[0] / (depths[0] - depths[1]));
        match depths.map(|depth| depth > 0.0 || self.view.camera.is_flat) {
            [false, false] => return,
            [false, true] => ends[0] = crossing,
            [true, false] => ends[1] = crossing,
            [true, true] => {}
        }
        let color = theme::legible(theme::color(color)).to_srgba_unmultiplied();
        self.lines.push(Line {
            ends: ends.map(|end| end.cast().into()),
            width: theme::thick(width as f32),
            color,
        });
    }
}

/// A rotation that takes the y axis to `axis`.
fn facing(axis: Vec3) -> Rotation {
    Rotation::rotation_between(&Vec3::y(), &axis).unwrap_or(Rotation::from_scaled_axis(vec3(
        std::f64::consts::PI,
        0.0,
        0.0,
    )))
}
