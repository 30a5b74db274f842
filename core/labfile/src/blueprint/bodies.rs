//! The `bodies` of a lab file.

use forcelab_sdk::hosting::Polyhedron;
use forcelab_sdk::{Body, Color, Hull, HullError, Material, Pattern, Rotation, Shape, Vec3};
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::{Allowed, place_of};
use crate::syntax::Name;
use crate::{Place, syntax};

/// Reads a colour as CSS writes it, such as `red` or `#ff8800`.
pub fn color_of(name: &str) -> Option<Color> {
    csscolorparser::parse(name).ok().map(|color| Color(color.to_rgba8()))
}

impl Builder<'_> {
    pub(super) fn add_bodies(&mut self, written: &[syntax::Body]) -> Result<(), Problem> {
        for (index, written) in written.iter().enumerate() {
            let body = self.body(written)?;
            match &written.name {
                None => self.bodies.push((format!("{} {}", body.shape().name(), index + 1), body)),
                Some(name) => self.add_named(name.value.clone(), name.place, body)?,
            }
            self.drive(written)?;
        }
        // A plane may come later in the file than what stands on it.
        for (index, plane) in
            written.iter().enumerate().filter_map(|(index, body)| Some((index, body.on.as_ref()?)))
        {
            let (old, new) = (self.bodies[index].1, self.set_on(self.bodies[index].1, plane)?);
            self.motions
                .iter_mut()
                .filter(|motion| motion.body == index)
                .for_each(|motion| motion.place += new.position - old.position);
            self.bodies[index].1 = new;
        }
        Ok(())
    }

    /// The body of which a region or a chain makes copies.
    pub(super) fn copied_body(&self, written: &syntax::Body) -> Result<Body, Problem> {
        written.motion.as_ref().map_or_else(
            || self.body(written),
            |motion| self.refuse(place_of(motion), problem!(motion_out_of_place)),
        )
    }

    /// Adds the copy that has this `number`.
    pub(super) fn add_copy(
        &mut self,
        written: &syntax::Body,
        body: Body,
        number: usize,
    ) -> Result<(), Problem> {
        let body = written.on.as_ref().map_or(Ok(body), |plane| self.set_on(body, plane))?;
        match &written.name {
            Some(name) => self.add_named(format!("{}{number}", name.value), name.place, body)?,
            None => self.bodies.push((format!("{} {}", body.shape().name(), self.bodies.len() + 1), body)),
        }
        Ok(())
    }

    fn add_named(&mut self, name: String, place: Place, body: Body) -> Result<(), Problem> {
        if self.indices.insert(name.clone(), self.bodies.len()).is_some() {
            return self.refuse(place, problem!(body_name_twice, name));
        }
        self.bodies.push((name, body));
        Ok(())
    }

    /// Turns a body to lie flat on a plane, and moves it along the plane's normal until it touches.
    pub(super) fn set_on(&self, mut body: Body, name: &Name) -> Result<Body, Problem> {
        let plane = &self.bodies[self.find(name)?].1;
        let normal = match plane.shape() {
            Shape::Plane { normal } => plane.rotation * normal,
            Shape::Ground { .. } => plane.rotation * Vec3::y(),
            _ => {
                return self.refuse(name.place, problem!(not_a_plane, name = name.value));
            }
        };
        let height = match body.shape() {
            shape if shape.is_endless() => {
                return self.refuse(name.place, problem!(plane_on_plane));
            }
            Shape::Point | Shape::Sphere { .. } => body.shape().outer_radius(),
            shape => {
                // Tilt it as the plane is tilted, and then bring its lowest face level with that.
                let onto = |from: Vec3| Rotation::rotation_between(&from, &normal).unwrap_or_default();
                let tilted = onto(Vec3::y()) * body.rotation;
                let (face, height) = face_towards(shape, tilted.inverse() * -normal);
                body.rotation = onto(tilted * -face) * tilted;
                height
            }
        };
        body.position += normal * (height - (body.position - plane.position).dot(&normal));
        Ok(body)
    }

    pub(super) fn body(&self, written: &syntax::Body) -> Result<Body, Problem> {
        let mut body = Body::new(self.shape(&written.shape)?);
        match &written.fixed {
            Some(fixed) if body.fixed && !fixed.value => {
                return self.refuse(fixed.place, problem!(always_fixed, shape = body.shape().name()));
            }
            Some(fixed) => body.fixed = fixed.value,
            None => {}
        }
        body.fixed |= written.motion.is_some();
        body.set_scripted(written.motion.is_some());
        body.mass = self.number_or(&written.mass, body.mass, "mass", Allowed::Positive)?;
        body.charge = self.number_or(&written.charge, 0.0, "charge", Allowed::Any)?;
        if let Some(factor) = &written.inertia_factor {
            if !matches!(body.shape(), Shape::Sphere { .. } | Shape::Cylinder { .. }) {
                return self.refuse(factor.place, problem!(inertia_factor_needs_sphere));
            }
            body.inertia_factor = self.number(factor, "inertia_factor", Allowed::Positive)?;
        }
        body.material = self.material(written)?;
        body.look.pattern = match written.pattern {
            Some(syntax::Pattern::Plain) => Pattern::PLAIN,
            Some(syntax::Pattern::Octants) => Pattern::OCTANTS,
            Some(syntax::Pattern::Tiles) => Pattern::TILES,
            Some(syntax::Pattern::Bricks) => Pattern::BRICKS,
            Some(syntax::Pattern::Boards) => Pattern::BOARDS,
            Some(syntax::Pattern::Windows) => Pattern::WINDOWS,
            None if !body.fixed && body.shape() != Shape::Point => Pattern::OCTANTS,
            None => body.look.pattern,
        };
        if let Some(color) = &written.color {
            body.look.color = self.color(color)?;
        }
        self.place(written, &mut body)?;
        Ok(body)
    }

    fn shape(&self, shape: &syntax::Shape) -> Result<Shape, Problem> {
        Ok(match shape {
            syntax::Shape::Point => Shape::Point,
            syntax::Shape::Sphere { radius } => {
                Shape::Sphere { radius: self.number(radius, "radius", Allowed::Positive)? }
            }
            syntax::Shape::Box { size } => Shape::Box { size: self.vector(size, "size", Allowed::Positive)? },
            syntax::Shape::Plane { normal } => Shape::Plane { normal: self.direction(normal, "normal")? },
            syntax::Shape::Ground { hole } => {
                Shape::Ground { hole: self.number(hole, "hole", Allowed::NotNegative)? }
            }
            syntax::Shape::Cylinder { radius, length } => Shape::Cylinder {
                radius: self.number(radius, "radius", Allowed::Positive)?,
                length: self.number(length, "length", Allowed::Positive)?,
            },
            syntax::Shape::Wedge { size } => {
                Shape::Wedge { size: self.vector(size, "size", Allowed::Positive)? }
            }
            syntax::Shape::Hull { points } => match Hull::new(&self.points(points, "points")?) {
                Ok(hull) => Shape::Hull(hull),
                Err(HullError::TooManyPoints) => {
                    return self
                        .refuse(points.place, problem!(hull_too_many_points, most = Hull::MOST_POINTS));
                }
                Err(_) => return self.refuse(points.place, problem!(hull_is_flat)),
            },
        })
    }

    fn material(&self, written: &syntax::Body) -> Result<Material, Problem> {
        let restitution = self.stated(&written.restitution, "restitution", Allowed::Fraction)?;
        let friction = self.stated(&written.friction, "friction", Allowed::NotNegative)?;
        let static_friction =
            self.stated(&written.static_friction, "static_friction", Allowed::NotNegative)?;
        match &written.static_friction {
            Some(number) if static_friction < friction => {
                self.refuse(number.place, problem!(static_friction_too_small))
            }
            _ => Ok(Material::new(restitution, friction, static_friction)),
        }
    }

    fn color(&self, name: &Name) -> Result<Color, Problem> {
        match color_of(name) {
            Some(color) => Ok(color),
            None => self.refuse(name.place, problem!(not_a_colour, name = name.value)),
        }
    }

    /// Gives the body its place and motion.
    fn place(&self, written: &syntax::Body, body: &mut Body) -> Result<(), Problem> {
        body.position = self.vector_or(&written.position, Vec3::zeros(), "position")?;
        body.velocity = self.vector_or(&written.velocity, Vec3::zeros(), "velocity")?;
        body.spin = self.vector_or(&written.spin, Vec3::zeros(), "spin")?;
        if let Some(turn) = &written.rotation {
            let angle = self.number(&turn.degrees, "degrees", Allowed::Any)?.to_radians();
            let axis = self.direction(&turn.axis, "axis")?;
            body.rotation = Rotation::from_scaled_axis(axis * angle);
            if axis.x == 0.0 && axis.y == 0.0 {
                body.note_angle(angle * axis.z);
            }
        }
        for (vector, value, field) in
            [(&written.velocity, body.velocity, "velocity"), (&written.spin, body.spin, "spin")]
        {
            let Some(vector) = vector.as_ref().filter(|_| value != Vec3::zeros()) else { continue };
            if field == "velocity" && matches!(body.shape(), Shape::Ground { .. }) {
                if value.dot(&(body.rotation * Vec3::y())).abs() > 1e-9 * value.norm() {
                    return self.refuse(place_of(vector), problem!(hole_leaves_ground));
                }
            } else if matches!(body.shape(), Shape::Ground { .. }) {
                return self.refuse(place_of(vector), problem!(ground_spins));
            } else if self.document.file.planar
                && !body.fixed
                && (if field == "spin" { value.xy().amax() } else { value.z }) != 0.0
            {
                return self.refuse(place_of(vector), problem!(planar_body_leaves_plane, field));
            } else if field == "spin" && body.shape() == Shape::Point {
                return self.refuse(place_of(vector), problem!(point_spins));
            }
        }
        Ok(())
    }
}

/// The normal of the face that looks most nearly in a direction, and how far that face is from the centre. A
/// cylinder's side counts as a face.
fn face_towards(shape: Shape, direction: Vec3) -> (Vec3, f64) {
    match (shape, direction.iamax()) {
        (Shape::Box { size }, axis) => (Vec3::ith(axis, direction[axis].signum()), size[axis] / 2.0),
        (Shape::Cylinder { length, .. }, 2) => (Vec3::z() * direction.z.signum(), length / 2.0),
        (Shape::Cylinder { radius, .. }, _) => (direction.xy().normalize().push(0.0), radius),
        _ => Polyhedron::of(&shape)
            .and_then(|solid| {
                let planes = solid.faces().iter().map(|face| solid.plane(face));
                planes.max_by(|a, b| a.0.dot(&direction).total_cmp(&b.0.dot(&direction)))
            })
            .unwrap_or((direction, 0.0)),
    }
}
