//! Embedding notices a file that has changed, but not one that is new.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=starters");
}
