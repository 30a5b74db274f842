//! All that differs between operating systems.

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use forcelab_session::Death;
use forcelab_wording::{Message, message};

/// Whether Gradescope's machines could run this very program.
pub const RUNS_ON_GRADESCOPE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

/// Whether the keyboard has a Command key, which does what Ctrl does elsewhere.
pub const HAS_COMMAND_KEY: bool = cfg!(target_os = "macos");

/// The points to scroll for each unit that the window reports, on a screen of this `scale`. A Mac
/// reports pixels, and other systems ten for each notch of the wheel.
pub fn scroll_factor(scale: f64) -> f32 {
    if cfg!(target_os = "macos") { scale.recip() as f32 } else { 4.0 }
}

/// On a Mac a window comes with a menu whose Quit ends the process at once, with no question about
/// unsaved work. Without it, Command+Q reaches the window.
pub fn remove_default_menu() {
    #[cfg(target_os = "macos")]
    if let Some(main_thread) = objc2::MainThreadMarker::new() {
        objc2_app_kit::NSApplication::sharedApplication(main_thread).setMainMenu(None);
    }
}

/// The folders in which this system keeps a user's data and cache for Forcelab.
pub fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "forcelab")
}

/// The remedy when Rust finds no linker.
pub fn get_a_linker() -> Message {
    if cfg!(windows) {
        message!(linker_on_windows)
    } else if cfg!(target_os = "macos") {
        message!(linker_on_macos)
    } else {
        message!(linker_on_linux)
    }
}

/// The remedy when there is no Python.
pub fn get_python() -> Message {
    if cfg!(any(windows, target_os = "macos")) {
        message!(python_from_its_site)
    } else {
        message!(python_on_linux)
    }
}

/// Takes standard input and output for private use. Afterwards, to all other code in this
/// process, standard output is standard error and standard input is empty.
#[cfg(unix)]
pub fn take_standard_pipes() -> io::Result<(File, File)> {
    use std::os::fd::{AsFd, AsRawFd};

    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    let null = File::open("/dev/null")?;
    // SAFETY: all four descriptors are open, and the standard ones stay so.
    if unsafe { libc::dup2(null.as_raw_fd(), 0) < 0 || libc::dup2(2, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    Ok((input.into(), output.into()))
}

/// As on Unix. Windows has two sets of streams: Rust uses the handles, and C the descriptors.
#[cfg(windows)]
pub fn take_standard_pipes() -> io::Result<(File, File)> {
    use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};

    use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

    let input = io::stdin().as_handle().try_clone_to_owned()?;
    let output = io::stdout().as_handle().try_clone_to_owned()?;
    let null = File::open("NUL")?.into_raw_handle();
    // SAFETY: every handle is open, and `null` is never closed.
    let done = unsafe {
        libc::dup2(libc::open_osfhandle(null as isize, libc::O_RDONLY), 0) >= 0
            && libc::dup2(2, 1) >= 0
            && SetStdHandle(STD_INPUT_HANDLE, null) != 0
            && SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) != 0
    };
    if done { Ok((input.into(), output.into())) } else { Err(io::Error::last_os_error()) }
}

/// Linux's graphics drivers probe for Wayland, which prints errors if `XDG_RUNTIME_DIR` is not
/// set, as on a server. This points it at a folder where they will quietly find nothing. It also
/// sets how many `threads` a simulation may use, here and in every worker.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn prepare_environment(threads: Option<std::num::NonZeroUsize>) {
    if let Some(threads) = threads {
        let cores = std::thread::available_parallelism().unwrap_or(threads);
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("RAYON_NUM_THREADS", threads.min(cores).to_string()) };
    }
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/dev/null") };
    }
}

/// Lets a pipe hold a whole frame, where the system allows that, so that its writer seldom waits.
pub fn widen(_pipe: &std::process::ChildStdout) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and a refusal leaves it as it was.
    unsafe {
        libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(_pipe), libc::F_SETPIPE_SZ, 1 << 20);
    }
}

/// The memory that this process holds, or 0 if the system does not say.
pub fn megabytes_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |used| used.physical_mem as u64 / 1_000_000)
}

