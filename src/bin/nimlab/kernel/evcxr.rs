//! A running evcxr_jupyter, with the front as its only client.

use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, future};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tokio::time::{Instant, interval, sleep, timeout};
use zeromq::{DealerSocket, Socket, SocketOptions, SubSocket};

use super::generated::Generated;
use super::runtime::{STOP, sign};
use super::transcript::Transcript;
use super::wire::{Channel, Connection, Message, Reader, Receiver, fresh_id, post};
use super::workshop::{STARTING, Workshop};
use crate::process::could_not_start;

const SOCKETS: [&str; 5] = ["hb", "shell", "control", "stdin", "iopub"];
/// Output goes out in batches, since Jupyter drops what comes in too many messages.
const TICK: Duration = Duration::from_millis(50);
/// How long a cell has after Stop to end by itself. The library needs a small part of this.
const GRACE: Duration = Duration::from_secs(2);
/// How long evcxr may be silent when it owes us only the rest of a finished cell.
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_START: Duration = Duration::from_secs(180);

/// How a cell ended.
pub enum Ending {
    /// With these results.
    Finished(Vec<Value>),
    /// By a panic or `?`.
    Stopped(String),
    /// By Stop, in good order.
    Interrupted,
    /// By Stop, with the process that holds the variables.
    Killed,
    /// That process died, in this way.
    Crashed(String),
    /// evcxr did not run it, for these reasons.
    Rejected(Vec<String>),
}

pub struct Ran {
    pub ending: Ending,
    /// The program that was compiled for the cell, if any.
    pub program: Option<Generated>,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Process {
    fn check(&mut self) -> Result<()> {
        match self.0.try_wait()? {
            Some(status) => bail!("evcxr ended ({status})"),
            None => Ok(()),
        }
    }
}

pub struct Evcxr {
    process: Process,
    pub workshop: Arc<Workshop>,
    shell: Channel,
    control: Channel,
    input: Channel,
    news: Receiver,
    last_run: Option<String>,
    was_killed: bool,
}

impl Evcxr {
    pub async fn start(workshop: Arc<Workshop>) -> Result<Self> {
        // evcxr cannot choose its own ports, and another program may take one before it does.
        match Self::start_once(workshop.clone()).await {
            Ok(evcxr) => Ok(evcxr),
            Err(_) => Self::start_once(workshop).await,
        }
    }

    async fn start_once(workshop: Arc<Workshop>) -> Result<Self> {
        let mut settings = json!({ "transport": "tcp", "ip": "127.0.0.1", "key": fresh_id() });
        let free = SOCKETS.map(|_| TcpListener::bind("127.0.0.1:0"));
        for (socket, listener) in SOCKETS.iter().zip(free) {
            settings[format!("{socket}_port")] = listener?.local_addr()?.port().into();
        }
        let [file, log] =
            ["connection.json", "evcxr.log"].map(|name| workshop.scratch.path().join(name));
        fs::write(&file, settings.to_string())?;
        workshop.set_flag(STARTING, true)?;
        workshop.set_flag(STOP, false)?;
        let mut command = workshop.command(&workshop.parts.home.evcxr())?;
        command
            .arg("--control_file")
            .arg(file)
            .stdout(Stdio::null())
            .stderr(fs::File::create(&log)?);
        // evcxr reads no input, and so holds the folder's lock even if this process is killed.
        command.stdin(workshop.scratch.lock.try_clone()?);
        let mut process = Process(command.spawn().with_context(|| could_not_start(&command))?);
        let connection = Connection(settings);
        let died = async {
            while process.check().is_ok() {
                sleep(TICK).await;
            }
        };
        let (shell, control, input, news) = tokio::select! {
            sockets = timeout(LONGEST_START, Self::connect(&connection)) => sockets.context("evcxr did not answer")??,
            () = died => bail!("evcxr could not start: {}", fs::read_to_string(log)?.trim()),
        };
        workshop.set_flag(STARTING, false)?;
        Ok(Self {
            process,
            workshop,
            shell,
            control,
            input,
            news,
            last_run: None,
            was_killed: false,
        })
    }

    /// Connects, and waits until evcxr has run the prelude and its news reaches us.
    async fn connect(connection: &Connection) -> Result<(Channel, Channel, Channel, Receiver)> {
        let dealer = async |name| {
            // evcxr asks for input from whoever has the name of the cell's sender.
            let mut options = SocketOptions::default();
            options.peer_identity("front".parse()?).no_connect_timeout();
            let mut socket = DealerSocket::with_options(options);
            socket.connect(&connection.endpoint(name)).await?;
            anyhow::Ok(connection.both_ways(socket))
        };
        let (mut shell, control, input) =
            (dealer("shell").await?, dealer("control").await?, dealer("stdin").await?);
        let mut subscriber = SubSocket::new();
        subscriber.connect(&connection.endpoint("iopub")).await?;
        subscriber.subscribe("").await?;
        let mut news = connection.inwards(subscriber);
        loop {
            post(&shell.0, Message::new("kernel_info_request", json!({})));
            shell.1.recv().await;
            if timeout(TICK, news.recv()).await.is_ok() {
                return Ok((shell, control, input, news));
            }
        }
    }

    fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new(sign(&self.workshop.name));
        transcript.skips_backlog = self.was_killed;
        transcript
    }

