//! Local names, which values and blocks share, and constants as operands.

use std::num::NonZero;

use llvm_dialect::{
    attributes::Constant,
    names::encode_local,
    ops::{PoisonOp, materialize_constant},
};
use pliron::{
    basic_block::BasicBlock,
    builtin::attributes::IntegerAttr,
    context::Ptr,
    identifier::Identifier,
    location::Location,
    op::Op,
    operation::Operation,
    printable::Printable,
    result::{Error, Result},
    r#type::TypeHandle,
    utils::{
        apint::APInt,
        table::{IMap, itable::Entry},
    },
    value::Value,
};

use crate::{
    body::KEPT_CAPACITY,
    read::{Name, Reader},
};

/// A position in the table of a function's locals.
pub(super) type Slot = usize;

#[derive(Clone, Copy)]
enum Meaning {
    /// While it is undefined, the value is a stand-in, or absent if no op uses it yet.
    Value(Option<Value>, TypeHandle),
    Block(Ptr<BasicBlock>),
}

#[derive(Clone, Copy)]
struct Local {
    meaning: Meaning,
    /// Where it was first used, until it is defined.
    undefined_at: Option<usize>,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    table: IMap<Name<'a>, Local>,
    next_number: u64,
    /// One op for each constant, found by its type and text.
    constants: IMap<(TypeHandle, &'a [u8]), Value>,
    last_constant: Option<Ptr<Operation>>,
}

impl<'a> Locals<'a> {
    fn add(&mut self, name: Name<'a>, meaning: Meaning, undefined_at: Option<usize>) -> Slot {
        self.table.insert_full(name, Local { meaning, undefined_at }).0
    }

