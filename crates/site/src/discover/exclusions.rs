//! The files that the configuration or the old generator's rules out by their paths.

use globset::{Glob, GlobMatcher};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use portolan_model::{
    FilePath,
    corpus::{Files, Project},
    guide::Layout,
    withholding::Exclusion,
};
use regex::Regex;

use crate::{patterns::Patterns, tree::SourceTree};

/// `exclude`, and its like in the old generator's configuration.
pub(crate) struct Exclusions {
    layout: Layout,
    configured: Patterns,
    has_configured: bool,
    of_generator: Vec<Matcher>,
}

enum Matcher {
    Lines(Gitignore),
    Glob(GlobMatcher),
    Start(Regex),
    Anywhere(Regex),
    Pattern(Patterns),
}

impl Exclusions {
    pub(crate) fn of(project: &Project) -> Self {
        let of_generator = project.layout.building.exclusions.iter().filter_map(|written| compile(written).ok());
        Self {
            layout: project.layout.clone(),
            configured: Patterns::of(&project.config.exclude),
            has_configured: !project.config.exclude.is_empty(),
            of_generator: of_generator.collect(),
        }
    }

    /// Whether either rules out `file`.
    pub(crate) fn cover(&self, file: &FilePath) -> bool {
        self.by_configuration(file) || self.by_generator(file)
    }

    /// Whether `file` is a symbolic link to one under `exclude`. The old generator would follow a link to its own.
    pub(crate) fn cover_target(&self, file: &FilePath, tree: &SourceTree) -> bool {
        self.has_configured && tree.target_of(file).is_some_and(|target| self.by_configuration(&target))
    }

    pub(super) fn by_configuration(&self, file: &FilePath) -> bool {
        self.configured.covers(file)
    }

    pub(super) fn by_generator(&self, file: &FilePath) -> bool {
        let layout = &self.layout;
        let below = file.below(layout.docs_root());
        self.of_generator.iter().any(|matcher| match matcher {
            Matcher::Lines(lines) => {
                below.is_some_and(|path| lines.matched_path_or_any_parents(path, false).is_ignore())
            }
            Matcher::Glob(glob) => below.is_some_and(|path| glob.is_match(path)),
            Matcher::Start(pattern) => below.is_some_and(|path| pattern.is_match(path)),
            Matcher::Anywhere(pattern) => layout.root_of(file).is_some() && pattern.is_match(&format!("/{file}")),
            Matcher::Pattern(pattern) => pattern.covers(file),
        })
    }
}

/// Says why `exclusion` cannot be used.
pub(crate) fn check(exclusion: &Exclusion) -> Result<(), String> {
    compile(exclusion).map(drop)
}

fn compile(exclusion: &Exclusion) -> Result<Matcher, String> {
    let regex = |whole: &str, written: &str| {
        Regex::new(whole).map_err(|_| format!("`{written}` is no regular expression that Portolan can read"))
    };
    Ok(match exclusion {
        Exclusion::Lines(lines) => {
            let mut builder = GitignoreBuilder::new(".");
            for line in lines.lines() {
                // MkDocs' manual ends lines with comments, which git does not.
                let _ = builder.add_line(None, line.split(" #").next().unwrap_or_default().trim());
            }
            Matcher::Lines(builder.build().map_err(|error| error.to_string())?)
        }
        Exclusion::Glob(glob) => Matcher::Glob(Glob::new(glob).map_err(|error| error.to_string())?.compile_matcher()),
        Exclusion::Start(pattern) => Matcher::Start(regex(&format!("^(?:{pattern})"), pattern)?),
        Exclusion::Anywhere(pattern) => Matcher::Anywhere(regex(pattern, pattern)?),
        Exclusion::Pattern(pattern) => Matcher::Pattern(Patterns::new([pattern.as_str()])),
    })
}
