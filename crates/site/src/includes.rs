//! Fulfils a guide's requests for other files, within the limits on includes.

use portolan_ingest::{
    markdown::{GuideOptions, parse_guide, parse_template, run_macros, wanted_templates},
    selection::{Excerpt, select},
};
use portolan_model::{
    Code, Diagnostic, FilePath, Prose, Report, Span,
    code::CodeBlock,
    corpus::{Files, Presence},
    guide::{ExternalLink, Guide},
    href::scheme,
    include::{Include, Selection},
    limits,
    prose::Node,
    syntax::Extension,
};

use crate::ingest::Ingester;

/// Expands the includes of one guide.
pub(crate) struct Expander<'a> {
    ingester: &'a Ingester<'a>,
    report: &'a mut Report,
    /// The guide, and each part that is being included in it.
    chain: Vec<(FilePath, Selection)>,
    looked_at: Vec<FilePath>,
    /// Those of the included files.
    external_links: Vec<ExternalLink>,
    count: usize,
    bytes: usize,
    is_past_limit: bool,
}

impl<'a> Expander<'a> {
    pub(crate) fn new(ingester: &'a Ingester<'a>, guide: &FilePath, report: &'a mut Report) -> Self {
        let chain = vec![(guide.clone(), Selection::Whole)];
        Self {
            ingester,
            report,
            chain,
            looked_at: Vec::new(),
            external_links: Vec::new(),
            count: 0,
            bytes: 0,
            is_past_limit: false,
        }
    }

    /// Reads the `text` of `file`, with the templates that its macros ask for.
    pub(crate) fn parse(&mut self, file: &FilePath, text: &str, options: GuideOptions<'_>) -> Guide {
        let mut templates: Vec<(String, String)> = Vec::new();
        let mut wanted = wanted_templates(text, options.dialect);
        while let Some(path) = wanted.pop() {
            // One that is absent is reported at the tag that asks for it.
            let request = Include { from_root: true, optional: true, ..Include::new(&path, Span::line(file, 1)) };
            let is_new = templates.iter().all(|(known, _)| *known != path);
            if let Some((_, template)) = is_new.then(|| self.load(&request)).flatten() {
                wanted.extend(wanted_templates(&template.text, options.dialect));
                templates.push((path, template.text));
            }
        }
        parse_template(file, text, options, Some(&templates), self.report)
    }

    /// Adds to `links` those of the included files. Gives every path that was looked at.
    pub(crate) fn expand(mut self, prose: &mut Prose, links: &mut Vec<ExternalLink>) -> Vec<FilePath> {
        self.expand_prose(prose);
        links.append(&mut self.external_links);
        self.looked_at
    }

    fn expand_prose(&mut self, prose: &mut Prose) {
        for node in &mut prose.nodes {
            match node {
                Node::Code(code) if !code.includes.is_empty() => self.expand_code(code),
                Node::Link(link) => self.expand_prose(&mut link.content),
                Node::Heading(heading) => self.expand_prose(&mut heading.content),
                Node::Component(component) => self.expand_prose(&mut component.body),
                _ => {}
            }
        }
        if prose.nodes.iter().any(|node| matches!(node, Node::Include(_))) {
            for node in std::mem::take(&mut prose.nodes) {
                match node {
                    Node::Include(include) => prose.nodes.extend(self.included(&include).unwrap_or_default().nodes),
                    other => prose.nodes.push(other),
                }
            }
        }
    }

    fn included(&mut self, include: &Include) -> Option<Prose> {
        let (file, excerpt) = self.load(include)?;
        // MkDocs reads whatever it includes as Markdown. That garbles code, and is meant only for plain text.
        let is_text = self.ingester.dialect.syntax.has(Extension::PythonMarkdown) && file.has_extension(&["txt"]);
        if !file.is_markdown() && !file.has_extension(&["html", "htm"]) && !is_text {
            let excerpt = self.code_of(&file, excerpt, include);
            if include.inline {
                return Some(Prose::from_text(excerpt.text.trim()));
            }
            let mut code = CodeBlock { text: excerpt.text, ..CodeBlock::default() };
            self.set_origin(&mut code, file, excerpt.first_line, include);
            return Some(Prose { nodes: vec![Node::Code(Box::new(code))] });
        }
        let part = (file.clone(), include.selection.clone());
        if let Some(start) = self.chain.iter().position(|outer| *outer == part) {
            let names: Vec<_> = self.chain[start..].iter().map(|(file, _)| file.as_str()).collect();
            let message = format!("`{file}` includes itself: {} → {file}", names.join(" → "));
            self.report.push(Diagnostic::new(Code::IncludeCycle, include.span.clone(), message));
            return None;
        }
        let (inline, first_line) = (include.inline, excerpt.first_line);
        let options = GuideOptions { inline, first_line, ..self.ingester.guide_options(&file) };
        let Guide { mut prose, external_links, .. } = if include.is_template {
            self.parse(&file, &excerpt.text, options)
        } else {
            parse_guide(&file, &excerpt.text, options, self.report)
        };
        self.external_links.extend(external_links);
        self.chain.push(part);
        self.expand_prose(&mut prose);
        self.chain.pop();
        Some(prose)
    }

