//! A teacher's formulas, worked out from a frame's positions, velocities and forces.

use forcelab_labfile::assignment::Formula;
use forcelab_labfile::formula;
use forcelab_sdk::{Body, Shape};
use forcelab_sim::{Control, Description, Frame, Probe};
use forcelab_wording::{Problem, problem};

use crate::Rejection;

/// The names that mean the scene's own figure even beside a slider or readout that is called so.
const OF_THE_SCENE: [&str; 14] = [
    "t", "dt", "kinetic", "px", "py", "pz", "lx", "ly", "lz", "bodies", "smallest", "largest", "size_gap",
    "overlap",
];

/// What names mean at one instant.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    lab: &'a Description,
    frame: &'a Frame,
    /// Whether the bodies are still as the teacher set them up. A formula that fails then is the teacher's fault.
    is_teachers: bool,
}

/// A law of force or of potential energy: a part for each body, and a part for each neighbour.
pub struct Law<'a> {
    pub own: &'a Option<Formula>,
    pub each: &'a Option<Formula>,
    /// Only bodies nearer than this are neighbours.
    pub reach: &'a Option<Formula>,
}

pub fn moving(frame: &Frame) -> Vec<Body> {
    frame.moving.iter().map(|view| view.body).collect()
}

/// The radius of the narrowest round hole that a body can pass along one of its own axes. A hull goes
/// with its centre through the middle.
fn girth(body: &Body) -> f64 {
    match body.shape() {
        Shape::Box { size } | Shape::Wedge { size } => {
            (size.norm_squared() - size.max().powi(2)).sqrt() / 2.0
        }
        Shape::Cylinder { radius, .. } => radius,
        Shape::Hull(hull) => {
            let across =
                |axis: usize| hull.vertices().iter().map(move |vertex| vertex.remove_row(axis).norm());
            (0..3).map(|axis| across(axis).fold(0.0, f64::max)).fold(f64::INFINITY, f64::min)
        }
        shape => shape.outer_radius(),
    }
}

