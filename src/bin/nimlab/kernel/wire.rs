//! Jupyter's messages on ZeroMQ sockets. They stay untyped JSON, so that passing one on loses nothing.

use std::time::{Instant, SystemTime};

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zeromq::{SocketRecv, SocketSend, ZmqMessage};

const DELIMITER: &[u8] = b"<IDS|MSG>";
pub const PROTOCOL: &str = "5.3";

pub type Sender = UnboundedSender<Message>;
pub type Receiver = UnboundedReceiver<Message>;
pub type Channel = (Sender, Receiver);

pub fn fresh_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

#[derive(Clone)]
pub struct Message {
    /// The route back to whoever sent it.
    identities: Vec<Vec<u8>>,
    header: Value,
    parent: Value,
    pub metadata: Value,
    pub content: Value,
    pub arrived: Instant,
}

impl Message {
    pub fn new(kind: &str, content: Value) -> Self {
        let date = humantime::format_rfc3339_micros(SystemTime::now()).to_string();
        Self {
            identities: Vec::new(),
            header: json!({
                "msg_id": fresh_id(), "msg_type": kind, "date": date,
                "session": format!("nimlab-{}", std::process::id()), "username": "nimlab", "version": PROTOCOL,
            }),
            parent: json!({}),
            metadata: json!({}),
            content,
            arrived: Instant::now(),
        }
    }

    pub fn kind(&self) -> &str {
        self.header["msg_type"].as_str().unwrap_or_default()
    }

    pub fn text(&self, field: &str) -> &str {
        self.content[field].as_str().unwrap_or_default()
    }

    pub fn answers(&self, request: &Self) -> bool {
        self.parent["msg_id"] == request.header["msg_id"]
    }

    /// A message for everyone, about this request.
    pub fn news(&self, kind: &str, content: Value) -> Self {
        Self { parent: self.header.clone(), ..Self::new(kind, content) }
    }

    /// A message for the sender of this request.
    fn to_sender(&self, kind: &str, content: Value) -> Self {
        Self { identities: self.identities.clone(), ..self.news(kind, content) }
    }

    pub fn reply(&self, content: Value) -> Self {
        self.to_sender(&self.kind().replace("_request", "_reply"), content)
    }
}

/// A connection file: where the sockets are, and the key that signs their messages.
#[derive(Clone)]
pub struct Connection(pub Value);

impl Connection {
    pub fn endpoint(&self, socket: &str) -> String {
        let [transport, ip] =
            ["transport", "ip"].map(|key| self.0[key].as_str().unwrap_or_default());
        let separator = if transport == "ipc" { '-' } else { ':' };
        format!("{transport}://{ip}{separator}{}", self.0[format!("{socket}_port")])
    }

    /// An empty key turns signing off.
    fn signer(&self, parts: &[impl AsRef<[u8]>]) -> Option<Hmac<Sha256>> {
        let key = self.0["key"].as_str().filter(|key| !key.is_empty())?;
        let signer = Hmac::new_from_slice(key.as_bytes()).expect("a key can have any length");
        Some(parts.iter().fold(signer, Mac::chain_update))
    }

    fn encode(&self, message: Message) -> ZmqMessage {
        let parts = [message.header, message.parent, message.metadata, message.content]
            .map(|part| part.to_string().into_bytes());
        let signature =
            self.signer(&parts).map(|signer| hex::encode(signer.finalize().into_bytes()));
        let mut frames = message
            .identities
            .into_iter()
            .chain([DELIMITER.into(), signature.unwrap_or_default().into()])
            .chain(parts);
        let mut encoded = ZmqMessage::from(frames.next().unwrap_or_default());
        frames.for_each(|frame| encoded.push_back(frame.into()));
        encoded
    }

    /// Nothing, unless the message is whole and rightly signed.
    fn decode(&self, frames: ZmqMessage) -> Option<Message> {
        let frames = frames.into_vec();
        let (identities, rest) =
            frames.split_at(frames.iter().position(|frame| frame == DELIMITER)?);
        let (signature, parts) = (rest.get(1)?, rest.get(2..6)?);
        if let Some(signer) = self.signer(parts) {
            signer.verify_slice(&hex::decode(signature).ok()?).ok()?;
        }
        let part = |index: usize| serde_json::from_slice(&parts[index]).ok();
        Some(Message {
            identities: identities.iter().map(|identity| identity.to_vec()).collect(),
            header: part(0)?,
            parent: part(1)?,
            metadata: part(2)?,
            content: part(3)?,
            arrived: Instant::now(),
        })
    }

    /// Serves a two-way socket in the background, until the sender is dropped.
    pub fn both_ways(&self, mut socket: impl SocketRecv + SocketSend + Send + 'static) -> Channel {
        let ((sender, mut outgoing), (incoming, receiver)) =
            (unbounded_channel(), unbounded_channel());
        let connection = self.clone();
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    message = outgoing.recv() => match message {
                        // A client that has gone needs no reply.
                        Some(message) => drop(socket.send(connection.encode(message)).await),
                        None => return,
                    },
                    frames = socket.recv() => connection.deliver(frames.ok(), &incoming),
                }
            }
        });
        (sender, receiver)
    }

    pub fn outwards(&self, mut socket: impl SocketSend + Send + 'static) -> Sender {
        let ((sender, mut outgoing), connection) = (unbounded_channel(), self.clone());
        tokio::spawn(async move {
            while let Some(message) = outgoing.recv().await {
                let _ = socket.send(connection.encode(message)).await;
            }
        });
        sender
    }

    pub fn inwards(&self, mut socket: impl SocketRecv + Send + 'static) -> Receiver {
        let ((incoming, receiver), connection) = (unbounded_channel(), self.clone());
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    () = incoming.closed() => return,
                    frames = socket.recv() => connection.deliver(frames.ok(), &incoming),
                }
            }
        });
        receiver
    }

    fn deliver(&self, frames: Option<ZmqMessage>, to: &Sender) {
        if let Some(message) = frames.and_then(|frames| self.decode(frames)) {
            post(to, message);
        }
    }
}

/// Sends a message, unless the other side has closed and so wants none.
pub fn post(to: &Sender, message: Message) {
    let _ = to.send(message);
}

/// One cell's way to its reader.
pub struct Reader<'a> {
    pub request: &'a Message,
    pub news: &'a Sender,
    pub input: &'a mut Channel,
    /// When Stop was last pressed.
    pub stop: tokio::sync::watch::Receiver<Instant>,
}

impl Reader<'_> {
    pub fn tell(&self, kind: &str, content: Value) {
        if self.request.content["silent"] != true {
            post(self.news, self.request.news(kind, content));
        }
    }

    /// Passes on a request for input.
    pub fn ask(&self, question: &Message) {
        post(&self.input.0, self.request.to_sender(question.kind(), question.content.clone()));
    }

    /// A Stop that came before the cell was asked for is not meant for it.
    pub fn has_stopped(&self) -> bool {
        *self.stop.borrow() > self.request.arrived
    }

    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let (mut stop, asked) = (self.stop.clone(), self.request.arrived);
        async move { drop(stop.wait_for(|&pressed| pressed > asked).await) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_messages_signed_with_the_key_are_read() {
        let [ours, other, unsigned] = ["a", "b", ""].map(|key| Connection(json!({ "key": key })));
        let message = Message::new("execute_request", json!({ "code": "star(1)" }));
        let read = |from: &Connection| ours.decode(from.encode(message.clone()));
        assert_eq!(read(&ours).unwrap().text("code"), "star(1)");
        assert!(read(&other).is_none() && read(&unsigned).is_none());
    }
}
