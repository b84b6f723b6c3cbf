//! Numbers that are written by name where they have one. Unlike a declared enum, they may also be
//! any other number in their range, as LLVM allows.

use alloc::format;

use ods::{Gap, ReadResult, Reader, Start, Writer};
use pliron::{result::Result, verify_err_noloc};

/// The names of one kind of number.
pub(super) struct Names {
    pub prefix: &'static str,
    pub max: u32,
    pub cases: &'static [(&'static str, u32)],
}

/// The spelling of a constant whose name may be a raw identifier.
pub(super) const fn unraw(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

impl Names {
    pub const START: Start = Start::OneOf(&[Start::Word, Start::Integer]);

    pub fn value_of(&self, word: &str) -> Option<u32> {
        let name = word.strip_prefix(self.prefix)?;
        self.cases.iter().find(|case| case.0 == name).map(|case| case.1)
    }

    pub fn read(&self, reader: &mut dyn Reader) -> ReadResult<u32> {
        if reader.sees(&Start::Integer) {
            let number = u32::try_from(reader.integer()?).ok().filter(|&number| number <= self.max);
            return number.ok_or_else(|| reader.error(format!("the number must be from 0 to {}", self.max)));
        }
        let word = reader.word()?;
        self.value_of(word)
            .ok_or_else(|| format!("`{word}` is unknown; expected a name like `{}{}`", self.prefix, self.cases[1].0))
            .map_err(|message| reader.error(message))
    }

    pub fn write(&self, writer: &mut dyn Writer, value: u64) {
        match self.cases.iter().find(|case| u64::from(case.1) == value) {
            Some((name, _)) => self.write_name(writer, name),
            None => writer.integer(value.into()),
        }
    }

    fn write_name(&self, writer: &mut dyn Writer, name: &str) {
        writer.begin();
        writer.raw(self.prefix);
        writer.raw(name);
        *writer.gap() = Gap::Word;
    }

    pub fn verify(&self, value: u32) -> Result<()> {
        if value > self.max {
            return verify_err_noloc!("{value} is out of range for a number like {}{}", self.prefix, self.cases[1].0);
        }
        Ok(())
    }

    pub fn read_flags(&self, reader: &mut dyn Reader) -> ReadResult<u32> {
        let mut bits = self.read(reader)?;
        while reader.eat("|") {
            bits |= self.read(reader)?;
        }
        Ok(bits)
    }

    pub fn write_flags(&self, writer: &mut dyn Writer, mut bits: u32) {
        for &(name, case) in self.cases {
            if case != 0 && bits & case == case {
                self.write_name(writer, name);
                bits &= !case;
                if bits == 0 {
                    return;
                }
                writer.text("|");
            }
        }
        // LLVM reads no name for zero.
        writer.integer(bits.into());
    }
}

macro_rules! named_number {
    ($(#[$doc:meta])* $name:ident($prefix:literal, $max:expr) { $($case:ident = $value:expr),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        #[allow(non_upper_case_globals, missing_docs)]
        impl $name {
            $(pub const $case: Self = Self($value);)*

            pub(super) const NAMES: &$crate::metadata::keywords::Names = &$crate::metadata::keywords::Names {
                prefix: $prefix,
                max: $max,
                cases: &[$(($crate::metadata::keywords::unraw(stringify!($case)), $value)),*],
            };
        }
    };
}

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident($prefix:literal, max = $max:literal) $cases:tt)*) => {$(
        $crate::metadata::keywords::named_number! { $(#[$doc])* $name($prefix, $max) $cases }

        impl ods::Param for $name {
            const START: ods::Start = $crate::metadata::keywords::Names::START;

            fn read(reader: &mut dyn ods::Reader) -> ods::ReadResult<Self> {
                Self::NAMES.read(reader).map(Self)
            }

            fn write(&self, writer: &mut dyn ods::Writer) {
                Self::NAMES.write(writer, self.0.into());
            }

            fn verify(&self, _: &pliron::context::Context, _: &mut ods::NestedTypes) -> pliron::result::Result<()> {
                Self::NAMES.verify(self.0)
            }
        }
    )*};
}

macro_rules! flag_sets {
    ($($(#[$doc:meta])* $name:ident($prefix:literal) $cases:tt)*) => {$(
        $crate::metadata::keywords::named_number! { $(#[$doc])* $name($prefix, u32::MAX) $cases }

        impl $name {
            /// Whether every bit of `other` is set.
            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ods::Param for $name {
            const START: ods::Start = $crate::metadata::keywords::Names::START;
            const TAIL: ods::Start = ods::Start::Text("|");

            fn read(reader: &mut dyn ods::Reader) -> ods::ReadResult<Self> {
                Self::NAMES.read_flags(reader).map(Self)
            }

            fn write(&self, writer: &mut dyn ods::Writer) {
                Self::NAMES.write_flags(writer, self.0);
            }
        }
    )*};
}

pub(super) use {flag_sets, keywords, named_number};
