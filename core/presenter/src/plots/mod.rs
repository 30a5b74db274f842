//! The plots under the scene. Each ends as a [`Chart`], which is all that a shell has to draw.

mod chart;
mod comparison;
mod curves;
mod figure;
mod list;
mod menu;
mod series;
mod thinning;

pub use chart::{Axis, Chart, Dashes, Marker, Trace};
pub use comparison::Charts;
pub use figure::Figure;
pub use list::{Plots, fit_name};
pub use menu::{Group, quantities};
pub use series::Series;
