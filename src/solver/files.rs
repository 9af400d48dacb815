//! What marks the files in the cache folder: their names, and the database's header.

use xxhash_rust::xxh3::xxh3_64;

use crate::game::RulesIdentity;

/// It is part of the names, so versions never share a file.
const VERSION: u8 = 1;

pub const DATABASE_HEADER_BYTES: usize = 24;

pub fn database_name(rules: RulesIdentity, stones: u8) -> String {
    format!("endgames-v{VERSION}-{}-{stones}.db", rules.name())
}

pub fn solved_values_name(rules: RulesIdentity) -> String {
    format!("solved-v{VERSION}-{}.log", rules.name())
}

/// Nothing in a header is parsed: it either equals this or the file is rebuilt.
pub fn database_header(rules: RulesIdentity, stones: u8, winnings: &[u8]) -> Vec<u8> {
    let magic = *b"KALAHDB\n";
    let contents = [VERSION, rules.code(), stones, 0, 0, 0, 0, 0];
    let checksum = xxh3_64(winnings).to_le_bytes();
    [magic, contents, checksum].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_variants_differ;

    #[test]
    fn every_variant_has_its_own_names_and_header() {
        assert_variants_differ(|rules| database_name(rules.identity(), 12));
        assert_variants_differ(|rules| solved_values_name(rules.identity()));
        assert_variants_differ(|rules| database_header(rules.identity(), 12, &[]));
    }
}
