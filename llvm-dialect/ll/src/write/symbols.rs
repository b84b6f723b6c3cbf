//! The names of symbols and of blocks whose address is taken.

use llvm_dialect::{attributes::BlockAddressAttr, module::GlobalValue, types::FuncType};
use pliron::{
    context::Ptr,
    identifier::Identifier,
    op::Op,
    operation::Operation,
    r#type::TypedHandle,
    utils::table::{HMap, HSet, IMap},
};

use super::Writer;

#[derive(Default)]
pub(super) struct Symbols {
    spellings: HMap<Identifier, (GlobalValue, Vec<u8>)>,
    names: HSet<Vec<u8>>,
    numbered: u64,
    /// The names of a function's tagged blocks.
    blocks: HMap<GlobalValue, HMap<u64, Vec<u8>>>,
    /// An intrinsic that is called with several types has none. LLVM declares each of those itself.
    declarations: IMap<Vec<u8>, Option<TypedHandle<FuncType>>>,
}

impl Writer<'_> {
    /// Names a symbol. Numbered ones must be written in the order of these calls.
    pub(super) fn name_symbol(&mut self, symbol: GlobalValue) {
        let name = symbol.name(self.ctx);
        let spelling = self.capture(|w| {
            w.byte(b'@');
            if name.is_empty() {
                w.unsigned(w.symbols.numbered);
                w.symbols.numbered += 1;
            } else {
                w.name(&name);
            }
        });
        self.symbols.names.insert(name);
        self.symbols.spellings.insert(symbol.identifier(self.ctx), (symbol, spelling));
    }

    /// Writes `@name`.
    pub fn symbol(&mut self, id: &Identifier) {
        match self.symbols.spellings.get(id) {
            Some((_, spelling)) => self.out.extend_from_slice(spelling),
            None => self.fail(format_args!("@{id} is not a symbol of this module")),
        }
    }

    /// The op that defines or declares a symbol.
    pub fn global(&self, id: &Identifier) -> Option<Ptr<Operation>> {
        self.symbols.spellings.get(id).map(|entry| entry.0.operation())
    }

    /// Declares a function, unless the module has a symbol of that name. Without a type, LLVM declares it.
    pub fn declare(&mut self, name: &[u8], ty: Option<TypedHandle<FuncType>>) {
        if let Some(earlier) = self.symbols.declarations.get_mut(name) {
            earlier.take_if(|earlier| Some(*earlier) != ty);
        } else if !self.symbols.names.contains(name) {
            self.symbols.declarations.insert(name.into(), ty);
        }
    }

    /// Writes the lines that [`declare`](Self::declare) asked for.
    pub(super) fn added_declarations(&mut self) {
        for (name, ty) in std::mem::take(&mut self.symbols.declarations) {
            let Some(ty) = ty else { continue };
            let ty = ty.deref(self.ctx);
            self.between("declare ", " @", |w| w.ty(ty.result_type()));
            self.name(&name);
            self.parameters(&ty, |_, _| {});
            self.byte(b'\n');
        }
    }

    /// Writes `@function, %block`.
    pub(super) fn block_address(&mut self, address: &BlockAddressAttr) {
        let ctx = self.ctx;
        self.between("", ", ", |w| w.symbol(address.function()));
        let Some(&(symbol @ GlobalValue::Function(function), _)) = self.symbols.spellings.get(address.function())
        else {
            return;
        };
        if !self.symbols.blocks.contains_key(&symbol) {
            let tagged = function
                .block_tags(ctx)
                .filter_map(|tag| Some((tag, tag.get_operation().deref(ctx).get_parent_block()?)));
            let mut names = HMap::default();
            for (tag, block) in tagged {
                let (id, name) = (tag.get_tag_id(ctx), self.block_name(function, block));
                if names.insert(id, name.clone()).is_some_and(|other| other != name) {
                    self.op = Some(tag.get_operation());
                    self.fail(format_args!("another block of @{} has the tag {id}", address.function()));
                }
            }
            self.symbols.blocks.insert(symbol, names);
        }
        match self.symbols.blocks.get(&symbol).and_then(|names| names.get(&address.tag())) {
            Some(name) => self.out.extend_from_slice(name),
            None => self.fail(format_args!("@{} has no block with the tag {}", address.function(), address.tag())),
        }
    }
}
