//! The constraints on plain values that come with the language.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use pliron::context::Context;
use pliron::r#type::TypeHandle;

use super::types::{AllOf, AnyOf, Not};
use super::{TypeConstraint, ValueConstraint};

macro_rules! constraints {
    ($([$($generics:tt)*] $constraint:ty, $words:expr, |$ctx:pat_param, $value:ident: $ty:ty| $holds:expr;)*) => {$(
        impl<$($generics)*> ValueConstraint<$ty> for $constraint {
            fn describe() -> String {
                $words
            }

            fn holds($ctx: &Context, $value: &$ty) -> bool {
                $holds
            }
        }
    )*};
}

/// An integer from `MIN` to `MAX`.
pub struct InRange<const MIN: i128, const MAX: i128>;
/// An integer that is at least `N`.
pub struct AtLeast<const N: i128>;
/// The integer `N`.
pub struct Equals<const N: i128>;
/// A power of two.
pub struct PowerOfTwo;
/// A list of `MIN` to `MAX` items.
pub struct Length<const MIN: usize, const MAX: usize>;
/// A list of at least `N` items.
pub struct MinLength<const N: usize>;
/// A list in ascending order.
pub struct Sorted;
/// A list whose items all satisfy `V`.
pub struct Each<V>(PhantomData<V>);
/// A list whose item `N` satisfies `V`.
pub struct Nth<const N: usize, V>(PhantomData<V>);
/// A type that satisfies the type constraint `C`.
pub struct Of<C>(PhantomData<C>);

constraints! {
    [const MIN: i128, const MAX: i128, T: Copy + TryInto<i128>] InRange<MIN, MAX>, format!("from {MIN} to {MAX}"),
        |_, value: T| (*value).try_into().is_ok_and(|value| (MIN..=MAX).contains(&value));
    [const N: i128, T: Copy + TryInto<i128>] AtLeast<N>, format!("at least {N}"),
        |_, value: T| (*value).try_into().is_ok_and(|value| value >= N);
    [const N: i128, T: Copy + TryInto<i128>] Equals<N>, format!("{N}"),
        |_, value: T| (*value).try_into().is_ok_and(|value| value == N);
    [T: Copy + TryInto<u128>] PowerOfTwo, "a power of two".into(),
        |_, value: T| (*value).try_into().is_ok_and(u128::is_power_of_two);
    [const MIN: usize, const MAX: usize, T] Length<MIN, MAX>, format!("a list of {MIN} to {MAX} items"),
        |_, items: Vec<T>| (MIN..=MAX).contains(&items.len());
    [const N: usize, T] MinLength<N>, format!("a list of {N} or more items"),
        |_, items: Vec<T>| items.len() >= N;
    [T: PartialOrd] Sorted, "in ascending order".into(),
        |_, items: Vec<T>| items.is_sorted();
    [T, V: ValueConstraint<T>] Each<V>, format!("a list whose every item is {}", V::describe()),
        |ctx, items: Vec<T>| items.iter().all(|item| V::holds(ctx, item));
    [const N: usize, T, V: ValueConstraint<T>] Nth<N, V>, format!("a list whose item {N} is {}", V::describe()),
        |ctx, items: Vec<T>| items.get(N).is_some_and(|item| V::holds(ctx, item));
    [T: Copy + Into<TypeHandle>, C: TypeConstraint] Of<C>, C::DEF.describe(&[]),
        |ctx, ty: T| C::DEF.admits(ctx, (*ty).into());
    [T, A: ValueConstraint<T>, B: ValueConstraint<T>] AnyOf<A, B>, format!("{} or {}", A::describe(), B::describe()),
        |ctx, value: T| A::holds(ctx, value) || B::holds(ctx, value);
    [T, A: ValueConstraint<T>, B: ValueConstraint<T>] AllOf<A, B>, format!("{} and {}", A::describe(), B::describe()),
        |ctx, value: T| A::holds(ctx, value) && B::holds(ctx, value);
    [T, A: ValueConstraint<T>] Not<A>, format!("anything but {}", A::describe()),
        |ctx, value: T| !A::holds(ctx, value);
}
