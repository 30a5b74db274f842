//! The tables through which a plugin calls the host.
//!
//! SAFETY, for the whole module: each table's `host` points at a reference to a trait object,
//! which outlives the one call that the table is made for and is not otherwise used during it.

use forcelab_sdk::abi::{
    Growing, Opaque, PackedShape, RawBodies, RawJointPlan, RawState, Slice, StepTable, SystemTable, Text,
    WorldTable,
};
use forcelab_sdk::hosting::{Conditions, Section, StepHost, WorldHost};
use forcelab_sdk::{
    Body, BodyId, Contact, Flight, Hit, Hull, JointId, Shape, Step, System, Vec3, Vector, World,
};

/// A reference to a trait object is two words, so it crosses as a pointer to the reference.
fn lend<T: ?Sized>(host: &mut &mut T) -> Opaque {
    std::ptr::from_mut(host).cast()
}

unsafe fn borrow<'a, T: ?Sized>(host: Opaque) -> &'a mut T {
    // SAFETY: see the module's note.
    unsafe { *host.cast::<&mut T>() }
}

pub fn world(world: &mut World) -> WorldTable {
    unsafe extern "C" fn bodies(host: Opaque) -> RawBodies {
        // SAFETY: see the module's note. This one only reads, so it may overlap with others.
        RawBodies::new(unsafe { *host.cast::<&dyn WorldHost>() }.bodies())
    }
    unsafe extern "C" fn bodies_mut(host: Opaque, fixed_too: bool) -> Slice<Body> {
        // SAFETY: see the module's note.
        Slice::new_mut(unsafe { borrow::<dyn WorldHost>(host) }.bodies_mut(fixed_too))
    }
    unsafe extern "C" fn add(host: Opaque, name: Text, body: &Body) -> BodyId {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn WorldHost>(host).add(&name.read(), *body) }
    }
    unsafe extern "C" fn remove(host: Opaque, id: BodyId) -> bool {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn WorldHost>(host).remove(id) }
    }
    unsafe extern "C" fn set_readout(host: Opaque, name: Text, value: f64) -> bool {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn WorldHost>(host).set_readout(&name.read(), value) }
    }
    unsafe extern "C" fn load_scene(host: Opaque, name: Text, ids: &mut Slice<BodyId>) -> bool {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn WorldHost>(host).load_scene(&name.read()) }
            .map(|found| *ids = Slice::new(found))
            .is_some()
    }
    unsafe extern "C" fn text(host: Opaque, name: Text, text: &mut Text) -> bool {
        // SAFETY: see the module's note. This one too only reads.
        unsafe { (*host.cast::<&dyn WorldHost>()).text(&name.read()) }
            .map(|found| *text = found.into())
            .is_some()
    }
    unsafe extern "C" fn peek_scene(host: Opaque, name: Text, bodies: &mut Slice<Body>) -> bool {
        // SAFETY: see the module's note. This one too only reads.
        let found = unsafe { (*host.cast::<&dyn WorldHost>()).peek_scene(&name.read()) };
        found.map(|found| *bodies = Slice::new(found)).is_some()
    }
    unsafe extern "C" fn name_in(host: Opaque, section: Section, index: usize, name: &mut Text) -> bool {
        // SAFETY: see the module's note. This one too only reads.
        let found = unsafe { *host.cast::<&dyn WorldHost>() }.name_in(section, index);
        found.map(|found| *name = found.into()).is_some()
    }
    unsafe extern "C" fn locate(
        host: Opaque,
        section: Section,
        name: Text,
        part: &[usize; 2],
        [cause, remedy]: &[Text; 2],
    ) -> Text {
        // SAFETY: see the module's note.
        unsafe {
            borrow::<dyn WorldHost>(host).locate(
                section,
                &name.read(),
                *part,
                [&cause.read(), &remedy.read()],
            )
        }
        .into()
    }
    unsafe extern "C" fn sweep(host: Opaque, flights: Slice<Flight>) -> Slice<Hit> {
        // SAFETY: see the module's note.
        Slice::new(unsafe { borrow::<dyn WorldHost>(host).sweep(flights.get()) })
    }
    unsafe extern "C" fn add_joint(
        host: Opaque,
        name: Text,
        plan: *const RawJointPlan,
        refusal: &mut Text,
    ) -> JointId {
        // SAFETY: see the module's note.
        let added = unsafe {
            let plan = RawJointPlan::copy_from(plan)
                .ok_or("the joint's plan is missing, or its `size` is too small");
            plan.and_then(|plan| borrow::<dyn WorldHost>(host).add_joint(&name.read(), plan.read()))
        };
        added.map_err(|reason| *refusal = reason.into()).unwrap_or_default()
    }
    unsafe extern "C" fn remove_joint(host: Opaque, id: JointId) -> bool {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn WorldHost>(host).remove_joint(id) }
    }
    unsafe extern "C" fn find_joint(host: Opaque, name: Text) -> JointId {
        // SAFETY: see the module's note. This one too only reads.
        unsafe { (*host.cast::<&dyn WorldHost>()).find_joint(&name.read()) }.unwrap_or_default()
    }
    unsafe extern "C" fn hull(points: Slice<Vec3>, shape: &mut PackedShape, center: &mut Vec3) -> bool {
        // SAFETY: see the module's note.
        let made = Hull::new(unsafe { points.get() });
        made.map(|hull| (*shape, *center) = (Shape::Hull(hull).into(), hull.center())).is_ok()
    }
    let World { time, dt, seed, gravity, drag, .. } = *world;
    let (size, host) = (size_of::<WorldTable>(), lend(&mut world.host));
    WorldTable {
        size,
        host,
        conditions: Conditions { time, dt, seed, gravity, drag },
        bodies,
        bodies_mut,
        add,
        remove,
        set_readout,
        load_scene,
        text,
        peek_scene,
        name_in,
        locate,
        sweep,
        add_joint: Some(add_joint),
        remove_joint: Some(remove_joint),
        find_joint: Some(find_joint),
        hull: Some(hull),
    }
}

