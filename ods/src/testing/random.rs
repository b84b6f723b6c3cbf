//! Seeded types and attributes. A reader that makes up its text runs their declared formats.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{borrow::ToOwned, vec};

use fastrand::Rng;
use pliron::attribute::AttrObj;
use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::{IntegerAttr, TypeAttr};
use pliron::builtin::types::{FunctionType, IntegerType, Signedness};
use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::location::Location;
use pliron::r#type::{TypeHandle, TypedHandle};
use pliron::utils::apint::{APInt, bw};
use pliron::value::Value;

use super::goals::LONG;
use super::round_trip::{parse_attr, parse_type};
use super::{Suite, Tried};
use crate::{PLIRON, ReadResult, Reader, RecordKind, Start, Syntax, Variant};

/// Declarations have no form of their own in it, so it runs the ones for pliron text.
static MADE_UP: Syntax = Syntax { name: "made up", ..PLIRON };

/// How often one value is drawn before its constraints count as too narrow.
const DRAWS: usize = 32;
const MAX_DEPTH: u32 = 3;

const FLOAT_TYPES: [&str; 4] = ["builtin.fp16", "builtin.bf16", "builtin.fp32", "builtin.fp64"];
const BUILTIN_ATTRS: [&[&str]; 8] = [
    &["builtin.half 0.5"],
    &["builtin.bfloat -2"],
    &["builtin.single 1.5", "builtin.single -0.25"],
    &["builtin.double 0", "builtin.double -3.125"],
    &["builtin.bool true", "builtin.bool false"],
    &["builtin.string \"text\""],
    &["builtin.dict []", "builtin.dict [key: builtin.bool true]"],
    &["builtin.vec []", "builtin.vec [builtin.bool false]"],
];
const EDGE_INTEGERS: [i128; 8] =
    [-1, -128, 255, i32::MAX as i128, u32::MAX as i128, i64::MIN as i128, i64::MAX as i128, u64::MAX as i128];
const AWKWARD_STRINGS: [&[u8]; 6] = [b"", b"two words", b"\"q\\", b"a\n\tb", "é→".as_bytes(), b"\0\xFF"];

#[derive(Clone)]
enum AttrSource {
    Integer,
    Type,
    Given(Vec<AttrObj>),
    Declared(fn(&mut dyn Reader) -> ReadResult<AttrObj>),
}

pub struct Random {
    pub ctx: Context,
    pub rng: Rng,
    /// The chance that an optional part of this instance is there.
    pub density: f64,
    /// The types that this instance favours, so that fields which must agree often do.
    pub palette: Vec<TypeHandle>,
    /// Every type to choose from, by kind.
    types: Vec<Vec<TypeHandle>>,
    attrs: Vec<AttrSource>,
    /// The source that this value favours, so that a list can hold one kind of attribute.
    favourite: usize,
    depth: u32,
    names: u32,
    word: String,
}

