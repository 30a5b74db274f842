//! From the forces of a lab file to the laws that a run evaluates.

use forcelab_labfile::{Blueprint, Document, Law, LawKind, Spanned};
use forcelab_sdk::{BodyId, Drag, Params, Shape, Vec3};

use crate::catalog::Missing;
use crate::field::{Field, Gravitation};
use crate::laws::{InverseSquare, LocalLaw, Subjects, Typed};
use crate::parameters::{Parameters, ReadFile};
use crate::world::Surroundings;
use crate::{Catalog, Failure, labels, laws};

/// Shows an unknown name at its place in the file.
pub fn named_in<T>(
    document: &Document,
    name: &Spanned<String>,
    found: Result<T, Missing>,
) -> Result<T, Failure> {
    found.map_err(|missing| match missing {
        Missing::Unknown(problem) => document.locate(name.place, problem).into(),
        Missing::Broken(failure) => failure,
    })
}

pub fn surroundings(blueprint: &Blueprint) -> Surroundings {
    let mut drag = Drag::default();
    for law in &blueprint.laws {
        if let Law { on: None, kind: LawKind::Drag { linear, quadratic }, .. } = law {
            drag = Drag { linear: drag.linear + linear, quadratic: drag.quadratic + quadratic };
        }
    }
    Surroundings { gravity: blueprint.gravity, drag, library: blueprint.library.clone() }
}

/// The file's force laws. `ids` are the handles of its bodies.
pub fn field_of(
    document: &Document,
    blueprint: &Blueprint,
    ids: &[BodyId],
    catalog: &Catalog,
    read_file: ReadFile,
) -> Result<Field, Failure> {
    let mut field = Field::default();
    if blueprint.gravity != Vec3::zeros() {
        field.add(Box::new(laws::Gravity(blueprint.gravity)), Params::default());
    }
    field.has_typed_potential =
        blueprint.laws.iter().any(|law| matches!(law.kind, LawKind::Pair { .. } | LawKind::Potential { .. }));
    let mut torques = Vec::new();
    for Law { label, on: body, kind } in blueprint.laws.iter().cloned() {
        let (on, typed) = (Subjects(body.map(|index| ids[index])), |formulas| Typed::new(formulas, ids));
        let or = |usual: &str| label.clone().unwrap_or_else(|| usual.into());
        let mut add = |usual: &str, law: Box<dyn LocalLaw>| field.add_local(or(usual), law, body.is_some());
        match kind {
            LawKind::Gravitation { g, softening, opening } => {
                let law = InverseSquare::gravitation(g).labelled(label).softened(softening);
                field.add_pairwise(Box::new(law.with_tree(opening, field.is_exact.clone())));
                let others = field.gravitation.unwrap_or(Gravitation { g: 0.0, softening, has_tree: false });
                field.gravitation = Some(Gravitation {
                    g: others.g + g,
                    softening: others.softening.min(softening),
                    has_tree: others.has_tree || opening > 0.0,
                });
            }
            LawKind::Coulomb { k } => {
                field.add_pairwise(Box::new(InverseSquare::coulomb(k).labelled(label)));
                field.has_coulomb = true;
            }
            LawKind::Pair { energy, reach, uses_time } => {
                let (label, last) = (or(labels::PAIR), Default::default());
                field.add_pairwise(Box::new(laws::Pair { label, on: on.0, energy, reach, uses_time, last }));
            }
            LawKind::Field { electric, magnetic } => {
                add(
                    labels::FIELD,
                    Box::new(laws::Lorentz { on, electric: typed(electric), magnetic: typed(magnetic) }),
                );
            }
            LawKind::Drag { linear, quadratic } => {
                add(labels::DRAG, Box::new(laws::Drag { on, linear, quadratic }))
            }
            LawKind::Push { force, arm } => {
                add(labels::PUSH, Box::new(laws::Push { on, force: typed(force), arm }))
            }
            LawKind::Torque { torque } => {
                add(labels::TORQUE, Box::new(laws::Torque { on, torque: typed(torque) }));
                torques.push(or(labels::TORQUE));
            }
            LawKind::Potential { energy, slopes } => {
                add(labels::POTENTIAL, Box::new(laws::Potential::new(on, typed(energy), slopes)));
            }
            LawKind::Spring { between, arms, stiffness, length, damping } => {
                let turns =
                    (0..2).any(|end| arms[end] != Vec3::zeros() && !blueprint.bodies[between[end]].1.fixed);
                let between = between.map(|index| ids[index]);
                let spring = laws::Spring { between, arms, turns, stiffness, length, damping };
                field.add_local(or(labels::SPRING), Box::new(spring), true);
            }
            LawKind::Fluid { level, density, drag } => {
                // A lab plugin may add bodies of any shape.
                let turns = document.plugin().is_some() || has_angular_body(blueprint, body);
                let buoyancy = laws::Buoyancy { on, level, weight: -density * blueprint.gravity.y, turns };
                field.add_local(or(labels::BUOYANCY), Box::new(buoyancy), true);
                if drag > 0.0 {
                    field.add_local(
                        labels::DRAG.into(),
                        Box::new(laws::FluidDrag { on, level, linear: drag }),
                        true,
                    );
                }
            }
            LawKind::Plugin { name, params } => {
                let force = named_in(document, &name, catalog.force(&name))?;
                let mut parameters = Parameters::new(force.info().parameters);
                parameters.set_from_file(document, &params, read_file)?;
                field.add(force, parameters.params);
            }
        }
    }
    field.note_couples(&torques);
    Ok(field)
}

/// Whether this body, or else any moving body, is neither a point nor a ball.
fn has_angular_body(blueprint: &Blueprint, only: Option<usize>) -> bool {
    let bodies = only.map_or(&blueprint.bodies[..], |index| &blueprint.bodies[index..=index]);
    bodies.iter().any(|(_, body)| !body.fixed && !matches!(body.shape(), Shape::Point | Shape::Sphere { .. }))
}
