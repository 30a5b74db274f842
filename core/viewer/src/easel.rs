//! One frame drawn again and again, by us and by kiss3d's stock material: for the benchmark.

use forcelab_presenter::Quality;
use forcelab_presenter::playback::Run;
use forcelab_presenter::scene::{Cast, Layers, View};
use forcelab_sim::{Description, Frame};
use forcelab_wording::Problem;
use image::RgbImage;
use kiss3d::prelude::{Color, InstanceData3d, Light, Mat3, OrbitCamera3d, SceneNode3d, Vec3};

use crate::pane::Pane;
use crate::{graphics, picture};

const SIZE: [u32; 2] = [1280, 720];

/// Each picture is read back, so that the drawing is over when the call is.
pub struct Easel {
    pane: Pane,
    run: Run,
    stock: SceneNode3d,
    camera: OrbitCamera3d,
}

impl Easel {
    /// For a frame whose moving bodies are balls. kiss3d gets a stock sphere for each, or else
    /// instances of one coarse sphere.
    pub fn new(description: Description, frame: Frame, is_instanced: bool) -> Result<Easel, Problem> {
        let (mut pane, run) = (Pane::new(SIZE, Quality::Plain)?, Run::new(description, frame));
        pane.surface.set_shadows_enabled(false);
        let point = |point: forcelab_sdk::Vec3| Vec3::new(point.x as f32, point.y as f32, point.z as f32);
        let own = view_of(&run).camera;
        let fov = 2.0 * own.lens().atan() as f32;
        let camera = OrbitCamera3d::new_with_frustum(fov, 0.1, 1000.0, point(own.eye()), point(own.focus()));

        let mut stock = SceneNode3d::empty();
        stock.add_light(Light::point(1000.0)).set_position(point(own.eye()));
        let balls = run.frame().moving.iter();
        let balls = balls.map(|view| (point(view.body.position), view.body.shape().outer_radius() as f32));
        let color = Color::new(0.9, 0.5, 0.1, 1.0);
        if is_instanced {
            let instance = |(position, radius): (Vec3, f32)| InstanceData3d {
                position,
                color,
                deformation: Mat3::IDENTITY * radius,
                ..Default::default()
            };
            stock.add_sphere_with_subdiv(1.0, 8, 6).set_instances(&balls.map(instance).collect::<Vec<_>>());
        } else {
            for (position, radius) in balls {
                stock.add_sphere(radius).set_position(position).set_color(color);
            }
        }
        Ok(Easel { pane, run, stock, camera })
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        graphics::is_software()
    }

    /// Draws nothing.
    pub fn bare(&mut self) -> RgbImage {
        pollster::block_on(self.pane.surface.render(None, None, None, None, None, None));
        self.pane.surface.snap_image()
    }

    /// Draws the frame as the window does, with its shadows and its force arrows.
    pub fn ours(&mut self) -> RgbImage {
        picture::draw(&mut self.pane, &Cast::alone(&self.run), view_of(&self.run), false)
    }

    /// Lets kiss3d draw the balls alone, with no shadows and no arrows.
    pub fn stock(&mut self) -> RgbImage {
        pollster::block_on(self.pane.surface.render_image_3d(&mut self.stock, &mut self.camera))
    }
}

fn view_of(run: &Run) -> View {
    View::new(run, Layers { forces: true, ..Layers::default() }, f64::from(SIZE[0]) / f64::from(SIZE[1]))
}
