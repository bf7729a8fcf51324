//! Go source: files as they are parsed, and packages once their comments are read.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    FilePath, Href, Language, SymbolId,
    declaration::{Comment, Declaration, Listing, snippet_package},
    scan,
    schema::is_api_version,
    source::{join_path, parent_folder},
};

/// A go.mod file.
#[derive(Clone, Debug)]
pub struct GoModule {
    /// The folder that holds it.
    pub folder: String,
    /// The module path.
    pub path: String,
    /// The modules that it needs directly.
    pub requires: Vec<String>,
}

/// One Go file.
#[derive(Clone, Debug, Default)]
pub struct GoFile {
    /// The source file.
    pub file: FilePath,
    /// The package's name. A snippet has none.
    pub package: Option<String>,
    /// The package's comment. Its detached part holds the file's free-standing markers.
    pub comment: Comment,
    /// The expression of the `//go:build` line, or nothing.
    pub constraint: String,
    /// The imported paths, by the name that the file knows each by.
    pub imports: BTreeMap<String, String>,
    /// The exported declarations and all types, in source order. A test file has none.
    pub declarations: Vec<GoDeclaration>,
    /// The examples of a test file.
    pub examples: Vec<Example>,
}

/// A declaration in Go.
pub type GoDeclaration = Declaration<GoDetail>;

/// What only Go knows of a declaration.
#[derive(Clone, Debug, Default)]
pub struct GoDetail {
    /// What it is.
    pub kind: GoKind,
    /// What a page shows: a function's signature, the head of a type, a member's type, or a value's type and value.
    pub listing: Listing,
    /// The type of a field or a value, what a type is defined as, or a function's first result.
    pub go_type: String,
    /// A constant's expression, without a conversion around it.
    pub value: String,
    /// A field's tag, without its quotes.
    pub tag: String,
    /// The line of the `const` or `var` that declares a value. The values of one group share it.
    pub group: usize,
    /// The comment of that group, on its first value.
    pub group_comment: Option<Box<Comment>>,
}

/// The kinds of [`GoDeclaration`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoKind {
    /// A constant.
    Const,
    /// A variable.
    Var,
    /// A function, or a method of a type or an interface.
    Func,
    /// A struct type.
    Struct,
    /// An interface type.
    Interface,
    /// Any other `type A B`.
    Defined,
    /// `type A = B`.
    Alias,
    /// A field with a name.
    #[default]
    Field,
    /// An embedded field or interface. Its name is its type's.
    Embedded,
}

impl GoKind {
    /// Whether it is a kind of type.
    pub fn is_type(self) -> bool {
        matches!(self, Self::Struct | Self::Interface | Self::Defined | Self::Alias)
    }
}

/// An `Example` function.
#[derive(Clone, Debug)]
pub struct Example {
    /// The function's name after `Example`.
    pub name: String,
    /// Its comment.
    pub comment: Comment,
    /// Its body, or the whole file if that is one example.
    pub code: Listing,
    /// What it prints, if it says.
    pub output: Option<String>,
}

/// A published package, with its comments read and its listings coloured.
#[derive(Clone, Debug)]
pub struct GoPackage {
    /// The import path.
    pub path: String,
    /// The name in its package clauses. A snippet has none.
    pub name: Option<String>,
    /// The API group and version, if it declares Kubernetes API types of a known group. The core group is empty.
    pub group_version: Option<(String, String)>,
    /// Whether its structs describe JSON, so that they are shown as field tables and its comments are Markdown.
    pub describes_json: bool,
    /// Its comment and its markers.
    pub comment: Comment,
    /// Its files.
    pub files: Vec<GoFile>,
}

impl GoPackage {
    /// Whether it is a program.
    pub fn is_command(&self) -> bool {
        self.name.as_deref() == Some("main")
    }

    /// The `apiVersion` of its Kinds, if it is known.
    pub fn api_version(&self) -> Option<String> {
        self.group_version.as_ref().map(|(group, version)| join_path(group, version))
    }
}

impl GoDeclaration {
    /// Whether other packages can name it.
    pub fn is_exported(&self) -> bool {
        self.name.split('.').all(is_exported)
    }

    /// The value of `key` in a field's tag, such as `bytes,1,opt,name=podIP` for `protobuf`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        let tag = self.detail.tag.as_str();
        let mut quotes = scan::positions(tag.as_bytes(), |byte| byte == b'"');
        let mut start = 0;
        loop {
            let open = quotes.find(|at| tag[..*at].ends_with(':'))?;
            let close = quotes.next()?;
            if tag[start..open - 1].trim_start_matches([' ', ',']) == key {
                return Some(&tag[open + 1..close]);
            }
            start = close + 1;
        }
    }

    /// The name of a field in JSON. An inlined field has none, nor has one that is not serialised.
    pub fn json_name(&self) -> Option<&str> {
        let tag = self.tag("json").unwrap_or_default();
        let name = tag.split(',').next().filter(|name| !name.is_empty()).unwrap_or(&self.name);
        (tag != "-" && !self.is_inlined()).then_some(name)
    }

    /// Whether the fields of this field's type stand in its place in JSON.
    pub fn is_inlined(&self) -> bool {
        let tag = self.tag("json").unwrap_or_default();
        let is_nameless = tag.is_empty() || tag.starts_with(',');
        is_nameless && (self.detail.kind == GoKind::Embedded || self.has_json_option("inline"))
    }

    /// Whether the `json` tag has `option` after the name.
    pub fn has_json_option(&self, option: &str) -> bool {
        self.tag("json").is_some_and(|tag| tag.split(',').skip(1).any(|given| given == option))
    }

    /// Whether it is a struct with a `json` tag.
    pub fn has_json_tags(&self) -> bool {
        self.members.iter().any(|field| field.tag("json").is_some())
    }

    /// Whether it is a struct that embeds the type called `name`.
    pub fn embeds(&self, name: &str) -> bool {
        self.members.iter().any(|field| field.detail.kind == GoKind::Embedded && field.name == name)
    }

    /// Whether it is the struct of a Kubernetes Kind, or of a list of one.
    pub fn is_kind(&self) -> bool {
        self.detail.kind == GoKind::Struct && self.embeds("TypeMeta") && self.has_json_tags()
    }
}

