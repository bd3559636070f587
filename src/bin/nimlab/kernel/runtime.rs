//! The crate `nimlab_kernel`, which every cell links to.
//!
//! evcxr passes a cell's output on line by line, in its own time, and calls a panic a success. So
//! the cell tells the front what happened through marks at the ends of lines.

use std::any::Any;
use std::fs::File;
use std::io::{Write, stderr, stdout};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, fmt, panic};

use nimlab::host;

/// The variable that names the kernel's folder.
pub const FOLDER: &str = "NIMLAB_KERNEL_FOLDER";
/// A file there that exists while Stop is pressed.
pub const STOP: &str = "stop";
/// A file there that is locked while the kernel lives.
pub const LOCK: &str = "in-use";
pub const LOOK_FOR_STOP_EVERY: Duration = Duration::from_millis(50);

/// On both streams, around all of a cell's output. The end carries the run's name.
pub const BEGIN: &str = "begin";
pub const END: &str = "end ";
/// The line has no line break of its own.
pub const UNBROKEN: &str = "unbroken";
/// A panic's words, whether or not it is caught later.
pub const CAUSE: &str = "cause ";
pub const FAILED: &str = "failed";
pub const INTERRUPTED: &str = "interrupted";
/// Stands for a line break within a mark.
pub const LINE_BREAK: &str = "\u{2}";

/// evcxr would take minutes to pass on what an endless loop prints in a second.
const MOST_LINES: usize = 100_000;
static LINES: AtomicUsize = AtomicUsize::new(0);

/// What starts a mark. Each kernel has a name of its own, so no user's text can pass for one.
pub fn sign(kernel: &str) -> String {
    format!("\u{1}{kernel} ")
}

fn mark(mut stream: impl Write, kind: &str, words: &str) {
    let sign = sign(&env::var(host::OWN_KERNEL).unwrap_or_default());
    let _ = writeln!(stream, "{sign}{kind}{}", words.replace('\n', LINE_BREAK));
}

fn file(name: &str) -> PathBuf {
    PathBuf::from(env::var_os(FOLDER).unwrap_or_default()).join(name)
}

pub fn stop_is_pressed() -> bool {
    file(STOP).exists()
}

fn kernel_has_gone() -> bool {
    File::open(file(LOCK)).map_or(!file(LOCK).exists(), |lock| lock.try_lock_shared().is_ok())
}

/// Lives for as long as a cell runs.
pub struct Run {
    name: &'static str,
    /// With no destructor of its own, which every cell would have to compile.
    watcher: ManuallyDrop<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Run {
    pub fn begin(name: &'static str) -> Self {
        mark(stdout(), BEGIN, "");
        mark(stderr(), BEGIN, "");
        LINES.store(0, Ordering::Relaxed);
        let cell = thread::current().id();
        panic::set_hook(Box::new(move |panic| {
            let cause = host::panic_message(panic.payload());
            if thread::current().id() == cell {
                mark(stdout(), CAUSE, &host::inert(cause));
            } else {
                let _ = writeln!(stderr(), "A thread stopped: {cause}");
            }
        }));
        host::want_stop(stop_is_pressed());
        let (running, ended) = channel();
        let watch = move || {
            while ended.recv_timeout(LOOK_FOR_STOP_EVERY) == Err(RecvTimeoutError::Timeout) {
                host::want_stop(stop_is_pressed());
                if kernel_has_gone() {
                    std::process::exit(1);
                }
            }
        };
        Self { name, watcher: ManuallyDrop::new(Some((running, thread::spawn(watch)))) }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Some((running, watcher)) = self.watcher.take() {
            drop(running);
            let _ = watcher.join();
        }
        host::want_stop(false);
        return_freed_memory();
        mark(stdout(), END, self.name);
        mark(stderr(), END, self.name);
    }
}

/// glibc keeps small blocks after they are freed, and a search frees up to a gigabyte of them.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        unsafe extern "C" {
            safe fn malloc_trim(padding: usize) -> i32;
        }
        malloc_trim(0);
    }
}

pub fn obey_stop() {
    host::obey_stop();
}

/// Reports the panic that has ended the cell.
pub fn unwound(payload: Box<dyn Any + Send>) {
    mark(stdout(), if payload.is::<host::Interrupted>() { INTERRUPTED } else { FAILED }, "");
}

/// Reports the error that `?` has ended the cell with.
pub fn returned(error: fmt::Arguments) {
    mark(stdout(), CAUSE, &error.to_string());
    mark(stdout(), FAILED, "");
}

/// Stands behind `print!` and its kin.
pub fn say(is_error: bool, text: fmt::Arguments, ending: &str) {
    host::obey_stop();
    let text = format!("{text}{ending}");
    let lines = text.lines().count();
    if LINES.fetch_add(lines, Ordering::Relaxed) + lines > MOST_LINES && !thread::panicking() {
        panic!("A cell can print at most 100,000 lines.");
    }
    let stream: &mut dyn Write = if is_error { &mut stderr().lock() } else { &mut stdout().lock() };
    let _ = stream.write_all(text.as_bytes());
    if !text.ends_with('\n') && !text.contains("EVCXR_") {
        mark(stream, UNBROKEN, "");
    }
}

/// `(&Spare(&x)).spare()` copies `x` if its type allows that.
pub struct Spare<'a, T>(pub &'a T);

impl<T: Clone> Spare<'_, T> {
    pub fn spare(&self) -> Option<T> {
        Some(self.0.clone())
    }
}

/// Method lookup comes here only when the method above does not apply.
pub trait NoSpare<T> {
    fn spare(&self) -> Option<T> {
        None
    }
}

impl<T> NoSpare<T> for Spare<'_, T> {}
