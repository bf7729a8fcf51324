//! Protocol Buffers source.

use crate::{
    FilePath,
    declaration::{Comment, Declaration, snippet_package},
};

/// One proto file, with its comments read.
#[derive(Clone, Debug, Default)]
pub struct ProtoFile {
    /// The source file.
    pub file: FilePath,
    /// The package. A snippet has none.
    pub package: Option<String>,
    /// `proto2`, `proto3` or such as `edition 2023`. Empty if the file does not say, which means proto2.
    pub syntax: String,
    /// What the file says of its package.
    pub comment: Comment,
    /// The imported files, as they are written.
    pub imports: Vec<String>,
    /// The file's options.
    pub options: Vec<ProtoOption>,
    /// The declarations, in source order.
    pub declarations: Vec<ProtoDeclaration>,
}

impl ProtoFile {
    /// The name of the package's page.
    pub fn package_name(&self) -> String {
        self.package.clone().unwrap_or_else(|| snippet_package(&self.file))
    }

    /// The import path of the Go that goes with the file.
    pub fn go_package(&self) -> Option<&str> {
        option(&self.options, "go_package")?.split(';').next()
    }
}

/// A declaration in proto.
pub type ProtoDeclaration = Declaration<ProtoDetail>;

/// What only proto knows of a declaration.
#[derive(Clone, Debug)]
pub struct ProtoDetail {
    /// What it is.
    pub kind: ProtoKind,
    /// Its options, in source order.
    pub options: Vec<ProtoOption>,
    /// The names and numbers that a message or an enum reserves.
    pub reserved: Vec<String>,
    /// The numbers that a message leaves to extensions.
    pub extension_ranges: Vec<String>,
}

/// The kinds of [`ProtoDeclaration`].
#[derive(Clone, Debug)]
pub enum ProtoKind {
    /// A message.
    Message,
    /// An enum.
    Enum,
    /// A service.
    Service,
    /// Fields of which at most one is set. They are its members, though their names are the message's.
    Oneof,
    /// A field or an extension.
    Field(ProtoField),
    /// A value of an enum, with its number.
    Value(String),
    /// A method of a service.
    Method(ProtoMethod),
}

/// A field.
#[derive(Clone, Debug, Default)]
pub struct ProtoField {
    /// `optional`, `required`, `repeated` or nothing.
    pub label: String,
    /// The type of its keys, if it is a map.
    pub key: Option<String>,
    /// Its type, or that of a map's values, as it is written.
    pub type_name: String,
    /// Its number.
    pub number: String,
    /// The message that it extends, if it is an extension.
    pub extends: Option<String>,
}

/// A method.
#[derive(Clone, Debug, Default)]
pub struct ProtoMethod {
    /// What it takes.
    pub request: Payload,
    /// What it gives.
    pub response: Payload,
    /// Its `google.api.http` bindings.
    pub routes: Vec<Route>,
}

/// The request or the response of a method.
#[derive(Clone, Debug, Default)]
pub struct Payload {
    /// The message, as it is written.
    pub type_name: String,
    /// Whether there are many.
    pub streams: bool,
}

/// How a method is called over HTTP.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Such as `POST`.
    pub verb: String,
    /// The path's template.
    pub path: String,
    /// The field of the request that is the body, or `*` for all that the path leaves.
    pub body: Option<String>,
    /// The field of the response that is the body, if it is not the whole.
    pub response_body: Option<String>,
}

/// An option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProtoOption {
    /// Its name, such as `deprecated` or `(validate.rules).string.min_len`.
    pub name: String,
    /// Its value as it is written, on one line.
    pub value: String,
}

/// The value of the option called `name`, without the quotes of a string.
pub fn option<'a>(options: &'a [ProtoOption], name: &str) -> Option<&'a str> {
    Some(options.iter().find(|option| option.name == name)?.value.trim_matches(['"', '\'']))
}

impl ProtoDeclaration {
    /// The value of its option called `name`.
    pub fn option(&self, name: &str) -> Option<&str> {
        option(&self.detail.options, name)
    }

    /// The name of a field in JSON.
    pub fn json_name(&self) -> String {
        if let Some(name) = self.option("json_name") {
            return name.to_owned();
        }
        let mut words = self.name.split('_');
        let mut name = words.next().unwrap_or_default().to_owned();
        for mut letters in words.map(str::chars) {
            name.extend(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters));
        }
        name
    }
}

/// Where the well-known type with the whole name `name` is documented.
pub fn public_docs(name: &str) -> Option<crate::Href> {
    const REFERENCE: &str = "https://protobuf.dev/reference/protobuf/google.protobuf/";
    const SOURCE: &str = "https://github.com/googleapis/googleapis/tree/master/google/";
    let (package, name) = name.strip_prefix("google.")?.split_once('.')?;
    match package {
        "protobuf" if name.ends_with("Options") || name.contains("Descriptor") => crate::Href::external(
            "https://github.com/protocolbuffers/protobuf/blob/main/src/google/protobuf/descriptor.proto",
        ),
        "protobuf" => {
            let mut anchor = String::new();
            for letter in name.replace("UInt", "Uint").chars() {
                anchor.extend((letter.is_uppercase() && !anchor.is_empty()).then_some('-'));
                anchor.push(letter.to_ascii_lowercase());
            }
            Some(crate::Href::external(REFERENCE)?.with_anchor(&anchor))
        }
        "api" | "rpc" | "type" | "longrunning" => crate::Href::external(&[SOURCE, package].concat()),
        _ => None,
    }
}
