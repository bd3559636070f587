//! What makes a page live: its engine, the scripts that ask it, and the policy that keeps all local.

use anyhow::Result;
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;

use super::links::root;
use crate::payload::digest;
use crate::setup;

/// The modules that every live page starts with: the engine's client and the store.
pub const CLIENT: [&str; 4] = [
    include_str!("live/dom.js"),
    include_str!("live/engine.js"),
    include_str!("live/store.js"),
    include_str!("live/slots.js"),
];

/// The library as WebAssembly, gzipped and in Base64, since a page opened as a file can load only
/// scripts.
pub struct Engine {
    packed: String,
    /// Its name in a site. Each build has its own, so a page never meets another's.
    pub file: String,
}

impl Engine {
    /// Builds it if need be. If that fails, it says why, and the pages will be read-only.
    pub fn obtain() -> Option<Self> {
        Self::build().unwrap_or_else(|error| {
            eprintln!(
                "{error:#}\nSo the pages are read-only. Once that is mended, run this again."
            );
            None
        })
    }

    pub fn build() -> Result<Option<Self>> {
        let Some(module) = setup::engine()? else { return Ok(None) };
        let file = format!("files/engine-{}.js", &digest([module.as_slice()])[..8]);
        Ok(Some(Self { packed: STANDARD.encode(module), file }))
    }

    /// For a file that travels alone. The engine comes last, so that the text does not wait for it.
    pub fn embedded(&self) -> Loading {
        Loading { head: launcher(""), foot: format!("<script>{}</script>", self.file_content()) }
    }

    /// For a page of a site, which shares the engine's file.
    pub fn linked_from(&self, page: &str) -> Loading {
        Loading { head: launcher(&(root(page) + &self.file)), foot: String::new() }
    }

    pub fn file_content(&self) -> String {
        format!("self.nimlabEngine = \"{}\";\n", self.packed)
    }
}

/// The HTML that gives a page its engine. A read-only page has none.
#[derive(Default)]
pub struct Loading {
    pub head: String,
    pub foot: String,
}

fn launcher(address: &str) -> String {
    format!("<script data-engine=\"{address}\">\n{}</script>", include_str!("live/worker.js"))
}

/// A page opened as a file can import nothing, so its modules are joined into one.
pub fn joined(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).join("\n");
    format!("<script type=\"module\" id=\"nimlab-modules\">\n{script}\n</script>")
}

/// A Content-Security-Policy under which a page connects to nothing, apart from loading pictures
/// that its author took from the web.
pub fn policy(body: &str) -> String {
    let addresses = [" src=\"", " poster=\""].into_iter().flat_map(|name| body.split(name).skip(1));
    let is_remote = |rest: &str| {
        let start = rest.chars().take(5).collect::<String>().to_lowercase();
        ["http:", "https", "//"].iter().any(|remote| start.starts_with(remote))
    };
    let web = if { addresses }.any(is_remote) { " http: https:" } else { "" };
    format!(
        "default-src 'none'; form-action 'none'; base-uri 'none'; worker-src blob:; \
         script-src 'self' file: 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; \
         font-src data:; img-src 'self' file: data:{web}; media-src 'self' file: data:{web}"
    )
}
