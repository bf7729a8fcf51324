//! The preview server.

mod freshness;

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Stdio},
    time::{Duration, Instant},
};

use crate::support::{Project, assert_contains, assert_lacks, files_in};

struct Preview {
    child: Child,
    address: String,
}

impl Preview {
    fn start(project: &Project, arguments: &[&str]) -> Self {
        let mut child = project.command(&["serve"]).args(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.strip_prefix("Serving http://")?.split('/').next()?.to_owned()));
        std::thread::spawn(move || lines.count());
        Self { child, address: address.unwrap_or_default() }
    }

    fn watching(project: &Project) -> Self {
        Self::start(project, &["--watch", "--port", "0"])
    }

    /// The head and the body of the response.
    fn request(&self, path: &str, host: &str) -> (String, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let response = String::from_utf8_lossy(&bytes);
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), body.to_owned())
    }

    fn get(&self, path: &str) -> String {
        let (head, body) = self.request(path, "localhost:1");
        format!("{head}\n{body}")
    }

    #[track_caller]
    fn wait_for(&self, path: &str, text: &str) {
        assert!(eventually(|| self.get(path).contains(text)), "{path} lacks `{text}`: {}", self.get(path));
    }

    fn site_version(&self) -> String {
        self.get("/").split("preview.js?site=").nth(1).unwrap().split('"').next().unwrap().to_owned()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > Duration::from_secs(30) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

fn save_by_rename(project: &Project, path: &str, text: &str) {
    project.write("../saved", text);
    fs::rename(project.path("../saved"), project.path(path)).unwrap();
}

#[test]
fn it_answers_as_a_static_host_does_and_writes_nothing() {
    let project = Project::of(&[("docs/a.md", "# A\n![i](i.svg)"), ("docs/i.svg", "<svg/>")]);
    let preview = Preview::start(&project, &["--port", "0", "--base-url", "https://proxy.example/p/"]);
    assert_contains(&preview.get("/p/a/"), &["200 OK", "text/html; charset=utf-8"]);
    assert_contains(&preview.get("/p/a?x=1"), &["302", "location: ./a/?x=1"]);
    assert_contains(&preview.get("/"), &["302", "location: /p/"]);
    assert_contains(&preview.get("/p/i.svg"), &["image/svg+xml", "<svg/>"]);
    assert_contains(&preview.get("/p/x/y/missing"), &["404", "href=\"/p/_portolan/site."]);
    assert_lacks(&preview.get("/p/a/"), &["127.0.0.1", "preview.js"]);
    assert_contains(&preview.request("/p/a/", "proxy.example").0, &["200"]);
    assert_contains(&preview.request("/p/a/", "foreign.example").0, &["403"]);
    assert_eq!(files_in(&project.path("")).len(), 2);
}

#[test]
fn it_serves_nothing_that_the_build_would_not_publish() {
    let project = Project::of(&[
        ("docs/a.md", "SECRET"),
        ("docs/unlinked.txt", "SECRET"),
        (".env", "SECRET"),
        ("../outside", "SECRET"),
    ]);
    let preview = Preview::watching(&project);
    for path in [
        "/a.md",
        "/docs/a.md",
        "/unlinked.txt",
        "/.env",
        "/../outside",
        "/%2e%2e/outside",
        "/a/..%2f..%2f.env",
        "/_portolan/search/../../.env",
    ] {
        assert_contains(&preview.get(path), &["404 Not Found"]);
        assert_lacks(&preview.get(path), &["SECRET"]);
    }
}

#[test]
fn a_busy_default_port_moves_on_and_a_busy_chosen_one_fails() {
    let project = Project::of(&[("docs/a.md", "")]);
    let (first, second) = (Preview::start(&project, &[]), Preview::start(&project, &[]));
    assert!(!second.address.is_empty() && first.address != second.address);
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    assert_contains(&project.run(&["serve", "--port", &port]).assert_status(2).stderr, &["in use"]);
}

#[test]
fn it_starts_with_errors_keeps_the_last_good_site_and_recovers() {
    let project = Project::of(&[("docs/index.md", "[a](gone.md)"), ("portolan.yaml", "titel: A")]);
    let preview = Preview::watching(&project);
    assert_contains(&preview.get("/"), &["500", "portolan.yaml:1", "preview.js"]);
    for title in ["First", "Second"] {
        save_by_rename(&project, "portolan.yaml", &format!("title: {title}"));
        preview.wait_for("/", title);
    }
    assert_contains(&preview.get("/_portolan-preview/news"), &["broken-link"]);
    assert_lacks(&preview.get("/search/_portolan-preview/news"), &["broken-link"]);
    project.write("templates/guide.html", "{{ absent }}");
    preview.wait_for("/search/_portolan-preview/news", "bad-template");
    assert_contains(&preview.get("/"), &["200 OK", "Second"]);
    project.write("templates/guide.html", "mended");
    preview.wait_for("/", "mended");
}

#[test]
fn a_wrong_call_of_a_shortcode_is_an_error_at_its_line() {
    let component = "{% component since(version) %}Since {{ version }}{% endcomponent %}";
    let project = Project::of(&[("docs/index.md", "{{< since 1.2 >}}"), ("templates/since.html", component)]);
    let preview = Preview::watching(&project);
    project.write("docs/index.md", "Text\n\n{{< since >}}");
    preview.wait_for("/_portolan-preview/news", "the shortcode `since` fails");
    assert_contains(&preview.get("/"), &["200 OK", "Since 1.2"]);
    assert_eq!(project.findings(), ["docs/index.md:3 bad-template"]);
}

#[test]
fn reading_building_and_ignored_files_trigger_nothing() {
    let project = Project::of(&[
        ("docs/index.md", "{!docs/part.md!}"),
        ("docs/part.md", "old"),
        (".gitignore", "/out\n"),
        (".git/HEAD", ""),
    ]);
    let preview = Preview::watching(&project);
    let before = preview.site_version();
    project.build();
    [".git/FETCH_HEAD", "out/a.md", "docs/.index.md.swp", "notes.txt"].iter().for_each(|path| project.write(path, "x"));
    // Time for a wrong reload to happen in.
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(preview.site_version(), before);
    save_by_rename(&project, "docs/part.md", "changed");
    preview.wait_for("/", "changed");
    assert_ne!(preview.site_version(), before);
}

#[cfg(target_os = "linux")]
#[test]
fn watches_go_to_folders_that_matter_and_not_to_files() {
    let project = Project::of(&[(".gitignore", "/ignored\n"), ("docs/index.md", "[a](../ignored/a/b.md)")]);
    for index in 0..200 {
        ["docs/N.md", "ignored/N/a.md", "vendor/N/a.md"]
            .iter()
            .for_each(|path| project.write(&path.replace('N', &index.to_string()), ""));
    }
    let preview = Preview::watching(&project);
    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", preview.child.id())).unwrap();
    let watches = descriptors
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap_or_default().matches("inotify wd").count());
    assert_eq!(watches.sum::<usize>(), 2);
}

