//! The plugin's side of the ABI: it fills in the tables from a safe trait.
//!
//! SAFETY, for the whole module: the host keeps the rules in [`abi`](super). So an [`Opaque`]
//! that it passes came from `create::<T>` with the same `T`, no two calls on one instance
//! overlap, and every slice is valid during the call.

mod callbacks;
mod description;
mod guard;

use std::ptr::null;

use self::callbacks::{Host, HostSystem};
use self::description::Description;
use self::guard::guard;
use super::*;
use crate::canvas::Mark;
use crate::{
    Backend, Canvas, Force, Forces, Info, Integrator, Lab, Params, Result, Scene, Step, Vec3, World,
};

/// The author's value, and the storage behind whatever is returned to the host.
struct Instance<T: ?Sized> {
    description: Description,
    params: Params,
    canvas: Canvas,
    saved: Vec<u8>,
    plugin: Box<T>,
}

impl Entry {
    /// Called by [`export!`](crate::export).
    pub const fn new(plugins: &'static [*const Plugin]) -> Entry {
        Entry { version: VERSION, size: size_of::<Entry>(), plugins: Slice::new(plugins) }
    }
}

/// Defines `Plugin::$kind`, which makes instances of `dyn $trait` and has the given tables.
macro_rules! kind {
    ($kind:ident: $trait:ident, $($field:ident = $table:expr),+) => {
        /// Called by [`export!`](crate::export).
        pub const fn $kind<T: $trait + Default + 'static>() -> Plugin {
            extern "C" fn new<T: $trait + Default + 'static>(
                instance: &mut Opaque,
                info: &mut *const RawInfo,
            ) -> Outcome {
                create::<dyn $trait>(|| Box::new(T::default()), |plugin| plugin.info(), instance, info)
            }
            Plugin { $($field: &$table,)+ ..Plugin::bare::<dyn $trait>(new::<T>) }
        }
    };
}

impl Plugin {
    kind!(lab: Lab, lab = LAB, force = LAB_FORCES);
    kind!(force: Force, force = FORCE);
    kind!(integrator: Integrator, integrator = INTEGRATOR);
    kind!(backend: Backend, backend = BACKEND);

    const fn bare<T: ?Sized>(create: extern "C" fn(&mut Opaque, &mut *const RawInfo) -> Outcome) -> Plugin {
        Plugin {
            size: size_of::<Plugin>(),
            create,
            destroy: destroy::<T>,
            set_params: set_params::<T>,
            lab: null(),
            force: null(),
            integrator: null(),
            backend: null(),
        }
    }
}

const LAB: LabTable = LabTable { size: size_of::<LabTable>(), start, input, update, draw, save, restore };
const LAB_FORCES: ForceTable = force_table::<dyn Lab>();
const FORCE: ForceTable = force_table::<dyn Force>();
const INTEGRATOR: IntegratorTable = IntegratorTable { size: size_of::<IntegratorTable>(), step: integrate };
const BACKEND: BackendTable = BackendTable { size: size_of::<BackendTable>(), step };

/// Runs `call` on an instance, catching its error or panic.
#[inline]
unsafe fn with<T: ?Sized>(instance: Opaque, call: impl FnOnce(&mut Instance<T>) -> Result) -> Outcome {
    // SAFETY: see the module's note.
    guard(|| call(unsafe { &mut *instance.cast::<Instance<T>>() }))
}

/// Our copy of a struct that the host has passed.
#[inline]
unsafe fn given<T: Growing>(theirs: *const T) -> Result<T> {
    // SAFETY: see the module's note.
    unsafe { T::copy_from(theirs) }
        .ok_or_else(|| "the host passed a table that is missing or too short".into())
}

fn create<T: ?Sized>(
    new: fn() -> Box<T>,
    describe: fn(&T) -> Info,
    instance: &mut Opaque,
    info: &mut *const RawInfo,
) -> Outcome {
    guard(|| {
        let plugin = new();
        let description = Description::new(describe(&plugin));
        *info = description.raw();
        let (params, canvas, saved) = Default::default();
        *instance = Box::into_raw(Box::new(Instance { description, params, canvas, saved, plugin })).cast();
        Ok(())
    })
}

unsafe extern "C" fn destroy<T: ?Sized>(instance: Opaque) {
    // A panic while dropping has no one left to be told.
    let _ = guard(|| {
        // SAFETY: `create` made this box, and the host never uses it again.
        drop(unsafe { Box::from_raw(instance.cast::<Instance<T>>()) });
        Ok(())
    });
}

unsafe extern "C" fn set_params<T: ?Sized>(instance: Opaque, values: Slice<RawValue>) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<T>(instance, |this| {
            this.params = values.get().iter().map(|value| value.read()).collect();
            Ok(())
        })
    }
}

