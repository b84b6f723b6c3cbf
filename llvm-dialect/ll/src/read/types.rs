//! Types, and their definitions.

use llvm_dialect::{module::LlvmModule, names, types::*};
use pliron::{
    builtin::types::{IntegerType, Signedness},
    common_traits::Verify,
    identifier::Identifier,
    result::Result,
    r#type::{TypeHandle, TypedHandle},
    utils::table::{HMap, IMap},
};

use super::{Name, Reader};
use crate::{
    limits::{MAX_INTEGER_WIDTH, MAX_NESTING},
    spellings::keyword_type,
};

#[derive(Default)]
pub(super) struct Types<'a> {
    integers: HMap<u32, TypedHandle<IntegerType>>,
    pointers: HMap<u32, TypedHandle<PointerType>>,
    /// The types in [`COMMON`], once they were read.
    common: [Option<TypeHandle>; COMMON.len()],
    named: IMap<Name<'a>, Named>,
    /// How many types have been read, with aliases expanded.
    count: usize,
}

/// Most types are one of these, with a space or a comma after it.
const COMMON: [&[u8; 3]; 3] = [b"ptr", b"i64", b"i32"];

struct Named {
    ty: TypeHandle,
    /// How many types it expands to. A struct's name counts as one.
    size: usize,
    is_defined: bool,
    /// Where it is defined, or else first used.
    pos: usize,
}

fn integer_width(word: &[u8]) -> Option<u32> {
    let digits = word.strip_prefix(b"i").filter(|digits| !digits.is_empty())?;
    digits
        .iter()
        .try_fold(0u32, |width, &digit| Some(width.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?)))
}

impl<'a> Reader<'a> {
    pub fn int_type(&mut self, width: u32) -> TypedHandle<IntegerType> {
        *self.types.integers.entry(width).or_insert_with(|| IntegerType::get(self.ctx, width, Signedness::Signless))
    }

