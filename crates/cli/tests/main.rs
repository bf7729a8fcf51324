//! End-to-end tests: each runs the binary on a small project of its own.

mod pipeline;
mod releases;
mod search;
mod support;