impl Random {
    /// Each item has a sequence of its own, which other items therefore do not change.
    pub fn new(suite: &Suite, item: &str) -> Random {
        let seed = item.bytes().fold(suite.seed, |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..));
        let mut random = Random {
            ctx: Context::new(),
            rng: Rng::with_seed(seed),
            density: 0.5,
            palette: Vec::new(),
            types: Vec::new(),
            attrs: vec![AttrSource::Integer, AttrSource::Type],
            favourite: 0,
            depth: 0,
            names: 0,
            word: String::new(),
        };
        random.add_attributes(suite);
        random.add_types(suite);
        random
    }

    fn add_attributes(&mut self, suite: &Suite) {
        for texts in BUILTIN_ATTRS.into_iter().chain(suite.attributes.chunks(1)) {
            let parse = |text: &&str| parse_attr(&mut self.ctx, text).unwrap_or_else(|error| panic!("{text}: {error}"));
            self.attrs.push(AttrSource::Given(texts.iter().map(parse).collect()));
        }
        for def in crate::attributes().into_iter().filter(|def| suite.holds(def.name)) {
            if let RecordKind::Attribute { read, .. } = def.kind {
                self.attrs.push(AttrSource::Declared(read));
            }
        }
    }

    fn add_types(&mut self, suite: &Suite) {
        for (widths, signs) in [
            (&[1, 8][..], &[Signedness::Signless][..]),
            (&[32], &[Signedness::Signless]),
            (&[16, 64, 128], &[Signedness::Signless]),
            (&[8, 32, 64], &[Signedness::Signed, Signedness::Unsigned]),
        ] {
            let kinds = widths.iter().flat_map(|width| signs.iter().map(move |sign| (*width, *sign)));
            self.types.push(kinds.map(|(width, sign)| IntegerType::get(&self.ctx, width, sign).into()).collect());
        }
        for texts in [&FLOAT_TYPES[..]].into_iter().chain(suite.types.chunks(1)) {
            let parse = |text: &&str| parse_type(&mut self.ctx, text).unwrap_or_else(|error| panic!("{text}: {error}"));
            self.types.push(texts.iter().map(parse).collect());
        }
        let declared: Vec<_> = crate::types().into_iter().filter(|def| suite.holds(def.name)).collect();
        let mut kinds = vec![Vec::new(); declared.len()];
        let builtin = self.types.len();
        // The second round nests the types of the first.
        for _ in 0..2 {
            for (def, kind) in declared.iter().zip(&mut kinds) {
                let RecordKind::Type { read, .. } = def.kind else { continue };
                let count = if def.variants[0].params.is_empty() { 1 } else { 8 };
                kind.extend((0..count).filter_map(|_| self.draw(|random| random.read(read)).ok()));
            }
            self.types.truncate(builtin);
            self.types.extend(kinds.iter().filter(|kind| !kind.is_empty()).cloned());
        }
        let mut functions = Vec::new();
        for (inputs, results) in [(0, 0), (1, 0), (0, 1), (2, 1), (LONG, 0), (LONG, 1), (LONG, LONG)].repeat(8) {
            let [inputs, results] = [inputs, results].map(|count| (0..count).map(|_| self.any_type()).collect());
            functions.push(FunctionType::get(&self.ctx, inputs, results).into());
        }
        self.types.push(functions);
    }

    pub fn start_afresh(&mut self) {
        self.density = self.pick(&[0.0, 0.15, 0.5, 0.9]);
        self.palette.clear();
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub fn fresh_name(&mut self) -> Identifier {
        self.names += 1;
        Identifier::try_from(format!("n{}", self.names)).expect("a letter and digits are a name")
    }

    pub fn any_type(&mut self) -> TypeHandle {
        let kind = self.rng.usize(..self.types.len());
        self.types[kind][self.rng.usize(..self.types[kind].len())]
    }

    /// A type that `fits`: often one of the palette, to which it is added.
    pub fn type_that(&mut self, fits: &dyn Fn(&Context, TypeHandle) -> bool) -> Option<TypeHandle> {
        let favoured = if self.chance(0.6) { self.palette.clone() } else { Vec::new() };
        let mut kinds: Vec<usize> = (0..self.types.len()).collect();
        self.rng.shuffle(&mut kinds);
        let mut choose = |types: &[TypeHandle]| {
            let (before, after) = types.split_at(self.rng.usize(..=types.len()));
            after.iter().chain(before).copied().find(|ty| fits(&self.ctx, *ty))
        };
        let ty = choose(&favoured).or_else(|| kinds.iter().find_map(|kind| choose(&self.types[*kind])))?;
        self.palette.push(ty);
        Some(ty)
    }

    /// Calls `make` until it succeeds.
    pub fn draw<T>(&mut self, mut make: impl FnMut(&mut Random) -> Tried<T>) -> Tried<T> {
        let palette = self.palette.len();
        let mut again = |random: &mut Random| {
            random.palette.truncate(palette);
            random.favourite = if random.chance(0.3) { 0 } else { random.rng.usize(..random.attrs.len()) };
            make(random)
        };
        (1..DRAWS).find_map(|_| again(self).ok()).map_or_else(|| again(self), Ok)
    }

    pub fn read<T>(&mut self, read: impl FnOnce(&mut dyn Reader) -> ReadResult<T>) -> Tried<T> {
        self.depth = 0;
        read(self).map_err(|error| error.err.to_string())
    }

    fn integer_attr(&mut self) -> ReadResult<AttrObj> {
        let ty = self.type_that(&|ctx, ty| ty.deref(ctx).is::<IntegerType>()).expect("there are integer types");
        let ty = TypedHandle::<IntegerType>::from_handle(ty, &self.ctx)?;
        let width = ty.deref(&self.ctx).width() as usize;
        let value = if self.chance(0.5) { self.integer()? } else { self.rng.i128(0..100) };
        Ok(Box::new(IntegerAttr::new(ty, APInt::from_i128(value, bw(width)))))
    }

    fn no_values<T>(&mut self) -> ReadResult<T> {
        Err(self.error("a type or attribute holds no values or blocks".into()))
    }
}

