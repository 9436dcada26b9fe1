//! Runs the Rust examples in `docs/` as tests. A published crate cannot, since those pages are
//! outside its package.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Embedding;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/relations.md")]
struct Relations;
