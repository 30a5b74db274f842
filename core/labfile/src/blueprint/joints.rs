//! The `joints` of a lab file.

use std::sync::Arc;

use forcelab_sdk::{Joint, JointKind, JointPlan, Mounting, Vec3};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::formula::Function;
use crate::syntax::{Name, Number, Vector};
use crate::{Curve, Place, Spanned, mount, syntax};

/// A joint of a lab file.
#[derive(Clone, Debug)]
pub struct NamedJoint {
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The joint, with its bodies as indices into [`Blueprint::bodies`](super::Blueprint).
    pub joint: Joint,
    /// Where it is attached.
    pub mounting: Mounting,
    /// Its motor's rate, as a function of time.
    pub motor: Option<Arc<Function>>,
    /// A track's curve.
    pub curve: Option<Arc<Curve>>,
}

impl Builder<'_> {
    pub(super) fn joints(&self, written: &[syntax::Joint]) -> Result<Vec<NamedJoint>, Problem> {
        self.check_unique("joints", written.iter().filter_map(syntax::Joint::name))?;
        let named = |joint: &syntax::Joint| {
            Ok(NamedJoint { name: joint.name().map(|name| name.value.clone()), ..self.joint(joint)? })
        };
        written.iter().map(named).collect()
    }

    fn joint(&self, written: &syntax::Joint) -> Result<NamedJoint, Problem> {
        use syntax::Joint::{Ball, Hinge, Pulley, Rail, Rod, Rope, Spool, Track, Weld};
        let (new, point) =
            (|kind| JointPlan::new(kind, Default::default()), |at| self.vector(at, "at", Allowed::Any));
        let (plan, names, motor) = match written {
            Rod { between, length, at, .. } => (self.line(new(JointKind::ROD), length, at)?, between, &None),
            Rope { between, length, at, .. } => {
                (self.line(new(JointKind::ROPE), length, at)?, between, &None)
            }
            Pulley { between, over, length, at, .. } => {
                let plan = JointPlan::pulley(Default::default(), self.two_points(over, "over")?);
                (self.line(plan, length, at)?, between, &None)
            }
            Hinge { between, at, axis, limits, friction, motor, .. } => {
                let axis = axis.as_ref().map_or(Ok(Vec3::z()), |axis| self.direction(axis, "axis"))?;
                let plan = JointPlan::hinge(Default::default(), point(at)?, axis);
                (self.freedom(plan, limits, 1_f64.to_radians(), friction)?, between, motor)
            }
            Rail { between, axis, limits, friction, motor, .. } => {
                let plan = JointPlan::rail(Default::default(), self.direction(axis, "axis")?);
                (self.freedom(plan, limits, 1.0, friction)?, between, motor)
            }
            Ball { between, at, .. } => (JointPlan::ball(Default::default(), point(at)?), between, &None),
            Weld { between, at, .. } => {
                let mut plan = new(JointKind::WELD);
                plan.at = at.as_deref().map(point).transpose()?.map(|at| [at; 2]);
                (plan, between, &None)
            }
            Spool { between, at, .. } => (JointPlan::spool(Default::default(), point(at)?), between, &None),
            Track { on, x, y, z, range, through, holds, friction, .. } => {
                let mut plan = self.freedom(new(JointKind::TRACK), &None, 1.0, friction)?;
                plan.is_one_sided = *holds == Some(false);
                let curve = self.curve(on, [x, y, z], range, through)?;
                return self.mounted(&plan, [self.find(on)?; 2], on.place, Some(curve));
            }
        };
        let mut joint =
            self.mounted(&plan, self.find_pair(names)?, names[0].place.to(names[1].place), None)?;
        joint.motor =
            motor.as_ref().map(|motor| self.function(motor, "motor", "t").map(Arc::new)).transpose()?;
        joint.mounting.has_motor = joint.motor.is_some();
        Ok(joint)
    }

    pub(super) fn mounted(
        &self,
        plan: &JointPlan,
        between: [usize; 2],
        place: Place,
        curve: Option<Curve>,
    ) -> Result<NamedJoint, Problem> {
        match mount(plan, between, between.map(|index| &self.bodies[index].1), curve.as_ref()) {
            Ok((joint, mounting)) => {
                Ok(NamedJoint { name: None, joint, mounting, motor: None, curve: curve.map(Arc::new) })
            }
            Err(problem) => self.refuse(place, problem),
        }
    }

    fn two_points(&self, [first, second]: &[Vector; 2], field: &str) -> Result<[Vec3; 2], Problem> {
        Ok([self.vector(first, field, Allowed::Any)?, self.vector(second, field, Allowed::Any)?])
    }

    /// Gives a rod, a rope or a pulley its length and the points at which it is attached.
    pub(super) fn line(
        &self,
        mut plan: JointPlan,
        length: &Option<Number>,
        at: &Option<Box<[Vector; 2]>>,
    ) -> Result<JointPlan, Problem> {
        plan.length = self.stated(length, "length", Allowed::Positive)?;
        plan.at = at.as_ref().map(|at| self.two_points(at, "at")).transpose()?;
        Ok(plan)
    }

    /// Gives a joint its friction, and its limits, which are written in this `unit`.
    fn freedom(
        &self,
        mut plan: JointPlan,
        limits: &Option<Box<[Number; 2]>>,
        unit: f64,
        friction: &Option<Number>,
    ) -> Result<JointPlan, Problem> {
        plan.limits = limits
            .as_ref()
            .map(|limits| self.interval(limits, "limits"))
            .transpose()?
            .map(|limits| limits.map(|limit| limit * unit));
        Ok(plan.with_friction(self.number_or(friction, 0.0, "friction", Allowed::NotNegative)?))
    }

    fn interval(&self, [first, last]: &[Number; 2], field: &str) -> Result<[f64; 2], Problem> {
        let ends = [self.number(first, field, Allowed::Any)?, self.number(last, field, Allowed::Any)?];
        if ends[0] < ends[1] && (ends[1] - ends[0]).is_finite() {
            Ok(ends)
        } else {
            self.refuse(first.place.to(last.place), problem!(interval_is_empty, field))
        }
    }

    fn curve(
        &self,
        on: &Name,
        coordinates: [&Option<Box<Number>>; 3],
        range: &Option<Box<[Number; 2]>>,
        through: &Option<Spanned<Vec<Vector>>>,
    ) -> Result<Curve, Problem> {
        let (curve, place) = match (coordinates.into_iter().flatten().next(), range, through) {
            (None, None, Some(points)) => (Curve::through(&self.points(points, "through")?), points.place),
            (Some(first), Some(range), None) => {
                let of = |axis: usize| match coordinates[axis] {
                    Some(number) => self.function(number, ["x", "y", "z"][axis], "s"),
                    None => Ok(Function::constant(0.0)),
                };
                (Curve::of_formulas([of(0)?, of(1)?, of(2)?], self.interval(range, "range")?), first.place)
            }
            _ => (Err(problem!(track_needs_curve)), on.place),
        };
        curve.or_else(|problem| self.refuse(place, problem))
    }
}
