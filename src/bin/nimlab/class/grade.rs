//! `nimlab grade`. It checks everything first, and says what it will replace before it does.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use nimlab::worksheet::{self, Edition, Marked, Sheet, class_summary};

use super::entries::entries;
use super::entry::Entry;
use super::gradebook::{Gradebook, gradebook};
use super::handed_in::{Content, File, HandedIn};
use super::headings::Asked;
use super::issued::{self, Issued};
use super::marks::{self, Memory};
use super::pages::page;
use super::review::{self, Review};
use super::roster::Roster;
use super::{FileNames, TEACHER, counted, read_sheet, some_of};
use crate::outbox::{Outbox, say};

/// How the names of the files that `grade` writes begin.
const OUTPUTS: [&str; 6] = ["feedback/", "earlier/", "marks.", "review.", "summary.", "gradebook."];

#[derive(clap::Args)]
pub struct Grade {
    /// The sheet's TOML file
    sheet: PathBuf,
    /// Folders or zips of submissions
    #[arg(required = true)]
    submissions: Vec<PathBuf>,
    /// The class list, to report who is missing and to write the gradebook
    #[arg(long)]
    roster: Option<PathBuf>,
    #[command(flatten)]
    columns: Asked,
    /// The roster's column for the totals [default: the sheet's title]
    #[arg(long, value_name = "HEADING", requires = "roster")]
    grade_column: Option<String>,
    /// The folder that `assign` wrote, to hold each ticket against the one that was issued
    #[arg(long, value_name = "DIR")]
    assigned: Option<PathBuf>,
    /// The folder to write
    #[arg(long)]
    out: PathBuf,
    /// Drop the earlier marks of students who have no submission this time
    #[arg(long)]
    replace: bool,
}

impl Grade {
    pub fn run(self) -> Result<()> {
        let sheet = read_sheet(&self.sheet)?;
        let roster =
            self.roster.as_deref().map(|path| Roster::read(path, &self.columns)).transpose()?;
        let (mut entries, passed_over) =
            entries(&sheet, self.files()?, roster.as_ref(), &self.issued(&sheet)?);
        let (outbox, before) = (Outbox::open(&self.out), Memory::open(&self.out));
        self.check_folder(&sheet, before.as_ref(), &entries)?;

        let mut review = Review::read(&self.out)?;
        if let (Some(before), Some(_)) = (&before, outbox.edited(marks::FILE)?) {
            let typed = before.typed(&self.out)?;
            if !typed.is_empty() {
                say!(
                    "Taking {} that you typed in {} over into {}.",
                    counted(typed.len(), "mark"),
                    marks::FILE,
                    review::FILE
                );
            }
            typed.into_iter().try_for_each(|typed| review.adopt(typed))?;
        }
        review.apply(&mut entries)?;
        let gradebook = roster.map(|roster| {
            let totals =
                entries[..roster.members.len()].iter().map(Entry::final_points).collect_vec();
            gradebook(&roster, &sheet, self.grade_column.as_deref(), &totals)
        });
        let gradebook = gradebook.transpose()?;
        self.write(outbox, &sheet, &entries, &review, gradebook.as_ref(), before)?;

        if !passed_over.is_empty() {
            say!("Passed over, as no notebook and no one student's: {}.", some_of(passed_over));
        }
        self.report(&entries, &review);
        gradebook
            .iter()
            .flat_map(|gradebook| &gradebook.remarks)
            .for_each(|remark| say!("{remark}"));
        Ok(())
    }

    fn files(&self) -> Result<Vec<File>> {
        let real = |path: &Path| path.canonicalize().ok();
        let (out, inputs) =
            (real(&self.out), [Some(&self.sheet), self.roster.as_ref()].map(|path| real(path?)));
        let mut handed_in = HandedIn::default();
        for source in &self.submissions {
            let is_own = |path: &Path| {
                let real = real(path);
                let output = real
                    .as_ref()
                    .zip(out.as_ref())
                    .and_then(|(path, out)| path.strip_prefix(out).ok());
                let output = output.map(|name| name.iter().map(|part| part.display()).join("/"));
                path.starts_with(source.join(TEACHER))
                    || (real.is_some() && inputs.contains(&real))
                    || output.is_some_and(|name| is_output(&name))
            };
            let prefix = match self.submissions.len() {
                1 => String::new(),
                _ => format!("{}/", source.file_name().unwrap_or(source.as_os_str()).display()),
            };
            handed_in.read(source, &prefix, is_own)?;
        }
        if handed_in.files.iter().all(|file| matches!(file.content, Content::Enclosure(..))) {
            bail!(
                "There is no notebook in {}.",
                self.submissions.iter().map(|source| source.display()).join(" or ")
            );
        }
        Ok(handed_in.files)
    }

    /// What was issued from this sheet, by the folder that was named, or else by one that is graded.
    fn issued(&self, sheet: &Sheet) -> Result<Vec<Issued>> {
        let mut all = Vec::new();
        match &self.assigned {
            Some(folder) => {
                all = issued::recorded(folder)?.map_or_else(|| issued::lying_in(folder), Ok)?
            }
            None => {
                for folder in &self.submissions {
                    all.extend(issued::recorded(folder)?.into_iter().flatten());
                }
            }
        }
        all.retain(|own| own.blank.edition(sheet) != Edition::Other);
        if let Some(folder) = self.assigned.as_ref().filter(|_| all.is_empty()) {
            bail!("This sheet was not assigned in {}.", folder.display());
        }
        Ok(all)
    }

