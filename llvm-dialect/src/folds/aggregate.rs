//! Folds that take constant structs, arrays and vectors apart, or put them together.

use alloc::{boxed::Box, vec::Vec};
use pliron::{
    attribute::{Attribute, attr_cast},
    builtin::attr_interfaces::TypedAttrInterface,
    context::Context,
    dyn_clone::clone_box,
    r#type::TypeHandle,
};

use super::{Folded, Operand, as_int, index_below, unless_poison};
use crate::attributes::{AggregateAttr, SplatAttr};

/// The most elements that a fold spells out. Each op in a chain of inserts gets its own copy.
const MAX_ELEMENTS: usize = 256;

type Element = Box<dyn TypedAttrInterface>;

/// The lanes of a vector constant of a fixed length.
fn lanes<'a>(ctx: &Context, vector: Operand<'a>) -> Option<Vec<&'a dyn TypedAttrInterface>> {
    if let Some(aggregate) = vector?.downcast_ref::<AggregateAttr>() {
        return Some(aggregate.elements().iter().map(|lane| &**lane).collect());
    }
    let splat = vector?.downcast_ref::<SplatAttr>()?;
    let ty = splat.ty().deref(ctx);
    let length = ty.num_elements() as usize;
    (!ty.is_scalable() && length <= MAX_ELEMENTS).then(|| alloc::vec![splat.element(); length])
}

fn vector_attr(lanes: Vec<&dyn TypedAttrInterface>, ty: TypeHandle) -> Folded {
    if lanes.len() > MAX_ELEMENTS {
        return None;
    }
    Some(Box::new(AggregateAttr::new(lanes.into_iter().map(clone_box).collect(), ty)))
}

pub fn extract_element(ctx: &Context, vector: Operand, index: Operand, ty: TypeHandle) -> Folded {
    unless_poison(&[vector, index], ty, || {
        let lanes = lanes(ctx, vector)?;
        Some(clone_box(lanes[index_below(&as_int(index)?, lanes.len())?]))
    })
}

pub fn insert_element(ctx: &Context, vector: Operand, element: Operand, index: Operand, ty: TypeHandle) -> Folded {
    let mut lanes = lanes(ctx, vector)?;
    let index = index_below(&as_int(index)?, lanes.len())?;
    lanes[index] = attr_cast(element?)?;
    vector_attr(lanes, ty)
}

pub fn shuffle_vector(ctx: &Context, lhs: Operand, rhs: Operand, mask: Vec<i32>, ty: TypeHandle) -> Folded {
    let both = [lanes(ctx, lhs)?, lanes(ctx, rhs)?].concat();
    let pick = |index: i32| both.get(usize::try_from(index).ok()?).copied();
    vector_attr(mask.into_iter().map(pick).collect::<Option<_>>()?, ty)
}

pub fn extract_value(_: &Context, aggregate: Operand, indices: Vec<u32>, ty: TypeHandle) -> Folded {
    unless_poison(&[aggregate], ty, || {
        let mut part = aggregate?;
        for index in indices {
            part = &**part.downcast_ref::<AggregateAttr>()?.elements().get(index as usize)?;
        }
        Some(clone_box(part))
    })
}

/// `whole` with `value` in the place that `indices` lead to.
fn replaced(whole: &dyn Attribute, indices: &[u32], value: Element) -> Option<Element> {
    let Some((&index, deeper)) = indices.split_first() else {
        return Some(value);
    };
    let whole = whole.downcast_ref::<AggregateAttr>().filter(|whole| whole.elements().len() <= MAX_ELEMENTS)?;
    let mut elements = whole.elements().to_vec();
    let place = elements.get_mut(index as usize)?;
    *place = replaced(&**place, deeper, value)?;
    Some(Box::new(AggregateAttr::new(elements, whole.ty())))
}

pub fn insert_value(_: &Context, aggregate: Operand, value: Operand, indices: Vec<u32>, _: TypeHandle) -> Folded {
    let value = clone_box(attr_cast::<dyn TypedAttrInterface>(value?)?);
    Some(replaced(aggregate?, &indices, value)?)
}
