//! Random trees, which need not be well typed, and random text.

use pacproof_formula::syntax::{
    Binder, Binding, Curvature, Ends, Expr, ExprKind, Name, Operator, Range, Relation, Type,
};
use pacproof_formula::{Cause, Span, latex, plain};
use quickcheck::{Arbitrary, Gen, QuickCheck};

fn pick<T: Clone>(random: &mut Gen, among: &[T]) -> T {
    random.choose(among).unwrap().clone()
}

fn name(random: &mut Gen) -> String {
    pick(
        random,
        &[
            "a", "b", "h", "f", "Q", "H", "S", "log", "KL", "conj", "e", "inf", "x_1", "h'", "E",
        ],
    )
    .into()
}

fn expression(random: &mut Gen, depth: usize) -> Expr {
    use Operator::*;
    use Relation::{AtLeast, AtMost, Dominated, Equal, Greater, Less, NotEqual};
    let form = if depth == 0 {
        u8::arbitrary(random) % 2
    } else {
        u8::arbitrary(random) % 12
    };
    let part = |random: &mut Gen| expression(random, depth - 1);
    let count = 1 + usize::arbitrary(random) % 2;
    Expr::from(match form {
        0 => ExprKind::Number(pick(random, &["0", "2", "0.05", "1e-3"]).into()),
        1 => ExprKind::Name(name(random)),
        2 | 3 => ExprKind::Call(
            part(random).into(),
            (0..count).map(|_| part(random)).collect(),
        ),
        4 => ExprKind::Pair(part(random).into(), part(random).into()),
        5 => ExprKind::Negate(part(random).into()),
        6 => ExprKind::Not(part(random).into()),
        7 => {
            let relations = [Equal, NotEqual, AtMost, Less, AtLeast, Greater, Dominated];
            ExprKind::Compare(
                part(random).into(),
                (0..count)
                    .map(|_| (pick(random, &relations), part(random)))
                    .collect(),
            )
        }
        8 => {
            let bindings = (0..count).map(|_| binding(random, depth - 1)).collect();
            let keywords = [
                "E",
                "Var",
                "Pr",
                "mean",
                "sum",
                "prod",
                "max",
                "min",
                "sup",
                "inf",
                "normalize",
                "forall",
                "exists",
            ];
            ExprKind::Bind(
                Binder::from_keyword(pick(random, &keywords)).unwrap(),
                bindings,
                part(random).into(),
            )
        }
        _ => {
            let operator = pick(
                random,
                &[
                    Add, Subtract, Multiply, Divide, Power, And, Or, Implies, Iff,
                ],
            );
            ExprKind::Binary(operator, part(random).into(), part(random).into())
        }
    })
}

fn binding(random: &mut Gen, depth: usize) -> Binding {
    let names = (0..pick(random, &[1, 1, 2]))
        .map(|_| Name {
            text: name(random),
            span: Span::default(),
        })
        .collect();
    let range = match u8::arbitrary(random) % 3 {
        0 => Range::Drawn(expression(random, depth)),
        1 => Range::Between(expression(random, depth), expression(random, depth)),
        _ => Range::In(set(random, depth)),
    };
    Binding {
        names,
        range,
        filter: bool::arbitrary(random).then(|| expression(random, depth)),
    }
}

fn set(random: &mut Gen, depth: usize) -> Type {
    let space = || Type::Named(ExprKind::Name("H".into()).into());
    let ends = Box::new(Ends {
        lower: expression(random, depth),
        lower_closed: bool::arbitrary(random),
        upper: expression(random, depth),
        upper_closed: bool::arbitrary(random),
    });
    match u8::arbitrary(random) % 9 {
        0 => space(),
        1 => Type::Real(Some(ends)),
        2 => Type::Integer(Some(ends)),
        3 => Type::Values(vec![ends.lower, ends.upper]),
        4 => Type::Power(space().into(), ends.lower),
        5 => Type::Pair(space().into(), space().into()),
        6 => Type::Distribution {
            positive: ends.lower_closed,
            on: space().into(),
        },
        7 => Type::Table(vec![space(), space()], Type::Real(Some(ends)).into()),
        _ => Type::Function(Curvature::Convex, Type::Real(None).into()),
    }
}

#[derive(Clone, Debug)]
struct Tree(Expr);

impl Arbitrary for Tree {
    fn arbitrary(random: &mut Gen) -> Self {
        Tree(expression(random, 3))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(
            self.0
                .parts()
                .into_iter()
                .cloned()
                .map(Tree)
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }
}

fn seeded(tests: u64) -> QuickCheck {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(12, 7))
        .tests(tests)
        .max_tests(tests)
}

#[test]
fn printing_then_parsing_gives_the_same_tree() {
    fn holds(Tree(tree): Tree) {
        let text = tree.to_string();
        match plain::formula(&text, 0) {
            Ok(parsed) => assert!(parsed == tree, "{text}"),
            // A tree may hold `a != b != c`, which is never read.
            Err(error) => assert!(
                error.cause == Cause::Ambiguous && text.matches("!=").count() > 1,
                "{text}"
            ),
        }
    }
    seeded(5000).quickcheck(holds as fn(Tree));
}

#[test]
fn any_tree_is_typed_or_refused_with_a_hint_and_is_typeset_in_balanced_pieces() {
    fn holds(Tree(tree): Tree) -> bool {
        let balanced = |piece: &String| {
            let count = |pattern| piece.matches(pattern).count();
            count("{") == count("}") && count(r"\left") == count(r"\right")
        };
        let checked = crate::check("", &format!("0 <= ({tree})"));
        checked.err().is_none_or(|error| !error.hints.is_empty())
            && latex::Printer::default()
                .pieces(&tree, &latex::Marks::default())
                .iter()
                .all(balanced)
    }
    seeded(3000).quickcheck(holds as fn(Tree) -> bool);
}

#[test]
fn errors_in_random_text_point_inside_it() {
    const WORDS: &str = "a h f Q E sum [ ] ( ) { } , ~ in = <= => .. + - * ^ 2 1e 1. é ≤ δ ′ by w.p. witness where \
        not real -> || \n \r \u{a0} ' on";
    fn holds(choices: Vec<u8>) -> bool {
        let words: Vec<_> = WORDS.split(' ').collect();
        let word = |choice: &u8| {
            format!(
                "{}{}",
                words[usize::from(*choice) % words.len()],
                ["", " "][usize::from(choice % 2)]
            )
        };
        let text: String = choices.iter().map(word).collect();
        let errors = [
            crate::check("", &text).err(),
            plain::statement(&text, 0).err(),
            plain::declared_type(&text, 0).err(),
            plain::reason(&text, 0).err(),
            plain::draws(&text, 0).err(),
        ];
        errors
            .iter()
            .flatten()
            .all(|error| text.get(error.span.start..error.span.end).is_some())
    }
    seeded(10_000).quickcheck(holds as fn(Vec<u8>) -> bool);
}
