//! Evaluates CEL rules. The library has no limit on time or memory, so `program` meters each rule before it runs.

mod library;
mod macros;
mod meter;
mod program;
mod urls;
mod values;

use std::panic::{AssertUnwindSafe, catch_unwind};

use kube_cel::cel::{Context, ExecutionError, Value as Cel};
use portolan_model::{field::Rule, yaml::Yaml};

use crate::Value;

/// What one rule may cost on one value, and all rules on one manifest. A unit is about one node of a rule.
const RULE_COST: usize = 1_000_000;
const MANIFEST_COST: usize = 10 * RULE_COST;
const TOO_COSTLY: &str = "it costs too much";

/// What a rule says of a value.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Holds,
    Broken,
    /// It ends in this error, which refuses the object too.
    Failed(String),
    /// It depends on what the manifest leaves out.
    Unknown,
    /// It was not evaluated, for this reason.
    Skipped(String),
}

/// Evaluates the rules of one manifest.
#[derive(Default)]
pub(super) struct Evaluator {
    spent: usize,
}

impl Evaluator {
    /// The verdict of each of `rules` that runs when an object is created.
    pub(super) fn judge<'r>(
        &mut self,
        rules: &'r [Rule],
        node: &Yaml,
        schema: Value<'_>,
        is_partial: bool,
    ) -> Vec<(&'r Rule, Verdict)> {
        let mut rules = rules.iter().filter(|rule| rule.optional_old_self || !reads_old_self(&rule.rule)).peekable();
        let mut noted = values::Noted::default();
        let own = rules.peek().and_then(|_| values::convert(node, Some(schema), &mut noted));
        // A scalar has nothing to leave out.
        let is_partial = (is_partial || noted.has_unknown) && node.text().is_none();
        let Some(own) = own else { return rules.map(|rule| (rule, Verdict::Unknown)).collect() };
        let weight = meter::weight(&own);
        let mut context = library::context().new_inner_scope();
        context.add_variable_from_value("self", own);
        context.add_variable_from_value(library::UNORDERED, noted.unordered);
        rules.map(|rule| (rule, self.evaluate(&rule.rule, &context, weight, is_partial))).collect()
    }

    fn evaluate(&mut self, rule: &str, context: &Context<'_>, weight: usize, is_partial: bool) -> Verdict {
        let program = match program::compile(rule) {
            Ok(program) => program,
            Err(cause) => return Verdict::Skipped(cause.to_owned()),
        };
        let allowed = RULE_COST.min(MANIFEST_COST - self.spent);
        meter::start(allowed, weight);
        let expression = if is_partial { &program.partial } else { &program.whole };
        let outcome =
            meter::charge_steps(program.size).map(|()| catch_unwind(AssertUnwindSafe(|| context.resolve(expression))));
        self.spent += allowed - meter::left();
        match outcome {
            _ if meter::left() == 0 => Verdict::Skipped(TOO_COSTLY.to_owned()),
            Ok(Ok(Ok(Cel::Bool(true)))) => Verdict::Holds,
            Ok(Ok(Ok(Cel::Bool(false)))) => Verdict::Broken,
            Ok(Ok(Err(ExecutionError::UndeclaredReference(name)))) => {
                Verdict::Skipped(format!("`{name}` is not supported"))
            }
            Ok(Ok(Err(_))) if is_partial => Verdict::Unknown,
            Ok(Ok(Err(error))) => library::refusal(&error).map_or_else(not_evaluated, Verdict::Failed),
            _ => not_evaluated(),
        }
    }
}

fn not_evaluated() -> Verdict {
    Verdict::Skipped("it cannot be evaluated".to_owned())
}

/// Parsing is slow, so it is left to decide only where the name may be inside a string.
fn reads_old_self(rule: &str) -> bool {
    let Some((before, _)) = rule.split_once("oldSelf") else { return false };
    !before.contains(['\'', '"']) || program::compile(rule).map_or(true, |program| program.reads_old_self)
}

#[cfg(test)]
mod tests {
    use portolan_model::{schema::Schema, yaml::Value as Shape};

    use super::*;

