//! End-to-end tests: each runs the binary on a small project of its own.

mod api;
mod bad_input;
mod checking;
mod dialects;
mod discovery;
mod examples;
mod generators;
mod graph;
mod guides;
mod init;
mod limits;
mod macros;
mod manual;
mod old_site;
mod output;
mod ownership;
mod pipeline;
mod privacy;
mod releases;
mod search;
mod serve;
mod snapshots;
mod source_tree;
mod splicing;
mod support;
mod withholding;
