//! The layouts that built plugins rely on, in bytes. If this does not compile, they would break.
//!
//! No offset here may ever change. A struct that starts with its `size` may grow at its end, and then
//! its size here grows with it.

use std::mem::offset_of;

use super::*;
use crate::hosting::{Conditions, Edge, Face, Mark};
use crate::hull::HullData;
use crate::{Body, Contact, Drag, Flight, Hit, Joint, Look, Mounting};

macro_rules! pin {
    ($($name:ty = $size:literal { $($field:ident $offset:literal),+ })+) => {$(
        const _: () = assert!(size_of::<$name>() == $size);
        $(const _: () = assert!(offset_of!($name, $field) == $offset);)+
    )+};
}

pin! {
    Text = 16 { start 0, len 8 }
    Outcome = 24 { status 0, message 8 }
    Look = 8 { color 0, pattern 4 }
    Body = 264 {
        position 0, rotation 24, velocity 56, spin 80, mass 104, charge 112, inertia_factor 120,
        material 128, look 176, id 184, fixed 192
    }
    Joint = 176 { kind 0, between 8, length 24, over 32, impulses 80, pulls 128 }
    Mounting = 368 {
        anchors 0, frames 48, limits 112, friction 128, radius 136, has_motor 144, is_one_sided 145, is_broken 146,
        coordinate 152, angular_impulses 160, torques 208, friction_impulse 256, friction_force 280
    }
    HullData = 184 {
        points 0, center 16, vertices 40, faces 56, edges 72, volume 88, spread 96, inner_radius 168, outer_radius 176
    }
    Face = 40 { normal 0 }
    Edge = 4 { ends 0, faces 2 }
    Contact = 128 {
        between 0, point 16, normal 40, depth 64, normal_impulse 72, friction_impulse 96, impacts 120
    }
    Drag = 16 { linear 0, quadratic 8 }
    Conditions = 64 { time 0, dt 8, seed 16, gravity 24, drag 48 }
    Flight = 64 { from 0, to 24, times 48 }
    Hit = 96 { flight 0, body 8, time 16, point 24, normal 48, velocity 72 }
    Mark = 104 { kind 0, color 4, at 8, vector 32, rotation 56, size 88, text 96 }
    RawBodies = 40 { all 0, moving 16, slots 24 }
    RawForceLabel = 24 { name 0, depends 16 }
    RawValue = 48 { name 0, is_text 16, number 24, text 32 }
    RawParameter = 120 { value 0, kind 48, restarts 52, range 56, choices 72, unit 88, help 104 }
    RawState = 40 { t 0, x 8, v 24 }

    Entry = 32 { version 0, size 8, plugins 16 }
    Plugin = 64 { size 0, create 8, destroy 16, set_params 24, lab 32, force 40, integrator 48, backend 56 }
    LabTable = 56 { size 0, start 8, input 16, update 24, draw 32, save 40, restore 48 }
    ForceTable = 24 { size 0, forces 8, potential 16 }
    IntegratorTable = 16 { size 0, step 8 }
    BackendTable = 16 { size 0, step 8 }
    RawInfo = 168 {
        size 0, name 8, title 24, summary 40, notes 56, parameters 72, keys 88, readouts 104, forces 120,
        supports 136, without_solver 144, translations 152
    }
    RawScene = 56 { size 0, time 8, bodies 16 }
    RawInput = 88 { size 0, kind 8, name 16, vectors 32, body 80 }
    RawJointPlan = 208 {
        size 0, kind 8, has_at 12, has_limits 13, has_motor 14, is_one_sided 15, between 16, at 32, axis 80, over 104,
        length 152, limits 160, friction 176, motor 184, through 192
    }
    WorldTable = 200 {
        size 0, host 8, conditions 16, bodies 80, bodies_mut 88, add 96, remove 104, set_readout 112,
        load_scene 120, text 128, peek_scene 136, name_in 144, locate 152, sweep 160, add_joint 168,
        remove_joint 176, find_joint 184, hull 192
    }
    SystemTable = 40 { size 0, host 8, acceleration 16, kick 24, drift 32 }
    StepTable = 168 {
        size 0, host 8, time 16, dt 24, bodies 32, moving 48, joints 56, depends 72, layout_revision 80,
        force_revision 88, forces 96, report 104, warn 112, mountings 120, loads 136, drive 144, motor 152,
        curve 160
    }
}
