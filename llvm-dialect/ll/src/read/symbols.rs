//! The names of symbols, comdats and blocks, which may all be used before they are defined.

use llvm_dialect::{
    attributes::{ComdatAttr, ComdatSelection},
    module::GlobalValue,
    names,
    ops::BlockTagOp,
};
use pliron::{
    builtin::op_interfaces::SingleBlockRegionInterface,
    context::Ptr,
    identifier::Identifier,
    op::Op,
    operation::Operation,
    result::Result,
    utils::table::{HMap, IMap},
};

use super::{Name, Reader};

#[derive(Default)]
pub(super) struct Symbols<'a> {
    identifiers: IMap<Name<'a>, Mention>,
    defined: HMap<Identifier, GlobalValue>,
    next_number: u32,
    comdats: HMap<Name<'a>, ComdatSelection>,
    comdat_members: Vec<(GlobalValue, Name<'a>, usize)>,
    /// Where each block's address is first taken. A block's tag is its index here.
    taken_blocks: IMap<(Identifier, Name<'a>), usize>,
    /// The blocks in `uselistorder_bb` lines.
    ordered_blocks: Vec<((Identifier, Name<'a>), usize)>,
}

struct Mention {
    id: Identifier,
    first_pos: usize,
}

impl<'a> Reader<'a> {
    /// Takes `@name`. One that is never defined is reported at the end.
    pub fn symbol(&mut self) -> Result<Identifier> {
        let pos = self.pos;
        let name = self.name(b'@')?;
        Ok(self.identifier(name, pos))
    }

    fn identifier(&mut self, name: Name<'a>, first_pos: usize) -> Identifier {
        let mention = self.symbols.identifiers.entry(name).or_insert_with_key(|name| {
            let id = match name {
                Name::Text(text) => names::encode(text),
                Name::Number(number) => names::encode_numbered(b"", *number as usize),
            };
            Mention { id, first_pos }
        });
        mention.id.clone()
    }

    /// The op that defines or declares `symbol`. All are known once bodies are read.
    pub fn global(&self, symbol: &Identifier) -> Option<Ptr<Operation>> {
        self.symbols.defined.get(symbol).map(|symbol| symbol.operation())
    }

    /// Takes the `@name` that a new symbol gets.
    pub(super) fn new_symbol(&mut self) -> Result<Identifier> {
        let pos = self.pos;
        let name = match self.name(b'@')? {
            Name::Text(text) if text.is_empty() => Name::Number(self.symbols.next_number),
            name => name,
        };
        if let Name::Number(number) = name {
            let next = self.symbols.next_number;
            if number < next {
                return Err(self.error(pos, format_args!("this symbol must be numbered @{next} or above")));
            }
            self.symbols.next_number = number.saturating_add(1);
        }
        let id = self.identifier(name.clone(), pos);
        if self.symbols.defined.contains_key(&id) {
            return Err(self.error(pos, format_args!("@{name} is defined twice")));
        }
        Ok(id)
    }

    /// Adds a symbol, whose text starts at `pos`, to the module.
    pub(super) fn define(&mut self, symbol: GlobalValue, pos: usize) {
        let id = symbol.identifier(self.ctx);
        let name = names::decode(&id);
        if *name != *id.as_ref().as_bytes() {
            symbol.set_name(self.ctx, &name);
        }
        let loc = self.loc(pos);
        symbol.operation().deref_mut(self.ctx).set_loc(loc);
        symbol.operation().insert_at_back(self.module.get_body(self.ctx, 0), self.ctx);
        self.symbols.defined.insert(id, symbol);
    }

    /// Takes `$name = comdat kind`.
    pub(super) fn comdat_definition(&mut self) -> Result<()> {
        let pos = self.pos;
        let name = self.name(b'$')?;
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        let selection = self.param()?;
        match self.symbols.comdats.insert(name.clone(), selection) {
            Some(_) => Err(self.error(pos, format_args!("the comdat ${name} is defined twice"))),
            None => Ok(()),
        }
    }

    /// Takes what follows the `comdat` of a symbol.
    pub(super) fn comdat_member(&mut self, symbol: GlobalValue) -> Result<()> {
        let pos = self.pos;
        let name = match self.peek() {
            b'(' => self.parenthesized(|reader| reader.name(b'$'))?,
            _ => Name::Text(symbol.name(self.ctx).into()),
        };
        self.symbols.comdat_members.push((symbol, name, pos));
        Ok(())
    }

    /// Takes `@function, %block`, and gives them with the block's position.
    fn function_and_block(&mut self) -> Result<((Identifier, Name<'a>), usize)> {
        let function = self.symbol()?;
        self.expect(b',')?;
        let pos = self.pos;
        Ok(((function, self.name(b'%')?), pos))
    }

    /// Takes the block whose uses a `uselistorder_bb` arranges.
    pub(super) fn ordered_block(&mut self) -> Result<()> {
        let block = self.function_and_block()?;
        if let ((_, Name::Number(_)), pos) = block {
            return Err(self.error(pos, "this block must have a name"));
        }
        self.symbols.ordered_blocks.push(block);
        Ok(())
    }

    /// Takes `@function, %block`, and gives the function and the tag that the block will get.
    pub(super) fn block_address(&mut self) -> Result<(Identifier, u64)> {
        let ((function, block), pos) = self.function_and_block()?;
        let entry = self.symbols.taken_blocks.entry((function.clone(), block));
        let tag = entry.index();
        entry.or_insert(pos);
        Ok((function, tag as u64))
    }

    /// Resolves what waited for a definition.
    pub(super) fn finish_symbols(&mut self) -> Result<()> {
        let Symbols { identifiers, defined, comdats, comdat_members, taken_blocks, ordered_blocks, .. } =
            std::mem::take(&mut self.symbols);
        if let Some((name, mention)) = identifiers.iter().find(|(_, mention)| !defined.contains_key(&mention.id)) {
            return Err(self.error(mention.first_pos, format_args!("@{name} is not defined")));
        }
        for (symbol, name, pos) in comdat_members {
            let (Name::Text(text), Some(&selection)) = (&name, comdats.get(&name)) else {
                return Err(self.error(pos, format_args!("the comdat ${name} is not defined")));
            };
            symbol.set_comdat(self.ctx, ComdatAttr { name: (&**text).into(), selection });
        }
        let find = |reader: &mut Self, ((function, name), pos): ((Identifier, Name<'a>), usize)| {
            let block = match defined.get(&function) {
                Some(&GlobalValue::Function(function)) => reader.block_named(function, &name),
                _ => None,
            };
            block.ok_or_else(|| reader.error(pos, format_args!("the function has no block %{name}")))
        };
        ordered_blocks.into_iter().try_for_each(|block| find(self, block).map(drop))?;
        for (tag, block) in taken_blocks.into_iter().enumerate() {
            let block = find(self, block)?;
            BlockTagOp::new(self.ctx, tag as u64).get_operation().insert_at_front(block, self.ctx);
        }
        Ok(())
    }
}
