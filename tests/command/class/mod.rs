//! `assign` and `grade`, with a teacher's desk to run them at.

mod platforms;
mod reruns;
mod rosters;
mod submissions;

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Ran, cells, command, folder, read, read_json, run, text};

/// A picture of one pixel.
const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

type Row = HashMap<String, String>;

/// A folder with `sheet.toml`. Its questions are worth 1, 1, 2, 1 and, for the proof, 5 points.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(folder());
        desk.write("sheet.toml", read("tests/data/homework.toml") + "points = 5\n");
        desk
    }

    /// With these students assigned in `work`.
    fn with(roster: &str) -> Self {
        let desk = Self::new();
        desk.assign(roster).succeeded();
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        read(self.path(name))
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn change(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name}: {from}");
        self.write(name, self.read(name).replace(from, to));
    }

    fn run(&self, line: &str) -> Ran {
        run(command(&[]).args(line.split(' ')).current_dir(self.0.path()))
    }

    fn assign(&self, roster: impl AsRef<[u8]>) -> Ran {
        self.write("roster.csv", roster);
        self.run("assign sheet.toml --roster roster.csv --out work")
    }

    fn try_grade(&self, submissions: &str) -> Ran {
        self.run(&format!("grade sheet.toml {submissions} --roster roster.csv --out marks"))
    }

    fn grade(&self, submissions: &str) -> Vec<Row> {
        self.try_grade(submissions).succeeded();
        self.rows("marks/marks.csv")
    }

    fn rows(&self, name: &str) -> Vec<Row> {
        let table = fields(&self.read(name), b',');
        table[1..].iter().map(|row| table[0].iter().cloned().zip(row.clone()).collect()).collect()
    }

    /// Types into the rows that `pick` chooses, and saves as a German spreadsheet does.
    fn type_into(&self, name: &str, pick: impl Fn(&Row) -> bool, typed: &[(&str, &str)]) {
        let separator =
            if self.read(name).lines().next().unwrap().contains(';') { b';' } else { b',' };
        let mut table = fields(&self.read(name), separator);
        let (headings, rows) = table.split_first_mut().unwrap();
        let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
        writer.write_record(&*headings).unwrap();
        for row in rows.iter_mut().rev() {
            if pick(&headings.iter().cloned().zip(row.clone()).collect()) {
                for (heading, text) in typed {
                    row[headings.iter().position(|own| own == heading).unwrap()] = text.to_string();
                }
            }
            writer.write_record(row).unwrap();
        }
        self.write(name, writer.into_inner().unwrap());
    }

    fn decide(&self, name: &str, question: &str, points: &str, comment: &str) {
        let pick = |row: &Row| {
            row["name"] == name && row["question"] == question && !row["to do"].starts_with("not")
        };
        self.type_into("marks/review.csv", pick, &[("points", points), ("comment", comment)]);
    }

    fn notebook(&self, stem: &str) -> Work {
        Work(read_json(self.path(format!("work/{stem}.ipynb"))))
    }

    /// Files, each with the day of January on which it was last changed.
    fn zip(&self, name: &str, files: &[(String, u8, Vec<u8>)]) {
        let mut archive = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, day, content) in files {
            let time = zip::DateTime::from_date_and_time(2027, 1, *day, 12, 0, 0).unwrap();
            archive
                .start_file(name, zip::write::SimpleFileOptions::default().last_modified_time(time))
                .unwrap();
            archive.write_all(content).unwrap();
        }
        archive.finish().unwrap();
    }
}

/// Fails unless all the rows are equally long.
fn fields(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// Some columns of each row, in one line.
fn outline(rows: &[Row], headings: &[&str]) -> String {
    rows.iter().map(|row| headings.iter().map(|&heading| &row[heading]).join(" ")).join("|")
}

/// A notebook in a student's hands.
#[derive(Clone)]
struct Work(Value);

impl Work {
    fn bytes(&self) -> Vec<u8> {
        format!("{:#}", self.0).into()
    }

    fn place(&self, containing: &str) -> usize {
        cells(&self.0).iter().position(|cell| text(&cell["source"]).contains(containing)).unwrap()
    }

    fn gap(&self, id: &str) -> usize {
        self.place(&format!("answer(\"{id}\""))
    }

    fn edited(mut self, change: impl FnOnce(&mut Vec<Value>)) -> Self {
        change(self.0["cells"].as_array_mut().unwrap());
        self
    }

    fn retyped(self, place: usize, change: impl FnOnce(&str) -> String) -> Self {
        self.edited(|cells| cells[place]["source"] = change(&text(&cells[place]["source"])).into())
    }

    /// Replaces what is in the gap.
    fn answered(self, id: &str, answer: &str) -> Self {
        let place = self.gap(id);
        self.retyped(place, |source| {
            let quotes = source.match_indices('"').map(|(at, _)| at).collect_vec();
            format!("{}{answer}{}", &source[..=quotes[2]], &source[quotes[quotes.len() - 1]..])
        })
    }

    fn with_cell(self, place: usize, source: &str) -> Self {
        self.edited(|cells| {
            cells
                .insert(place, json!({ "cell_type": "markdown", "metadata": {}, "source": source }))
        })
    }

    fn with_photograph(self, place: usize) -> Self {
        let work = self.with_cell(place, "![IMG_1.png](attachment:1.png)");
        work.edited(|cells| cells[place]["attachments"] = json!({ "1.png": { "image/png": PNG } }))
    }

    fn heaps(&self, id: &str) -> Vec<u64> {
        let question = text(&cells(&self.0)[self.place(&format!("## {id}"))]["source"]);
        let heaps = question.split_once("nim&#91;").unwrap().1.split_once("&#93;").unwrap().0;
        heaps.split(", ").map(|size| size.parse().unwrap()).collect()
    }

    fn nim_sum(&self, id: &str) -> u64 {
        self.heaps(id).into_iter().fold(0, |sum, size| sum ^ size)
    }

    /// With the four scored questions answered by Bouton's rule, for 5 points.
    fn solved(self) -> Self {
        let (winner, value, sum) =
            (self.nim_sum("winner"), self.nim_sum("value"), self.nim_sum("move"));
        let heap = self.heaps("move").into_iter().find(|size| size ^ sum < *size).unwrap();
        self.answered("winner", if winner == 0 { "second" } else { "first" })
            .answered("value", &value.to_string())
            .answered("move", &format!("{heap} -> {}", heap ^ sum))
            .answered("table", &(0..4).map(|a| (0..4).map(|b| a ^ b).join(" ")).join("\n"))
    }

    fn ticket(&self) -> String {
        text(&self.0["metadata"]["nimlab"]["ticket"])
    }

    /// With the same change made to the ticket and to its spare.
    fn forged(self, change: impl FnOnce(&mut Value)) -> Self {
        let ticket = self.ticket();
        let encoded = ticket.split_once(':').unwrap().1;
        let mut content = serde_json::from_slice(&STANDARD.decode(encoded).unwrap()).unwrap();
        change(&mut content);
        let notebook = self.0.to_string().replace(encoded, &STANDARD.encode(content.to_string()));
        Self(serde_json::from_str(&notebook).unwrap())
    }
}
