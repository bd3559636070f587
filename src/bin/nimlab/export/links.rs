//! Where a page's addresses lead once it has left its notebook's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use super::sanitise::Tag;
use super::sources::Source;
use crate::notebook::{is_hidden, is_named_as_notebook, text};
use crate::payload::digest;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');

/// The address of a file of the site, from the site's top.
pub fn href(name: &str) -> String {
    utf8_percent_encode(name, RESERVED).to_string()
}

/// The way from a page to the site's top.
pub fn root(page: &str) -> String {
    "../".repeat(page.matches('/').count())
}

pub struct Links<'a> {
    source: &'a Source,
    /// The page of each notebook that a link may lead to. Slides travel alone, and have none.
    pages: Option<&'a BTreeMap<PathBuf, String>>,
    /// What must be copied into the site, by its name there.
    pub files: BTreeMap<String, Vec<u8>>,
    pub warnings: Vec<String>,
}

impl<'a> Links<'a> {
    pub fn new(source: &'a Source, pages: Option<&'a BTreeMap<PathBuf, String>>) -> Self {
        Self { source, pages, files: BTreeMap::new(), warnings: Vec::new() }
    }

    /// Redirects the tag's addresses, and drops those that would lead nowhere.
    pub fn redirect(&mut self, tag: &mut Tag, attachments: &Value) {
        let mut name_to_save = None;
        tag.attributes.retain_mut(|(attribute, address)| {
            // Where this list names files, the picture's own address serves.
            if attribute == "srcset" {
                return address.starts_with("data:") && !address.contains(' ');
            }
            if !["href", "src", "poster"].contains(&attribute.as_str()) {
                return true;
            }
            let is_link = attribute == "href";
            let found = match address
                .split_once(':')
                .filter(|(start, _)| !start.contains(['/', '#', '?']))
            {
                Some(("attachment", name)) => {
                    name_to_save = is_link.then(|| decoded(name));
                    attached(&attachments[decoded(name)]).ok_or("is not attached to its cell")
                }
                // A page in a link's own address could hold a script.
                Some((scheme, _)) if scheme.trim().eq_ignore_ascii_case("data") => return !is_link,
                None if !address.starts_with("//") => self.local(address, is_link),
                _ if is_link => return true,
                _ => {
                    let warning = format!("{address} is on the web, so it will not show offline");
                    self.warnings.push(warning);
                    return true;
                }
            };
            match found {
                Ok(found) => *address = found,
                Err("") => return false,
                Err(reason) => {
                    self.warnings.push(format!("{} {reason}", decoded(address)));
                    return false;
                }
            }
            true
        });
        tag.attributes.extend(name_to_save.map(|name| ("download".into(), name)));
    }

    /// The new address, or what to say about its loss, which may be nothing.
    fn local(&mut self, address: &str, is_link: bool) -> Result<String, &'static str> {
        let (path, place) = address.split_at(address.find('#').unwrap_or(address.len()));
        let path = PathBuf::from(decoded(path.split('?').next().unwrap_or_default()));
        if path.as_os_str().is_empty() {
            return Ok(place.into());
        }
        let file = normalised(&self.source.path.with_file_name(&path));
        let top = root(&self.source.name);
        // A notebook is never copied, since it holds its notes.
        if is_named_as_notebook(&path) {
            return match self.pages {
                _ if file == self.source.path => Ok(format!("#{}", place.trim_start_matches('#'))),
                Some(pages) => {
                    let page = pages.get(&file).ok_or("is not exported, so its link is dropped")?;
                    Ok(format!("{top}{}{place}", href(page)))
                }
                None => Err(""),
            };
        }
        // Jupyter serves no hidden file, and takes a path that starts with a slash as its server's.
        if path.has_root() || path.iter().any(|part| is_hidden(&part.to_string_lossy())) {
            return Err("is hidden or has an absolute path, so it is left out");
        }
        let content = (self.source.is_on_disk && file.is_file()).then(|| fs::read(&file).ok());
        let content =
            content.flatten().ok_or("is not a file that can be read, so it is left out")?;
        if let Some(kind) = image_type(&file).filter(|_| !is_link) {
            return Ok(format!("data:{kind};base64,{}", STANDARD.encode(content)));
        }
        let name = file.file_name().unwrap_or_default().display();
        let name = format!("files/{}/{name}", &digest([content.as_slice()])[..8]);
        let address = format!("{top}{}{place}", href(&name));
        self.files.insert(name, content);
        Ok(address)
    }
}

fn decoded(address: &str) -> String {
    percent_decode_str(address).decode_utf8_lossy().into()
}

/// The path with its `..` worked out as a browser does it.
pub fn normalised(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut whole, part| {
        match part {
            Component::ParentDir if whole.pop() => {}
            Component::CurDir => {}
            _ => whole.push(part),
        }
        whole
    })
}

fn attached(bundle: &Value) -> Option<String> {
    let (kind, content) = bundle.as_object()?.iter().next()?;
    Some(data_address(kind, &text(content)))
}

/// A notebook stores SVG as text or in Base64, and other pictures in Base64.
pub fn data_address(kind: &str, content: &str) -> String {
    match content.contains('<') {
        true => format!("data:{kind};base64,{}", STANDARD.encode(content)),
        false => format!("data:{kind};base64,{}", content.split_whitespace().join("")),
    }
}

fn image_type(path: &Path) -> Option<String> {
    let kind = match path.extension()?.to_str()?.to_lowercase().as_str() {
        "svg" => "svg+xml".to_string(),
        "jpg" => "jpeg".to_string(),
        kind @ ("png" | "jpeg" | "gif" | "webp" | "avif" | "bmp") => kind.to_string(),
        _ => return None,
    };
    Some(format!("image/{kind}"))
}
