//! Sets of token sequences. The parser picks a branch with them, and the compile-time check that no
//! two branches can be confused compares the very same sets.

use crate::Syntax;

/// The ways in which a piece of text can start.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// No text at all starts like this.
    Never,
    /// The piece may print nothing.
    Empty,
    /// Any token.
    Anything,
    /// Any identifier or keyword.
    Word,
    /// A name with a dot, as in `builtin.integer`.
    Dotted,
    /// This prefix and digits, as in `i32`.
    Numbered(&'static str),
    /// A digit or a minus sign.
    Integer,
    /// These tokens. A string starts with `Text("\"")`.
    Text(&'static str),
    /// These tokens, and then that.
    Then(&'static str, &'static Start),
    /// Any of these.
    OneOf(&'static [Start]),
    /// The first, or the second where the first may be empty.
    Sequence(&'static Start, &'static Start),
    /// The first in the syntax of this name, and the second in every other.
    In(&'static str, &'static Start, &'static Start),
    /// A value of the syntax.
    Value,
    /// A type of the syntax.
    Type,
    /// A value with its type.
    TypedValue,
    /// A block reference of the syntax.
    Block,
    /// An attribute of any kind.
    Attr,
    /// What follows an op.
    End,
}

/// Whether `byte` can be part of a keyword or number in a literal.
#[inline]
pub(crate) const fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}

/// The bounds of the first token of `text` at or after `at`: a word, or one other character.
pub(crate) const fn next_token(text: &[u8], mut at: usize) -> (usize, usize) {
    while at < text.len() && text[at] <= b' ' {
        at += 1;
    }
    if at == text.len() {
        return (at, at);
    }
    let mut end = at + 1;
    if is_word_byte(text[at]) {
        while end < text.len() && (is_word_byte(text[end]) || text[end] == b'.') {
            end += 1;
        }
    }
    (at, end)
}

#[inline]
const fn starts_with(mut text: &[u8], mut prefix: &[u8]) -> bool {
    loop {
        match (text, prefix) {
            (_, []) => return true,
            ([a, more @ ..], [b, rest @ ..]) if *a == *b => (text, prefix) = (more, rest),
            _ => return false,
        }
    }
}

#[inline]
pub(crate) const fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && starts_with(a, b)
}

/// A set of ASCII bytes.
type Bytes = u128;

const fn bytes(first: u8, last: u8) -> Bytes {
    (2 << last) - (1 << first)
}

const WORD_STARTS: Bytes = bytes(b'a', b'z') | bytes(b'A', b'Z') | 1 << b'_';
const INTEGER_STARTS: Bytes = bytes(b'0', b'9') | 1 << b'-';

impl Start {
    /// Replaces a name for one of `syntax`'s own sets by that set.
    #[inline]
    pub(crate) const fn resolve<'a>(&'a self, syntax: &'a Syntax) -> &'a Start {
        let mut start = self;
        loop {
            start = match start {
                Start::In(name, inside, _) if same_bytes(name.as_bytes(), syntax.name.as_bytes()) => inside,
                Start::In(_, _, outside) => outside,
                Start::Value => &syntax.value,
                Start::Type => &syntax.ty,
                Start::TypedValue => &syntax.typed_value,
                Start::Block => &syntax.block,
                Start::Attr => &syntax.attr,
                Start::End => &syntax.end,
                _ => return start,
            }
        }
    }

    /// Whether the piece may print nothing.
    pub const fn may_be_empty(&self, syntax: &Syntax) -> bool {
        match self {
            Start::Empty => true,
            Start::Sequence(first, rest) => first.may_be_empty(syntax) && rest.may_be_empty(syntax),
            &Start::OneOf(mut choices) => {
                while let [choice, rest @ ..] = choices {
                    if !matches!(choice, Start::Text(_)) && choice.may_be_empty(syntax) {
                        return true;
                    }
                    choices = rest;
                }
                false
            }
            Start::In(..) | Start::End => self.resolve(syntax).may_be_empty(syntax),
            _ => false,
        }
    }

    /// `false` if a glance shows that no text starts like this and with `byte`.
    #[inline]
    pub(crate) fn may_start_with(&self, byte: u8) -> bool {
        match self {
            Start::Text(text) | Start::Then(text, _) => {
                text.bytes().next().is_none_or(|first| first == byte || first <= b' ')
            }
            _ => true,
        }
    }

    /// At least the bytes that it can go on with, from offset `at` of a literal. The compiler's
    /// interpreter is slow, and these sets spare it most comparisons of tokens.
    const fn next_bytes(&self, mut at: usize, syntax: &Syntax) -> Bytes {
        match self {
            Start::Never | Start::Empty => 0,
            Start::Anything => Bytes::MAX,
            Start::Word | Start::Dotted => WORD_STARTS,
            Start::Integer => INTEGER_STARTS,
            Start::Text(text) | Start::Then(text, _) | Start::Numbered(text) => {
                let text = text.as_bytes();
                let end = text.len();
                while at < end && text[at] <= b' ' {
                    at += 1;
                }
                if at < end && text[at] < 128 { 1 << text[at] } else { Bytes::MAX }
            }
            &Start::OneOf(mut choices) => {
                let mut bytes = 0;
                while let [choice, rest @ ..] = choices {
                    (bytes, choices) = (bytes | choice.next_bytes(0, syntax), rest);
                }
                bytes
            }
            Start::Sequence(first, rest) if first.may_be_empty(syntax) => {
                first.next_bytes(0, syntax) | rest.next_bytes(0, syntax)
            }
            Start::Sequence(first, _) => first.next_bytes(0, syntax),
            _ => self.resolve(syntax).next_bytes(0, syntax),
        }
    }

    /// Whether some text starts in both ways.
    pub const fn overlaps(&self, other: &Start, syntax: &Syntax) -> bool {
        let bytes = self.next_bytes(0, syntax);
        bytes != 0 && bytes & other.next_bytes(0, syntax) != 0 && overlap(self, 0, other, 0, syntax)
    }

    /// The token at offset `at` of a literal, and the offset after it.
    const fn token(&self, at: usize) -> Option<(&'static [u8], usize)> {
        match self {
            Start::Text(text) | Start::Then(text, _) => {
                let (from, to) = next_token(text.as_bytes(), at);
                Some((text.as_bytes().split_at(to).0.split_at(from).1, to))
            }
            _ => None,
        }
    }

    /// Whether this, a single token or a class of them, includes the literal `token`.
    const fn includes(&self, token: &[u8]) -> bool {
        match self {
            Start::Word => token[0].is_ascii_alphabetic() || token[0] == b'_',
            Start::Dotted => {
                let mut at = 0;
                while at < token.len() && token[at] != b'.' {
                    at += 1;
                }
                at < token.len() && Start::Word.includes(token)
            }
            Start::Integer => token[0].is_ascii_digit() || token[0] == b'-',
            Start::Numbered(prefix) => {
                starts_with(token, prefix.as_bytes())
                    && token.len() > prefix.len()
                    && token[prefix.len()].is_ascii_digit()
            }
            _ => true,
        }
    }
}

/// `a_at` and `b_at` are the offsets reached in literals. Each round reduces `a` or, once it is a
/// single token, swaps the two.
const fn overlap<'a>(mut a: &'a Start, mut a_at: usize, mut b: &'a Start, mut b_at: usize, syntax: &'a Syntax) -> bool {
    let mut b_is_reduced = false;
    loop {
        a = a.resolve(syntax);
        match (a, a.token(a_at)) {
            (Start::Never | Start::Empty, _) => return false,
            (&Start::OneOf(mut choices), _) => {
                let bytes = b.next_bytes(b_at, syntax);
                while let [choice, rest @ ..] = choices {
                    if choice.next_bytes(0, syntax) & bytes != 0 && overlap(choice, 0, b, b_at, syntax) {
                        return true;
                    }
                    choices = rest;
                }
                return false;
            }
            (Start::Sequence(first, rest), _) => {
                if overlap(first, 0, b, b_at, syntax) {
                    return true;
                }
                a = if first.may_be_empty(syntax) { rest } else { &Start::Never };
            }
            (Start::Then(_, rest), Some(([], _))) if !rest.may_be_empty(syntax) => (a, a_at) = (rest, 0),
            (_, Some(([], _))) => a = &Start::Anything,
            _ if !b_is_reduced => (a, a_at, b, b_at, b_is_reduced) = (b, b_at, a, a_at, true),
            (_, a_token) => match (a_token, b.token(b_at)) {
                (Some((a_token, a_end)), Some((b_token, b_end))) => {
                    if !same_bytes(a_token, b_token) {
                        return false;
                    }
                    (a_at, b_at, b_is_reduced) = (a_end, b_end, false);
                }
                (Some((token, _)), None) => return b.includes(token),
                (None, Some((token, _))) => return a.includes(token),
                (None, None) => {
                    return !matches!(
                        (a, b),
                        (Start::Integer, Start::Word | Start::Dotted | Start::Numbered(_))
                            | (Start::Word | Start::Dotted | Start::Numbered(_), Start::Integer)
                    );
                }
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Start::*;
    use crate::PLIRON;

    #[test]
    fn later_tokens_tell_branches_apart() {
        assert!(!Text("[volatile : ").overlaps(&Text("[align : "), &PLIRON));
        assert!(!Then(",", &Integer).overlaps(&Text(", !"), &PLIRON));
        assert!(Then(",", &Value).overlaps(&Text(", align"), &PLIRON));
        assert!(Text("[").overlaps(&Text("[align"), &PLIRON));
    }

    #[test]
    fn a_keyword_is_no_type_but_a_value_may_be_either() {
        assert!(!Text("inrange").overlaps(&Type, &PLIRON));
        assert!(Text("builtin.unit").overlaps(&Type, &PLIRON));
        assert!(Value.overlaps(&Type, &PLIRON));
    }

    #[test]
    fn what_may_be_empty_lets_the_next_piece_through() {
        const FLAGS: super::Start = OneOf(&[Text("nsw"), Empty]);
        assert!(Sequence(&FLAGS, &Integer).overlaps(&Text("-"), &PLIRON));
        assert!(!Sequence(&Text("nsw"), &Integer).overlaps(&Text("-"), &PLIRON));
        assert!(Then("<", &FLAGS).overlaps(&Text("<>"), &PLIRON));
    }
}
