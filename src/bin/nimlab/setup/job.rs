//! One piece of the set-up at work: its lock, its log and its line of progress.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::home::{Home, VARIABLE};
use crate::process::could_not_start;

const TICK: Duration = Duration::from_millis(200);

pub struct Job<'a> {
    pub home: &'a Home,
    pub folder: PathBuf,
    title: &'a str,
    lock: File,
    log: PathBuf,
    bar: ProgressBar,
}

pub fn log(home: &Home, name: &str) -> PathBuf {
    home.part("logs").join(name).with_extension("log")
}

impl<'a> Job<'a> {
    /// Waits until no other set-up is at this job.
    pub fn take_turn(
        home: &'a Home,
        name: &str,
        title: &'a str,
        progress: &MultiProgress,
    ) -> Result<Self> {
        let log = log(home, name);
        let open = || {
            fs::create_dir_all(home.part("logs"))?;
            File::options().create(true).read(true).append(true).open(log.with_extension("lock"))
        };
        let lock = open().with_context(|| {
            format!("The set-up cannot write to {}; ask its owner to run `nimlab setup`, or set {VARIABLE} to a folder of your own", home.root().display())
        })?;
        let style = ProgressStyle::with_template("{spinner} {prefix:32} {elapsed:>4}  {wide_msg}")?;
        let bar = progress
            .add(ProgressBar::new_spinner().with_style(style).with_prefix(title.to_string()));
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bar.enable_steady_tick(TICK);
            bar.set_message("waiting for another set-up");
            lock.lock()?;
        }
        Ok(Self { home, folder: home.part(name), title, lock, log, bar })
    }

    /// Does the work, and says how it went.
    pub fn report(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.bar.reset_elapsed();
        self.bar.enable_steady_tick(TICK);
        if self.bar.is_hidden() {
            self.say(&format!("{}: started", self.title));
        }
        let outcome = fs::write(&self.log, "").map_err(Into::into).and_then(|()| work());
        self.bar.finish_and_clear();
        let end = if outcome.is_ok() { "done" } else { "failed" };
        self.say(&format!("{}: {end} after {} s", self.title, self.bar.elapsed().as_secs()));
        outcome
            .with_context(|| format!("{} failed (the log is {})", self.title, self.log.display()))
    }

    pub fn say(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }

    /// Runs a program, with its output in the log and its latest line on the screen. Returns
    /// the lines that are JSON.
    pub fn run(&self, mut command: Command) -> Result<Vec<serde_json::Value>> {
        let ((reader, writer), mut reports) = (std::io::pipe()?, Vec::new());
        let log = File::options().append(true).open(&self.log)?;
        writeln!(&log, "$ {command:?}")?;
        // A program that outlives this one keeps the lock, so the next set-up waits for it.
        command
            .current_dir(self.home.root())
            .stdin(self.lock.try_clone()?)
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let mut child = command.spawn().with_context(|| could_not_start(&command))?;
        drop(command);
        let (mut first_error, mut last) = (None, String::new());
        for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
            if let Ok(report @ serde_json::Value::Object(_)) = serde_json::from_slice(&line) {
                reports.push(report);
                continue;
            }
            let line = String::from_utf8_lossy(&line);
            // On a full disk, the program's own complaint is the one to report.
            let _ = writeln!(&log, "{line}");
            if !line.trim().is_empty() {
                last = line.trim().into();
                self.bar.set_message(last.clone());
                first_error =
                    first_error.or(last.to_lowercase().starts_with("error").then(|| last.clone()));
            }
        }
        if !child.wait()?.success() {
            let cause = first_error
                .filter(|first| *first != last)
                .map(|first| format!("{first} … "))
                .unwrap_or_default();
            bail!("{cause}{last}");
        }
        Ok(reports)
    }
}
