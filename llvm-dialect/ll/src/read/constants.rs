//! Constants. The type that precedes one says how to read it.

use llvm_dialect::{
    attributes::*,
    types::{StructType, TypeKind, VectorType},
};
use pliron::{
    builtin::attributes::IntegerAttr,
    result::{Error, Result},
    r#type::{TypeHandle, TypedHandle},
    utils::apint::{APInt, bw},
};

use super::Reader;

const REMOVED_EXPRESSIONS: &str = "and ashr extractvalue fadd fcmp fdiv fmul fneg fpext fptosi fptoui fptrunc frem fsub \
    icmp insertvalue lshr mul or sdiv select sext shl sitofp srem udiv uitofp urem zext";

impl Reader<'_> {
    /// Takes a type and a constant of it.
    pub fn typed_constant(&mut self) -> Result<Constant> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    /// Takes a constant of the type `ty`.
    pub fn constant(&mut self, ty: TypeHandle) -> Result<Constant> {
        let kind = TypeKind::of(self.ctx, ty);
        if self.at_number() {
            return match kind {
                TypeKind::Integer(width) => {
                    let ty = self.int_type(width);
                    Ok(Box::new(self.integer(ty)?))
                }
                TypeKind::Float(format) => self.float(format).map(|bits| float_constant(self.ctx, format, bits)),
                _ => Err(self.misfit(self.pos, ty)),
            };
        }
        let word = self.peek_word();
        let constant: Constant = match (word, kind) {
            (b"", TypeKind::Pointer(space)) if self.peek() == b'@' => {
                return Ok(Box::new(SymbolAddrAttr::new(self.symbol()?, self.pointer_type(space))));
            }
            (b"true" | b"false", TypeKind::Integer(1)) => {
                let value = APInt::from_u8((word == b"true").into(), bw(1));
                Box::new(IntegerAttr::new(self.int_type(1), value))
            }
            (b"zeroinitializer", TypeKind::Integer(width @ ..=128)) => {
                Box::new(IntegerAttr::new(self.int_type(width), APInt::zero(bw(width as usize))))
            }
            (b"null", TypeKind::Pointer(_)) | (b"none", TypeKind::Token) | (b"zeroinitializer", _) => {
                Box::new(ZeroAttr(ty))
            }
            (b"undef", _) => Box::new(UndefAttr(ty)),
            (b"poison", _) => Box::new(PoisonAttr(ty)),
            _ => return self.nested(|reader| reader.composite_constant(ty, kind)),
        };
        self.advance(word.len());
        Ok(constant)
    }

    #[cold]
    fn misfit(&mut self, pos: usize, ty: TypeHandle) -> Error {
        self.pos = pos;
        let ty = crate::write::type_text(self.ctx, ty);
        self.expected(format_args!("a value of the type `{ty}`"))
    }

    fn composite_constant(&mut self, ty: TypeHandle, kind: TypeKind) -> Result<Constant> {
        let start = self.pos;
        let aggregate = |elements| Some(Box::new(AggregateAttr::new(elements, ty)) as Constant);
        let constant: Option<Constant> = match (kind, self.peek()) {
            (TypeKind::Struct, b'{' | b'<') => self.braced(Self::typed_constant)?.and_then(|(fields, layout)| {
                let has_layout = |ty: &StructType| !ty.is_opaque() && ty.layout() == layout;
                aggregate(fields).filter(|_| ty.deref(self.ctx).downcast_ref().is_some_and(has_layout))
            }),
            (TypeKind::Array { len, .. }, b'[') => {
                self.advance(1);
                let elements = self.list(b']', Self::typed_constant)?;
                // LLVM takes `[]` for poison.
                if elements.is_empty() && len == 0 { Some(Box::new(PoisonAttr(ty))) } else { aggregate(elements) }
            }
            (TypeKind::Array { .. }, b'c') if self.eat_word("c") => {
                Some(Box::new(BytesAttr::new(self.string()?.into_owned())))
            }
            (TypeKind::Vector { .. }, b'<') => {
                self.advance(1);
                aggregate(self.list(b'>', Self::typed_constant)?)
            }
            (TypeKind::Vector { .. }, b's') if self.eat_word("splat") => {
                let element = self.parenthesized(Self::typed_constant)?;
                Some(Box::new(SplatAttr::new(element, TypedHandle::<VectorType>::from_handle(ty, self.ctx)?)))
            }
            (TypeKind::Pointer(space), b'b') if self.eat_word("blockaddress") => {
                let (function, tag) = self.parenthesized(Self::block_address)?;
                Some(Box::new(BlockAddressAttr::new(function, tag, self.pointer_type(space))))
            }
            (TypeKind::Pointer(_), _) if let Some(operator) = self.symbol_operator() => {
                Some(Box::new(ConstExprAttr::new(operator, vec![self.constant(ty)?], ty)))
            }
            _ if REMOVED_EXPRESSIONS.split(' ').any(|word| self.at_word(word)) => {
                let word = self.describe_token();
                return Err(
                    self.error(start, format_args!("LLVM no longer has {word} as a constant; use the instruction"))
                );
            }
            _ => self.constant_expression()?,
        };
        constant.filter(|constant| constant.get_type(self.ctx) == ty).ok_or_else(|| self.misfit(start, ty))
    }

    fn symbol_operator(&mut self) -> Option<ConstOperator> {
        (self.eat_word("dso_local_equivalent").then_some(ConstOperator::DsoLocalEquivalent))
            .or_else(|| self.eat_word("no_cfi").then_some(ConstOperator::NoCfi))
    }

    /// Takes an expression, whose type follows from its own text, if one comes next.
    pub(super) fn constant_expression(&mut self) -> Result<Option<Constant>> {
        let start = self.pos;
        if let Some(kind) = self.optional::<CastKind>()? {
            self.expect(b'(')?;
            let operand = self.typed_constant()?;
            self.expect_word("to")?;
            let cast = ConstExprAttr::new(ConstOperator::Cast(kind), vec![operand], self.ty()?);
            return self.expect(b')').map(|()| Some(Box::new(cast) as _));
        }
        let Some(operator) = self.constant_operator()? else { return Ok(None) };
        let operands = self.list(b')', Self::typed_constant)?;
        let expr = ConstExprAttr::infer(self.ctx, operator, operands);
        Ok(Some(Box::new(self.locate(start, expr)?)))
    }

    /// Takes an expression up to its first operand.
    fn constant_operator(&mut self) -> Result<Option<ConstOperator>> {
        let (start, word) = (self.pos, self.peek_word());
        self.advance(word.len());
        let operator = match word {
            b"getelementptr" => return self.gep_operator().map(Some),
            b"add" => ConstOperator::Add(self.param()?),
            b"sub" => ConstOperator::Sub(self.param()?),
            b"xor" => ConstOperator::Xor,
            b"extractelement" => ConstOperator::ExtractElement,
            b"insertelement" => ConstOperator::InsertElement,
            b"shufflevector" => ConstOperator::ShuffleVector,
            b"ptrauth" => ConstOperator::PtrAuth,
            _ => {
                self.pos = start;
                return Ok(None);
            }
        };
        self.expect(b'(').map(|()| Some(operator))
    }

    fn gep_operator(&mut self) -> Result<ConstOperator> {
        let flags = self.optional::<GepNoWrapFlags>()?.unwrap_or(GepNoWrapFlags::empty()).into();
        let in_range = self.eat_word("inrange").then(|| self.offset_range()).transpose()?;
        self.expect(b'(')?;
        let source = self.ty()?;
        self.expect(b',').map(|()| ConstOperator::GetElementPtr { flags, in_range, source })
    }

    /// Takes `(start, end)`.
    pub(super) fn offset_range(&mut self) -> Result<OffsetRange> {
        self.parenthesized(|reader| {
            let start = reader.signed()?;
            reader.expect(b',')?;
            Ok(OffsetRange { start, end: reader.signed()? })
        })
    }
}
