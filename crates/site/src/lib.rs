//! x

pub mod packages;
