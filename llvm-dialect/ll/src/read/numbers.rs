//! Integer and float literals.

use std::num::NonZero;

use llvm_dialect::types::FloatFormat;
use pliron::{
    builtin::{attributes::IntegerAttr, types::IntegerType},
    result::Result,
    r#type::TypedHandle,
    utils::{
        apfloat::{BFloat, Double, Float, FloatConvert, Half, Single},
        apint::APInt,
    },
};

use super::Reader;
use crate::limits::{MAX_HEX_DIGITS, MAX_LITERAL_LENGTH, MAX_WIDE_CONSTANT_BYTES, WIDE_BITS};

/// An integer as it is written.
struct Literal<'a> {
    digits: &'a [u8],
    radix: u8,
    is_negative: bool,
    /// `s0x`, whose highest set bit is its sign.
    is_signed_hex: bool,
}

impl Literal<'_> {
    #[inline]
    fn small(&self) -> Option<i128> {
        // The low bits of `a` and `A` are 1, and bit 6 tells them from decimal digits.
        let digit = |digit: u8| (digit & 15) + 9 * (digit >> 6);
        let magnitude = match self.digits.len() {
            ..=15 => self.digits.iter().fold(0u64, |sum, &d| sum * u64::from(self.radix) + u64::from(digit(d))).into(),
            _ => i128::from_str_radix(str::from_utf8(self.digits).ok()?, self.radix.into()).ok()?,
        };
        let sign_shift = if self.is_signed_hex { magnitude.leading_zeros() % i128::BITS } else { 0 };
        Some(if self.is_negative { -magnitude } else { magnitude << sign_shift >> sign_shift })
    }

    /// The value, cut to `width` as LLVM does.
    #[cold]
    fn wide(&self, width: NonZero<usize>) -> Result<APInt> {
        let digits = String::from_utf8_lossy(self.digits);
        let digits = digits.trim_start_matches('0');
        let mut bits = 4 * digits.len() + 1;
        if self.is_signed_hex {
            let first = digits.chars().next().and_then(|digit| digit.to_digit(16)).unwrap_or(1);
            bits -= 4 - first.ilog2() as usize;
        }
        let sign = if self.is_negative { "-" } else { "" };
        let value = APInt::from_str(&format!("{sign}{digits}"), bits, self.radix)?;
        Ok(if bits < width.get() { value.sext(width) } else { value.trunc(width) })
    }
}

impl<'a> Reader<'a> {
    #[inline]
    fn run_of(&self, offset: usize, is_digit: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = &self.src[self.pos + offset..];
        &rest[..rest.iter().take_while(|&byte| is_digit(byte)).count()]
    }

    /// Whether a number comes next.
    pub fn at_number(&self) -> bool {
        match self.peek() {
            b'0'..=b'9' | b'-' | b'+' => true,
            b's' | b'u' => self.peek_at(1) == b'0' && self.peek_at(2) == b'x',
            _ => false,
        }
    }

