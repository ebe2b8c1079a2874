//! The many ways to write an integral, a derivative or a limit, each as one operator that names its variable below.

use super::item::{Item, Kind, List, anywhere, split};
use super::shapes::{
    SEPARATORS, all_bound, bracket, change_lists, each, letters_in, listed_symbols, lone, operator,
    product_length, sign, symbol, whole_number,
};

/// The variable of `f'(a)` and `\nabla f(a)`, which no author shows.
const UNWRITTEN: &str = r"\breve{t}";

/// The highest derivative that is read.
const MAX_ORDER: usize = 4;

pub(super) fn name_variables(items: &mut List) {
    change_lists(items, &mut |list| {
        for at in (0..list.len()).rev() {
            let found = integral(&list[at..])
                .or_else(|| limit(&list[at]))
                .or_else(|| quotient(&list[at..]))
                .or_else(|| gradient(&list[at..]));
            if let Some((mut written, length)) = found {
                written[0].before = list[at].before;
                list.splice(at..at + length, written);
            }
        }
    });
    let mut variables = List::new();
    each(items, &mut |item| {
        let variable = item
            .below
            .iter()
            .flatten()
            .next()
            .filter(|_| item.sign() == "integral");
        variables.extend(variable.cloned());
    });
    change_lists(items, &mut |list| {
        for item in list {
            if let Some(difference) = between_ends(item, &variables) {
                (item.kind, item.below, item.above) = (Kind::Expansion(difference), None, None);
            }
        }
    });
}

/// `[F(x)]_a^b`, where `x` is the one variable of the formula's integrals that it has.
fn between_ends(group: &Item, variables: &[Item]) -> Option<List> {
    let (Kind::Group('[', inside, ']'), Some(lower), Some(upper)) =
        (&group.kind, &group.below, &group.above)
    else {
        return None;
    };
    let mut own = variables.iter().filter(|it| mentions(inside, it));
    let variable = own
        .next()
        .filter(|first| own.all(|it| it.stem() == first.stem()))?;
    let lower = split(lower, &["="]).pop()?;
    let at = |end: &[Item], side| {
        let is_infinite = end.last().and_then(Item::symbol) == Some(r"\infty");
        let operator = Item {
            above: (!is_infinite).then(|| vec![sign(side, group.span)]),
            ..placed("lim", variable, end)
        };
        enclosed(operator, inside.clone(), std::slice::from_ref(group))
    };
    Some(vec![at(upper, "-"), sign("-", group.span), at(lower, "+")])
}

pub(crate) fn is_d(item: &Item) -> bool {
    matches!(item.symbol(), Some("d" | r"\mathrm{d}")) && !item.has_scripts()
}

/// What follows a `d`, with `\mathrm{dx}` taken apart.
pub(crate) fn after_d(items: &[Item]) -> Option<List> {
    let (first, rest) = items.split_first()?;
    if is_d(first) {
        let is_operand = |next: &&Item| next.symbol().is_some() || next.bracketed().is_some();
        return rest.first().filter(is_operand).map(|_| rest.to_vec());
    }
    let letter = first
        .symbol()?
        .strip_prefix('d')
        .filter(|letter| letter.len() == 1)?;
    let letter = Item {
        kind: Kind::Symbol(letter.into()),
        ..first.clone()
    };
    Some([&[letter], rest].concat())
}

/// The variable of the `dx` that the items open with, and its length. `dF(x)` and `dW_t` have none.
pub(crate) fn differential(items: &[Item]) -> Option<(Item, usize)> {
    let items = &items[..items.len().min(3)];
    let rest = after_d(items)?;
    let variable = lone(&rest[..1]).filter(|it| it.below.is_none() && it.above.is_none())?;
    let is_applied = rest
        .get(1)
        .and_then(Item::arguments)
        .and_then(listed_symbols);
    is_applied
        .is_none()
        .then(|| (variable.clone(), items.len() - rest.len() + 1))
}

