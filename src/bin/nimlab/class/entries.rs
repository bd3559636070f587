//! From the files that were handed in to one entry for each student.

use std::collections::HashMap;
use std::slice;

use itertools::Itertools;
use nimlab::worksheet::{Marked, Sheet, Student, Submission, Writing};

use super::counted;
use super::entry::{Entry, Standing};
use super::handed_in::{Content, File};
use super::issued::Issued;
use super::places::Places;
use super::roster::{Roster, fits_its_key};
use super::versions::{Version, settle};

/// A folder around the work of so many students is the class's, whatever its name.
const A_CLASS: usize = 3;

/// The class, with the roster's members first and in their order. A person is an index of `entries`.
struct Class<'a> {
    sheet: &'a Sheet,
    roster: Option<&'a Roster>,
    entries: Vec<Entry>,
    by_key: HashMap<String, usize>,
    places: Places,
    /// The tickets that were issued for each key.
    tickets: HashMap<&'a str, &'a [String]>,
}

/// Whose a file is.
struct Claim {
    /// By its ticket.
    owner: Option<usize>,
    /// By its path. Namesakes share a name.
    named: Vec<usize>,
    /// By its path, or else by the notebooks beside it.
    holder: Option<usize>,
}

/// The entries, and the files that are neither notebooks nor anybody's.
pub fn entries(
    sheet: &Sheet,
    files: Vec<File>,
    roster: Option<&Roster>,
    issued: &[Issued],
) -> (Vec<Entry>, Vec<String>) {
    let mut class = Class::new(sheet, roster, issued);
    let claims = class.claims(&files);
    let people = class.entries.len();
    let (enclosures, passed_over) = enclosures(&files, &claims, people);
    let mut versions = (0..people).map(|_| Vec::new()).collect_vec();
    let mut wrecks = vec![Vec::new(); people];
    for (File { name, times, content }, claim) in files.into_iter().zip(claims) {
        let person = claim.owner.or(claim.holder);
        match (content, claim.owner) {
            (Content::Enclosure(..), _) => {}
            (Content::Damaged(cause, _), _) => {
                class.entry_of(person).reject(&name, Standing::Damaged, &cause);
                if let Some(person) = person {
                    wrecks[person].push((name, times));
                }
            }
            (Content::Worksheet(_), None) => {
                let cause = "it is a self-study notebook, assigned to nobody";
                class.entry_of(person).reject(&name, Standing::OtherSheet, cause);
            }
            (Content::Worksheet(mut found), Some(owner)) => {
                let host = claim.named.first().filter(|_| !claim.named.contains(&owner)).copied();
                if host.is_none() {
                    enclosures[owner].iter().for_each(|enclosure| found.enclose(enclosure.clone()));
                }
                let marked = class.mark(&found, &name, owner, host);
                let is_misplaced = host.is_some();
                versions[owner].extend(marked.map(|marked| Version {
                    file: name,
                    times,
                    marked,
                    is_misplaced,
                }));
            }
        }
    }
    for (person, versions) in versions.into_iter().enumerate() {
        let entry = &mut class.entries[person];
        settle(entry, versions, &wrecks[person]);
        if entry.marked().is_none() && !enclosures[person].is_empty() {
            let others = counted(enclosures[person].len(), "other file");
            entry.notes.push(format!("handed in {others}, but no notebook that can be marked"));
        }
    }
    (class.entries, passed_over)
}

impl<'a> Class<'a> {
    fn new(sheet: &'a Sheet, roster: Option<&'a Roster>, issued: &'a [Issued]) -> Self {
        let (entries, by_key, places, tickets) = Default::default();
        let mut class = Self { sheet, roster, entries, by_key, places, tickets };
        for member in roster.iter().flat_map(|roster| &roster.members) {
            class.enrol(&member.student, &member.names, &member.ids);
        }
        for (student, own) in issued.iter().filter_map(|own| Some((own.student()?, own))) {
            class.tickets.entry(&student.key).or_insert(&own.tickets);
            if roster.is_none() {
                class.person(student);
            }
        }
        class
    }

    fn enrol(&mut self, student: &Student, names: &[String], ids: &[String]) -> usize {
        let person = self.entries.len();
        self.places.add(person, names, ids);
        self.by_key.insert(student.key.clone(), person);
        self.entries.push(Entry::new(Some(student.clone())));
        person
    }

    /// The index of a ticket's student, who is added if need be.
    fn person(&mut self, student: &Student) -> usize {
        let known = self.by_key.get(&student.key).copied().or_else(|| self.roster?.find(student));
        known.unwrap_or_else(|| {
            let person = self.enrol(
                student,
                slice::from_ref(&student.name),
                slice::from_ref(&student.label),
            );
            self.entries[person].notes.extend(self.roster.map(|_| "not on the roster".into()));
            person
        })
    }

