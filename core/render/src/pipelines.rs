//! The graphics card's side of the renderer: its pipelines, and what they read.

use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::globals::{Globals, SHADOW_SIZE};
use crate::instances::{Corner, Instance, Line};
use crate::meshes::Vertex;
use crate::{Gpu, letters};

const INSTANCE: &[wgpu::VertexAttribute] =
    &vertex_attr_array![2 => Float32x3, 3 => Float32x4, 4 => Float32x3, 5 => Unorm8x4, 6 => Uint32];

const SOLIDS: &[Option<VertexBufferLayout>] = &[
    layout::<Vertex>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3, 1 => Float32x3]),
    layout::<Instance>(VertexStepMode::Instance, INSTANCE),
];

const BALLS: &[Option<VertexBufferLayout>] = &[layout::<Instance>(VertexStepMode::Vertex, INSTANCE)];

const LINES: &[Option<VertexBufferLayout>] = &[layout::<Line>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Unorm8x4],
)];

const DOTS: &[Option<VertexBufferLayout>] =
    &[layout::<Corner>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3, 1 => Unorm8x4])];

const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

pub struct Pipelines {
    pub globals: wgpu::Buffer,
    pub opaque: wgpu::RenderPipeline,
    pub translucent: wgpu::RenderPipeline,
    pub lettered: wgpu::RenderPipeline,
    pub shaft: wgpu::RenderPipeline,
    pub lid: wgpu::RenderPipeline,
    pub lines: wgpu::RenderPipeline,
    pub dots: wgpu::RenderPipeline,
    pub balls: wgpu::RenderPipeline,
    pub ball_shadows: wgpu::RenderPipeline,
    shadows: wgpu::RenderPipeline,
    shadow_map: wgpu::TextureView,
    /// The globals, and the textures.
    groups: [wgpu::BindGroup; 2],
}

impl Pipelines {
    pub fn new(gpu: &Gpu, samples: u32, has_shadows: bool) -> Pipelines {
        let device = &gpu.device;
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let globals = gpu.buffer(&[0; size_of::<Globals>()], usage);
        let (shadow_map, sampler) = shadow_map(gpu);
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type| wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let (depth, plain) = (
            texture(wgpu::TextureSampleType::Depth),
            texture(wgpu::TextureSampleType::Float { filterable: true }),
        );
        let (letters, letter_sampler) = letters::texture(gpu);
        let filtering = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let (globals_layout, globals_group) = group(device, vec![(uniform, globals.as_entire_binding())]);
        let (textures_layout, textures_group) = group(
            device,
            vec![
                (depth, wgpu::BindingResource::TextureView(&shadow_map)),
                (comparison, wgpu::BindingResource::Sampler(&sampler)),
                (plain, wgpu::BindingResource::TextureView(&letters)),
                (filtering, wgpu::BindingResource::Sampler(&letter_sampler)),
            ],
        );

        let source = format!(
            "const HAS_SHADOWS = {has_shadows};\nconst APPLIES_GAMMA = {};\n{}",
            !gpu.takes_linear_light,
            include_str!("shader.wgsl")
        );
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let both = [Some(&globals_layout), Some(&textures_layout)];
        let solid = Recipe {
            gpu,
            module: &module,
            layouts: &both,
            shaders: ("solid", Some("shade")),
            buffers: SOLIDS,
            blend: false,
            hides: true,
            has_color: true,
            samples,
        };
        let shadow =
            Recipe { layouts: &both[..1], shaders: ("caster", None), has_color: false, samples: 1, ..solid };
        Pipelines {
            opaque: solid.build(),
            translucent: Recipe { blend: true, hides: false, ..solid }.build(),
            lettered: Recipe { shaders: ("solid", Some("lettered")), ..solid }.build(),
            shaft: Recipe { shaders: ("mouth", Some("shaft")), hides: false, ..solid }.build(),
            lid: Recipe { shaders: ("mouth", Some("lid")), blend: true, ..solid }.build(),
            dots: Recipe { shaders: ("corner", Some("speck")), buffers: DOTS, ..solid }.build(),
            lines: Recipe {
                shaders: ("line", Some("ink")),
                buffers: LINES,
                blend: true,
                hides: false,
                ..solid
            }
            .build(),
            balls: Recipe { shaders: ("ball", Some("rounded")), buffers: BALLS, ..solid }.build(),
            ball_shadows: Recipe { shaders: ("ball_caster", Some("cut_out")), buffers: BALLS, ..shadow }
                .build(),
            shadows: shadow.build(),
            globals,
            shadow_map,
            groups: [globals_group, textures_group],
        }
    }

    /// Starts the pass that draws into the shadow map.
    pub fn begin_shadows<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
        let depth =
            wgpu::RenderPassDepthStencilAttachment { view: &self.shadow_map, depth_ops, stencil_ops: None };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        });
        pass.set_pipeline(&self.shadows);
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        self.groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
    }
}

fn shadow_map(Gpu { device, depth_format, .. }: &Gpu) -> (wgpu::TextureView, wgpu::Sampler) {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SHADOW_SIZE, height: SHADOW_SIZE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: *depth_format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    });
    (texture.create_view(&Default::default()), sampler)
}

fn group(
    device: &wgpu::Device,
    bindings: Vec<(wgpu::BindingType, wgpu::BindingResource)>,
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let split = |((ty, resource), binding)| {
        (
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
            wgpu::BindGroupEntry { binding, resource },
        )
    };
    let (types, entries): (Vec<_>, Vec<_>) = bindings.into_iter().zip(0..).map(split).unzip();
    let layout =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &types });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &entries,
    });
    (layout, group)
}

/// How one pipeline differs from the others.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    gpu: &'a Gpu,
    module: &'a wgpu::ShaderModule,
    layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    /// The vertex shader, and the fragment shader if there is one.
    shaders: (&'a str, Option<&'a str>),
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    blend: bool,
    /// Whether what it draws hides what is later drawn behind it.
    hides: bool,
    has_color: bool,
    samples: u32,
}

impl Recipe<'_> {
    fn build(self) -> wgpu::RenderPipeline {
        let Recipe {
            gpu: Gpu { device, color_format, depth_format, .. },
            module,
            shaders: (vertex, fragment),
            buffers,
            ..
        } = self;
        let layout = wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.layouts,
            immediate_size: 0,
        };
        let blend = self.blend.then_some(wgpu::BlendState::ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState {
            format: *color_format,
            blend,
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let primitive = match vertex {
            "line" => wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            "ball_caster" => wgpu::PrimitiveState::default(),
            _ => wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: if self.has_color { &targets } else { &[] },
            }),
            primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: *depth_format,
                depth_write_enabled: Some(self.hides),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
