//! Types, and the definitions of the named structs among them.

use std::ops::Range;

use llvm_dialect::{names, types::*};
use pliron::{
    context::Context,
    identifier::Identifier,
    printable::Printable,
    r#type::TypeHandle,
    utils::table::{HMap, HSet},
};

use super::Writer;
use crate::limits::MAX_INTEGER_WIDTH;

#[derive(Default)]
pub(super) struct Types {
    /// Each type is spelled once, and then copied from here.
    spellings: Vec<u8>,
    spelled: HMap<TypeHandle, Range<usize>>,
    /// The named structs in the order of their first use.
    structs: Vec<TypeHandle>,
    struct_names: HSet<Vec<u8>>,
    numbered_structs: u64,
}

/// `ty` as `.ll` spells it, for a message.
pub(crate) fn type_text(ctx: &Context, ty: TypeHandle) -> String {
    String::from_utf8_lossy(&Writer::new(ctx, Default::default()).capture(|writer| writer.ty(ty))).into()
}

impl Writer<'_> {
    #[inline]
    pub fn ty(&mut self, ty: TypeHandle) {
        match self.types.spelled.get(&ty) {
            Some(range) => self.out.extend_from_slice(&self.types.spellings[range.clone()]),
            None => self.first_use(ty),
        }
    }

    #[cold]
    fn first_use(&mut self, ty: TypeHandle) {
        let start = self.out.len();
        self.spell(ty);
        let spelling = &self.out[start..];
        let at = self.types.spellings.len();
        self.types.spellings.extend_from_slice(spelling);
        self.types.spelled.insert(ty, at..at + spelling.len());
    }

    fn spell(&mut self, handle: TypeHandle) {
        let ty = handle.deref(self.ctx);
        match TypeKind::of(self.ctx, handle) {
            TypeKind::Integer(width @ 1..=MAX_INTEGER_WIDTH) => self.between("i", "", |w| w.unsigned(width.into())),
            TypeKind::Pointer(space) => {
                self.text("ptr");
                self.address_space(space, 0);
            }
            TypeKind::Array { elem, len } => self.between("[", "]", |w| w.elements(len, elem)),
            TypeKind::Vector { elem, len, scalable } => {
                self.between(if scalable { "<vscale x " } else { "<" }, ">", |w| w.elements(len.into(), elem));
            }
            _ if let Some(word) = crate::spellings::type_keyword(self.ctx, handle) => self.text(word),
            _ if let Some(ty) = ty.downcast_ref::<StructType>() => match ty.name() {
                Some(name) => self.new_struct(handle, &name),
                None => self.struct_body(ty),
            },
            _ if let Some(ty) = ty.downcast_ref::<FuncType>() => {
                self.ty(ty.result_type());
                self.byte(b' ');
                self.parameters(ty, |_, _| {});
            }
            _ if let Some(ty) = ty.downcast_ref::<TargetExtType>() => self.between("target(", ")", |w| {
                w.string(ty.name());
                ty.types().iter().for_each(|&param| w.between(", ", "", |w| w.ty(param)));
                ty.integers().iter().for_each(|&param| w.between(", ", "", |w| w.unsigned(param.into())));
            }),
            _ => self.fail(format_args!("LLVM has no type {}; convert it first", handle.disp(self.ctx))),
        }
    }

    fn elements(&mut self, len: u64, elem: TypeHandle) {
        self.unsigned(len);
        self.text(" x ");
        self.ty(elem);
    }

    /// Writes ` addrspace(..)`, unless both `space` and what LLVM would assume are 0.
    pub fn address_space(&mut self, space: u32, assumed: u32) {
        if space != 0 || assumed != 0 {
            self.between(" addrspace(", ")", |w| w.unsigned(space.into()));
        }
    }

    /// Writes the parameters in parentheses. `after` adds to each, by its index.
    pub(super) fn parameters(&mut self, ty: &FuncType, mut after: impl FnMut(&mut Self, usize)) {
        self.byte(b'(');
        self.list(ty.params().iter().enumerate(), |w, (index, &param)| {
            w.ty(param);
            after(w, index);
        });
        if ty.is_var_arg() {
            self.text(if ty.params().is_empty() { "..." } else { ", ..." });
        }
        self.byte(b')');
    }

    /// Writes items in the braces of a struct.
    pub(super) fn braced<T>(&mut self, layout: StructLayout, items: &[T], write: impl FnMut(&mut Self, &T)) {
        let (open, close) = if layout.into() { ("<{", "}>") } else { ("{", "}") };
        let pad = if items.is_empty() { "" } else { " " };
        self.between(open, close, |w| w.between(pad, pad, |w| w.list(items, write)));
    }

    fn struct_body(&mut self, ty: &StructType) {
        self.braced(ty.layout(), ty.field_types(), |w, &field| w.ty(field));
    }

    /// Names a struct. Structs of several modules may share a name, so a number tells them apart.
    fn new_struct(&mut self, handle: TypeHandle, id: &Identifier) {
        self.types.structs.push(handle);
        self.byte(b'%');
        let mut name = names::decode(id).into_owned();
        if name.is_empty() {
            self.unsigned(self.types.numbered_structs);
            self.types.numbered_structs += 1;
            return;
        }
        while !self.types.struct_names.insert(name.clone()) {
            name.extend(format!(".{}", self.types.structs.len()).bytes());
        }
        self.name(&name);
    }

    /// Defines the named structs that were used, and those that they use.
    pub(super) fn struct_definitions(&mut self) {
        let mut next = 0;
        while let Some(&handle) = self.types.structs.get(next) {
            self.ty(handle);
            self.text(" = type ");
            match handle.deref(self.ctx).downcast_ref::<StructType>() {
                Some(ty) if !ty.is_opaque() => self.struct_body(ty),
                _ => self.text("opaque"),
            }
            self.byte(b'\n');
            next += 1;
        }
    }
}
