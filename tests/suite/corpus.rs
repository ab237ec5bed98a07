//! The regression corpus, as it stands on disk.

use gridproof::{Check, Puzzle};

use crate::program::corpus_folder;

crate::for_every_puzzle!(replays_through_every_engine);

fn replays_through_every_engine<P: Puzzle>() {
    assert!(Check::<P>::new().corpus(corpus_folder::<P>()).unwrap() > 0);
}
