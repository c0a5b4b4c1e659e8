//! What the standard leaves to each engine: the pairs that `sort` compares, and the last digit of
//! `**` and of `Math`'s functions. A second run settles them the other way, to see if that shows.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::{
    dialect::Dialect,
    kernel::kernel,
    objects::{call, closure, intercept},
    readings::is_another_engine,
    stop::refuse,
};

const APPROXIMATED: &[&str] = &[
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "exp", "expm1",
    "hypot", "log", "log10", "log1p", "log2", "pow", "sin", "sinh", "tan", "tanh",
];

/// A result that ends in this many zero bits was not rounded.
const EXACT_BITS: u32 = 16;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let math = js.intrinsics().objects().math();
    for name in APPROXIMATED {
        intercept(
            &math,
            name,
            |original, this, args, js| Ok(inexact(call(original, this, args, js)?, js)),
            js,
        )?;
    }
    let constructors = js.intrinsics().constructors();
    for prototype in [constructors.array().prototype(), constructors.typed_array().prototype()] {
        intercept(&prototype, "sort", sort, js)?;
        intercept(&prototype, "toSorted", sort, js)?;
    }
    Ok(())
}

fn is_rounded(number: f64) -> bool {
    let is_whole = number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER;
    !is_whole && number.to_bits().trailing_zeros() < EXACT_BITS
}

/// The result of `**=`, which is stored before it could be changed.
pub(super) fn exact(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let result = args.get_or_undefined(0);
    if result.as_number().is_some_and(is_rounded) {
        return Err(refuse(js, "`**=` with a result that is not exact"));
    }
    Ok(result.clone())
}

/// The result of an operation that engines may round differently.
pub(super) fn inexact(result: JsValue, js: &mut Context) -> JsValue {
    let Some(number) = result.as_number().filter(|number| is_rounded(*number)) else { return result };
    if !is_another_engine(js) {
        return result;
    }
    // Towards the nearest whole number, where rounding it would tip.
    if number.round() > number { number.next_up().into() } else { number.next_down().into() }
}

/// The other engine asks about each pair twice, and goes by the answer for the pair reversed. That
/// changes nothing for a comparator that is consistent and has no effects.
fn sort(original: &JsValue, this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let comparator = args.get_or_undefined(0);
    if !comparator.is_callable() || !is_another_engine(js) {
        return call(original, this, args, js);
    }
    let reversed = closure(js, comparator.clone(), |this, pair, comparator, js| {
        call(comparator, this, pair, js)?;
        let order = -call(comparator, this, &[pair[1].clone(), pair[0].clone()], js)?.to_number(js)?;
        let is_stable = !Dialect::of(kernel(js).host).is_node_10;
        Ok(if order == 0.0 && !is_stable { -1.0 } else { order }.into())
    });
    call(original, this, &[reversed.into()], js)
}
