//! From the forces of a lab file to the laws that a run evaluates.

use forcelab_labfile::{Blueprint, Document, Law, Spanned};
use forcelab_sdk::{BodyId, Drag, Params, Vec3};

use crate::catalog::Missing;
use crate::field::Field;
use crate::parameters::{Parameters, ReadFile};
use crate::world::Surroundings;
use crate::{Catalog, Failure, laws};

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
        if let Law::Drag { on: None, linear, quadratic } = law {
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
    let none = Params::default;
    if blueprint.gravity != Vec3::zeros() {
        field.add(Box::new(laws::Gravity(blueprint.gravity)), none());
    }
    for law in blueprint.laws.iter().cloned() {
        match law {
            Law::Gravitation { g } => field.add_pairwise(Box::new(laws::InverseSquare::gravitation(g))),
            Law::Coulomb { k } => field.add_pairwise(Box::new(laws::InverseSquare::coulomb(k))),
            Law::Field { electric, magnetic } => {
                field.add(Box::new(laws::Lorentz { electric, magnetic }), none())
            }
            Law::Spring { between, stiffness, length, damping } => {
                let between = between.map(|index| ids[index]);
                let spring = laws::Spring { between, stiffness, length, damping };
                if damping > 0.0 {
                    field.add_damper(Box::new(laws::Spring { stiffness: 0.0, ..spring }));
                }
                field.add_on(Box::new(spring), &between);
            }
            Law::Drag { on, linear, quadratic } => {
                let drag = laws::Drag { on: on.map(|index| ids[index]), linear, quadratic };
                field.add_damper(Box::new(laws::Drag { ..drag }));
                match drag.on {
                    Some(body) => field.add_on(Box::new(drag), &[body]),
                    None => field.add(Box::new(drag), none()),
                }
            }
            Law::Push { on, force } => field.add_on(Box::new(laws::Push { on: ids[on], force }), &[ids[on]]),
            Law::Plugin { name, params } => {
                let force = named_in(document, &name, catalog.force(&name))?;
                let mut parameters = Parameters::new(force.info().parameters);
                parameters.set_from_file(document, &params, read_file)?;
                field.add(force, parameters.params);
            }
        }
    }
    Ok(field)
}
