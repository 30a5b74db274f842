// Points are measured from the eye, in units of the camera's distance. Light is linear.

struct Globals {
    to_screen: mat4x4f,
    to_shadow: mat4x4f,
    sun: vec3f,
    shadow_texel: f32,
    screen: vec2f,
    metres: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Instance {
    @location(2) position: vec3f,
    @location(3) rotation: vec4f,
    @location(4) half_size: vec3f,
    @location(5) color: vec4f,
    @location(6) pattern: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) halfway: vec3f,
    @location(2) in_shadow_map: vec3f,
    // Where on the body this is: for a ball a direction, for a face two lengths in metres.
    @location(3) own: vec3f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) pattern: u32,
}

const OCTANTS = 1u;
const TILES = 2u;
const BRICKS = 3u;
const BOARDS = 4u;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn place(vertex: vec3f, instance: Instance) -> vec3f {
    return instance.position + rotate(instance.rotation, vertex * instance.half_size);
}

fn linear(color: vec4f) -> vec4f {
    return vec4f(pow(color.rgb, vec3f(2.2)), color.a);
}

@vertex
fn caster(@location(0) vertex: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_shadow * vec4f(place(vertex, instance), 1.0);
}

@vertex
fn solid(@location(0) vertex: vec3f, @location(1) own_normal: vec3f, instance: Instance) -> Surface {
    let point = place(vertex, instance);
    let normal = rotate(instance.rotation, own_normal);
    // Looking the shadow up a little off the surface keeps it from shading itself.
    let shadow = globals.to_shadow * vec4f(point + normal * 2.0 * globals.shadow_texel, 1.0);

    let metres = vertex * instance.half_size * globals.metres;
    let facing = abs(own_normal);
    let on_face = select(select(metres.xy, metres.zy, facing.x > 0.7), metres.xz, facing.y > 0.7);
    return Surface(
        globals.to_screen * vec4f(point, 1.0),
        normal,
        normalize(globals.sun - normalize(point)),
        vec3f(shadow.xy * vec2f(0.5, -0.5) + 0.5, shadow.z),
        select(vec3f(on_face, 0.0), vertex, instance.pattern == OCTANTS),
        linear(instance.color),
        instance.pattern,
    );
}

// How much the texture darkens a point. Bricks and boards are one pattern at two sizes.
fn texture(own: vec3f, pattern: u32) -> f32 {
    let size = select(select(vec2f(1.1, 0.14), vec2f(0.2, 0.085), pattern == BRICKS), vec2f(0.5), pattern == TILES);
    let course = floor(own.y / size.y);
    let cell = own.xy / size + vec2f(select(course * 0.5, 0.0, pattern == TILES), 0.0);
    let to_joint = (0.5 - abs(fract(cell) - 0.5)) * size;
    let blur = fwidth(own.x) + fwidth(own.y) + 0.004;
    let joint = saturate(1.0 - min(to_joint.x, to_joint.y) / blur) * saturate(0.02 / blur);
    let variety = fract(floor(cell.x) * 0.618 + course * 0.377) * select(0.2, 0.03, pattern == TILES);

    let octants = select(1.0, 0.5, own.x * own.y * own.z > 0.0);
    return select(select(1.0, octants, pattern == OCTANTS), 1.0 - variety - 0.25 * joint, pattern >= TILES);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(surface.normal);
    let spot = surface.in_shadow_map;
    let is_mapped = all(abs(spot - 0.5) < vec3f(0.5));
    let lit = select(1.0, textureSampleCompareLevel(shadow_map, shadow_sampler, spot.xy, spot.z), is_mapped);

    let sky = 0.54 + 0.14 * normal.y + 0.08 * normal.z;
    let sun = 0.4 * lit * max(dot(normal, globals.sun), 0.0);
    let gleam = select(0.0, 0.35 * lit * pow(max(dot(normal, surface.halfway), 0.0), 40.0), surface.pattern == OCTANTS);
    return vec4f(surface.color.rgb * texture(surface.own, surface.pattern) * (sky + sun) + gleam, surface.color.a);
}

struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) width: f32,
    @location(3) color: vec4f,
}

struct Ink {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

// A line is a strip of four corners, as wide on the screen at any depth.
@vertex
fn line(@builtin(vertex_index) corner: u32, segment: Line) -> Ink {
    let start = globals.to_screen * vec4f(segment.start, 1.0);
    let end = globals.to_screen * vec4f(segment.end, 1.0);
    let along = (end.xy / end.w - start.xy / start.w) * globals.screen;
    let across = vec2f(-along.y, along.x) / max(length(along), 1e-6);
    let side = f32(corner & 1u) * 2.0 - 1.0;
    let clip = select(start, end, corner > 1u);
    return Ink(clip + vec4f(across * side * segment.width / globals.screen * clip.w, 0.0, 0.0), linear(segment.color));
}

@fragment
fn ink(stroke: Ink) -> @location(0) vec4f {
    return stroke.color;
}
