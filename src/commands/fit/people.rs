//! Whose moves are to be fitted.

use std::collections::{BTreeMap, HashSet};

use crate::commands::game_source::{GameSource, SourceGame};
use crate::error::{Result, bad_input, require};
use crate::game::Seat;
use crate::player::{Player, Roster};
use crate::text::{self, first_few};

/// Each takes some seconds of games.
const MAX_PEOPLE: usize = 20;
const EVERYBODY: &str = "*";
const SHOWN_NAMES: usize = 8;
/// A deeper search could take hours, and a log's word for it is no reason to.
const MAX_OPPONENT_DEPTH: u8 = 12;

/// A person, or a group that is taken as one.
pub struct Person {
    /// As a config can define it.
    pub name: String,
    /// Their names in the games, by key.
    members: BTreeMap<String, String>,
}

/// The names in the games by their keys, each as it was first spelt.
struct Names(BTreeMap<String, String>);

impl Person {
    fn new<'a>(name: &str, members: impl IntoIterator<Item = &'a str>) -> Self {
        let is_forbidden = |symbol: char| symbol == ':' || symbol.is_control();
        let mut name = name.trim().replace(is_forbidden, "-");
        if Roster::is_reserved(&name) {
            name = format!("fitted-{name}");
        }
        Self {
            name,
            members: members
                .into_iter()
                .map(|it| (text::key(it), it.trim().into()))
                .collect(),
        }
    }

    pub fn members(&self) -> Vec<String> {
        self.members.values().cloned().collect()
    }

    pub fn seats_in(&self, game: &SourceGame) -> Vec<Seat> {
        let is_theirs = |&seat: &Seat| self.members.contains_key(&text::key(game.players[seat]));
        Seat::BOTH.into_iter().filter(is_theirs).collect()
    }
}

fn base_of(name: &str) -> String {
    text::key(name.split_once(':').map_or(name, |(base, _)| base))
}

fn is_program(name: &str) -> bool {
    name.contains(':') && ["js", "cmd"].contains(&base_of(name).as_str())
}

/// As a tuning calls its players, or a game its levels.
fn is_level(name: &str) -> bool {
    let base = base_of(name);
    let word = base.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-');
    ["tuned", "level"].contains(&word)
}

/// The built-in player that a name in a log stands for. No program is ever run on a log's word.
fn built_in(name: &str) -> Option<Player> {
    let is_built_in = Roster::is_reserved(&base_of(name)) && !is_program(name);
    is_built_in.then(|| name.parse().ok())?
}

/// [`built_in`], if its games are quick and can be repeated.
pub fn known_opponent(name: &str) -> Option<Player> {
    let is_quick = |player: &Player| {
        let depth = player.lookahead().map_or(0, |lookahead| lookahead.depth);
        !player.is_perfect() && depth <= MAX_OPPONENT_DEPTH
    };
    built_in(name).filter(is_quick)
}

pub fn choose(who: &[String], source: &GameSource) -> Result<Vec<Person>> {
    let names = Names::of(source)?;
    let mut people = Vec::new();
    for wish in who {
        people.extend(names.meant_by(wish).map_err(|error| error.at("--who"))?);
    }
    if who.is_empty() {
        people.extend(names.of_people().map(|name| Person::new(name, [name])));
    }
    require!(
        !people.is_empty(),
        "only computer players played these games; to fit one of them, name it with --who"
    );
    require!(
        people.len() <= MAX_PEOPLE,
        "{} people are more than the limit of {MAX_PEOPLE}; name some with --who, or take all as \
         one with --who 'people={EVERYBODY}'",
        text::grouped(people.len() as u64)
    );
    let mut keys = HashSet::new();
    for Person { name, .. } in &people {
        require!(
            keys.insert(text::key(name)),
            "--who: two players would be called {}; give one another name, as in --who NAME=...",
            text::quoted(name)
        );
    }
    Ok(people)
}

impl Names {
    fn of(source: &GameSource) -> Result<Self> {
        let mut names = BTreeMap::new();
        source.visit_games(|game| {
            for name in game.players.0 {
                names.entry(text::key(name)).or_insert_with(|| name.into());
            }
            Ok(())
        })?;
        Ok(Self(names))
    }

    /// Where only one seat has names, the other is the computer's.
    fn of_people(&self) -> impl Iterator<Item = &str> {
        let is_seat = |name: &str| Seat::BOTH.map(Seat::name).contains(&name);
        let names = self.0.values().map(String::as_str);
        let has_names = !names.clone().all(is_seat);
        let is_computer = move |name: &str| {
            built_in(name).is_some() || is_level(name) || has_names && is_seat(name)
        };
        names.filter(move |name| !is_computer(name))
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains_key(&text::key(name))
    }

    fn meant_by(&self, wish: &str) -> Result<Vec<Person>> {
        if self.has(wish) {
            return Ok(vec![Person::new(wish, [wish])]);
        }
        let Some((group, members)) = wish.split_once('=') else {
            let alone = |name| Person::new(name, [name]);
            return Ok(self.listed(wish)?.into_iter().map(alone).collect());
        };
        require!(
            !group.trim().is_empty(),
            "the group needs a name, as in beginners={members}"
        );
        Ok(vec![Person::new(group, self.listed(members)?)])
    }

    fn listed<'a>(&'a self, list: &'a str) -> Result<Vec<&'a str>> {
        if self.has(list) {
            return Ok(vec![list]);
        }
        if list.trim() == EVERYBODY {
            return Ok(self.of_people().filter(|name| !is_program(name)).collect());
        }
        let names: Vec<&str> = list.split(',').collect();
        let Some(unknown) = names.iter().find(|name| !self.has(name)) else {
            return Ok(names);
        };
        let known: Vec<String> = self.0.values().map(|name| text::quoted(name)).collect();
        let mut remedy = String::new();
        if Seat::BOTH.iter().any(|seat| self.has(seat.key())) {
            remedy = format!(
                "; name the columns of the players, as in --columns south=user, or a seat, as in \
                 --who {}",
                text::shell_word(&format!("{}=south", unknown.trim()))
            );
        }
        Err(bad_input!(
            "{} has no games here, where the players are {}{remedy}",
            text::quoted(unknown.trim()),
            first_few(&known, SHOWN_NAMES)
        ))
    }
}
