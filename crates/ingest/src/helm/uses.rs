//! Finds the Helm commands in a block of code, and the YAML that may be a file of values.

use std::ops::Range;

use portolan_model::{
    chart::{Command, HelmUse, Key},
    code::CodeBlock,
    source::{LineIndex, last_part},
    yaml::Yaml,
};

use super::{
    set::{self, Syntax},
    shell::{self, Line, Word},
};
use crate::{pattern, yaml};

#[rustfmt::skip]
const SCRIPTS: [&str; 13] = [
    "", "text", "txt", "sh", "bash", "shell", "zsh", "console", "shell-session", "shellsession", "shell-script",
    "terminal", "powershell",
];
/// The flags of `helm install`, `upgrade` and `template` that take the next word, other than `--set` and its siblings.
#[rustfmt::skip]
const WITH_ARGUMENT: [&str; 45] = [
    "-a", "-f", "-l", "-n", "-o", "-s", "--api-versions", "--burst-limit", "--ca-file", "--cert-file", "--color", "--content-cache", "--description",
    "--history-max", "--key-file", "--keyring", "--kube-apiserver", "--kube-as-group", "--kube-as-user",
    "--kube-ca-file", "--kube-context", "--kube-tls-server-name", "--kube-token", "--kube-version", "--kubeconfig",
    "--labels", "--name", "--name-template", "--namespace", "--output", "--output-dir", "--password", "--post-renderer",
    "--post-renderer-args", "--qps", "--registry-config", "--repo", "--repository-cache", "--repository-config",
    "--server-side", "--show-only", "--timeout", "--username", "--values", "--version",
];

/// What `code` does that may concern a chart.
pub fn uses(code: &CodeBlock) -> Vec<HelmUse> {
    let (language, text) = (code.language.as_str(), code.text.as_str());
    let is_yaml = ["yaml", "yml"].contains(&language);
    // Authors mark a command as YAML now and then.
    let is_script = SCRIPTS.contains(&language) || is_yaml && text.trim_start_matches(['$', ' ']).starts_with("helm ");
    if is_script && (text.contains("helm") || text.contains("values")) {
        return shell::commands(text).iter().filter_map(|line| of_line(line, text)).collect();
    }
    let first_comment = text.lines().next().filter(|line| line.starts_with('#'));
    let names = [code.title.as_deref(), code.origin.as_ref().map(|file| file.as_str()), first_comment];
    let file = names.into_iter().flatten().find_map(file_name);
    Vec::from_iter(is_yaml.then(|| values(text, 0..text.len())).flatten().map(|keys| HelmUse::Values { file, keys }))
}

fn file_name(text: &str) -> Option<String> {
    Some(pattern!(r"[\w.-]+\.ya?ml").find(text)?.as_str().to_owned())
}

fn of_line(line: &Line, script: &str) -> Option<HelmUse> {
    let input = || values(script, line.input.clone()?);
    let is_helm = |word: &Word| ["helm", "helm3", "helm.exe"].contains(&last_part(&word.text));
    if let Some(helm) = line.words.iter().position(is_helm) {
        let mut command = command(&line.words[helm + 1..])?;
        command.keys.extend(command.files.iter().any(|file| file == "-").then(input).flatten().unwrap_or_default());
        return Some(HelmUse::Command(command));
    }
    let copy = line.words.iter().skip_while(|word| word.text != "tee").nth(1).map(|word| &word.text);
    Some(HelmUse::Values { file: Some(file_name(copy.or(line.output.as_ref())?)?), keys: input()? })
}

fn command(words: &[Word]) -> Option<Command> {
    let (mut command, mut operands, mut words) = (Command::default(), Vec::new(), words.iter());
    while let Some(word) = words.next() {
        let flag = word.text.split('=').next().unwrap_or_default();
        let syntax = Syntax::of_flag(flag);
        if syntax.is_none() && !WITH_ARGUMENT.contains(&flag) {
            operands.extend((!flag.starts_with('-') && !word.text.trim().is_empty()).then_some(word.text.as_str()));
            continue;
        }
        let joined = (flag.len() < word.text.len()).then_some((word, flag.len() + 1));
        let Some((word, start)) = joined.or_else(|| Some((words.next()?, 0))) else { break };
        let argument = &word.text[start..];
        match (syntax, flag) {
            (Some(syntax), _) => command.keys.extend(set::keys(word, start, syntax)),
            (_, "-f" | "--values") => command.files.extend(argument.split(',').map(|file| last_part(file).to_owned())),
            (_, "--version") => command.version = Some(argument.to_owned()),
            _ => {}
        }
    }
    let (release, chart) = match operands[..] {
        ["install" | "upgrade" | "template", release, chart, ..] => (release, chart),
        ["install" | "upgrade" | "template", chart] => ("", chart),
        _ => return None,
    };
    Some(Command { release: release.to_owned(), chart: chart.to_owned(), ..command })
}