#[test]
fn polling_sees_edits_and_new_folders() {
    let project = Project::of(&[("docs/a.md", "old")]);
    let preview = Preview::start(&project, &["--poll", "--port", "0"]);
    project.write("docs/a.md", "edited");
    preview.wait_for("/a/", "edited");
    project.write("docs/b/c/d.md", "added");
    preview.wait_for("/b/c/d/", "added");
}

#[test]
fn a_folder_that_is_replaced_whole_is_still_watched() {
    let project = Project::of(&[("docs/sub/0.md", "")]);
    let preview = Preview::watching(&project);
    fs::remove_dir_all(project.path("docs")).unwrap();
    (0..1000).for_each(|index| project.write(&format!("docs/sub/{index}.md"), "checked out"));
    preview.wait_for("/sub/999/", "checked out");
    project.write("docs/sub/0.md", "edited");
    preview.wait_for("/sub/0/", "edited");
}

#[test]
fn faults_of_the_settings_show_on_every_page() {
    let project = Project::of(&[("docs/a.md", "# A"), ("mkdocs.yml", "site_name: K\nnav: [a.md]")]);
    let preview = Preview::watching(&project);
    project.write("mkdocs.yml", "site_name: K\nnav: [a.md, gone.md]");
    preview.wait_for("/a/_portolan-preview/news", "`docs/gone.md` leads to no page");
    project.write("mkdocs.yml", "site_name: [K");
    preview.wait_for("/a/_portolan-preview/news", "bad-generator-config");
}

#[test]
fn an_edit_brings_its_findings_and_those_of_the_pages_that_link_to_it() {
    let project = Project::of(&[("docs/a.md", "# A\n## Old"), ("docs/b.md", "# B\n[a](a.md#old)")]);
    let preview = Preview::watching(&project);
    project.write("docs/a.md", "# A\n## New\n{{< odd >}}");
    preview.wait_for("/a/_portolan-preview/news", "unknown-directive");
    preview.wait_for("/b/_portolan-preview/news", "broken-anchor");
    project.write("docs/a.md", "# A\n## Old");
    for page in ["a", "b"] {
        preview.wait_for(&format!("/{page}/_portolan-preview/news"), "\"findings\":[]");
    }
}
