//! Starting a worker.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use forcelab_sim::{Description, Failure, Frame};

use crate::python::Script;
use crate::{Launch, Listing, Log, Reply, Request, Tables, Worker, tables, tables_in};

/// A worker that reads a workbook may use no more memory than this, in MB.
const WORKBOOK_MEGABYTES: u64 = 1000;

/// How to start a worker, and the limits that it runs under.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// The shell's way of starting a worker behind a [`Link`](crate::Link) that keeps to these settings.
    pub connect: fn(&Launcher) -> Result<Worker, Failure>,
    /// The program that a worker runs.
    pub program: PathBuf,
    /// The libraries and the files of Python given with `--plugin`.
    pub plugins: Vec<PathBuf>,
    /// The Python in the page's editor, which is in no file.
    pub script: Option<Arc<Script>>,
    /// How long a worker may take over one answer before it is taken to be stuck.
    pub timeout: Duration,
    /// How much wall time a worker may take over all its answers, if that is limited.
    pub lifetime: Option<Duration>,
    /// How much processor time a worker may use in its whole life, if that is limited.
    pub processor_time: Option<Duration>,
    /// How much memory a worker may use, in MB.
    pub megabytes: u64,
    /// Collects what plugins print.
    pub log: Log,
    /// Whether what plugins print is kept from the terminal.
    pub is_quiet: bool,
}

impl Launcher {
    /// Makes a launcher with no extra plugins, and with limits that no sound lab comes near.
    pub fn new(program: PathBuf, connect: fn(&Launcher) -> Result<Worker, Failure>) -> Launcher {
        Launcher {
            connect,
            program,
            plugins: Vec::new(),
            script: None,
            timeout: Duration::from_secs(20),
            lifetime: None,
            processor_time: None,
            megabytes: 4000,
            log: Log::default(),
            is_quiet: false,
        }
    }

    /// The same launcher for work on the side, whose plugins print neither to the log nor to the terminal.
    pub fn quiet(&self) -> Launcher {
        Launcher { log: Log::default(), is_quiet: true, ..self.clone() }
    }

    /// The same launcher, with a note of what its script has declared in a listing. A worker whose run uses none
    /// of that then needs no Python.
    pub fn knowing(self, listing: &Listing) -> Launcher {
        let known =
            |script: Arc<Script>| Script { declared: listing.declared.clone(), ..Script::clone(&script) };
        Launcher { script: self.script.map(known).map(Arc::new), ..self }
    }

    /// Starts a worker.
    pub fn start(&self) -> Result<Worker, Failure> {
        (self.connect)(self)
    }

    /// Lists what a new worker has.
    pub async fn list(&self) -> Result<Listing, Failure> {
        self.start()?.list().await
    }

    /// Sets a run up in a new worker, and gives its description and its first frame.
    pub async fn try_out(&self, launch: &Launch) -> Result<(Description, Frame), Failure> {
        self.start()?.open(launch).await
    }

    /// Does what [`tables_in`] does, but so that no file can crash the caller or fill its memory.
    pub async fn tables_in(&self, bytes: Vec<u8>) -> Result<Option<Tables>, Failure> {
        if !tables::is_packed(&bytes) {
            return Ok(tables_in(&bytes));
        }
        let megabytes = self.megabytes.min(WORKBOOK_MEGABYTES);
        let bare = Launcher { plugins: Vec::new(), script: None, megabytes, ..self.quiet() };
        match bare.start()?.ask(Request::Tables(bytes)).await {
            Ok(Reply::Tables(tables)) => Ok(tables),
            Err(refusal @ Failure::Input(_)) => Err(refusal),
            _ => Ok(None),
        }
    }
}