    #[inline]
    fn integer_token(&mut self) -> Result<Literal<'a>> {
        let first = self.peek();
        let is_hex = matches!(first, b's' | b'u') && self.at_number();
        let prefix = if is_hex { 3 } else { usize::from(first == b'-') };
        let digits =
            if is_hex { self.run_of(prefix, u8::is_ascii_hexdigit) } else { self.run_of(prefix, u8::is_ascii_digit) };
        let length = prefix + digits.len();
        if digits.is_empty() || self.peek_at(length) == b'.' || (digits == b"0" && self.peek_at(length) == b'x') {
            return Err(self.expected("an integer"));
        }
        if is_hex && digits.len() > MAX_HEX_DIGITS {
            return Err(self
                .error(self.pos, format_args!("this number passes the limit of {MAX_HEX_DIGITS} hexadecimal digits")));
        }
        self.take_literal(length)?;
        Ok(Literal {
            digits,
            radix: if is_hex { 16 } else { 10 },
            is_negative: first == b'-',
            is_signed_hex: first == b's',
        })
    }

    #[inline]
    fn take_literal(&mut self, length: usize) -> Result<()> {
        if length > MAX_LITERAL_LENGTH {
            return Err(
                self.error(self.pos, format_args!("this number passes the limit of {MAX_LITERAL_LENGTH} characters"))
            );
        }
        self.advance(length);
        Ok(())
    }

    /// Takes an integer that `T` can hold.
    #[inline]
    pub fn number<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let start = self.pos;
        let number = match self.short_decimal() {
            Some(number) => Some(number.into()),
            None => self.integer_token()?.small(),
        };
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.error(start, "this number is out of range"))
    }

    /// Takes a few plain digits, which is what nearly every number is.
    #[inline]
    fn short_decimal(&mut self) -> Option<u32> {
        let mut number = 0;
        for length in 0..9 {
            match self.peek_at(length) {
                digit @ b'0'..=b'9' => number = 10 * number + u32::from(digit - b'0'),
                b',' | b')' | b' ' | b'\n' if length > 0 => {
                    self.advance(length);
                    return Some(number);
                }
                _ => break,
            }
        }
        None
    }

    pub fn unsigned(&mut self) -> Result<u64> {
        self.number()
    }

    pub fn unsigned32(&mut self) -> Result<u32> {
        self.number()
    }

    pub fn signed(&mut self) -> Result<i64> {
        self.number()
    }

    /// Takes the sign and the decimal digits of an integer of any size.
    pub(super) fn decimal_digits(&mut self) -> Result<&'a str> {
        let start = self.pos;
        match self.integer_token()? {
            Literal { digits, radix: 10, is_negative, .. } => {
                Ok(str::from_utf8(&self.src[start..][..digits.len() + usize::from(is_negative)]).unwrap_or_default())
            }
            _ => Err(self.error(start, "expected a decimal integer")),
        }
    }

    /// Counts the memory of a constant at `pos` that is far larger than its text.
    pub(super) fn spend_on_wide(&mut self, pos: usize, bytes: usize) -> Result<()> {
        self.wide_constant_bytes = self.wide_constant_bytes.saturating_add(bytes);
        if self.wide_constant_bytes > MAX_WIDE_CONSTANT_BYTES {
            return Err(
                self.error(pos, format_args!("wide constants pass the limit of {MAX_WIDE_CONSTANT_BYTES} bytes"))
            );
        }
        Ok(())
    }

    /// Takes an integer of the type `ty`.
    pub fn integer(&mut self, ty: TypedHandle<IntegerType>) -> Result<IntegerAttr> {
        let start = self.pos;
        let width = NonZero::new(ty.deref(self.ctx).width() as usize).unwrap_or(NonZero::<usize>::MIN);
        if width.get() > WIDE_BITS as usize {
            self.spend_on_wide(start, width.get() / 8)?;
        }
        let literal = self.integer_token()?;
        let value = match literal.small() {
            Some(value) => APInt::from_i128(value, width),
            None => self.locate(start, literal.wide(width))?,
        };
        Ok(IntegerAttr::new(ty, value))
    }

    /// Takes a float of this format, and gives its bits.
    pub(super) fn float(&mut self, format: FloatFormat) -> Result<u128> {
        let start = self.pos;
        let (written, bits) =
            if self.src[start..].starts_with(b"0x") { self.hex_float()? } else { self.decimal_float()? };
        let bits = match (written, format) {
            _ if written == format => Some(bits),
            (FloatFormat::Double, FloatFormat::Single) => narrow::<Single>(bits),
            (FloatFormat::Double, FloatFormat::Half) => narrow::<Half>(bits),
            (FloatFormat::Double, FloatFormat::BFloat) => narrow::<BFloat>(bits),
            _ => None,
        };
        bits.ok_or_else(|| self.error(start, "this is not exactly a value of its float type"))
    }

    fn hex_float(&mut self) -> Result<(FloatFormat, u128)> {
        let format = match self.peek_at(2) {
            b'H' => FloatFormat::Half,
            b'R' => FloatFormat::BFloat,
            b'K' => FloatFormat::X86Fp80,
            b'L' => FloatFormat::Fp128,
            b'M' => FloatFormat::PpcFp128,
            _ => FloatFormat::Double,
        };
        let prefix = if format == FloatFormat::Double { 2 } else { 3 };
        let digits = self.run_of(prefix, u8::is_ascii_hexdigit);
        let value = |digits: &[u8]| {
            let digit = |digit: u8| char::from(digit).to_digit(16).map(u64::from);
            digits.iter().try_fold(0u64, |sum, &d| Some(sum.checked_mul(16)? | digit(d)?)).map(u128::from)
        };
        // The 128-bit formats are written low word first.
        let (low, high) = match format {
            FloatFormat::X86Fp80 => (digits.get(4..).unwrap_or_default(), digits.get(..4).unwrap_or(digits)),
            FloatFormat::Fp128 | FloatFormat::PpcFp128 => digits.split_at_checked(16).unwrap_or((&[], digits)),
            _ => (digits, &[][..]),
        };
        let bits = value(low).zip(value(high)).map(|(low, high)| high << 64 | low);
        let Some(bits) = bits.filter(|bits| !digits.is_empty() && u128::BITS - bits.leading_zeros() <= format.bits())
        else {
            return Err(self.expected("the bits of a float"));
        };
        self.take_literal(prefix + digits.len()).map(|()| (format, bits))
    }

    fn decimal_float(&mut self) -> Result<(FloatFormat, u128)> {
        let text = self.run_of(0, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'+' | b'-' | b'e' | b'E'));
        let has_point = text.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
        let Some(value) = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok()).filter(|_| has_point)
        else {
            return Err(self.expected("a float with a decimal point"));
        };
        self.take_literal(text.len()).map(|()| (FloatFormat::Double, value.to_bits().into()))
    }
}

/// The bits of a double in the format `F`, if that loses nothing.
fn narrow<F: Float>(bits: u128) -> Option<u128>
where
    Double: FloatConvert<F>,
{
    let double = Double::from_bits(bits);
    let mut is_inexact = false;
    let narrow: F = double.convert(&mut is_inexact).value;
    // Converting makes a NaN quiet, which reading must not.
    let quiet_bit = u128::from(double.is_signaling()) << (F::PRECISION - 2);
    (!is_inexact).then(|| narrow.to_bits() & !quiet_bit)
}
