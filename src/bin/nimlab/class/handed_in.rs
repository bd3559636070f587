//! The files that were handed in, from folders and zips. Nothing is unpacked to the disk or run.

use std::fs;
use std::io::{Cursor, Read, Seek};
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use nimlab::worksheet::{Picture, Student, Submission, Writing};
use serde_json::Value;
use zip::ZipArchive;

use super::accents::Spellings;
use super::homework::is_page;
use crate::notebook::{
    Notebook, content, files_in, is_hidden, is_named_as_notebook, outputs, text,
};
use crate::payload::digest;

const DEEPEST_ZIP: usize = 3;
const MOST_UNPACKED: u64 = 4 << 30;
const MOST_FILES: usize = 200_000;
const LONGEST_TEXT: usize = 100_000;
const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

pub struct File {
    /// Its path among the submissions, with `/` between the parts.
    pub name: String,
    /// In seconds, when it was last changed: that of each zip around it, and then its own.
    pub times: Vec<u64>,
    pub content: Content,
}

pub enum Content {
    Worksheet(Box<Submission>),
    /// What should have been a notebook or a zip: the cause, and whose it seems to be.
    Damaged(String, Option<Student>),
    /// Any other file, as a page can show it, and a digest of it.
    Enclosure(Writing, String),
}

#[derive(Default)]
pub struct HandedIn {
    pub files: Vec<File>,
    unpacked: u64,
}

impl HandedIn {
    /// Reads a folder, a zip or one file. `prefix` goes before each name.
    pub fn read(
        &mut self,
        source: &Path,
        prefix: &str,
        is_own: impl Fn(&Path) -> bool,
    ) -> Result<()> {
        for path in files_in(source)?.into_iter().filter(|path| !is_own(path)) {
            let inside = path
                .strip_prefix(source)
                .unwrap_or(&path)
                .iter()
                .map(|part| part.to_string_lossy())
                .join("/");
            let changed = fs::metadata(&path).and_then(|file| file.modified()).ok();
            let times = vec![
                changed
                    .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
                    .map_or(0, |age| age.as_secs()),
            ];
            let file = fs::File::open(&path).context("it could not be read");
            if path == source && !is_named_as_notebook(&path) {
                let archive = ZipArchive::new(file?).with_context(|| {
                    format!("{} is neither a folder nor a zip that can be read", path.display())
                })?;
                self.unpack(archive, prefix, &times)?;
            } else {
                let name = if path == source {
                    path.file_name().unwrap_or_default().to_string_lossy().into()
                } else {
                    format!("{prefix}{inside}")
                };
                self.add(name, times, file.and_then(content))?;
            }
        }
        Ok(())
    }

    fn unpack(
        &mut self,
        mut archive: ZipArchive<impl Read + Seek>,
        prefix: &str,
        times: &[u64],
    ) -> Result<()> {
        let names: Vec<_> =
            archive.file_names().map_ok(|name| name.replace('\\', "/")).try_collect()?;
        for (index, name) in names.iter().enumerate().sorted_by_key(|&(_, name)| name) {
            if name.ends_with('/') || name.split('/').any(is_hidden) {
                continue;
            }
            let entry = archive.by_index(index).context("it could not be unpacked");
            // Only the order of the times matters, so every month has 31 days.
            let time =
                entry.as_ref().ok().and_then(|entry| entry.last_modified()).map_or(0, |at| {
                    let parts = [
                        (12, at.month()),
                        (31, at.day()),
                        (24, at.hour()),
                        (60, at.minute()),
                        (60, at.second()),
                    ];
                    parts.into_iter().fold(at.year().into(), |sum: u64, (base, part)| {
                        sum * base + u64::from(part)
                    })
                });
            let bytes = entry.and_then(|entry| {
                self.unpacked += entry.size().min(MOST_UNPACKED);
                content(entry)
            });
            if self.unpacked > MOST_UNPACKED || self.files.len() > MOST_FILES {
                bail!(
                    "The zips hold more than the limit of {} GB or {MOST_FILES} files, from {prefix}{name} on.",
                    MOST_UNPACKED >> 30
                );
            }
            self.add(format!("{prefix}{name}"), [times, &[time]].concat(), bytes)?;
        }
        Ok(())
    }

