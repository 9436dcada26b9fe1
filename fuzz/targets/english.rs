#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    knave_fuzz::english::check(bytes);
});

// The grammar is Prolog, so coverage cannot lead from bytes to sentences. Whole words get there.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, room: usize, seed: u32| {
    if seed.is_multiple_of(4) {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, room);
    }
    let words = knave_fuzz::dictionary(include_str!("../dictionaries/english.dict"));
    let mutant = knave_fuzz::mutated(&bytes[..size], &words, seed.into());
    let size = mutant.len().min(room);
    bytes[..size].copy_from_slice(&mutant[..size]);
    size
});
