//! Runs the shell steps of the jobs that `init --ci` writes, on a clone of a local repository.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use serde_json::Value as Json;

use crate::support::{Project, Run, assert_contains};

const RELEASES: &str = r#"[{"tag_name": "v1.0.0", "body": "- Add widgets, see [this](gone.md)"}]"#;

/// A project with its job committed on main, and a change on top. Beside it lie an archive and stand-ins for the forge.
struct Pipeline {
    project: Project,
    job: Json,
}

impl Pipeline {
    fn new(service: &str, file: &str) -> Self {
        let project = Project::of(&[("docs/index.md", "# Home\n\n[a](gone.md)"), ("docs/setup.md", "# Setup")]);
        let script = |path: &str, text: String| {
            project.write(path, format!("#!/bin/bash\n{text}\n"));
            fs::set_permissions(project.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        };
        script("../portolan-1/portolan", format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_portolan")));
        script("../forge/gh", format!("[ \"$3\" = repos/team/tool/releases ] && echo '{RELEASES}'"));
        let answers = format!("*page=1) echo '{RELEASES}';; *page=2) echo '[]';; *) PATH=${{PATH#*:}} curl \"$@\";;");
        script("../forge/curl", format!("case \"${{!#}}\" in {answers} esac"));
        let mut pack = Command::new("sh");
        pack.args(["-c", "tar -czf p.tar.gz portolan-1 && sha256sum p.tar.gz"]).current_dir(project.path(".."));
        let sum = Run::of(&mut pack).assert_status(0).stdout;

        let url = format!("file://{}", project.path("../p.tar.gz").display());
        project.git("init -b main").git("add .").git("commit -m one").git("tag v1.0.0");
        project.run(&["init", "--ci", service, "--install-from", &url]).assert_status(2);
        project.run(&["init", "--ci", service, "--install-from", &url, "--sha256", &sum[..64]]).assert_status(0);
        let versions = "versions: [{version: dev, from: .}, {version: v1.0, from: v1.0.0, aliases: [latest]}]";
        project.write("portolan.yaml", project.read("portolan.yaml") + versions);
        project.git("add .").git("commit -m two").git("checkout -b change");
        Self { job: serde_yaml::from_str(&project.read(file)).unwrap(), project }
    }

    /// Runs `script` in a fresh clone, as a runner would.
    fn run(&self, script: &str, variables: &Json, more: &[(&str, &str)]) -> Run {
        let _ = fs::remove_dir_all(self.project.path("../run"));
        self.project.git("clone . ../run/clone");
        let path = format!("{}:{}", self.project.path("../forge").display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", script]).current_dir(self.project.path("../run/clone"));
        let variables = variables.as_object().unwrap().iter();
        shell.envs(variables.filter_map(|(name, value)| Some((name, value.as_str()?)))).envs(more.iter().copied());
        Run::of(shell.env("PATH", path).env("RUNNER_TEMP", self.project.path("../run")).env("NO_COLOR", "1"))
    }

    /// Each step is a shell of its own, and adds to the path of the next through a file.
    fn run_github(&self, event: &str) -> Run {
        let job = &self.job["jobs"]["docs"];
        let skipped = format!("github.event_name {} 'pull_request'", if event == "push" { "==" } else { "!=" });
        let steps = job["steps"].as_array().unwrap().iter().filter(|step| step["if"] != skipped.as_str());
        let wrapped = |run| format!("(\nPATH=$PATH:$(cat \"$GITHUB_PATH\")\n{run}\n)\n");
        let script: String = steps.filter_map(|step| step["run"].as_str()).map(wrapped).collect();
        let files = "GITHUB_PATH=$RUNNER_TEMP/path GITHUB_STEP_SUMMARY=$RUNNER_TEMP/summary; touch \"$GITHUB_PATH\"";
        let given = [
            ("GITHUB_BASE_REF", "main"),
            ("GITHUB_REPOSITORY", "team/tool"),
            ("RELEASES", "releases.json"),
            ("BASE_URL", "https://example.org/tool"),
        ];
        self.run(&format!("{files}\n{script}"), &job["env"], &given)
    }

    fn run_gitlab(&self, job: &str) -> Run {
        let lines =
            [&self.job[".portolan"]["before_script"], &self.job[job]["script"]].map(|it| it.as_array().unwrap());
        let script: Vec<_> = lines.into_iter().flatten().map(|line| line.as_str().unwrap()).collect();
        let given = [("CI_MERGE_REQUEST_DIFF_BASE_SHA", "origin/main"), ("CI_PAGES_URL", "https://example.org/tool")];
        self.run(&script.join("\n"), &self.job[".portolan"]["variables"], &given)
    }

    fn move_a_page(&self) {
        self.project.git("mv docs/setup.md docs/install.md").git("commit -m move");
    }
}

#[test]
fn the_github_job_reviews_a_change_and_publishes_beside_the_versions_of_a_pages_branch() {
    let pipeline = Pipeline::new("github", ".github/workflows/docs.yml");
    let project = &pipeline.project;
    pipeline.run_github("pull_request").assert_status(0);
    pipeline.move_a_page();
    assert_contains(&pipeline.run_github("pull_request").assert_status(1).stdout, &["::warning", "title=lost-url"]);
    assert_contains(&project.read("../run/summary"), &["Moved `/setup/` to `/install/`"]);

    project.git("checkout --orphan gh-pages").git("rm -rf .");
    project.write("versions.json", r#"[{"version": "v0.9", "title": "v0.9", "aliases": []}]"#);
    project.write("v0.9/index.html", "mike's");
    project.git("add .").git("commit -m pages").git("checkout change");
    pipeline.run_github("push").assert_status(0);
    for page in ["v0.9", "v1.0/setup", "latest/setup", "dev/install", "dev/releases/v1.0.0"] {
        project.read(&format!("../run/site/{page}/index.html"));
    }

    project.write("../p.tar.gz", "another archive");
    assert_contains(&pipeline.run_github("push").assert_status(1).stdout, &["archive.tar.gz: FAILED"]);
}

#[test]
fn the_gitlab_job_reviews_a_change_and_publishes() {
    let pipeline = Pipeline::new("gitlab", ".gitlab-ci.yml");
    pipeline.run_gitlab("portolan-check").assert_status(0);
    pipeline.move_a_page();
    assert_contains(&pipeline.run_gitlab("portolan-check").assert_status(1).stderr, &["lost-url"]);
    assert_contains(&pipeline.project.read("../run/clone/.portolan-bin/summary.md"), &["Moved `/setup/`"]);
    pipeline.run_gitlab("pages").assert_status(0);
    for page in ["latest/setup", "dev/releases/v1.0.0"] {
        pipeline.project.read(&format!("../run/clone/public/{page}/index.html"));
    }
}

#[test]
fn a_gitlab_job_takes_stages_that_its_pipeline_has_and_fetches_no_releases_beside_a_changelog() {
    for (pipeline, expected) in [("mine: {}", ["test", "deploy"]), ("stages: [.pre, lint, ship]", ["lint", "ship"])] {
        let project = Project::of(&[("CHANGELOG.md", "## 1.0.0\n\n- Add a"), (".gitlab-ci.yml", pipeline)]);
        project.run(&["init", "--ci", "gitlab"]).assert_status(0);
        let text = project.read(".gitlab/portolan.yml");
        let job: Json = serde_yaml::from_str(&text).unwrap();
        assert_eq!(["portolan-check", "pages"].map(|name| job[name]["stage"].as_str().unwrap()), expected);
        assert!(!text.contains("releases") && !project.path("releases.json").exists());
    }
}
