//! Reads Tiny into a `main` function of Tiny ops, each with its source position.
//!
//! ```text
//! statement = NAME "=" sum ";" | "print" sum ";" | "while" NAME "{" statement* "}"
//! sum       = product (("+" | "-") product)*
//! product   = atom (("*" | "%") atom)*
//! atom      = NUMBER | NAME | "(" sum ")"
//! ```

use std::collections::HashMap;

use llvm_dialect::types::PointerType;
use pliron::{
    basic_block::BasicBlock,
    builtin::{
        op_interfaces::{OneResultInterface, SingleBlockRegionInterface},
        ops::{FuncOp, ModuleOp},
        types::{FunctionType, IntegerType, Signedness},
    },
    combine::stream::position::SourcePosition,
    context::{Context, Ptr},
    ident, input_err,
    location::{Location, Source},
    op::Op,
    result::Result,
    value::Value,
};

use super::dialect::*;

const MAX_NESTING: usize = 100;

/// The operators by precedence, lowest first.
const OPERATORS: [[(&str, Operator); 2]; 2] =
    [[("+", Operator::Add), ("-", Operator::Sub)], [("*", Operator::Mul), ("%", Operator::Rem)]];

/// Parses `text`, which came from `src`.
pub fn parse(ctx: &mut Context, text: &str, src: Source) -> Result<ModuleOp> {
    let status = IntegerType::get(ctx, 32, Signedness::Signless).into();
    let main = FuncOp::new(ctx, ident!("main"), FunctionType::get(ctx, vec![], vec![status]));
    let module = ModuleOp::new(ctx, ident!("tiny"));
    module.append_operation(ctx, main.get_operation(), 0);

    let entry = main.get_entry_block(ctx);
    let pos = SourcePosition::new();
    let variables = HashMap::new();
    let mut parser =
        Parser { ctx, rest: text.trim_start_matches('\u{FEFF}'), src, pos, entry, block: entry, variables, depth: 0 };
    parser.skip_blanks();
    main.get_operation().deref_mut(parser.ctx).set_loc(parser.loc());
    while !parser.rest.is_empty() {
        parser.statement()?;
    }
    parser.emit(parser.loc(), ExitOp::new);
    Ok(module)
}

struct Parser<'a> {
    ctx: &'a mut Context,
    rest: &'a str,
    src: Source,
    pos: SourcePosition,
    entry: Ptr<BasicBlock>,
    block: Ptr<BasicBlock>,
    variables: HashMap<&'a str, Value>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn loc(&self) -> Location {
        Location::SrcPos { src: self.src, pos: self.pos }
    }

    fn skip_blanks(&mut self) {
        while let Some(blank) = self.rest.chars().next().filter(|c| c.is_whitespace()) {
            self.rest = &self.rest[blank.len_utf8()..];
            self.pos.column += 1;
            if blank == '\n' {
                self.pos = SourcePosition { line: self.pos.line + 1, column: 1 };
            }
        }
    }

    /// The next word, number or sign.
    fn peek(&self) -> &'a str {
        let word = self.rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let sign = self.rest.chars().next().map_or(0, char::len_utf8);
        &self.rest[..word.len().max(sign)]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.rest = &self.rest[token.len()..];
            self.pos.column += token.chars().count() as i32;
            self.skip_blanks();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if !self.eat(token) {
            return input_err!(self.loc(), "expected `{token}`");
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return input_err!(self.loc(), "nested more than {MAX_NESTING} deep");
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn emit<T: Op>(&mut self, loc: Location, build: impl FnOnce(&mut Context) -> T) -> T {
        let op = build(self.ctx);
        op.get_operation().deref_mut(self.ctx).set_loc(loc);
        op.get_operation().insert_at_back(self.block, self.ctx);
        op
    }

    fn variable(&mut self) -> Result<Value> {
        let name = self.peek();
        if !name.starts_with(char::is_alphabetic) {
            return input_err!(self.loc(), "expected a name");
        }
        self.eat(name);
        Ok(*self.variables.entry(name).or_insert_with(|| {
            let variable = VariableOp::new(self.ctx, PointerType::get(self.ctx, 0).into());
            variable.get_operation().insert_at_front(self.entry, self.ctx);
            variable.get_result(self.ctx)
        }))
    }

    fn statement(&mut self) -> Result<()> {
        let loc = self.loc();
        if self.eat("while") {
            return self.nested(|parser| parser.while_loop(loc));
        }
        if self.eat("print") {
            let value = self.expression(0)?;
            self.emit(loc, |ctx| PrintOp::new(ctx, value));
        } else {
            let variable = self.variable()?;
            self.expect("=")?;
            let value = self.expression(0)?;
            self.emit(loc, |ctx| SetOp::new(ctx, variable, value));
        }
        self.expect(";")
    }

    fn while_loop(&mut self, loc: Location) -> Result<()> {
        let variable = self.variable()?;
        let op = self.emit(loc.clone(), |ctx| WhileOp::new(ctx, variable));
        let outer = std::mem::replace(&mut self.block, op.get_body(self.ctx, 0));
        self.expect("{")?;
        while !self.eat("}") {
            self.statement()?;
        }
        self.emit(loc, RepeatOp::new);
        self.block = outer;
        Ok(())
    }

    fn expression(&mut self, precedence: usize) -> Result<Value> {
        let Some(operators) = OPERATORS.get(precedence) else {
            return self.atom();
        };
        let mut lhs = self.expression(precedence + 1)?;
        loop {
            let loc = self.loc();
            let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) else {
                return Ok(lhs);
            };
            let rhs = self.expression(precedence + 1)?;
            lhs = self.emit(loc, |ctx| BinaryOp::new(ctx, operator, lhs, rhs)).get_result(self.ctx);
        }
    }

    fn atom(&mut self) -> Result<Value> {
        let (loc, token) = (self.loc(), self.peek());
        if self.eat("(") {
            let value = self.nested(|parser| parser.expression(0))?;
            self.expect(")")?;
            Ok(value)
        } else if let Ok(number) = token.parse() {
            self.eat(token);
            Ok(self.emit(loc, |ctx| NumberOp::new(ctx, number)).get_result(self.ctx))
        } else {
            let variable = self.variable()?;
            Ok(self.emit(loc, |ctx| GetOp::new(ctx, variable)).get_result(self.ctx))
        }
    }
}