fn mentions(items: &[Item], variable: &Item) -> bool {
    anywhere(items, &mut |it| it.stem() == variable.stem())
}

/// An operator with `variable = point` below it.
fn placed(name: &'static str, variable: &Item, point: &[Item]) -> Item {
    let below = [&[variable.clone(), sign("=", variable.span)], point].concat();
    operator(name, below, variable.span)
}

/// An operator and its whole operand, as one factor.
fn enclosed(operator: Item, operand: List, written: &[Item]) -> Item {
    let span = written[0].span.to(written[written.len() - 1].span);
    let inside = vec![Item { span, ..operator }, bracket(operand, span)];
    Item::new(Kind::Expansion(inside), span)
}

/// The ends of `\int_a^b`, `\int_{[a, b]}` and `\int_{\mathbb{R}}`.
fn ends(integral: &Item) -> Option<(List, List)> {
    let span = integral.span;
    match (integral.below.as_deref()?, &integral.above) {
        ([_, equals, lower @ ..], Some(upper)) if equals.sign() == "=" => {
            Some((lower.to_vec(), upper.clone()))
        }
        (lower, Some(upper)) => Some((lower.to_vec(), upper.clone())),
        ([variable, above, lower], None)
            if variable.symbol().is_some() && matches!(above.sign(), ">" | ">=") =>
        {
            Some((vec![lower.clone()], whole_line(span).1))
        }
        ([set], None) if set.has_scripts() => None,
        ([set], None) => match &set.kind {
            Kind::Symbol(line) if line == r"\mathbb{R}" => Some(whole_line(span)),
            Kind::Group('[' | '(', inside, _) if let [lower, upper] = split(inside, &[","])[..] => {
                Some((lower.to_vec(), upper.to_vec()))
            }
            _ => None,
        },
        _ => None,
    }
}

pub(crate) fn whole_line(span: pacproof_formula::Span) -> (List, List) {
    let infinity = symbol(r"\infty", span);
    (vec![sign("-", span), infinity.clone()], vec![infinity])
}

/// The variable and the integrand of the integral that the items open with, and its length.
pub(crate) fn integrand(items: &[Item]) -> Option<(Item, List, usize)> {
    let ends_it = |it: &Item| {
        it.is_relation()
            || matches!(it.sign(), "," | "int" | "iint")
            || matches!(it.kind, Kind::Break | Kind::Remark(_))
    };
    let rest = &items[1..];
    let rest = &rest[..rest.iter().position(ends_it).unwrap_or(rest.len())];
    let one = Item::new(Kind::Number("1".into()), items[0].span);
    let is_last_of = |variable: &Item, after: &[Item]| {
        let own = &after[..product_length(after)];
        (0..own.len())
            .filter_map(|at| differential(&own[at..]))
            .all(|(other, _)| other.stem() != variable.stem())
    };
    let (variable, mut body, length) = (0..rest.len()).find_map(|at| {
        if let Some((variable, length)) = differential(&rest[at..]) {
            let after = &rest[at + length..];
            let factors = if at == 0 { product_length(after) } else { 0 };
            let body = [&rest[..at], &after[..factors]].concat();
            return is_last_of(&variable, after).then_some((variable, body, at + length + factors));
        }
        // `\frac{dt}{t}`
        let Kind::Fraction(upper, lower) = &rest[at].kind else {
            return None;
        };
        let (start, variable) = (0..upper.len()).find_map(|start| {
            let (variable, length) = differential(&upper[start..])?;
            (start + length == upper.len()).then_some((start, variable))
        })?;
        let upper = [std::slice::from_ref(&one), &upper[..start]][usize::from(start > 0)];
        let fraction = Item {
            kind: Kind::Fraction(upper.to_vec(), lower.clone()),
            ..rest[at].clone()
        };
        let is_plain = after_d(lower).is_none() && !rest[at].has_scripts();
        let is_alone = product_length(&rest[at + 1..]) == 0;
        (is_plain && is_alone).then(|| (variable, [&rest[..at], &[fraction]].concat(), at + 1))
    })?;
    body.extend(body.is_empty().then_some(one));
    // In `\int f \, d\mu` there is a measure, and in `\int f \, dx` a function without its argument.
    let is_small = variable.symbol().is_some_and(|it| it.len() == 1) && !variable.is_capital();
    let is_free = |letter: &&str| {
        all_bound(&body)
            .iter()
            .all(|it| it.symbol() != Some(letter))
    };
    let is_shown =
        mentions(&body, &variable) || (is_small && !letters_in(&body).iter().any(is_free));
    is_shown.then_some((variable, body, 1 + length))
}

