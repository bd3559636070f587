//! `nimlab assign`. It checks everything first, so that a refusal has written nothing.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use nimlab::worksheet::{Edition, NotebookCell, Paper, Sheet, Student};
use serde_json::json;

use super::handed_in::submission;
use super::headings::Asked;
use super::homework::write_page;
use super::issued::{self, Issued};
use super::roster::{Roster, has_id};
use super::{FileNames, TEACHER, counted, read_sheet, some_of};
use crate::notebook::Notebook;
use crate::outbox::{Outbox, say, write};

#[derive(clap::Args)]
pub struct Assign {
    /// The sheet's TOML file
    sheet: PathBuf,
    /// The class list, as CSV, .xlsx or .ods [default: make one self-study notebook]
    #[arg(long)]
    roster: Option<PathBuf>,
    #[command(flatten)]
    columns: Asked,
    /// The folder to write
    #[arg(long)]
    out: PathBuf,
    /// Rewrite, with the same numbers, the untouched notebooks whose words, help or name are out of date
    #[arg(long)]
    replace: bool,
}

/// One notebook of the class.
struct Slot {
    file: String,
    tickets: Vec<String>,
    paper: Paper,
    is_listed: bool,
    is_to_write: bool,
    is_outdated: bool,
    /// The help that the notebook gives, if the sheet now says otherwise.
    other_help: Option<String>,
}

impl Slot {
    fn fresh(file: String, paper: Paper) -> Self {
        Self {
            file,
            tickets: Vec::new(),
            paper,
            is_listed: true,
            is_to_write: true,
            is_outdated: false,
            other_help: None,
        }
    }

    fn earlier(Issued { file, tickets, blank }: Issued, sheet: &Sheet) -> Result<Self> {
        Ok(Self {
            file,
            tickets,
            paper: blank.paper(sheet)?,
            is_listed: false,
            is_to_write: false,
            is_outdated: blank.edition(sheet) != Edition::Same,
            other_help: blank.other_help(sheet),
        })
    }
}

impl Assign {
    pub fn run(self) -> Result<()> {
        let sheet = read_sheet(&self.sheet)?;
        let roster =
            self.roster.as_deref().map(|path| Roster::read(path, &self.columns)).transpose()?;
        let (recorded, lying) = (issued::recorded(&self.out)?, issued::lying_in(&self.out)?);
        let has_record = recorded.is_some();
        let earlier = issued::reconciled(recorded.unwrap_or_default(), lying)?;
        // A key must never disagree with notebooks that are out, and a self-study notebook among
        // assigned ones would give the solutions away.
        let is_foreign = |own: &&Issued| match (&roster, own.student()) {
            (Some(_), Some(_)) => own.blank.edition(&sheet) == Edition::Other,
            (roster, student) => roster.is_some() || student.is_some(),
        };
        if let Some(foreign) = earlier.iter().find(is_foreign) {
            return self.refuse_because_of(&foreign.file);
        }
        let (mut slots, suffix) = match &roster {
            Some(roster) => (self.class(&sheet, roster, earlier)?, String::new()),
            None => self.self_study(&sheet, earlier)?,
        };
        if let Some(taken) =
            slots.iter().find(|slot| slot.tickets.is_empty() && self.out.join(&slot.file).exists())
        {
            return self.refuse_because_of(&taken.file);
        }
        self.update(&sheet, &mut slots)?;

        let papers = slots.iter().map(|slot| slot.paper.clone()).collect_vec();
        let documents = [("handout", Paper::handouts(&papers)), ("key", Paper::keys(&papers)?)];
        let (teacher, mut outbox) = (self.out.join(TEACHER), Outbox::open(&self.out.join(TEACHER)));
        if teacher.join(format!("key{suffix}.html")).exists() {
            say!(
                "The handout and the key will be made again, for {}.",
                counted(papers.len(), "notebook")
            );
            // With no record, the key may be all that is left of notebooks that have been moved.
            if let Some(kept) = (roster.is_some() && !has_record)
                .then(|| outbox.archive("key.html"))
                .transpose()?
                .flatten()
            {
                say!("The earlier key is kept as {}.", kept.display());
            }
        }
        if has_record {
            self.announce(&slots)?;
        }
        for slot in slots.iter_mut().filter(|slot| slot.is_to_write) {
            let ticket = slot.paper.ticket();
            slot.tickets.retain(|earlier| *earlier != ticket);
            write(&self.out.join(&slot.file), notebook(&slot.paper, &ticket).to_json())?;
            slot.tickets.push(ticket);
        }
        if roster.is_some() {
            issued::save(
                &self.out,
                slots.iter().map(|slot| (slot.file.as_str(), slot.tickets.clone())),
            )?;
        }
        for ((name, document), format) in documents.iter().cartesian_product(["html", "tex"]) {
            outbox.put_document(&format!("{name}{suffix}.{format}"), document)?;
        }
        outbox.close()?;
        let written = slots.iter().filter(|slot| slot.is_to_write).count();
        say!(
            "Notebooks in {}: {written} written, {} already there and left untouched.",
            self.out.display(),
            slots.len() - written
        );
        say!("The handout and the key are in {}: keep that folder to yourself.", teacher.display());
        // Last, since the first time it waits for the engine to be built.
        if roster.is_some() { write_page(&sheet, &self.out) } else { Ok(()) }
    }

