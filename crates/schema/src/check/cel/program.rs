//! Parses a rule, and rewrites it so that each loop and each value that it makes passes the meter.

use std::{panic::catch_unwind, sync::Arc};

use kube_cel::cel::{
    IdedExpr,
    common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators},
    parser::Parser,
};

use super::{
    library::{COUNT, EQUALS, FOLD, IF_SET, MADE, OPERAND, SECONDS, SETTLED, STEP, UNORDERED},
    macros,
};
use crate::patterns::Memo;

/// In bytes. The longest rule of Gateway API has 1,270.
const LONGEST_RULE: usize = 4_096;
const DEEPEST_BRACKETS: usize = 32;
/// The functions whose work, or whose result, may be the product of their operands' sizes.
const QUADRATIC: [&str; 9] =
    ["replace", "join", "distinct", "find", "findAll", "indexOf", "lastIndexOf", "quantity", "isQuantity"];

/// The functions that the library lets hide an error in their first argument, unless they are called as methods.
const HIDE_ERRORS: [&str; 7] = ["size", "int", "uint", "double", "string", "matches", "ip"];

pub(super) struct Program {
    pub(super) whole: IdedExpr,
    /// For a value that leaves fields out: whether such a field is set is unknown.
    pub(super) partial: IdedExpr,
    /// How many nodes it has.
    pub(super) size: usize,
    pub(super) reads_old_self: bool,
}

/// The program of `rule`, or why there is none.
pub(super) fn compile(rule: &str) -> Result<Arc<Program>, &'static str> {
    static PROGRAMS: Memo<Result<Arc<Program>, &'static str>> = Memo::new();
    if rule.len() > LONGEST_RULE {
        return Err("it is too long");
    }
    PROGRAMS.get(rule, || {
        if bracket_depth(rule) > DEEPEST_BRACKETS {
            return Err("it nests too deeply");
        }
        let mut whole = parse(rule).ok_or("it cannot be parsed")?;
        macros::expand(&mut whole);
        let (mut partial, reads_old_self) = (whole.clone(), names(&mut whole, "oldSelf"));
        let size = rewrite(&mut whole, false).and(rewrite(&mut partial, true)).ok_or("it cannot be evaluated")?;
        Ok(Arc::new(Program { whole, partial, size, reads_old_self }))
    })
}

pub(super) fn parse(rule: &str) -> Option<IdedExpr> {
    catch_unwind(|| Parser::new().enable_optional_syntax(true).parse(rule).ok()).ok().flatten()
}

fn names(node: &mut IdedExpr, variable: &str) -> bool {
    matches!(&node.expr, Expr::Ident(name) if name == variable)
        || children(&mut node.expr).into_iter().flatten().any(|child| names(child, variable))
}

fn bracket_depth(rule: &str) -> usize {
    let step = |depth: &mut usize, byte| {
        *depth = match byte {
            b'(' | b'[' | b'{' => *depth + 1,
            b')' | b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    };
    rule.bytes().scan(0, step).max().unwrap_or_default()
}

/// Gives how many nodes `node` has, or `None` if the library would panic on it.
fn rewrite(node: &mut IdedExpr, is_partial: bool) -> Option<usize> {
    correct(node);
    let mut size = 1;
    for child in children(&mut node.expr)? {
        size += rewrite(child, is_partial)?;
    }
    if let Expr::Call(called) = &mut node.expr
        && HIDE_ERRORS.contains(&called.func_name.as_str())
        && called.target.is_none()
        && !called.args.is_empty()
    {
        called.target = Some(Box::new(called.args.remove(0)));
    }
    match &mut node.expr {
        Expr::Select(select) if select.test && is_partial => wrap(node, IF_SET),
        Expr::Comprehension(each) => {
            let nodes = IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::Int((size as i64).into())) };
            each.loop_cond = call(STEP, vec![nodes, std::mem::take(&mut each.loop_cond)]);
            defer_errors(each);
        }
        Expr::Call(called) => {
            let name = called.func_name.clone();
            let library = called
                .target
                .as_ref()
                .and_then(|it| if let Expr::Ident(name) = &it.expr { Some(name.clone()) } else { None });
            let library = library.filter(|name| ["sets", "lists"].contains(&name.as_str()));
            if name == "range" {
                called.args.iter_mut().for_each(|count| wrap(count, COUNT));
            } else if library.is_some() || QUADRATIC.contains(&name.as_str()) {
                let target = called.target.as_deref_mut().filter(|_| library.is_none());
                target.into_iter().chain(&mut called.args).for_each(|operand| wrap(operand, OPERAND));
            }
            if is_partial && [operators::OPT_INDEX, operators::IN].contains(&name.as_str()) {
                doubt_absence(node);
            } else if name == operators::ADD || name.starts_with(char::is_alphabetic) {
                wrap(node, MADE);
            }
        }
        Expr::List(list) if list.elements.iter().all(|item| matches!(item.expr, Expr::Literal(_))) => {}
        Expr::List(_) | Expr::Map(_) => wrap(node, MADE),
        _ => {}
    }
    Some(size)
}