impl GoFile {
    /// Whether it is a test file, which gives only examples.
    pub fn is_test(&self) -> bool {
        self.file.name().ends_with("_test.go")
    }

    /// The import path and the name of the type that `go_type` is, or holds in a list or a map.
    pub fn named_type<'a>(&'a self, own_path: &'a str, go_type: &'a str) -> Option<(&'a str, &'a str)> {
        match element_type(go_type).split_once('.') {
            Some((qualifier, name)) => Some((self.imports.get(qualifier)?, name)),
            None => Some((own_path, element_type(go_type))),
        }
    }

    /// The API group that the file gives its package, by the customary constant.
    fn api_group(&self) -> Option<&str> {
        let declared = self.declarations.iter().find(|declared| declared.name == "GroupName")?;
        declared.detail.value.strip_prefix('"')?.strip_suffix('"')
    }

    fn package_marker(&self, start: &str) -> Option<&str> {
        let mut lines = self.comment.leading.lines().chain(self.comment.detached.lines());
        lines.find_map(|line| Some(line.trim_matches(['/', ' ', '\t']).strip_prefix(start)?.trim_matches('"')))
    }
}

/// The API group and version of the package of `files`, whose comments are not yet read.
pub fn group_version(files: &[Arc<GoFile>]) -> Option<(&str, &str)> {
    let marked = |start| files.iter().find_map(|file| file.package_marker(start));
    let group = marked("+groupName=").or_else(|| files.iter().find_map(|file| file.api_group()))?;
    Some((group, marked("+versionName=").or_else(|| package_name(files))?))
}

/// The name in the package clauses of `files`.
pub fn package_name(files: &[Arc<GoFile>]) -> Option<&str> {
    files.iter().filter(|file| !file.is_test()).find_map(|file| file.package.as_deref())
}

/// Whether `files`, whose comments are not yet read, are a package of Kubernetes API types.
pub fn is_api_package(files: &[Arc<GoFile>]) -> bool {
    let structs = || files.iter().flat_map(|file| &file.declarations).filter(|found| found.has_json_tags());
    let is_versioned = package_name(files).is_some_and(is_api_version);
    let is_marked = |found: &GoDeclaration| {
        let comments = [&found.comment.leading, &found.comment.detached];
        ["+kubebuilder:object:root", "+genclient"].iter().any(|mark| comments.iter().any(|text| text.contains(mark)))
    };
    let has_group = files.iter().any(|file| file.package_marker("+groupName=").is_some());
    structs().any(|found| {
        found.is_exported()
            && (has_group || is_marked(found) || found.is_kind() && (is_versioned || found.embeds("ObjectMeta")))
    })
}

/// `files` by their import paths.
pub fn gather(modules: &[GoModule], files: &[Arc<GoFile>]) -> BTreeMap<String, Vec<Arc<GoFile>>> {
    let modules: BTreeMap<_, _> = modules.iter().map(|module| (module.folder.as_str(), module)).collect();
    let mut packages: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for file in files {
        let module = file.file.ancestors().find_map(|folder| modules.get(folder).copied());
        packages.entry(import_path(file, module)).or_default().push(file.clone());
    }
    packages
}

fn import_path(file: &GoFile, module: Option<&GoModule>) -> String {
    let Some(package) = &file.package else { return snippet_package(&file.file) };
    let path = module.map_or(file.file.folder().to_owned(), |module| {
        let prefix = if module.path == "std" { "" } else { &module.path };
        join_path(prefix, parent_folder(file.file.below(&module.folder).unwrap_or_default()))
    });
    if path.is_empty() { package.trim_end_matches("_test").to_owned() } else { path }
}

/// Whether `name` starts with a capital.
pub fn is_exported(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// `go_type` without the pointers, lists and maps around it, and without type arguments.
pub fn element_type(mut go_type: &str) -> &str {
    loop {
        go_type = go_type.trim_start_matches(['*', ' ']);
        let is_collection = go_type.starts_with('[') || go_type.starts_with("map[");
        match go_type.split_once(']').filter(|_| is_collection) {
            Some((_, element)) => go_type = element,
            None => return go_type.split('[').next().unwrap_or_default(),
        }
    }
}

/// The id of the package at `path`, or of `name` in it.
pub fn symbol_id(path: &str, name: &str) -> SymbolId {
    SymbolId::qualified(Language::Go, path).member(name)
}

/// Where Go's own site documents the package at `path`, or `name` in it.
pub fn public_docs(path: &str, name: &str) -> Option<Href> {
    Some(Href::external(&["https://pkg.go.dev/", path].concat())?.with_anchor(name))
}
