//! Which columns of a roster hold names, and which hold ids.

use anyhow::{Result, bail};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// The ids are in their order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Role {
    Full,
    /// A whole name, or whichever part of it no other column holds.
    Name,
    Given,
    Surname,
    /// A name only where there is no other.
    Student,
    Id,
    Email,
    /// A platform's own word for a student, which can stand in for a missing name.
    Identifier,
    Login,
    /// Known to be no part of a name that matters.
    Other,
}

/// Headings, in lower case and without spaces or punctuation.
const ROLES: [(Role, &str); 10] = [
    (
        Role::Full,
        "fullname studentname displayname celéjméno jménoapříjmení фио vollständigername nomcomplet nombrecompleto",
    ),
    (Role::Name, "name names jméno имя nom nombre naam nome"),
    (
        Role::Given,
        "firstname firstnames givenname givennames forename first křestníjméno vorname prénom voornaam imię",
    ),
    (
        Role::Surname,
        "surname lastname familyname last příjmení фамилия nachname familienname nomdefamille apellido apellidos achternaam nazwisko cognome",
    ),
    (Role::Student, "student students"),
    (
        Role::Id,
        "id studentid idnumber studentnumber studentno učo matrikelnummer matrikelnr idnummer",
    ),
    (
        Role::Email,
        "email emailaddress mail почта emailováadresa emailadresse адресэлектроннойпочты",
    ),
    (Role::Identifier, "identifier rosteridentifier"),
    (Role::Login, "sisuserid sisloginid username login githubusername"),
    (
        Role::Other,
        "group groups groupname team section class course status role institution department major programme program city country tutor teacher gender middlename отчество skupina группа gruppe notes note comment comments",
    ),
];

pub fn squeezed(heading: &str) -> String {
    heading.nfc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

fn role(heading: &str) -> Option<Role> {
    let heading = squeezed(heading);
    ROLES
        .iter()
        .find(|(_, known)| known.split(' ').contains(&heading.as_str()))
        .map(|&(role, _)| role)
}

/// The column that an option names, by its heading or else by its number.
pub fn column(headings: &[String], asked: &str) -> Option<usize> {
    let number = asked.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let matching = |same: &dyn Fn(&str) -> bool| headings.iter().position(|own| same(own));
    matching(&|own| own == asked)
        .or_else(|| matching(&|own| !own.is_empty() && squeezed(own) == squeezed(asked)))
        .or(number.filter(|&index| index < headings.len()))
}

/// The columns that the teacher has named.
#[derive(clap::Args)]
pub struct Asked {
    /// The heading or number of the roster's column of names; repeat it for each part of a name
    #[arg(long, value_name = "HEADING", requires = "roster")]
    name_column: Vec<String>,
    /// The heading or number of the roster's column of ids
    #[arg(long, value_name = "HEADING", requires = "roster")]
    id_column: Option<String>,
}

pub struct Columns {
    /// The parts of a name, in the order in which they are joined.
    pub names: Vec<usize>,
    /// A student's id is in the first of these that is filled.
    pub ids: Vec<usize>,
    pub stand_in: Option<usize>,
    /// Canvas writes `Lovelace, Ada`.
    pub is_inverted: bool,
}

impl Asked {
    /// How much a row looks like the headings, if it can be them at all.
    pub fn likeness(&self, row: &[String]) -> Option<usize> {
        let roles = row.iter().filter_map(|heading| role(heading)).unique().collect_vec();
        let has_names = match self.name_column.as_slice() {
            [] => roles.iter().any(|&role| role <= Role::Student || role == Role::Identifier),
            asked => asked.iter().all(|asked| column(row, asked).is_some()),
        };
        // `Name:` above the table is a label.
        let is_label =
            row.iter().filter(|field| field.ends_with(':')).count() == 1 && roles.len() == 1;
        has_names.then_some(2 * roles.len() + usize::from(!is_label))
    }

    /// `values` gives what the students have in a column.
    pub fn columns(
        &self,
        headings: &[String],
        values: impl Fn(usize) -> Vec<String>,
    ) -> Result<Columns> {
        let roles = headings.iter().map(|heading| role(heading)).collect_vec();
        let first = |wanted: Role| roles.iter().position(|&role| role == Some(wanted));
        let is_id = |index: &usize| (Some(Role::Id)..Some(Role::Other)).contains(&roles[*index]);
        let mut ids =
            (0..roles.len()).filter(is_id).sorted_by_key(|&index| roles[index]).collect_vec();
        if let Some(asked) = &self.id_column {
            let Some(index) = column(headings, asked) else {
                bail!("No column has the heading “{asked}”: there are {}.", headings.join(", "));
            };
            ids = [index].into_iter().chain(ids).unique().collect();
        }
        let stand_in = first(Role::Identifier);
        let mut names =
            self.name_column.iter().filter_map(|asked| column(headings, asked)).collect_vec();
        if names.is_empty() {
            // `Name` beside a part of a name is the other part, unless it holds that part too.
            let holds = |whole: usize, part: usize| {
                let mut pairs = values(whole).into_iter().zip(values(part));
                pairs.all(|(whole, part)| whole.contains(&part) && whole.contains([' ', ',']))
            };
            names = match [Role::Full, Role::Given, Role::Name, Role::Surname].map(first) {
                [Some(full), ..] => vec![full],
                [_, Some(given), _, Some(surname)] => vec![given, surname],
                [_, Some(part), Some(name), _] | [_, _, Some(name), Some(part)]
                    if holds(name, part) =>
                {
                    vec![name]
                }
                [_, None, None, None] => first(Role::Student).or(stand_in).into_iter().collect(),
                parts => parts.into_iter().flatten().collect(),
            };
            if let Some(rival) = rival(&names, &roles, &values) {
                let [known, rival] =
                    [names[0], rival].map(|index| match headings[index].as_str() {
                        heading if column(headings, heading) == Some(index) => {
                            format!("\"{heading}\"")
                        }
                        _ => (index + 1).to_string(),
                    });
                bail!(
                    "The column {rival} may hold part of each name. If it does, add --name-column {rival} --name-column {known}, with the first name first. If not, add --name-column {known}."
                );
            }
        }
        let is_inverted = matches!(names[..], [only] if roles[only] == Some(Role::Student));
        Ok(Columns { names, ids, stand_in, is_inverted })
    }
}

/// An unknown column of words like names, beside a column that holds only part of each name.
fn rival(
    names: &[usize],
    roles: &[Option<Role>],
    values: &dyn Fn(usize) -> Vec<String>,
) -> Option<usize> {
    let &[known] = names else { return None };
    let own = values(known);
    let is_part = match roles[known]? {
        Role::Given | Role::Surname => true,
        Role::Name | Role::Student => {
            2 * own.iter().filter(|name| !name.contains(' ')).count() >= own.len()
        }
        _ => false,
    };
    let is_name = |word: &&String| {
        word.chars().all(|c| c.is_alphabetic() || " -'’.".contains(c))
            && word.chars().filter(|c| c.is_alphabetic()).count() > usize::from(word.is_ascii())
    };
    let could_be =
        |&index: &usize| index != known && (roles[index].is_none() || roles[index] == roles[known]);
    (0..roles.len())
        .filter(could_be)
        .find(|&index| is_part && 2 * values(index).iter().filter(is_name).count() > own.len())
}
