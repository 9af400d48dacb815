//! Which column of a table of games holds what.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, bad_input, require};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Moves,
    Start,
    South,
    North,
    /// Our own `games.csv` has it.
    OpeningPlies,
    /// The log of `play` has it.
    EmptyCapture,
}

/// Columns that are ignored, though a game may depend on them, each with what to do then.
const TELLING_COLUMNS: [(&[&str], &str); 4] = [
    (
        &["turn", "first", "first-player", "to-move"],
        "if North may begin, end the start with /n",
    ),
    (
        &["seat", "side"],
        "if it says who sat where, have a column for each seat's player in its place",
    ),
    (
        &["board", "initial", "opening"],
        "if the moves go on from there, name it with --columns start=NAME, or join it to them",
    ),
    (
        &["stones"],
        "if it is each pit's at the start, give --stones",
    ),
];

impl Column {
    pub const ALL: [Self; 6] = [
        Self::Moves,
        Self::Start,
        Self::South,
        Self::North,
        Self::OpeningPlies,
        Self::EmptyCapture,
    ];

    pub fn name(self) -> &'static str {
        self.usual_names()[0]
    }

    /// The first that a table has is taken.
    fn usual_names(self) -> &'static [&'static str] {
        match self {
            Self::Moves => &["moves", "züge"],
            Self::Start => &["start", "position"],
            Self::South => &["south"],
            Self::North => &["north"],
            Self::OpeningPlies => &["opening-plies"],
            Self::EmptyCapture => &["empty-capture"],
        }
    }
}

/// The user's names for some of the columns. An empty name leaves that column out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renamings([Option<String>; Column::ALL.len()]);

/// For each [`Column`], its place in a table that has it.
pub struct Places([Option<usize>; Column::ALL.len()]);

impl Renamings {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    fn find(&self, column: Column, keys: &[String]) -> Option<usize> {
        let place_of = |name: &str| keys.iter().position(|key| key == name && !key.is_empty());
        if let Some(name) = &self.0[column as usize] {
            return place_of(name);
        }
        let is_taken = |name: &str| self.0.iter().flatten().any(|taken| taken == name);
        let mut free_names = column.usual_names().iter().filter(|name| !is_taken(name));
        free_names.find_map(|name| place_of(name))
    }

    /// Whether columns with these names can hold a game.
    pub fn has_game(&self, keys: &[String]) -> bool {
        let mut of_a_game = [Column::Moves, Column::Start].into_iter();
        of_a_game.any(|column| self.find(column, keys).is_some())
    }

    /// A warning for each column that is ignored, and perhaps should not be.
    pub fn doubts(&self, keys: &[String]) -> Vec<String> {
        let mut doubts = Vec::new();
        for key in keys
            .iter()
            .filter(|key| !self.0.contains(&Some((*key).clone())))
        {
            for (_, remedy) in TELLING_COLUMNS
                .iter()
                .filter(|it| it.0.contains(&key.as_str()))
            {
                doubts.push(format!("the column {key} is ignored; {remedy}"));
            }
        }
        doubts
    }

    pub fn places(&self, keys: &[String]) -> Result<Places> {
        let all_keys = || keys.iter().filter(|key| !key.is_empty());
        for name in self.0.iter().flatten().filter(|name| !name.is_empty()) {
            if !keys.contains(name) {
                return Err(text::unknown("column", name, all_keys()).at("--columns"));
            }
        }
        require!(
            self.has_game(keys),
            "there is no column moves, only {}; name the right one, as in --columns moves=NAME",
            text::shortened(&all_keys().cloned().collect::<Vec<_>>().join(", "))
        );
        let places = Column::ALL.map(|column| self.find(column, keys));
        for &place in places.iter().flatten() {
            let name = &keys[place];
            require!(
                !keys[place + 1..].contains(name),
                "there are two columns {name}; rename one"
            );
        }
        Ok(Places(places))
    }
}

impl Places {
    pub fn of(&self, column: Column) -> Option<usize> {
        self.0[column as usize]
    }
}

impl FromStr for Renamings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut renamings = Self::default();
        for renaming in text.split(',').filter(|it| !it.trim().is_empty()) {
            let Some((ours, theirs)) = renaming.split_once('=') else {
                return Err(bad_input!(
                    "{} has no =; write our name and then yours, as in south=user,north=level",
                    text::quoted(renaming)
                ));
            };
            let column = text::choice("column", ours, &Column::ALL, Column::name)?;
            let earlier = renamings.0[column as usize].replace(text::key(theirs));
            require!(earlier.is_none(), "{} is named twice", column.name());
        }
        Ok(renamings)
    }
}

impl fmt::Display for Renamings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut renamings = Vec::new();
        for (column, name) in Column::ALL.into_iter().zip(&self.0) {
            renamings.extend(name.as_ref().map(|it| format!("{}={it}", column.name())));
        }
        f.write_str(&renamings.join(","))
    }
}