pub(crate) fn integral_between(
    (lower, upper): (List, List),
    (variable, body): (&Item, List),
    written: &[Item],
) -> Item {
    let operator = Item {
        above: Some(upper),
        ..placed("integral", variable, &lower)
    };
    enclosed(operator, body, written)
}

fn integral(items: &[Item]) -> Option<(List, usize)> {
    let ends = ends(items.first().filter(|it| it.sign() == "int")?)?;
    let (variable, body, length) = integrand(items)?;
    let whole = integral_between(ends, (&variable, body), &items[..length]);
    Some((vec![whole], length))
}

/// A limit from one side has `+` or `-` above it.
fn limit(item: &Item) -> Option<(List, usize)> {
    (item.is_foreign(r"\lim") || item.symbol() == Some("lim")).then_some(())?;
    let [variable, arrow, point @ ..] = item.below.as_deref().filter(|_| item.above.is_none())?
    else {
        return None;
    };
    let is_one_of = |names: [&str; 2]| names.iter().any(|it| arrow.is_foreign(it));
    let mut point = point.to_vec();
    let is_side = |it: &Item| matches!(it.sign(), "+" | "-");
    let side = match point.last_mut()? {
        _ if is_one_of([r"\downarrow", r"\searrow"]) => Some(sign("+", arrow.span)),
        _ if is_one_of([r"\uparrow", r"\nearrow"]) => Some(sign("-", arrow.span)),
        _ if arrow.sign() != "->" => return None,
        last if is_side(last) => point.pop(),
        last => [&mut last.above, &mut last.below]
            .into_iter()
            .find_map(|script| script.take_if(|it| matches!(&it[..], [only] if is_side(only))))
            .and_then(|mut it| it.pop()),
    };
    let is_infinite = point.last()?.symbol() == Some(r"\infty");
    let is_one_point = split(&point, &[",", "->"]).len() == 1 && variable.symbol().is_some();
    let operator = Item {
        above: side.filter(|_| !is_infinite).map(|it| vec![it]),
        span: item.span,
        ..placed("lim", variable, &point)
    };
    is_one_point.then(|| (vec![operator], 1))
}

/// The order of the `d^2` or `\partial` that the items open with, and what follows it.
fn after_mark(items: &[Item]) -> Option<(usize, List)> {
    let (first, rest) = items.split_first()?;
    let bare = Item {
        above: None,
        ..first.clone()
    };
    let is_partial = first.is_foreign(r"\partial") && first.below.is_none();
    if !is_d(&bare) && !is_partial {
        return Some((1, after_d(items)?));
    }
    let order = first.above.as_deref().map_or(Some(1), whole_number)?;
    Some((order as usize, rest.to_vec()))
}

/// The variables of `\partial x \partial y` or `dx^2`, each as often as it counts.
fn variables_below(mut lower: List) -> Option<List> {
    let mut variables = List::new();
    while !lower.is_empty() && variables.len() <= MAX_ORDER {
        let (_, mut rest) = after_mark(&lower).filter(|(order, _)| *order == 1)?;
        lower = rest.split_off(rest.len().min(1));
        let mut variable = lone(&rest)?.clone();
        let power = variable.above.take();
        let times = power.as_deref().map_or(Some(1), whole_number)? as usize;
        variables.extend(std::iter::repeat_n(variable, times.min(MAX_ORDER + 1)));
    }
    (1..=MAX_ORDER)
        .contains(&variables.len())
        .then_some(variables)
}