unsafe fn with_world(
    instance: Opaque,
    table: *const WorldTable,
    call: impl FnOnce(&mut dyn Lab, &mut World) -> Result,
) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<dyn Lab>(instance, |this| {
            let table = given(table)?;
            call(&mut *this.plugin, &mut World::new(table.conditions, &this.params, &mut Host(&table)))
        })
    }
}

unsafe extern "C" fn start(instance: Opaque, world: *const WorldTable) -> Outcome {
    // SAFETY: see the module's note.
    unsafe { with_world(instance, world, |lab, world| lab.start(world)) }
}

unsafe extern "C" fn input(instance: Opaque, world: *const WorldTable, input: *const RawInput) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with_world(instance, world, |lab, world| {
            let input = given(input)?;
            let name = input.name.read();
            input.read(&name).map_or(Ok(()), |input| lab.input(world, input))
        })
    }
}

unsafe extern "C" fn update(instance: Opaque, world: *const WorldTable) -> Outcome {
    // SAFETY: see the module's note.
    unsafe { with_world(instance, world, |lab, world| lab.update(world)) }
}

unsafe extern "C" fn draw(
    instance: Opaque,
    scene: *const RawScene,
    marks: &mut Slice<Mark>,
    text: &mut Text,
) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<dyn Lab>(instance, |this| {
            let scene = given(scene)?;
            this.canvas = Canvas::default();
            this.plugin.draw(&Scene::new(scene.time, &this.params, scene.bodies.get()), &mut this.canvas);
            (*marks, *text) = (Slice::new(&this.canvas.marks), (&this.canvas.text).into());
            Ok(())
        })
    }
}

unsafe extern "C" fn save(instance: Opaque, bytes: &mut Slice<u8>) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<dyn Lab>(instance, |this| {
            this.saved = this.plugin.save().ok_or("this lab saves nothing")?;
            *bytes = Slice::new(&this.saved);
            Ok(())
        })
    }
}

unsafe extern "C" fn restore(instance: Opaque, bytes: Slice<u8>) -> Outcome {
    // SAFETY: see the module's note.
    unsafe { with::<dyn Lab>(instance, |this| this.plugin.restore(bytes.get())) }
}

/// What labs and force plugins have in common.
trait Law {
    fn apply(&self, scene: &Scene, forces: &mut Forces);
    fn energy(&self, scene: &Scene) -> f64;
}

macro_rules! law {
    ($trait:ident) => {
        impl Law for dyn $trait {
            fn apply(&self, scene: &Scene, forces: &mut Forces) {
                self.forces(scene, forces);
            }

            fn energy(&self, scene: &Scene) -> f64 {
                self.potential(scene)
            }
        }
    };
}

law!(Lab);
law!(Force);

const fn force_table<T: Law + ?Sized>() -> ForceTable {
    ForceTable { size: size_of::<ForceTable>(), forces: forces::<T>, potential: potential::<T> }
}

unsafe extern "C" fn forces<T: Law + ?Sized>(
    instance: Opaque,
    scene: *const RawScene,
    values: Slice<Vec3>,
) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<T>(instance, |this| {
            let scene = given(scene)?;
            let scene = Scene::new(scene.time, &this.params, scene.bodies.get());
            this.plugin.apply(&scene, &mut Forces::new(&this.description.info.forces, values.get_mut()));
            Ok(())
        })
    }
}

unsafe extern "C" fn potential<T: Law + ?Sized>(
    instance: Opaque,
    scene: *const RawScene,
    energy: &mut f64,
) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<T>(instance, |this| {
            let scene = given(scene)?;
            *energy = this.plugin.energy(&Scene::new(scene.time, &this.params, scene.bodies.get()));
            Ok(())
        })
    }
}

unsafe extern "C" fn integrate(
    instance: Opaque,
    table: *const SystemTable,
    state: &mut RawState,
    dt: f64,
) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<dyn Integrator>(instance, |this| {
            let mut system = HostSystem { table: &given(table)?, coordinates: state.x.len };
            this.plugin.configure(&this.params);
            state.edit(|state| this.plugin.step(&mut system, state, dt));
            Ok(())
        })
    }
}

unsafe extern "C" fn step(instance: Opaque, table: *const StepTable) -> Outcome {
    // SAFETY: see the module's note.
    unsafe {
        with::<dyn Backend>(instance, |this| {
            let table = given(table)?;
            this.plugin.step(&mut Step {
                time: table.time,
                dt: table.dt,
                params: &this.params,
                bodies: table.bodies.get_mut(),
                moving: table.moving,
                joints: table.joints.get_mut(),
                mountings: table.mountings.get_mut(),
                depends: table.depends,
                layout_revision: table.layout_revision,
                force_revision: table.force_revision,
                host: &mut Host(&table),
            })
        })
    }
}