    /// Records each ticket before its notebook is rewritten, so that a run that is killed leaves
    /// none that looks forged.
    fn announce(&self, slots: &[Slot]) -> Result<()> {
        let issued = slots.iter().filter(|slot| !slot.tickets.is_empty()).map(|slot| {
            let coming = slot.is_to_write.then(|| slot.paper.ticket());
            let coming = coming.into_iter().filter(|ticket| !slot.tickets.contains(ticket));
            (slot.file.as_str(), coming.chain(slot.tickets.clone()).collect_vec())
        });
        issued::save(&self.out, issued)
    }

    fn refuse_because_of(&self, file: &str) -> Result<()> {
        bail!(
            "{} holds other work, so nothing was written: choose another --out folder.",
            self.out.join(file).display()
        )
    }

    /// The one notebook, and what tells its key from those of other sheets in the folder.
    fn self_study(&self, sheet: &Sheet, earlier: Vec<Issued>) -> Result<(Vec<Slot>, String)> {
        let stem = self.sheet.file_stem().unwrap_or_default().display();
        let file = format!("{stem}.ipynb");
        let (own, others): (Vec<_>, Vec<_>) = earlier.into_iter().partition(|own| own.file == file);
        let slot = match own.into_iter().find(|own| own.blank.edition(sheet) != Edition::Other) {
            Some(own) => Slot::earlier(own, sheet)?,
            None => Slot::fresh(file, sheet.paper(None)?),
        };
        Ok((vec![slot], if others.is_empty() { String::new() } else { format!("-{stem}") }))
    }

    /// Everyone who was ever assigned here, and then the roster's newcomers.
    fn class(&self, sheet: &Sheet, roster: &Roster, earlier: Vec<Issued>) -> Result<Vec<Slot>> {
        let (mut slots, mut names, mut places) =
            (Vec::<Slot>::new(), FileNames::default(), HashMap::new());
        let mut has_notebook = vec![false; roster.members.len()];
        for own in earlier {
            names.reserve(own.file.trim_end_matches(".ipynb"));
            let student = own.student().expect("self-study notebooks were refused").clone();
            if let Some(&place) = places.get(&student.key) {
                let slot: &mut Slot = &mut slots[place];
                if !self.out.join(&slot.file).exists() {
                    slot.file = own.file;
                }
                continue;
            }
            let mut slot = Slot::earlier(own, sheet)?;
            if let Some(index) = roster.find(&student) {
                let listed = &roster.members[index].student;
                if listed.name != student.name {
                    say!(
                        "{} is now {listed}, and keeps {} and its numbers.",
                        student.name,
                        slot.file
                    );
                    slot.paper.rename(&Student { label: student.label.clone(), ..listed.clone() });
                    slot.is_outdated = true;
                }
                (slot.is_listed, has_notebook[index]) = (true, true);
            }
            places.insert(student.key, slots.len());
            slots.push(slot);
        }
        match sheet.check_balance().with_context(|| self.sheet.display().to_string()) {
            Err(error) if slots.is_empty() => return Err(error),
            Err(error) => say!("The class is extended as it began, although {error:#}"),
            Ok(()) => {}
        }
        let unlisted = slots
            .iter()
            .filter(|slot| !slot.is_listed)
            .filter_map(|slot| slot.paper.student())
            .cloned()
            .collect_vec();
        for (member, _) in roster.members.iter().zip(has_notebook).filter(|(_, has)| !has) {
            let student = &member.student;
            if let Some(earlier) = unlisted.iter().find(|earlier| may_be_one(earlier, student)) {
                bail!(
                    "{student} is new, and {earlier} has a notebook but is not on this roster, so nothing was written. If they are one person, list them as before. If they are two, list both."
                );
            }
            slots.push(Slot::fresh(
                format!("{}.ipynb", names.for_student(student)),
                sheet.paper(Some(student))?,
            ));
        }
        if !unlisted.is_empty() {
            say!("Not on this roster, and kept in the key: {}.", some_of(unlisted));
        }
        for slot in &mut slots {
            slot.is_to_write |= slot.is_listed && !self.out.join(&slot.file).exists();
        }
        Ok(slots)
    }

