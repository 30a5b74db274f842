// Points are measured from the eye, in units of the camera's distance. Light is linear.
// The renderer puts the constants HAS_SHADOWS and APPLIES_GAMMA before this text.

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
@group(1) @binding(2) var letters: texture_2d<f32>;
@group(1) @binding(3) var letter_sampler: sampler;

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
    // Where on the body this is: for a ball or tile from −1 to 1, for a face two lengths in metres.
    @location(3) own: vec3f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) pattern: u32,
}

const OCTANTS = 1u;
const TILES = 2u;
const BRICKS = 3u;
const BOARDS = 4u;
const WINDOWS = 5u;
const LETTERS = 256u;

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn place(vertex: vec3f, instance: Instance) -> vec3f {
    return instance.position + rotate(instance.rotation, vertex * instance.half_size);
}

fn linear(color: vec4f) -> vec4f {
    return vec4f(pow(color.rgb, vec3f(2.2)), color.a);
}

// What a fragment writes for a colour of linear light.
fn shown(light: vec3f, opacity: f32) -> vec4f {
    if APPLIES_GAMMA {
        return vec4f(pow(light, vec3f(1.0 / 2.2)), opacity);
    }
    return vec4f(light, opacity);
}

// Looking the shadow up a little off the surface keeps it from shading itself.
fn in_shadow_map(point: vec3f, normal: vec3f) -> vec3f {
    let shadow = globals.to_shadow * vec4f(point + normal * 2.0 * globals.shadow_texel, 1.0);
    return vec3f(shadow.xy * vec2f(0.5, -0.5) + 0.5, shadow.z);
}

// 1 in the sun, and 0 in a shadow.
fn sunlit(spot: vec3f) -> f32 {
    if !HAS_SHADOWS {
        return 1.0;
    }
    let is_mapped = all(abs(spot - 0.5) < vec3f(0.5));
    return select(1.0, textureSampleCompareLevel(shadow_map, shadow_sampler, spot.xy, spot.z), is_mapped);
}

// The light of the sky, and of the sun as far as it is `lit`.
fn daylight(normal: vec3f, lit: f32) -> f32 {
    return 0.54 + 0.14 * normal.y + 0.08 * normal.z + 0.4 * lit * max(dot(normal, globals.sun), 0.0);
}

// A corner of the triangle round a circle of radius 1.
fn around_circle(vertex_index: u32) -> vec2f {
    let number = vertex_index % 3u;
    return select(vec2f(select(1.732, -1.732, number == 1u), -1.0), vec2f(0.0, 2.0), number == 0u);
}

@vertex
fn caster(@location(0) vertex: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_shadow * vec4f(place(vertex, instance), 1.0);
}

