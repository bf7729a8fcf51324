//! Says the macros that the library lacks in terms of those that it has.

use kube_cel::cel::{
    IdedExpr,
    common::ast::{CallExpr, Expr},
};

use super::{
    library::{FIRST, LISTED, PAIRS},
    program::{children, parse},
};

/// Expands the loops with two variables, `optMap` and `optFlatMap`.
pub(super) fn expand(node: &mut IdedExpr) {
    children(&mut node.expr).into_iter().flatten().for_each(expand);
    let Expr::Call(called) = &mut node.expr else { return };
    let Some(mut expanded) = expansion(called).and_then(|text| parse(&text)) else { return };
    fill(&mut expanded, &mut called.target.take().map(|target| *target), &mut called.args.pop());
    *node = expanded;
}

/// What `called` stands for, with `_target` and `_body` in place of those. Each is named once, so that a rule cannot
/// grow by nesting. `[value].map(name, body)[0]` gives a value a name.
fn expansion(called: &CallExpr) -> Option<String> {
    called.target.as_ref()?;
    let (_, variables) = called.args.split_last()?;
    let names = variables.iter().map(|it| if let Expr::Ident(name) = &it.expr { Some(name.as_str()) } else { None });
    let each_pair = |name: &str, key: &str, value: &str| {
        format!("{PAIRS}(_target).{name}(_pair, [_pair[0]].map({key}, [_pair[1]].map({value}, _body)[0])[0])")
    };
    // The library loses an optional that is put into a list, so it travels as a list of at most one item.
    let if_set = |name: &str, result: &str| format!("{FIRST}({LISTED}(_target).map({name}, {result}))");
    Some(match (called.func_name.as_str(), &names.collect::<Option<Vec<_>>>()?[..]) {
        (name @ ("all" | "exists" | "exists_one" | "existsOne"), [key, value]) => each_pair(name, key, value),
        ("transformList", [key, value]) => each_pair("map", key, value),
        ("optMap", [name]) => if_set(name, "[_body]"),
        ("optFlatMap", [name]) => if_set(name, &format!("{LISTED}(_body)")),
        _ => return None,
    })
}

fn fill(node: &mut IdedExpr, target: &mut Option<IdedExpr>, body: &mut Option<IdedExpr>) {
    match &node.expr {
        Expr::Ident(name) if name == "_target" => *node = target.take().unwrap_or_default(),
        Expr::Ident(name) if name == "_body" => *node = body.take().unwrap_or_default(),
        _ => children(&mut node.expr).into_iter().flatten().for_each(|child| fill(child, target, body)),
    }
}
