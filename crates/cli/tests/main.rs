//! End-to-end tests: each runs the binary on a small project of its own.

mod api;
mod bad_input;
mod checking;
mod diagrams;
mod dialects;
mod discovery;
mod examples;
mod generators;
mod graph;
mod guides;
mod helm;
mod init;
#[cfg(target_os = "linux")]
mod jobs;
mod limits;
mod macros;
mod manual;
mod mentions;
mod old_site;
mod old_urls;
mod output;
mod ownership;
mod pipeline;
mod privacy;
mod promises;
mod releases;
mod review;
mod search;
mod serve;
mod snapshots;
mod source_tree;
mod splicing;
mod support;
mod upgrade;
mod versions;
mod withholding;
