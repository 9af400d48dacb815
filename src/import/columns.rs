//! Which column of a table of games holds what.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, bad_input, require};
use crate::text;

/// As we write it.
pub const HOUSE_RULES_COLUMN: &str = "house_rules";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Moves,
    Start,
    South,
    North,
    OpeningPlies,
    EmptyCapture,
    /// The others, as in `skip-origin+ending-mover`.
    HouseRules,
    /// In each pit at the start.
    Stones,
    SouthScore,
    NorthScore,
    Winner,
    /// Who began.
    First,
    // A person, their opponent, and where the person sat.
    User,
    Level,
    Seat,
    // The others are those of a table with a row for each move.
    Game,
    Move,
    /// Who made the move.
    Side,
    Ply,
    /// Whether no player chose the move.
    Opening,
}

/// What a file is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// They may be unfinished, as when somebody resigned.
    Games,
    Openings,
}

/// A game may go on from what such a column holds, or may have ended there.
const POSSIBLE_STARTS: [&str; 3] = ["board", "initial", "opening"];

impl Column {
    pub const ALL: [Self; 20] = [
        Self::Moves,
        Self::Start,
        Self::South,
        Self::North,
        Self::OpeningPlies,
        Self::EmptyCapture,
        Self::HouseRules,
        Self::Stones,
        Self::SouthScore,
        Self::NorthScore,
        Self::Winner,
        Self::First,
        Self::User,
        Self::Level,
        Self::Seat,
        Self::Game,
        Self::Move,
        Self::Side,
        Self::Ply,
        Self::Opening,
    ];

