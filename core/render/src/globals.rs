//! What the shader knows of the camera and the sun.

use forcelab_presenter::scene::{FLAT_DEPTH, Projection, View};
use forcelab_sdk::nalgebra::Matrix4;
use forcelab_sdk::{Vec3, vec3};

/// The width and height of the shadow map.
pub const SHADOW_SIZE: u32 = 1024;

/// The nearest and furthest depths that are drawn, in units of the camera's distance.
pub const DEPTHS: [f64; 2] = [0.02, 500.0];

/// `Globals` in the shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Globals {
    to_screen: [[f32; 4]; 4],
    to_shadow: [[f32; 4]; 4],
    /// The direction to the sun, and the size of one texel of the shadow map.
    sun: [f32; 4],
    /// The pane's width and height in points, and the metres in a unit.
    screen: [f32; 4],
}

/// Both matrices take a point measured from the eye, in units of the camera's distance.
pub fn globals(view: &View, projection: &Projection) -> Globals {
    let camera = &view.camera;
    let rows = |rows: [(Vec3, f64); 4]| -> [[f32; 4]; 4] {
        Matrix4::from_rows(&rows.map(|(axis, offset)| axis.push(offset).transpose())).cast().into()
    };

    let ([right, up, forward], [near, far]) = (camera.axes(), DEPTHS);
    let (lens, aspect, stretch) =
        (camera.lens(), f64::from(projection.rect.aspect_ratio()), far / (far - near));
    let (depth, divisor) = match camera.is_flat {
        true => ((forward / (2.0 * FLAT_DEPTH), 0.5), (Vec3::zeros(), 1.0)),
        false => ((forward * stretch, -near * stretch), (forward, 0.0)),
    };
    let to_screen = rows([(right / (lens * aspect), 0.0), (up / lens, 0.0), depth, divisor]);

    let sun = vec3(-0.3, 1.0, 0.42).normalize();
    let across = sun.cross(&Vec3::z()).normalize();
    let (center, reach) =
        ((view.stage.center() - camera.eye()) / camera.distance, view.size() / 2.0 / camera.distance);
    let about_center = |axis: Vec3, middle: f64| (axis, middle - axis.dot(&center));
    let to_shadow = rows([
        about_center(across / reach, 0.0),
        about_center(sun.cross(&across) / reach, 0.0),
        about_center(-sun / (4.0 * reach), 0.5),
        (Vec3::zeros(), 1.0),
    ]);

    let texel = 2.0 * reach / f64::from(SHADOW_SIZE);
    let screen = [projection.rect.width(), projection.rect.height(), camera.distance as f32, 0.0];
    Globals { to_screen, to_shadow, sun: sun.push(texel).cast().into(), screen }
}