/// The keys of the YAML at `part` of `block`, unless it is a manifest.
fn values(block: &str, part: Range<usize>) -> Option<Vec<Key>> {
    let text = &block[part.clone()];
    if text.starts_with("apiVersion:") || text.contains("\napiVersion:") {
        return None;
    }
    // A line of dots stands for what is left out. Spaces take its place, so that every offset stays.
    let literal =
        pattern!(r"(?m)^ *(?:\.\.\.|…) *$").replace_all(text, |dots: &regex::Captures<'_>| " ".repeat(dots[0].len()));
    let tree =
        yaml::parse(&literal).ok().filter(|tree| !tree.entries().is_empty() && tree.get("apiVersion").is_none())?;
    Some(keys(&tree, text, &LineIndex::new(text), part.start))
}

/// The keys under `node`, which is written in `text`. That starts at `offset` of its block.
fn keys(node: &Yaml, text: &str, lines: &LineIndex, offset: usize) -> Vec<Key> {
    let key = |(key, value): &(Yaml, Yaml)| {
        let (name, line) = (key.text()?, lines.line_start(key.line as usize)?);
        let at = line + key.column.checked_sub(1)? as usize;
        let start = at + usize::from(text.get(at..)?.starts_with(['"', '\'']));
        let range = offset + start..offset + start + name.len();
        let is_there = !name.is_empty() && text[start..].starts_with(name);
        is_there.then(|| Key { name: name.to_owned(), range, children: keys(value, text, lines, offset) })
    };
    let of_items = node.items().iter().flat_map(|item| keys(item, text, lines, offset));
    node.entries().iter().filter_map(key).chain(of_items).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each command its chart, and then each innermost key with `/` between its parts.
    fn read(script: &str) -> String {
        fn paths(keys: &[Key], above: &str) -> Vec<String> {
            let of = |key: &Key| match &key.children[..] {
                [] => vec![format!("{above}{}", key.name)],
                children => paths(children, &format!("{above}{}/", key.name)),
            };
            keys.iter().flat_map(of).collect()
        }
        let found = uses(&CodeBlock { text: format!("{script}\n"), ..CodeBlock::default() });
        let words = found.iter().map(|found| match found {
            HelmUse::Command(command) => format!("{}: {}", command.chart, paths(&command.keys, "").join(" ")),
            HelmUse::Values { file, keys } => format!("{}: {}", file.as_ref().unwrap(), paths(keys, "").join(" ")),
        });
        words.collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn arguments_are_read_as_helm_reads_them() {
        let cases = [
            ("--set a.b=1,c=2 --set-string=d=3 --set-file e=f.txt", "a/b c d e"),
            ("--set 'a={x,y=1},b[0][1].c=2'", "a b/c"),
            (r#"--set 'a.b\.c=x\,y=1' --set "d.e\.f=1" --set g."h\.i"=1"#, "a/b.c d/e.f g/h.i"),
            (r"--set a\.b=1 --set c\\.d=1", "a/b c.d"),
            (r#"--set-json 'a={"b":1,"c":[2,3]},d="x,y=1"' --set-literal e=1,f=2"#, "a d e"),
            ("--set a=<your name> --set b=$(cat x | tr , y=) --set key=value --set c", "a b"),
        ];
        for (flags, wanted) in cases {
            assert_eq!(read(&format!("helm install r c {flags}")), format!("c: {wanted}"), "{flags}");
        }
    }

    #[test]
    fn commands_are_found_as_guides_write_them() {
        let cases = [
            (
                "$ helm -n x upgrade -i \\\n  --set a=1 \\ # why\n  # more\n  r o/c --version {{< v >}} --set b=2",
                "o/c: a b",
            ),
            ("helm repo add o u && sudo helm template ./c --set a=1 | kubectl apply --set b=2", "./c: a"),
            ("helm install r c --set a=1,\\\nb=2\n--set d=3\n# helm install r c --set e=1", "c: a b"),
            ("helm install r c -f - <<EOF\na:\n  ...\n  b: 1\nEOF\nhelm list", "c: a/b"),
            ("helm install r c -f - <<EOF\na: {b: é, d: 1}\nEOF", "c: a/b a/d"),
            (
                "cat <<'END' > my/values.yaml\na: 1\nEND\ncat <<E | helm install r c -f -\nb: 1\nE",
                "values.yaml: a; c: b",
            ),
        ];
        for (script, wanted) in cases {
            assert_eq!(read(script), wanted, "{script}");
        }
    }

    #[test]
    fn keys_lie_inside_their_block_wherever_it_is_cut() {
        let script = "helm install é c --set \"ä.\\\"ö[0]=\\\n{ü},x\\.é=<é>\" --set-json 'é={},ß=1' -f - <<E >é\n\"é\": {ü: 1}\nE";
        let cuts = || script.char_indices().map(|(at, _)| at);
        for (from, to) in cuts().flat_map(|from| cuts().filter(move |to| *to >= from).map(move |to| (from, to))) {
            let code = CodeBlock { text: [&script[..from], &script[to..]].concat(), ..CodeBlock::default() };
            for found in uses(&code) {
                let (HelmUse::Command(Command { mut keys, .. }) | HelmUse::Values { mut keys, .. }) = found;
                while let Some(key) = keys.pop() {
                    assert!(code.text.get(key.range).is_some(), "{}", code.text);
                    keys.extend(key.children);
                }
            }
        }
    }
}
