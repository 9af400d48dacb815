//! Is an external player still the one that played the stored work?
//!
//! Its identity cannot always tell, since a program may get its parts in any way. So it is asked
//! again for moves that it made: those of the stored games, or else a sample taken for this.

mod earlier_work;
mod recall;
mod sampling;
mod shards;
mod stored_moves;

pub use earlier_work::EarlierWork;
pub use sampling::take_sample;
pub use shards::Shards;
