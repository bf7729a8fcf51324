//! Users' text in a terminal or a CI log, where it must not pass for a command.

/// CI runners obey `##[command]` and `##vso[command]` anywhere in a line.
const COMMANDS: [&str; 2] = ["##[", "##vso["];

/// `text` as a part of a line: it ends no line, steers no terminal, and is no `::command` even at a line's start.
pub fn on_one_line(text: &str) -> String {
    let line = disarmed(&text.replace(char::is_control, " "));
    if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line }
}

/// `text` with no command inside its lines.
pub fn disarmed(text: &str) -> String {
    COMMANDS.iter().fold(text.to_owned(), |text, command| text.replace(command, &command.replace("##", "## ")))
}

/// `json` with the same meaning, and with no command inside its lines.
pub fn disarmed_json(json: String) -> String {
    if COMMANDS.iter().any(|command| json.contains(command)) { json.replace("##", "#\\u0023") } else { json }
}