@vertex
fn solid(@location(0) vertex: vec3f, @location(1) own_normal: vec3f, instance: Instance) -> Surface {
    let point = place(vertex, instance);
    let normal = rotate(instance.rotation, own_normal);
    let metres = vertex * instance.half_size * globals.metres;
    let facing = abs(own_normal);
    let on_face = select(select(metres.xy, metres.zy, facing.x > 0.7), metres.xz, facing.y > 0.7);
    return Surface(
        globals.to_screen * vec4f(point, 1.0),
        normal,
        normalize(globals.sun - normalize(point)),
        in_shadow_map(point, normal),
        select(vec3f(on_face, 0.0), vertex, instance.pattern == OCTANTS || instance.pattern >= LETTERS),
        linear(instance.color),
        select(instance.pattern, 0u, instance.pattern == WINDOWS && facing.y > 0.7),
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
    let pane = select(1.0, 0.3, all(abs(fract(own.xy / vec2f(0.42, 0.5) + 0.5) - 0.5) < vec2f(0.27)));
    let courses = select(1.0 - variety - 0.25 * joint, pane, pattern == WINDOWS);
    return select(select(1.0, octants, pattern == OCTANTS), courses, pattern >= TILES);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(surface.normal);
    let lit = sunlit(surface.in_shadow_map);
    let gleam = select(0.0, 0.35 * lit * pow(max(dot(normal, surface.halfway), 0.0), 40.0), surface.pattern == OCTANTS);
    return shown(surface.color.rgb * texture(surface.own, surface.pattern) * daylight(normal, lit) + gleam, surface.color.a);
}

// A tile's letter is the right way round from both sides. Tiles are lit evenly, so that it can always be read.
@fragment
fn lettered(surface: Surface) -> @location(0) vec4f {
    let cell = surface.pattern - LETTERS;
    let on_face = vec2f(surface.own.x * sign(surface.own.z), -surface.own.y) * 0.49 + 0.5;
    let spot = (vec2f(f32(cell % 16u), f32(cell / 16u)) + on_face) / 16.0;
    let is_face = abs(surface.own.z) > 0.999;
    let ink = select(0.0, textureSampleLevel(letters, letter_sampler, spot, 0.0).r, is_face);
    let light = select(0.55, 0.85 + 0.15 * normalize(surface.normal).y, is_face);
    return shown(mix(surface.color.rgb * light, vec3f(0.004), sqrt(ink)), 1.0);
}

// A point of a hole's mouth, and the line of sight through it, in the hole's frame and radii.
struct Mouth {
    @builtin(position) clip: vec4f,
    @location(0) own: vec2f,
    @location(1) sight: vec3f,
}

@vertex
fn mouth(@location(0) vertex: vec3f, instance: Instance) -> Mouth {
    let point = place(vertex, instance);
    let back = vec4f(-instance.rotation.xyz, instance.rotation.w);
    return Mouth(globals.to_screen * vec4f(point, 1.0), vertex.xz, rotate(back, point));
}

// The line of sight is followed to the shaft's wall, which darkens with depth.
@fragment
fn shaft(seen: Mouth) -> @location(0) vec4f {
    let level = max(length(seen.sight.xz), 1e-6);
    let along = dot(seen.own, seen.sight.xz / level);
    let across = sqrt(max(along * along + 1.0 - dot(seen.own, seen.own), 0.0)) - along;
    let depth = across * abs(seen.sight.y) / level;
    return shown(vec3f(0.22, 0.12, 0.05) * exp(-2.6 * depth) + 0.003, 1.0);
}

@fragment
fn lid(seen: Mouth) -> @location(0) vec4f {
    return vec4f(0.0);
}

struct Speck {
    @builtin(position) clip: vec4f,
    @location(0) own: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @location(0) point: vec3f, @location(1) color: vec4f) -> Speck {
    return Speck(globals.to_screen * vec4f(point, 1.0), around_circle(index), vec4f(color.rgb * color.rgb, 1.0));
}

@fragment
fn speck(seen: Speck) -> @location(0) vec4f {
    if dot(seen.own, seen.own) > 1.0 {
        discard;
    }
    return shown(seen.color.rgb, seen.color.a);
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
    return shown(stroke.color.rgb, stroke.color.a);
}

// A ball of a crowd is painted on one triangle through its centre, which holds its outline.
struct Outline {
    @builtin(position) clip: vec4f,
    @location(0) own: vec2f,
}

struct Ball {
    @builtin(position) clip: vec4f,
    @location(0) own: vec2f,
    // The part of the normal that lies in the triangle, and the triangle's own normal.
    @location(1) sideways: vec3f,
    @location(2) @interpolate(flat) facing: vec3f,
    @location(3) @interpolate(flat) center_and_radius: vec4f,
    @location(4) @interpolate(flat) unturning: vec4f,
    // The ball's colour, with the darkness of its octants in place of opacity.
    @location(5) @interpolate(flat) color: vec4f,
}

fn sideways(facing: vec3f, own: vec2f) -> vec3f {
    let right = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(facing.y) > 0.9), facing));
    return right * own.x + cross(facing, right) * own.y;
}

@vertex
fn ball_caster(@builtin(vertex_index) index: u32, instance: Instance) -> Outline {
    let own = around_circle(index);
    let point = instance.position + sideways(globals.sun, own) * instance.half_size.x;
    return Outline(globals.to_shadow * vec4f(point, 1.0), own);
}

@fragment
fn cut_out(seen: Outline) {
    if dot(seen.own, seen.own) > 1.0 {
        discard;
    }
}

@vertex
fn ball(@builtin(vertex_index) index: u32, instance: Instance) -> Ball {
    // With no perspective, w does not change with depth, and every ball is seen along one line.
    let rows = transpose(globals.to_screen);
    let facing = -normalize(select(instance.position, rows[2].xyz, all(rows[3].xyz == vec3f(0.0))));
    let own = around_circle(index);
    let offset = sideways(facing, own);
    return Ball(
        globals.to_screen * vec4f(instance.position + offset * instance.half_size.x, 1.0),
        own,
        offset,
        facing,
        vec4f(instance.position, instance.half_size.x),
        vec4f(-instance.rotation.xyz, instance.rotation.w),
        vec4f(linear(instance.color).rgb, select(0.0, 0.5, instance.pattern == OCTANTS)),
    );
}

@fragment
fn rounded(seen: Ball) -> @location(0) vec4f {
    let height_squared = 1.0 - dot(seen.own, seen.own);
    if height_squared < 0.0 {
        discard;
    }
    let normal = seen.sideways + seen.facing * sqrt(height_squared);
    let own = rotate(seen.unturning, normal);
    let color = seen.color.rgb * select(1.0, 1.0 - seen.color.a, own.x * own.y * own.z > 0.0);
    let spot = in_shadow_map(seen.center_and_radius.xyz + normal * seen.center_and_radius.w, normal);
    return shown(color * daylight(normal, sunlit(spot)), 1.0);
}
