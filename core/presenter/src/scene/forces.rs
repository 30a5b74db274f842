//! The forces on bodies as they are seen: from the lab, or from a body that is ridden.

use forcelab_sdk::Vec3;
use forcelab_sim::{BodyView, Interaction};
use forcelab_wording::text;

use crate::playback::{Observer, Run};

/// A fictitious force this small beside the largest of them is the error of the step.
const NEGLIGIBLE: f64 = 1e-4;

/// One this small beside the largest real force is rounding error.
const ROUNDING: f64 = 1e-9;

/// A force that no body exerts, and that only an observer who accelerates or turns finds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fictitious {
    Inertial,
    Centrifugal,
    Coriolis,
    Euler,
}

impl Fictitious {
    /// In the order in which an observer gives them.
    const ALL: [Fictitious; 4] = [Self::Inertial, Self::Centrifugal, Self::Coriolis, Self::Euler];

    /// What stands for it among the labels of the arrows that are off.
    pub fn label(self) -> &'static str {
        ["(inertial)", "(centrifugal)", "(coriolis)", "(euler)"][self as usize]
    }

    pub fn caption(self) -> String {
        match self {
            Self::Inertial => text!(fictitious_inertial),
            Self::Centrifugal => text!(fictitious_centrifugal),
            Self::Coriolis => text!(fictitious_coriolis),
            Self::Euler => text!(fictitious_euler),
        }
    }
}

/// A body that is seen, as it is in the lab.
pub fn in_lab<'a>(run: &'a Run, seen: &'a BodyView) -> &'a BodyView {
    let same = |_| run.frame().bodies().find(|view| view.body.id == seen.body.id);
    run.observer().and_then(same).unwrap_or(seen)
}

/// The real forces on each of some bodies.
pub fn real(run: &Run, bodies: &[&BodyView]) -> Vec<Vec<Interaction>> {
    let bodies: Vec<_> = bodies.iter().map(|view| in_lab(run, view)).collect();
    let (lab, mut lists) = (&run.description, run.frame().interactions(&run.description.labels, &bodies));
    for (list, view) in lists.iter_mut().zip(&bodies).filter(|_| lab.has_mystery()) {
        list.retain(|each| {
            let label = &lab.labels[each.label];
            lab.reveals_any(
                &view.name,
                &[label, &format!("{label}.{}", each.by.as_deref().unwrap_or_default())],
            )
        });
    }
    let Some(observer) = run.observer() else { return lists };
    let seen =
        |(list, view): (Vec<_>, _)| list.into_iter().map(|each| observer.interaction(view, each)).collect();
    lists.into_iter().zip(bodies).map(seen).collect()
}

/// Those of the fictitious forces on a moving body that are not zero.
pub fn fictitious(run: &Run, view: &BodyView) -> Vec<(Fictitious, Vec3)> {
    let Some(observer) = run.observer().filter(|_| !run.description.has_mystery()) else { return Vec::new() };
    let forces = observer.fictitious(in_lab(run, view));
    let largest = |forces: &[Vec3]| forces.iter().map(Vec3::norm).fold(0.0, f64::max);
    let floor = (NEGLIGIBLE * largest(&forces)).max(ROUNDING * largest(&view.forces));
    Fictitious::ALL.into_iter().zip(forces).filter(|(_, force)| force.norm() > floor).collect()
}

/// The acceleration of a moving body as it is seen: the net force, with any fictitious forces, over the mass.
pub fn acceleration(run: &Run, view: &BodyView) -> Vec3 {
    let (own, net) = (in_lab(run, view), view.forces.iter().sum::<Vec3>());
    let seen = |observer: &Observer| observer.vector(net) + observer.fictitious(own).iter().sum::<Vec3>();
    run.observer().map_or(net, seen) / view.body.mass
}