    /// A request that fails stays as it is written.
    fn expand_code(&mut self, code: &mut CodeBlock) {
        let written = std::mem::take(&mut code.text);
        let mut copied = 0;
        for (range, include) in std::mem::take(&mut code.includes) {
            let Some((file, excerpt)) = self.load(&include) else { continue };
            let excerpt = self.code_of(&file, excerpt, &include);
            let (before, after) = (&written[..range.start], &written[range.end..]);
            let line_start = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
            if before.trim().is_empty() && after.trim().is_empty() {
                code.text = excerpt.text;
                return self.set_origin(code, file, excerpt.first_line, &include);
            }
            let indent = if line_start.trim().is_empty() { line_start } else { "" };
            if !self.spend(indent.len().saturating_mul(excerpt.text.lines().count()), &include) {
                break;
            }
            code.text.push_str(&written[copied..range.start]);
            code.text.push_str(&excerpt.text.trim_end_matches('\n').replace('\n', &format!("\n{indent}")));
            // Its lines no longer match those of any one file.
            code.unchecked = true;
            copied = range.end;
        }
        code.text.push_str(&written[copied..]);
    }

    /// A file that is withheld may be shown, but not named.
    fn set_origin(&self, code: &mut CodeBlock, file: FilePath, first_line: usize, include: &Include) {
        code.is_whole_file = include.selection == Selection::Whole;
        if code.language.is_empty() {
            code.language = if file.extension().is_empty() { file.name() } else { file.extension() }.to_lowercase();
        }
        code.span = Span::line(&file, first_line);
        code.origin = Some(file).filter(|file| !self.ingester.is_withheld(file));
    }

    fn load(&mut self, include: &Include) -> Option<(FilePath, Excerpt)> {
        if self.is_past_limit {
            return None;
        }
        let file = self.locate(include).map_err(|problem| self.report.diagnostics.extend(problem)).ok()?;
        let at_request = |problem: Diagnostic| Diagnostic { span: include.span.clone(), ..problem };
        let text = self.ingester.tree.read_text(&file).map_err(|problem| self.report.push(at_request(problem))).ok()?;
        self.count += 1;
        self.spend(text.len(), include).then_some(())?;
        let excerpt = select(&file, &text, &include.selection).map_err(|missing| {
            let problem =
                Diagnostic::new(Code::MissingInclude, include.span.clone(), format!("`{file}` {}", missing.message));
            self.report
                .push(Diagnostic { hint: missing.suggestion.map(|name| format!("did you mean `{name}`?")), ..problem });
        });
        Some((file, excerpt.ok()?))
    }

    fn code_of(&mut self, file: &FilePath, mut excerpt: Excerpt, include: &Include) -> Excerpt {
        if include.is_template {
            let output =
                run_macros(Span::line(file, excerpt.first_line), &excerpt.text, self.ingester.dialect, self.report);
            excerpt = Excerpt { text: output.unwrap_or(excerpt.text), ..excerpt }.unwrapped();
        }
        Excerpt { text: format!("{}\n", excerpt.text.trim_end()), ..excerpt }
    }

    /// Counts `bytes` that `include` brings. Gives whether the page is still within its limits.
    fn spend(&mut self, bytes: usize, include: &Include) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        let Some(limit) = self.passed_limit() else { return true };
        self.is_past_limit = true;
        let message = format!("the includes of `{}` pass the limit of {limit}", self.chain[0].0);
        self.report.push(Diagnostic::new(Code::LimitExceeded, include.span.clone(), message));
        false
    }

    fn passed_limit(&self) -> Option<String> {
        [
            (self.chain.len(), limits::INCLUDE_DEPTH, "levels"),
            (self.count, limits::INCLUDES_PER_PAGE, "files"),
            (self.bytes.div_ceil(1 << 20), limits::INCLUDE_BYTES >> 20, "MiB"),
        ]
        .into_iter()
        .find(|(used, limit, _)| used > limit)
        .map(|(_, limit, unit)| format!("{limit} {unit}"))
    }

    /// Fails with no finding if the request is optional.
    fn locate(&mut self, include: &Include) -> Result<FilePath, Option<Diagnostic>> {
        let layout = &self.ingester.project.layout;
        let guide = self.chain[0].0.clone();
        let near = [include.span.file.folder(), guide.folder()].into_iter().filter(|_| !include.path.starts_with('/'));
        let mounted = layout.mounts.iter().map(|mount| mount.folder.as_str());
        let roots = layout.include_folders.iter().map(String::as_str).chain(mounted).chain([""]);
        let folders: Vec<_> = if include.from_root { roots.chain(near).collect() } else { near.chain(roots).collect() };
        let through_mounts = FilePath::join("", &include.path).into_iter().flat_map(|path| layout.files_at(path));
        let path = FilePath::join("", &include.path).unwrap_or_default();
        let in_assets = layout.include_mounts.iter().filter_map(|it| FilePath::join(&it.folder, path.below(&it.path)?));
        let through_mounts = through_mounts.chain(in_assets);
        for file in folders.iter().filter_map(|folder| FilePath::join(folder, &include.path)).chain(through_mounts) {
            self.looked_at.push(file.clone());
            match self.ingester.tree.probe(&file) {
                Presence::Absent | Presence::Folder => {}
                Presence::File => return Ok(file),
                private => return Err(Some(Diagnostic::private_file(&file, private, &include.span))),
            }
        }
        let message = match scheme(&include.path) {
            Some(_) => format!("`{}` is not included, because a build uses no network", include.path),
            None => format!("there is no file `{}` to include", include.path),
        };
        Err((!include.optional).then(|| Diagnostic::new(Code::MissingInclude, include.span.clone(), message)))
    }
}
