//! Projects to run the binary on.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value as Json;
use tempfile::TempDir;

/// An archive with a small source of every kind, and no finding.
pub(crate) const EVERY_KIND: &str = include_str!("every-kind.txt");

/// A project in a temporary folder, which has room beside it for files outside the project.
pub(crate) struct Project(TempDir);

impl Project {
    /// Lays out an archive in which a line `-- path --` starts each file.
    pub(crate) fn new(archive: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir(project.path("")).unwrap();
        let mut files: Vec<(&str, String)> = Vec::new();
        for line in archive.trim_start().split_inclusive('\n') {
            match line.trim_end().strip_prefix("-- ").and_then(|line| line.strip_suffix(" --")) {
                Some(path) => files.push((path, String::new())),
                None => files.last_mut().expect("the archive starts with a file's name").1.push_str(line),
            }
        }
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// Lays out files, each given by its path and its text.
    pub(crate) fn of(files: &[(&str, &str)]) -> Self {
        let project = Self::new("");
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("project").join(path)
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The binary, about to run in the project's folder.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_portolan"));
        command.args(arguments).current_dir(self.path("")).env("NO_COLOR", "1");
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs git in the project's folder, which must succeed.
    #[track_caller]
    pub(crate) fn git(&self, command: &str) -> &Self {
        let settings = "-c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false -c tag.gpgsign=false";
        let arguments = settings.split(' ').chain(command.split(' '));
        Run::of(Command::new("git").current_dir(self.path("")).args(arguments)).assert_status(0);
        self
    }

    /// Builds into public/, which must succeed.
    #[track_caller]
    pub(crate) fn build(&self) -> &Self {
        self.run(&["build"]).assert_status(0);
        self
    }

    /// The built page at `url`, such as `/a/b/`.
    #[track_caller]
    pub(crate) fn page(&self, url: &str) -> String {
        self.read(&format!("public/{url}/index.html"))
    }

    /// The content of that page, without the theme around it.
    #[track_caller]
    pub(crate) fn article(&self, url: &str) -> String {
        let page = self.page(url);
        page[page.find("<article").unwrap()..page.rfind("</article>").unwrap()].to_owned()
    }

    pub(crate) fn guide_urls(&self) -> Vec<String> {
        self.of_guides("url")
    }

    pub(crate) fn guide_titles(&self) -> Vec<String> {
        self.of_guides("title")
    }

    fn of_guides(&self, key: &str) -> Vec<String> {
        let guides = self.export("pages").into_iter().filter(|page| page["area"] == "guides");
        guides.map(|page| page[key].as_str().unwrap().to_owned()).collect()
    }

    /// What `check` finds, each as `file:line code`.
    pub(crate) fn findings(&self) -> Vec<String> {
        let text = |value: &Json| value.as_str().unwrap().to_owned();
        let rows = self.run(&["check", "--format", "json"]).rows();
        rows.iter().map(|row| format!("{}:{} {}", text(&row["file"]), row["line"], text(&row["code"]))).collect()
    }

    #[track_caller]
    pub(crate) fn export(&self, what: &str) -> Vec<Json> {
        self.run(&["export", what]).assert_status(0).rows()
    }

    #[track_caller]
    pub(crate) fn symbol(&self, id: &str) -> Json {
        self.export("symbols").into_iter().find(|symbol| symbol["id"] == id).unwrap_or_else(|| panic!("no symbol {id}"))
    }

    pub(crate) fn ids(&self) -> Vec<String> {
        self.exported("symbols", "id")
    }

    /// The values of `key` in an export.
    #[track_caller]
    pub(crate) fn exported(&self, what: &str, key: &str) -> Vec<String> {
        self.export(what).iter().filter_map(|row| Some(row[key].as_str()?.to_owned())).collect()
    }
}

/// A finished run of the binary.
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub(crate) fn assert_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Standard output, read as JSON Lines.
    pub(crate) fn rows(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Every file under `folder`, by its path there.
pub(crate) fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

/// The path and the text of every file that a build writes.
pub(crate) fn everything_built(project: &Project) -> String {
    let files = files_in(&project.build().path("public"));
    files.iter().map(|(path, bytes)| format!("{path}\n{}", String::from_utf8_lossy(bytes))).collect()
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

#[track_caller]
pub(crate) fn assert_lacks(text: &str, unwanted: &[&str]) {
    for part in unwanted {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}

/// Numbers that are the same for the same seed.
pub(crate) struct Random(fastrand::Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.usize(..bound)
    }

    /// A short range inside `0..length`.
    pub(crate) fn range(&mut self, length: usize) -> std::ops::Range<usize> {
        let start = self.below(length + 1);
        start..length.min(start + self.below(80))
    }
}

/// `text` as Windows PowerShell saves the output of a command.
pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