    /// The next output of a thread that has outlived its cell.
    pub async fn stray_output(&mut self) -> Value {
        let mut transcript = self.transcript();
        while let Some(message) = self.news.recv().await {
            if message.kind() == "stream" {
                transcript.add(&message);
            }
            if let Some(stream) = transcript.take_unsent().next() {
                return stream;
            }
        }
        future::pending().await
    }

    /// The reply to a request for completions or help.
    pub async fn look_up(&mut self, request: &Message) -> Option<Value> {
        let request = Message::new(request.kind(), request.content.clone());
        post(&self.shell.0, request.clone());
        loop {
            // evcxr gives no reply once its analyser has failed.
            let reply = timeout(6 * PATIENCE, self.shell.1.recv()).await.ok()??;
            if reply.answers(&request) {
                return Some(reply.content);
            }
        }
    }

    /// Runs a cell, which without a reader is silent and cannot be stopped. An error means that
    /// evcxr itself has failed.
    pub async fn run(&mut self, code: &str, mut reader: Option<&mut Reader<'_>>) -> Result<Ran> {
        let asks =
            reader.as_ref().is_some_and(|reader| reader.request.content["allow_stdin"] == true);
        let request = Message::new("execute_request", json!({ "code": code, "allow_stdin": asks }));
        post(&self.shell.0, request.clone());
        let mut transcript = self.transcript();
        let (mut results, mut errors, mut succeeded) = (Vec::new(), Vec::new(), None);
        let (mut stopped_at, mut killed, mut question) = (None, false, None::<Message>);
        let (mut idle, mut heard_at, mut ticks) = (false, Instant::now(), interval(TICK));
        let mut program = None;
        loop {
            tokio::select! {
                Some(message) = self.news.recv() => {
                    heard_at = Instant::now();
                    match message.kind() {
                        "stream" => transcript.add(&message),
                        _ if !message.answers(&request) => {}
                        "execute_result" => results.push(transcript.without_marks(message.content["data"].clone())),
                        "error" => errors.push(message.text("evalue").to_string()),
                        "status" if message.text("execution_state") == "idle" => {
                            (idle, program) = (true, self.fresh_program());
                        }
                        _ => {}
                    }
                }
                Some(reply) = self.shell.1.recv() => if reply.answers(&request) {
                    succeeded = Some(reply.text("status") == "ok");
                },
                Some(asked) = self.input.1.recv() => if let Some(reader) = &reader {
                    post(&reader.input.0, reader.request.to_sender(asked.kind(), asked.content.clone()));
                    question = Some(asked);
                },
                Some(typed) = async { reader.as_mut()?.input.1.recv().await } => if let Some(asked) = question.take() {
                    post(&self.input.0, asked.reply(typed.content));
                },
                _ = ticks.tick() => {
                    self.process.check()?;
                    if let Some(reader) = &reader {
                        transcript.take_unsent().for_each(|stream| reader.tell("stream", stream));
                    }
                    if reader.as_ref().is_some_and(|reader| reader.has_stopped()) {
                        self.workshop.set_flag(STOP, true)?;
                        if let Some(asked) = question.take() {
                            post(&self.input.0, asked.reply(json!({ "value": "" })));
                        }
                        // The time counts only while the cell's own code runs.
                        stopped_at = transcript.is_running().then(|| stopped_at.unwrap_or_else(Instant::now));
                    }
                    if !idle && !killed && stopped_at.is_some_and(|at| at.elapsed() > GRACE) {
                        post(&self.control.0, Message::new("interrupt_request", json!({})));
                        killed = true;
                    }
                }
            }
            let run_name = program.as_ref().and_then(Generated::run_name);
            let complete = match succeeded {
                Some(true) => run_name.is_none_or(|name| transcript.has_all_of(name)),
                Some(false) => killed || !transcript.is_running() || heard_at.elapsed() > 2 * TICK,
                None => false,
            };
            if idle && (complete || heard_at.elapsed() > PATIENCE) {
                break;
            }
        }
        if let Some(reader) = reader {
            transcript.take_unsent().for_each(|stream| reader.tell("stream", stream));
        }
        self.workshop.set_flag(STOP, false)?;
        let crash = errors
            .iter()
            .find_map(|error| Some(error.split_once("Subprocess terminated with ")?.1));
        let ending = match (succeeded.context("evcxr's analyser failed")?, crash) {
            _ if killed => Ending::Killed,
            (_, Some(status)) => Ending::Crashed(
                transcript.cause.unwrap_or_else(|| status.trim_start_matches("status: ").into()),
            ),
            (false, None) => Ending::Rejected(errors),
            _ if transcript.interrupted => Ending::Interrupted,
            _ if transcript.failed => {
                Ending::Stopped(transcript.cause.unwrap_or_else(|| "it panicked".into()))
            }
            _ => Ending::Finished(results),
        };
        self.was_killed = killed || (self.was_killed && program.is_none());
        if killed {
            // The cell may have ended just before the blow, and then evcxr has not noticed it.
            self.control.1.recv().await;
            Box::pin(self.run(":restart", None)).await?;
        }
        Ok(Ran { ending, program })
    }

    fn fresh_program(&mut self) -> Option<Generated> {
        let program = Generated(fs::read_to_string(self.workshop.source_file()).ok()?);
        let name = program.run_name()?.to_string();
        (self.last_run.replace(name.clone()) != Some(name)).then_some(program)
    }
}