/// `\frac{d}{dx}` and `\frac{\partial f}{\partial x}`. A `\frac{dQ}{dP}` is left as it is.
fn quotient(items: &[Item]) -> Option<(List, usize)> {
    let Kind::Fraction(upper, lower) = &items[0].kind else {
        return None;
    };
    let (order, mut operand) = after_mark(upper)?;
    let variables = variables_below(lower.clone()).filter(|it| it.len() == order)?;
    let (span, mut length) = (items[0].span, 1);
    let mut operators = List::from_iter(
        variables
            .iter()
            .map(|it| operator("deriv", vec![it.clone()], span)),
    );
    let is_of_its_variable = |inside: &[Item]| {
        let mut arguments = split(inside, &SEPARATORS).into_iter().filter_map(lone);
        arguments.any(|it| it.stem() == variables[0].stem())
    };
    match items.get(1) {
        _ if items[0].has_scripts() => return None,
        _ if operand.is_empty() => length += product_length(&items[1..]),
        Some(group)
            if lone(&operand).is_some()
                && !group.has_scripts()
                && group.arguments().is_some_and(is_of_its_variable) =>
        {
            operand.push(group.clone());
            length += 1;
        }
        _ => {}
    }
    let is_bare = operand.is_empty();
    if !is_bare && (variables[0].is_capital() || !mentions(&operand, &variables[0])) {
        return None;
    }
    // `\left. ... \right|_{x = a}`
    let point = items
        .get(length)
        .and_then(|bar| match bar.below.as_deref()? {
            [variable, equals, point @ ..] if bar.sign() == "|" && equals.sign() == "=" => {
                (variable.stem() == variables[0].stem() && bar.above.is_none()).then_some(point)
            }
            _ => None,
        });
    if is_bare && (point.is_none() || length == 1) {
        return point.is_none().then_some((operators, 1));
    } else if is_bare {
        operand = items[1..length].to_vec();
    }
    if let Some(point) = point {
        operators[0] = placed("deriv", &variables[0], point);
        length += 1;
    }
    let written = &items[..length];
    let nest = |inner, operator| vec![enclosed(operator, inner, written)];
    Some((operators.into_iter().rev().fold(operand, nest), length))
}

/// The derivative of some order of the function that the items open with, at the bracket after it.
pub(crate) fn derivative_at(function: &Item, group: &Item, order: usize) -> Option<Item> {
    let point = group
        .arguments()
        .filter(|it| split(it, &SEPARATORS).len() == 1 && order <= MAX_ORDER)?;
    let (variable, written) = (
        symbol(UNWRITTEN, group.span),
        [function.clone(), group.clone()],
    );
    let own = std::slice::from_ref(&variable);
    let value = vec![function.clone(), bracket(own.to_vec(), group.span)];
    let inner = (1..order).fold(value, |inner, _| {
        vec![enclosed(placed("deriv", &variable, own), inner, &written)]
    });
    let whole = enclosed(placed("deriv", &variable, point), inner, &written);
    (group.below.is_none() && group.primes == 0).then(|| Item {
        above: group.above.clone(),
        ..whole
    })
}

/// `\nabla f(a)`, and `\nabla_x` before an expression in `x`.
fn gradient(items: &[Item]) -> Option<(List, usize)> {
    let nabla = items
        .first()
        .filter(|it| it.is_foreign(r"\nabla") && it.above.is_none())?;
    match (nabla.below.as_deref(), &items[1..]) {
        (Some(below), _) => {
            let operator = operator("deriv", vec![lone(below)?.clone()], nabla.span);
            Some((vec![operator], 1))
        }
        (None, [function, group, ..]) if function.symbol().is_some() => {
            let mut whole = derivative_at(function, group, 1)?;
            whole.span = nabla.span.to(whole.span);
            Some((vec![whole], 3))
        }
        _ => None,
    }
}
