#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    knave_fuzz::cosmos::check(bytes);
});