/// On Linux, refuses a program memory past a bound. It is for programs that cannot watch their own.
pub fn limit_memory(_command: &mut Command, _megabytes: u64) {
    #[cfg(target_os = "linux")]
    {
        let bytes = _megabytes as libc::rlim_t * 1_000_000;
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
        // SAFETY: `setrlimit` neither allocates nor locks. It fails only if a tighter limit holds already.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(_command, move || {
                libc::setrlimit(libc::RLIMIT_DATA, &limit);
                Ok(())
            });
        }
    }
}

/// The processor time that this process has used, in all its threads.
#[cfg(unix)]
pub fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `time`, which stays zero if it fails.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// As on Unix. Windows counts the kernel's share and the program's apart, in units of 100 ns.
#[cfg(windows)]
pub fn processor_time() -> Duration {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

    let [mut started, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: it only writes to the four times, which stay zero if it fails.
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut started, &mut ended, &mut kernel, &mut user) };
    let units = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (units(kernel) + units(user)))
}

/// On Unix, has the system end a program after so much processor time. It is for programs that cannot
/// watch their own.
pub fn limit_processor_time(_command: &mut Command, _seconds: u64) {
    #[cfg(unix)]
    {
        // The first limit sends a signal that tells the cause, and the second one that cannot be caught.
        let limit =
            libc::rlimit { rlim_cur: _seconds as libc::rlim_t, rlim_max: _seconds as libc::rlim_t + 5 };
        // SAFETY: `setrlimit` neither allocates nor locks. It fails only if a tighter limit holds already.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(_command, move || {
                libc::setrlimit(libc::RLIMIT_CPU, &limit);
                Ok(())
            });
        }
    }
}

/// What ended a process, as far as that decides who is at fault.
pub fn death_of(status: ExitStatus) -> Death {
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        Some(libc::SIGXCPU) => return Death::OutOfTime,
        Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP | libc::SIGINT | libc::SIGXFSZ) => {
            return Death::Killed;
        }
        Some(_) => return Death::Crash,
        None => {}
    }
    // Windows gives a crash a status with its top bit set.
    if status.code().is_some_and(i32::is_negative) { Death::Crash } else { Death::Exit }
}

/// Makes a process the head of a family of its own, which [`end_family`] can end.
pub fn head_a_family(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// Ends a process that was started with [`head_a_family`], and every process that it has started.
pub fn end_family(child: &mut Child) {
    end_family_of(child.id());
    // Both fail only if it is gone already.
    let _ = child.kill();
    let _ = child.wait();
}

/// Ends the family of the process with this id, which may be the present process.
pub fn end_family_of(head: u32) {
    #[cfg(unix)]
    // SAFETY: it only sends a signal. If `head` heads no group, there is none to get it.
    let _ = unsafe { libc::killpg(head.cast_signed(), libc::SIGKILL) };
    #[cfg(windows)]
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &head.to_string()]).output();
}

/// The system that a library is for, by its first bytes, if it is not this one.
pub fn other_system(start: &[u8]) -> Option<&'static str> {
    let (system, is_ours) = match start {
        [0x7f, b'E', b'L', b'F', ..] => ("Linux", cfg!(all(unix, not(target_os = "macos")))),
        [b'M', b'Z', ..] => ("Windows", cfg!(windows)),
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => ("macOS", cfg!(target_os = "macos")),
        _ => return None,
    };
    (!is_ours).then_some(system)
}

/// Why a process ended, in words.
pub fn cause_of_death(status: ExitStatus) -> Message {
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        Some(libc::SIGSEGV | libc::SIGBUS) => return message!(death_by_segfault),
        Some(libc::SIGABRT) => return message!(death_by_abort),
        Some(libc::SIGKILL) => return message!(death_by_kill),
        Some(_) => return message!(death_by_signal, status = status.to_string()),
        None => {}
    }
    #[cfg(windows)]
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_0005) => return message!(death_by_segfault),
        Some(0xC000_00FD) => return message!(death_by_overflow),
        Some(0xC000_0409) => return message!(death_by_abort),
        _ => {}
    }
    message!(death_by_exit, status = status.to_string())
}

/// Keeps trying for a second. It is for what follows the end of a process.
pub fn within_a_second<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..200).find_map(|_| {
        attempt().or_else(|| {
            std::thread::sleep(Duration::from_millis(5));
            None
        })
    })
}