/// Lets a later item decide `all` or `exists` though an earlier one gave an error, as CEL does and the library does not.
fn defer_errors(each: &mut ComprehensionExpr) {
    let Expr::Call(step) = &mut each.loop_step.expr else { return };
    if [operators::LOGICAL_OR, operators::LOGICAL_AND].contains(&step.func_name.as_str()) {
        let decisive = LiteralValue::Boolean((step.func_name == operators::LOGICAL_OR).into());
        step.func_name = FOLD.to_owned();
        step.args.insert(0, IdedExpr { id: 0, expr: Expr::Literal(decisive) });
        wrap(&mut each.result, SETTLED);
    }
}

/// Makes `a[?k]` and `'k' in a` unknown where they would say that `k` is absent.
fn doubt_absence(node: &mut IdedExpr) {
    let Expr::Call(called) = &mut node.expr else { return };
    if called.func_name == operators::OPT_INDEX {
        let unwrapped =
            CallExpr { func_name: "value".to_owned(), target: Some(Box::new(std::mem::take(node))), args: Vec::new() };
        *node = call("optional.of", vec![IdedExpr { id: 0, expr: Expr::Call(unwrapped) }]);
    } else if matches!(called.args[0].expr, Expr::Literal(_)) {
        wrap(node, IF_SET);
    }
}

/// Says in the library's terms what it would get wrong: escaped names, optional fields, `oldSelf` on creation, durations
/// as text, and the comparison of a set with a list.
fn correct(node: &mut IdedExpr) {
    let text = |text: &str| IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::String(unescaped(text).into())) };
    match &mut node.expr {
        Expr::Ident(name) if name == "oldSelf" => *node = call("optional.none", Vec::new()),
        Expr::Select(select) if is_optional(&select.operand) && !select.test => {
            *node = call(operators::OPT_INDEX, vec![std::mem::take(&mut *select.operand), text(&select.field)]);
        }
        Expr::Select(select) => select.field = unescaped(&select.field),
        Expr::Call(called) if called.func_name == operators::OPT_SELECT => {
            called.func_name = operators::OPT_INDEX.to_owned();
            if let Some(Expr::Literal(LiteralValue::String(name))) = called.args.get(1).map(|name| &name.expr) {
                called.args[1] = text(name.inner());
            }
        }
        Expr::Call(called) if called.func_name == "string" => {
            called.args.iter_mut().for_each(|value| wrap(value, SECONDS))
        }
        Expr::Call(called) if is_comparison_with_list(called) => {
            let is_negated = called.func_name == operators::NOT_EQUALS;
            called.func_name = EQUALS.to_owned();
            called.args.push(IdedExpr { id: 0, expr: Expr::Ident(UNORDERED.to_owned()) });
            if is_negated {
                wrap(node, operators::LOGICAL_NOT);
            }
        }
        _ => {}
    }
}

fn is_comparison_with_list(called: &CallExpr) -> bool {
    [operators::EQUALS, operators::NOT_EQUALS].contains(&called.func_name.as_str())
        && matches!(called.args.last().map(|right| &right.expr), Some(Expr::List(list)) if list.elements.len() > 1)
}

fn is_optional(node: &IdedExpr) -> bool {
    match &node.expr {
        Expr::Ident(name) => name == "oldSelf",
        Expr::Select(select) => !select.test && is_optional(&select.operand),
        Expr::Call(called) if called.func_name == operators::INDEX => is_optional(&called.args[0]),
        Expr::Call(called) => [operators::OPT_SELECT, operators::OPT_INDEX].contains(&called.func_name.as_str()),
        _ => false,
    }
}

/// The field that a rule calls `name`: `x-y` for `x__dash__y`, and `namespace` for `__namespace__`.
fn unescaped(name: &str) -> String {
    let escapes = [("__dot__", "."), ("__dash__", "-"), ("__slash__", "/"), ("__underscores__", "__")];
    let keyword = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).filter(|word| !word.contains('_'));
    keyword
        .map_or_else(|| escapes.iter().fold(name.to_owned(), |name, (from, to)| name.replace(from, to)), str::to_owned)
}

pub(super) fn children(expr: &mut Expr) -> Option<Vec<&mut IdedExpr>> {
    Some(match expr {
        Expr::Ident(_) | Expr::Literal(_) => Vec::new(),
        Expr::Select(select) => vec![&mut *select.operand],
        Expr::Call(called) => called.target.as_deref_mut().into_iter().chain(&mut called.args).collect(),
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Comprehension(each) => {
            vec![&mut each.iter_range, &mut each.accu_init, &mut each.loop_cond, &mut each.loop_step, &mut each.result]
        }
        Expr::Map(map) => {
            let pairs = map.entries.iter_mut().map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => Some([&mut entry.key, &mut entry.value]),
                EntryExpr::StructField(_) => None,
            });
            pairs.collect::<Option<Vec<_>>>()?.into_flattened()
        }
        Expr::Struct(_) | Expr::Unspecified => return None,
    })
}

fn call(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Call(CallExpr { func_name: function.to_owned(), target: None, args }) }
}

fn wrap(node: &mut IdedExpr, function: &str) {
    *node = call(function, vec![std::mem::take(node)]);
}
