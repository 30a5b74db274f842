//! What the shader is given for each solid, line and dot.

/// `Instance` in the shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub half_size: [f32; 3],
    pub color: [u8; 4],
    pub pattern: u32,
}

/// `Line` in the shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Line {
    pub ends: [[f32; 3]; 2],
    pub width: f32,
    pub color: [u8; 4],
}

/// One corner of the triangle in which a dot is drawn.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Corner {
    pub position: [f32; 3],
    pub color: [u8; 4],
}
