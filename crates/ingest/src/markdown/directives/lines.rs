//! Just enough of Markdown's line structure to place a marker: indentation, list items and fences.

/// The width of the leading white space, with tab stops of four.
pub(super) fn indent(line: &str) -> usize {
    let blanks = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    blanks.fold(0, |width, byte| if byte == b'\t' { width / 4 * 4 + 4 } else { width + 1 })
}

/// Removes up to `columns` of indentation. Gives the spaces left over from a split tab, and the rest.
pub(super) fn outdent(line: &str, columns: usize) -> (usize, &str) {
    let mut width = 0;
    for (at, byte) in line.bytes().enumerate() {
        width = match byte {
            b' ' if width < columns => width + 1,
            b'\t' if width < columns => width / 4 * 4 + 4,
            _ => return (width.saturating_sub(columns), &line[at..]),
        };
    }
    (0, &line[line.len()..])
}

/// The width of the list marker that `content` starts with, its following spaces included.
pub(super) fn list_marker(content: &str) -> Option<usize> {
    let digits = content.bytes().take_while(u8::is_ascii_digit).count();
    let delimiters: &[char] = if digits == 0 { &['-', '*', '+'] } else { &['.', ')'] };
    let after = content[digits..].strip_prefix(delimiters)?;
    let spaces = after.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    (spaces > 0).then_some(digits + 1 + if spaces > 4 { 1 } else { spaces })
}

/// Whether `content` would end a paragraph above it, and so is no further line of one.
pub(super) fn starts_block(content: &str) -> bool {
    const STARTS: [&str; 13] = ["#", ">", "<", "```", "~~~", "---", "***", "!!!", "???", "===", ":::", "///", "{"];
    !content.starts_with(char::is_alphabetic)
        && (list_marker(content).is_some() || STARTS.iter().any(|start| content.starts_with(start)))
}

/// The quote marks and white space that `line` starts with.
pub(super) fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()]
}

/// An open code fence.
#[derive(Clone, Copy)]
pub(super) struct Fence {
    letter: char,
    length: usize,
    indent: usize,
}

impl Fence {
    /// The fence that `line` opens.
    pub(super) fn opened_by(line: &str) -> Option<Self> {
        let content = &line[margin(line).len()..];
        let content = &content[list_marker(content).unwrap_or(0)..];
        let letter = content.chars().next().filter(|letter| "`~".contains(*letter))?;
        let info = content.trim_start_matches(letter);
        let length = content.len() - info.len();
        let indent = indent(line).max(line.len() - content.len());
        (length >= 3 && (letter == '~' || !info.contains('`'))).then_some(Self { letter, length, indent })
    }

    pub(super) fn is_closed_by(self, line: &str) -> bool {
        let content = line[margin(line).len()..].trim_end();
        content.len() >= self.length
            && content.chars().all(|letter| letter == self.letter)
            && indent(line) < self.indent + 4
    }
}

/// Follows the code spans of one line, from left to right.
#[derive(Default)]
pub(super) struct CodeSpans {
    open: usize,
}

impl CodeSpans {
    /// Passes over `text`, and gives whether a code span is open after it.
    pub(super) fn pass(&mut self, text: &str) -> bool {
        for run in text.split(|letter| letter != '`').filter(|run| !run.is_empty()) {
            if self.open == 0 || self.open == run.len() {
                self.open = run.len() - self.open;
            }
        }
        self.open > 0
    }
}

/// Whether `content` is a line of a drawing, such as `~~~ ~~ ~~~`, which only starts like a fence.
pub(super) fn is_waves(content: &str) -> bool {
    content.starts_with('~') && content.trim_start_matches('~').contains("~~")
}