impl<'a> Names<'a> {
    pub fn new(lab: &'a Description, frame: &'a Frame) -> Names<'a> {
        Names { lab, frame, is_teachers: false }
    }

    /// Uses the same names for the start of a scene that the assignment has set up.
    pub fn of_the_teachers(self) -> Names<'a> {
        Names { is_teachers: true, ..self }
    }

    /// The rejection for a formula that should have given the right answer, and has given no number.
    pub fn no_number(&self) -> Rejection {
        match self.is_teachers {
            true => Rejection::Grader(problem!(assignment_formula_fails)),
            false => Rejection::Work(problem!(assignment_formula_fails_here)),
        }
    }

    pub fn value_of(&self, written: &Formula) -> Result<f64, Problem> {
        self.evaluate(&formula::Formula::parse(&written.to_string())?, &[])
    }

    /// A law's value for one body along one axis: its own part, and the sum of its neighbours'.
    pub fn law_for(&self, law: &Law, body: &Body, axis: usize) -> Result<[f64; 2], Rejection> {
        let read = |written: &Option<Formula>| {
            formula::Formula::parse(&written.as_ref().map_or("0".into(), |it| it.to_string()))
        };
        let (own, each) = (read(law.own)?, read(law.each)?);
        let reach = law.reach.as_ref().map_or(Ok(f64::INFINITY), |reach| self.value_of(reach))?;
        let is_near = |other: &&Body| {
            other.id != body.id
                && !other.shape().is_endless()
                && (other.position - body.position).norm() < reach
        };
        let neighbours: Vec<_> = self.frame.bodies().map(|view| &view.body).filter(is_near).collect();
        let of_itself = [
            ("x", body.position[axis]),
            ("v", body.velocity[axis]),
            ("m", body.mass),
            ("q", body.charge),
            ("distance", body.position.norm()),
            ("speed", body.velocity.norm()),
        ];
        let from = |other: &&Body| {
            let offset = other.position - body.position;
            let of_the_pair = [
                ("dx", offset[axis]),
                ("dv", (other.velocity - body.velocity)[axis]),
                ("r", offset.norm()),
                ("m2", other.mass),
                ("q2", other.charge),
                ("n", neighbours.len() as f64),
            ];
            self.evaluate(&each, &[of_itself, of_the_pair].concat())
        };
        let parts =
            [self.evaluate(&own, &of_itself)?, neighbours.iter().map(from).sum::<Result<_, Problem>>()?];
        // A fixed body's own part is never used, and may well be at the centre of the law.
        let used = &parts[usize::from(body.fixed)..];
        if used.iter().any(|part| part.is_nan()) { Err(self.no_number()) } else { Ok(parts) }
    }

    fn evaluate(&self, formula: &formula::Formula, local: &[(&str, f64)]) -> Result<f64, Problem> {
        let look_up = |name: &String| {
            let local = local.iter().find(|(known, _)| known == name).map(|(_, value)| *value);
            local.map_or_else(|| self.look_up(name), Ok).map_err(|_| problem!(unknown_name_in_check, name))
        };
        let values = formula.variables().iter().map(look_up).collect::<Result<Vec<_>, _>>()?;
        Ok(formula.evaluate(|index| values[index]))
    }

    /// A check has a few names of its own, and all those of a readout. The error suggests a better name.
    pub fn look_up(&self, name: &str) -> Result<f64, Problem> {
        let quantity = || Ok(Probe::new(name, self.lab, Some(self.frame))?.value(self.frame));
        // A student's readout called `ball.y` must not stand in for where the ball is.
        let is_of_a_body = name.rsplit_once('.').is_some_and(|(body, _)| self.frame.body(body).is_some());
        if is_of_a_body && self.of_the_lab(name).is_some() {
            let bare = Description { readouts: Vec::new(), parameters: Vec::new(), ..self.lab.clone() };
            if let Ok(probe) = Probe::new(name, &bare, Some(self.frame)) {
                return Ok(probe.value(self.frame));
            }
        }
        self.of_the_scene(name).or_else(|| self.of_the_lab(name)).map_or_else(quantity, Ok)
    }

    /// The names of the whole scene's figures.
    pub fn built_in(&self) -> Vec<String> {
        OF_THE_SCENE.map(String::from).into_iter().chain(self.lab.scene_quantities()).collect()
    }

    fn of_the_scene(&self, name: &str) -> Option<f64> {
        OF_THE_SCENE.contains(&name).then_some(())?;
        let axis = || ["x", "y", "z"].iter().position(|axis| name.ends_with(axis)).unwrap_or(0);
        let bodies = moving(self.frame);
        let (totals, mut sizes) = (self.frame.totals, bodies.iter().map(girth).collect::<Vec<_>>());
        sizes.sort_by(f64::total_cmp);
        Some(match name {
            "t" => self.frame.time,
            "dt" => self.lab.dt,
            "kinetic" => totals.kinetic,
            "px" | "py" | "pz" => totals.momentum[axis()],
            "lx" | "ly" | "lz" => totals.angular_momentum[axis()],
            "bodies" => bodies.len() as f64,
            "smallest" => sizes.first().copied().unwrap_or(0.0),
            "largest" => sizes.last().copied().unwrap_or(0.0),
            "size_gap" => sizes.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(0.0),
            _ => self.overlap(),
        })
    }

    /// The greatest depth to which a moving ball overlaps any other body.
    fn overlap(&self) -> f64 {
        let depths = |ball: &Body| {
            let others = self
                .frame
                .bodies()
                .map(|view| &view.body)
                .filter(|other| other.id != ball.id && other.shape() != Shape::Point);
            others
                .map(|other| ball.shape().outer_radius() - other.distance_to(ball.position).0)
                .fold(0.0, f64::max)
        };
        moving(self.frame)
            .iter()
            .filter(|body| matches!(body.shape(), Shape::Sphere { .. }))
            .map(depths)
            .fold(0.0, f64::max)
    }

    fn of_the_lab(&self, name: &str) -> Option<f64> {
        let readout = self.lab.readouts.iter().position(|readout| readout.name == name);
        let parameter = || match self.lab.parameters.iter().find(|parameter| parameter.name == name)?.control
        {
            Control::Number { value, .. } => Some(value),
            Control::Integer { value, .. } => Some(value.into()),
            Control::Switch(on) => Some(on.into()),
            _ => None,
        };
        parameter().or_else(|| self.frame.readouts.get(readout?).copied())
    }
}
