//! The frames around a page, a deck of slides and the contents.

use anyhow::Result;
use itertools::Itertools;
use minijinja::{Environment, Value, context};

use super::cells::Page;
use super::fonts;
use super::links::{href, root};

const TEMPLATES: [(&str, &str); 8] = [
    ("layout.html", include_str!("site/layout.html")),
    ("common.css", include_str!("site/common.css")),
    ("page.html", include_str!("site/page.html")),
    ("page.css", include_str!("site/page.css")),
    ("contents.html", include_str!("site/contents.html")),
    ("deck.html", include_str!("deck/deck.html")),
    ("deck.css", include_str!("deck/deck.css")),
    ("frames.css", include_str!("deck/frames.css")),
];
const FIT: &str = include_str!("../../../view/render/fit.js");
const PAGE: [&str; 2] = [FIT, include_str!("site/page.js")];
const DECK: [&str; 6] = [
    FIT,
    include_str!("deck/frames.js"),
    include_str!("deck/show.js"),
    include_str!("deck/print.js"),
    include_str!("deck/notes.js"),
    include_str!("deck/deck.js"),
];

/// A page's file and its title.
pub type Listed<'a> = (&'a str, &'a str);

pub struct Templates(Environment<'static>);

impl Templates {
    pub fn new() -> Result<Self> {
        let mut templates = Environment::new();
        TEMPLATES
            .into_iter()
            .try_for_each(|(name, source)| templates.add_template(name, source))?;
        Ok(Self(templates))
    }

    pub fn deck(&self, title: &str, page: &Page) -> Result<String> {
        Ok(self
            .0
            .get_template("deck.html")?
            .render(context! { title, page => filling(page, &DECK) })?)
    }

    /// The page at `place` in the site.
    pub fn page(
        &self,
        site: &[Listed],
        place: usize,
        contents: &str,
        page: &Page,
    ) -> Result<String> {
        let sections = page.headings.iter().filter(|heading| heading.level == 2);
        let sections = sections
            .map(|heading| context! { id => heading.id.as_str(), html => safe(&heading.html) });
        Ok(self.0.get_template("page.html")?.render(context! {
            title => site[place].1,
            root => root(site[place].0),
            contents,
            previous => place.checked_sub(1).map(|previous| link(&site[previous])),
            next => site.get(place + 1).map(link),
            sections => sections.collect_vec(),
            page => filling(page, &PAGE),
        })?)
    }

    pub fn contents(&self, title: &str, site: &[Listed]) -> Result<String> {
        let links = site.iter().map(link).collect_vec();
        Ok(self.0.get_template("contents.html")?.render(context! { title, links })?)
    }
}

fn safe(html: &str) -> Value {
    Value::from_safe_string(html.into())
}

fn link(&(name, title): &Listed) -> Value {
    context! { title, href => href(name), folder => name.rsplit_once('/').map_or("", |(folder, _)| folder) }
}

fn filling(page: &Page, modules: &[&str]) -> Value {
    // A page opened as a file can import nothing, so its modules are joined into one.
    let lines = modules.iter().flat_map(|module| module.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).join("\n");
    context! {
        body => safe(&page.body),
        formula_style => safe(&fonts::style_for(&page.body)),
        scripts => safe(&format!("{}<script type=\"module\">\n{script}\n</script>", page.scripts)),
    }
}