    /// The verdict of `rule` on `{a: 1, x-y: "é"}`.
    fn verdict(rule: &str, is_partial: bool) -> Verdict {
        let plain = |text: &str| Yaml { value: Shape::Plain(text.into()), ..Yaml::default() };
        let node =
            Yaml { value: Shape::Map(vec![(plain("a"), plain("1")), (plain("x-y"), plain("é"))]), ..Yaml::default() };
        let rules = [Rule { rule: rule.to_owned(), ..Rule::default() }];
        let judge = || {
            Evaluator::default()
                .judge(&rules, &node, Value::new(&Schema::default(), &Vec::new()), is_partial)
                .remove(0)
                .1
        };
        let thread = std::thread::Builder::new().stack_size(super::super::STACK_BYTES);
        std::thread::scope(|scope| thread.spawn_scoped(scope, judge).unwrap().join().unwrap())
    }

    #[test]
    fn rules_mean_what_they_mean_to_the_api_server() {
        let holding = [
            "size(self.x__dash__y) == 1",
            "self.?b.c.orValue(2) == 2 && self.?a.orValue(2) == 1",
            "type(self.a) == int && type(self.x__dash__y) == string",
            "isIP('10.0.0.1') && quantity('1Ki').isGreaterThan(quantity('1k')) && !format.dns1123Label().validate('a').hasValue()",
            "'a-b'.split('-').map(x, x + x).join('').matches('^aabb$') && duration('1m') > duration('1s')",
            "string(duration('1m')) == '60s' && '%s-%d'.format(['a', 1]) == 'a-1' && !isCIDR('10.0.0.0/08')",
            "url('https://a:443').getPort() == '443' && url('https://a').getEscapedPath() == ''",
            "url('/?k=a+b&k=%41').getQuery() == {'k': ['a b', 'A']}",
            "{'a': 'b'}.all(k, v, k < v) && [7, 8].exists(i, v, i == 1 && v == 8) && [7].transformList(i, v, i + v) == [7]",
            "self.?a.optMap(x, x + 1).orValue(0) == 2 && !self.?b.optFlatMap(x, optional.of(x)).hasValue()",
            "[{}, {'b': 1}].exists(x, x.b == 1) && ![{}, {'b': 1}].all(x, x.b == 2)",
            "'oldSelf' != self.x__dash__y",
        ];
        for rule in holding {
            assert_eq!(verdict(rule, false), Verdict::Holds, "{rule}");
            assert_eq!(verdict(&format!("!({rule})"), false), Verdict::Broken, "{rule}");
        }
    }

    #[test]
    fn an_error_refuses_a_whole_value() {
        let cases = [
            ("self.b > 0", "it reads `b`, which is not set"),
            ("size(self.b) > 0", "it reads `b`, which is not set"),
            ("[self].exists(x, x.b > 0)", "it reads `b`, which is not set"),
            ("1 / (self.a - 1) > 0", "it divides by zero"),
            ("duration('5sec') > duration('1s')", "`5sec` is no duration, such as `1h30m`"),
        ];
        for (rule, cause) in cases {
            assert_eq!((verdict(rule, false), verdict(rule, true)), (Verdict::Failed(cause.into()), Verdict::Unknown));
        }
    }

    #[test]
    fn a_partial_value_breaks_only_what_no_further_field_could_mend() {
        let rules = ["has(self.b)", "has(self.b) && self.a == 2", "!has(self.a)", "has(self.b) || self.a == 1"];
        assert_eq!(
            rules.map(|rule| verdict(rule, true)),
            [Verdict::Unknown, Verdict::Broken, Verdict::Broken, Verdict::Holds]
        );
    }

    #[test]
    fn costly_and_unknown_rules_are_skipped() {
        let rules = [
            "1+".repeat(5_000) + "1 > 0",
            "(".repeat(500) + "true" + &")".repeat(500),
            "[1,2,3,4,5,6,7,8,9].all(x, ".repeat(9) + "true" + &")".repeat(9),
            "size(lists.range(2000000000)) > 0".to_owned(),
            "size(['a']".to_owned() + &".map(x, x + x)".repeat(40) + ") > 0",
            "size(['aa']".to_owned() + &".map(x, x.replace('a', x))".repeat(8) + ") > 0",
            "size([1]".to_owned() + &".map(x, [x, x])".repeat(40) + ") > 0",
            "self.noSuchFunction()".to_owned(),
            "Thing{a: 1} == 1".to_owned(),
            "self.a ==".to_owned(),
        ];
        for rule in rules {
            assert!(matches!(verdict(&rule, false), Verdict::Skipped(_)), "{rule}");
        }
        assert_eq!(verdict(&("1+".repeat(1_900) + "1 > 0"), false), Verdict::Holds);
    }
}
