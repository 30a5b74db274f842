//! The real window on a display of its own (Xvfb), worked by real key presses (xdotool).

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::launch::*;

/// Software drawing takes every core, so the windows take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Ends its process when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Running,
    display: String,
    _server: Running,
    folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Starts the program, or skips the test.
    pub fn open(arguments: &str) -> Option<Desktop> {
        Desktop::open_with(arguments, &[])
    }

    /// As `open`, with more variables in the program's environment.
    pub fn open_with(arguments: &str, variables: &[(&str, &str)]) -> Option<Desktop> {
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (Ok(mut server), Ok(_)) =
            (server.spawn().map(Running), Command::new("xdotool").arg("version").output())
        else {
            skip("it needs a display of its own (on Debian: xvfb and xdotool)");
            return None;
        };
        let display =
            format!(":{}", BufReader::new(server.0.stdout.take()?).lines().next().unwrap().unwrap());
        has_adapter().then_some(())?;

        let folder = Folder::new();
        let program = Running(
            folder
                .command(arguments)
                .env("DISPLAY", &display)
                .envs(variables.iter().copied())
                .stdout(Stdio::piped())
                .stderr(std::fs::File::create(folder.path("stderr")).unwrap())
                .spawn()
                .unwrap(),
        );
        let desktop = Desktop { program, display, _server: server, folder, _turn: turn };
        let window = desktop.wait_for("Forcelab");
        desktop.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window} mousemove 1275 400"));
        Some(desktop)
    }

    /// Another command, on the same display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.folder.command(arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_string()
    }

    /// Repeats `action` until the window's title matches `pattern`, and returns the window.
    pub fn repeat_until(&self, pattern: &str, action: impl Fn()) -> String {
        let started = Instant::now();
        loop {
            let window = self.xdotool(&format!("search --onlyvisible --name {pattern}"));
            if !window.is_empty() {
                return window;
            }
            assert!(started.elapsed() < Duration::from_secs(90), "the title never matched {pattern}");
            action();
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn wait_for(&self, pattern: &str) -> String {
        self.repeat_until(pattern, || {})
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.5 click 1 sleep 1"));
    }

    /// Presses keys, and leaves time for each to be answered.
    pub fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| drop(self.xdotool(&format!("key {key} sleep 0.5"))));
    }

    /// Types a word, and Enter.
    pub fn enter(&self, word: &str) {
        self.xdotool(&format!("type {word}"));
        self.xdotool("sleep 0.5 key Return sleep 1");
    }

    /// The text of a file in the program's folder, once it is there.
    pub fn file(&self, name: &str) -> String {
        assert!(
            (0..300).any(|_| self.folder.path(name).exists() || !self.xdotool("sleep 0.1").is_empty()),
            "no {name}"
        );
        self.folder.read(name)
    }

    /// The program's worker processes.
    pub fn workers(&self) -> Vec<String> {
        let is_child = |stat: String| {
            stat.rsplit(") ").next().unwrap().split(' ').nth(1) == Some(&self.program.0.id().to_string())
        };
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let children =
            processes.filter(|entry| std::fs::read_to_string(entry.path().join("stat")).is_ok_and(is_child));
        children.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    /// How many files and pipes the program has open.
    pub fn open_files(&self) -> usize {
        std::fs::read_dir(format!("/proc/{}/fd", self.program.0.id())).unwrap().count()
    }

    /// Presses Q, and returns what the program printed.
    pub fn quit(mut self) -> String {
        self.xdotool("key q");
        let ended = (0..900).find_map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            self.program.0.try_wait().unwrap()
        });
        assert!(ended.is_some_and(|status| status.success()), "{ended:?}: {}", self.folder.read("stderr"));
        let mut printed = String::new();
        self.program.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        printed
    }
}
