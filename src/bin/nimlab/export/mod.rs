//! `nimlab export`: pages and slides that need no network or kernel.

mod boards;
mod catalogue;
mod cells;
mod fonts;
mod forms;
mod formulas;
mod links;
pub mod live;
mod markdown;
mod outputs;
mod sanitise;
mod sources;
pub mod templates;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use self::catalogue::{Catalogue, Entry};
use self::cells::Page;
use self::links::Links;
use self::live::Engine;
use self::sources::Source;
use self::templates::{Site, Templates};
use crate::outbox::{Outbox, say};

/// With this file, GitHub Pages serves the others as they are.
const SITE_MARK: &str = ".nojekyll";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Site,
    Slides { notes: bool },
}

impl Form {
    /// A deck with notes has a name of its own, so that it never replaces a public one.
    fn file(self, source: &Source) -> String {
        let notes = if self == (Self::Slides { notes: true }) { ".notes" } else { "" };
        format!("{}{notes}.html", source.name)
    }
}

pub fn notebooks(paths: &[PathBuf], out: &Path, form: Form, read_only: bool) -> Result<ExitCode> {
    let sources = sources::find(paths)?;
    if sources.read.is_empty() && !out.exists() {
        bail!("There is no notebook to export.");
    }
    let folder = fs::create_dir_all(out).and_then(|()| out.canonicalize());
    let folder = folder.with_context(|| format!("Could not make the folder {}", out.display()))?;
    let mut catalogue = Catalogue::open(&folder);
    let earlier = catalogue.pages.keys().cloned().collect_vec();
    if sources.read.is_empty() && earlier.is_empty() {
        bail!("There is no notebook to export.");
    }
    let engine = (!read_only).then(Engine::obtain).flatten();
    // The page of a notebook that is exported alone can be sent alone.
    let shared = engine.as_ref().filter(|_| form == Form::Site && sources.read.len() > 1);
    let pages = render(&sources.read, form, engine.is_some(), &mut catalogue);
    for (file, _) in &pages {
        let entry = catalogue.pages.get_mut(file).expect("each page has been entered");
        entry.files.extend(shared.map(|engine| engine.file.clone()));
    }

    let (mut outbox, templates) = (Outbox::open(out), Templates::new(engine.as_ref())?);
    let listed = catalogue.pages.iter().filter(|(_, entry)| !entry.is_slides);
    let contents = free_name(&catalogue, "index", "contents");
    let try_page = free_name(&catalogue, "try", "try-a-position");
    let site = Site {
        pages: listed.map(|(file, entry)| (file.as_str(), entry.title.as_str())).collect(),
        catalogue: &catalogue,
        contents: &contents,
        try_page: &try_page,
        shares_engine: shared.is_some(),
    };
    let is_site = !site.pages.is_empty() || out.join(SITE_MARK).exists();
    catalogue.announce()?;
    shared.map(|engine| outbox.put(&engine.file, engine.file_content())).transpose()?;
    for (file, page) in &pages {
        let html = match site.pages.binary_search_by_key(&file.as_str(), |(file, _)| file) {
            Ok(place) => templates.page(&site, place, page)?,
            Err(_) => templates.deck(&catalogue.pages[file].title, page)?,
        };
        outbox.put(file, html)?;
        page.files.iter().try_for_each(|(name, content)| outbox.put(name, content))?;
    }
    if form == Form::Site || !site.pages.is_empty() {
        let title = if paths.is_empty() { "Nim and nimbers" } else { "Contents" };
        outbox.put(&contents, templates.contents(title, &site)?)?;
        outbox.put(&try_page, templates.try_page(&site)?)?;
        outbox.put(SITE_MARK, "")?;
    }
    let used = catalogue.pages.iter().flat_map(|(file, entry)| entry.files.iter().chain([file]));
    let used: HashSet<_> = used.chain([&contents, &try_page]).map(String::as_str).collect();
    let is_ours = |name: &str| {
        name.starts_with("files/")
            || earlier.iter().any(|page| page == name)
            || (is_site && name.ends_with(".html"))
    };
    withdraw(&mut outbox, |name| is_ours(name) && !used.contains(name), &earlier)?;
    outbox.close()?;
    catalogue.save()?;

    let first = pages.first().filter(|_| form != Form::Site).map_or(&contents, |(file, _)| file);
    let (done, all) = (pages.len(), pages.len() + sources.unreadable);
    let (origin, how) = (sources.origin, if engine.is_some() { "" } else { ", read-only" });
    say!("Exported {done} of {all} from {origin}{how}. Open {}.", out.join(first).display());
    Ok(if done == all && done > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Renders each notebook, and brings the catalogue up to date.
fn render(
    sources: &[Source],
    form: Form,
    is_live: bool,
    catalogue: &mut Catalogue,
) -> Vec<(String, Page)> {
    let (is_slides, fresh) =
        (form != Form::Site, sources.iter().map(|source| (source.path.clone(), form.file(source))));
    let fresh: BTreeMap<_, _> = fresh.collect();
    // An earlier page stays as long as its notebook does, unless that now has another page.
    catalogue.pages.retain(|file, entry| {
        let is_same_form = entry.is_slides == is_slides
            && file.ends_with(".notes.html") == (form == Form::Slides { notes: true });
        let stays = |notebook: &PathBuf| {
            notebook.exists() && !(is_same_form && fresh.contains_key(notebook))
        };
        entry.notebook.as_ref().map_or(!is_same_form, stays)
    });
    let kept = catalogue.pages.iter().filter(|(_, entry)| !entry.is_slides);
    let kept = kept.filter_map(|(file, entry)| Some((entry.notebook.clone()?, file.clone())));
    let linkable: BTreeMap<_, _> = kept.chain(fresh).collect();
    let pages = sources.iter().map(|source| {
        let links = Links::new(source, (!is_slides).then_some(&linkable));
        let (file, page) =
            (form.file(source), cells::render(&source.notebook, links, form, is_live));
        page.warnings.iter().unique().for_each(|warning| eprintln!("{file}: {warning}."));
        let stem = source.name.rsplit('/').next().unwrap_or_default();
        let entry = Entry {
            notebook: source.is_on_disk.then(|| source.path.clone()),
            title: page.headings.first().map_or(stem, |heading| &heading.text).into(),
            is_slides,
            questions: page.questions.clone(),
            files: page.files.keys().cloned().collect(),
        };
        catalogue.pages.insert(file.clone(), entry);
        (file, page)
    });
    pages.collect()
}

/// A name for one of the site's own pages that no notebook's page has.
fn free_name(catalogue: &Catalogue, best: &str, other: &str) -> String {
    let numbered = (2..).map(|number| format!("{other}-{number}.html"));
    let mut names = [best, other].map(|stem| format!("{stem}.html")).into_iter().chain(numbered);
    names
        .find(|name| !catalogue.pages.keys().any(|page| page.eq_ignore_ascii_case(name)))
        .expect("the numbers never run out")
}

/// Removes the files that `is_stale` picks, apart from any that a person has changed.
fn withdraw(
    outbox: &mut Outbox,
    is_stale: impl Fn(&str) -> bool,
    earlier: &[String],
) -> Result<()> {
    for name in outbox.stale(&is_stale) {
        outbox.remove(&name)?;
        say!("{name} is withdrawn.");
    }
    for name in earlier.iter().filter(|name| is_stale(name)) {
        if outbox.edited(name)?.is_some() {
            eprintln!("{name} has lost its notebook, but you have changed it: delete it yourself.");
        }
    }
    Ok(())
}