    fn student(&self, person: usize) -> &Student {
        self.entries[person].student.as_ref().expect("a person is a student")
    }

    /// A file that is nobody's gets an entry of its own.
    fn entry_of(&mut self, person: Option<usize>) -> &mut Entry {
        let index = person.unwrap_or(self.entries.len());
        self.entries.extend(person.is_none().then(|| Entry::new(None)));
        &mut self.entries[index]
    }

    fn claims(&mut self, files: &[File]) -> Vec<Claim> {
        let owner = |file: &File| match &file.content {
            Content::Worksheet(found) => found.student().cloned(),
            Content::Damaged(_, owner) => owner.clone(),
            Content::Enclosure(..) => None,
        };
        // An honest ticket gets to spell the name.
        let students = files.iter().filter_map(owner);
        for student in students.sorted_by_cached_key(|own| (!fits_its_key(own), own.to_string())) {
            self.person(&student);
        }
        let owners = files.iter().map(|file| Some(self.person(&owner(file)?))).collect_vec();
        let folders = |path: &str| path.match_indices('/').map(|(end, _)| end + 1).collect_vec();
        let mut within = HashMap::<&str, Vec<usize>>::new();
        for (file, owner) in files.iter().zip(&owners) {
            for end in folders(&file.name) {
                let people = within.entry(&file.name[..end]).or_default();
                people.extend(
                    owner.filter(|owner| people.len() < A_CLASS && !people.contains(owner)),
                );
            }
        }
        let claim = |(File { name, .. }, owner): (&File, Option<usize>)| {
            let folders = folders(name);
            let shared = folders.iter().rfind(|&&end| within[&name[..end]].len() == A_CLASS);
            let named = self.places.named_by(&name[*shared.unwrap_or(&0)..]).to_vec();
            let beside =
                folders.last().filter(|_| named.is_empty()).map(|&end| &within[&name[..end]]);
            Claim {
                owner,
                holder: beside.unwrap_or(&named).iter().copied().exactly_one().ok(),
                named,
            }
        };
        files.iter().zip(owners).map(claim).collect()
    }

    /// `host` is the other student in whose place the file lies.
    fn mark(
        &mut self,
        found: &Submission,
        file: &str,
        owner: usize,
        host: Option<usize>,
    ) -> Option<Marked> {
        let (claimed, listed) = (found.student()?, self.student(owner).clone());
        let issued = self.tickets.get(claimed.key.as_str()).copied().unwrap_or_default();
        let marked = self.sheet.mark_against(found, issued).inspect_err(|cause| {
            self.entries[owner].reject(file, Standing::OtherSheet, &cause.to_string());
        });
        let mut marked = marked.ok()?;
        if claimed.name != listed.name || !fits_its_key(claimed) {
            let mut others = self.entries.iter().filter_map(|entry| entry.student.as_ref());
            let is_forged = others.any(|other| other.name == claimed.name && *other != listed)
                || (claimed.label != listed.label && !fits_its_key(claimed));
            let notes = if is_forged { &mut marked.doubts } else { &mut self.entries[owner].notes };
            notes.push(format!("its ticket names {claimed}"));
        }
        if let Some(host) = host {
            self.entries[host].notes.push(format!("{file} holds the notebook of {listed}"));
            marked.doubts.push(format!("{file} lies in the place of {}", self.student(host)));
        }
        marked.rename(&listed);
        Some(marked)
    }
}

/// Each student's other files, and those that are nobody's or that most have, such as a README.
fn enclosures(files: &[File], claims: &[Claim], people: usize) -> (Vec<Vec<Writing>>, Vec<String>) {
    let all = files.iter().zip(claims).filter_map(|(file, claim)| match &file.content {
        Content::Enclosure(writing, digest) => Some((&file.name, writing, digest, claim.holder)),
        _ => None,
    });
    let copies = all
        .clone()
        .map(|(.., digest, holder)| (digest, holder))
        .unique()
        .counts_by(|(digest, _)| digest);
    let present = claims.iter().filter_map(|claim| claim.holder).unique().count();
    let (mut own, mut passed_over) = (vec![Vec::new(); people], Vec::new());
    for (name, writing, digest, holder) in all {
        match holder.filter(|_| copies[digest] <= (present / 2).max(1)) {
            Some(person) if own[person].contains(writing) => {}
            Some(person) => own[person].push(writing.clone()),
            None => passed_over.push(name.clone()),
        }
    }
    (own, passed_over)
}
