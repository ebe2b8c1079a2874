use std::cmp::Ordering;

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use pacproof_interval::{Precision, Rational, Real, RealError, parse_rational};

use crate::{Float, check, exact};

const COARSE: Precision = Precision::bits(20);
const FINE: Precision = Precision::bits(160);

fn number(text: &str) -> Real {
    parse_rational(text).unwrap().into()
}

fn overlap(first: &Real, second: &Real) -> bool {
    first.lower() <= second.upper() && second.lower() <= first.upper()
}

#[test]
fn exp_and_ln_contain_an_independent_result() {
    fn property(Float(value): Float) -> bool {
        let float = FBig::<HalfEven>::try_from(value)
            .unwrap()
            .with_precision(400)
            .value();
        let contains = |real: Real, reference: FBig<HalfEven>| {
            overlap(&real, &Rational::try_from(reference).unwrap().into())
                && real.upper() - real.lower() <= real.abs().upper() * exact(1e-45)
        };
        let real = Real::from(exact(value));
        (value.abs() > 800.0 || contains(real.exp(FINE).unwrap(), float.exp()))
            && (value <= 0.0 || contains(real.ln(FINE).unwrap(), float.ln()))
    }
    check(500, property as fn(_) -> _);
}

#[test]
fn a_wide_coarse_result_meets_the_fine_result_at_a_point() {
    fn property(Float(a): Float, Float(b): Float, Float(c): Float, Float(d): Float) -> bool {
        type Operation = fn(&Real, &Real, Precision) -> Result<Real, RealError>;
        let operations: [Operation; 11] = [
            Real::add,
            Real::sub,
            Real::mul,
            Real::div,
            Real::pow,
            |x, _, precision| x.exp(precision),
            |x, _, precision| x.ln(precision),
            |x, _, precision| x.sqrt(precision),
            |x, y, _| Ok(x.floor().min(y)),
            |x, y, _| Ok(x.floor().max(y)),
            |x, _, _| Ok(x.abs()),
        ];
        let (x, y) = (Real::from(exact(a)), Real::from(exact(c)));
        let (wide_x, wide_y) = (
            Real::between(exact(a), exact(b)),
            Real::between(exact(c), exact(d)),
        );
        operations.iter().all(|operation| {
            let fine = operation(&x, &y, FINE);
            [(&x, &y), (&wide_x, &y), (&wide_x, &wide_y)]
                .iter()
                .all(|(x, y)| match operation(x, y, COARSE) {
                    Ok(coarse) => fine.as_ref().is_ok_and(|fine| overlap(&coarse, fine)),
                    Err(RealError::Undefined) => fine == Err(RealError::Undefined),
                    Err(_) => true,
                })
        })
    }
    check(400, property as fn(_, _, _, _) -> _);
}

#[test]
fn roots_square_back() {
    fn property(Float(value): Float) -> bool {
        let root = Real::from(exact(value.abs())).sqrt(COARSE).unwrap();
        (root.lower().sqr()..=root.upper().sqr()).contains(&exact(value.abs()))
    }
    check(2000, property as fn(_) -> _);
}

#[test]
fn pi_has_its_known_digits() {
    let pi = Real::pi(FINE);
    assert_eq!(
        pi.compare(&number("3.1415926535897932384626433832795028841971")),
        Some(Ordering::Greater)
    );
    assert_eq!(
        pi.compare(&number("3.1415926535897932384626433832795028841972")),
        Some(Ordering::Less)
    );
    assert_eq!(pi.compare(&pi), None);
}

#[test]
fn rational_results_stay_exact() {
    assert_eq!(Real::ZERO.exp(FINE), Ok(Real::ONE));
    assert_eq!(Real::ONE.ln(FINE), Ok(Real::ZERO));
    assert_eq!(Real::pi(FINE).mul(&Real::ZERO, FINE), Ok(Real::ZERO));
    assert_eq!(number("0.09").sqrt(COARSE), Ok(number("0.3")));
    assert_eq!(
        number("0.0016").pow(&number("-0.75"), COARSE),
        Ok(number("125"))
    );
    assert_eq!(
        number("-0.1").pow(&number("31"), COARSE),
        Ok(number("-1e-31"))
    );
    assert_eq!(Real::ZERO.pow(&Real::ZERO, FINE), Ok(Real::ONE));
    assert_eq!(Real::ONE.pow(&Real::pi(FINE), FINE), Ok(Real::ONE));
    assert_eq!(number("-1").pow(&number("1e100"), FINE), Ok(Real::ONE));
    assert_eq!(Real::pi(FINE).floor(), number("3"));
}

#[test]
fn domains() {
    let nearly_zero = Real::pi(FINE).sub(&Real::pi(FINE), FINE).unwrap();
    assert_eq!(Real::ONE.div(&Real::ZERO, FINE), Err(RealError::Undefined));
    assert_eq!(Real::ZERO.ln(FINE), Err(RealError::Undefined));
    assert_eq!(
        number("-8").pow(&number("0.2"), FINE),
        Err(RealError::Undefined)
    );
    assert_eq!(
        Real::ZERO.div(&nearly_zero, FINE),
        Err(RealError::Uncertain)
    );
    assert_eq!(nearly_zero.sqrt(FINE), Err(RealError::Uncertain));
}

#[test]
fn huge_numbers_are_refused_and_tiny_ones_enclosed() {
    let nine = number("9");
    assert_eq!(
        nine.pow(&nine.pow(&nine, FINE).unwrap(), FINE),
        Err(RealError::TooLarge)
    );
    assert_eq!(nine.pow(&number("1e5000"), FINE), Err(RealError::TooLarge));
    assert_eq!(number("1e20").exp(FINE), Err(RealError::TooLarge));
    for tiny in [
        number("-1e20").exp(FINE).unwrap(),
        number("0.5").pow(&number("1e15"), FINE).unwrap(),
    ] {
        assert!(tiny.lower().is_zero() && !tiny.upper().is_zero());
        assert_eq!(tiny.compare(&number("1e-9000")), Some(Ordering::Less));
    }
    let almost_e = number("1.000000000001").pow(&number("1e12"), FINE).unwrap();
    assert_eq!(
        almost_e.compare(&Real::ONE.exp(FINE).unwrap()),
        Some(Ordering::Less)
    );
    assert_eq!(
        almost_e.compare(&number("2.71828182845")),
        Some(Ordering::Greater)
    );
}
