//! `forcelab share`: a lab as one web page that runs offline.

use forcelab_host::{Draft, read_site};
use forcelab_presenter::playback::Setup;
use forcelab_presenter::sharing::{link_to, offline_file, read_link};
use forcelab_session::Launcher;
use forcelab_sim::{Description, Failure};
use forcelab_wording::problem;
use pollster::FutureExt;

use crate::arguments::Share;
use crate::overwriting::Outputs;

pub fn share(
    launcher: &Launcher,
    Share { lab, output, practice }: &Share,
    outputs: &Outputs,
) -> Result<(), Failure> {
    if lab.pupil.is_some() {
        return Err(Failure::Input(problem!(share_has_no_pupil)));
    }
    let mut setup = Setup { launch: lab.launch_for_any(launcher)?, compared: Vec::new() };
    setup.choose(lab.solver.clone());
    let (link, description) = tried_link(launcher, &setup, *practice)?;
    outputs.spare_files_of(&setup.launch.lab, &description)?;
    let site = read_site()?;
    let read = async |name: &str| site.get(name).cloned().ok_or(problem!(offline_page_damaged));
    Draft::new(output)?.finish(offline_file(&link, read).block_on()?.as_bytes())
}

/// The link to a lab, and what the lab says of itself. A lab that a browser could not run is refused.
pub fn tried_link(
    launcher: &Launcher,
    setup: &Setup,
    practice: bool,
) -> Result<(String, Description), Failure> {
    let (lab, frame) = launcher.try_out(&setup.launch).block_on()?;
    let listing = launcher.list().block_on()?;
    let solvers = setup.compared.iter().chain(&lab.compare).map(|solver| &solver.name);
    if let Some(name) =
        lab.plugins.iter().chain(solvers).chain([&frame.solver]).find(|it| listing.is_users(it))
    {
        return Err(problem!(plugin_cannot_be_shared, name).into());
    }
    for solver in &setup.compared {
        launcher.try_out(&setup.launch.on(solver)).block_on()?;
    }
    let link = link_to(setup, &lab, practice)?;
    read_link(&link)?;
    Ok((link, lab))
}
