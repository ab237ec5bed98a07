//! The program embeds these folders, and Cargo would not notice a file that is added there.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
    println!("cargo::rerun-if-changed=src/puzzles/shipped");
}