    /// Decides what becomes of the notebooks that the sheet or the roster has outdated.
    fn update(&self, sheet: &Sheet, slots: &mut [Slot]) -> Result<()> {
        let other_help = slots.iter().filter_map(|slot| slot.other_help.clone()).collect_vec();
        let is_untouched = |file: &str| {
            let marked =
                || anyhow::Ok(sheet.mark(&submission(&Notebook::read(&self.out.join(file))?)?)?);
            marked().is_ok_and(|marked| marked.is_untouched())
        };
        let outdated = slots.iter_mut().filter(|slot| slot.is_outdated && !slot.is_to_write);
        let (untouched, others): (Vec<_>, Vec<_>) =
            outdated.partition(|slot| is_untouched(&slot.file));
        let files = |slots: &[&mut Slot]| some_of(slots.iter().map(|slot| &slot.file));
        if !self.replace && untouched.iter().any(|slot| slot.other_help.is_some()) {
            bail!(
                "The notebooks in {} give {}, and the sheet now says otherwise, so nothing was written. Add --replace to rewrite the untouched ones with the same numbers.",
                self.out.display(),
                other_help[0]
            );
        }
        if let Some(help) = other_help.first() {
            say!(
                "Any copy that a student already has, and any notebook that is not rewritten, still gives {help}."
            );
        }
        if !others.is_empty() {
            say!(
                "Out of date, but left as they are, since they hold work or have been moved: {}.",
                files(&others)
            );
        }
        match self.replace {
            _ if untouched.is_empty() => {}
            true => say!("Untouched, and about to be rewritten: {}.", files(&untouched)),
            false => say!(
                "Out of date in their words or names, which --replace would mend: {}.",
                files(&untouched)
            ),
        }
        untouched.into_iter().for_each(|slot| slot.is_to_write = self.replace);
        Ok(())
    }
}

/// Whether a corrected name or id could have made two entries of one person.
fn may_be_one(earlier: &Student, newcomer: &Student) -> bool {
    let [old, new] = [earlier, newcomer].map(|student| student.name.to_lowercase());
    let is_word = |word: &&str| word.contains(char::is_alphabetic);
    match has_id(earlier) && has_id(newcomer) {
        true => old == new,
        false => {
            strsim::osa_distance(&old, &new) <= 1 + old.len() / 8
                || old.split(' ').filter(is_word).any(|word| new.split(' ').contains(&word))
        }
    }
}

fn notebook(paper: &Paper, ticket: &str) -> Notebook {
    let cells = paper.cells().into_iter().enumerate().map(|(index, cell)| {
        let mut json = json!({ "id": format!("cell-{index}"), "source": cell.source().split_inclusive('\n').collect_vec() });
        let (kind, metadata) = match cell {
            NotebookCell::Prose(_) => ("markdown", json!({ "editable": false })),
            NotebookCell::Hidden(_) => ("code", json!({ "deletable": false, "editable": false, "jupyter": { "source_hidden": true } })),
            NotebookCell::Code(_) => ("code", json!({})),
        };
        (json["cell_type"], json["metadata"]) = (kind.into(), metadata);
        if kind == "code" {
            (json["execution_count"], json["outputs"]) = (json!(null), json!([]));
        }
        json
    });
    let mut notebook = Notebook::new(cells.collect());
    notebook.0["metadata"]["nimlab"] = json!({ "ticket": ticket });
    notebook
}
