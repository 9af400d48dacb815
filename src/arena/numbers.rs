//! The number of a game, where several games share each stream.

/// Numbers the games that have one place on each stream, as `games.csv` would.
#[derive(Clone, Copy)]
pub struct GameNumbers {
    place: u64,
    games_per_stream: u64,
}

impl GameNumbers {
    pub const ONE_PER_STREAM: Self = Self {
        place: 0,
        games_per_stream: 1,
    };

    /// Where `count` games take the place of each of these: the one with this index.
    pub fn part(self, index: usize, count: usize) -> Self {
        Self {
            place: self.place * count as u64 + index as u64,
            games_per_stream: self.games_per_stream * count as u64,
        }
    }

    /// Both are counted from 1.
    pub fn on(self, stream: u64) -> u64 {
        (stream - 1) * self.games_per_stream + self.place + 1
    }
}
