//! Constants, in spellings that LLVM 15 reads too wherever there is one.

use std::io::Write;

use llvm_dialect::{
    attributes::*,
    ops::{AddressOfOp, ConstantOp, constant_value},
    types::{FloatFormat, StructType, TypeKind},
};
use pliron::{
    attribute::Attribute,
    builtin::{attr_interfaces::TypedAttrInterface, attributes::IntegerAttr},
    context::Ptr,
    operation::Operation,
    utils::apfloat::{Double, Float, FloatConvert, Single},
};

use super::Writer;

/// A longer splat is not spelled lane by lane, though only LLVM 18 and later read `splat`.
const MAX_SPELLED_LANES: u32 = 256;

impl Writer<'_> {
    /// Writes the constant that `op` yields, and tells whether there is one.
    pub fn constant_op(&mut self, op: Ptr<Operation>) -> bool {
        let ctx = self.ctx;
        if let Some(value) =
            Operation::get_op::<ConstantOp>(op, ctx).and_then(|op| op.get_attr_llvm_constant_value(ctx))
        {
            self.constant(&**value);
        } else if let Some(name) =
            Operation::get_op::<AddressOfOp>(op, ctx).and_then(|op| op.get_attr_llvm_global_name(ctx))
        {
            self.symbol(name.as_ref());
        } else if let Some(value) = constant_value(ctx, op) {
            self.constant(&*value);
        } else {
            return false;
        }
        true
    }

    pub fn typed_constant(&mut self, constant: &dyn TypedAttrInterface) {
        self.ty(constant.get_type(self.ctx));
        self.byte(b' ');
        self.constant(constant);
    }

    pub fn constant(&mut self, attr: &dyn Attribute) {
        let Some(constant) = ConstantRef::of(self.ctx, attr) else {
            return self.fail(format_args!("{} is not an LLVM constant", attr.get_attr_id()));
        };
        match constant {
            ConstantRef::Integer(integer) if integer.get_type().deref(self.ctx).width() == 1 => {
                self.text(if integer.value().is_zero() { "false" } else { "true" });
            }
            ConstantRef::Integer(integer) => self.integer(integer),
            ConstantRef::Float(format, bits) => self.float(format, bits),
            ConstantRef::Zero(ty) => self.text(match TypeKind::of(self.ctx, ty) {
                TypeKind::Pointer(_) => "null",
                TypeKind::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstantRef::Undef(_) => self.text("undef"),
            ConstantRef::Poison(_) => self.text("poison"),
            ConstantRef::Bytes(bytes) => self.between("c", "", |w| w.string(bytes)),
            ConstantRef::Splat(splat) => self.splat(splat),
            ConstantRef::Aggregate(aggregate) => self.aggregate(aggregate),
            ConstantRef::Symbol(address) => self.symbol(address.symbol()),
            ConstantRef::BlockAddress(address) => self.between("blockaddress(", ")", |w| w.block_address(address)),
            ConstantRef::Expr(expr) => self.expression(expr),
        }
    }

    /// Writes an integer as a signed number.
    pub fn integer(&mut self, integer: &IntegerAttr) {
        let value = integer.value();
        if value.bw() <= 64 { self.signed(value.to_i64()) } else { self.text(&ods::signed_decimal(&value)) }
    }

    fn float(&mut self, format: FloatFormat, bits: u128) {
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        // Writing to a vector cannot fail.
        let _ = match format {
            FloatFormat::Double => return self.double(f64::from_bits(low)),
            FloatFormat::Single => return self.double(widen(bits)),
            FloatFormat::Half => write!(self.out, "0xH{bits:04X}"),
            FloatFormat::BFloat => write!(self.out, "0xR{bits:04X}"),
            FloatFormat::X86Fp80 => write!(self.out, "0xK{bits:020X}"),
            FloatFormat::Fp128 => write!(self.out, "0xL{low:016X}{high:016X}"),
            FloatFormat::PpcFp128 => write!(self.out, "0xM{low:016X}{high:016X}"),
        };
    }

    /// Writes a short exact decimal if there is one, and else the bits.
    fn double(&mut self, value: f64) {
        const SHORT: usize = 12;
        let decimal = format!("{value:?}");
        if decimal.len() <= SHORT && decimal.contains('.') {
            self.text(&decimal);
        } else {
            self.text(&format!("0x{:016X}", value.to_bits()));
        }
    }

    fn constants<'c>(&mut self, constants: impl IntoIterator<Item = &'c Constant>) {
        self.list(constants, |w, constant| w.typed_constant(&**constant));
    }

    fn aggregate(&mut self, aggregate: &AggregateAttr) {
        let (ty, elements) = (aggregate.ty().deref(self.ctx), aggregate.elements());
        match (ty.downcast_ref::<StructType>(), TypeKind::of(self.ctx, aggregate.ty())) {
            (Some(ty), _) => self.braced(ty.layout(), elements, |w, field| w.typed_constant(&**field)),
            (_, TypeKind::Vector { .. }) => self.between("<", ">", |w| w.constants(elements)),
            _ if elements.is_empty() => self.text("zeroinitializer"),
            _ => self.between("[", "]", |w| w.constants(elements)),
        }
    }

    fn splat(&mut self, splat: &SplatAttr) {
        let (ty, vector) = (splat.ty().into(), splat.ty().deref(self.ctx));
        let lanes = vector.num_elements();
        if vector.is_scalable() {
            self.between("shufflevector (", " insertelement (", |w| w.ty(ty));
            self.between("", " poison, ", |w| w.ty(ty));
            self.between("", ", i64 0), ", |w| w.typed_constant(splat.element()));
            self.between("", " poison, ", |w| w.ty(ty));
            self.between("<vscale x ", " x i32> zeroinitializer)", |w| w.unsigned(lanes.into()));
        } else if lanes <= MAX_SPELLED_LANES {
            self.between("<", ">", |w| w.list(0..lanes, |w, _| w.typed_constant(splat.element())));
        } else {
            self.between("splat (", ")", |w| w.typed_constant(splat.element()));
        }
    }

    fn expression(&mut self, expr: &ConstExprAttr) {
        let operator = expr.operator();
        self.text(match operator {
            ConstOperator::Cast(_) => "",
            ConstOperator::Add(_) => "add ",
            ConstOperator::Sub(_) => "sub ",
            ConstOperator::Xor => "xor ",
            ConstOperator::GetElementPtr { .. } => "getelementptr ",
            ConstOperator::ExtractElement => "extractelement ",
            ConstOperator::InsertElement => "insertelement ",
            ConstOperator::ShuffleVector => "shufflevector ",
            ConstOperator::PtrAuth => "ptrauth ",
            ConstOperator::DsoLocalEquivalent => "dso_local_equivalent ",
            ConstOperator::NoCfi => "no_cfi ",
        });
        match operator {
            ConstOperator::Cast(kind) => self.words(kind),
            ConstOperator::Add(flags) | ConstOperator::Sub(flags) => self.words(flags),
            ConstOperator::GetElementPtr { flags, in_range, .. } => {
                self.words(flags);
                in_range.iter().for_each(|range| self.between("inrange", " ", |w| w.param(range)));
            }
            ConstOperator::DsoLocalEquivalent | ConstOperator::NoCfi => {
                return expr.operands().iter().for_each(|symbol| self.constant(&**symbol));
            }
            _ => {}
        }
        self.byte(b'(');
        if let ConstOperator::GetElementPtr { source, .. } = operator {
            self.between("", ", ", |w| w.ty(*source));
        }
        self.constants(expr.operands());
        if let ConstOperator::Cast(_) = operator {
            self.between(" to ", "", |w| w.ty(expr.ty()));
        }
        self.byte(b')');
    }
}

/// The double that spells a `float`.
fn widen(bits: u128) -> f64 {
    let single = Single::from_bits(bits);
    let double: Double = single.convert(&mut false).value;
    // Converting makes a NaN quiet, which writing must not.
    let quiet_bit = u128::from(single.is_signaling()) << (Double::PRECISION - 2);
    f64::from_bits((double.to_bits() & !quiet_bit) as u64)
}
