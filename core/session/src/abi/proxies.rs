//! The four plugin traits, each passed on through a plugin's table.

use forcelab_sdk::abi::{
    BackendTable, ForceTable, IntegratorTable, LabTable, RawBodies, RawInput, RawScene, RawState, Slice,
};
use forcelab_sdk::prelude::*;

use super::callbacks;
use super::instance::Instance;

pub struct Proxy<Table> {
    pub instance: Instance,
    pub table: Table,
}

fn raw_scene(scene: &Scene) -> RawScene {
    RawScene { size: size_of::<RawScene>(), time: scene.time, bodies: RawBodies::new(scene.bodies()) }
}

fn forces(instance: &Instance, table: &ForceTable, scene: &Scene, forces: &mut Forces) {
    // SAFETY: see the note in `abi`.
    let call = |handle| unsafe { (table.forces)(handle, &raw_scene(scene), Slice::new_mut(forces.values)) };
    instance.insist(instance.call_with(scene.params, "forces", call));
}

fn potential(instance: &Instance, table: &ForceTable, scene: &Scene) -> f64 {
    let mut energy = 0.0;
    // SAFETY: see the note in `abi`.
    let call = |handle| unsafe { (table.potential)(handle, &raw_scene(scene), &mut energy) };
    instance.insist(instance.call_with(scene.params, "potential", call));
    energy
}

impl Lab for Proxy<(LabTable, ForceTable)> {
    fn info(&self) -> Info {
        self.instance.info.clone()
    }

    fn start(&mut self, world: &mut World) -> Result {
        // SAFETY: see the note in `abi`.
        self.instance.call_with(world.params, "start", |handle| unsafe {
            (self.table.0.start)(handle, &callbacks::world(world))
        })
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        let input = RawInput::new(input);
        // SAFETY: see the note in `abi`.
        self.instance.call_with(world.params, "input", |handle| unsafe {
            (self.table.0.input)(handle, &callbacks::world(world), &input)
        })
    }

    fn update(&mut self, world: &mut World) -> Result {
        // SAFETY: see the note in `abi`.
        self.instance.call_with(world.params, "update", |handle| unsafe {
            (self.table.0.update)(handle, &callbacks::world(world))
        })
    }

    fn forces(&self, scene: &Scene, out: &mut Forces) {
        forces(&self.instance, &self.table.1, scene, out);
    }

    fn potential(&self, scene: &Scene) -> f64 {
        potential(&self.instance, &self.table.1, scene)
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        let (mut marks, mut text) = Default::default();
        // SAFETY: see the note in `abi`.
        let call = |handle| unsafe { (self.table.0.draw)(handle, &raw_scene(scene), &mut marks, &mut text) };
        self.instance.insist(self.instance.call_with(scene.params, "draw", call));
        // SAFETY: there has been no call since; after a failure both are still empty.
        (canvas.marks, canvas.text) = unsafe { (marks.get().to_vec(), text.read()) };
    }

    fn save(&self) -> Option<Vec<u8>> {
        let mut bytes = Slice::default();
        // SAFETY: see the note in `abi`.
        unsafe {
            self.instance.call("save", |handle| (self.table.0.save)(handle, &mut bytes)).ok()?;
            Some(bytes.get().to_vec())
        }
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        // SAFETY: see the note in `abi`.
        self.instance.call("restore", |handle| unsafe { (self.table.0.restore)(handle, Slice::new(saved)) })
    }
}

impl Force for Proxy<ForceTable> {
    fn info(&self) -> Info {
        self.instance.info.clone()
    }

    fn forces(&self, scene: &Scene, out: &mut Forces) {
        forces(&self.instance, &self.table, scene, out);
    }

    fn potential(&self, scene: &Scene) -> f64 {
        potential(&self.instance, &self.table, scene)
    }
}

impl Integrator for Proxy<IntegratorTable> {
    fn info(&self) -> Info {
        self.instance.info.clone()
    }

    /// Sends the parameters. The plugin's side of the ABI gives them to the integrator before each step.
    fn configure(&mut self, params: &Params) {
        self.instance.insist(self.instance.set_params(params));
    }

    fn step(&self, mut system: &mut System, state: &mut State, dt: f64) {
        let system = callbacks::system(&mut system);
        // SAFETY: see the note in `abi`.
        let call =
            |handle| RawState::lend(state, |state| unsafe { (self.table.step)(handle, &system, state, dt) });
        self.instance.insist(self.instance.call("step", call));
    }
}

impl Backend for Proxy<BackendTable> {
    fn info(&self) -> Info {
        self.instance.info.clone()
    }

    fn step(&mut self, step: &mut Step) -> Result {
        // SAFETY: see the note in `abi`.
        self.instance.call_with(step.params, "step", |handle| unsafe {
            (self.table.step)(handle, &callbacks::step(step))
        })
    }
}