    /// Refuses to write over marks that this run would not give again.
    fn check_folder(
        &self,
        sheet: &Sheet,
        before: Option<&Memory>,
        entries: &[Entry],
    ) -> Result<()> {
        let (now, out) = (Memory::of(sheet, entries), self.out.display());
        // The first release left only its summary to tell by.
        let summary =
            fs::read_to_string(self.out.join("summary.html")).ok().filter(|_| before.is_none());
        let title = |page: &str| {
            page.split_once("</title>").map(|(head, _)| head.rsplit('>').next().map(String::from))
        };
        let own = class_summary(sheet, &[], &[]).file_content("summary.html".as_ref())?;
        if summary.is_some_and(|summary| title(&summary) != title(&own)) {
            bail!(
                "{out} holds the marks for another sheet, so nothing was written: choose another --out folder."
            );
        }
        let Some(before) = before else { return Ok(()) };
        let lost = before.lost(&now);
        if let Some(title) = before.other_sheet(&now).filter(|_| before.has_marks()) {
            bail!(
                "{out} holds the marks for other questions, those of “{title}”, so nothing was written: choose another --out folder."
            );
        }
        if !lost.is_empty() && !self.replace {
            bail!(
                "{out} holds marks for students who have no submission this time, so nothing was written: {}. Name the earlier submissions as well, or add --replace to drop those marks.",
                some_of(lost)
            );
        }
        Ok(())
    }

    fn write(
        &self,
        mut outbox: Outbox,
        sheet: &Sheet,
        entries: &[Entry],
        review: &Review,
        gradebook: Option<&Gradebook>,
        before: Option<Memory>,
    ) -> Result<()> {
        let mut names = FileNames::default();
        let feedback = entries.iter().filter_map(|entry| {
            let name = names.for_student(entry.student.as_ref()?);
            Some((format!("feedback/{name}.html"), entry.marked()?))
        });
        let feedback = feedback.collect_vec();
        let class = feedback.iter().map(|(_, marked)| *marked).collect_vec();
        let kept: HashSet<_> = feedback
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(gradebook.map(|own| own.name))
            .collect();
        let stale = outbox.stale(|name| {
            ["feedback/", "gradebook."].iter().any(|start| name.starts_with(start))
                && !kept.contains(name)
        });

        let now = Memory::of(sheet, entries);
        if self.out.join(marks::FILE).exists() {
            say!(
                "The earlier results in {} will be replaced. Your points and comments stay.",
                self.out.display()
            );
            match before
                .as_ref()
                .map(|before| (before.changed_totals(&now), before.lost(&now).is_empty()))
            {
                Some((changes, true)) if changes.is_empty() => {}
                Some((changes, true)) => say!("Totals that change: {}.", some_of(changes)),
                _ => outbox
                    .archive(marks::FILE)?
                    .iter()
                    .for_each(|kept| say!("The earlier marks are kept as {}.", kept.display())),
            }
        }
        if !stale.is_empty() {
            say!("Out of date, and to be removed: {}.", some_of(&stale));
        }
        if outbox.edited(review::FILE)?.is_some() {
            outbox.archive(review::FILE)?;
        }
        outbox.replace(review::FILE, review.written(sheet, entries)?)?;
        let table = marks::spreadsheet(sheet, entries)?;
        before.map(|before| before.superseded().save(&self.out)).transpose()?;
        outbox.put(marks::FILE, table)?;
        now.save(&self.out)?;
        if let Some(gradebook) = gradebook {
            outbox.put(gradebook.name, &gradebook.content)?;
        }
        let problems = entries
            .iter()
            .filter(|entry| entry.marked().is_none())
            .map(Entry::to_string)
            .collect_vec();
        outbox.put_document("summary.html", &class_summary(sheet, &class, &problems))?;
        outbox.put(
            "review.html",
            page(&format!("{}: to read", sheet.title()), &worksheet::review(&class)?),
        )?;
        for (name, marked) in &feedback {
            let title = format!("{}: {}", sheet.title(), marked.student().iter().join(""));
            outbox.put(name, page(&title, &marked.feedback_parts()?))?;
        }
        stale.iter().try_for_each(|name| outbox.remove(name))?;
        outbox.close()
    }

    fn report(&self, entries: &[Entry], review: &Review) {
        let notable = entries
            .iter()
            .filter(|entry| entry.marked().is_none() || entry.warnings().next().is_some());
        notable.for_each(|entry| say!("{entry}"));
        let class = entries.iter().filter_map(Entry::marked).collect_vec();
        say!(
            "{} marked, {} not. See marks.csv, summary.html and feedback in {}.",
            class.len(),
            entries.len() - class.len(),
            self.out.display()
        );
        let noted = class.iter().filter(|marked| !marked.notes.is_empty()).count();
        if noted > 0 {
            say!("marks.csv has notes on {}.", counted(noted, "submission"));
        }
        let not_counted = review.not_counted();
        if !not_counted.is_empty() {
            say!(
                "The work has changed since you judged it, so these rows of {} are kept but not counted: {}.",
                review::FILE,
                some_of(not_counted)
            );
        }
        let open = class.iter().copied().map(Marked::final_points).filter(Option::is_none).count();
        if open > 0 {
            say!(
                "Still open: {}. Read review.html, type points into {}, and run this again.",
                counted(open, "total"),
                review::FILE
            );
        }
    }
}

fn is_output(name: &str) -> bool {
    OUTPUTS.iter().any(|start| name.starts_with(start))
        && !name.ends_with(".ipynb")
        && !name.ends_with(".zip")
}
