//! Reads the comments of the Go packages that are published.

use std::sync::Arc;

use portolan_ingest::go::read_package;
use portolan_model::{
    Corpus, Report,
    corpus::Project,
    go::{GoFile, GoPackage, gather},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use crate::select::unpublished_code;

/// The packages that an earlier run has read, by import path.
#[derive(Default)]
pub struct PackageCache(FxHashMap<String, Read>);

#[derive(Clone)]
struct Read {
    files: Vec<Arc<GoFile>>,
    package: Arc<GoPackage>,
    report: Report,
}

/// Reads the Go files of `corpus` as packages. One whose files are those of the last run is not read again.
pub fn read(corpus: &mut Corpus, project: &Project, cache: &mut PackageCache, report: &mut Report) {
    let read = |(path, files): (String, Vec<Arc<GoFile>>)| {
        let is_current = |known: &&Read| known.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr));
        cache.0.get(&path).filter(is_current).cloned().unwrap_or_else(|| {
            let mut report = Report::default();
            let package = Arc::new(read_package(&path, &files, &project.config.tags, &mut report));
            Read { files, package, report }
        })
    };
    let all: Vec<_> = gather(&corpus.go_modules, &corpus.go_files).into_par_iter().map(read).collect();
    all.iter().for_each(|read| report.merge(read.report.clone()));
    corpus.go_packages = all.iter().map(|read| read.package.clone()).collect();
    cache.0 = all.into_iter().map(|read| (read.package.path.clone(), read)).collect();
}
