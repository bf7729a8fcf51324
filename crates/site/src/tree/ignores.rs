//! What git ignores: a file that one of its lists of patterns names, and that it does not track.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::git;

/// The rules that hold in one folder.
#[derive(Clone, Default)]
pub(super) struct Ignores {
    /// The innermost last.
    lists: Vec<Arc<Gitignore>>,
    /// Whether a pattern names the folder or one around it, so that only tracked files are left.
    is_inside_match: bool,
    checkout: Option<Arc<Checkout>>,
}

struct Checkout {
    top: PathBuf,
    ignores_case: bool,
    /// The lists of the user and of the repository.
    exclude_files: Vec<PathBuf>,
    /// In order. Git is asked only once a pattern matches.
    tracked: OnceLock<Result<Vec<String>, String>>,
}

impl Ignores {
    /// The rules that the checkout around `root` lays down for it. A project that it ignores whole is not bound.
    pub(super) fn above(root: &Path) -> Self {
        let Some(top) = git::work_tree(root) else { return Self::default() };
        let mut outer: Vec<_> = root.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
        outer.reverse();
        let ignores = outer.into_iter().fold(Self::of_checkout(top), |ignores, folder| ignores.inside(folder, true));
        if ignores.hides(root, true) { Self::default() } else { ignores }
    }

    /// The rules of the checkout at `top`, which is a submodule or a stray clone in a folder that has these.
    pub(super) fn of_inner_checkout(&self, top: &Path) -> Self {
        if self.hides(top, true) { self.clone() } else { Self::of_checkout(top) }
    }

    /// The rules of the user and of the repository, which no .gitignore has added to yet.
    fn of_checkout(top: &Path) -> Self {
        let store = git::shared_store(top);
        let asked = ["config", "-z", "--path", "--get-regexp", r"^core\.(excludesfile|ignorecase)$"];
        let said = git::output(top, &asked).unwrap_or_default();
        let setting = |key: &str| said.rsplit('\0').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('\n'));
        let ignores_case = setting("core.ignorecase") == Some("true");
        let of_user = setting("core.excludesfile").map(PathBuf::from).or_else(gitconfig_excludes_path);
        let files = [of_user, excludes_of_repository(&store), Some(store.join("info/exclude"))];
        let files: Vec<_> = files.into_iter().flatten().map(|file| top.join(file)).collect();
        let checkout =
            Checkout { top: top.to_owned(), ignores_case, exclude_files: files.clone(), tracked: OnceLock::new() };
        let empty = Self { checkout: Some(Arc::new(checkout)), ..Self::default() };
        files.iter().fold(empty, |ignores, file| ignores.with(top, file))
    }

    /// The rules in `folder`, given that these hold beside it.
    pub(super) fn inside(&self, folder: &Path, has_list: bool) -> Self {
        let inner = Self { is_inside_match: self.matches(folder, true), ..self.clone() };
        if has_list { inner.with(folder, &folder.join(".gitignore")) } else { inner }
    }

    /// Adds the patterns in `file`, which start from `folder`. Like git, it passes over a line that it cannot read.
    fn with(mut self, folder: &Path, file: &Path) -> Self {
        let bytes = fs::read(file).unwrap_or_default();
        let mut builder = GitignoreBuilder::new(folder);
        let _ = builder.case_insensitive(self.checkout.as_ref().is_some_and(|checkout| checkout.ignores_case));
        for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            let _ = builder.add_line(None, line);
        }
        self.lists.extend(builder.build().ok().filter(|list| !list.is_empty()).map(Arc::new));
        self
    }

    /// Whether git ignores what lies at `path`. It ignores no folder that holds a tracked file.
    pub(super) fn hides(&self, path: &Path, is_folder: bool) -> bool {
        self.matches(path, is_folder) && !self.checkout.as_ref().is_some_and(|checkout| checkout.tracks(path))
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let lists = self.lists.iter().rev().filter(|list| list.path() != path);
        let mut verdicts = lists.map(|list| list.matched(path, is_folder));
        self.is_inside_match || verdicts.find(|found| !found.is_none()).is_some_and(|found| found.is_ignore())
    }

    /// The files of patterns that lie outside the work tree, whether or not they exist.
    pub(super) fn exclude_files(&self) -> impl Iterator<Item = PathBuf> {
        self.checkout.iter().flat_map(|checkout| checkout.exclude_files.clone())
    }

    /// Why git, when it was asked, could not say what it tracks. Every match then counts as ignored.
    pub(super) fn failure(&self) -> Option<&str> {
        self.checkout.as_ref()?.tracked.get()?.as_ref().err().map(String::as_str)
    }
}

impl Checkout {
    /// Whether `path`, or a file under it, is tracked.
    fn tracks(&self, path: &Path) -> bool {
        let (Ok(tracked), Ok(path)) = (self.tracked.get_or_init(|| self.list()), path.strip_prefix(&self.top)) else {
            return false;
        };
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let folder = format!("{path}/");
        let first_inside = tracked.get(tracked.partition_point(|file| *file < folder));
        tracked.binary_search(&path).is_ok() || first_inside.is_some_and(|file| file.starts_with(&folder))
    }

    fn list(&self) -> Result<Vec<String>, String> {
        if !git::own_store(&self.top).join("index").exists() {
            return Ok(Vec::new());
        }
        let listing = git::output(&self.top, &["ls-files", "-z"]).map_err(|error| error.to_string())?;
        Ok(listing.split_terminator('\0').map(str::to_owned).collect())
    }
}

/// The repository's own `core.excludesFile`. Git keeps it back if it distrusts the repository, and may be absent.
fn excludes_of_repository(store: &Path) -> Option<PathBuf> {
    let config = fs::read_to_string(store.join("config")).ok()?;
    let mut settings = config.lines().filter_map(|line| line.split_once('='));
    let file = settings.rfind(|(key, _)| key.trim().eq_ignore_ascii_case("excludesfile"))?.1.trim().trim_matches('"');
    Some(file.strip_prefix("~/").zip(env::home_dir()).map_or_else(|| file.into(), |(below, home)| home.join(below)))
}