    fn add(&mut self, name: String, times: Vec<u64>, bytes: Result<Vec<u8>>) -> Result<()> {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let content = match bytes {
            Err(error) => Content::Damaged(error.to_string(), None),
            Ok(bytes) if is_page(&bytes) => return Ok(()),
            Ok(bytes) if ending == "zip" => match ZipArchive::new(Cursor::new(bytes)) {
                Ok(archive) if times.len() <= DEEPEST_ZIP => {
                    return self.unpack(archive, &format!("{name}/"), &times);
                }
                Ok(_) => {
                    Content::Damaged(format!("it lies within more than {DEEPEST_ZIP} zips"), None)
                }
                Err(_) => Content::Damaged("it is damaged, or not a zip".into(), None),
            },
            Ok(bytes) => match Notebook::parse(&bytes).map(|notebook| submission(&notebook)) {
                Ok(Ok(found)) => Content::Worksheet(Box::new(found)),
                Ok(Err(error)) => Content::Damaged(error.to_string(), None),
                Err(error) if ending == "ipynb" => {
                    Content::Damaged(error.to_string(), owner_of_wreck(&bytes))
                }
                Err(_) => {
                    // GitHub Classroom puts badges of each repository's own into its README.
                    let lines =
                        bytes.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"[!["));
                    Content::Enclosure(enclosure(&name, &ending, &bytes), digest(lines))
                }
            },
        };
        self.files.push(File { name, times, content });
        Ok(())
    }
}

fn enclosure(path: &str, ending: &str, bytes: &[u8]) -> Writing {
    let name = path.rsplit('/').next().unwrap_or(path);
    if let Some((_, media_type)) = PICTURES.iter().find(|(known, _)| *known == ending) {
        let picture =
            Picture { media_type: media_type.to_string(), base64: STANDARD.encode(bytes) };
        return Writing { text: name.into(), pictures: vec![picture] };
    }
    let is_text = ["txt", "md", "tex", "rs"].contains(&ending) && bytes.len() <= LONGEST_TEXT;
    match is_text.then(|| encoding_rs::UTF_8.decode(bytes).0) {
        Some(text) => format!("{name}:\n\n{}", text.trim_end()).into(),
        None => format!("The file {name} was handed in too, and cannot be shown here.").into(),
    }
}

/// A slip of the keyboard turns an answer's cell into Markdown, so every cell is read.
pub fn submission(notebook: &Notebook) -> Result<Submission> {
    let read = |cells| {
        Submission::with_pictures(cells, notebook.0["metadata"]["nimlab"]["ticket"].as_str())
    };
    let mut cells = notebook.cells().iter().map(writing).collect_vec();
    let found = read(cells.clone())?;
    let (spellings, mut is_respelled) = (Spellings::of(&found.assigned_words()), false);
    for cell in &mut cells {
        let restored = spellings.restored(&cell.text);
        is_respelled |= restored != cell.text;
        cell.text = restored;
    }
    Ok(if is_respelled { read(cells)? } else { found })
}

/// Jupyter attaches a pasted picture to its cell, and other editors put it in the text. nimlab's
/// own outputs are never bare pictures.
fn writing(cell: &Value) -> Writing {
    let attached = cell["attachments"].as_object().into_iter().flat_map(|all| all.values());
    let bundles = attached.chain(outputs(cell).iter().map(|output| &output["data"]));
    let pictures = bundles.filter_map(|bundle| {
        let (media_type, data) =
            bundle.as_object()?.iter().find(|(kind, _)| kind.starts_with("image/"))?;
        let data = text(data);
        let base64 = if data.contains('<') {
            STANDARD.encode(data)
        } else {
            data.split_whitespace().collect()
        };
        Some(Picture { media_type: media_type.clone(), base64 })
    });
    let (source, mut pictures) = (text(&cell["source"]), pictures.collect_vec());
    let mut runs = source.split("data:image/");
    let mut text = runs.next().unwrap_or_default().to_string();
    for run in runs {
        match run.split_once(";base64,").filter(|(kind, _)| !kind.contains(char::is_whitespace)) {
            Some((kind, data)) => {
                let rest = data
                    .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+/=".contains(c));
                pictures.push(Picture {
                    media_type: format!("image/{kind}"),
                    base64: data[..data.len() - rest.len()].into(),
                });
                text += &format!("attachment:picture{rest}");
            }
            None => text += &format!("data:image/{run}"),
        }
    }
    Writing { text, pictures }
}

/// Whose a damaged file is, if its beginning has survived.
fn owner_of_wreck(bytes: &[u8]) -> Option<Student> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2 << 20)]).replace('\\', "");
    Submission::read(&[start], None).ok()?.student().cloned()
}
