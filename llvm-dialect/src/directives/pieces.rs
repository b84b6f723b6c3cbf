//! Directives that need only what every syntax offers.

use alloc::{boxed::Box, vec, vec::Vec};
use core::num::NonZero;

use ods::{Directive, ReadResult, Reader, Start, Writer};
use pliron::{
    attribute::{Attribute, attr_type, verify_attr},
    builtin::{
        attributes::IntegerAttr,
        types::{IntegerType, Signedness},
    },
    context::Context,
    r#type::{TypeHandle, Typed},
    utils::apint::APInt,
    value::Value,
};

use crate::{
    attributes::{AggregateAttr, Bundle, Constant, ConstantRef, PoisonAttr, SyncScopeAttr, ZeroAttr},
    constraints::with_lanes,
    types::TypeKind,
};

/// The most lanes that a shuffle mask may have. The op holds each one, however short its text is.
pub const MAX_SHUFFLE_LANES: u32 = 1 << 16;

/// `syncscope("name")`, or nothing for the whole system.
pub struct Scope;

impl Directive for Scope {
    type Fields = SyncScopeAttr;
    const START: Start = Start::OneOf(&[Start::Text("syncscope"), Start::Empty]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<SyncScopeAttr> {
        if !reader.eat("syncscope") {
            return Ok(SyncScopeAttr::System);
        }
        reader.expect("(")?;
        let name = crate::names::to_text(&reader.string()?);
        reader.expect(")")?;
        Ok(SyncScopeAttr::from_name(name))
    }

    fn write(writer: &mut dyn Writer, scope: SyncScopeAttr, (): ()) {
        if scope != SyncScopeAttr::System {
            writer.text("syncscope(");
            writer.string(&crate::names::to_bytes(&scope.to_name()));
            writer.text(")");
        }
    }
}

/// `void`, or a typed value. Only the whole type tells them apart, since `void ()*` is a pointer.
pub struct Returned;

impl Directive for Returned {
    type Fields = Option<Value>;
    const START: Start = Start::Type;

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Option<Value>> {
        let ty = reader.ty()?;
        let is_void = matches!(TypeKind::of(reader.ctx(), ty), TypeKind::Void);
        (!is_void).then(|| reader.value(Some(ty))).transpose()
    }

    fn write(writer: &mut dyn Writer, value: Option<Value>, (): ()) {
        match value {
            Some(value) => writer.typed_value(value),
            None => writer.text("void"),
        }
    }
}

/// `catch ptr @a filter [1 x ptr] [ptr @b]`. Only a filter is an array.
pub struct Clauses;

fn clause_keyword(ctx: &Context, ty: TypeHandle) -> &'static str {
    if matches!(TypeKind::of(ctx, ty), TypeKind::Array { .. }) { "filter" } else { "catch" }
}

impl Directive for Clauses {
    type Fields = Vec<Value>;
    const START: Start = Start::OneOf(&[Start::Text("catch"), Start::Text("filter"), Start::Empty]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Vec<Value>> {
        let mut clauses = Vec::new();
        while let Some(keyword) = ["catch", "filter"].into_iter().find(|keyword| reader.eat(keyword)) {
            let ty = reader.ty()?;
            if keyword != clause_keyword(reader.ctx(), ty) {
                return Err(reader.error("a `filter` takes an array, and a `catch` does not".into()));
            }
            clauses.push(reader.value(Some(ty))?);
        }
        Ok(clauses)
    }

    fn write(writer: &mut dyn Writer, clauses: Vec<Value>, (): ()) {
        for clause in clauses {
            writer.text(clause_keyword(writer.ctx(), clause.get_type(writer.ctx())));
            writer.typed_value(clause);
        }
    }
}

/// `[ "tag"(a, b), "other"() ]`, or nothing. Values have types in a syntax that needs them.
pub struct Bundles;

impl Directive for Bundles {
    type Fields = (Vec<Bundle>, Vec<Value>);
    const START: Start = Start::OneOf(&[Start::Text("[ \""), Start::Empty]);

