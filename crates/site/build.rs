//! How the module is linked.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // As much as a main thread has natively.
        println!("cargo::rustc-link-arg=-zstack-size=8388608");
        // Numbers are otherwise padded to five bytes.
        println!("cargo::rustc-link-arg=--compress-relocations");
        println!("cargo::rustc-link-arg=--strip-all");
    }
}
