//! What a running cell prints, with the runtime's marks taken out and read.

use serde_json::{Value, json};

use super::runtime::{BEGIN, CAUSE, END, FAILED, INTERRUPTED, LINE_BREAK, UNBROKEN};
use super::wire::Message;

#[derive(Default)]
pub struct Transcript {
    sign: String,
    /// Runs of text, each with its stream's name.
    unsent: Vec<(String, String)>,
    /// Whether to drop what comes before the cell begins, which a killed cell has left.
    pub skips_backlog: bool,
    begun: Vec<String>,
    ended: Vec<String>,
    pub cause: Option<String>,
    pub failed: bool,
    pub interrupted: bool,
}

impl Transcript {
    pub fn new(sign: String) -> Self {
        Self { sign, ..Self::default() }
    }

    /// Takes in one line of a stream.
    pub fn add(&mut self, message: &Message) {
        let (stream, line) = (message.text("name").to_string(), message.text("text"));
        let (text, mark) = line.split_once(&self.sign).unwrap_or((line, ""));
        if !text.is_empty() && (!self.skips_backlog || self.begun.contains(&stream)) {
            match self.unsent.last_mut() {
                Some((same, run)) if *same == stream => *run += text,
                _ => self.unsent.push((stream.clone(), text.into())),
            }
        }
        match mark.trim_end_matches('\n') {
            BEGIN => self.begun.push(stream),
            FAILED => self.failed = true,
            INTERRUPTED => self.interrupted = true,
            mark => {
                self.ended.extend(mark.strip_prefix(END).map(String::from));
                if let Some(cause) = mark.strip_prefix(CAUSE) {
                    self.cause = Some(cause.replace(LINE_BREAK, "\n"));
                }
            }
        }
    }

    /// The contents of `stream` messages for all that has come since the last call.
    pub fn take_unsent(&mut self) -> impl Iterator<Item = Value> {
        self.unsent.drain(..).map(|(name, text)| json!({ "name": name, "text": text }))
    }

    pub fn is_running(&self) -> bool {
        self.begun.len() > self.ended.len()
    }

    /// Whether both streams have reached the end of this run.
    pub fn has_all_of(&self, run_name: &str) -> bool {
        self.ended.iter().filter(|name| *name == run_name).count() == 2
    }

    /// A result, which `print!` may have put together from pieces.
    pub fn without_marks(&self, mut data: Value) -> Value {
        let joint = format!("{}{UNBROKEN}\n", self.sign);
        for content in data.as_object_mut().into_iter().flat_map(|data| data.values_mut()) {
            if let Value::String(text) = content {
                *text = text.replace(&joint, "");
            }
        }
        data
    }
}
