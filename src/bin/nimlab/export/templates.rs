//! The frames around a page, a deck of slides, the contents, homework and the page for trying a position.

use anyhow::Result;
use itertools::Itertools;
use minijinja::{Environment, Value, context};
use nimlab::worksheet::Sheet;

use super::catalogue::Catalogue;
use super::cells::Page;
use super::links::{href, root};
use super::live::{CLIENT, Engine, Loading, joined, policy};
use super::{boards, fonts, forms};

const TEMPLATES: &[(&str, &str)] = &[
    ("layout.html", include_str!("site/layout.html")),
    ("common.css", include_str!("site/common.css")),
    ("live.css", include_str!("live/live.css")),
    ("forms.css", forms::STYLE),
    ("page.html", include_str!("site/page.html")),
    ("page.css", include_str!("site/page.css")),
    ("contents.html", include_str!("site/contents.html")),
    ("contents.css", include_str!("site/contents.css")),
    ("try.html", include_str!("site/try.html")),
    ("try.css", include_str!("site/try.css")),
    ("deck.html", include_str!("deck/deck.html")),
    ("deck.css", include_str!("deck/deck.css")),
    ("frames.css", include_str!("deck/frames.css")),
];
const FIT: &str = include_str!("../../../view/render/fit.js");
const PROGRESS: &str = include_str!("site/progress.js");
/// What brings the cells of a page or a deck to life.
const LIVE: &[&str] = &[
    include_str!("live/editor.js"),
    include_str!("live/results.js"),
    include_str!("live/cell.js"),
    include_str!("live/notebook.js"),
];
const FORMS: &[&str] = &[include_str!("forms/worksheet.js")];
const PAGE: &[&str] = &[FIT, PROGRESS, include_str!("site/page.js")];
const TRY: &[&str] = &[include_str!("site/try.js")];
const CONTENTS: &[&str] = &[PROGRESS, include_str!("site/contents.js")];
const DECK: &[&str] = &[
    FIT,
    include_str!("deck/frames.js"),
    include_str!("deck/show.js"),
    include_str!("deck/print.js"),
    include_str!("deck/notes.js"),
    include_str!("deck/deck.js"),
];
/// A page here is listed beside the lesson of the same name.
const WORKSHEETS: &str = "worksheets/";

/// A page's file and its title.
pub type Listed<'a> = (&'a str, &'a str);

pub struct Site<'a> {
    /// In the order of their files' names.
    pub pages: Vec<Listed<'a>>,
    pub catalogue: &'a Catalogue,
    pub contents: &'a str,
    pub try_page: &'a str,
    /// Whether the pages share one file of the engine, or each holds its own.
    pub shares_engine: bool,
}

pub struct Templates<'a> {
    environment: Environment<'static>,
    engine: Option<&'a Engine>,
}

impl<'a> Templates<'a> {
    pub fn new(engine: Option<&'a Engine>) -> Result<Self> {
        let mut environment = Environment::new();
        TEMPLATES.iter().try_for_each(|&(name, source)| environment.add_template(name, source))?;
        environment.add_global("is_live", engine.is_some());
        Ok(Self { environment, engine })
    }

    fn render(&self, template: &str, values: Value) -> Result<String> {
        Ok(self.environment.get_template(template)?.render(values)?)
    }

    pub fn deck(&self, title: &str, page: &Page) -> Result<String> {
        let engine = self.engine.filter(|_| page.has_code).map(Engine::embedded);
        self.render("deck.html", context! { title, page => notebook(page, engine, DECK) })
    }

    /// The page at `place` in the site.
    pub fn page(&self, site: &Site, place: usize, page: &Page) -> Result<String> {
        let (file, title) = site.pages[place];
        let sections = page.headings.iter().filter(|heading| heading.level == 2);
        let sections = sections
            .map(|heading| context! { id => heading.id.as_str(), html => safe(&heading.html) });
        let engine = self.engine_for(site, file).filter(|_| page.has_code);
        self.render(
            "page.html",
            context! {
                title,
                root => root(file),
                contents => site.contents,
                try_page => site.try_page,
                previous => place.checked_sub(1).map(|previous| link(&site.pages[previous])),
                next => site.pages.get(place + 1).map(link),
                sections => sections.collect_vec(),
                page => notebook(page, engine, PAGE),
            },
        )
    }

    pub fn try_page(&self, site: &Site) -> Result<String> {
        let engine = self.engine_for(site, site.try_page);
        let scripts = boards::script() + &joined(&[&CLIENT, LIVE, PAGE, TRY].concat());
        let (title, page) = ("Try any position", filling("", engine, &scripts));
        self.render("try.html", context! { title, contents => site.contents, page })
    }

    pub fn contents(&self, title: &str, site: &Site) -> Result<String> {
        let find = |name: &str| site.pages.iter().find(|(file, _)| *file == name);
        let is_beside_a_lesson =
            |file: &str| file.strip_prefix(WORKSHEETS).and_then(find).is_some();
        let link = |listed: &Listed| {
            let questions = site.catalogue.pages[listed.0].questions.join(" ");
            context! { questions, ..link(listed) }
        };
        let rows = site.pages.iter().filter(|(file, _)| !is_beside_a_lesson(file)).map(|listed| {
            context! {
                folder => listed.0.rsplit_once('/').map_or("", |(folder, _)| folder),
                page => link(listed),
                worksheet => find(&format!("{WORKSHEETS}{}", listed.0)).map(link),
            }
        });
        let page = filling("", None, &joined(&[&CLIENT, CONTENTS].concat()));
        let rows = rows.collect_vec();
        self.render("contents.html", context! { title, rows, try_page => site.try_page, page })
    }

    /// The page on which a class answers a sheet. `modules` are its own scripts.
    pub fn homework(&self, sheet: &Sheet, template: &str, modules: &[&str]) -> Result<String> {
        let scripts = joined(&[&CLIENT, forms::MODULES, modules].concat());
        let page =
            filling("", self.engine.map(Engine::embedded), &[forms::PICKER, &scripts].concat());
        let values = context! { title => sheet.title(), fingerprint => sheet.fingerprint(), page };
        Ok(self.environment.render_named_str("homework.html", template, values)?)
    }

    fn engine_for(&self, site: &Site, file: &str) -> Option<Loading> {
        self.engine.map(|engine| match site.shares_engine {
            true => engine.linked_from(file),
            false => engine.embedded(),
        })
    }
}

fn safe(html: &str) -> Value {
    Value::from_safe_string(html.into())
}

fn link(&(name, title): &Listed) -> Value {
    context! { title, href => href(name) }
}

fn notebook(page: &Page, engine: Option<Loading>, modules: &[&str]) -> Value {
    let forms = if page.questions.is_empty() { vec![] } else { [forms::MODULES, FORMS].concat() };
    let modules = joined(&[&CLIENT, LIVE, &forms, modules].concat());
    filling(&page.body, engine, &(page.scripts.clone() + &modules))
}

fn filling(body: &str, engine: Option<Loading>, scripts: &str) -> Value {
    let Loading { head, foot } = engine.unwrap_or_default();
    context! {
        body => safe(body),
        policy => safe(&policy(body)),
        formula_style => safe(&fonts::style_for(body)),
        launcher => safe(&head),
        scripts => safe(&[scripts, &foot].concat()),
    }
}