impl Reader for Random {
    fn syntax(&self) -> &'static Syntax {
        &MADE_UP
    }

    fn ctx(&mut self) -> &mut Context {
        &mut self.ctx
    }

    fn location(&mut self) -> Location {
        Location::Unknown
    }

    fn found(&mut self) -> String {
        "something else".into()
    }

    fn sees(&mut self, _start: &Start) -> bool {
        self.chance(0.65)
    }

    fn eat(&mut self, text: &str) -> bool {
        // What is not `true` has to be `false`.
        text == "false" || self.chance(if text == "," { 0.7 } else { 0.4 })
    }

    fn expect(&mut self, _text: &str) -> ReadResult<()> {
        Ok(())
    }

    fn choose(&mut self, variants: &[Variant]) -> Option<usize> {
        // A flag set may be empty.
        self.chance(0.95).then(|| self.rng.usize(..variants.len()))
    }

    fn key(&mut self, entries: &[(&str, u8)], last: Option<usize>) -> ReadResult<Option<usize>> {
        let skips = if self.density > 0.3 { 0.0 } else { 0.3 };
        Ok((last.map_or(0, |last| last + 1)..entries.len()).find(|_| !self.chance(skips)))
    }

    fn word(&mut self) -> ReadResult<&str> {
        self.word = self.fresh_name().into();
        Ok(&self.word)
    }

    fn integer(&mut self) -> ReadResult<i128> {
        Ok(match self.rng.u8(..10) {
            0 => self.pick(&EDGE_INTEGERS),
            1 | 2 => 8 << self.rng.u8(..4),
            3 => 0,
            _ => self.rng.i128(0..=4),
        })
    }

    fn string(&mut self) -> ReadResult<Vec<u8>> {
        Ok(if self.chance(0.3) { self.pick(&AWKWARD_STRINGS).to_owned() } else { self.word()?.into() })
    }

    fn symbol(&mut self) -> ReadResult<Identifier> {
        Ok(self.fresh_name())
    }

    fn ty(&mut self) -> ReadResult<TypeHandle> {
        let is_favoured = !self.palette.is_empty() && self.chance(0.5);
        Ok(if is_favoured { self.palette[self.rng.usize(..self.palette.len())] } else { self.any_type() })
    }

    fn value(&mut self, _ty: Option<TypeHandle>) -> ReadResult<Value> {
        self.no_values()
    }

    fn typed_value(&mut self) -> ReadResult<(Value, TypeHandle)> {
        self.no_values()
    }

    fn block(&mut self) -> ReadResult<Ptr<BasicBlock>> {
        self.no_values()
    }

    fn attr(&mut self) -> ReadResult<AttrObj> {
        let source = if self.chance(0.9) { self.favourite } else { self.rng.usize(..self.attrs.len()) };
        match self.attrs[source].clone() {
            AttrSource::Integer => self.integer_attr(),
            AttrSource::Type => Ok(Box::new(TypeAttr::new(self.ty()?))),
            AttrSource::Given(attrs) => Ok(self.pick(&attrs)),
            AttrSource::Declared(read) => {
                self.enter()?;
                // What it holds is of another kind, or it would never end.
                let outer = core::mem::take(&mut self.favourite);
                let attr = read(self);
                self.favourite = outer;
                self.leave();
                attr
            }
        }
    }

    fn enter(&mut self) -> ReadResult<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(self.error("it nests too deeply".into())) } else { Ok(()) }
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }
}
