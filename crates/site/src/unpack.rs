//! A small module that unpacks the large one, since Chromium has no Brotli for a page's own use.

use std::io;

fn main() -> io::Result<()> {
    let packed = knave_host::receive();
    brotli_decompressor::BrotliDecompress(&mut packed.as_slice(), &mut knave_host::stdout())
}
