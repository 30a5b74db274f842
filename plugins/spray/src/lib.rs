//! The squirt-gun gallery: knock every target off its platform with a jet of water.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

mod drawing;
mod droplet;
mod gallery;
mod gun;
mod meter;
mod pilot;
mod spanish;
mod water;

use forcelab_sdk::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::droplet::Nature;
use crate::gallery::Gallery;
use crate::gun::Gun;
use crate::meter::Meter;
use crate::pilot::Pilot;
use crate::water::Water;

export!(as forcelab_entry_spray; lab: Spray);

/// The label of the water's force on a body in the last step.
const WATER: &str = "water";

/// The lab.
#[derive(Default, Serialize, Deserialize)]
pub struct Spray {
    gallery: Gallery,
    gun: Gun,
    water: Water,
    meter: Meter,
    pilot: Pilot,
}

impl Lab for Spray {
    fn info(&self) -> Info {
        Info::new("spray")
            .title("Squirt-gun gallery")
            .summary("Knock every target off its platform with a jet of water, against the clock.")
            .notes(include_str!("notes.md"))
            .translations("es", spanish::PHRASES)
            .key("hold", "X", "Hold the aim, or let it go")
            .readout("droplets", "")
            .readout("targets_left", "")
            .readout("jet_force", "N")
            .readout("flow_times_speed", "N")
            .readout("won", "yes/no")
            .force(WATER, Depends::NOTHING)
            .force(drawing::JET, Depends::NOTHING)
            .parameters(parameters())
    }

    fn start(&mut self, world: &mut World) -> Result {
        self.gallery = Gallery::build(world);
        self.report(world);
        Ok(())
    }

    fn input(&mut self, world: &mut World, input: Input) -> Result {
        // The mouse must not jog the pilot's arm.
        if !world.params.switch("autoplay") {
            self.gun.answer(input);
        }
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        let nature = Nature::new(world);
        if let Some(input) = self.pilot.play(world, &nature, &self.gallery) {
            self.gun.is_held = false;
            self.gun.answer(input);
        }
        self.gallery.clear_fallen(world);

        // A new generator for each step leaves none to be saved.
        let mut random = Pcg64::seed_from_u64(world.seed.rotate_left(32) ^ world.time.to_bits());
        self.water.dry(world.time + world.dt - world.params.number("lifetime"));
        self.gun.fire(world, &mut random, |droplet| self.water.droplets.push_back(droplet));
        let arrivals = self.water.advance(world, &nature, &mut random);
        self.meter.add(arrivals);
        self.report(world);
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        self.water.push(scene, forces.labelled(WATER));
    }

    fn draw(&self, scene: &Scene, canvas: &mut Canvas) {
        let Spray { gallery, gun, water, meter, pilot } = self;
        drawing::draw(scene, gallery, gun, water, meter, pilot, canvas);
    }

    fn save(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }

    fn restore(&mut self, saved: &[u8]) -> Result {
        *self = postcard::from_bytes(saved)?;
        Ok(())
    }
}

impl Spray {
    fn report(&self, world: &mut World) {
        let flow = world.params.number("rate") * droplet::mass(world.params);
        let reading = self.meter.reading();
        world.set_readout("droplets", self.water.droplets.len() as f64);
        world.set_readout("targets_left", self.gallery.standing.len() as f64);
        world.set_readout("jet_force", reading.force.norm());
        world.set_readout("flow_times_speed", flow * reading.speed);
        world.set_readout("won", self.gallery.won_at.is_some());
    }
}

fn parameters() -> Vec<Parameter> {
    let number = Parameter::number;
    vec![
        Parameter::switch("autoplay", false).help("A pilot plays, by pointing as you would."),
        number("rate", 8000.0, 0.0..=40_000.0).unit("/s").help("How many droplets are born each second."),
        number("speed", 14.0, 2.0..=40.0).unit("m/s").help("Of the water, at the muzzle."),
        number("droplet_mass", 0.04, 0.005..=0.2).unit("g").help("The flow is this times the rate."),
        number("spread", 1.2, 0.0..=10.0)
            .unit("°")
            .help("How far a droplet's velocity may stray from the gun's aim."),
        number("lifetime", 3.0, 0.2..=6.0).unit("s").help("A droplet goes after this long."),
        number("splash_speed", 4.0, 0.0..=50.0)
            .unit("m/s")
            .help("A droplet that meets a surface faster than this splashes. A slower one clings."),
        number("bounce", 0.15, 0.0..=0.5).help("In a splash, the weight of the ideal bounce."),
        number("scatter", 0.12, 0.0..=0.5).help("In a splash, the weight of the randomly tilted normal."),
        number("tip_angle", 60.0, 10.0..=170.0).unit("°").help("A target that has turned this far is down."),
        Parameter::integer("targets", 8, 1..=gallery::PLACES as i32)
            .help("How many targets there are.")
            .restarts(),
        number("target_mass", 0.6, 0.1..=5.0).unit("kg").help("Of each cardboard box.").restarts(),
    ]
}
