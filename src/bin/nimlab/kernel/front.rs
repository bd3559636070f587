//! The side of the kernel that Jupyter talks to. It answers from the start, while evcxr may still
//! be compiling.

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::sync::watch;
use zeromq::{PubSocket, RepSocket, RouterSocket, Socket, SocketRecv, SocketSend};

use super::scratch::Scratch;
use super::session::{Session, SetUp};
use super::wire::{Channel, Connection, Message, PROTOCOL, Reader, Receiver, Sender, post};

pub fn serve(set_up: SetUp, connection_file: &Path) -> Result<ExitCode> {
    let connection = std::fs::read(connection_file)
        .map_err(anyhow::Error::from)
        .and_then(|json| Ok(Connection(serde_json::from_slice(&json)?)))
        .with_context(|| format!("Could not read {}", connection_file.display()))?;
    let scratch = Scratch::claim()?;
    // A server that is killed, or interrupted with no terminal, does not shut its kernels down.
    if std::env::var_os("JPY_PARENT_PID").is_some() {
        crate::process::end_with_parent(Some(scratch.path().into()));
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome =
        runtime.block_on(async { listen(&connection, Session::new(set_up, scratch)).await });
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}

async fn listen(connection: &Connection, session: Session) -> Result<()> {
    let mut heartbeat: RepSocket = bound(connection, "hb").await?;
    tokio::spawn(async move {
        while let Ok(beat) = heartbeat.recv().await {
            let _ = heartbeat.send(beat).await;
        }
    });
    let news = connection.outwards(bound::<PubSocket>(connection, "iopub").await?);
    let router = async |name| {
        anyhow::Ok(connection.both_ways(bound::<RouterSocket>(connection, name).await?))
    };
    let (input, control, (replies, requests)) =
        (router("stdin").await?, router("control").await?, router("shell").await?);
    let (press_stop, stop) = watch::channel(Instant::now());
    let shell =
        Shell { session, replies, news: news.clone(), input, stop, count: 0, failed_at: None };
    tokio::select! {
        () = shell.answer_all(requests) => {}
        () = obey(control, press_stop, &news) => {}
    }
    // The last reply is still on its way out.
    tokio::time::sleep(Duration::from_millis(20)).await;
    Ok(())
}

async fn bound<S: Socket>(connection: &Connection, name: &str) -> Result<S> {
    let (mut socket, endpoint) = (S::new(), connection.endpoint(name));
    socket.bind(&endpoint).await.with_context(|| format!("Could not listen at {endpoint}"))?;
    Ok(socket)
}

/// Answers the control channel, until it asks for the end.
async fn obey((replies, mut requests): Channel, stop: watch::Sender<Instant>, news: &Sender) {
    while let Some(request) = requests.recv().await {
        match request.kind() {
            "interrupt_request" => {
                stop.send_replace(request.arrived);
                post(&replies, request.reply(json!({ "status": "ok" })));
            }
            "kernel_info_request" => post(&replies, request.reply(kernel_info())),
            "shutdown_request" => {
                let content = json!({ "status": "ok", "restart": request.content["restart"] });
                post(news, request.news("shutdown_reply", content.clone()));
                return post(&replies, request.reply(content));
            }
            _ => {}
        }
    }
}

fn kernel_info() -> Value {
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL,
        "implementation": "nimlab",
        "implementation_version": env!("CARGO_PKG_VERSION"),
        "language_info": {
            "name": "Rust", "version": "", "mimetype": "text/rust", "file_extension": ".rs",
            "pygments_lexer": "rust", "codemirror_mode": "rust",
        },
        "banner": "nimlab, on evcxr",
        "help_links": [{ "text": "Rust's standard library", "url": "https://doc.rust-lang.org/stable/std/" }],
    })
}

struct Shell {
    session: Session,
    replies: Sender,
    news: Sender,
    input: Channel,
    stop: watch::Receiver<Instant>,
    count: u64,
    /// Cells that were waiting when one failed are not run.
    failed_at: Option<Instant>,
}

impl Shell {
    async fn answer_all(mut self, mut requests: Receiver) {
        let mut last_cell: Option<Message> = None;
        loop {
            tokio::select! {
                Some(request) = requests.recv() => {
                    let status = |state| request.news("status", json!({ "execution_state": state }));
                    post(&self.news, status("busy"));
                    if let Some(content) = self.answer(&request).await {
                        post(&self.replies, request.reply(content));
                    }
                    post(&self.news, status("idle"));
                    last_cell = Some(request).filter(|it| it.kind() == "execute_request").or(last_cell);
                }
                stream = self.session.idle() => if let Some(cell) = &last_cell {
                    post(&self.news, cell.news("stream", stream));
                },
            }
        }
    }

    async fn answer(&mut self, request: &Message) -> Option<Value> {
        let cursor = &request.content["cursor_pos"];
        Some(match request.kind() {
            "execute_request" => self.execute(request).await,
            "kernel_info_request" => kernel_info(),
            "complete_request" => self.session.look_up(request).await.unwrap_or_else(|| {
                json!({ "status": "ok", "matches": [], "cursor_start": cursor, "cursor_end": cursor, "metadata": {} })
            }),
            "inspect_request" => self.session.look_up(request).await.unwrap_or_else(|| {
                json!({ "status": "ok", "found": false, "data": {}, "metadata": {} })
            }),
            "is_complete_request" => json!({ "status": "complete" }),
            "history_request" => json!({ "status": "ok", "history": [] }),
            "comm_info_request" => json!({ "status": "ok", "comms": {} }),
            "comm_open" => {
                let closing = json!({ "comm_id": request.content["comm_id"], "data": {} });
                post(&self.news, request.news("comm_close", closing));
                return None;
            }
            _ => return None,
        })
    }

    async fn execute(&mut self, request: &Message) -> Value {
        if self.failed_at.is_some_and(|failure| request.arrived < failure) {
            return json!({ "status": "aborted", "execution_count": self.count });
        }
        if request.content["silent"] != true && request.content["store_history"] != false {
            self.count += 1;
        }
        let (count, code) = (self.count, request.text("code"));
        let reader = &mut Reader {
            request,
            news: &self.news,
            input: &mut self.input,
            stop: self.stop.clone(),
        };
        reader.tell("execute_input", json!({ "code": code, "execution_count": count }));
        let mut reply = match self.session.run(code, reader).await {
            Ok(results) => {
                for data in results {
                    let result = json!({ "data": data, "metadata": {}, "execution_count": count });
                    reader.tell("execute_result", result);
                }
                json!({ "status": "ok", "payload": [], "user_expressions": {} })
            }
            Err(failure) => {
                let mut error = failure.content();
                reader.tell("error", error.clone());
                if request.content["stop_on_error"] != false || reader.has_stopped() {
                    self.failed_at = Some(Instant::now());
                }
                error["status"] = "error".into();
                error
            }
        };
        reply["execution_count"] = count.into();
        reply
    }
}
