//! Any bytes, as a message: nothing panics, and its headers read the same with or without its body.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the modules offer more than one target needs")]

#[path = "../../src/mail/mod.rs"]
mod mail;
#[path = "../../src/words/mod.rs"]
mod words;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lists = ["list@example.org".into()];
    if let Ok(letter) = mail::open(bytes, &lists) {
        let headers = mail::open_headers(bytes, &lists).unwrap();
        assert_eq!((letter.message_id, letter.list_id), (headers.message_id, headers.list_id));
    }
});