    pub(super) fn value(&self, slot: Slot) -> Option<Value> {
        match self.table[slot].meaning {
            Meaning::Value(value, _) => value,
            Meaning::Block(_) => None,
        }
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = (Name<'a>, Ptr<BasicBlock>)> {
        self.table.iter().filter_map(|(name, local)| match local.meaning {
            Meaning::Block(block) => Some((name.clone(), block)),
            Meaning::Value(..) => None,
        })
    }

    /// Empties the tables for the next function.
    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.table.shrink_to(KEPT_CAPACITY);
        self.constants.clear();
        self.constants.shrink_to(KEPT_CAPACITY);
        (self.next_number, self.last_constant) = (0, None);
    }
}

/// The name that pliron keeps. A number is only a position, so it is not kept.
pub(super) fn kept_name(name: &Option<Name<'_>>) -> Option<Identifier> {
    match name {
        Some(Name::Text(text)) if !text.is_empty() => Some(encode_local(text)),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    /// Reads `%name`, a value of type `ty` that may be defined later.
    pub(super) fn value_slot(&mut self, ty: TypeHandle) -> Result<Slot> {
        let at = self.pos;
        let name = self.name(b'%')?;
        let locals = &mut self.body.locals;
        let Some(slot) = locals.table.get_index_of(&name) else {
            return Ok(locals.add(name, Meaning::Value(None, ty), Some(at)));
        };
        match locals.table[slot].meaning {
            Meaning::Value(_, known) if known == ty => Ok(slot),
            other => Err(self.mismatch(at, &name, other, Some(ty))),
        }
    }

    /// Reads an operand of type `ty`: a local value, a constant, or metadata.
    pub(crate) fn operand(&mut self, ty: TypeHandle) -> Result<Value> {
        if self.body.metadata_type == Some(ty) {
            return self.metadata_argument();
        }
        if self.peek() != b'%' {
            return self.constant_operand(ty);
        }
        let slot = self.value_slot(ty)?;
        if let Some(value) = self.body.locals.value(slot) {
            return Ok(value);
        }
        let stand_in = PoisonOp::new(self.ctx, ty).get_operation().deref(self.ctx).get_result(0);
        self.body.locals.table[slot].meaning = Meaning::Value(Some(stand_in), ty);
        Ok(stand_in)
    }

    /// Reads a type and an operand of it.
    pub(crate) fn typed_operand(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.operand(ty)
    }

    pub(super) fn constant_operand(&mut self, ty: TypeHandle) -> Result<Value> {
        let (src, at) = (self.src, self.pos);
        let in_token = |byte: &&u8| byte.is_ascii_alphanumeric() || b"@_.$+-".contains(byte);
        let token = &src[at..at + src[at..].iter().take_while(in_token).count()];
        if let Some(&value) = self.body.locals.constants.get(&(ty, token)) {
            self.advance(token.len());
            return Ok(value);
        }
        let location = self.loc(at);
        let constant = self.constant(ty)?;
        Ok(self.intern((ty, src[at..self.pos].trim_ascii_end()), location, || constant))
    }

    /// `i32 1`, for text that leaves it out.
    pub(super) fn constant_one(&mut self) -> Result<Value> {
        let (ty, location) = (self.int_type(32), self.loc(self.pos));
        let one = || Box::new(IntegerAttr::new(ty, APInt::uone(const { NonZero::new(32).unwrap() }))) as Constant;
        Ok(self.intern((ty.into(), b"1"), location, one))
    }

    fn intern(
        &mut self,
        key: (TypeHandle, &'a [u8]),
        location: Location,
        constant: impl FnOnce() -> Constant,
    ) -> Value {
        if let Some(&value) = self.body.locals.constants.get(&key) {
            return value;
        }
        let op = materialize_constant(self.ctx, constant());
        op.deref_mut(self.ctx).set_loc(location);
        // The head of the entry block dominates every use, those on edges included.
        match self.body.locals.last_constant.replace(op) {
            Some(last) => op.insert_after(self.ctx, last),
            None => op.insert_at_front(self.body.entry(), self.ctx),
        }
        let value = op.deref(self.ctx).get_result(0);
        self.body.locals.constants.insert(key, value);
        value
    }

    /// Reads `%name`, a block that may be defined later.
    pub(crate) fn block_operand(&mut self) -> Result<Ptr<BasicBlock>> {
        let at = self.pos;
        let name = self.name(b'%')?;
        let locals = &mut self.body.locals;
        match locals.table.get(&name).map(|local| local.meaning) {
            Some(Meaning::Block(block)) => Ok(block),
            Some(other) => Err(self.mismatch(at, &name, other, None)),
            None => {
                let block = BasicBlock::new(self.ctx, None, Vec::new());
                locals.add(name, Meaning::Block(block), Some(at));
                Ok(block)
            }
        }
    }

    /// Gives an unnamed definition the next number, and checks that written numbers ascend.
    fn numbered(&mut self, at: usize, name: Option<Name<'a>>) -> Result<Name<'a>> {
        let next = self.body.locals.next_number;
        let number = match name {
            Some(Name::Text(text)) if !text.is_empty() => return Ok(Name::Text(text)),
            Some(Name::Number(number)) => Some(number).filter(|&number| u64::from(number) >= next),
            _ => u32::try_from(next).ok(),
        };
        let number = number.ok_or_else(|| self.error(at, format_args!("this must be numbered %{next} or greater")))?;
        self.body.locals.next_number = u64::from(number) + 1;
        Ok(Name::Number(number))
    }

    /// Marks `name` as defined, and gives what its earlier uses took it for.
    fn settle(&mut self, at: usize, name: &Name<'a>) -> Result<Option<Slot>> {
        let Some(slot) = self.body.locals.table.get_index_of(name) else { return Ok(None) };
        match self.body.locals.table[slot].undefined_at.take() {
            Some(_) => Ok(Some(slot)),
            None => Err(self.error(at, format_args!("%{name} is defined twice"))),
        }
    }

    /// Makes `name` mean `value`, in its earlier uses too.
    pub(super) fn define_value(
        &mut self,
        at: usize,
        name: Option<Name<'a>>,
        value: Value,
        ty: TypeHandle,
    ) -> Result<()> {
        let name = self.numbered(at, name)?;
        let meaning = Meaning::Value(Some(value), ty);
        if let Entry::Vacant(unused) = self.body.locals.table.entry(name.clone()) {
            unused.insert(Local { meaning, undefined_at: None });
            return Ok(());
        }
        let Some(slot) = self.settle(at, &name)? else { return Ok(()) };
        match std::mem::replace(&mut self.body.locals.table[slot].meaning, meaning) {
            Meaning::Value(stand_in, used_as) if used_as == ty => {
                if let Some(stand_in) = stand_in
                    && let Some(op) = stand_in.defining_op()
                {
                    stand_in.replace_all_uses_with(self.ctx, &value);
                    Operation::erase(op, self.ctx);
                }
                Ok(())
            }
            other => Err(self.mismatch(at, &name, other, Some(ty))),
        }
    }

    /// The block that `name` means: the one its earlier uses took, else `fresh` or a new one.
    pub(super) fn define_block(
        &mut self,
        at: usize,
        name: Option<Name<'a>>,
        fresh: Option<Ptr<BasicBlock>>,
    ) -> Result<Ptr<BasicBlock>> {
        let label = kept_name(&name);
        let name = self.numbered(at, name)?;
        let block = match self.settle(at, &name)?.map(|slot| self.body.locals.table[slot].meaning) {
            Some(Meaning::Block(block)) => block,
            Some(other) => return Err(self.mismatch(at, &name, other, None)),
            None => {
                let block = fresh.unwrap_or_else(|| BasicBlock::new(self.ctx, None, Vec::new()));
                self.body.locals.add(name, Meaning::Block(block), None);
                block
            }
        };
        let location = self.loc(at);
        let mut contents = block.deref_mut(self.ctx);
        contents.set_label(label);
        contents.set_loc(location);
        Ok(block)
    }

    /// Frees what stood for names that were never defined. What used them must be gone.
    pub(crate) fn discard_undefined(&mut self) {
        for (_, local) in self.body.locals.table.drain(..).filter(|(_, local)| local.undefined_at.is_some()) {
            match local.meaning {
                Meaning::Block(block) => BasicBlock::erase(block, self.ctx),
                Meaning::Value(stand_in, _) => {
                    stand_in.and_then(|value| value.defining_op()).inspect(|&op| Operation::erase(op, self.ctx));
                }
            }
        }
    }

    pub(super) fn check_all_defined(&mut self) -> Result<()> {
        let locals = &self.body.locals;
        let Some(at) = locals.table.values().find_map(|local| local.undefined_at) else { return Ok(()) };
        self.pos = at;
        let name = self.name(b'%')?;
        Err(self.error(at, format_args!("%{name} is not defined")))
    }

    /// `here` is the type that this place gives the name, or `None` for a block.
    #[cold]
    fn mismatch(&mut self, at: usize, name: &Name<'a>, earlier: Meaning, here: Option<TypeHandle>) -> Error {
        let describe = |ty: Option<TypeHandle>| {
            ty.map_or("a block".to_owned(), |ty| format!("a value of type {}", ty.disp(self.ctx)))
        };
        let earlier = describe(match earlier {
            Meaning::Value(_, ty) => Some(ty),
            Meaning::Block(_) => None,
        });
        let message = format!("%{name} is {} here, but {earlier} earlier", describe(here));
        self.error(at, message)
    }
}