    fn read(reader: &mut dyn Reader, (): ()) -> ReadResult<Self::Fields> {
        let (mut bundles, mut operands) = (Vec::new(), Vec::new());
        let mut more = reader.eat("[");
        while more {
            let mut bundle = Bundle { tag: reader.string()?.into(), len: 0 };
            reader.expect("(")?;
            while !reader.eat(")") {
                if bundle.len > 0 {
                    reader.expect(",")?;
                }
                let typed = reader.syntax().values_need_types;
                operands.push(if typed { reader.typed_value()?.0 } else { reader.value(None)? });
                bundle.len += 1;
            }
            bundles.push(bundle);
            more = reader.eat(",");
            if !more {
                reader.expect("]")?;
            }
        }
        Ok((bundles, operands))
    }

    fn write(writer: &mut dyn Writer, (bundles, operands): Self::Fields, (): ()) {
        for (index, (tag, operands)) in Bundle::divide(&bundles, &operands).enumerate() {
            writer.text(if index == 0 { " [ " } else { "," });
            writer.string(tag);
            writer.text("(");
            for (index, &operand) in operands.iter().enumerate() {
                if index > 0 {
                    writer.text(",");
                }
                if writer.syntax().values_need_types { writer.typed_value(operand) } else { writer.value(operand) }
            }
            writer.text(")");
        }
        if !bundles.is_empty() {
            writer.text(" ]");
        }
    }
}

/// A shuffle's mask as a constant vector of `i32`, given the type of the shuffled vectors.
pub struct ShuffleMask;

fn is_scalable(ctx: &Context, vector: TypeHandle) -> bool {
    matches!(TypeKind::of(ctx, vector), TypeKind::Vector { scalable: true, .. })
}

fn lane_of(constant: ConstantRef) -> Option<i32> {
    match constant {
        ConstantRef::Integer(lane) => Some(lane.value().to_i32()).filter(|&lane| lane >= 0),
        ConstantRef::Zero(_) => Some(0),
        ConstantRef::Undef(_) | ConstantRef::Poison(_) => Some(-1),
        _ => None,
    }
}

fn lanes_of(ctx: &Context, mask: &dyn Attribute, shuffled: TypeHandle) -> Option<Vec<i32>> {
    let TypeKind::Vector { elem, len, scalable } = TypeKind::of(ctx, attr_type(mask, ctx)?) else { return None };
    if !matches!(TypeKind::of(ctx, elem), TypeKind::Integer(32))
        || scalable != is_scalable(ctx, shuffled)
        || len > MAX_SHUFFLE_LANES
    {
        return None;
    }
    verify_attr(mask, ctx).ok()?;
    let element = |lane: &Constant| lane_of(ConstantRef::of(ctx, &**lane)?);
    match ConstantRef::of(ctx, mask)? {
        ConstantRef::Aggregate(lanes) => lanes.elements().iter().map(element).collect(),
        splat @ ConstantRef::Splat(_) => Some(vec![element(splat.operands().first()?)?; len as usize]),
        whole => Some(vec![lane_of(whole)?; len as usize]),
    }
}

impl Directive<TypeHandle> for ShuffleMask {
    type Fields = Vec<i32>;
    const START: Start = Start::Attr;

    fn read(reader: &mut dyn Reader, shuffled: TypeHandle) -> ReadResult<Vec<i32>> {
        let at = reader.location();
        let mask = reader.attr()?;
        lanes_of(reader.ctx(), &*mask, shuffled).ok_or_else(|| {
            Box::new(pliron::input_error!(
                at,
                "a mask is a vector of at most {} i32 lane numbers, scalable only if the operands are",
                MAX_SHUFFLE_LANES
            ))
        })
    }

    fn write(writer: &mut dyn Writer, mask: Vec<i32>, shuffled: TypeHandle) {
        let ctx = writer.ctx();
        let i32_type = IntegerType::get(ctx, 32, Signedness::Signless);
        let ty = with_lanes(ctx, i32_type.into(), Some((mask.len() as u32, is_scalable(ctx, shuffled))));
        let lane = |&lane: &i32| -> Constant {
            match lane {
                ..0 => Box::new(PoisonAttr(i32_type.into())),
                _ => Box::new(IntegerAttr::new(i32_type, APInt::from_i32(lane, const { NonZero::new(32).unwrap() }))),
            }
        };
        if mask.iter().all(|&lane| lane == 0) {
            writer.attr(&ZeroAttr(ty));
        } else if mask.iter().all(|&lane| lane < 0) {
            writer.attr(&PoisonAttr(ty));
        } else {
            writer.attr(&AggregateAttr::new(mask.iter().map(lane).collect(), ty));
        }
    }
}