    pub fn name(self) -> &'static str {
        self.usual_names(false)[0]
    }

    /// The first that a table has is taken. Some words mean another thing in a row for a move.
    fn usual_names(self, in_move_rows: bool) -> &'static [&'static str] {
        match self {
            Self::Moves => &["moves", "züge"],
            Self::Start => &["start", "position"],
            Self::South => &["south"],
            Self::North => &["north"],
            Self::OpeningPlies => &["opening-plies"],
            Self::EmptyCapture => &["empty-capture"],
            Self::HouseRules => &["house-rules"],
            Self::Stones if in_move_rows => &["stones-per-pit"],
            Self::Stones => &["stones", "stones-per-pit"],
            Self::SouthScore => &["south-score", "south-store"],
            Self::NorthScore => &["north-score", "north-store"],
            Self::Winner => &["winner"],
            Self::First if in_move_rows => &["first", "first-player"],
            Self::First => &["first", "first-player", "to-move", "turn"],
            Self::User => &["user"],
            Self::Level => &["level", "opponent"],
            Self::Seat if in_move_rows => &["seat"],
            Self::Seat => &["seat", "side"],
            Self::Game => &["game", "game-id"],
            Self::Move => &["move", "pit", "zug"],
            Self::Side => &["side", "seat", "player"],
            Self::Ply => &["ply", "move-number"],
            Self::Opening => &["opening"],
        }
    }

    pub fn how_to_leave_out(self) -> String {
        format!("to leave that column out, add --columns {}=", self.name())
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

    fn has(&self, column: Column) -> bool {
        self.0[column as usize].is_some()
    }

    fn find(&self, column: Column, keys: &[String], in_move_rows: bool) -> Option<usize> {
        let place_of = |name: &str| keys.iter().position(|key| key == name && !key.is_empty());
        if let Some(name) = &self.0[column as usize] {
            return place_of(name);
        }
        let is_taken = |name: &str| self.0.iter().flatten().any(|taken| taken == name);
        // The person's column may also be given as a seat's.
        let is_free = |name: &&&str| column == Column::User || !is_taken(name);
        let mut free_names = column.usual_names(in_move_rows).iter().filter(is_free);
        free_names.find_map(|name| place_of(name))
    }

    /// Whether columns with these names can hold a game.
    pub fn has_game(&self, keys: &[String]) -> bool {
        let has = |column| self.find(column, keys, false).is_some();
        has(Column::Moves) || has(Column::Start) || self.has_move_rows(keys)
    }

    fn has_move_rows(&self, keys: &[String]) -> bool {
        let has = |column| self.find(column, keys, true).is_some();
        let is_meant = self.has(Column::Move) || has(Column::Game) && !has(Column::Moves);
        has(Column::Move) && is_meant
    }

    pub fn places(&self, keys: &[String], content: Content) -> Result<Places> {
        let all_keys = || keys.iter().filter(|key| !key.is_empty());
        for name in self.0.iter().flatten().filter(|name| !name.is_empty()) {
            if !keys.contains(name) {
                return Err(text::unknown("column", name, all_keys()).at("--columns"));
            }
        }
        let has_move_rows = content == Content::Games && self.has_move_rows(keys);
        let mut places = Places(Column::ALL.map(|it| self.find(it, keys, has_move_rows)));
        if has_move_rows {
            places.arrange_for_move_rows()?;
        } else {
            places.leave_out(&[Column::Move, Column::Side, Column::Ply, Column::Opening]);
            require!(
                places.has(Column::Moves) || places.has(Column::Start),
                "there is no column moves, only {}; name the right one, as in --columns \
                 moves=NAME, or for a row for each move as in --columns game=NAME,move=NAME",
                text::shortened(&all_keys().cloned().collect::<Vec<_>>().join(", "))
            );
            self.refuse_possible_start(keys, &places)?;
        }
        if content == Content::Games {
            self.arrange_names(keys, &mut places)?;
        }
        for &place in places.0.iter().flatten() {
            let name = &keys[place];
            require!(
                !keys[place + 1..].contains(name),
                "there are two columns {name}; rename one"
            );
        }
        Ok(places)
    }

    fn refuse_possible_start(&self, keys: &[String], places: &Places) -> Result<()> {
        if self.has(Column::Start) || places.has(Column::Start) {
            return Ok(());
        }
        for (place, key) in keys.iter().enumerate() {
            require!(
                !POSSIBLE_STARTS.contains(&key.as_str()) || places.0.contains(&Some(place)),
                "the moves may go on from what the column {key} holds; if it is a position where \
                 they start, add --columns start={key}, and else add --columns start="
            );
        }
        Ok(())
    }

    /// Leaves either the columns of the seats, or those of a person and where they sat.
    fn arrange_names(&self, keys: &[String], places: &mut Places) -> Result<()> {
        let of_seats = [Column::South, Column::North].map(|column| places.of(column));
        let user = places.of(Column::User);
        let is_renamed = self.has(Column::South) || self.has(Column::North);
        let names_are_by_seat = !is_renamed && of_seats != [None; 2];
        if !places.has(Column::Seat) || names_are_by_seat {
            require!(
                !self.has(Column::User) || user.is_none() || places.has(Column::Seat),
                "no column says where the user sat; name it, as in --columns user=NAME,seat=NAME"
            );
            places.leave_out(&[Column::User, Column::Level, Column::Seat]);
            return Ok(());
        }
        let is_unread =
            |place: &usize| !keys[*place].is_empty() && !places.0.contains(&Some(*place));
        let may_name_people =
            (0..keys.len()).any(|place| is_unread(&place)) && !self.has(Column::User);
        require!(
            user.is_some() || of_seats == [None; 2] && !may_name_people,
            "a column says where somebody sat, but not who; name the person and the opponent, as \
             in --columns user=NAME,level=NAME, with user= if it is one person, or {}",
            Column::Seat.how_to_leave_out()
        );
        let opponent = of_seats.into_iter().flatten().find(|&it| Some(it) != user);
        places.0[Column::Level as usize] = opponent.or(places.of(Column::Level));
        places.leave_out(&[Column::South, Column::North]);
        Ok(())
    }
}

impl Places {
    pub fn of(&self, column: Column) -> Option<usize> {
        self.0[column as usize]
    }

    pub fn has(&self, column: Column) -> bool {
        self.of(column).is_some()
    }

    fn leave_out(&mut self, columns: &[Column]) {
        for &column in columns {
            self.0[column as usize] = None;
        }
    }

    fn arrange_for_move_rows(&mut self) -> Result<()> {
        require!(
            self.has(Column::Game),
            "no column says which game a move belongs to; name it, as in --columns game=NAME"
        );
        self.leave_out(&[Column::Moves]);
        // A column seat is the person's if there is one, and else the mover's.
        if !self.has(Column::User) {
            self.leave_out(&[Column::Seat]);
        } else if self.of(Column::Side) == self.of(Column::Seat) {
            self.leave_out(&[Column::Side]);
        }
        Ok(())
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