    pub fn pointer_type(&mut self, space: u32) -> TypedHandle<PointerType> {
        *self.types.pointers.entry(space).or_insert_with(|| PointerType::get(self.ctx, space))
    }

    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        let word = self.peek_word();
        matches!(self.peek(), b'%' | b'{' | b'[' | b'<')
            || matches!(word, b"ptr" | b"target")
            || integer_width(word).is_some()
            || keyword_type(self.ctx, word).is_some()
    }

    /// Takes `addrspace(..)`, if that comes next.
    pub fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.parenthesized(|reader| {
            let start = reader.pos;
            let space = match reader.peek() {
                b'"' => {
                    let name = reader.string()?;
                    reader.layout.named_address_space(&String::from_utf8_lossy(&name))
                }
                _ => Some(reader.unsigned32()?).filter(|&space| space <= MAX_ADDRESS_SPACE),
            };
            space.map(Some).ok_or_else(|| {
                reader.error(
                    start,
                    "an address space is a 24-bit number, \"A\", \"G\", \"P\" or a name from the data layout",
                )
            })
        })
    }

    /// Takes a type, which may be `void`.
    #[inline]
    pub fn ty(&mut self) -> Result<TypeHandle> {
        self.types.count += 1;
        let common = match self.src[self.pos..].split_first_chunk() {
            Some((word, [b',', ..] | [b' ', b'%' | b'@' | b'0'..=b'9', ..])) => {
                COMMON.iter().position(|&known| known == word)
            }
            _ => None,
        };
        let Some(index) = common else { return self.any_type() };
        match self.types.common[index] {
            Some(ty) => {
                self.advance(3);
                Ok(ty)
            }
            None => self.any_type().inspect(|&ty| self.types.common[index] = Some(ty)),
        }
    }

    fn any_type(&mut self) -> Result<TypeHandle> {
        let (start, word) = (self.pos, self.peek_word());
        let ty = if word == b"ptr" {
            self.advance(word.len());
            let space = self.address_space()?.unwrap_or(0);
            if self.peek() == b'*' {
                return Err(self.error(self.pos, "`ptr*` is not a type; write `ptr`"));
            }
            self.pointer_type(space).into()
        } else if let Some(width) = integer_width(word) {
            if !(1..=MAX_INTEGER_WIDTH).contains(&width) {
                return Err(self.error(start, format_args!("an integer has 1 to {MAX_INTEGER_WIDTH} bits")));
            }
            self.advance(word.len());
            self.int_type(width).into()
        } else if self.peek() == b'%' {
            self.named_type()?
        } else if let Some(ty) = keyword_type(self.ctx, word) {
            self.advance(word.len());
            ty
        } else {
            let ty = self.nested(Self::composite_type)?;
            self.checked(start, ty)?
        };
        if matches!(self.peek(), b'*' | b'(' | b'a') { self.type_suffixes(start, ty) } else { Ok(ty) }
    }

    /// Verifies a type where it is written, since it may end up in no op.
    fn checked(&mut self, start: usize, ty: TypeHandle) -> Result<TypeHandle> {
        let verified = ty.verify(self.ctx);
        self.locate(start, verified).map(|()| ty)
    }

    /// Takes the parameters that make `ty` a function's result, and the `*` of a typed pointer.
    fn type_suffixes(&mut self, start: usize, mut ty: TypeHandle) -> Result<TypeHandle> {
        loop {
            if self.eat(b'(') {
                let (params, is_variadic) = self.nested(|reader| reader.parameters(Self::ty))?;
                ty = self.checked(start, FuncType::get(self.ctx, ty, params, is_variadic).into())?;
            } else if self.peek() == b'*' || self.at_word("addrspace") {
                if matches!(
                    TypeKind::of(self.ctx, ty),
                    TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Token | TypeKind::X86Amx
                ) {
                    return Err(self.error(self.pos, "nothing points to this type; write `ptr`"));
                }
                let space = self.address_space()?.unwrap_or(0);
                self.expect(b'*')?;
                ty = self.pointer_type(space).into();
            } else {
                return Ok(ty);
            }
        }
    }

    /// Takes parameters up to their `)`, and tells whether they end in `...`.
    pub(super) fn parameters(
        &mut self,
        mut parameter: impl FnMut(&mut Self) -> Result<TypeHandle>,
    ) -> Result<(Vec<TypeHandle>, bool)> {
        let mut is_variadic = false;
        let params = self.list(b')', |reader| {
            if is_variadic {
                return Err(reader.expected("nothing after `...`"));
            }
            is_variadic = reader.eat_word("...");
            (!is_variadic).then(|| parameter(reader)).transpose()
        })?;
        Ok((params.into_iter().flatten().collect(), is_variadic))
    }

    fn composite_type(&mut self) -> Result<TypeHandle> {
        if let Some(body) = self.struct_body()? {
            Ok(StructType::get_unnamed(self.ctx, body).into())
        } else if self.eat(b'[') {
            let (len, elem) = (self.unsigned()?, self.element_type(b']')?);
            Ok(ArrayType::get(self.ctx, elem, len).into())
        } else if self.eat(b'<') {
            let mut kind = VectorTypeKind::Fixed;
            if self.eat_word("vscale") {
                self.expect_word("x")?;
                kind = VectorTypeKind::Scalable;
            }
            let (len, elem) = (self.unsigned32()?, self.element_type(b'>')?);
            Ok(VectorType::get(self.ctx, elem, len, kind).into())
        } else if self.eat_word("target") {
            self.parenthesized(Self::target_type)
        } else {
            Err(self.expected("a type"))
        }
    }

    fn element_type(&mut self, close: u8) -> Result<TypeHandle> {
        self.expect_word("x")?;
        let elem = self.ty()?;
        self.expect(close).map(|()| elem)
    }

    fn target_type(&mut self) -> Result<TypeHandle> {
        let name = self.string()?;
        let (mut types, mut integers) = (Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.at_number() || !integers.is_empty() {
                integers.push(self.unsigned32()?);
            } else {
                types.push(self.ty()?);
            }
        }
        Ok(TargetExtType::get(self.ctx, (&*name).into(), types, integers).into())
    }

    /// Takes `{ items }` or `<{ items }>`, if one comes next.
    pub(super) fn braced<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Option<(Vec<T>, StructLayout)>> {
        let start = self.pos;
        let is_packed = self.eat(b'<');
        if !self.eat(b'{') {
            self.pos = start;
            return Ok(None);
        }
        let items = self.list(b'}', item)?;
        if is_packed {
            self.expect(b'>')?;
        }
        Ok(Some((items, is_packed.into())))
    }

    fn struct_body(&mut self) -> Result<Option<(Vec<TypeHandle>, StructLayout)>> {
        self.braced(Self::ty)
    }

    fn named_type(&mut self) -> Result<TypeHandle> {
        let pos = self.pos;
        let name = self.name(b'%')?;
        let named = self.named_entry(name, pos)?;
        let (ty, size) = (named.ty, named.size);
        self.types.count += size - 1;
        Ok(ty)
    }

    /// What `name` stands for. A new name is a struct whose body may come later.
    fn named_entry(&mut self, name: Name<'a>, pos: usize) -> Result<&mut Named> {
        use pliron::utils::table::itable::Entry;
        Ok(match self.types.named.entry(name) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let id: Identifier = match entry.key() {
                    Name::Text(text) => names::encode(text),
                    Name::Number(number) => names::encode_numbered(b"", *number as usize),
                };
                let ty = StructType::get_fresh(self.ctx, &id).into();
                entry.insert(Named { ty, size: 1, is_defined: false, pos })
            }
        })
    }

    /// Takes `%name = type ..`.
    pub(super) fn type_definition(&mut self) -> Result<()> {
        let pos = self.pos;
        let name = self.name(b'%')?;
        self.expect(b'=')?;
        self.expect_word("type")?;
        if self.types.named.get(&name).is_some_and(|named| named.is_defined) {
            return Err(self.error(pos, format_args!("the type %{name} is defined twice")));
        }
        let is_opaque = self.eat_word("opaque");
        let body = if is_opaque { None } else { self.struct_body()? };
        if !is_opaque && body.is_none() {
            return self.type_alias(name, pos);
        }
        let named = self.named_entry(name, pos)?;
        (named.is_defined, named.pos) = (true, pos);
        let ty = TypedHandle::<StructType>::from_handle(named.ty, self.ctx)?;
        let id = ty.deref(self.ctx).name();
        id.map_or(Ok(()), |id| StructType::get_named(self.ctx, id, body).map(drop))
    }

    /// Takes the type that `name` is another spelling of.
    fn type_alias(&mut self, name: Name<'a>, pos: usize) -> Result<()> {
        let count = self.types.count;
        let ty = self.ty()?;
        let size = self.types.count - count;
        if TypeKind::of(self.ctx, ty) == TypeKind::Void {
            return Err(self.error(pos, "`void` cannot have another name"));
        }
        if size > MAX_NESTING {
            return Err(self.error(
                pos,
                format_args!("this alias passes the limit of {MAX_NESTING} types; name a struct instead"),
            ));
        }
        match self.types.named.insert(name, Named { ty, size, is_defined: true, pos }) {
            Some(used) => Err(self.error(used.pos, "only a struct can be used before its definition")),
            None => Ok(()),
        }
    }

    /// Checks the named types, and lists the structs on the module.
    pub(super) fn finish_types(&mut self) -> Result<()> {
        let mut structs = Vec::new();
        for (name, named) in std::mem::take(&mut self.types.named) {
            if !named.is_defined {
                return Err(self.error(named.pos, format_args!("the type %{name} is not defined")));
            }
            self.checked(named.pos, named.ty)?;
            if named.ty.deref(self.ctx).downcast_ref().is_some_and(|ty: &StructType| ty.is_named() && !ty.is_opaque()) {
                structs.push(TypedHandle::from_handle(named.ty, self.ctx)?);
            }
        }
        if !structs.is_empty() {
            self.module.set_struct_bodies(self.ctx, StructBodiesAttr::new(structs));
        }
        Ok(())
    }
}