pub fn system(system: &mut &mut System) -> SystemTable {
    unsafe extern "C" fn acceleration(host: Opaque, t: f64, x: Slice<f64>, v: Slice<f64>, a: Slice<f64>) {
        // SAFETY: see the module's note.
        unsafe {
            let (x, v) = (Vector::from_column_slice(x.get()), Vector::from_column_slice(v.get()));
            a.get_mut().copy_from_slice(borrow::<System>(host).acceleration(t, &x, &v).as_slice());
        }
    }
    unsafe extern "C" fn kick(host: Opaque, state: &mut RawState, h: f64) {
        // SAFETY: see the module's note.
        unsafe { state.edit(|state| borrow::<System>(host).kick(state, h)) }
    }
    unsafe extern "C" fn drift(host: Opaque, state: &mut RawState, h: f64) {
        // SAFETY: see the module's note.
        unsafe { state.edit(|state| borrow::<System>(host).drift(state, h)) }
    }
    SystemTable { size: size_of::<SystemTable>(), host: lend(system), acceleration, kick, drift }
}

pub fn step(step: &mut Step) -> StepTable {
    unsafe extern "C" fn forces(host: Opaque, time: f64, bodies: Slice<Body>, totals: Slice<Vec3>) {
        // SAFETY: see the module's note.
        unsafe { loads(host, time, bodies, totals, Slice::default()) }
    }
    unsafe extern "C" fn loads(
        host: Opaque,
        time: f64,
        bodies: Slice<Body>,
        forces: Slice<Vec3>,
        torques: Slice<Vec3>,
    ) {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn StepHost>(host).loads(time, bodies.get(), forces.get_mut(), torques.get_mut()) }
    }
    unsafe extern "C" fn drive(host: Opaque, time: f64, bodies: Slice<Body>) {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn StepHost>(host).drive(time, bodies.get_mut()) }
    }
    unsafe extern "C" fn motor(host: Opaque, joint: usize, time: f64, rates: &mut [f64; 2]) {
        // SAFETY: see the module's note.
        *rates = unsafe { borrow::<dyn StepHost>(host) }.motor(joint, time);
    }
    unsafe extern "C" fn curve(host: Opaque, joint: usize, s: f64, point: &mut [Vec3; 3]) {
        // SAFETY: see the module's note.
        *point = unsafe { borrow::<dyn StepHost>(host) }.curve(joint, s);
    }
    unsafe extern "C" fn report(host: Opaque, contacts: Slice<Contact>) {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn StepHost>(host).report(contacts.get()) }
    }
    unsafe extern "C" fn warn(host: Opaque, message: Text) {
        // SAFETY: see the module's note.
        unsafe { borrow::<dyn StepHost>(host).warn(&message.read()) }
    }
    StepTable {
        size: size_of::<StepTable>(),
        host: lend(&mut step.host),
        time: step.time,
        dt: step.dt,
        bodies: Slice::new_mut(step.bodies),
        moving: step.moving,
        joints: Slice::new_mut(step.joints),
        depends: step.depends,
        layout_revision: step.layout_revision,
        force_revision: step.force_revision,
        forces,
        report,
        warn,
        mountings: Slice::new_mut(step.mountings),
        loads: Some(loads),
        drive: Some(drive),
        motor: Some(motor),
        curve: Some(curve),
    }
}
