//! Running other programs.

use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

/// What the command prints, if it succeeds.
pub fn ask(command: &mut Command) -> Option<String> {
    let output =
        command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Runs the command to its end, and passes on whether it succeeded.
pub fn finish(command: &mut Command) -> Result<ExitCode> {
    let status = command.status().with_context(|| could_not_start(command))?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Replaces this process by the command where the system can, so that signals reach it directly.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command))
        .with_context(|| could_not_start(command));
    #[cfg(not(unix))]
    finish(command)
}

/// Starts a command that gives way to other work, as do the programs that it starts.
#[allow(clippy::zombie_processes, reason = "it is never waited for, and ends with this process")]
pub fn start_in_background(command: &mut Command) -> Result<()> {
    #[cfg(windows)]
    {
        const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
        std::os::windows::process::CommandExt::creation_flags(command, BELOW_NORMAL_PRIORITY_CLASS);
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let _child = command.stdin(Stdio::null()).spawn().with_context(|| could_not_start(command))?;
    #[cfg(unix)]
    let _ = rustix::process::setpriority_pgrp(Some(rustix::process::Pid::from_child(&_child)), 15);
    Ok(())
}

/// Once the parent has gone, removes the folder and kills this process with all that it started.
/// That needs a process group of its own. Windows has neither that nor a parent to ask after.
pub fn end_with_parent(folder: Option<PathBuf>) {
    #[cfg(not(unix))]
    drop(folder);
    #[cfg(unix)]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        use rustix::process::{Signal, getppid, kill_current_process_group};
        let parent = getppid();
        std::thread::spawn(move || {
            while getppid() == parent {
                std::thread::sleep(std::time::Duration::from_millis(500));
            }
            let _ = folder.map(std::fs::remove_dir_all);
            let _ = kill_current_process_group(Signal::KILL);
        });
    }
}

pub fn could_not_start(command: &Command) -> String {
    format!("Could not start {}", command.get_program().display())
}
